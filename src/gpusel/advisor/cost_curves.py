"""What a token costs against how fast each user gets it: predicted, and as published."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gpusel.advisor.estimate import EstimateRow
from gpusel.advisor.money.limits import NO_LIMITS
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.front import Front
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.serving.closed_form import ClosedForm
from gpusel.advisor.serving.traffic import RequestRate, Users, target_usage
from gpusel.advisor.serving.uncertainty import speeds
from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.measurements import serving_measurements
from gpusel.catalog.models import built_in_model
from gpusel.engine.cost import replica_usd_per_hour, usd_per_million_at_one_token_per_s, usd_per_million_tokens
from gpusel.specs.deployment import Deployment, Setup
from gpusel.specs.measurement import Measurement
from gpusel.specs.results import Range
from gpusel.specs.workload import Lengths, Targets
from gpusel.units import MS_PER_S

LIKE_LENGTHS = 1.25  # a published run's lengths are within this factor of the question's
_BATCH_STEP = 1.25
_SIZE_STEP, _SIZE_STEPS = 1.2, 14  # up to ten times the fewest replicas
_SAME = 1 + 1e-6


class Predicted(NamedTuple):
    tokens_per_s_per_user: Range
    usd_per_million: Range

    @classmethod
    def of(cls, tpot_ms: Range, usd_per_million: Range) -> "Predicted":
        return cls(tpot_ms.into(MS_PER_S), usd_per_million)


class Measured(NamedTuple):
    tokens_per_s_per_user: float
    usd_per_million: float
    run: Measurement


class CostCurve(NamedTuple):
    setup: Setup
    predicted: list[Predicted]  # the slowest first
    measured: list[Measured]
    chosen: Predicted | None = None


def cost_curve(front: Front, fleet: Fleet, usd_per_gpu_hour: float, tpot_ms: Range | None = None) -> CostCurve:
    """The cheapest way to get each speed, among the deployments that the search chose this fleet from.

    Under arrivals each point is a whole fleet for that traffic, and otherwise a replica that is fully used. The
    chosen fleet is one of the points; `tpot_ms` is its median, where a simulation has corrected that.
    """
    query = front.query
    # TPOT is the axis, so its target takes no points away, unless it is for a tail that the axis does not show.
    targets = query.targets if query.simulates else query.targets._replace(max_tpot_ms=None)
    forms = [ClosedForm(each, query.conditions, fleet.form.correction) for each in _deployments(front, fleet)]
    chosen = _point_of(fleet, usd_per_gpu_hour)
    correction = chosen.tokens_per_s_per_user * tpot_ms / MS_PER_S if tpot_ms else 1.0
    if query.traffic.arrives:
        points = [point for form in forms for point in _over_sizes(fleet, form, targets, usd_per_gpu_hour)]
    else:
        # Porting, and cards that are paid for and stand idle, add alike to every point.
        replica_usd = replica_usd_per_hour(fleet.gpu, fleet.form.deployment.devices, usd_per_gpu_hour)
        alone_usd = usd_per_million_at_one_token_per_s(replica_usd) / fleet.peak.tokens_per_s
        loaded_usd = usd_per_gpu_hour * chosen.usd_per_million.value / alone_usd
        points = [point for form in forms for point in _over_batches(form, targets, loaded_usd)]
    points = [point for point in points if not _was_passed_over(point, chosen, query)]
    runs = published(fleet.setup, query.lengths, usd_per_gpu_hour)
    chosen, *points = (_slower(point, correction) for point in (chosen, *points))
    return CostCurve(fleet.setup, _cheapest_for_each_speed([chosen, *points]), runs, chosen)


def _deployments(front: Front, fleet: Fleet) -> list[Deployment]:
    """The plain layouts and the finalists keep the picture quick, and hold the fleets on offer."""
    searched = front.of(fleet)
    replicas = searched.screened.whole.replicas
    plain = [searched.screened.decoding(front.query, replicas, n) for n in (replicas.techniques == 0).nonzero()[0]]
    finalists = [each.form.deployment for each in searched.fleets if each.techniques <= fleet.techniques]
    return list(dict.fromkeys([*plain, *finalists]))


def _point_of(fleet: Fleet, usd_per_gpu_hour: float) -> Predicted:
    predicted = speeds(fleet.peak_form, fleet.peak)
    usd_per_hour = fleet.mean_gpu_count * usd_per_gpu_hour
    if fleet.price:
        usd_per_hour = fleet.cost / fleet.work_hours  # with porting
    tokens_per_s = fleet.served_tokens_per_s
    served = Range(value=tokens_per_s, low=tokens_per_s, high=tokens_per_s)
    if not fleet.query.traffic.arrives:
        served = predicted.tokens_per_s.as_range().times(tokens_per_s / fleet.peak.tokens_per_s)
    return Predicted.of(predicted.tpot_ms.as_range(), usd_per_million_tokens(usd_per_hour, served))


def _over_sizes(chosen: Fleet, form: ClosedForm, targets: Targets, usd_per_gpu_hour: float) -> Iterator[Predicted]:
    """From the fewest replicas that keep up, to so many that each is nearly idle."""
    query = replace(chosen.query, objective="cost", limits=NO_LIMITS)
    traffic = query.traffic
    assert isinstance(traffic, RequestRate | Users)
    if not (capacity := traffic.capacity(form, targets)):
        return
    capacity = capacity.scaled(chosen.share_of_closed_form)
    counts = set()
    for step in range(_SIZE_STEPS):
        roomier = replace(traffic, headroom=1 - (1 - traffic.headroom) / _SIZE_STEP**step)
        fleet = Fleet(replace(query, traffic=roomier), chosen.pricing, capacity)
        if fleet.gpu_count not in counts:
            counts.add(fleet.gpu_count)
            yield _point_of(fleet, usd_per_gpu_hour)


def _slower(point: Predicted, factor: float) -> Predicted:
    return point._replace(tokens_per_s_per_user=point.tokens_per_s_per_user.times(1 / factor))


def _was_passed_over(point: Predicted, chosen: Predicted, query: FleetQuery) -> bool:
    """One that looks no worse lost to a limit, a simpler layout or a simulation, or is the chosen one again."""
    slowest = chosen.tokens_per_s_per_user.value
    if query.objective == "cost":
        slowest = 0 if query.simulates else MS_PER_S / (query.targets.max_tpot_ms or math.inf)
    return bool(
        point.usd_per_million <= chosen.usd_per_million * _SAME and point.tokens_per_s_per_user * _SAME >= slowest
    )


def _cheapest_for_each_speed(points: Sequence[Predicted]) -> list[Predicted]:
    kept: list[Predicted] = []
    for point in sorted(points, key=lambda point: -point.tokens_per_s_per_user.value):
        if not kept or point.usd_per_million < kept[-1].usd_per_million:
            kept.append(point)
    return kept[::-1]


def _over_batches(form: ClosedForm, targets: Targets, usd_per_gpu_hour: float) -> Iterator[Predicted]:
    usd_per_hour = replica_usd_per_hour(form.setup.gpu, form.deployment.devices, usd_per_gpu_hour)
    largest = int(form.max_running)
    steps = range(math.ceil(math.log(largest, _BATCH_STEP)))
    for batch in sorted({largest, *(round(_BATCH_STEP**step) for step in steps)}):
        point = form.at(float(batch))
        if target_usage(point, targets) <= 1:
            predicted = speeds(form, point)
            token_cost = usd_per_million_tokens(usd_per_hour, predicted.tokens_per_s.as_range())
            yield Predicted.of(predicted.tpot_ms.as_range(), token_cost)


def through_rows(setup: Setup, rows: Sequence[EstimateRow], lengths: Lengths | None) -> CostCurve:
    """One GPU's estimates as a curve. Without `lengths`, no published run is like them."""
    own = sorted((row for row in rows if row.gpu == setup.gpu.id), key=lambda row: -(row.running or 0))
    points = [
        Predicted.of(row.tpot_ms, row.usd_per_million_output_tokens)
        for row in own
        if row.tpot_ms and row.usd_per_million_output_tokens
    ]
    price = own[0].price
    runs = published(setup, lengths, price.usd_per_gpu_hour) if lengths and price else []
    return CostCurve(setup, points, [measured for measured in runs if _runs_as_row(measured.run, own[0])])


