"""From a call's arguments to its requests, and to how many of them come."""

from typing import Any

from gpusel.advisor.serving.traffic import FLAT, BatchJob, FullUse, RequestRate, Traffic, Users
from gpusel.advisor.traffic.day import assumed_day
from gpusel.advisor.traffic.mix import RequestMix
from gpusel.api.arguments import Arguments
from gpusel.api.options.serving import ShareOfInput
from gpusel.api.serving import checked_context
from gpusel.engine.serving.spread import MAX_P99_OVER_MEAN
from gpusel.errors import FieldError, GpuselError
from gpusel.specs.model import MAX_CONTEXT, check_length
from gpusel.specs.workload import MEAN_LENGTHS, Lengths

_LENGTHS = ("input_tokens", "output_tokens", "input_tokens_p99", "output_tokens_p99")


def request_mix(arguments: Arguments) -> RequestMix:
    if "trace" in arguments:
        return _traced(arguments)
    input_tokens, output_tokens = arguments["input_tokens"], arguments["output_tokens"]
    lengths = Lengths(
        input_tokens,
        output_tokens,
        input_tokens_p99=_p99(arguments, "input_tokens"),
        output_tokens_p99=_p99(arguments, "output_tokens"),
    )
    return RequestMix(
        _with_prefixes(arguments, lengths),
        arguments["arrivals"],
        arguments.get("think_time_s"),
        arguments["offload_gib"],
    )


def _p99(arguments: Arguments, option: str) -> int | None:
    mean, p99 = arguments[option], arguments[f"{option}_p99"]
    if p99 is None or p99 == mean:
        return None
    if p99 < mean:
        raise FieldError((f"{option}_p99",), f"{p99:,} is below the mean, `{option}` ({mean:,})")
    if p99 > MAX_P99_OVER_MEAN * mean:
        problem = f"{p99:,} is over {MAX_P99_OVER_MEAN} times the mean, `{option}` ({mean:,}); give `trace` instead"
        raise FieldError((f"{option}_p99",), problem)
    return int(p99)


def _with_prefixes(arguments: Arguments, lengths: Lengths) -> Lengths:
    cached, shared = arguments["cached_input_tokens"], arguments["shared_prefix_tokens"]
    if "cached_input_tokens" not in arguments:
        cached = lengths.cached_input_tokens
    elif isinstance(cached, ShareOfInput):
        cached = round(cached * lengths.input_tokens)
    if shared >= lengths.input_tokens:
        raise FieldError(("shared_prefix_tokens",), f"must be less than `input_tokens` ({lengths.input_tokens:,})")
    return lengths._replace(cached_input_tokens=max(cached, shared), shared_prefix_tokens=shared)


def _traced(arguments: Arguments) -> RequestMix:
    # These import numpy, which most questions do without.
    from gpusel.advisor.traffic.summary import summarize
    from gpusel.catalog.traces import read_trace
    from gpusel.engine.serving.prefix_reuse import PrefixReuse

    for option in (*_LENGTHS, "arrivals"):
        if option in arguments:
            raise FieldError((option,), "the trace already gives this; leave it out, or leave out `trace`")
    trace = read_trace(arguments["trace"])
    summary = summarize(trace)
    limit = arguments["context"] or arguments.model.max_context or MAX_CONTEXT
    fits = trace.input_tokens + trace.output_tokens <= limit
    if not fits.any():
        raise FieldError(("trace",), f"every request in it is longer than the context of {limit:,} tokens")
    inputs, outputs = trace.input_tokens[fits], trace.output_tokens[fits]
    output_tokens = round(float(outputs.mean()))
    input_tokens = min(round(float(inputs.mean())), limit - output_tokens)  # both may have been rounded up
    lengths = Lengths(
        input_tokens,
        output_tokens,
        cached_input_tokens=round((summary.reusable_input_share or 0) * input_tokens),
        input_tokens_p99=min(round(summary.input_tokens.p99), int(inputs.max())),
        output_tokens_p99=min(round(summary.output_tokens.p99), int(outputs.max())),
    )
    has_hashes = trace.blocks is not None and "cached_input_tokens" not in arguments
    return RequestMix(
        lengths=_with_prefixes(arguments, lengths),
        think_time_s=arguments.get("think_time_s"),
        offload_gib=arguments["offload_gib"],
        trace=trace,
        summary=summary,
        reuse=PrefixReuse(trace) if has_hashes else None,
        longest_tokens=int((inputs + outputs).max()),
    )


