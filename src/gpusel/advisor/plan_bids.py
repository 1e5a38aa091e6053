"""Each workload's answer in one common form, so that services, batch jobs and training runs add up."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gpusel.advisor.prices import PriceBook
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.rows import RecommendRow
from gpusel.advisor.training.brief import Brief
from gpusel.advisor.training.candidate import Candidate
from gpusel.advisor.training.ranking import score
from gpusel.advisor.training.row import TrainRow
from gpusel.specs.gpu import GPU
from gpusel.specs.results import Range
from gpusel.units import HOURS_PER_YEAR, plural


class Span(NamedTuple):
    """How much of a workload the horizon holds."""

    years: float
    runs_per_year: float | None = None

    @property
    def hours(self) -> float:
        return self.years * HOURS_PER_YEAR

    @property
    def runs(self) -> float:
        return self.runs_per_year * self.years if self.runs_per_year else 1


class Bid(NamedTuple):
    """One kind of GPU for one workload."""

    gpu: str
    gpu_count: int
    layout: str
    score: float  # what the workload's own answer ranks by; lower is better
    log_half_width: float  # of its speed
    hours: Range | None  # of one run of a job
    fleet_hours: Range  # billed over the horizon, in hours of this fleet
    usd_per_hour: float | None  # without porting
    porting_usd: float
    purchase_usd: float | None
    power_kw: float | None
    thin_price: bool
    command: str | None = None
    doubts: tuple[str, ...] = ()

    @property
    def usd(self) -> Range | None:
        return self.fleet_hours.times(self.usd_per_hour) if self.usd_per_hour else None

    @property
    def kwh(self) -> float | None:
        return self.power_kw and self.power_kw * self.fleet_hours.value


class Demand(NamedTuple):
    name: str
    task: str
    model: str
    objective: str
    span: Span
    is_sized: bool  # by traffic or by tokens
    ports_alone: bool  # its porting cost is its own, not the plan's
    bids: Sequence[Bid]  # in its own answer's order
    ruled_out: Mapping[str, str]
    too_close_to_call: Sequence[str]
    summary: str
    notes: Sequence[str]  # its own answer's, less those on prices
    gpus: Mapping[str, GPU]  # all that were considered
    prices: PriceBook


def serving_bids(rows: Sequence[RecommendRow], fleets: Sequence[Fleet], span: Span) -> list[Bid]:
    def bid(row: RecommendRow, fleet: Fleet) -> Bid:
        if row.hours:
            billed = row.hours.times(span.runs)
        elif fleet.brief.traffic.arrives:
            cards = Range(value=row.gpu_count, low=row.gpu_count_low, high=row.gpu_count_high)
            billed = cards.times(span.hours / row.gpu_count)
        else:
            billed = _kept_busy(row.capacity_tokens_per_s, rows[0].capacity_tokens_per_s, fleet.brief.objective, span)
        return Bid(
            gpu=row.gpu,
            gpu_count=row.gpu_count,
            layout=f"{plural(row.replicas, 'replica')} of {fleet.layout}",
            score=fleet.score,
            log_half_width=_width(row.capacity_tokens_per_s),
            hours=row.hours,
            fleet_hours=billed,
            usd_per_hour=fleet.option.terms.usd_per_hour(row.gpu_count),
            porting_usd=fleet.porting_usd,
            purchase_usd=row.purchase_usd,
            power_kw=row.power_kw,
            thin_price=bool(row.price and row.price.thin),
            command=row.command,
            doubts=row.doubts,
        )

    return list(map(bid, rows, fleets))


def training_bids(
    rows: Sequence[TrainRow], brief: Brief, gpus: Mapping[str, GPU], prices: PriceBook, span: Span
) -> list[Bid]:
    running = [
        (row, row.gpu_count, row.tokens_per_s_per_gpu.times(row.gpu_count))
        for row in rows
        if row.status == "ok" and row.gpu_count and row.tokens_per_s_per_gpu
    ]
    return [
        Bid(
            gpu=row.gpu,
            gpu_count=count,
            layout=_training_layout(row),
            score=score(brief, Candidate(row, "", porting_usd_per_hour=(row.porting_usd or 0) / span.hours)),
            log_half_width=_width(rate),
            hours=row.hours,
            fleet_hours=row.hours.times(span.runs)
            if row.hours
            else _kept_busy(rate, running[0][2], brief.objective, span),
            usd_per_hour=row.usd_per_hour,
            porting_usd=row.porting_usd or 0,
            purchase_usd=prices.terms(gpus[row.gpu]).purchase_usd(count) if prices.buys else None,
            power_kw=row.power_kw,
            thin_price=bool((price := prices.price(gpus[row.gpu])) and price.thin),
        )
        for row, count, rate in running
    ]


def is_per_token(objective: str) -> bool:
    """Whether a workload of no stated size is ranked for each token, so that its fleets do unequal work."""
    return objective in ("cost", "power")


def _kept_busy(rate: Range, winners_rate: Range, objective: str, span: Span) -> Range:
    """Bills compare only for the same work, which is taken to be all that the winner can do."""
    if is_per_token(objective):
        return rate.into(winners_rate.value * span.hours)
    return Range(value=span.hours, low=span.hours, high=span.hours)


def _width(rate: Range) -> float:
    # The high end may be cut off at the hardware's limit.
    return math.log(rate.value / rate.low)


def _training_layout(row: TrainRow) -> str:
    degrees = [f"{word.upper()}{n}" for word in ("tp", "pp", "cp", "dp", "ep") if (n := getattr(row, word)) != 1]
    return " ".join([str(row.framework), *degrees])
