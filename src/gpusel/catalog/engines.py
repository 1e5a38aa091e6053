"""Serving engines, and which of them and which formats run on each architecture."""

from functools import cache
from typing import get_args

from gpusel.catalog.yaml_file import read_data
from gpusel.specs.deployment import Architecture, Engine
from gpusel.specs.gpu import GPU
from gpusel.specs.precision import RATE_OF, Precision


@cache
def engines() -> dict[str, Engine]:
    file = read_data("engines.yaml")
    return {id_: file.validate(Engine, {"id": id_, **entry}, (id_,)) for id_, entry in file.data.items()}


@cache
def architectures() -> dict[str, Architecture]:
    file = read_data("architectures.yaml")
    return {id_: file.validate(Architecture, {"id": id_, **entry}, (id_,)) for id_, entry in file.data.items()}


@cache
def architecture_of(gpu: GPU) -> Architecture:
    """For an architecture that we do not know, the data sheet is all there is, so nothing is verified."""
    if gpu.architecture in architectures():
        return architectures()[gpu.architecture]
    known = [each for each in architectures().values() if each.vendor == gpu.vendor]
    runs = tuple(id_ for id_ in engines() if any(id_ in each.engines for each in known)) or ("vllm",)
    formats = {p: "native" if RATE_OF[p] in gpu.dense_tflops else "weight_only" for p in get_args(Precision)}
    return Architecture.model_validate(
        {
            "id": gpu.architecture,
            "vendor": gpu.vendor,
            "engines": runs,
            "formats": formats | {"int4": "weight_only"},
            "unverified": (*runs, *formats),
        }
    )
