"""A whole deployment under load, with one pool or two. Its figures may be arrays."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, is_zero, maximum, minimum
from gpusel.engine.serving.ceilings import Ceilings, ceilings
from gpusel.engine.serving.keeping import Keeping
from gpusel.engine.serving.load import OperatingPoint, kept_running, serve
from gpusel.engine.serving.pool import ServingPool
from gpusel.engine.serving.queueing import POISSON, Randomness, under_arrivals
from gpusel.engine.serving.split import Prefill, decoding, serve_split
from gpusel.specs.workload import Load


class Residuals(NamedTuple):
    """Factors from a user's own results, beyond that on the step."""

    ttft: Values
    throughput: Values


class Service(NamedTuple):
    pool: ServingPool  # that decodes
    prefill: Prefill | None = None  # where that is another pool
    residuals: Residuals | None = None
    randomness: Randomness = POISSON
    keeping: Keeping | None = None

    @property
    def max_running(self) -> Values:
        return self.pool.max_decoding if self.prefill else self.pool.max_running

    def at(self, concurrency: Values, load: Load = "steady") -> OperatingPoint:
        if self.prefill:
            return self._with_idle_prefixes(self._corrected(serve_split(self.prefill, self.pool, concurrency)))
        point = serve(self.pool, concurrency, load)
        if not is_zero(self.randomness.longer_prompt_s):
            point = point._replace(ttft_s=point.ttft_s + self.randomness.longer_prompt_s)
        return self._with_idle_prefixes(self._corrected(point))

    def with_in_flight(self, in_flight: Values) -> OperatingPoint:
        """Under random arrivals that keep this many in the pool that decodes, on average."""
        pool, max_running = self.pool, self.max_running
        running = minimum(in_flight + pool.replicas, max_running)
        joined = self._corrected(decoding(pool, running) if self.prefill else kept_running(pool, running))
        point = under_arrivals(joined, in_flight, max_running, pool.replicas, pool.request, self.randomness)
        if not self.prefill:
            return self._with_idle_prefixes(point)
        prefill_s = self.prefill.ttft_s(point.tokens_per_s / pool.request.output_tokens)
        if self.residuals:
            prefill_s = prefill_s * self.residuals.ttft
        return self._with_idle_prefixes(point._replace(ttft_s=point.ttft_s - joined.ttft_s + prefill_s))

    def ceilings(self, running: Values) -> Ceilings:
        return ceilings(self.pool, maximum(running, 1.0), takes_prompts=self.prefill is None)

    def _with_idle_prefixes(self, point: OperatingPoint) -> OperatingPoint:
        if self.keeping is None:
            return point
        requests_per_s = point.tokens_per_s / self.pool.request.output_tokens
        return point._replace(
            ttft_s=point.ttft_s + self.keeping.reload_s(point.running, requests_per_s),
            cache_usage=self.keeping.usage(point.running, requests_per_s),
        )

    def _corrected(self, point: OperatingPoint) -> OperatingPoint:
        if self.residuals is None:
            return point
        limit = self.ceilings(point.running)
        return point._replace(
            ttft_s=maximum(point.ttft_s * self.residuals.ttft, limit.min_ttft_s),
            tpot_s=maximum(point.tpot_s, limit.min_tpot_s),
            tokens_per_s=minimum(point.tokens_per_s * self.residuals.throughput, limit.max_tokens_per_s),
        )