def context_for(arguments: Arguments, mix: RequestMix) -> int:
    """The longest request that a replica must have room for."""
    context, lengths = checked_context(arguments, mix.lengths), mix.lengths
    if "context" in arguments or not lengths.varies:
        return context
    if mix.longest_tokens:
        return mix.longest_tokens
    input_p99, output_p99 = (
        lengths.input_tokens_p99 or lengths.input_tokens,
        lengths.output_tokens_p99 or lengths.output_tokens,
    )
    check_length(arguments.model, max(input_p99, output_p99) + 1, "the p99 length")
    return min(input_p99 + output_p99, arguments.model.max_context or MAX_CONTEXT)


def mix_assumptions(arguments: Arguments, mix: RequestMix) -> dict[str, Any]:
    assumed = {name: tokens for name, tokens in mix.lengths._asdict().items() if tokens or name in MEAN_LENGTHS}
    if mix.trace:
        assumed["trace"] = mix.trace.name
    return assumed | {
        option: arguments[option] for option in ("arrivals", "offload_gib", "seed") if option in arguments
    }


def traffic_of(arguments: Arguments, mix: RequestMix) -> Traffic:
    mean, peak = arguments["requests_per_s"], arguments["peak_requests_per_s"]
    requests, deadline_hours = arguments.get("requests"), arguments.get("deadline_hours")
    is_given = {"a rate": mean or peak, "users": arguments["users"], "a job": requests or deadline_hours}
    named = [name for name in is_given if is_given[name]]
    if len(named) > 1:
        raise GpuselError(f"give one type of traffic at a time, not {' and '.join(named)}")

    if is_given["a job"]:
        if not requests:
            raise FieldError(("requests",), "is needed too: `deadline_hours` is the time allowed for them")
        _refuse_a_day(arguments)
        return BatchJob(requests, deadline_hours, arguments["headroom"])
    if arrivals := arrivals_of(arguments, mix):
        return arrivals
    _refuse_a_day(arguments)
    # With no traffic to serve, the lowest latency is that of one request at a time.
    return FullUse(one_at_a_time=arguments.get("objective") == "latency")


def arrivals_of(arguments: Arguments, mix: RequestMix) -> RequestRate | Users | None:
    mean, peak = arguments["requests_per_s"], arguments["peak_requests_per_s"]
    users, think_time_s = arguments["users"], arguments["think_time_s"]
    headroom, autoscale, hourly = arguments["headroom"], arguments["autoscale"], arguments["daily_load"]
    if users:
        if mean or peak:
            raise GpuselError("give one type of traffic at a time, not a rate and users")
        if think_time_s is None:
            raise FieldError(("think_time_s",), "is needed with `users`: it sets how often each one sends a request")
        return Users(users, think_time_s, headroom, hourly_load=hourly or FLAT, autoscale=autoscale)
    if think_time_s is not None and not mix.reusable_tokens:
        raise FieldError(
            ("users",),
            "is needed too: `think_time_s` has an effect only with it, or with `cached_input_tokens`",
        )
    if mean and peak and peak < mean:
        raise FieldError(("peak_requests_per_s",), f"{peak:g} is below the mean, `requests_per_s` ({mean:g})")

    peak_over_mean, stretch_requests = 1.0, None
    if mix.trace and mix.summary:
        from gpusel.advisor.simulation.sending import sized_stretch, whole
        from gpusel.advisor.traffic.summary import hourly_load

        stretch, hourly = sized_stretch(mix.trace), hourly or hourly_load(mix.trace)
        if stretch != whole(mix.trace):
            peak_over_mean, stretch_requests = (
                stretch.requests_per_s(mix.trace) / mix.summary.requests_per_s,
                stretch.requests,
            )
        mean = mean or min(mix.summary.requests_per_s, peak or mix.summary.requests_per_s)
    if not (mean or peak):
        return None
    busiest_hour = max(hourly or FLAT)
    mean = mean or peak / busiest_hour
    if peak and peak < 0.999 * mean * busiest_hour:
        raise FieldError(
            ("peak_requests_per_s",), f"{peak:g} is below the busiest hour of the day, at {mean * busiest_hour:.3g}"
        )
    sized_for = peak or mean * max(busiest_hour, peak_over_mean)
    return RequestRate(
        mean,
        sized_for,
        headroom,
        stretch_requests if sized_for == mean * peak_over_mean else None,
        hourly_load=hourly or (assumed_day(sized_for / mean) if sized_for > mean else FLAT),
        day_is_assumed=not hourly and sized_for > mean,
        autoscale=autoscale,
    )


def _refuse_a_day(arguments: Arguments) -> None:
    for option in ("daily_load", "autoscale"):
        if arguments[option]:
            raise FieldError((option,), "applies to traffic that arrives; give `requests_per_s`, `users` or `trace`")
