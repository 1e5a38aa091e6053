"""A benchmark with the traffic that was sized. vLLM's drives any of the engines, and saves what a pilot needs."""

import math
from typing import NamedTuple

from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.launch.commands import DIALECTS
from gpusel.advisor.recommend.launch.server import Server, servers, with_swings
from gpusel.advisor.recommend.launch.shell import Expanded, ShellLine, as_json
from gpusel.advisor.serving.traffic import RequestRate
from gpusel.engine.serving.spread import FIXED, size_bias
from gpusel.specs.workload import MEDIAN, Lengths

_DEFAULT_PORT = 8000
_ROUNDS = 10  # requests, for each that is in flight
_REQUESTS_FOR_A_MEDIAN = 200
_REQUESTS_FOR_A_TAIL = 1000
_PATIENCE_S = 1200  # a slow rate is not made to send that many

# --random-range-ratio r draws from 1 - r to 1 + r times the mean. SGLang's flag of that name runs from r to 1.
_WIDEST_RANGE = 0.95
_OUT_OF_STEP_RANGE = 0.2
_STAGGERED_RATE = 1.25  # of the predicted one, so that the concurrency stays the limit

_NOTABLE_REUSE = 0.05  # of the input
_MOST_USES_OF_A_PREFIX = 50


class _Load(NamedTuple):
    """On one replica, or on two whole pools."""

    requests_per_s: float
    in_flight: float
    max_concurrency: int
    requests: int


class _Dataset(NamedTuple):
    flags: ShellLine
    lengths: Lengths  # as they will be sent
    requests: int


def benchmark_command(fleet: Fleet) -> str:
    server = servers(fleet)[-1]
    load, lengths = _load(fleet, server), fleet.peak_form.lengths
    lengths = lengths._replace(cached_input_tokens=min(lengths.cached_input_tokens, lengths.input_tokens - 1))
    if lengths.cached_input_tokens - lengths.shared_prefix_tokens >= _NOTABLE_REUSE * lengths.input_tokens:
        dataset = _private_prefixes(lengths, load, fleet.query.mix.think_time_s or 0.0)
    else:
        dataset = _random(lengths, load, server.max_model_len, is_closed_loop=not fleet.query.traffic.arrives)

    line = ShellLine("vllm", "bench", "serve", "--model", server.model)
    dialect = DIALECTS[server.setup.engine.id]
    port = dialect.router_port if server.is_pooled else dialect.port
    if port is None:
        line.add("--base-url", Expanded("http://$ROUTER"))
    elif port != _DEFAULT_PORT:
        line.add("--port", port)
    line.add(Expanded(dataset.flags))

    if fleet.query.traffic.arrives:
        line.add("--request-rate", _rate(load.requests_per_s))
        if fleet.query.mix.arrivals == "constant":
            line.add("--burstiness", "inf")
    elif not dataset.lengths.output_tokens_p99 and load.max_concurrency > 1:
        # Equal requests that start together stay in step, and each then waits for all the others' prompts.
        line.add("--request-rate", _rate(_STAGGERED_RATE * load.requests_per_s))
    line.add("--max-concurrency", load.max_concurrency, "--num-prompts", dataset.requests)
    line.add("--ignore-eos", "--save-result", "--metadata")
    line.add(*(f"{key}={value}" for key, value in _metadata(fleet, dataset.lengths).items() if value))
    return str(line)


def _rate(requests_per_s: float) -> str:
    return f"{float(f'{requests_per_s:.3g}'):g}"


def _load(fleet: Fleet, decode: Server) -> _Load:
    traffic, form, peak = fleet.query.traffic, fleet.peak_form, fleet.peak
    rate = traffic.peak_requests_per_s if isinstance(traffic, RequestRate) else fleet.copies * form.requests_per_s(peak)
    # Like replicas can be measured one at a time; two pools only together.
    replicas = decode.pool.replicas if decode.is_pooled else 1
    rate *= replicas / decode.pool.replicas
    in_flight = rate * form.latency_s(peak)

    if not traffic.arrives:
        concurrency = max(round(in_flight if decode.is_pooled else peak.running), 1)
        return _Load(rate, concurrency, concurrency, _ROUNDS * concurrency)
    # A server that falls behind is held at the batch that was sized, and so still shows its speed there.
    sized_batch = replicas * fleet.capacity.point.running / form.deployment.decode.replicas
    max_concurrency = max(int(sized_batch), math.ceil(with_swings(in_flight)))
    enough = _REQUESTS_FOR_A_MEDIAN if fleet.query.targets.percentile == MEDIAN else _REQUESTS_FOR_A_TAIL
    requests = max(_ROUNDS * max(in_flight, 1), min(enough, rate * _PATIENCE_S))
    return _Load(rate, in_flight, max_concurrency, _ROUNDS * math.ceil(requests / _ROUNDS))


