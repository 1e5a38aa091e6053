"""Requests that arrive at random, rather than from a load generator that waits for each answer."""

import math

from gpusel.engine.arrays import Values, log2, maximum, minimum
from gpusel.engine.serving.load import OperatingPoint

# Waits grow without bound as the batch fills, so a replica counts as full a little earlier.
MAX_UTILIZATION = 0.97


def under_arrivals(
    joined: OperatingPoint, in_flight: Values, max_running: Values, replicas: Values, output_tokens: Values
) -> OperatingPoint:
    """`in_flight` is the mean over time. `joined` is the steady state that an arriving request finds on its replica:
    those in flight and itself. Each replica has its own queue."""
    residence_s = joined.running * output_tokens / joined.tokens_per_s
    requests_per_s = in_flight / residence_s  # Little's law
    wait_for_batch_s = median_wait_s(in_flight / max_running, max_running / replicas, residence_s)
    prefill_utilization = minimum(requests_per_s * joined.prefill_s / joined.micro_batches, MAX_UTILIZATION)
    wait_for_prefill_s = median_wait_s(prefill_utilization, joined.micro_batches / replicas, joined.prefill_s)
    return joined._replace(
        ttft_s=joined.ttft_s + wait_for_batch_s + wait_for_prefill_s, tokens_per_s=requests_per_s * output_tokens
    )


def median_wait_s(utilization: Values, servers: Values, service_s: Values) -> Values:
    """M/D/c, by Sakasegawa's approximation of the chance of waiting, with an exponential tail."""
    waits = utilization ** ((2 * (servers + 1)) ** 0.5 - 1)
    return math.log(2) * log2(maximum(2 * waits, 1.0)) * service_s / (2 * servers * (1 - utilization))
