"""A GPU of a user's catalog, and the slips that a data sheet or an edited copy invites."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from gpusel.catalog import names
from gpusel.catalog.engines import architectures
from gpusel.catalog.gpus import built_in_gpu, built_in_gpu_names
from gpusel.errors import FieldError, KeyPath
from gpusel.specs.gpu import GPU, MEASURED_RATES, USER
from gpusel.text import listed, quoted, rounded

Fields = dict[str, Any]

# `gpusel show --format yaml` prints over 25 figures. An entry written by hand seldom restates this many.
_FIGURES_OF_A_COPY = 15
# The catalog's GPUs lie between 110 and 420. A slip of the unit is a factor of 1,000.
_FLOP_PER_BYTE = (5, 5000)
_MIN_USABLE_SHARE = 0.7
_LONGEST_NOTE = 200
_SAME = 0.005  # data sheets round


def user_gpu(id_: str, fields: Fields, base: GPU | None) -> GPU:
    fields = _with_known_spellings(_sources_as_notes(fields))
    copied = _copied_from(fields, base)
    if start := copied or base:
        labels: Fields = {} if start.id == id_ else {"id": id_}
        gpu = start.replace(**labels, **(_edits(fields, start) if copied else _without_notes(fields)))
        # A renamed copy inherits nothing: a line that was deleted from it is gone.
        kept = {name: getattr(gpu, name) for name in (GPU.model_fields if base else [*fields, "id", "sources"])}
        gpu = GPU.model_validate(kept | {"notes": {**gpu.notes, **_followed(fields, copied, gpu), **fields["notes"]}})
    else:
        gpu = GPU.model_validate(fields | {"id": id_})
    for path, problem in _doubts(gpu):
        if gpu.source_of(".".join(map(str, path))) == USER and path[0] not in fields["notes"]:
            stop = "" if problem.endswith("?") else "."
            raise FieldError(path, f"{problem}{stop} If it is right, say why in `notes: {{{path[0]}: ...}}`")
    return gpu


def _without_notes(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if name != "notes"}


def _sources_as_notes(fields: Fields) -> Fields:
    """A figure stays the user's own, with the wider ranges that this brings, whatever they cite for it."""
    notes: Fields = {}
    for key in ("sources", "notes"):
        texts = fields.get(key) or {}
        if not isinstance(texts, dict):
            raise FieldError((key,), "must map figures to text, such as {memory_gb: from the data sheet}")
        for figure, text in texts.items():
            if figure.partition(".")[0] not in GPU.model_fields:
                raise FieldError((key, figure), "is not a figure of a GPU")
            notes[figure] = text
    return {name: value for name, value in fields.items() if name != "sources"} | {"notes": notes}


def _with_known_spellings(fields: Fields) -> Fields:
    """`CDNA 3` is cdna3, and `A.M.D.` is amd."""
    known = {
        "architecture": {_letters(id_): id_ for id_ in architectures()} | {"adalovelace": "ada"},
        "vendor": {each.vendor: each.vendor for each in architectures().values()},
    }
    return fields | {
        key: ids.get(_letters(str(fields[key])), fields[key]) for key, ids in known.items() if key in fields
    }


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).lower())


def _built_ins() -> list[GPU]:
    return [built_in_gpu(id_) for id_ in built_in_gpu_names()]


def _restated(fields: Fields, gpu: GPU) -> set[str]:
    printed = gpu.model_dump(mode="json")
    return {name for name, value in _without_notes(fields).items() if name in printed and printed[name] == value}


def _copied_from(fields: Fields, base: GPU | None) -> GPU | None:
    """The GPU that this entry is a printed copy of, perhaps renamed and edited."""
    if len(fields) < _FIGURES_OF_A_COPY:
        return None
    nearest = base or max(_built_ins(), key=lambda gpu: len(_restated(fields, gpu)))
    return nearest if len(_restated(fields, nearest)) >= _FIGURES_OF_A_COPY else None


def _edits(fields: Fields, original: GPU) -> Fields:
    """The lines that were changed. Those that were not then follow them, as they do under `base`."""
    restated = _restated(fields, original) - {"name", "aliases"}
    edits = {name: value for name, value in _without_notes(fields).items() if name not in restated}
    if isinstance(peaks := edits.get("dense_tflops"), dict):
        spelt = {rate.lower().replace("fp16", "bf16") for rate in peaks}
        edits["dense_tflops"] = {rate: None for rate in original.dense_tflops if rate not in spelt} | peaks
        for name in MEASURED_RATES:
            if isinstance(edits.get(name), dict):
                before = getattr(original, name).items()
                stale = {rate: n for rate, n in before if peaks.get(rate) != original.dense_tflops[rate]}
                edits[name] = {rate: n for rate, n in edits[name].items() if stale.get(rate) != n}
    return edits


