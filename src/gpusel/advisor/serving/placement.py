"""Whether a model loads on a GPU, in which layout, and what would help if it does not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from gpusel.advisor.serving.query import ServingQuery
from gpusel.engine.layout import layouts, splits
from gpusel.engine.memory import Budget, budget
from gpusel.engine.rates import support
from gpusel.engine.weights import stored_formats
from gpusel.errors import GpuselError
from gpusel.specs.deployment import MAX_DEVICES_PER_REPLICA, Deployment, Layout, LayoutRequest, Pool, Setup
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
    replicas: int = 1
    prefill: Pool | None = None

    @property
    def fits(self) -> bool:
        return self.status == "ok"

    @property
    def budget(self) -> Budget:
        return budget(self.setup, self.layout)

    @property
    def gpu_count(self) -> int:
        return self.setup.gpu.cards(self.deployment().devices)

    def deployment(self, draft_tokens: int = 0, accepted_tokens: float | None = None) -> Deployment:
        pools = (Pool("both", self.layout, self.replicas),)
        if self.prefill:
            return Deployment(
                self.setup, (self.prefill, pools[0]._replace(role="decode")), draft_tokens, accepted_tokens
            )
        return Deployment(self.setup, pools, draft_tokens, accepted_tokens)

    def verdict(self) -> dict[str, Any]:
        """The fields that the rows of `fit` and `estimate` share."""
        verdict: dict[str, Any] = {"gpu": self.setup.gpu.id, "fits": self.fits, "status": self.status}
        if self.status != "unsupported":
            verdict |= {"gpu_count": self.gpu_count, **deployment_fields(self.deployment())}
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
    stored = dict.fromkeys(stored.precision for stored in stored_formats(setup.model, setup.precision))
    return next((each for each in stored if support(setup.gpu, setup.architecture, each) == "unsupported"), None)


@lru_cache(maxsize=1024)
def runs_as(setup: Setup) -> Support:
    """How this checkpoint runs: a mix of formats is as its least supported, and 16-bit activations are weight-only."""
    if _unsupported_format(setup):
        return "unsupported"
    stored = stored_formats(setup.model, setup.precision)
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


def place_pools(setup: Setup, query: ServingQuery) -> Placement:
    """The whole deployment that a query asks for."""
    asked = query.deployment
    placement = place(setup, query.layout, query.context)
    if asked.replicas:
        placement = placement._replace(replicas=asked.replicas)
    if asked.prefill is None:
        return placement
    prefill = place_prefill(setup, asked.prefill, query.context)
    placement = placement._replace(prefill=Pool("prefill", prefill.layout, asked.prefill_replicas or 1))
    if placement.fits and prefill.cause:
        return placement._replace(status=prefill.status, cause=Finding("serving.prefill_pool", cause=prefill.cause))
    return placement


def place_prefill(setup: Setup, request: LayoutRequest, context: int) -> Placement:
    """A prefill replica has no pipeline stages, so it grows by TP even beyond a node."""
    try:
        placement = place(setup, request._replace(pp=1), context)
    except GpuselError as error:
        raise GpuselError(f"in the prefill pool, {error}") from None
    while placement.status == "too_big" and request.tp is None:
        wider = replace(placement.layout, tp=2 * placement.layout.tp)
        if wider.tp > MAX_DEVICES_PER_REPLICA or not splits(setup.model, wider.tp, wider.ep, wider.attention_dp):
            break
        placement = place(setup, LayoutRequest(**wider.degrees), context)
    return placement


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
    if failed.prefill and failed.budget.spare_bytes(context) >= 0 and failed.status == "too_big":
        if (prefill := place_prefill(setup, LayoutRequest(), context)).fits:
            yield Finding("serving.use_prefill_tp", tp=prefill.layout.tp)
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
    if setup.speculative != "none" and budget(setup._replace(speculative="none"), layout).spare_bytes(context) >= 0:
        yield Finding("serving.use_no_drafts")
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


def deployment_fields(deployment: Deployment) -> dict[str, Any]:
    decode, prefill = deployment.decode, deployment.prefill
    fields = {"replicas": decode.replicas, **decode.layout.degrees, "speculative": deployment.setup.speculative}
    if prefill:
        fields |= {
            "prefill_replicas": prefill.replicas,
            "prefill_tp": prefill.layout.tp,
            "prefill_ep": prefill.layout.ep,
            "prefill_attention_dp": prefill.layout.attention_dp,
        }
    return fields
