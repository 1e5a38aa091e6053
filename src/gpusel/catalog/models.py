"""The built-in models. Their names stand in an index, so that a command reads only the one it needs."""

from functools import cache

from gpusel.catalog.yaml_file import read_data
from gpusel.specs.model import Model


@cache
def built_in_model_names() -> dict[str, tuple[str, ...]]:
    """From each id to its aliases and Hub ids."""
    entries = read_data("models/index.yaml").data
    return {id_: (*entry.get("aliases", ()), entry["hub_id"]) for id_, entry in entries.items()}


@cache
def built_in_model(id_: str) -> Model:
    file = read_data(f"models/{id_}.yaml")
    *aliases, hub_id = built_in_model_names()[id_]
    return file.validate(Model, {"id": id_, "aliases": aliases, "hub_id": hub_id, **file.data})
