"""From a call's arguments to the prices in force."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from gpusel.advisor.money.book import EVERY_GPU, Override, PriceBook, Purchase, quotes_of_kind
from gpusel.api.arguments import Arguments
from gpusel.api.constraints import rulebook
from gpusel.api.options.money import OWNERSHIP, PRICES, Pair
from gpusel.catalog import names
from gpusel.catalog.lookup import Catalog
from gpusel.catalog.prices import DEFAULT_LIST, OWNED, OffersByGpu, list_names, price_list
from gpusel.catalog.quotes import Quotes, catalog_quotes, gpu_id, read_quotes
from gpusel.errors import FieldError
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU, USER
from gpusel.specs.ownership import Ownership
from gpusel.specs.price import Kind, Offer

# One of these makes a book that is the question's alone.
_PARTICULAR = frozenset([*PRICES, *OWNERSHIP, "budget_usd", "max_power_kw", "objective"])
_LINES_BY_GPU = [option for option in Ownership._fields if OWNERSHIP[option].repeatable]

# Of a GPU's quotes, those of the first kind here are its price. A median across kinds would mean nothing.
RENTED: tuple[Kind, ...] = ("on-demand", "unstated", "spot")
_ANY_KIND: tuple[Kind, ...] = ("on-demand", "unstated", "committed", "spot")


def price_book(arguments: Arguments) -> PriceBook:
    """Reads whichever options of PRICES and OWNERSHIP the command has."""
    if _PARTICULAR.isdisjoint(arguments.given):
        return _default_book(arguments.catalog)
    return replace(build_book(arguments, _ANY_KIND), unused=_unused(arguments))


@lru_cache(maxsize=8)
def _default_book(catalog: Catalog) -> PriceBook:
    arguments = Arguments(PRICES, {})
    arguments.catalog = catalog
    return build_book(arguments, _ANY_KIND)


def _unused(arguments: Arguments) -> dict[str, Finding]:
    """The options of OWNERSHIP that were given and change nothing, each with the reason."""
    why: dict[str, Finding] = {}
    if arguments.get("price_list") != OWNED:
        why = dict.fromkeys(Ownership._fields, Finding("prices.not_owned"))
        if not arguments.get("budget_usd"):
            why["node_price_usd"] = Finding("prices.not_bought")
        if arguments.get("porting_usd"):
            del why["years"]
    elif arguments.get("utilization") == 1:
        why["idle_power_share"] = Finding("prices.never_idle")
    if arguments.get("porting_usd") and not any(map(rulebook(arguments).porting_for, arguments.gpus)):
        why["porting_usd"] = Finding("prices.nobody_ports")
    return {option: reason for option, reason in why.items() if option in arguments}


def build_book(arguments: Arguments, kinds: tuple[Kind, ...]) -> PriceBook:
    """`kinds` are those of the user's quotes that may be used, the preferred first."""
    name = arguments.get("price_list") or DEFAULT_LIST
    is_list = name in list_names()
    base = price_list(name if is_list else DEFAULT_LIST)
    if is_list and "price_list" in arguments:
        kinds = () if name == OWNED else (base.kind, "unstated")
    if kind := arguments.get("price_kind"):
        kinds = (kind, "unstated")
    files = quote_files(arguments)
    purchase = _purchase(arguments)
    prices = by_gpu(arguments, "price")
    assumed: dict[str, Any] = {"price_list": name} | ({"price": prices} if prices else {})
    return PriceBook(
        base,
        purchase,
        [
            Override(USER, as_offers(prices)),
            *(Override(file.name, quotes_of_kind(file.offers, kinds)) for file in files),
        ],
        [Finding("prices.ignored_columns", file=file.name, columns=file.ignored) for file in files if file.ignored],
        buys=name == OWNED or arguments.get("budget_usd") is not None,
        counts_power=name == OWNED or bool(arguments.get("max_power_kw")) or arguments.get("objective") == "power",
        assumed=assumed | purchase_assumptions(purchase, with_costs=name == OWNED),
        quoted=[Override(file.name, file.offers) for file in files],
    )


def quote_files(arguments: Arguments) -> list[Quotes]:
    """The file given as the price list, then the user's catalog."""
    name, catalog = arguments.get("price_list") or DEFAULT_LIST, arguments.catalog
    files = [] if name in list_names() else [read_quotes(name, _gpu_names(arguments))]
    return files + ([catalog_quotes(catalog.file, catalog.gpu_names)] if catalog.file else [])


def as_offers(prices: Mapping[str, float], kind: Kind = "unstated") -> OffersByGpu:
    return {id_: (Offer(usd, usd, kind),) for id_, usd in prices.items()}


def _purchase(arguments: Arguments) -> Purchase:
    common = {
        option: arguments.given.get(option, OWNERSHIP[option].default)
        for option in Ownership._fields
        if option not in _LINES_BY_GPU
    }
    lines = {option: by_gpu(arguments, option, for_all=True) for option in _LINES_BY_GPU if option in arguments}
    return Purchase(Ownership(**common), by_gpu(arguments, "node_price_usd"), by_gpu(arguments, "node_kw"), lines)


def purchase_assumptions(purchase: Purchase, with_costs: bool) -> dict[str, Any]:
    found: dict[str, Any] = {"node_price_usd": purchase.node_price_usd, "node_kw": purchase.node_kw}
    if with_costs:
        found |= purchase.common._asdict() | {option: as_assumed(each) for option, each in purchase.by_gpu.items()}
    return {option: value for option, value in found.items() if value not in (None, {})}


def as_assumed(values: Mapping[str, float]) -> Mapping[str, float] | float:
    return values[EVERY_GPU] if list(values) == [EVERY_GPU] else values


def by_gpu(arguments: Arguments, option: str, for_all: bool = False) -> dict[str, float]:
    """A `gpu=value` option by GPU id. A bare value is for the one GPU asked about or, if allowed, for all."""
    pairs: Iterable[Pair] = arguments.get(option) or ()
    known = _gpu_names(arguments) if pairs else {}
    found: dict[str, float] = {}
    try:
        for name, value in pairs:
            if name is None:
                id_ = EVERY_GPU if for_all else _only_gpu(arguments, value)
            else:
                id_ = name.id if isinstance(name, GPU) else gpu_id(name, known)
            if found.setdefault(id_, value) != value:
                whose = "" if id_ == EVERY_GPU else f" for {id_}"
                raise ValueError(f"two values are given{whose}; keep one")
    except ValueError as error:
        raise FieldError((option,), str(error)) from None
    return found


def _only_gpu(arguments: Arguments, value: float) -> str:
    first, *others = arguments.gpus
    if others:
        raise ValueError(f"say which GPU it is for, as in {first.id}={value:.15g}")
    return first.id


def _gpu_names(arguments: Arguments) -> dict[str, str]:
    """The catalog's names, and those of GPUs that were built in Python for this question."""
    named = {gpu.id: gpu.aliases for gpu in arguments.gpus} if arguments.get("gpu") else {}
    return arguments.catalog.gpu_names | names.index(named)
