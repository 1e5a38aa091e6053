"""What a token costs against how fast each user gets it: predicted, and as published."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gpusel.advisor.estimate import EstimateRow
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.front import Front
from gpusel.advisor.serving.closed_form import ClosedForm
from gpusel.advisor.serving.traffic import target_usage
from gpusel.advisor.serving.uncertainty import speeds
from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.measurements import serving_measurements
from gpusel.catalog.models import built_in_model
from gpusel.engine.cost import replica_usd_per_hour, usd_per_million_at_one_token_per_s, usd_per_million_tokens
from gpusel.specs.deployment import Setup
from gpusel.specs.measurement import Measurement
from gpusel.specs.results import Range
from gpusel.specs.workload import Lengths, Targets
from gpusel.units import MS_PER_S

LIKE_LENGTHS = 1.25  # a published run's lengths are within this factor of the question's
_BATCH_STEP = 1.25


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


def cost_curve(front: Front, fleet: Fleet, usd_per_gpu_hour: float) -> CostCurve:
    """For each speed, the cheapest of the deployments and batches that the search chose this fleet from."""
    query = front.query
    # TPOT is the axis, so only the other target takes points away.
    targets = query.targets._replace(max_tpot_ms=None)
    points: list[Predicted] = []
    searched = front.of(fleet)
    # A line for each plain layout and for each finalist keeps the picture quick, and holds the fleets on offer.
    replicas = searched.screened.whole.replicas
    plain = [searched.screened.decoding(query, replicas, index) for index in (replicas.techniques == 0).nonzero()[0]]
    for deployment in dict.fromkeys([*plain, *(finalist.form.deployment for finalist in searched.fleets)]):
        points += _over_batches(ClosedForm(deployment, query.lengths, fleet.form.correction), targets, usd_per_gpu_hour)
    kept: list[Predicted] = []
    for point in sorted(points, key=lambda point: -point.tokens_per_s_per_user.value):
        if not kept or point.usd_per_million.value < kept[-1].usd_per_million.value:
            kept.append(point)
    return CostCurve(fleet.setup, kept[::-1], published(fleet.setup, query.lengths, usd_per_gpu_hour))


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