def _random(lengths: Lengths, load: _Load, max_model_len: int, is_closed_loop: bool) -> _Dataset:
    shared, output_tokens = lengths.shared_prefix_tokens, lengths.output_tokens
    own_tokens = lengths.input_tokens - shared
    own_p99 = lengths.input_tokens_p99 and lengths.input_tokens_p99 - shared
    input_range, output_range = _range(own_tokens, own_p99), _range(output_tokens, lengths.output_tokens_p99)
    if is_closed_loop and load.max_concurrency > 1:
        input_range, output_range = max(input_range, _OUT_OF_STEP_RANGE), max(output_range, _OUT_OF_STEP_RANGE)

    # The longest request must be within the server's limit. Each length is rounded up.
    extra_tokens = input_range * own_tokens + output_range * output_tokens
    spare_tokens = max(max_model_len - lengths.total_tokens - 2, 0)
    scale = min(spare_tokens / extra_tokens, 1) if extra_tokens else 1
    input_range, output_range = (math.floor(100 * scale * ratio + 1e-9) / 100 for ratio in (input_range, output_range))

    flags = ShellLine(
        "--dataset-name", "random", "--random-input-len", own_tokens, "--random-output-len", output_tokens
    )
    if input_range != output_range:
        flags.add("--random-range-ratio", as_json({"input": input_range, "output": output_range}))
    elif input_range:
        flags.add("--random-range-ratio", input_range)
    if shared:
        flags.add("--random-prefix-len", shared)

    sent = Lengths(lengths.input_tokens, output_tokens, cached_input_tokens=shared, shared_prefix_tokens=shared)
    if input_range:
        sent = sent._replace(input_tokens_p99=shared + _like_p99(own_tokens, input_range))
    if output_range:
        sent = sent._replace(output_tokens_p99=_like_p99(output_tokens, output_range))
    return _Dataset(flags, sent, load.requests)


def _range(mean: int, p99: int | None) -> float:
    """Of the even spread with the same variance, which is what speed depends on: r squared over 3."""
    return min(round(math.sqrt(3 * max(size_bias(mean, p99) - 1, 0)), 2), _WIDEST_RANGE)


def _like_p99(mean: int, ratio: float) -> int:
    """The reverse: the p99 that tells our model of that variance."""
    spread = FIXED._replace(sigma=math.sqrt(math.log1p(ratio**2 / 3)))
    return round(mean * spread.over_mean(99))


def _private_prefixes(lengths: Lengths, load: _Load, think_time_s: float) -> _Dataset:
    """One prefix for each session. This dataset has fixed lengths, and no part that all requests share."""
    prefix_tokens = lengths.cached_input_tokens
    new_tokens = lengths.input_tokens - prefix_tokens
    sessions = math.ceil(load.in_flight + load.requests_per_s * think_time_s)
    # The first use of each prefix misses the cache. So many uses keep that to a tenth of the prompts' work.
    uses = min(max(math.ceil(_ROUNDS * prefix_tokens / new_tokens), _ROUNDS), _MOST_USES_OF_A_PREFIX)
    uses = max(uses, math.ceil(load.requests / sessions))

    flags = ShellLine("--dataset-name", "prefix_repetition", "--prefix-repetition-num-prefixes", sessions)
    flags.add("--prefix-repetition-prefix-len", prefix_tokens, "--prefix-repetition-suffix-len", new_tokens)
    flags.add("--prefix-repetition-output-len", lengths.output_tokens)
    sent = Lengths(lengths.input_tokens, lengths.output_tokens, round(prefix_tokens * (1 - 1 / uses)))
    return _Dataset(flags, sent, sessions * uses)


def _metadata(fleet: Fleet, sent: Lengths) -> dict[str, object]:
    """What the result would not otherwise say, under the names that `measurements` reads."""
    setup, deployment = fleet.setup, fleet.deployment
    described: dict[str, object] = {
        "gpu": setup.gpu.id,
        "model": fleet.query.in_catalog and setup.model.id,
        "precision": setup.precision,
        "kv_precision": setup.kv_precision,
        "engine": setup.engine.id,
        **_degrees("", deployment.decode.layout.degrees),
        "max_num_seqs": setup.max_num_seqs,
        "max_num_batched_tokens": setup.max_num_batched_tokens,
    }
    if prefill := deployment.prefill:
        described["replicas"], described["prefill_replicas"] = deployment.decode.replicas, prefill.replicas
        described |= _degrees("prefill_", prefill.layout.degrees)
    if deployment.draft_tokens:
        described["speculative"], described["draft_tokens"] = setup.speculative, deployment.draft_tokens
    saved_anyway = ("input_tokens", "output_tokens")
    return described | {name: tokens for name, tokens in sent._asdict().items() if name not in saved_anyway}


def _degrees(prefix: str, degrees: dict[str, int]) -> dict[str, object]:
    return {prefix + name: degree for name, degree in degrees.items() if name == "tp" or degree > 1}
