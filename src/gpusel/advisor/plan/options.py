"""Every way of placing each workload that the integer program may choose from."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.plan.booking import Booking
from gpusel.advisor.plan.hours import Day, hours_a_day, in_window, start_hours, taking_turns
from gpusel.advisor.plan.pools import PlanOption, SharedPool
from gpusel.advisor.plan.sizing import Sharing
from gpusel.advisor.plan.workload import WorkloadResult
from gpusel.engine.cost import server_kw
from gpusel.specs.price import Offer, Price
from gpusel.units import HOURS_PER_DAY

# Past these, a finer choice costs more time than it could save money.
_MOST_WINDOWS = 500  # of all the jobs together
_MOST_SERVICE_SPLITS = 64  # between owned and rented cards
_MOST_JOB_SPLITS = 3


def options_of(workloads: Sequence[WorkloadResult], sharing: Sharing) -> list[PlanOption]:
    if not sharing.applies:
        (alone,) = workloads
        bookings = _sizes(alone) if any(booking.outlasts_horizon for booking in alone.bookings) else alone.bookings
        return [_apart(alone, booking) for booking in bookings]
    placer = _Placer(workloads, sharing)
    return [
        option for workload in workloads for booking in _sizes(workload) for option in placer.options(workload, booking)
    ]


def _sizes(workload: WorkloadResult) -> list[Booking]:
    distinct: dict[Hashable, Booking] = {}
    for booking in (*workload.bookings, *workload.other_sizes):
        for pricing in (booking.pricing, *_other_quotes(booking)):
            key = (booking.gpu.id, booking.gpu_count, booking.layout, str(pricing.price), pricing.minimum)
            if key not in distinct:
                distinct[key] = booking if pricing is booking.pricing else replace(booking, pricing=pricing)
    return list(distinct.values())


def _other_quotes(booking: Booking) -> list[Pricing]:
    """The lowest rate may have a minimum that is too large for a pool, or a term that is too long for the plan."""
    if not (booking.price and booking.price.from_user):
        return []
    quotes, name = booking.book.offers(booking.gpu), booking.price.price_list
    worth_trying: dict[Hashable, Offer] = {}
    for quote in sorted(quotes, key=lambda quote: quote.usd):
        worth_trying.setdefault((quote.kind, quote.min_gpus, quote.term_months), quote)
    return [booking.pricing._replace(price=Price.of(quotes, name, quote)) for quote in worth_trying.values()]


def _apart(workload: WorkloadResult, booking: Booking) -> PlanOption:
    day = booking.cards_by_hour if booking.autoscales else _all_day(booking.gpu_count)
    return PlanOption(workload=workload, booking=booking, apart=day)


def _all_day(cards: int) -> Day:
    return (cards,) * HOURS_PER_DAY


def _is_kept(booking: Booking) -> bool:
    return bool(booking.held_as) or booking.pricing.is_bought


class _Placer:
    def __init__(self, workloads: Sequence[WorkloadResult], sharing: Sharing) -> None:
        self.markets: dict[Hashable, SharedPool] = {}
        self.owned: dict[str, SharedPool] = {}
        for gpu, cards in sharing.inventory.items():
            if users := [(workload, booking) for workload in workloads if (booking := workload.booking(gpu))]:
                self.owned[gpu] = self._inventory(*max(users, key=lambda user: _claim(*user)), cards)
        self.turn_takers = taking_turns([workload.asked for workload in workloads])
        services = [workload.bookings[0] for workload in workloads if not workload.asked.is_job]
        self.service_load = [sum(each.cards_by_hour[hour] for each in services) for hour in range(HOURS_PER_DAY)]
        jobs = [booking for workload in workloads if workload.asked.is_job for booking in _sizes(workload)]
        windows = HOURS_PER_DAY * sum(map(self._placings, jobs))
        self.step = next((step for step in (1, 2, 3, 4) if windows / step <= _MOST_WINDOWS), 6)
        self.splits_jobs = windows / self.step <= _MOST_WINDOWS
        if not sharing.has_neighbours:
            self.step = HOURS_PER_DAY

    def options(self, workload: WorkloadResult, booking: Booking) -> Iterator[PlanOption]:
        owned, may_add = self.owned.get(booking.gpu.id), booking.gpu.id not in workload.asked.only_if_owned
        market = self._market(booking) if may_add and workload.asked.is_sized and not booking.overruns else None
        if market and market.is_kept:
            yield from self._on(market, workload, booking, booking.gpu_count)
        elif market and not booking.hours and booking.pricing.minimum > 1:
            yield PlanOption(workload=workload, booking=booking, pool=market, pooled=_all_day(booking.gpu_count))
            if booking.autoscales:
                yield _apart(workload, booking)
        elif may_add:
            yield _apart(workload, booking)
        if owned and owned is not market and not booking.overruns:
            may_rent_the_rest = may_add and workload.asked.is_sized and not _is_kept(booking)
            may_rent_the_rest &= self.splits_jobs or not booking.hours
            for cards in _owned_shares(booking, owned.owned) if may_rent_the_rest else [booking.gpu_count]:
                if cards <= owned.owned:
                    yield from self._on(owned, workload, booking, cards)

    def _placings(self, job: Booking) -> int:
        """On a pool, for each start hour."""
        if _is_kept(job):
            return bool(job.price or job.gpu.id in self.owned)
        owned = self.owned[job.gpu.id].owned if job.gpu.id in self.owned else 0
        return sum(cards <= owned for cards in _owned_shares(job, owned))

    def _on(self, pool: SharedPool, workload: WorkloadResult, booking: Booking, cards: int) -> Iterator[PlanOption]:
        """With so many of its cards on the pool, and the rest rented."""
        option, rest = partial(PlanOption, workload=workload, booking=booking, pool=pool), booking.gpu_count - cards
        if booking.hours is None:
            day = booking.cards_by_hour
            if booking.autoscales:
                yield option(pooled=tuple(min(n, cards) for n in day), apart=tuple(max(n - cards, 0) for n in day))
            else:
                yield option(
                    pooled=tuple(booking.with_rack_leftovers(max(n - rest, 0)) for n in day), apart=_all_day(rest)
                )
            return
        asked = workload.asked
        run_hours = booking.hours.value / (1 - asked.headroom)
        hours = hours_a_day(run_hours, asked.deadline_hours, asked.horizon.hours_between_runs)
        step = self.step if booking.price or pool.owned else HOURS_PER_DAY
        for start in start_hours(self.service_load, hours, step):
            yield option(
                pooled=in_window(booking.with_rack_leftovers(cards), start, hours),
                apart=_all_day(rest),
                start_hour=start,
                takes_turns=workload.name in self.turn_takers,
            )

    def _market(self, booking: Booking) -> SharedPool:
        """Workloads share a pool where they would pay the same for its cards."""
        pool = SharedPool(pricing=booking.pricing, billed_hours=booking.hours_throughout, is_kept=_is_kept(booking))
        return self.markets.setdefault(_terms(booking), pool)

    def _inventory(self, workload: WorkloadResult, booking: Booking, cards: int) -> SharedPool:
        """Cards that are bought join those that are owned. Rented ones stand elsewhere."""
        terms, can_add = workload.asked.query.prices.purchase.common, _claim(workload, booking)[0]
        kw = server_kw(booking.gpu, 1) or 0
        usd_per_hour = kw * terms.pue * terms.electricity_usd_per_kwh * booking.horizon.present_share
        pool = replace(self._market(booking), owned=cards, can_add=can_add, owned_usd_per_hour=usd_per_hour)
        if can_add:
            self.markets[_terms(booking)] = pool
        return pool


def _terms(booking: Booking) -> Hashable:
    pricing = booking.pricing
    return pricing.gpu.id, str(pricing.price), pricing.minimum, pricing.node_price_usd, booking.hours_throughout


def _claim(workload: WorkloadResult, booking: Booking) -> tuple[bool, float]:
    """Whose terms the inventory's pool takes: one that adds to it for good, and for longest."""
    return _is_kept(booking) and booking.gpu.id not in workload.asked.only_if_owned, booking.horizon.years


def _owned_shares(booking: Booking, owned: int) -> list[int]:
    """In whole replicas, since one cannot stand half in the user's hall and half in a cloud."""
    unit = booking.replica_cards
    replicas = min(owned, booking.gpu_count) // unit
    step = max(math.ceil(replicas / (_MOST_JOB_SPLITS if booking.hours else _MOST_SERVICE_SPLITS)), 1)
    return sorted({booking.gpu_count, *(count * unit for count in range(replicas, 0, -step))})
