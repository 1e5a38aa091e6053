"""Each workload's answer in one common form, so that services, batch jobs and training runs add up."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gpusel.advisor.close_calls import Call, Contender, call, speed_width
from gpusel.advisor.limits import Pricing, in_blocks
from gpusel.advisor.prices.book import PriceBook
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.rows import RecommendRow
from gpusel.advisor.training.candidate import Candidate
from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.ranking import score
from gpusel.advisor.training.row import TrainRow
from gpusel.engine.ownership import annuity_years
from gpusel.specs.gpu import GPU
from gpusel.specs.price import Price
from gpusel.specs.results import Range
from gpusel.text import plural
from gpusel.units import HOURS_PER_YEAR

_ONE = Range(value=1, low=1, high=1)


class Span(NamedTuple):
    """How much of a workload the horizon holds."""

    years: float
    runs_per_year: float | None = None
    discount_rate: float = 0

    @property
    def hours(self) -> float:
        return self.years * HOURS_PER_YEAR

    @property
    def runs(self) -> float:
        return self.runs_per_year * self.years if self.runs_per_year else 1

    @property
    def present_share(self) -> float:
        """What a dollar, paid in even parts throughout, is worth today."""
        return annuity_years(self.years, self.discount_rate) / self.years


class Bid(NamedTuple):
    """One GPU type for one workload."""

    gpu: str
    gpu_count: int
    layout: str
    score: float  # what the workload's own answer ranks by; lower is better
    log_half_width: float  # of its speed
    hours: Range | None  # of one run of a job
    working_hours: float  # over the horizon, in hours of this fleet
    billed_hours: Range  # likewise, and discounted as dollars are
    usd_per_hour: float | None  # of use, without porting
    usd_per_month: float | None  # None for a job that pays by the run
    held_as: str | None  # owned or committed, for a job whose cards are paid for between its runs
    porting_usd: float
    purchase_usd: float | None
    power_kw: float | None
    price: Price | None
    command: str | None = None
    doubts: tuple[str, ...] = ()
    may_miss_targets: bool = False

    @property
    def usd(self) -> Range | None:
        return self.billed_hours.times(self.usd_per_hour) if self.usd_per_hour else None

    @property
    def kwh(self) -> float | None:
        return self.power_kw and self.power_kw * self.working_hours


class WorkloadResult(NamedTuple):
    name: str
    task: str
    model: str
    objective: str
    span: Span
    is_sized: bool  # by traffic or by tokens
    ports_alone: bool  # its porting cost is its own, not the plan's
    bids: Sequence[Bid]  # the best first
    own_winner: str | None  # of its own answer, which its notes speak of
    lacking: Sequence[str]  # GPUs that could not be compared, for want of a figure
    ruled_out: Mapping[str, str]
    too_close_to_call: Sequence[str]
    summary: str
    notes: Sequence[str]  # its own answer's, less those on prices
    gpus: Mapping[str, GPU]  # all that were considered
    prices: PriceBook

    @property
    def holds_cards(self) -> bool:
        """If so its own answer, which charges a job for its hours, is not the plan's."""
        return any(bid.held_as for bid in self.bids)


def serving_bids(rows: Sequence[RecommendRow], fleets: Sequence[Fleet], prices: PriceBook, span: Span) -> list[Bid]:
    def bid(row: RecommendRow, fleet: Fleet) -> Bid:
        cards = Range(value=row.gpu_count, low=row.gpu_count_low, high=row.gpu_count_high)
        size = cards.times(1 / row.gpu_count)
        if not (row.hours or fleet.query.traffic.arrives):
            size = _kept_busy(row.capacity_tokens_per_s, rows[0].capacity_tokens_per_s, fleet.query.objective)
        return Bid(
            gpu=row.gpu,
            gpu_count=row.gpu_count,
            layout=f"{plural(row.replicas, 'replica')} of {fleet.layout}",
            score=fleet.score,
            log_half_width=fleet.log_half_width,
            porting_usd=fleet.porting_usd,
            purchase_usd=row.purchase_usd,
            power_kw=row.power_kw,
            price=row.price,
            command=row.command,
            doubts=row.doubts,
            may_miss_targets=row.may_miss_targets,
            **_billing(prices, fleet.priced.setup.gpu, row.gpu_count, size, row.hours, span),
        )

    return list(map(bid, rows, fleets))


