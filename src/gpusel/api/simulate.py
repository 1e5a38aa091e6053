"""`simulate`."""

from gpusel.advisor.simulation.advice import MAX_REQUESTS, advise_simulation
from gpusel.api import estimate
from gpusel.api.arguments import Arguments
from gpusel.api.options.money import PerGpu
from gpusel.api.options.option import File, Files, Frame, Gpus, Loads, ModelLike, Names, Number, Option, Whole, count
from gpusel.api.options.serving import MAX_CONCURRENCY
from gpusel.api.options.traffic import SEARCH
from gpusel.api.simulation import simulate_query
from gpusel.render.answers.simulate import SimulateAnswer, simulate_answer
from gpusel.render.progress import progress_line
from gpusel.specs.workload import Targets

OPTIONS = {
    **estimate.OPTIONS,
    **{option: SEARCH[option] for option in Targets._fields},
    "concurrency": Option(
        "Requests that start together, each replaced when it ends. With no traffic at all, 1.",
        "N",
        lambda value: (count(MAX_CONCURRENCY)(value),),
    ),
    "requests": Option(
        "How many to send, and count. Left out, the trace, or enough for a steady p99 after a warm-up.",
        "N",
        count(MAX_REQUESTS),
    ),
}


def simulate(
    model: ModelLike,
    *,
    gpu: Gpus | None = None,
    vendor: Names | None = None,
    precision: str | None = None,
    kv_precision: str | None = None,
    engine: str | None = None,
    input_tokens: Whole | None = None,
    output_tokens: Whole | None = None,
    cached_input_tokens: Number | None = None,
    input_tokens_p99: Whole | None = None,
    output_tokens_p99: Whole | None = None,
    shared_prefix_tokens: Whole | None = None,
    offload_gib: Number | None = None,
    context: Whole | None = None,
    concurrency: Whole | None = None,
    requests_per_s: Number | None = None,
    peak_requests_per_s: Number | None = None,
    users: Whole | None = None,
    think_time_s: Number | None = None,
    trace: File | Frame | None = None,
    arrivals: str | None = None,
    daily_load: Loads | None = None,
    requests: Whole | None = None,
    seed: Whole | None = None,
    max_ttft_ms: Number | None = None,
    max_tpot_ms: Number | None = None,
    percentile: Number | None = None,
    gpu_count: Whole | None = None,
    tp: Whole | None = None,
    pp: Whole | None = None,
    ep: Whole | None = None,
    attention_dp: Whole | None = None,
    replicas: Whole | None = None,
    speculative: str | None = None,
    draft_tokens: Whole | None = None,
    accepted_tokens: Number | None = None,
    prefill_replicas: Whole | None = None,
    prefill_tp: Whole | None = None,
    prefill_ep: Whole | None = None,
    prefill_attention_dp: Whole | None = None,
    max_num_seqs: Whole | None = None,
    max_num_batched_tokens: Whole | None = None,
    software_date: str | None = None,
    tuning: str | None = None,
    memory_utilization: Number | None = None,
    network_gbit_per_s: Number | None = None,
    price_list: File | Frame | None = None,
    price: PerGpu | None = None,
    price_kind: str | None = None,
    measurements: Files | None = None,
    catalog: File | None = None,
) -> SimulateAnswer:
    """How a deployment behaves under some traffic, request by request: its tails, preemptions and refusals."""
    arguments = Arguments(OPTIONS, locals())
    base = estimate.estimate_query(arguments)
    targets = Targets(*(arguments[option] for option in Targets._fields))
    query = simulate_query(arguments, base, targets)
    with progress_line("Simulating") as follow:
        advice = advise_simulation(query, follow)
    assumed = (
        estimate.estimate_assumptions(arguments, query) | arguments.understood("requests", "seed") | targets._asdict()
    )
    del assumed["load"]
    if "concurrency" in arguments:
        assumed["concurrency"] = query.offer.concurrency
    return simulate_answer(advice, assumed)
