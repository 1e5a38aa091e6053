"""Whether a model loads on a GPU, in which layout, and what would help if it does not."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.layout import layouts, splits
from gpusel.engine.memory import Budget, budget
from gpusel.engine.rates import support
from gpusel.engine.weights import shards
from gpusel.specs.deployment import Layout, LayoutRequest, Setup
from gpusel.specs.precision import BITS, Precision, Support
from gpusel.specs.results import Status
from gpusel.text import plural, rounded
from gpusel.units import GIB

HIGHEST_SAFE_UTILIZATION = 0.95
_SHORTEST_USEFUL_CONTEXT = 256


class Placement(NamedTuple):
    setup: Setup
    layout: Layout  # when it does not fit, the largest that was tried
    status: Status
    reason: str | None = None

    @property
    def fits(self) -> bool:
        return self.status == "ok"

    @property
    def budget(self) -> Budget:
        return budget(self.setup, self.layout)

    @property
    def gpu_count(self) -> int:
        return self.setup.gpu.cards(self.layout.devices)

    def __str__(self) -> str:
        return f"{plural(self.gpu_count, 'GPU')} ({self.layout})"


@lru_cache(maxsize=1024)
def unsupported(setup: Setup) -> str | None:
    """Why this engine or format cannot run on this GPU, if it cannot."""
    gpu, architecture = setup.gpu, setup.architecture
    if setup.engine.id not in architecture.engines:
        return f"{setup.engine.name} does not run on {gpu.architecture}; use {' or '.join(architecture.engines)}"
    if precision := _unsupported_format(setup):
        name = precision.upper()
        return f"{gpu.architecture} cannot run {name}: it has no {name} arithmetic and no weight-only kernel"
    return None


def _unsupported_format(setup: Setup) -> Precision | None:
    """The first of the checkpoint's formats that this GPU cannot run."""
    stored = dict.fromkeys(each.stored.precision for each in shards(setup.model, setup.precision, Layout()))
    return next((each for each in stored if support(setup.gpu, setup.architecture, each) == "unsupported"), None)


@lru_cache(maxsize=1024)
def runs_as(setup: Setup) -> Support:
    """How this checkpoint runs: a mix of formats is as its least supported, and 16-bit activations are weight-only."""
    if _unsupported_format(setup):
        return "unsupported"
    stored = [each.stored for each in shards(setup.model, setup.precision, Layout())]
    headline = [each for each in stored if each.precision == setup.precision and BITS[each.precision] < 16]
    if headline and all(each.weight_only for each in headline):
        return "weight_only"
    return support(setup.gpu, setup.architecture, setup.precision)


def place(setup: Setup, request: LayoutRequest, context: int) -> Placement:
    """The smallest layout that meets the request and holds one request of `context` tokens."""
    options = layouts(setup.model, setup.gpu, request)
    if reason := unsupported(setup):
        return Placement(setup, options[0], "unsupported", reason)
    for layout in options:
        if budget(setup, layout).spare_bytes(context) >= 0:
            return Placement(setup, layout, "ok")
    return Placement(setup, options[-1], "too_big", _shortfall(setup, options[-1], context))


def _shortfall(setup: Setup, layout: Layout, context: int) -> str:
    memory = budget(setup, layout)
    short, weights, overhead, cache, total = (
        rounded(size / GIB)
        for size in (
            -memory.spare_bytes(context),
            memory.weight_bytes,
            memory.overhead_bytes,
            memory.request_bytes(context),
            memory.total_bytes,
        )
    )
    return (
        f"{short} GiB short on each device at {layout}: weights {weights} + overhead {overhead} + "
        f"one request of {context:,} tokens {cache}, against {total} GiB"
    )


def remedies(failed: Placement, request: LayoutRequest, context: int) -> tuple[str, ...]:
    """Single changes that make it fit. Each has been tried."""
    setup = failed.setup
    if setup.engine.id not in setup.architecture.engines:
        return tuple(f"engine {engine} runs there" for engine in setup.architecture.engines)
    return tuple(_remedies(failed, request, context))


def _remedies(failed: Placement, request: LayoutRequest, context: int) -> Iterator[str]:
    setup, layout = failed.setup, failed.layout
    formats: tuple[Precision, ...] = ("bf16", "int8", "int4")
    if failed.status == "too_big":
        if (larger := place(setup, LayoutRequest(), context)).fits:
            yield f"use {larger}"
        formats = tuple(p for p in (smaller_8_bit(setup), "int4") if BITS[p] < BITS[setup.precision])
    for precision in formats:
        if (other := place(setup._replace(precision=precision), request, context)).fits:
            bits = f"{BITS[precision]}-bit"
            yield f"precision {precision} ({bits}) fits {other}"
    if failed.status != "too_big":
        return
    changes = {
        "kv_precision fp8 fits": setup._replace(kv_precision="fp8"),
        f"memory_utilization {HIGHEST_SAFE_UTILIZATION} fits, with little margin": setup._replace(
            memory_utilization=HIGHEST_SAFE_UTILIZATION
        ),
    }
    yield from (text for text, changed in changes.items() if budget(changed, layout).spare_bytes(context) >= 0)
    if (longest := failed.budget.longest_context(context)) >= _SHORTEST_USEFUL_CONTEXT:
        yield f"a context of up to {longest:,} tokens fits"


def smaller_8_bit(setup: Setup) -> Precision:
    return "int8" if support(setup.gpu, setup.architecture, "fp8") == "unsupported" else "fp8"


def with_experts_spread(setup: Setup, layout: Layout) -> Layout | None:
    """The same devices, with whole experts on each rather than slices of all."""
    legal = setup.model.experts and layout.tp > 1 and splits(setup.model, layout.tp, layout.tp, layout.attention_dp)
    return layout._replace(ep=layout.tp) if legal else None
