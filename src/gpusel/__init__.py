"""Which datacenter GPU to use for an LLM workload, how many, at what cost, and why.

The names in `__all__` are the public interface. Everything else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gpusel.errors import GpuselError

__version__ = "0.1.0"

__all__ = [
    "GPU",
    "GpuselError",
    "Model",
    "Range",
    "accuracy",
    "compare",
    "estimate",
    "fit",
    "get_gpu",
    "get_model",
    "list_gpus",
    "list_models",
    "plan",
    "prices",
    "recommend",
    "roofline",
    "simulate",
    "stack",
    "sweep",
    "tco",
    "train",
]

if TYPE_CHECKING:
    from gpusel.api.accuracy import accuracy
    from gpusel.api.browse import get_gpu, get_model, list_gpus, list_models
    from gpusel.api.compare import compare
    from gpusel.api.estimate import estimate
    from gpusel.api.fit import fit
    from gpusel.api.offers import prices
    from gpusel.api.plan import plan
    from gpusel.api.recommend import recommend
    from gpusel.api.roofline import roofline
    from gpusel.api.simulate import simulate
    from gpusel.api.stack import stack
    from gpusel.api.sweep import sweep
    from gpusel.api.tco import tco
    from gpusel.api.train import train
    from gpusel.specs.gpu import GPU
    from gpusel.specs.model import Model
    from gpusel.specs.results import Range
else:
    # Imports take longer than answers do, so a name is imported when it is first used.
    _HOMES = {
        "GPU": "specs.gpu",
        "Model": "specs.model",
        "Range": "specs.results",
        "prices": "api.offers",
        **dict.fromkeys(["get_gpu", "get_model", "list_gpus", "list_models"], "api.browse"),
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'gpusel' has no attribute {name!r}")
        home = import_module("gpusel." + _HOMES.get(name, f"api.{name}"))
        globals()[name] = getattr(home, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
