"""Options for what a fleet is ranked by, and what it must stay within."""

from typing import get_args

from gpusel.advisor.money.candidate import Objective
from gpusel.api.options.common import MAX_GPUS
from gpusel.api.options.option import Option, count, number, or_none, switch
from gpusel.api.options.sums import lump_sum
from gpusel.catalog.choices import one_of
from gpusel.units import parse_usd, within

MAX_DEADLINE_HOURS = 1e5

LIMITS = {
    "objective": Option(
        "What to rank by: cost, latency, power, gpu-count or throughput.", "NAME", one_of(*get_args(Objective)), "cost"
    ),
    "max_gpus": Option("At most this many cards.", "N", or_none(count(MAX_GPUS))),
    "max_usd_per_hour": Option(
        "The most that the whole fleet may cost an hour.", "USD", or_none(within(parse_usd, 0.01, 1e8, "dollars"))
    ),
    "budget_usd": Option(
        "The most to spend on buying the fleet, in whole nodes.", "USD", or_none(lump_sum(1000, 1e12))
    ),
    "max_power_kw": Option("The most that the servers may draw, before PUE.", "KW", or_none(number(0.1, 5e6, "kW"))),
    "whole_nodes": Option("Round the fleet up to whole nodes.", "", switch, False),
    "deadline_hours": Option(
        "Hours within which the job must finish.", "HOURS", or_none(number(0.01, MAX_DEADLINE_HOURS, "hours"))
    ),
}
