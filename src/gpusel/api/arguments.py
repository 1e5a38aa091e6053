"""The keywords of one call, parsed, with defaults for the rest."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from gpusel.api.options.option import Options
from gpusel.catalog.lookup import Catalog, load_catalog
from gpusel.errors import FieldError, GpuselError
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.text import listed, quoted


class Arguments:
    def __init__(self, options: Options, keywords: Mapping[str, Any]) -> None:
        """`keywords` is a public function's `locals()`, in which None means "not given"."""
        self.options = options
        self.as_typed = {name: value for name, value in keywords.items() if value is not None}
        if "gpus" in self.as_typed and (gpus := self.as_typed.pop("gpus")):
            # `compare(*gpus)` names its GPUs one by one, or in a list.
            self.as_typed["gpu"] = [each for some in gpus for each in options["gpu"].parse(some)]
        self.given: dict[str, Any] = {}
        for name, value in self.as_typed.items():
            try:
                self.given[name] = options[name].parse(value)
            except ValueError as error:
                raise FieldError((name,), str(error)) from None

    def __getitem__(self, name: str) -> Any:
        return self.given[name] if name in self.given else self.options[name].default

    def __contains__(self, name: str) -> bool:
        return name in self.given

    def get(self, name: str) -> Any:
        """None also for an option that this command does not have."""
        return self[name] if name in self.options else None

    def understood(self, *names: str) -> dict[str, Any]:
        """For an answer's assumptions: those of these options that have a value."""
        return {name: value for name in names if (value := self.get(name)) is not None and value != ()}

    @cached_property
    def catalog(self) -> Catalog:
        return load_catalog(self["catalog"])

    @cached_property
    def model(self) -> Model:
        if "model" not in self:
            raise FieldError(("model",), "is required: a name from `gpusel models`, a config.json or a Hub id")
        return self.catalog.model(self["model"])

    @cached_property
    def gpus(self) -> list[GPU]:
        """Those named by `gpu`, or else all that can be had today; less other vendors'."""
        if self["gpu"]:
            return self.listed_gpus
        return [gpu for gpu in self.listed_gpus if not gpu.is_announced]

    @property
    def gpus_to_rank(self) -> list[GPU]:
        """For a command that has no row in which to rule a GPU out."""
        for gpu in self.gpus:
            if gpu.is_announced:
                problem = f"{gpu.id} is only announced, so it is never ranked; `gpusel compare` shows its figures"
                raise FieldError(("gpu",), problem)
        return self.gpus

    @cached_property
    def listed_gpus(self) -> list[GPU]:
        """Those named by `gpu`, or the whole catalog with its announced GPUs; less other vendors'."""
        if self["gpu"] == ():
            raise FieldError(("gpu",), "the list is empty; name a GPU, or leave it out for the whole catalog")
        found = _distinct([self.catalog.gpu(name) for name in self["gpu"]]) if self["gpu"] else self.catalog.gpus()
        if not (vendors := self.get("vendor")):
            return found
        known = sorted({"nvidia", "amd"} | {gpu.vendor for gpu in found})
        for vendor in vendors:
            if vendor not in known:
                raise FieldError(("vendor",), f"{quoted(vendor)} is not known; use {listed(known, 'or')}")
        if not (kept := [gpu for gpu in found if gpu.vendor in vendors]):
            raise GpuselError(f"none of the GPUs named is made by {listed(vendors, 'or')}; leave out `vendor`")
        return kept


def _distinct(gpus: list[GPU]) -> list[GPU]:
    """A GPU named twice counts once. Variants that share an id are numbered, to tell their rows apart."""
    found: dict[str, GPU] = {}
    seen: list[GPU] = []
    for gpu in gpus:
        if gpu not in seen:
            seen.append(gpu)
            id_ = f"{gpu.id}#{sum(other.id == gpu.id for other in seen)}" if gpu.id in found else gpu.id
            found[id_] = gpu if id_ == gpu.id else gpu.replace(id=id_)
    return list(found.values())
