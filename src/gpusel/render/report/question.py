"""What was asked, in the few lines that open a report."""

from collections.abc import Iterator

from gpusel.advisor.money.book import PriceBook
from gpusel.advisor.money.limits import Limits
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.serving.traffic import Arrivals, BatchJob, RequestRate, Traffic, Users
from gpusel.advisor.training.query import TrainQuery
from gpusel.render.wording.limits import allowances
from gpusel.render.wording.ranking import BEST
from gpusel.specs.workload import MEDIAN, Lengths, Targets
from gpusel.text import listed, plural

Line = tuple[str, str]  # a label and its text

_METHODS = {"full": "full training", "lora": "LoRA", "qlora": "QLoRA"}
_KINDS = {"owned": "the cost of owning", "unstated": "rents"}


def serving_question(query: FleetQuery) -> list[Line]:
    engines = listed(dict.fromkeys(setup.engine.name for setup in query.setups), "or")
    replayed = f", replayed from {query.mix.trace.name}" if query.mix.trace else ""
    return [
        ("Model", f"{query.model.id} in {query.setups[0].precision.upper()}, on {engines}"),
        ("Traffic", _traffic(query.traffic) + replayed),
        ("Requests", _lengths(query.lengths)),
        ("Targets", _targets(query.targets)),
        ("Wanted", _wanted(query.objective, query.limits, query.prices)),
    ]


def training_question(query: TrainQuery) -> list[Line]:
    job = query.job
    data = f"sequences of {job.seq_len:,} tokens"
    if query.tokens:
        epochs = f" over {query.epochs:g} epochs" if query.epochs != 1 else ""
        data = f"{_spelt(query.tokens)} tokens{epochs}, in {data}"
    lines = [("Model", f"{job.model.id}, by {_METHODS[job.method]} in {job.precision.upper()}"), ("Data", data)]
    if query.deadline_hours:
        lines.append(("Deadline", _hours(query.deadline_hours)))
    if query.gpu_count:
        lines.append(("Size", plural(query.gpu_count, "GPU")))
    return [*lines, ("Wanted", _wanted(query.objective, query.limits, query.prices))]


def _traffic(traffic: Traffic) -> str:
    if isinstance(traffic, BatchJob):
        deadline = f", within {_hours(traffic.deadline_hours)}" if traffic.deadline_hours else ""
        return f"a job of {plural(traffic.requests, 'request')}{deadline}"
    if isinstance(traffic, RequestRate):
        text = f"{_rate(traffic.requests_per_s)} request{'' if traffic.requests_per_s == 1 else 's'} a second"
        peak = _rate(traffic.peak_requests_per_s)
    elif isinstance(traffic, Users):
        text = f"{plural(traffic.users, 'user')} at once, each pausing {traffic.think_time_s:g} s between requests"
        peak = plural(traffic.peak_users, "user")
    else:
        return "none was given, so a replica is used to the full"
    if traffic.peak_over_mean > 1:
        text += f", and {peak} at the peak"
    return f"{text}, with autoscaling" if isinstance(traffic, Arrivals) and traffic.autoscale else text


def _lengths(lengths: Lengths) -> str:
    prompt = f"{lengths.input_tokens:,} tokens in" + _tail(lengths.input_tokens_p99)
    answer = f"{lengths.output_tokens:,} out" + _tail(lengths.output_tokens_p99)
    text = f"{prompt} and {answer}" + (", on average" if lengths.varies else "")
    if lengths.cached_input_tokens:
        text += f"; {lengths.cached_input_tokens / lengths.input_tokens:.0%} of the input can be cached"
    return text


def _tail(p99: int | None) -> str:
    return f" (p99 {p99:,})" if p99 else ""


def _targets(targets: Targets) -> str:
    if not (limits := list(_latency_limits(targets))):
        return "no limit on latency"
    if targets.percentile == MEDIAN:
        return f"{listed(limits)}, for the median request"
    return f"{listed(limits)}, for {targets.percentile:g}% of requests (p{targets.percentile:g})"


def _latency_limits(targets: Targets) -> Iterator[str]:
    if targets.max_ttft_ms:
        yield f"the first token (TTFT) within {targets.max_ttft_ms:,g} ms"
    if targets.max_tpot_ms:
        yield f"each further token (TPOT) within {targets.max_tpot_ms:,g} ms"


def _wanted(objective: str, limits: Limits, prices: PriceBook) -> str:
    text = BEST[objective]
    if limits.given:
        text += f" within {allowances(limits.given)}"
    if limits.whole_nodes:
        text += ", in whole servers"
    basis = _KINDS.get(prices.base.kind, f"{prices.base.kind} rents")
    if any(override.offers for override in prices.overrides):
        return f"{text}, at your own prices, or else {basis}"
    return f"{text}, at {basis}"


def _rate(per_s: float) -> str:
    return f"{per_s:,.0f}" if per_s >= 1000 else f"{per_s:.3g}"


def _hours(hours: float) -> str:
    return f"{hours:,g} hour{'' if hours == 1 else 's'}"


def _spelt(count: float) -> str:
    for size, name in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if count >= size:
            return f"{count / size:,.4g} {name}"
    return f"{count:,.0f}"
