"""What a trace holds, and how it was read."""

from collections.abc import Sequence

from gpusel.advisor.traffic.summary import LengthSummary, TraceSummary
from gpusel.text import listed, plural, quoted, rounded
from gpusel.units import SECONDS_PER_DAY, SECONDS_PER_HOUR

SENTENCES = {
    "from_total": "{name} has no count of output tokens, so they are {column!r} less the input.",
    "drawn_times": (
        "{name} has no start_times, so only its lengths are real: arrivals were drawn at random, at its request_rate "
        "of {requests_per_s:g} a second."
    ),
    "models": (
        "{name} has requests for {count:count model}; the commonest, {model!r}, has {share:.0%} of them. All are "
        "counted, so remove the rows that this deployment will not serve."
    ),
    "decimal_comma": "In {column!r} of {name}, a point was read as a thousands separator and a comma as decimal.",
    "end_times": "{column!r} is when requests ended, and was used because no column says when they arrived.",
}

_UNITS = {"s": "seconds", "ms": "milliseconds", "us": "microseconds", "ns": "nanoseconds"}
_SKIPPED = {
    "no_time": "with no time that can be read",
    "no_count": "with a token count that is missing or cannot be one",
    "no_output": "with no output tokens, taken to have failed",
    "no_input": "with no input tokens",
    "extra_cells": "with more cells than the header",
    "not_json": "with no whole JSON object",
    "failed": "that failed",
}
_MENDED = {
    "too_many_cached": "more cached tokens than input tokens, and the whole prompt was taken as cached",
    "blocks_misfit": "too few or too many block ids for the prompt, and tokens without an id were taken as new",
}
# The dispersion of a short run of random arrivals is often half or twice its true 1.
_BURSTY, _EVEN = 2, 0.5


def understood(summary: TraceSummary) -> str:
    rate = f"{rounded(summary.requests_per_s)} a second"
    if summary.peak_requests_per_s is not None:
        rate += f", and {rounded(summary.peak_requests_per_s)} in the busiest minute"
    if summary.dispersion is not None:
        rate += f"; {_burstiness(summary.dispersion)}"
    reuse = "it does not say what a prefix cache could reuse"
    if summary.reusable_input_share is not None:
        reuse = f"a prefix cache could reuse {summary.reusable_input_share:.0%} of the prompt tokens"
    return (
        f"The trace has {plural(summary.requests, 'request')} over {_duration(summary.seconds)}: {rate}. Prompts "
        f"average {_lengths(summary.input_tokens)} and answers {_lengths(summary.output_tokens)}; {reuse}."
    )


def _burstiness(dispersion: float) -> str:
    if dispersion > _BURSTY:
        return f"the load varies {rounded(dispersion**0.5, 2)} times as much as random arrivals would"
    return "arrivals are more even than random ones" if dispersion < _EVEN else "arrivals are close to random"


def _lengths(tokens: LengthSummary) -> str:
    return f"{plural(round(tokens.mean), 'token')} (p99 {tokens.p99:,.0f})"


def _duration(seconds: float) -> str:
    for unit, unit_s in {"days": SECONDS_PER_DAY, "hours": SECONDS_PER_HOUR, "minutes": 60}.items():
        if seconds >= 2 * unit_s:
            return f"{rounded(seconds / unit_s, 2 if seconds < 100 * unit_s else 3)} {unit}"
    return f"{seconds:.3g} s"


def columns(
    name: str,
    time: Sequence[str],
    unit: str | None,
    since_1970: bool,
    input: str,
    output: str,
    cached: str | None,
    block_tokens: int | None,
) -> str:
    arrivals = f"arrivals from {' with '.join(map(quoted, time))}"
    if unit:
        arrivals += f" ({_UNITS.get(unit, unit)}{' since 1970' if since_1970 else ''})"
    parts = [arrivals, f"input tokens from {quoted(input)}", f"output tokens from {quoted(output)}"]
    if cached:
        parts.append(f"cached tokens from {quoted(cached)}")
    if block_tokens:
        parts.append(f"shared prefixes in blocks of {plural(block_tokens, 'token')}")
    return f"Read from {name}: {listed(parts)}."


def other_times(columns: Sequence[str]) -> str:
    others = listed(map(quoted, columns), most=3)
    return f"Not used as the time of arrival: {others}. To use another column, name it timestamp_s."


def cached_added(column: str, added: Sequence[str]) -> str:
    return f"{quoted(column)} was taken to leave out {listed(map(quoted, added))}, so a prompt is their sum."


def skipped(name: str, cause: str, count: int, noun: str, first: int) -> str:
    where = f"{noun} {first}" if count == 1 else f"the first is {noun} {first}"
    return f"Skipped in {name}: {plural(count, noun)} {_SKIPPED[cause]} ({where})."


def mended(name: str, fault: str, count: int, first: str) -> str:
    return f"In {name}, {plural(count, 'request')} from {first} on had {_MENDED[fault]}."


def coarse_times(name: str, step_s: float) -> str:
    return (
        f"Most requests of {name} share their time with another, in steps of about {_duration(step_s)}. They are "
        "taken to arrive together, which lengthens TTFT if they did not."
    )


def long_gap(name: str, gap_s: float) -> str:
    return f"Over half of {name} is one gap of {_duration(gap_s)}, which lowers its mean rate; is a time wrong?"
