"""Own, commit or rent: one fleet of each GPU type, costed all three ways."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from gpusel.advisor.close_calls import could_flip
from gpusel.advisor.limits import in_blocks
from gpusel.advisor.prices.book import PriceBook, Purchase
from gpusel.catalog.prices import OWNED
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


class Curves(NamedTuple):
    """For a plot. Each total is a straight line from no use to full use."""

    own_usd: tuple[float, float] | None
    committed_usd: tuple[float, float] | None
    rent_usd: tuple[float, float] | None


def totals(row: TcoRow) -> dict[Way, float]:
    """The ways that have a total, the cheapest first."""
    return _ranked(row.own_usd, row.committed_usd, row.rent_usd)


def _ranked(own: float | None, committed: float | None, rent: float | None) -> dict[Way, float]:
    # A tie goes to the way that binds the buyer least.
    ways: dict[Way, float | None] = {"rent": rent, "commit": committed, "own": own}
    known = {way: usd for way, usd in ways.items() if usd is not None}
    return dict(sorted(known.items(), key=lambda item: item[1]))


def rented_cards(price: Price, gpu_count: int) -> int:
    return in_blocks(gpu_count, price.min_gpus)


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

    def contenders(self, fleets: Sequence[Cards], rows: Sequence[TcoRow]) -> list[TcoRow]:
        """Of fleets that do the same work: the cheapest, then those too close to it to call."""
        bids = []
        for fleet, row in zip(fleets, rows, strict=True):
            if fleet.output_tokens_per_s and totals(row):
                way, usd = next(iter(totals(row).items()))
                bids.append((usd, fleet.log_half_width, self._is_thin(fleet.gpu, way), row))
        if not bids:
            return []
        (least, error, thin, winner), *others = sorted(bids, key=lambda bid: bid[0])
        close = [row for usd, its, also, row in others if could_flip(least, usd, [error, its], thin + also)]
        return [winner, *close]

    def _is_thin(self, gpu: GPU, way: Way) -> bool:
        if way == "own":
            return Price.of(self.purchase.listings(gpu), OWNED).thin
        price = (self.rent if way == "rent" else self.committed).price(gpu)
        return price is not None and price.thin

    def curves(self, fleet: Cards) -> Curves:
        gpu = self.purchase.gpu(fleet.gpu)
        idle, full = (self._totals(gpu, fleet.gpu_count, utilization) for utilization in (0, 1))
        return Curves(*(None if a is None or b is None else (a, b) for a, b in zip(idle, full, strict=True)))

    def _totals(self, gpu: GPU, gpu_count: int, utilization: float) -> list[float | None]:
        """Of owning, committing and renting."""
        terms = self.purchase.ownership(gpu)._replace(utilization=utilization)
        usd, kw = self.purchase.node_usd(gpu), gpu.node_kw
        found = [ownership.owning_usd(nodes(gpu, gpu_count), usd, kw, terms) if usd and kw else None]
        for book, hours in (
            (self.committed, ownership.paid_hours(terms)),
            (self.rent, ownership.used_hours(terms)),
        ):
            hourly = _usd_per_hour(book.price(gpu), gpu_count)
            found.append(None if hourly is None else hourly * hours)
        return [None if total is None else _cents(total + self.porting_usd.get(gpu.id, 0)) for total in found]

    def _row(self, gpu: GPU, gpu_count: int) -> TcoRow:
        terms, count = self.purchase.ownership(gpu), nodes(gpu, gpu_count)
        node_usd, porting = self.purchase.node_usd(gpu), self.porting_usd.get(gpu.id)
        own, committed, rent = self._totals(gpu, gpu_count, terms.utilization)
        lines = ownership.cost_lines(count, node_usd, gpu.node_kw, terms) | {"porting": porting}
        ways = list(_ranked(own, committed, rent))
        card_hours = gpu_count * ownership.used_hours(terms)
        return TcoRow(
            gpu=gpu.id,
            gpu_count=gpu_count,
            cheapest=ways[0] if len(ways) > 1 else None,
            own_usd=own,
            committed_usd=committed,
            rent_usd=rent,
            own_usd_per_gpu_hour=None if own is None else (own - (porting or 0)) / card_hours,
            lines_usd={
                line: None if usd is None else _cents(usd)
                for line, usd in lines.items()
                if usd is not None or line in ESSENTIAL_LINES
            },
            not_included=[line for line, usd in lines.items() if usd is None],
            price=self.rent.price(gpu),
            committed_price=self.committed.price(gpu),
            nodes=count,
            node_price_usd=node_usd,
            **self._break_evens(gpu, gpu_count),
            **self._facility(gpu, count),
        )

    def _break_evens(self, gpu: GPU, gpu_count: int) -> dict[str, Any]:
        rent, committed = (_usd_per_hour(book.price(gpu), gpu_count) for book in (self.rent, self.committed))
        usd, kw, terms = self.purchase.node_usd(gpu), gpu.node_kw, self.purchase.ownership(gpu)
        own = None
        if rent and usd and kw:
            own = ownership.break_even_utilization(nodes(gpu, gpu_count), usd, kw, terms, rent)
        commit = committed / rent if rent and committed and committed < rent else None
        return {"break_even_utilization": own, "committed_break_even_utilization": commit}

    def _facility(self, gpu: GPU, count: int) -> dict[str, Any]:
        terms, node_kw = self.purchase.common, gpu.node_kw
        kw = node_kw and node_kw * count
        return {
            "power_kw": kw,
            "facility_kw": kw and kw * terms.pue,
            "energy_kwh": kw and ownership.mean_facility_kw(kw, terms) * terms.years * HOURS_PER_YEAR,
            "racks": node_kw and ownership.racks(count, node_kw, self.rack_kw),
            "cooling": gpu.cooling,
            "cooling_tons": kw and kw / ownership.KW_PER_TON,
        }


def _usd_per_hour(price: Price | None, gpu_count: int) -> float | None:
    return None if price is None else price.usd_per_gpu_hour * rented_cards(price, gpu_count)


def _cents(usd: float) -> float:
    return round(usd, 2)
