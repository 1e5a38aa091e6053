"""Options for a fleet's traffic, and for what its search must keep to."""

from gpusel.api.options.option import Option, count, number, or_none, several, switch
from gpusel.api.options.serving import rate
from gpusel.catalog.choices import ANY_ENGINE, ENGINE_SPELLINGS, ENGINES, one_of
from gpusel.specs.workload import MEDIAN
from gpusel.text import quoted
from gpusel.units import parse_number, parse_share, within

MAX_PERCENTILE = 99.9


def _daily_load(value: object) -> tuple[float, ...]:
    from gpusel.catalog.daily_load import parse_daily_load  # few questions need its readers

    return parse_daily_load(value)


def _percentile(value: object) -> float:
    text = str(value).strip().lower().removeprefix("p").removesuffix("%").removesuffix("th")
    percentile = parse_number("50" if text == "median" else text)
    if not MEDIAN <= percentile <= MAX_PERCENTILE:
        hint = f"; for {100 * percentile:g} per cent write {100 * percentile:g}" if 0.5 <= percentile < 1 else ""
        raise ValueError(f"{quoted(value)} is not from 50 to {MAX_PERCENTILE}{hint}")
    return percentile


TRAFFIC = {
    "requests_per_s": Option(
        "Mean arrivals on the fleet. With no traffic, one replica is used to the full.", "RATE", rate
    ),
    "peak_requests_per_s": Option("Arrivals at the peak, which the fleet is sized for.", "RATE", rate),
    "users": Option("People active at once, in place of a rate; needs --think-time-s.", "N", count(10**9)),
    "think_time_s": Option(
        "A session's pause between an answer and its next request. Its cached prefix is idle that long.",
        "SECONDS",
        number(0, 86400, "seconds"),
    ),
    "requests": Option("The size of a batch job, in place of a rate.", "N", count(10**13)),
    "daily_load": Option(
        "The shape of a day: 24 relative hourly loads, or a file of them. The traffic that you give is their mean. "
        "Left out, flat or as in the trace.",
        "LOADS",
        _daily_load,
        is_path=True,
    ),
    "autoscale": Option("Rented GPUs follow the day's load.", "", switch, False),
    "seed": Option("Seeds a simulation's random numbers.", "N", count(2**63 - 1, low=0), 0),
    "headroom": Option("Spare capacity: needed = load / (1 - headroom).", "SHARE", within(parse_share, 0, 0.95), 0.15),
    "min_replicas": Option("At least this many replicas, for availability.", "N", count(100_000), 1),
}

SEARCH = {
    "engine": Option(
        "vllm, sglang, trtllm, atom, or any to search them all.",
        "NAME",
        one_of(*ENGINES, ANY_ENGINE, aliases=ENGINE_SPELLINGS),
        "vllm",
    ),
    "avoid": Option(
        "A technique not to use: speculation, attention-dp, disaggregation, multi-node or all; repeatable. Several "
        "nodes are still used if nothing else fits.",
        "NAME",
        several(one_of("speculation", "attention-dp", "disaggregation", "multi-node", "all"), commas=True),
        repeatable=True,
    ),
    "percentile": Option(
        "The percentile that the latency targets apply to, such as 99 or p99.", "P", _percentile, MEDIAN
    ),
    "max_ttft_ms": Option(
        "Target for the time to first token (TTFT), at `percentile`.", "MS", or_none(number(10, 3.6e6, "milliseconds"))
    ),
    "max_tpot_ms": Option(
        "Target for the time per output token (TPOT), at `percentile`; or none, which is the default for a job.",
        "MS",
        or_none(number(1, 60_000, "milliseconds")),
        50,
    ),
}
