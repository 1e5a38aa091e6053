"""Whether a model loads on a GPU, in which layout, and what would help if it does not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from gpusel.advisor.serving.query import ServingQuery
from gpusel.catalog.engines import architectures, engines
from gpusel.engine.layout import layouts, splits
from gpusel.engine.memory import Budget, budget
from gpusel.engine.rates import support
from gpusel.engine.support import is_refused, missing_kernel, multiplies_wide, objection, with_real_cache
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
    """Why this engine, format or type of layer cannot run on this GPU, if it cannot."""
    architecture, engine = setup.architecture, setup.engine.name
    if setup.engine.id not in architecture.engines:
        return Finding("serving.no_engine", engine=engine, architecture=architecture.id, others=architecture.engines)
    if precision := _unsupported_format(setup):
        return Finding("serving.no_format", architecture=architecture.id, name=precision.upper())
    if rule := missing_kernel(setup):
        if rule.source == "inferred":
            return Finding("serving.no_known_kernel", engine=engine, architecture=architecture.id, what=rule.what)
        return Finding("serving.no_kernel", engine=engine, architecture=architecture.id, what=rule.what)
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
    if headline and all(multiplies_wide(setup.gpu, setup.architecture, each) for each in headline):
        return "weight_only"
    return support(setup.gpu, setup.architecture, setup.precision)


def place(setup: Setup, request: LayoutRequest, context: int) -> Placement:
    """The smallest layout that meets the request and holds one request of `context` tokens."""
    asked = layouts(setup.model, setup.gpu, request)
    if cause := unsupported(setup):
        return Placement(setup, asked[0], "unsupported", cause)
    candidates = loadable_layouts(setup, request)
    for layout in candidates:
        if budget(setup, layout).spare_bytes(context) >= 0:
            return Placement(setup, layout, "ok")
    # Whichever of those asked for has the room is one that the engine refuses.
    roomy = [layout for layout in asked if budget(setup, layout).spare_bytes(context) >= 0]
    if roomy or not candidates:
        refused = (roomy or asked)[0]
        return Placement(setup, refused, "unsupported", cut_finding(setup, refused))
    return Placement(setup, candidates[-1], "too_big", _shortfall(setup, candidates[-1], context))


@lru_cache(maxsize=1024)
def loadable_layouts(setup: Setup, request: LayoutRequest) -> tuple[Layout, ...]:
    """Smallest first. Where TP is left open, one that the engine would refuse gives way to another of its size."""
    loadable = []
    for layout in layouts(setup.model, setup.gpu, request):
        if not is_refused(setup, layout):
            loadable.append(layout)
        elif request.tp is None:
            loadable += [other for other in uncut_layouts(setup, layout) if _is_within(other, request)][:1]
    return tuple(loadable)


def _is_within(layout: Layout, request: LayoutRequest) -> bool:
    return all(getattr(request, name) in (None, degree) for name, degree in layout.degrees.items())


def uncut_layouts(setup: Setup, layout: Layout) -> Iterator[Layout]:
    """Other uses of the same devices, to which no engine objects: by EP, then by a pipeline, then by groups."""
    model = setup.model
    others = [replace(layout, ep=layout.tp)] if model.experts else []
    for tp in range(layout.tp - 1, 0, -1):
        if layout.tp % tp == 0 and layout.devices // tp <= model.layer_count:
            others.append(Layout(tp=tp, pp=layout.devices // tp))
    if model.experts:
        others.append(replace(layout, ep=layout.tp, attention_dp=layout.tp))
    for other in others:
        if splits(model, other.tp, other.ep, other.attention_dp) and not objection(setup, other):
            yield other


def cut_finding(setup: Setup, layout: Layout) -> Finding | None:
    against = objection(setup, layout)
    if against is None:
        return None
    if against.refused:
        return Finding("serving.refused_layout", engine=setup.engine.name, layout=layout, cut=against.cut)
    instead = next(uncut_layouts(setup, layout), None)
    return Finding("serving.cut_blocks", layout=layout, cut=against.cut, instead=instead)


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
        request_gib=memory.start_bytes(context) / GIB,
        total_gib=memory.total_bytes / GIB,
    )


def explained_failure(row: RowT, failed: Placement, request: LayoutRequest, context: int) -> Explained[RowT]:
    assert failed.cause is not None
    return Explained(row, causes=[failed.cause], remedies=list(remedies_for(failed, request, context)))


def remedies_for(failed: Placement, request: LayoutRequest, context: int) -> Iterator[Finding]:
    """Single changes that make it fit. Each has been tried."""
    setup, layout = failed.setup, failed.layout
    if failed.status == "unsupported":
        yield from _supported_instead(failed, request, context)
        return
    if failed.prefill and failed.budget.spare_bytes(context) >= 0 and failed.status == "too_big":
        if (prefill := place_prefill(setup, LayoutRequest(), context)).fits:
            yield Finding("serving.use_prefill_tp", tp=prefill.layout.tp)
        return

    larger = place(setup, LayoutRequest(), context)
    if larger.fits:
        yield Finding("serving.use_layout", gpu_count=larger.gpu_count, layout=larger.layout)
    spread = with_experts_spread(setup, layout)
    if spread and _runs(setup, spread, context):
        yield Finding("serving.use_ep", ep=spread.ep)
    narrow: tuple[Precision, ...] = (smaller_8_bit(setup), "int4")
    smaller = [precision for precision in narrow if BITS[precision] < BITS[setup.precision]]
    yield from _other_precisions(setup, smaller, request, context)
    if setup.speculative != "none" and budget(setup._replace(speculative="none"), layout).spare_bytes(context) >= 0:
        yield Finding("serving.use_no_drafts")
    if budget(with_real_cache(setup, "fp8"), layout).spare_bytes(context) >= 0:
        yield Finding("serving.use_fp8_cache")
    if budget(setup._replace(memory_utilization=HIGHEST_SAFE_UTILIZATION), layout).spare_bytes(context) >= 0:
        yield Finding("serving.use_more_memory", share=HIGHEST_SAFE_UTILIZATION)
    longest = failed.budget.longest_context(context)
    if longest >= _SHORTEST_USEFUL_CONTEXT:
        yield Finding("serving.use_shorter_context", tokens=longest)


def _supported_instead(failed: Placement, request: LayoutRequest, context: int) -> Iterator[Finding]:
    setup = failed.setup
    if not unsupported(setup):
        yield from _loadable_instead(failed, context)
        return

    remedies = []
    for engine in setup.architecture.engines:
        other_engine = with_real_cache(setup._replace(engine=engines()[engine]), setup.kv_precision)
        if place(other_engine, request, context).fits:
            remedies.append(Finding("serving.use_engine", engine=engine))
    if setup.engine.id in setup.architecture.engines:
        remedies += _other_precisions(setup, ("bf16", smaller_8_bit(setup), "int4"), request, context)
    yield from remedies
    if not remedies and (names := _architectures_that_run(setup)):
        yield Finding("serving.use_architecture", engine=setup.engine.name, names=names)


def _loadable_instead(failed: Placement, context: int) -> Iterator[Finding]:
    """For a refused layout: of the pool that decodes, or else of the one that prefills."""
    setup = failed.setup
    if not is_refused(setup, failed.layout):
        if (prefill := place_prefill(setup, LayoutRequest(), context)).fits:
            yield Finding("serving.use_prefill_tp", tp=prefill.layout.tp)
        return
    same_size = next((other for other in uncut_layouts(setup, failed.layout) if _runs(setup, other, context)), None)
    other = place(setup, LayoutRequest(**same_size.degrees) if same_size else LayoutRequest(), context)
    if other.fits:
        yield Finding("serving.use_layout", gpu_count=other.gpu_count, layout=other.layout)


def _architectures_that_run(setup: Setup) -> list[str]:
    return [id_ for id_, other in architectures().items() if not unsupported(setup._replace(architecture=other))]


def _runs(setup: Setup, layout: Layout, context: int) -> bool:
    return not objection(setup, layout) and bool(budget(setup, layout).spare_bytes(context) >= 0)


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
