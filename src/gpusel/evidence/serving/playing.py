"""A published run, as the simulator plays it."""

from typing import NamedTuple

from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.pool import serving_pool
from gpusel.engine.simulation.cluster import SimulatedDeployment
from gpusel.engine.simulation.outcome import outcome_of
from gpusel.engine.simulation.requests import ClosedLoop, arrival_times, drawn_requests
from gpusel.evidence.serving.runs import age_years, deployment_of, measured_lengths
from gpusel.specs.measurement import ByMetric, Measurement
from gpusel.units import MS_PER_S


class Played(NamedTuple):
    medians: ByMetric
    tails_ms: tuple[float, ...]  # for each of TAIL_METRICS


def played(row: Measurement, fitted: dict[str, float], max_requests: int) -> Played:
    traffic, deployment, lengths = row.traffic, deployment_of(row), measured_lengths(row)
    assert traffic is not None
    constants = Constants(**fitted, software_age_years=age_years(row), is_stock=float(traffic.tuning == "stock"))
    count = min(traffic.requests, max_requests)
    requests = drawn_requests(lengths, count, seed=0)
    cluster = SimulatedDeployment(
        deployment, [serving_pool(deployment, deployment.decode, lengths, constants)], requests
    )
    if traffic.requests_per_s:
        timeline = cluster.run(arrival_times(count, traffic.requests_per_s, traffic.arrivals, seed=0))
    else:
        timeline = cluster.run(ClosedLoop(row.concurrency or count))
    outcome = outcome_of(timeline, requests.output_tokens)
    ttft_p50, ttft_p90, ttft_p99 = (MS_PER_S * outcome.ttft_at(percentile) for percentile in (50, 90, 99))
    tpot_p50, tpot_p90, tpot_p99 = (MS_PER_S * (outcome.tpot_at(percentile) or 0) for percentile in (50, 90, 99))
    medians = ByMetric(ttft=ttft_p50, tpot=tpot_p50, throughput=outcome.tokens_per_s)
    return Played(medians, tails_ms=(ttft_p90, ttft_p99, tpot_p90, tpot_p99))
