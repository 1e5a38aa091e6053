"""Fleets of different GPUs that serve the same load, sized as `recommend` sizes them."""

from collections.abc import Sequence
from typing import NamedTuple

from gpusel.advisor.limits import Limits
from gpusel.advisor.recommend.query import FleetQuery, PricedSetup
from gpusel.advisor.recommend.rows import recommend_row
from gpusel.advisor.recommend.search import Rejected, search
from gpusel.advisor.serving.cautions import doubt_notes
from gpusel.advisor.tco.costing import Cards
from gpusel.specs.results import Rejection
from gpusel.specs.workload import Traffic

_TRICKLE = Traffic(requests_per_s=1e-6)  # arrivals, so that capacity is reckoned as it will be for the load


class EqualFleets(NamedTuple):
    fleets: list[Cards]
    rejected: list[Rejection]
    notes: list[str]
    requests_per_s: float | None = None


def serving(priced_setups: Sequence[PricedSetup], query: FleetQuery) -> EqualFleets:
    """For the brief's traffic, in the order of the options."""
    found, misses = search(priced_setups, query)
    found.sort(key=lambda each: priced_setups.index(each.fleet.priced))
    rows = [recommend_row(each, None) for each in found]
    fleets = [
        Cards(
            each.fleet.priced.setup.gpu,
            row.gpu_count,
            row.output_tokens_per_s.value,
            row.gpu_count_low,
            row.gpu_count_high,
            each.fleet.log_half_width,
            row.may_miss_targets,
        )
        for each, row in zip(found, rows, strict=True)
    ]
    notes = doubt_notes(((row.gpu, row.doubts) for row in rows), len(rows))
    return EqualFleets(fleets, [miss.rejection for miss in misses], notes, query.traffic.requests_per_s)


def matching(priced_setups: Sequence[PricedSetup], query: FleetQuery, gpu_count: int) -> EqualFleets:
    """For all that so many cards of the first GPU that can serve the model do serve."""
    filled = query._replace(traffic=_TRICKLE, limits=Limits(max_gpus=gpu_count), objective="throughput")
    misses: list[Rejected] = []
    for priced in priced_setups:
        found, missed = search([priced], filled)
        misses += [miss._replace(reason=miss.reason.replace("max_gpus", "gpu_count")) for miss in missed]
        if found:
            first = found[0].fleet
            rate = first.replicas * first.most.replica.requests_per_s(first.most.point) * (1 - query.headroom)
            equal = serving(priced_setups, query._replace(traffic=Traffic(requests_per_s=float(rate))))
            note = (
                f"The load is what {first.gpu_count:,} {priced.setup.gpu.id} serve, which favours them a "
                "little: other fleets are rounded up. Give requests_per_s for your own."
            )
            return equal._replace(notes=[note] * (len(equal.fleets) > 1) + equal.notes)
    return EqualFleets([], [miss.rejection for miss in misses], [])