def _followed(fields: Fields, original: GPU | None, gpu: GPU) -> Mapping[str, str]:
    """For `show`, which then says why a figure is not the one in the file."""
    if original is None:
        return {}
    followed = sorted(_restated(fields, original) - _restated(fields, gpu))
    edited = [name for name in _edits(fields, original) if gpu.sources.get(name) == USER] or ["dense_tflops"]
    text = f"after your edits, these figures of {original.id} were scaled or dropped: {', '.join(followed)}"
    return {edited[0]: text[:_LONGEST_NOTE]} if followed else {}


def _doubts(gpu: GPU) -> Iterator[tuple[KeyPath, str]]:
    """Figures that could be true, but are far more often slips."""
    yield from _misspelt(gpu)
    ridge = gpu.ridge_flop_per_byte()
    if not _FLOP_PER_BYTE[0] <= ridge <= _FLOP_PER_BYTE[1]:
        problem = f"{gpu.dense_tflops['bf16']:,g} TFLOPS on {gpu.bandwidth_gb_per_s:,g} GB/s is unlike any GPU"
        for path in (("dense_tflops", "bf16"), ("bandwidth_gb_per_s",)):
            yield path, f"{problem}; check the units"
    if gpu.usable_memory_gib < _MIN_USABLE_SHARE * gpu.memory_gb:
        yield ("usable_memory_gib",), f"is far below memory_gb ({gpu.memory_gb:g}); both are for a whole card"
    if gpu.node_kw and gpu.node_kw < (cards_kw := gpu.gpus_per_node * (gpu.power_w or 0) / 1000):
        yield ("node_kw",), f"is less than its {gpu.gpus_per_node} cards draw ({rounded(cards_kw)} kW)"
    if gpu.is_custom and gpu.architecture in architectures():
        yield from _doubled(gpu, [each for each in _built_ins() if each.architecture == gpu.architecture])


def _misspelt(gpu: GPU) -> Iterator[tuple[KeyPath, str]]:
    known = architectures()
    if gpu.architecture in known:
        if (maker := known[gpu.architecture].vendor) != gpu.vendor:
            problem = f"{gpu.architecture} is {maker}'s architecture, but the vendor is {quoted(gpu.vendor)}"
            yield from ((path, problem) for path in [("vendor",), ("architecture",)])
        return
    if near := _near(gpu.vendor, {each.vendor for each in known.values()}):
        yield ("vendor",), f"{quoted(gpu.vendor)} is not known; did you mean {near}?"
    if near := _near(gpu.architecture, known) or _architecture_of(gpu.architecture):
        yield ("architecture",), f"{quoted(gpu.architecture)} is not known; did you mean {near}?"


def _near(name: str, known: Collection[str]) -> str:
    """cdna5 is no slip for cdna4, but the next of its line."""
    from difflib import get_close_matches

    def line(text: str) -> str:
        return re.sub(r"\d", "#", _letters(text))

    if line(name) in map(line, known):
        return ""
    within = [each for each in known if _letters(each) in _letters(name)]
    return listed(within or get_close_matches(name, known, n=3, cutoff=0.65), "or")


def _architecture_of(name: str) -> str:
    """For a GPU's name or its instruction set, given in place of its architecture."""
    spelt = names.spelling(name)
    available = [gpu for gpu in _built_ins() if not gpu.is_announced]
    called = ((gpu, (gpu.id, *gpu.aliases, gpu.isa or gpu.id)) for gpu in available)
    return next((gpu.architecture for gpu, each in called if spelt in map(names.spelling, each)), "")


def _doubled(gpu: GPU, kin: list[GPU]) -> Iterator[tuple[KeyPath, str]]:
    """Data sheets lead with twice the useful figure: rates with sparsity, and links with both ways added."""

    def doubles(value: float | None, theirs: Mapping[str, float | None]) -> str | None:
        known = {id_: n for id_, n in theirs.items() if n}
        if not value or value <= max(known.values(), default=0):
            return None
        return next((id_ for id_, n in known.items() if math.isclose(value, 2 * n, rel_tol=_SAME)), None)

    sparse = "so it looks like a rate with sparsity; give the dense one, which is half"
    for rate, tflops in gpu.dense_tflops.items():
        if rate.startswith(("fp64", "fp32")):
            continue
        if id_ := doubles(tflops, {each.id: each.dense_tflops.get(rate) for each in kin}):
            yield ("dense_tflops", rate), f"{tflops:,g} is twice that of {id_}, {sparse}"
    if math.isclose(gpu.dense_tflops.get("fp8", 0), 4 * gpu.dense_tflops["bf16"], rel_tol=4 * _SAME):
        yield ("dense_tflops", "fp8"), f"is four times bf16 where {gpu.architecture} has twice, {sparse}"
    if id_ := doubles(gpu.link_gb_per_s, {each.id: each.link_gb_per_s for each in kin}):
        yield ("link_gb_per_s",), f"is twice that of {id_}, so it looks like both ways added; give one way"
