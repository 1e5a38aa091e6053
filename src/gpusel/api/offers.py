"""`prices`."""

from dataclasses import replace

from gpusel.advisor.offers import offer_rows
from gpusel.api.arguments import Arguments
from gpusel.api.options.common import COMMON
from gpusel.api.options.money import PRICES
from gpusel.api.options.option import File, Gpus, ModelLike, Names, Option, switch
from gpusel.api.prices import price_book
from gpusel.catalog import prices as lists
from gpusel.catalog.hosted import hosted_prices
from gpusel.catalog.saved_prices import saved_rentals
from gpusel.errors import FieldError
from gpusel.render.answers.offers import HostedPricesAnswer, PricesAnswer
from gpusel.render.wording import offers as wording
from gpusel.render.wording.cards import card_notes
from gpusel.specs.gpu import GPU
from gpusel.specs.price import Offer

OPTIONS = {
    **COMMON,
    **PRICES,
    "gpus": COMMON["gpu"]._replace(help="Left out, the whole catalog."),
    "model": COMMON["model"]._replace(help="List hosted APIs' prices for this model instead."),
    "price_list": PRICES["price_list"]._replace(default=None),
    "price_kind": PRICES["price_kind"]._replace(help="Only these offers: on-demand, committed or spot."),
    "refresh": Option(
        "First download today's rental and token prices, which become the list named latest.", "", switch
    ),
}
_OF_GPUS = ("gpu", "vendor", "price_kind")


def prices(
    *gpus: Gpus,
    gpu: Gpus | None = None,
    vendor: Names | None = None,
    model: ModelLike | None = None,
    price_list: File | None = None,
    price_kind: str | None = None,
    refresh: bool | None = None,
    catalog: File | None = None,
) -> PricesAnswer | HostedPricesAnswer:
    """Who offers each GPU, and at what price, cheapest first. Only a refresh uses the network."""
    if gpus and gpu is not None:
        gpus = (*gpus, gpu)
    arguments = Arguments(OPTIONS, locals())
    idle = [option for option in _OF_GPUS if option in arguments]
    if idle and "model" in arguments:
        raise FieldError((idle[0],), "does not apply to a model's hosted prices; leave it out, or leave out `model`")
    # Looked up now, so that a slip in a name is told before anything is downloaded.
    model_id = arguments.model.id if "model" in arguments else None
    named = arguments.gpus

    failure = None
    if arguments["refresh"]:
        from gpusel.catalog.feeds.refresh import refresh as download

        failure = download()
        arguments.given.setdefault("price_list", lists.LATEST)
    answer = _hosted_answer(arguments, model_id) if model_id else _rental_answer(arguments, named)
    return replace(answer, summary=f"{answer.summary} {wording.token_feed_failed(failure)}") if failure else answer


def _rental_answer(arguments: Arguments, gpus: list[GPU]) -> PricesAnswer:
    name, kind, refreshed = arguments["price_list"], arguments["price_kind"], bool(arguments["refresh"])
    book = price_book(arguments)
    title, download_notes = None, []
    if name is None:
        markets = [lists.price_list(each).offers for each in lists.MARKET_KINDS]
    elif name == lists.LATEST:
        rentals = saved_rentals()
        markets = [rentals.by_gpu(each) for each in lists.MARKET_KINDS]
        download_notes = list(wording.download_notes(rentals.left_out, refreshed))
    elif name == lists.OWNED:
        raise FieldError(("price_list",), "nobody offers the cost of owning; `gpusel tco` works it out")
    elif name in lists.list_names():
        markets = [book.base.offers]
        title = book.base.title if book.base.provider else None
    else:
        markets = []  # the user's file alone

    offers: dict[str, list[Offer]] = {}
    for each in gpus:
        known = [*book.quotes(each), *(offer for market in markets for offer in market.get(each.id, ()))]
        offers[each.id] = [offer for offer in known if kind in (None, offer.kind)]
    rows = offer_rows(offers)
    offered = [each for each in gpus if offers[each.id]]
    notes = [*wording.sheet_notes(book, gpus), *wording.offers_notes(offers, title)]
    if markets or "gpu" in arguments:  # nobody expects a sheet of quotes to cover the catalog
        notes += wording.missing_offers(offers)
    return PricesAnswer(
        summary=wording.offers_summary(rows, refreshed),
        rows=rows,
        assumptions=arguments.understood("price_list", "price_kind"),
        notes=[*notes, *download_notes, *card_notes(offered)],
    )


def _hosted_answer(arguments: Arguments, model_id: str) -> HostedPricesAnswer:
    from gpusel.advisor.hosted import api_price_of
    from gpusel.render.wording.hosted import api_price_note

    market = hosted_prices(model_id, arguments["price_list"])
    rows = list(market.offers[model_id])
    median = api_price_of({}, market, model_id)
    return HostedPricesAnswer(
        summary=wording.hosted_summary(model_id, len(rows)),
        rows=rows,
        assumptions=arguments.understood("price_list"),
        notes=[api_price_note(median)] if median else [],
    )
