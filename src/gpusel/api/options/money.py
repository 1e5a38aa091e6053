"""Options for prices, and for what owning costs."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from gpusel.api.options.option import Number, Option, Parser, file_name, number, several
from gpusel.api.options.software import SOFTWARE
from gpusel.api.options.sums import lump_sum
from gpusel.catalog import names
from gpusel.catalog.choices import parse_price_kind
from gpusel.catalog.prices import DEFAULT_LIST, list_names
from gpusel.catalog.quotes import FrameOfQuotes, usd_per_hour
from gpusel.specs.gpu import GPU
from gpusel.text import listed, quoted
from gpusel.units import parse_share, parse_usd, within

# A figure that differs by GPU, as the public functions accept it: {"h200": 2.10}, "h200=2.10" or a list.
PerGpu = Mapping[str, Number] | Mapping[GPU, Number] | Iterable[str] | Number
Pair = tuple[str | GPU | None, float]  # None for a figure given without a GPU

_NEXT_PAIR = re.compile(r",\s*(?=[^\d\s,=][^,=]*=)")


def per_gpu(parse: Parser) -> Parser:
    """`gpu=value`, as a tuple of `Pair`s. Only the catalog can judge the names."""

    def pairs(item: Any) -> list[Pair]:
        if isinstance(item, Mapping):
            return [(name, parse(value)) for name, value in item.items()]
        if not isinstance(item, str) or "=" not in item:
            return [(None, parse(item))]
        parts = [part.rpartition("=") for part in _NEXT_PAIR.split(item)]
        return [(name.strip(), parse(value)) for name, _, value in parts]

    return lambda value: tuple(pair for found in several(pairs)(value) for pair in found)


def _hourly(value: Any) -> float:
    if isinstance(value, str) and value.lower().endswith((".csv", ".xlsx", ".yaml", ".yml")):
        raise ValueError("takes GPU=USD, such as h200=2.10; a file of quotes goes to `price_list`")
    return usd_per_hour(value)


def _list_or_file(value: Any) -> str:
    """A list's name wins over a file of the same name; `./spot` means the file."""
    if hasattr(value, "to_csv"):
        return FrameOfQuotes(value)
    text = file_name(value)
    known = names.index(dict.fromkeys(list_names(), ()))
    if isinstance(value, str) and names.spelling(text) in known:
        return known[names.spelling(text)]
    if re.search(r"[./\\]", text):
        return text
    if text is not value or os.path.exists(text):  # noqa: PTH110 (pathlib's raises for a long name)
        return f"./{text}"
    raise ValueError(f"{quoted(value)} is neither a file nor a list; the lists are {listed(list_names())}")


def _by_gpu(text: str, unit: str, parse: Parser) -> Option:
    return Option(f"{text}; repeatable.", f"GPU={unit}", per_gpu(parse), repeatable=True)


def _cost_line(text: str, unit: str, parse: Parser) -> Option:
    return Option(
        f"{text}: one figure for every GPU, or GPU={unit}. Left out, not included.", unit, per_gpu(parse), None, True
    )


PRICES = {
    "price_list": Option(
        "on-demand, spot, committed, owned, latest (the last download of `gpusel prices --refresh`), clusterbid-spot, "
        "a provider (azure, crusoe, digitalocean, oci, runpod, spheron, vultr), or your quotes: CSV, Excel or YAML.",
        "LIST",
        _list_or_file,
        DEFAULT_LIST,
        is_path=True,
    ),
    "price_kind": Option(
        "Which of your quotes apply: on-demand, committed, spot, or owned for those to buy. "
        "Left out, a kind that every GPU has.",
        "KIND",
        parse_price_kind,
    ),
    "price": _by_gpu("Your price for a card-hour, such as h200=2.10", "USD", _hourly),
}

OWNERSHIP = {
    "years": SOFTWARE["years"]._replace(help="Years of ownership; `porting_usd` is spread over them."),
    "utilization": Option("Share of the hours in which the GPUs work.", "SHARE", within(parse_share, 0.01, 1), 1.0),
    "node_price_usd": _by_gpu("What one server costs to buy", "USD", lump_sum(1000, 1e8)),
    "node_kw": _by_gpu("What one server draws", "KW", number(0.1, 500, "kW")),
    "electricity_usd_per_kwh": Option(
        "What you pay for electricity.", "USD", within(parse_usd, 0, 1.5, "dollars a kWh"), 0.08
    ),
    "pue": Option("The facility's power divided by the servers'.", "RATIO", number(1, 3), 1.25),
    "discount_rate": Option(
        "Yearly rate at which later payments are discounted.", "SHARE", within(parse_share, 0, 0.5), 0.0
    ),
    "porting_usd": SOFTWARE["porting_usd"],
    "rack_usd_per_kw_month": Option(
        "Colocation, by the servers' rated power; 0 in a hall of your own.",
        "USD",
        within(parse_usd, 0, 2000, "dollars"),
        200.0,
    ),
    "idle_power_share": Option(
        "Share of rated power that an idle server draws. Left out, not included.", "SHARE", within(parse_share, 0, 1)
    ),
    "cooling_usd_per_node": _cost_line("Cooling plant, paid once", "USD", lump_sum(0, 1e7)),
    "network_usd_per_node": _cost_line("Switches and cables, paid once", "USD", lump_sum(0, 1e7)),
    "support_usd_per_node_year": _cost_line("Licences and support", "USD", lump_sum(0, 1e7)),
    "resale_share": _cost_line("Share of the node price that resale recovers", "SHARE", within(parse_share, 0, 0.95)),
}

_ARTICLE = "from a public article comparing H200 with MI300X"
DEFAULT_SOURCES = {
    "years": _ARTICLE,
    "utilization": "the best case for owning",
    "electricity_usd_per_kwh": _ARTICLE,
    "pue": _ARTICLE,
    "rack_kw": _ARTICLE,
    "rack_usd_per_kw_month": "the middle of $150-250 for colocation, in a public cost study of 2026",
    "discount_rate": "nothing is discounted",
}
