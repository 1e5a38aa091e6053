"""Requests that arrive at random, rather than from a load generator that waits for each answer."""

import math
from statistics import NormalDist
from typing import NamedTuple

from gpusel.engine.arrays import TINY, Values, log2, maximum, minimum
from gpusel.engine.serving.batch import Request
from gpusel.engine.serving.load import OperatingPoint
from gpusel.specs.workload import MEDIAN

# Waits grow without bound as the batch fills, so a replica counts as full a little earlier.
MAX_UTILIZATION = 0.97


class Randomness(NamedTuple):
    """How requests come, and which of them is asked about."""

    gap_variance: float = 1.0  # over the squared mean: 1 for random arrivals, and 0 for even ones
    percentile: float = MEDIAN
    longer_prompt_s: Values = 0.0  # what that request's prompt takes beyond the mean one

    @property
    def z(self) -> float:
        return 0.0 if self.percentile == MEDIAN else NormalDist().inv_cdf(self.percentile / 100)


POISSON = Randomness()


def under_arrivals(
    joined: OperatingPoint,
    in_flight: Values,
    max_running: Values,
    replicas: Values,
    request: Request,
    arrivals: Randomness = POISSON,
) -> OperatingPoint:
    """`in_flight` is the mean over time. `joined` is the steady state that an arriving request finds on its replica:
    those in flight and itself. Each replica has its own queue."""
    output_tokens = request.output_tokens
    residence_s = joined.running * output_tokens / joined.tokens_per_s
    requests_per_s = in_flight / residence_s  # Little's law
    prefill_load = minimum(requests_per_s * joined.prefill_s / joined.micro_batches, MAX_UTILIZATION)

    # Kingman's factor: a wait grows with the variances of both the gaps and the work.
    replica_micro_batches = joined.micro_batches / replicas
    share = arrivals.percentile / 100
    for_batch_s = wait_s(in_flight / max_running, max_running / replicas, residence_s, share)
    for_prefill_s = wait_s(prefill_load, replica_micro_batches, joined.prefill_s, share)
    waits_s = for_batch_s * (arrivals.gap_variance + request.output_size_bias - 1)
    waits_s = waits_s + for_prefill_s * (arrivals.gap_variance + request.input_size_bias - 1)
    # Well before most requests queue, the step that they wait for or share holds more of the long prompts.
    waits_s = waits_s + (request.input_size_bias - 1) * joined.prefill_s * prefill_load / replica_micro_batches

    # A short answer meets few others' prompts, so that most requests meet fewer than the mean.
    stalls = joined.stall_s * output_tokens / (joined.prefill_s + TINY) / request.output_size_bias**0.5
    variance = arrivals.gap_variance + request.input_size_bias - 1
    stall_s = joined.stall_s * _gamma_quantile(variance / (stalls + TINY), arrivals.z)
    # However many prompts wait, a step takes only its budget of them.
    stall_s = minimum(stall_s, maximum(joined.stall_s, arrivals.z * joined.prefill_s))
    return joined._replace(
        # The longest waits and the longest prompts seldom meet.
        ttft_s=joined.ttft_s + (waits_s**2 + arrivals.longer_prompt_s**2) ** 0.5,
        tpot_s=joined.tpot_s - joined.stall_s + stall_s,
        tokens_per_s=requests_per_s * output_tokens,
    )


def _gamma_quantile(relative_variance: Values, z: float) -> Values:
    """Over the mean, by Wilson and Hilferty's approximation."""
    skew = minimum(relative_variance / 9, 1.0)
    return maximum(1 - skew + z * skew**0.5, 0.0) ** 3


def wait_s(utilization: Values, servers: Values, service_s: Values, share: float = 0.5) -> Values:
    """What that share of requests wait at most. M/D/c, by Sakasegawa's chance of waiting, with an exponential tail."""
    waits = utilization ** ((2 * (servers + 1)) ** 0.5 - 1)
    return math.log(2) * log2(maximum(waits / (1 - share), 1.0)) * service_s / (2 * servers * (1 - utilization))
