"""The rows of `estimate`, held against latency targets."""

import math
from collections.abc import Sequence
from dataclasses import replace

from gpusel.advisor.estimate import EstimateAdvice, EstimateRow
from gpusel.advisor.simulation.advice import SimulateQuery, advise_simulation
from gpusel.specs.finding import Explained
from gpusel.specs.results import Range
from gpusel.specs.workload import Targets


def with_medians(advice: EstimateAdvice, targets: Targets) -> EstimateAdvice:
    rows = [_held(each, targets, each.row.ttft_ms, each.row.tpot_ms) for each in advice.rows]
    return advice._replace(rows=rows, targets=targets)


def with_tails(advice: EstimateAdvice, queries: Sequence[SimulateQuery]) -> EstimateAdvice:
    """There is a query for each concurrency, and so for each row of a GPU that fits."""
    targets = queries[0].targets
    simulated = [{each.row.gpu: each.row for each in advise_simulation(query).rows} for query in queries]
    rows: list[Explained[EstimateRow]] = []
    for each in advice.rows:
        load = sum(earlier.row.gpu == each.row.gpu for earlier in rows)
        tails = simulated[load][each.row.gpu]
        rows.append(_held(each, targets, tails.ttft_at_percentile_ms, tails.tpot_at_percentile_ms))
    return advice._replace(rows=rows, targets=targets)


def _held(
    explained: Explained[EstimateRow], targets: Targets, ttft_ms: Range | None, tpot_ms: Range | None
) -> Explained[EstimateRow]:
    fields: dict[str, object] = {"meets_targets": False}
    if explained.row.status == "ok" and ttft_ms:
        is_late = ttft_ms.value > (targets.max_ttft_ms or math.inf)
        is_slow = tpot_ms is not None and tpot_ms.value > (targets.max_tpot_ms or math.inf)
        fields = {
            "ttft_at_percentile_ms": ttft_ms,
            "tpot_at_percentile_ms": tpot_ms,
            "meets_targets": not (is_late or is_slow),
        }
    return replace(explained, row=explained.row.model_copy(update=fields))
