"""The built-in GPUs, and the sources that their figures cite."""

from functools import cache

from gpusel.catalog import names
from gpusel.catalog.yaml_file import read_data
from gpusel.specs.gpu import GPU, Source

# A user's catalog of version 1 may define these names itself, and must keep its meaning.
_ADDED_AFTER_RELEASE = frozenset(
    "a10 a10g gb200 gb300 h20 l4 mi210 mi455x rtx-4090 rtx-5090 rtx-6000-ada rtx-a6000 vr200".split()  # noqa: SIM905
)


@cache
def built_in_gpu_names() -> dict[str, tuple[str, ...]]:
    """From each id to its aliases, in the order in which GPUs are listed."""
    return {id_: tuple(aliases) for id_, aliases in read_data("gpus/index.yaml").data.items()}


def gpu_names_left_by(entries: object) -> dict[str, tuple[str, ...]]:
    """The built-in names, less those of newer GPUs that a user's catalog has defined for itself."""
    if not isinstance(entries, dict):
        return built_in_gpu_names()
    taken: set[str] = set()
    for key, fields in entries.items():
        if not isinstance(fields, dict):
            continue
        if "base" in fields or _stands_alone(fields):
            taken.add(names.spelling(str(key)))
        aliases = fields.get("aliases")
        if isinstance(aliases, str):
            aliases = aliases.split(",")
        if isinstance(aliases, list):
            taken.update(names.spelling(str(alias)) for alias in aliases)
    return {
        id_: aliases
        for id_, aliases in built_in_gpu_names().items()
        if id_ not in _ADDED_AFTER_RELEASE or taken.isdisjoint(map(names.spelling, (id_, *aliases)))
    }


def _stands_alone(fields: dict[str, object]) -> bool:
    """Whether an entry is whole, and is not one of ours as `gpusel show` prints it."""
    if not {"vendor", "architecture", "memory_gb"} <= fields.keys():
        return False
    return "name" not in fields or all(built_in_gpu(id_).name != fields["name"] for id_ in _ADDED_AFTER_RELEASE)


@cache
def built_in_gpu(id_: str) -> GPU:
    file = read_data(f"gpus/{id_}.yaml")
    cited = {figure: keys for keys, figures in file.data["sources"].items() for figure in figures}
    return file.validate(GPU, {**file.data, "id": id_, "aliases": built_in_gpu_names()[id_], "sources": cited})


@cache
def gpu_sources() -> dict[str, Source]:
    file = read_data("gpus/sources.yaml")
    return {key: file.validate(Source, entry, (key,)) for key, entry in file.data.items()}
