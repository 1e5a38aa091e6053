"""Buy, commit or rent?"""

from gpusel.advisor import tco_text
from gpusel.advisor.prices import EVERY_GPU, PriceBook, quotes_of_kind
from gpusel.advisor.tco import Costing, Fleet
from gpusel.api.prices import RENTED, as_offers, build_book, by_gpu, purchase_assumptions, quote_files
from gpusel.api.question import Question
from gpusel.api.words.common import COMMON
from gpusel.api.words.money import DEFAULT_SOURCES, OWNERSHIP, PRICES, PerGpu, lump_sum, per_gpu
from gpusel.api.words.word import File, GpuLike, Names, Number, Whole, Word, number, or_none
from gpusel.catalog.dates import today
from gpusel.catalog.prices import price_list, sold_by
from gpusel.errors import FieldError
from gpusel.render.answers.tco import TcoAnswer
from gpusel.specs.gpu import USER
from gpusel.specs.rule import PLATFORM_OF

WORDS = {
    **COMMON,
    **PRICES,
    **OWNERSHIP,
    "gpus": COMMON["gpu"]._replace(help="Ids or aliases. Left out, the whole catalog."),
    "gpu_count": COMMON["gpu_count"]._replace(help="Cards of each kind.", default=8),
    "price_list": PRICES["price_list"]._replace(
        help="For the rent: on-demand, spot, clusterbid-spot, a provider, or your CSV or YAML of quotes."
    ),
    "committed_price": PRICES["price"]._replace(help="Your price for a committed card-hour; repeatable."),
    "years": OWNERSHIP["years"]._replace(help="The term."),
    "porting_usd": Word(
        "One-off cost of porting: for the GPUs that do not run CUDA, or as GPU=USD. Left out, not included.",
        "USD",
        or_none(per_gpu(lump_sum(0, 1e10))),
        repeatable=True,
    ),
    "rack_kw": Word("What one rack can feed.", "KW", number(1, 2000, "kW"), 40.0),
}


def tco(
    *gpus: GpuLike,
    vendor: Names | None = None,
    gpu_count: Whole | None = None,
    years: Number | None = None,
    utilization: Number | None = None,
    price_list: File | None = None,
    price: PerGpu | None = None,
    committed_price: PerGpu | None = None,
    node_price_usd: PerGpu | None = None,
    node_kw: PerGpu | None = None,
    electricity_usd_per_kwh: Number | None = None,
    pue: Number | None = None,
    idle_power_share: Number | None = None,
    rack_usd_per_kw_month: Number | None = None,
    rack_kw: Number | None = None,
    cooling_usd_per_node: PerGpu | None = None,
    network_usd_per_node: PerGpu | None = None,
    support_usd_per_node_year: PerGpu | None = None,
    resale_share: PerGpu | None = None,
    porting_usd: PerGpu | None = None,
    discount_rate: Number | None = None,
    catalog: File | None = None,
) -> TcoAnswer:
    """What owning, committing to and renting GPUs cost over some years, and the use at which owning pays.

    A commitment bills every hour, and a rent the hours used. A cost with no source and no input is listed as
    not included.
    """
    asked = Question(WORDS, locals() | {"gpus": None, "gpu": gpus or None})
    costing = _costing(asked)
    fleets = [Fleet(gpu, asked["gpu_count"]) for gpu in asked.gpus]
    rows = [costing.row(fleet) for fleet in fleets]
    assumptions = {
        **asked.understood("gpu_count"),
        **costing.rent.assumptions,
        **({"committed_price": prices} if (prices := by_gpu(asked, "committed_price")) else {}),
        **purchase_assumptions(costing.purchase, with_costs=True),
        **({"porting_usd": costing.porting_usd} if costing.porting_usd else {}),
        "rack_kw": costing.rack_kw,
    }
    return TcoAnswer(
        summary=tco_text.summary(rows, costing.purchase.common),
        rows=rows,
        assumptions=assumptions,
        notes=list(tco_text.notes(costing, [fleet.gpu for fleet in fleets], rows, today())),
        defaults={word: source for word, source in DEFAULT_SOURCES.items() if word not in asked},
        _curves={fleet.gpu.id: costing.curves(fleet) for fleet in fleets},
    )


def _costing(asked: Question) -> Costing:
    rent = build_book(asked, RENTED)
    if rent.base.kind in ("committed", "owned"):
        problem = f"tco works out the {rent.base.kind} cost anyway; name a list to rent from"
        raise FieldError(("price_list",), problem)
    base = price_list("committed")
    if rent.base.provider:
        base = base._replace(offers=sold_by(rent.base.provider, base.offers))
    overrides = [(USER, as_offers(by_gpu(asked, "committed_price"), "committed"))]
    overrides += [(file.name, quotes_of_kind(file.offers, ["committed"])) for file in quote_files(asked)]
    return Costing(rent, PriceBook(base, rent.purchase, overrides), _porting(asked), asked["rack_kw"])


def _porting(asked: Question) -> dict[str, float]:
    """As in `recommend`, a bare sum is the cost of leaving CUDA. If all the GPUs run it, all are charged."""
    given = by_gpu(asked, "porting_usd", for_all=True)
    if EVERY_GPU in given:
        away = [gpu for gpu in asked.gpus if PLATFORM_OF.get(gpu.vendor) != "cuda"]
        given = {gpu.id: given[EVERY_GPU] for gpu in away or asked.gpus} | given
    return {gpu.id: given[gpu.id] for gpu in asked.gpus if gpu.id in given}