def training_bids(
    rows: Sequence[TrainRow], query: TrainQuery, gpus: Mapping[str, GPU], prices: PriceBook, span: Span
) -> list[Bid]:
    running = [
        (row, row.gpu_count, row.tokens_per_s_per_gpu.times(row.gpu_count))
        for row in rows
        if row.status == "ok" and row.gpu_count and row.tokens_per_s_per_gpu
    ]

    def bid(row: TrainRow, count: int, rate: Range) -> Bid:
        gpu = gpus[row.gpu]
        if row.hours:
            size = _in_time(row.hours, count, query, prices.pricing(gpu))
        else:
            size = _kept_busy(rate, running[0][2], query.objective)
        return Bid(
            gpu=row.gpu,
            gpu_count=count,
            layout=_training_layout(row),
            score=score(query, Candidate(row, "", porting_usd_per_hour=(row.porting_usd or 0) / span.hours)),
            log_half_width=speed_width(rate),
            porting_usd=row.porting_usd or 0,
            purchase_usd=prices.pricing(gpu).purchase_usd(count) if prices.buys else None,
            power_kw=row.power_kw,
            price=prices.price(gpu),
            **_billing(prices, gpu, count, size, row.hours, span),
        )

    return [bid(*each) for each in running]


def _billing(prices: PriceBook, gpu: GPU, count: int, size: Range, hours: Range | None, span: Span) -> dict[str, Any]:
    """`size` is how many of this fleet the work takes, and `hours` one run of a job."""
    pricing = prices.pricing(gpu)
    hourly, held_as = pricing.usd_per_hour(count), prices.held_as(gpu) if hours else None
    throughout = size.times(span.hours * pricing.utilization)
    working = hours.times(span.runs) if hours else throughout
    by_the_run = hours and not held_as
    if by_the_run:
        # A job that is run once is run at the start.
        billed = working.times(span.present_share if span.runs_per_year else 1)
    else:
        overrun = max(working.value / span.hours, 1) if hours else 1
        billed = throughout.times(overrun * span.present_share)
    return {
        "hours": hours,
        "working_hours": working.value,
        "billed_hours": billed,
        "usd_per_hour": hourly,
        "usd_per_month": pricing.usd_per_month(hourly) if hourly and not by_the_run else None,
        "held_as": held_as,
    }


def _in_time(hours: Range, count: int, query: TrainQuery, pricing: Pricing) -> Range:
    """At the slow end, the deadline takes more cards in proportion. Memory may not allow fewer at the other."""
    if query.gpu_count or not query.deadline_hours or hours.high <= query.deadline_hours:
        return _ONE
    needed, node = math.ceil(count * hours.high / query.deadline_hours), pricing.gpu.gpus_per_node
    return Range(value=1, low=1, high=in_blocks(needed, node if needed > node else query.limits.block(pricing)) / count)


def by_bill(bids: Sequence[Bid], gpus: Mapping[str, GPU], prefer_vendor: str | None) -> tuple[list[Bid], Call]:
    """Ranked by the cost over the horizon."""
    scored = [bid._replace(score=bid.usd.value + bid.porting_usd if bid.usd else math.inf) for bid in bids]
    scored.sort(key=lambda bid: (bid.score, bid.gpu_count, bid.gpu))
    contenders = [Contender(bid.gpu, gpus[bid.gpu].vendor, bid.score, bid.log_half_width, bid.price) for bid in scored]
    called = call(contenders, "cost", prefer_vendor)
    return called.ordered(scored), called


def is_per_token(objective: str) -> bool:
    """Whether a workload of no stated size is ranked for each token, so that its fleets do unequal work."""
    return objective in ("cost", "power")


def _kept_busy(rate: Range, winners_rate: Range, objective: str) -> Range:
    """Bills compare only for the same work, which is taken to be all that the winner can do."""
    return rate.into(winners_rate.value) if is_per_token(objective) else _ONE


def _training_layout(row: TrainRow) -> str:
    degrees = [f"{word.upper()}{n}" for word in ("tp", "pp", "cp", "dp", "ep") if (n := getattr(row, word)) != 1]
    return " ".join([str(row.framework), *degrees])
