"""Own, commit or rent: one fleet of each GPU type, costed all three ways."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from gpusel.advisor.money.book import PriceBook, Purchase
from gpusel.advisor.money.candidate import Candidate
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.money.ranking import Ranking, rank
from gpusel.catalog.prices import OWNED, price_list
from gpusel.engine import ownership
from gpusel.engine.cost import nodes
from gpusel.specs.base import Spec
from gpusel.specs.gpu import GPU
from gpusel.specs.price import Price
from gpusel.specs.results import Range
from gpusel.units import HOURS_PER_YEAR, SECONDS_PER_HOUR

Way = Literal["own", "commit", "rent"]

# Without one of these lines there is no total, since a partial sum would look cheap.
ESSENTIAL_LINES = ("hardware", "electricity")


class TcoRow(Spec):
    gpu: str
    gpu_count: int
    cheapest: Way | None
    own_usd: float | None
    committed_usd: float | None
    rent_usd: float | None
    break_even_utilization: float | None  # of owning against renting; None if never, or if either is unknown
    committed_break_even_utilization: float | None
    own_usd_per_gpu_hour: float | None  # for each hour of use
    lines_usd: dict[str, float | None]  # these add up to own_usd
    not_included: list[str]
    price: Price | None
    committed_price: Price | None
    nodes: int
    node_price_usd: float | None
    power_kw: float | None  # the nodes' rating, and so the heat to remove
    facility_kw: float | None
    energy_kwh: float | None
    racks: int | None
    cooling: str | None
    cooling_tons: float | None
    # With a model:
    gpu_count_low: int | None = None
    gpu_count_high: int | None = None
    may_miss_targets: bool | None = None  # at the slow end of its range; the high ends are then floors
    output_tokens_per_s: float | None = None
    own_usd_per_million_output_tokens: Range | None = None
    committed_usd_per_million_output_tokens: Range | None = None
    rent_usd_per_million_output_tokens: Range | None = None
    kwh_per_million_output_tokens: Range | None = None


class Cards(NamedTuple):
    gpu: GPU
    gpu_count: int
    # With a model: what the fleet serves, and the cards that this takes if the prediction is off either way.
    output_tokens_per_s: float | None = None
    gpu_count_low: int | None = None
    gpu_count_high: int | None = None
    log_half_width: float = 0  # of the predicted throughput
    may_miss_targets: bool | None = None


@dataclass(frozen=True, eq=False)
class Term(Candidate):
    """One way of having some cards, billed over the years as one long job."""

    way: Way
    pricing: Pricing
    cards: Cards
    hours: float  # that are billed, discounted as dollars are

    @property
    def gpu_count(self) -> int:
        return self.pricing.billed_cards(self.cards.gpu_count)

    @property
    def is_job(self) -> bool:
        return True

    @property
    def work_hours(self) -> float:
        return self.hours

    @property
    def log_half_width(self) -> float:
        return self.cards.log_half_width


class CostLine(NamedTuple):
    """A total in dollars, which is a straight line from no use to full use."""

    idle_usd: float
    full_usd: float


class Curves(NamedTuple):
    """For a plot."""

    own: CostLine | None
    commit: CostLine | None
    rent: CostLine | None


def totals(row: TcoRow) -> dict[Way, float]:
    """The ways that have a total, the cheapest first."""
    # A tie goes to the way that binds the buyer least.
    ways: dict[Way, float | None] = {"rent": row.rent_usd, "commit": row.committed_usd, "own": row.own_usd}
    known = {way: usd for way, usd in ways.items() if usd is not None}
    return {way: known[way] for way in sorted(known, key=known.__getitem__)}


@dataclass(frozen=True)
class Costing:
    rent: PriceBook
    committed: PriceBook
    porting_usd: Mapping[str, float]  # by GPU id; paid however the GPUs are got
    rack_kw: float

    @property
    def purchase(self) -> Purchase:
        return self.rent.purchase

    def row(self, fleet: Cards) -> TcoRow:
        gpu = self.purchase.gpu(fleet.gpu)
        row = self._row(gpu, fleet.gpu_count)
        if fleet.output_tokens_per_s is None:
            return row
        ends = [self._row(gpu, count or fleet.gpu_count) for count in (fleet.gpu_count_low, fleet.gpu_count_high)]
        terms = self.purchase.common
        millions_an_hour = fleet.output_tokens_per_s * SECONDS_PER_HOUR / 1e6

        def per_million(name: str, hours: float) -> Range | None:
            value, low, high = (getattr(each, name) for each in (row, *ends))
            if value is None:
                return None
            return Range(value=value, low=low, high=high).times(1 / (millions_an_hour * hours))

        # Tokens are discounted as dollars are, so that a rent gives the same cost a token at any rate.
        update: dict[str, Any] = {
            f"{total}_per_million_output_tokens": per_million(total, ownership.used_hours(terms))
            for total in ("own_usd", "committed_usd", "rent_usd")
        }
        hours = terms.years * HOURS_PER_YEAR * terms.utilization
        update["kwh_per_million_output_tokens"] = per_million("energy_kwh", hours)
        sizes = ("output_tokens_per_s", "gpu_count_low", "gpu_count_high", "may_miss_targets")
        return row.model_copy(update=update | {name: getattr(fleet, name) for name in sizes})

    def terms(self, cards: Cards) -> dict[Way, Term]:
        """The ways that have a price. The one that binds the buyer least comes first, and so wins a tie."""
        gpu, terms = cards.gpu, self.purchase.ownership(cards.gpu)
        porting_usd = self.porting_usd.get(gpu.id, 0)
        owned = PriceBook(price_list(OWNED), self.purchase, buys=True)
        ways: list[tuple[Way, PriceBook, float]] = [
            ("rent", self.rent, ownership.used_hours(terms)),
            ("commit", self.committed, ownership.paid_hours(terms)),
            ("own", owned, ownership.used_hours(terms)),
        ]
        return {
            way: Term(way, book.pricing(gpu)._replace(porting_usd=porting_usd), cards, hours)
            for way, book, hours in ways
            if book.price(gpu)
        }

    def ranking(self, fleets: Sequence[Cards]) -> Ranking[Term]:
        """Of fleets that do the same work, each had in its cheapest way."""
        ways = [self.terms(fleet).values() for fleet in fleets if fleet.output_tokens_per_s]
        return rank([min(terms, key=lambda term: term.cost) for terms in ways if terms], "cost")

    def curves(self, fleet: Cards) -> Curves:
        lines: dict[str, CostLine | None] = dict.fromkeys(Curves._fields)
        terms = self.purchase.ownership(fleet.gpu)
        for way, term in self.terms(fleet).items():
            if way == "own":
                lines[way] = CostLine(self._owning_usd(term, utilization=0), self._owning_usd(term, utilization=1))
            elif way == "commit":
                lines[way] = CostLine(term.cost, term.cost)
            else:
                lines[way] = CostLine(term.bill(0), term.bill(ownership.paid_hours(terms)))
        return Curves(**lines)

    def _owning_usd(self, term: Term, utilization: float) -> float:
        """Its price holds the cost of the idle hours, and so is true only at the utilization asked for."""
        gpu, terms = term.gpu, self.purchase.ownership(term.gpu)._replace(utilization=utilization)
        assert term.pricing.node_price_usd and gpu.node_kw
        servers_usd = ownership.owning_usd(nodes(gpu, term.gpu_count), term.pricing.node_price_usd, gpu.node_kw, terms)
        return servers_usd + term.pricing.porting_usd

    def _row(self, gpu: GPU, gpu_count: int) -> TcoRow:
        terms, count = self.purchase.ownership(gpu), _bought_nodes(gpu, gpu_count)
        node_usd, porting = self.purchase.node_usd(gpu), self.porting_usd.get(gpu.id)
        priced = self.terms(Cards(gpu, gpu_count))
        usd = {way: _cents(term.cost) for way, term in priced.items()}
        own = usd.get("own")
        lines = ownership.cost_lines(count, node_usd, gpu.node_kw, terms) | {"porting": porting}
        card_hours = gpu_count * ownership.used_hours(terms)
        return TcoRow(
            gpu=gpu.id,
            gpu_count=gpu_count,
            cheapest=min(usd, key=usd.__getitem__) if len(usd) > 1 else None,
            own_usd=own,
            committed_usd=usd.get("commit"),
            rent_usd=usd.get("rent"),
            own_usd_per_gpu_hour=None if own is None else (own - (porting or 0)) / card_hours,
            lines_usd={
                line: None if amount is None else _cents(amount)
                for line, amount in lines.items()
                if amount is not None or line in ESSENTIAL_LINES
            },
            not_included=[line for line, amount in lines.items() if amount is None],
            price=self.rent.price(gpu),
            committed_price=self.committed.price(gpu),
            nodes=count,
            node_price_usd=node_usd,
            **self._break_evens(gpu, gpu_count, priced),
            **self._facility(gpu, count),
        )

    def _break_evens(self, gpu: GPU, gpu_count: int, priced: Mapping[Way, Term]) -> dict[str, Any]:
        usd_per_hour = {way: term.cards_usd_per_hour for way, term in priced.items()}
        rent, committed = usd_per_hour.get("rent"), usd_per_hour.get("commit")
        usd, kw, terms = self.purchase.node_usd(gpu), gpu.node_kw, self.purchase.ownership(gpu)
        own = None
        if rent and usd and kw:
            own = ownership.break_even_utilization(_bought_nodes(gpu, gpu_count), usd, kw, terms, rent)
        commit = committed / rent if rent and committed and committed < rent else None
        return {"break_even_utilization": own, "committed_break_even_utilization": commit}

    def _facility(self, gpu: GPU, count: int) -> dict[str, Any]:
        terms, node_kw = self.purchase.common, gpu.node_kw
        kw = node_kw and node_kw * count
        racks = node_kw and ownership.racks(count, node_kw, self.rack_kw)
        if gpu.gpus_per_rack:
            racks = count * gpu.gpus_per_node // gpu.gpus_per_rack  # its own
        return {
            "power_kw": kw,
            "facility_kw": kw and kw * terms.pue,
            "energy_kwh": kw and ownership.mean_facility_kw(kw, terms) * terms.years * HOURS_PER_YEAR,
            "racks": racks,
            "cooling": gpu.cooling,
            "cooling_tons": kw and kw / ownership.KW_PER_TON,
        }


def _bought_nodes(gpu: GPU, gpu_count: int) -> int:
    return nodes(gpu, Pricing(gpu, None, is_bought=True).billed_cards(gpu_count))


def _cents(usd: float) -> float:
    return round(usd, 2)
