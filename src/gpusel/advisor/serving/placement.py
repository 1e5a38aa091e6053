"""Whether a model loads on a GPU, in which layout, and what would help if it does not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from gpusel.engine.layout import layouts, splits
from gpusel.engine.memory import Budget, budget
from gpusel.engine.rates import support
from gpusel.engine.weights import shards
from gpusel.specs.deployment import Layout, LayoutRequest, Setup
from gpusel.specs.finding import Explained, Finding, RowT
from gpusel.specs.precision import BITS, Precision, Support
from gpusel.specs.results import Status
from gpusel.units import GIB

HIGHEST_SAFE_UTILIZATION = 0.95
_SHORTEST_USEFUL_CONTEXT = 256


class Placement(NamedTuple):
    setup: Setup
    layout: Layout  # when it does not fit, the largest that was tried
    status: Status
    cause: Finding | None = None  # why it does not fit

    @property
    def fits(self) -> bool:
        return self.status == "ok"

    @property
    def budget(self) -> Budget:
        return budget(self.setup, self.layout)

    @property
    def gpu_count(self) -> int:
        return self.setup.gpu.cards(self.layout.devices)

    def verdict(self) -> dict[str, Any]:
        """The fields that the rows of `fit` and `estimate` share."""
        verdict: dict[str, Any] = {"gpu": self.setup.gpu.id, "fits": self.fits, "status": self.status}
        if self.status != "unsupported":
            verdict |= {"gpu_count": self.gpu_count, **self.layout.degrees}
        return verdict


@lru_cache(maxsize=1024)
def unsupported(setup: Setup) -> Finding | None:
    """Why this engine or format cannot run on this GPU, if it cannot."""
    architecture = setup.architecture
    if setup.engine.id not in architecture.engines:
        return Finding(
            "serving.no_engine", engine=setup.engine.name, architecture=architecture.id, others=architecture.engines
        )
    if precision := _unsupported_format(setup):
        return Finding("serving.no_format", architecture=architecture.id, name=precision.upper())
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
    candidates = layouts(setup.model, setup.gpu, request)
    if cause := unsupported(setup):
        return Placement(setup, candidates[0], "unsupported", cause)
    for layout in candidates:
        if budget(setup, layout).spare_bytes(context) >= 0:
            return Placement(setup, layout, "ok")
    return Placement(setup, candidates[-1], "too_big", _shortfall(setup, candidates[-1], context))


def _shortfall(setup: Setup, layout: Layout, context: int) -> Finding:
    memory = budget(setup, layout)
    return Finding(
        "serving.too_big",
        layout=layout,
        context=context,
        short_gib=-memory.spare_bytes(context) / GIB,
        weights_gib=memory.weight_bytes / GIB,
        overhead_gib=memory.overhead_bytes / GIB,
        request_gib=memory.request_bytes(context) / GIB,
        total_gib=memory.total_bytes / GIB,
    )


def explained_failure(row: RowT, failed: Placement, request: LayoutRequest, context: int) -> Explained[RowT]:
    assert failed.cause is not None
    return Explained(row, causes=[failed.cause], remedies=list(_remedies(failed, request, context)))


def _remedies(failed: Placement, request: LayoutRequest, context: int) -> Iterator[Finding]:
    """Single changes that make it fit. Each has been tried."""
    setup, layout = failed.setup, failed.layout
    if setup.engine.id not in setup.architecture.engines:
        for engine in setup.architecture.engines:
            yield Finding("serving.use_engine", engine=engine)
        return
    if failed.status == "unsupported":
        yield from _other_precisions(setup, ("bf16", "int8", "int4"), request, context)
        return

    larger = place(setup, LayoutRequest(), context)
    if larger.fits:
        yield Finding("serving.use_layout", gpu_count=larger.gpu_count, layout=larger.layout)
    narrow: tuple[Precision, ...] = (smaller_8_bit(setup), "int4")
    smaller = [precision for precision in narrow if BITS[precision] < BITS[setup.precision]]
    yield from _other_precisions(setup, smaller, request, context)
    if budget(setup._replace(kv_precision="fp8"), layout).spare_bytes(context) >= 0:
        yield Finding("serving.use_fp8_cache")
    if budget(setup._replace(memory_utilization=HIGHEST_SAFE_UTILIZATION), layout).spare_bytes(context) >= 0:
        yield Finding("serving.use_more_memory", share=HIGHEST_SAFE_UTILIZATION)
    longest = failed.budget.longest_context(context)
    if longest >= _SHORTEST_USEFUL_CONTEXT:
        yield Finding("serving.use_shorter_context", tokens=longest)


def _other_precisions(
    setup: Setup, precisions: Sequence[Precision], request: LayoutRequest, context: int
) -> Iterator[Finding]:
    for precision in precisions:
        other = place(setup._replace(precision=precision), request, context)
        if other.fits:
            yield Finding(
                "serving.use_precision",
                precision=precision,
                bits=BITS[precision],
                gpu_count=other.gpu_count,
                layout=other.layout,
            )


def smaller_8_bit(setup: Setup) -> Precision:
    return "int8" if support(setup.gpu, setup.architecture, "fp8") == "unsupported" else "fp8"


def with_experts_spread(setup: Setup, layout: Layout) -> Layout | None:
    """The same devices, with whole experts on each rather than slices of all."""
    legal = setup.model.experts and layout.tp > 1 and splits(setup.model, layout.tp, layout.tp, layout.attention_dp)
    return replace(layout, ep=layout.tp) if legal else None
