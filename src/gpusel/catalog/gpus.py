"""The built-in GPUs, and the sources that their figures cite."""

from functools import cache

from gpusel.catalog.yaml_file import read_data
from gpusel.specs.gpu import GPU, Source


@cache
def built_in_gpu_names() -> dict[str, tuple[str, ...]]:
    """From each id to its aliases, in the order in which GPUs are listed."""
    return {id_: tuple(aliases) for id_, aliases in read_data("gpus/index.yaml").data.items()}


@cache
def built_in_gpu(id_: str) -> GPU:
    file = read_data(f"gpus/{id_}.yaml")
    cited = {figure: keys for keys, figures in file.data["sources"].items() for figure in figures}
    return file.validate(GPU, {**file.data, "id": id_, "aliases": built_in_gpu_names()[id_], "sources": cited})


@cache
def gpu_sources() -> dict[str, Source]:
    file = read_data("gpus/sources.yaml")
    return {key: file.validate(Source, entry, (key,)) for key, entry in file.data.items()}
