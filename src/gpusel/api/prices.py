"""From a call's arguments to the prices in force."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from gpusel.advisor.money.book import EVERY_GPU, Override, PriceBook, Purchase, quotes_of_kind, shared_kind, spot_aside
from gpusel.api.arguments import Arguments
from gpusel.api.constraints import rulebook
from gpusel.api.options.money import OWNERSHIP, PRICES, Pair
from gpusel.catalog.lookup import Catalog
from gpusel.catalog.prices import DEFAULT_LIST, OffersByGpu, list_names, price_list
from gpusel.catalog.quotes import Quotes, catalog_quotes, gpu_id, read_quotes
from gpusel.errors import FieldError
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU, USER
from gpusel.specs.ownership import Ownership
from gpusel.specs.price import Kind, Offer

# One of these makes a book that is the question's alone.
_PARTICULAR = frozenset([*PRICES, *OWNERSHIP, "budget_usd", "max_power_kw", "objective"])
_LINES_BY_GPU = [option for option in Ownership._fields if OWNERSHIP[option].repeatable]

_ANY_KIND: tuple[Kind, ...] = ("on-demand", "unstated", "committed", "spot")  # the preferred first
RENTED: tuple[Kind, ...] = ("on-demand", "unstated", "spot")  # paid for only in the hours of use


def price_book(arguments: Arguments) -> PriceBook:
    """Reads whichever options of PRICES and OWNERSHIP the command has."""
    if _PARTICULAR.isdisjoint(arguments.given) and arguments.catalog.file is None:
        return _default_book(arguments.catalog)
    book = build_book(arguments, _ANY_KIND)
    return replace(book, unused=_unused(arguments, book))


@lru_cache(maxsize=1)
def _default_book(catalog: Catalog) -> PriceBook:
    arguments = Arguments(PRICES, {})
    arguments.catalog = catalog
    return build_book(arguments, _ANY_KIND)


def _unused(arguments: Arguments, book: PriceBook) -> dict[str, Finding]:
    """The options that were given and change nothing, each with the reason."""
    why: dict[str, Finding] = {}
    if book.base.kind != "owned":
        why = dict.fromkeys(Ownership._fields, Finding("prices.not_owned"))
        if not arguments.get("budget_usd"):
            why["node_price_usd"] = Finding("prices.not_bought")
        if arguments.get("porting_usd"):
            del why["years"]
    elif arguments.get("utilization") == 1:
        why["idle_power_share"] = Finding("prices.never_idle")
    if arguments.get("price_kind") != book.base.kind and not any(map(book.quotes, arguments.gpus)):
        why["price_kind"] = Finding("prices.no_quotes", name=book.base.name)
    if arguments.get("porting_usd") and not any(map(rulebook(arguments).porting_for, arguments.gpus)):
        why["porting_usd"] = Finding("prices.nobody_ports")
    return {option: reason for option, reason in why.items() if option in arguments}


def build_book(arguments: Arguments, allowed: tuple[Kind, ...]) -> PriceBook:
    """`allowed` are the kinds of the user's quotes that may be used, the preferred first."""
    name = arguments.get("price_list")
    kind = arguments.get("price_kind")
    # A book that leaves commitments out is for renting, which is weighed against committing and owning.
    if kind in ("committed", "owned") and "committed" not in allowed:
        kind = None
    if "price_list" in arguments and name in list_names():
        base = price_list(name)
        kind = "owned" if base.kind == "owned" else kind or base.kind
    else:
        base = price_list(kind or DEFAULT_LIST)
    files = quote_files(arguments)
    prices = by_gpu(arguments, "price")
    purchase = _purchase(arguments, files)
    owns = base.kind == "owned"

    assumed: dict[str, Any] = {"price_list": str(name) if "price_list" in arguments else base.name}
    assumed |= arguments.understood("price_kind")
    if prices:
        assumed["price"] = prices
    book = PriceBook(
        base,
        purchase,
        [Override(USER, as_offers(prices))],
        [remark for file in files for remark in file.remarks],
        buys=owns or arguments.get("budget_usd") is not None,
        counts_power=owns or bool(arguments.get("max_power_kw")) or arguments.get("objective") == "power",
        assumed=assumed | purchase_assumptions(purchase, with_costs=owns),
        quoted=[Override(file.name, file.offers) for file in files],
    )
    if not files or owns:
        return book
    if kind is None:
        # A GPU without quotes is compared on its list price, and one with a `price` on that, whatever the kind.
        compared = [gpu for gpu in arguments.gpus if gpu.id not in prices]
        kind = shared_kind([book.quotes(gpu) or book.offers(gpu) for gpu in compared], allowed)
    overrides = list(book.overrides)
    for file in files:
        offers = quotes_of_kind(file.offers, (kind, "unstated")) if kind else spot_aside(file.offers, allowed)
        overrides.append(Override(file.name, offers))
    return replace(book, overrides=overrides)


def quote_files(arguments: Arguments) -> list[Quotes]:
    """The file or frame given as the price list, then the user's catalog."""
    name, catalog = arguments.get("price_list") or DEFAULT_LIST, arguments.catalog
    files = []
    if name not in list_names():
        files.append(read_quotes(name, _own_gpus(arguments)))
    if catalog.file:
        files.append(catalog_quotes(catalog.file, catalog.own_gpus))
    return files


def as_offers(prices: Mapping[str, float], kind: Kind = "unstated") -> OffersByGpu:
    return {id_: (Offer(usd, usd, kind),) for id_, usd in prices.items()}


def _purchase(arguments: Arguments, files: Sequence[Quotes]) -> Purchase:
    common = {
        option: arguments.given.get(option, OWNERSHIP[option].default)
        for option in Ownership._fields
        if option not in _LINES_BY_GPU
    }
    lines = {option: by_gpu(arguments, option, for_all=True) for option in _LINES_BY_GPU if option in arguments}
    quotes = {id_: offers for file in reversed(files) for id_, offers in file.purchases.items()}
    node_price_usd, node_kw = by_gpu(arguments, "node_price_usd"), by_gpu(arguments, "node_kw")
    return Purchase(Ownership(**common), node_price_usd, node_kw, lines, quotes)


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
    known = Catalog(_own_gpus(arguments)).gpu_names if pairs else {}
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


def _own_gpus(arguments: Arguments) -> dict[str, GPU]:
    """The user's catalog's, and those that were built in Python for this question."""
    asked = {gpu.id: gpu for gpu in arguments.gpus} if arguments.get("gpu") else {}
    return arguments.catalog.own_gpus | asked
