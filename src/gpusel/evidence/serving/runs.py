"""A published run as a deployment, and as the simulator plays it."""

from typing import NamedTuple

from gpusel.catalog.engines import architecture_of, engines
from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.models import built_in_model
from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.pool import serving_pool
from gpusel.engine.simulation.cluster import Cluster
from gpusel.engine.simulation.outcome import outcome_of
from gpusel.engine.simulation.requests import ClosedLoop, arrival_times, drawn_requests
from gpusel.engine.support import with_real_cache
from gpusel.evidence.serving.constants import software_age_years
from gpusel.specs.deployment import MEMORY_UTILIZATION, NETWORK_GBIT_PER_S, USUAL_DRAFT_TOKENS, Deployment, Setup
from gpusel.specs.measurement import Measurement
from gpusel.specs.workload import Lengths
from gpusel.units import MS_PER_S, year_of


class Played(NamedTuple):
    figures: tuple[float, ...]  # for METRICS, and then for TAIL_METRICS
    in_flight: float


def deployment_of(row: Measurement) -> Deployment:
    gpu = built_in_gpu(row.gpu)
    setup = Setup(
        model=built_in_model(row.model),
        gpu=gpu,
        architecture=architecture_of(gpu),
        engine=engines()[row.engine],
        precision=row.precision,
        kv_precision=row.kv_precision,
        memory_utilization=MEMORY_UTILIZATION,
        network_gbit_per_s=NETWORK_GBIT_PER_S,
        speculative=row.speculative,
    )
    setup = with_real_cache(setup, row.kv_precision if row.kv_is_stated else None)
    if traffic := row.traffic:
        setup = setup._replace(
            tuning=traffic.tuning,
            max_num_seqs=traffic.max_num_seqs,
            max_num_batched_tokens=traffic.max_num_batched_tokens,
        )
    draft_tokens = USUAL_DRAFT_TOKENS if row.draft_tokens is None else row.draft_tokens
    return Deployment(setup, row.pools, draft_tokens, row.accepted_tokens)


def measured_lengths(row: Measurement) -> Lengths:
    lengths = Lengths(row.input_tokens, row.output_tokens)
    if row.traffic is None:
        return lengths
    return lengths._replace(
        input_tokens_p99=row.traffic.input_tokens_p99, output_tokens_p99=row.traffic.output_tokens_p99
    )


def age_years(row: Measurement) -> float:
    return software_age_years(built_in_gpu(row.gpu), year_of(row.date) if row.date else None)


def played(row: Measurement, fitted: dict[str, float], max_requests: int) -> Played:
    traffic, deployment, lengths = row.traffic, deployment_of(row), measured_lengths(row)
    assert traffic is not None
    constants = Constants(**fitted, software_age_years=age_years(row), is_stock=float(traffic.tuning == "stock"))
    count = min(traffic.requests, max_requests)
    requests = drawn_requests(lengths, count, seed=0)
    cluster = Cluster(deployment, [serving_pool(deployment, deployment.decode, lengths, constants)], requests)
    if traffic.requests_per_s:
        timeline = cluster.run(arrival_times(count, traffic.requests_per_s, traffic.arrivals, seed=0))
    else:
        timeline = cluster.run(ClosedLoop(row.concurrency or count))
    outcome = outcome_of(timeline, requests.output_tokens)
    ttft_ms = [MS_PER_S * outcome.ttft_at(percentile) for percentile in (50, 90, 99)]
    tpot_ms = [MS_PER_S * (outcome.tpot_at(percentile) or 0) for percentile in (50, 90, 99)]
    return Played((ttft_ms[0], tpot_ms[0], outcome.tokens_per_s, *ttft_ms[1:], *tpot_ms[1:]), outcome.in_flight)
