"""Own, commit or rent: one fleet of each GPU type, as a row of figures."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from gpusel.advisor.money.book import PriceBook, Purchase
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.tco.rows import TcoRow
from gpusel.advisor.tco.terms import Cards, Term
from gpusel.advisor.tco.ways import Ways
from gpusel.engine import ownership
from gpusel.engine.cost import nodes
from gpusel.specs.gpu import GPU
from gpusel.specs.ownership import Ownership
from gpusel.specs.results import Range
from gpusel.units import HOURS_PER_YEAR, SECONDS_PER_HOUR

# Without one of these lines there is no total, since a partial sum would look cheap.
ESSENTIAL_LINES = ("hardware", "electricity")


class CostLine(NamedTuple):
    """A total in dollars, which is a straight line from no use to full use."""

    idle_usd: float
    full_usd: float


class Curves(NamedTuple):
    own: CostLine | None
    commit: CostLine | None
    rent: CostLine | None


@dataclass(frozen=True)
class Costing:
    rent: PriceBook
    committed: PriceBook
    porting_usd: Mapping[str, float]  # by GPU id; paid however the GPUs are got
    rack_kw: float

    @property
    def purchase(self) -> Purchase:
        return self.rent.purchase

    def ways(self, cards: Cards) -> Ways:
        cards = cards._replace(gpu=self.purchase.gpu(cards.gpu))
        return Ways(cards, self.rent, self.committed, self.porting_usd.get(cards.gpu.id, 0))

    def row(self, ways: Ways) -> TcoRow:
        row, fleet = self._row(ways), ways.cards
        if fleet.output_tokens_per_s is None:
            return row
        counts = (fleet.gpu_count_low or fleet.gpu_count, fleet.gpu_count_high or fleet.gpu_count)
        ends = [self._row(self.ways(fleet.resized(count))) for count in counts]
        terms = self.purchase.common
        millions_an_hour = fleet.output_tokens_per_s * SECONDS_PER_HOUR / 1e6

        def per_million(name: str, hours: float) -> Range | None:
            value, *at_ends = (getattr(each, name) for each in (row, *ends))
            if value is None:
                return None
            amount = Range(value=value, low=min(value, *at_ends), high=max(value, *at_ends))
            return amount.times(1 / (millions_an_hour * hours))

        # Tokens are discounted as dollars are, so that a rent gives the same cost a token at any rate.
        update: dict[str, Any] = {
            f"{total}_per_million_output_tokens": per_million(total, ownership.used_hours(terms))
            for total in ("own_usd", "committed_usd", "rent_usd", "hybrid_usd")
        }
        hours = terms.years * HOURS_PER_YEAR * terms.utilization
        update["kwh_per_million_output_tokens"] = per_million("energy_kwh", hours)
        sizes = ("output_tokens_per_s", "mean_gpu_count", "gpu_count_low", "gpu_count_high", "may_miss_targets")
        return row.model_copy(update=update | {name: getattr(fleet, name) for name in sizes})

    def _row(self, ways: Ways) -> TcoRow:
        gpu, gpu_count = ways.cards.gpu, ways.cards.gpu_count
        terms, count = ways.ownership(ways.cards), _bought_nodes(ways)
        node_usd, porting = self.purchase.node_usd(gpu), self.porting_usd.get(gpu.id)
        usd = {way: _cents(term.cost) for way, term in ways.terms.items()}
        prices = {way: term.price for way, term in ways.terms.items()}
        own, split = usd.get("own"), ways.best_split
        lines = ownership.cost_lines(count, node_usd, gpu.node_kw, terms) | {"porting": porting}
        card_hours = gpu_count * ownership.used_hours(terms)
        return TcoRow(
            gpu=gpu.id,
            gpu_count=gpu_count,
            cheapest=min(usd, key=usd.__getitem__) if len(usd) > 1 else None,
            own_usd=own,
            committed_usd=usd.get("commit"),
            rent_usd=usd.get("rent"),
            hybrid_usd=_cents(split.cost) if split else None,
            hybrid_owned_gpus=split.owned_gpus if split else None,
            utilization=terms.utilization,
            own_usd_per_gpu_hour=None if own is None else (own - (porting or 0)) / card_hours,
            lines_usd={
                line: None if amount is None else _cents(amount)
                for line, amount in lines.items()
                if amount is not None or line in ESSENTIAL_LINES
            },
            not_included=[line for line, amount in lines.items() if amount is None],
            price=prices.get("rent"),
            committed_price=prices.get("commit"),
            nodes=count,
            node_price_usd=node_usd,
            **_break_evens(ways, terms),
            **self._facility(gpu, count, terms),
        )

    def _facility(self, gpu: GPU, count: int, terms: Ownership) -> dict[str, Any]:
        node_kw = gpu.node_kw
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


def curves(ways: Ways) -> Curves:
    terms = ways.ownership(ways.cards)
    own, commit, rent = (ways.terms.get(way) for way in ("own", "commit", "rent"))
    return Curves(
        own=CostLine(_owning_usd(own, terms, use=0), _owning_usd(own, terms, use=1)) if own else None,
        commit=CostLine(commit.cost, commit.cost) if commit else None,
        rent=CostLine(rent.bill(0), rent.bill(rent.hours / terms.utilization)) if rent else None,
    )


def _owning_usd(term: Term, terms: Ownership, use: float) -> float:
    """Its price holds the cost of the idle hours, and so is true only at the utilization asked for."""
    gpu, node_usd = term.gpu, term.pricing.node_price_usd
    assert node_usd and gpu.node_kw
    servers_usd = ownership.owning_usd(
        nodes(gpu, term.gpu_count), node_usd, gpu.node_kw, terms._replace(utilization=use)
    )
    return servers_usd + term.pricing.porting_usd


def _break_evens(ways: Ways, terms: Ownership) -> dict[str, Any]:
    own, commit, rent = (ways.terms.get(way) for way in ("own", "commit", "rent"))
    owning = committing = None
    if rent and rent.cards_usd_per_hour:
        full_usd_per_hour = rent.cards_usd_per_hour * (rent.cards.gpu_count / rent.cards.mean_gpu_count)
        if own and own.pricing.node_price_usd and own.gpu.node_kw:
            count, node_usd = nodes(own.gpu, own.gpu_count), own.pricing.node_price_usd
            owning = ownership.break_even_utilization(count, node_usd, own.gpu.node_kw, terms, full_usd_per_hour)
        if commit and commit.cards_usd_per_hour:
            share = commit.cards_usd_per_hour * (commit.hours / ownership.paid_hours(terms)) / full_usd_per_hour
            committing = share if share < 1 else None
    return {"break_even_utilization": owning, "committed_break_even_utilization": committing}


def _bought_nodes(ways: Ways) -> int:
    gpu, own = ways.cards.gpu, ways.terms.get("own")
    return nodes(gpu, own.gpu_count if own else Pricing(gpu, None, is_bought=True).billed_cards(ways.cards.gpu_count))


def _cents(usd: float) -> float:
    return round(usd, 2)
