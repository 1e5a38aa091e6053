"""One replica serving requests of given lengths: the one place where every command gets its speeds."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, maximum, minimum
from gpusel.engine.memory import seq_capacity
from gpusel.engine.serving import load as load_module
from gpusel.engine.serving.batch import request_of
from gpusel.engine.serving.ceilings import ceilings
from gpusel.engine.serving.load import OperatingPoint, serve
from gpusel.engine.serving.queueing import MAX_UTILIZATION, largest_where, under_arrivals
from gpusel.engine.serving.work import work_of
from gpusel.evidence.ranges import bounds
from gpusel.evidence.serving.constants import constants_for
from gpusel.evidence.serving.doubts import Piloted, load_doubts, piloted_share, trust
from gpusel.specs.deployment import Layout, Setup
from gpusel.specs.workload import Lengths, Load
from gpusel.units import MS_PER_S

IDLE = 1e-9  # requests in flight


class Correction(NamedTuple):
    """Factors on the predictions, from a user's own results."""

    ttft: float = 1.0
    tpot: float = 1.0
    throughput: float = 1.0
    piloted: Piloted = Piloted()

    def slower_by(self, factor: float) -> "Correction":
        return Correction(self.ttft * factor, self.tpot * factor, self.throughput / factor, self.piloted)


UNCORRECTED = Correction()

Bounded = tuple[Values, Values, Values]  # value, low, high


class Replica:
    """`lengths` may hold arrays, except where requests arrive at random."""

    def __init__(self, setup: Setup, layout: Layout, lengths: Lengths, correction: Correction = UNCORRECTED) -> None:
        self.setup, self.layout, self.lengths, self.correction = setup, layout, lengths, correction
        self.work = work_of(setup, layout)
        self.constants = constants_for(setup.gpu, setup.engine.id)
        self.request = request_of(self.work, *lengths)
        self.seq_capacity = maximum(seq_capacity(setup, layout, lengths.total_tokens), 1.0)
        self.replica = load_module.Replica(self.work, self.constants, self.request, self.seq_capacity)

    def at(self, concurrency: Values, load: Load = "steady") -> OperatingPoint:
        point = serve(self.replica, concurrency, load)
        if self.correction is UNCORRECTED:
            return point
        limit = ceilings(self.replica, point.running)
        return point._replace(
            ttft_s=maximum(point.ttft_s * self.correction.ttft, limit.min_ttft_s),
            tpot_s=maximum(point.tpot_s * self.correction.tpot, limit.min_tpot_s),
            tokens_per_s=minimum(point.tokens_per_s * self.correction.throughput, limit.max_tokens_per_s),
        )

    @property
    def max_running(self) -> Values:
        return self.replica.max_running

    @property
    def max_in_flight(self) -> float:
        return float(MAX_UTILIZATION * self.max_running)

    def with_in_flight(self, in_flight: float) -> OperatingPoint:
        """Under random arrivals that keep this many in flight on average."""
        room = self.max_running
        return under_arrivals(self.at(min(in_flight + 1, room)), in_flight, room, self.lengths.output_tokens)

    def requests_per_s(self, point: OperatingPoint) -> float:
        return float(point.tokens_per_s / self.lengths.output_tokens)

    def in_flight_at(self, requests_per_s: float) -> float:
        """At most `most_in_flight`, however high the rate."""

        def keeps_up(in_flight: float) -> bool:
            return self.requests_per_s(self.with_in_flight(in_flight)) <= requests_per_s

        # No request is quicker than one that runs alone, which gives the search a close start.
        fewest = max(requests_per_s * self.lengths.output_tokens / self.at(1.0).tokens_per_s * 0.9, IDLE)
        return largest_where(keeps_up, min(fewest, self.max_in_flight), self.max_in_flight, 1e-3)

    def doubts(self, running: float) -> tuple[str, ...]:
        by_load = load_doubts(self.setup.model, self.lengths, running)
        always = trust(self.setup, self.layout, self.correction.piloted).reasons
        return (*always, *(doubt.reason for applies, doubt in by_load if applies))

    def log_half_widths(self, running: Values) -> list[Values]:
        """For TTFT, TPOT and throughput."""
        more: Values = 0.0
        for applies, doubt in load_doubts(self.setup.model, self.lengths, running):
            more = more + applies * doubt.log_half_width**2
        piloted = self.correction.piloted
        ttft, *speeds = ((width**2 + more) ** 0.5 for width in trust(self.setup, self.layout, piloted).log_half_widths)
        share = piloted_share(piloted, self.layout, self.lengths, running)
        return [ttft, *(share * width for width in speeds)]

    def bounded(self, point: OperatingPoint) -> tuple[Bounded, Bounded, Bounded]:
        """TTFT and TPOT in milliseconds and tokens a second, with ranges that stop at the roofline."""
        ttft, tpot, throughput = self.log_half_widths(point.running)
        limit = ceilings(self.replica, point.running)
        return (
            bounds(point.ttft_s * MS_PER_S, ttft, at_least=limit.min_ttft_s * MS_PER_S),
            bounds(point.tpot_s * MS_PER_S, tpot, at_least=limit.min_tpot_s * MS_PER_S),
            bounds(point.tokens_per_s, throughput, at_most=limit.max_tokens_per_s),
        )
