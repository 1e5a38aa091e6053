"""A user's catalog file: GPUs and models of their own, or changes to the built-in ones."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from gpusel.catalog import names
from gpusel.catalog.gpus import built_in_gpu, built_in_gpu_names
from gpusel.catalog.models import built_in_model, built_in_model_names
from gpusel.catalog.yaml_file import YamlFile, read_yaml
from gpusel.errors import FieldError
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.units import quoted

CATALOG_VERSION = 1
SECTIONS = ("gpus", "models", "prices")
MAX_ENTRIES = 500

EntryT = TypeVar("EntryT", GPU, Model)


def read_user_catalog(path: Path) -> tuple[dict[str, GPU], dict[str, Model], YamlFile]:
    file = read_yaml(path)
    file.check_top_level(SECTIONS, CATALOG_VERSION)
    gpus = _entries(file, "gpus", GPU, built_in_gpu_names(), built_in_gpu)
    models = _entries(file, "models", Model, built_in_model_names(), built_in_model)
    return gpus, models, file


def _entries(
    file: YamlFile,
    section: str,
    spec: type[EntryT],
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
            if fields.get("id", id_) not in (key, id_):
                raise FieldError(("id",), f"differs from the key above it, {quoted(key)}; leave it out")
            base = _base_id(fields["base"], known) if "base" in fields else changed
            changes = {name: value for name, value in fields.items() if name not in ("base", "id")}
            if base is None:
                entry = spec.model_validate(changes | {"id": id_})
            else:
                renamed: dict[str, Any] = {} if base == id_ else {"id": id_, "aliases": ()}
                entry = (found.get(base) or built_in(base)).replace(**renamed | changes)
            _claim_names(entry, known)
        except FieldError as error:
            raise file.error((section, key, *error.path), error.problem) from None
        found[id_] = entry
    return found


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
