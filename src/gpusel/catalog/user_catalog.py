"""A user's catalog file: GPUs and models of their own, or changes to the built-in ones."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from gpusel.catalog import names
from gpusel.catalog.gpus import built_in_gpu, gpu_names_left_by
from gpusel.catalog.models import built_in_model, built_in_model_names
from gpusel.catalog.plan_file import option_of
from gpusel.catalog.quotes import catalog_quotes
from gpusel.catalog.user_gpu import Fields, user_gpu
from gpusel.catalog.yaml_file import YamlFile, read_yaml
from gpusel.errors import FieldError, GpuselError, KeyPath, MissingKeyError
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.text import quoted

CATALOG_VERSION = 1
SECTIONS = ("gpus", "models", "prices")
MAX_ENTRIES = 500

_PRICE_KEYS = ("price", "prices", "usd_per_hour", "usd_per_gpu_hour")
_COMPLETE_MODEL = {name for name, field in Model.model_fields.items() if field.is_required()} - {"id"}

EntryT = TypeVar("EntryT", GPU, Model)


def read_user_catalog(path: Path) -> tuple[dict[str, GPU], dict[str, Model], YamlFile]:
    file = _respelt(read_yaml(path))
    file.check_top_level(SECTIONS, CATALOG_VERSION)
    gpus = _entries(file, "gpus", _gpu, gpu_names_left_by(file.data.get("gpus")), built_in_gpu)
    models = _entries(file, "models", _model, built_in_model_names(), built_in_model)
    # Read now, so that a slip is told also by the commands that use no prices.
    catalog_quotes(file, gpus)
    return gpus, models, file


def _respelt(file: YamlFile) -> YamlFile:
    """Sections and figures may be in any letter case, and have hyphens. The entries' names stay as they are."""

    def respelt(path: KeyPath) -> KeyPath:
        if not isinstance(path[0], str):
            return path
        section = option_of(path[0])
        if section in ("gpus", "models") and len(path) > 2 and isinstance(path[2], str):
            return (section, path[1], option_of(path[2]), *path[3:])
        return (section, *path[1:])

    def walk(data: Any, path: KeyPath) -> Any:
        if not isinstance(data, dict) or len(path) > 2:
            return data
        found: dict[Any, Any] = {}
        for key, value in data.items():
            if (word := respelt((*path, key))[-1]) in found:
                raise file.error((*path, key), f"repeats the key {word} above; keep one")
            found[word] = walk(value, (*path, key))
        return found

    return YamlFile(file.name, walk(file.data, ()), {respelt(path): line for path, line in file.lines.items()})


def _entries(
    file: YamlFile,
    section: str,
    build: Callable[[str, Fields, EntryT | None], EntryT],
    built_in_names: Mapping[str, Iterable[str]],
    built_in: Callable[[str], EntryT],
) -> dict[str, EntryT]:
    """An entry named after a built-in one changes it; one with `base` starts from it; any other is new."""
    entries = file.data.get(section) or {}
    if not isinstance(entries, dict) or len(entries) > MAX_ENTRIES:
        raise file.error((section,), f"must map each id to its figures, for at most {MAX_ENTRIES} entries")
    known = names.index(built_in_names)
    found: dict[str, EntryT] = {}
    for key, fields in entries.items():
        if not isinstance(fields, dict):
            raise file.error((section, key), "must be a mapping of figures")
        changed = known.get(names.spelling(key))
        id_ = changed or key
        try:
            if id_ in found:
                raise FieldError((), f"names {id_}, which is already described above")
            if "," in key or "=" in key or not names.spelling(key):
                raise FieldError((), "a name needs a letter or a digit, and can hold neither `,` nor `=`")
            if str(fields.get("id", id_)) not in (key, id_):
                raise FieldError(("id",), f"differs from the key above it, {quoted(key)}; leave it out")
            base = _base_id(fields["base"], known) if "base" in fields else changed
            changes = {name: value for name, value in fields.items() if name not in ("base", "id")}
            if isinstance(changes.get("aliases"), str):
                changes["aliases"] = [alias.strip() for alias in changes["aliases"].split(",")]
            entry = build(id_, changes, None if base is None else found.get(base) or built_in(base))
            _claim_names(entry, known)
        except FieldError as error:
            raise _located(file, (section, key), error, known) from None
        found[id_] = entry
    return found


def _located(file: YamlFile, entry: tuple[str, str], error: FieldError, known: Mapping[str, str]) -> GpuselError:
    """A misspelt name of a built-in entry shows up as a new entry that lacks its figures."""
    is_incomplete = len(error.path) == 1 and isinstance(error, MissingKeyError)
    near = names.suggestion(entry[1], known) if is_incomplete else ""
    hint = f" in a new entry; to change or start from a built-in one, {near}" if near else ""
    return file.error((*entry, *error.path), error.problem + hint)


def _gpu(id_: str, fields: Fields, base: GPU | None) -> GPU:
    for key in _PRICE_KEYS:
        if key in fields:
            raise FieldError((key,), f"prices have a section of their own; write `prices: {{{id_}: 2.10}}` at the top")
    return user_gpu(id_, fields, base)


def _model(id_: str, fields: Fields, base: Model | None) -> Model:
    if base is None:
        model = Model.model_validate(fields | {"id": id_})
    elif base.id != id_:
        # The checkpoint to launch is not that of the model which this one starts from.
        model = base.replace(**{"id": id_, "aliases": (), "hub_id": None} | fields)
    elif fields.keys() >= _COMPLETE_MODEL:
        # A printed entry leaves out what is at its default, so a line that is missing from one is not inherited.
        model = Model.model_validate({"id": id_, "aliases": base.aliases} | fields)
    else:
        model = base.replace(**fields)
    printed_from = names.index(built_in_model_names()).get(names.spelling(model.hub_id or ""))
    original = base or (built_in_model(printed_from) if printed_from else None)
    return model.without_leftovers_of(original) if original else model


def _base_id(base: object, known: Mapping[str, str]) -> str:
    if id_ := known.get(names.spelling(str(base))):
        return id_
    near = names.suggestion(str(base), known) or "name a built-in entry, or one above"
    raise FieldError(("base",), f"{quoted(base)} is not in the catalog; {near}")


def _claim_names(entry: GPU | Model, known: dict[str, str]) -> None:
    for name in (entry.id, *entry.aliases):
        owner = known.setdefault(names.spelling(name), entry.id)
        if owner != entry.id:
            raise FieldError(("aliases",), f"{quoted(name)} already means {owner}; remove or change it")
