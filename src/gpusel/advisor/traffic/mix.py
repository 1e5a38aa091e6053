"""What the requests are like, apart from how many come."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from gpusel.engine.roots import largest_where
from gpusel.engine.serving.spread import spread_of
from gpusel.specs.finding import Finding
from gpusel.specs.trace import Trace
from gpusel.specs.workload import MEDIAN, ArrivalPattern, Lengths

if TYPE_CHECKING:
    from gpusel.advisor.traffic.summary import TraceSummary
    from gpusel.engine.serving.prefix_reuse import PrefixReuse
    from gpusel.engine.simulation.requests import Counts


@dataclass(frozen=True, eq=False)
class RequestMix:
    """`kept` is the share of what could be reused, beyond the shared prefix, that the cache still has."""

    lengths: Lengths  # with all that could be reused
    arrivals: ArrivalPattern = "poisson"
    think_time_s: float | None = None  # for which a session's prefix lies idle
    offload_gib: float = 0.0
    trace: Trace | None = None
    summary: "TraceSummary | None" = None  # of the trace
    reuse: "PrefixReuse | None" = None  # where its hashes say what could be reused
    longest_tokens: int | None = None  # of the trace's requests that are within the context limit

    @property
    def reusable_tokens(self) -> int:
        return self.lengths.cached_input_tokens - self.lengths.shared_prefix_tokens

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What was understood of the trace."""
        return (self.summary.finding(), *self.trace.notes) if self.trace and self.summary else ()

    @cached_property
    def may_evict(self) -> bool:
        """Whether it is known how long prefixes lie idle. If not, all are taken to be kept."""
        return (self.reuse is not None or bool(self.think_time_s)) and self.reusable_tokens > 0

    def lengths_at(self, kept: float) -> Lengths:
        if kept == 1:
            return self.lengths
        cached = self.lengths.shared_prefix_tokens + round(kept * self.reusable_tokens)
        return self.lengths._replace(cached_input_tokens=cached)

    def idle_token_s(self, kept: float) -> float:
        """For each request. A higher rate is more sessions, and so takes more room for the same hits."""
        if self.reuse and self.summary:
            return self.room_tokens(kept) / self.summary.requests_per_s
        # With pauses of random length, a cache that evicts the oldest hits in proportion to its room.
        return kept * self.reusable_tokens * (self.think_time_s or 0.0)

    def room_tokens(self, kept: float) -> float:
        """That the trace needs at its own rate."""
        reuse = self.reuse
        assert reuse is not None
        wanted = kept * reuse.share(math.inf) * (1 - 1e-9)
        return largest_where(lambda room: reuse.share(room) <= wanted, 1.0, 1e13, 1e-3) if kept else 0.0

    def prompt_at(self, percentile: float, kept: float) -> Lengths | None:
        """The prompt of that request, by its work; None where the mean stands for it."""
        if percentile == MEDIAN and kept > 0.5:
            return None
        if self.trace:
            return self._traced_prompt_at(self.trace, percentile)
        lengths, shared = self.lengths, self.lengths.shared_prefix_tokens
        spread = spread_of(lengths.input_tokens, lengths.input_tokens_p99)
        tokens = round(lengths.input_tokens * spread.over_mean(percentile))
        cached = max(shared, round(tokens * self.reusable_tokens / (lengths.input_tokens - shared + 1e-9)))
        prompt = Lengths(tokens, lengths.output_tokens, cached)
        worse_share = 1 - percentile / 100
        if 1 - kept > worse_share:
            # So many miss the cache that it is one of those.
            missed = round(lengths.input_tokens * spread.over_mean(100 * (1 - worse_share / (1 - kept))))
            if missed - shared > tokens - cached:
                prompt = Lengths(missed, lengths.output_tokens, shared)
        return prompt

    def _traced_prompt_at(self, trace: Trace, percentile: float) -> Lengths:
        """With every hit that it could have, so that no GPU is ruled out for a miss that it would not see."""
        index = self._by_new_tokens[int(percentile / 100 * (len(trace.input_tokens) - 1))]
        return Lengths(int(trace.input_tokens[index]), self.lengths.output_tokens, int(self.traced_hits[index]))

    @cached_property
    def traced_hits(self) -> "Counts":
        """For each request of the trace, what it could reuse."""
        trace, lengths = self.trace, self.lengths
        assert trace is not None
        if self.reuse:
            hits = self.reuse.cached_tokens(math.inf)
        elif trace.cached_input_tokens is not None and self.summary and self.summary.reusable_input_share:
            hits = trace.cached_input_tokens
            hits = (hits * lengths.cached_input_tokens / hits.mean()).round().astype(hits.dtype)
        else:
            share = self.reusable_tokens / max(lengths.input_tokens - lengths.shared_prefix_tokens, 1)
            own_tokens = (trace.input_tokens - lengths.shared_prefix_tokens).clip(min=0)
            hits = lengths.shared_prefix_tokens + (share * own_tokens).round().astype(own_tokens.dtype)
        within: Counts = hits.clip(min=lengths.shared_prefix_tokens).clip(max=trace.input_tokens - 1)
        return within

    @cached_property
    def _by_new_tokens(self) -> "Counts":
        assert self.trace is not None
        return (self.trace.input_tokens - self.traced_hits).argsort()
