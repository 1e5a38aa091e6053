"""A published run as a deployment, and as the closed form sees it."""

from typing import NamedTuple

from gpusel.catalog.engines import architecture_of, engines
from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.models import built_in_model
from gpusel.engine.arrays import Values
from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.load import serve
from gpusel.engine.serving.pool import ServingPool, serving_pool
from gpusel.engine.serving.split import Handoff, handoff_of, prefill_queue, serve_split, with_handoff
from gpusel.engine.support import with_real_cache
from gpusel.evidence.serving.constants import software_age_years
from gpusel.specs.deployment import MEMORY_UTILIZATION, NETWORK_GBIT_PER_S, USUAL_DRAFT_TOKENS, Deployment, Setup
from gpusel.specs.measurement import ByMetric, Measurement
from gpusel.specs.workload import Lengths, Load
from gpusel.units import MS_PER_S, year_of


class Pools(NamedTuple):
    """Of one run, or of many as arrays."""

    decode: ServingPool
    prefill: ServingPool | None = None
    sent: Handoff | None = None

    def figures(self, constants: Constants, concurrency: Values, load: Load) -> ByMetric:
        decode = self.decode._replace(constants=constants)
        if self.prefill and self.sent:
            queue = prefill_queue(self.prefill._replace(constants=constants))
            queue = with_handoff(queue, self.sent, self.prefill.replicas * self.prefill.work.attention_dp)
            point = serve_split(queue, decode, concurrency)
        else:
            point = serve(decode, concurrency, load)
        return ByMetric(ttft=point.ttft_s * MS_PER_S, tpot=point.tpot_s * MS_PER_S, throughput=point.tokens_per_s)


def pools_of(row: Measurement, deployment: Deployment, constants: Constants) -> Pools:
    lengths = measured_lengths(row)
    decode = serving_pool(deployment, deployment.decode, lengths, constants)
    if deployment.prefill is None:
        return Pools(decode)
    sent = handoff_of(deployment.setup, deployment.prefill.layout, row.layout, row.input_tokens)
    return Pools(decode, serving_pool(deployment, deployment.prefill, lengths, constants), sent)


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