def _runs_as_row(run: Measurement, row: EstimateRow) -> bool:
    ran = (run.layout.tp, run.layout.attention_dp, run.speculative, len(run.pools) > 1)
    return ran == (row.tp, row.attention_dp, row.speculative, bool(row.prefill_replicas))


def published(setup: Setup, lengths: Lengths, usd_per_gpu_hour: float) -> list[Measured]:
    """Steady runs of this model, precision and engine on this GPU, costed at the question's price."""
    found = []
    for run in serving_measurements():
        if run.tpot_ms and run.output_tokens_per_s and _is_like(run, setup, lengths):
            usd_per_hour = replica_usd_per_hour(setup.gpu, sum(pool.devices for pool in run.pools), usd_per_gpu_hour)
            usd = usd_per_million_at_one_token_per_s(usd_per_hour) / run.output_tokens_per_s
            found.append(Measured(MS_PER_S / run.tpot_ms, usd, run))
    return found


def _is_like(run: Measurement, setup: Setup, lengths: Lengths) -> bool:
    named = (setup.gpu.id, setup.model.id, setup.precision, setup.engine.id, "steady")
    ratios = (run.input_tokens / lengths.input_tokens, run.output_tokens / lengths.output_tokens)
    return (
        (run.gpu, run.model, run.precision, run.engine, run.load) == named
        and not lengths.cached_input_tokens
        and all(1 / LIKE_LENGTHS <= ratio <= LIKE_LENGTHS for ratio in ratios)
        # A varied GPU or model keeps its id, but nobody measured it.
        and (setup.gpu, setup.model) == (built_in_gpu(run.gpu), built_in_model(run.model))
    )
