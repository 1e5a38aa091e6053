"""Serving engines, and what they can do on each architecture."""

from functools import cache
from typing import Any, get_args

from gpusel.catalog.yaml_file import read_data
from gpusel.specs.deployment import Architecture, Engine
from gpusel.specs.gpu import GPU
from gpusel.specs.precision import BITS, Precision
from gpusel.specs.support import SupportRule

_VENDORS = ("nvidia", "amd")


@cache
def engines() -> dict[str, Engine]:
    file = read_data("engines.yaml")
    return {id_: file.validate(Engine, {"id": id_, **entry}, (id_,)) for id_, entry in file.data.items()}


@cache
def support_rules() -> tuple[SupportRule, ...]:
    file = read_data("support.yaml")
    return tuple(file.validate(SupportRule, row, ("rules", index)) for index, row in enumerate(file.data["rules"]))


def support_sources() -> dict[str, str]:
    return dict(read_data("support.yaml").data["sources"])


@cache
def architectures() -> dict[str, Architecture]:
    file = read_data("architectures.yaml")
    return {
        id_: file.validate(Architecture, {"id": id_, **entry, **_software(id_, entry["vendor"])}, (id_,))
        for id_, entry in file.data.items()
    }


@cache
def architecture_of(gpu: GPU) -> Architecture:
    """For an architecture that we do not know, the data sheet is all there is, so nothing is verified."""
    if gpu.architecture in architectures():
        return architectures()[gpu.architecture]
    software = _software(gpu.architecture, gpu.vendor)
    if gpu.vendor not in _VENDORS:
        software["engines"] = ("vllm",)
    software["rules"] += (SupportRule(status="unverified", what="this engine and format", source="inferred"),)
    return Architecture.model_validate({"id": gpu.architecture, "vendor": gpu.vendor, **software})


def _software(architecture: str, vendor: str) -> dict[str, Any]:
    """The rows that name only an engine, or only a format, say what the architecture can do for any model."""
    refused_engines: set[str] = set()
    formats: dict[str, str] = {precision: "native" for precision in get_args(Precision) if BITS[precision] < 16}
    for rule in support_rules():
        applies = not rule.hardware or architecture in rule.hardware or vendor in rule.hardware
        if not applies or rule.asks_about_the_model or rule.status not in ("weight_only", "unsupported"):
            continue
        if not rule.weights:
            refused_engines.update(rule.engines)
        elif not rule.engines:
            formats.update({name: rule.status for name in rule.weights if name in formats})
    runs = tuple(id_ for id_ in engines() if id_ not in refused_engines)
    return {"engines": runs, "formats": formats, "rules": support_rules()}
