"""Options for a fleet's traffic, and for what its search must keep to."""

from gpusel.api.options.option import Option, count, number, or_none, several
from gpusel.api.options.serving import rate
from gpusel.catalog.choices import ANY_ENGINE, ENGINE_SPELLINGS, ENGINES, one_of
from gpusel.units import parse_share, within

TRAFFIC = {
    "requests_per_s": Option(
        "Mean arrivals on the fleet. With no traffic, one replica is used to the full.", "RATE", rate
    ),
    "peak_requests_per_s": Option("Arrivals at the peak, which the fleet is sized for.", "RATE", rate),
    "users": Option("People active at once, in place of a rate; needs --think-time-s.", "N", count(10**9)),
    "think_time_s": Option("Between an answer and that person's next request.", "SECONDS", number(0, 86400, "seconds")),
    "requests": Option("The size of a batch job, in place of a rate.", "N", count(10**13)),
    "headroom": Option("Spare capacity: needed = load / (1 - headroom).", "SHARE", within(parse_share, 0, 0.95), 0.15),
    "min_replicas": Option("For availability.", "N", count(100_000), 1),
}

SEARCH = {
    "engine": Option(
        "vllm, sglang, trtllm, atom, or any to search them all.",
        "NAME",
        one_of(*ENGINES, ANY_ENGINE, aliases=ENGINE_SPELLINGS),
        "vllm",
    ),
    "avoid": Option(
        "speculation, attention-dp, disaggregation, multi-node or all; repeatable. Several nodes are still used if "
        "nothing else fits.",
        "NAME",
        several(one_of("speculation", "attention-dp", "disaggregation", "multi-node", "all"), commas=True),
        repeatable=True,
    ),
    "max_ttft_ms": Option(
        "Time to first token of the median request.", "MS", or_none(number(10, 3.6e6, "milliseconds"))
    ),
    "max_tpot_ms": Option(
        "Time for each output token of the median request, or none, which is the default for a job.",
        "MS",
        or_none(number(1, 60_000, "milliseconds")),
        50,
    ),
}
