"""A plan: who has each pool's cards in each hour, and what the other plans would cost."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from gpusel.advisor.plan.assignment import Assignment
from gpusel.advisor.plan.decision import PlanAdvice
from gpusel.advisor.plan.pools import PlanOption, SharedPool
from gpusel.errors import NothingToDraw
from gpusel.render.plots import picture
from gpusel.render.plots.picture import BLUE, GREY, INK, LOOKS, Key, Picture, label, sentences
from gpusel.render.plots.split import money_unit
from gpusel.text import in_years, listed, verb
from gpusel.units import HOURS_PER_DAY

MOST_POOLS = 3
MOST_PLANS = 8
_HATCHES = ("", "//", "..", "\\\\", "xx", "--")


def picture_makers(advice: PlanAdvice, years: float) -> list[Callable[[], Picture]]:
    days: list[Callable[[], Picture]] = []
    if (plan := advice.plan) and advice.mix:
        days = [partial(_day, plan, pool) for pool in sorted(plan.users, key=lambda pool: -plan.peaks[pool])]
    if days and advice.mix and advice.mix.usd is None:
        return days[:MOST_POOLS]
    return [*days[:MOST_POOLS], partial(_plans, advice, years)]


def _bands(plan: Assignment, pool: SharedPool) -> dict[str, Sequence[int]]:
    """Steady work lies lowest. Jobs that take turns are one band, and so are the smallest of many workloads."""
    users = sorted(plan.users[pool], key=lambda user: -sum(user.pooled))
    named = [user for user in users if not user.takes_turns]
    if len(named) < len(users) or len(named) > len(LOOKS):
        named = named[: len(LOOKS) - 1]
    named.sort(key=lambda user: (user.booking.hours is not None, min(user.pooled) < max(user.pooled)))
    bands: dict[str, Sequence[int]] = {user.workload.name: user.pooled for user in named}
    if others := [user.workload.name for user in users if user not in named]:
        rest = [cards - sum(user.pooled[hour] for user in named) for hour, cards in enumerate(plan.day(pool))]
        bands[others[0] if len(others) == 1 else f"{len(others)} other workloads"] = rest
    return bands


def _has_cards_apart(option: PlanOption, pool: SharedPool) -> bool:
    return option.gpu.id == pool.gpu.id and option.apart_cards > 0


def _day(plan: Assignment, pool: SharedPool) -> Picture:
    bands, cards = _bands(plan, pool), pool.owned + plan.added(pool)
    styles: list[dict[str, Any]] = [
        {"facecolor": look.color, "edgecolor": "white", "hatch": hatch}
        for look, hatch in zip(LOOKS, _HATCHES, strict=True)
    ]

    def draw(axes: Axes) -> None:
        below = [0] * HOURS_PER_DAY
        for band, style in zip(bands.values(), styles, strict=False):
            axes.bar(range(HOURS_PER_DAY), band, 1, below, align="edge", **style)
            below = [sum(each) for each in zip(below, band, strict=True)]
        axes.axhline(cards, color=INK, linewidth=0.8)
        parts = [f"{count:,} {what}" for what, count in (("owned", pool.owned), ("added", plan.added(pool))) if count]
        picture.remark(axes, " + ".join(parts), 0, cards, (4, 3))
        axes.set(xlim=(0, HOURS_PER_DAY), ylim=(0, 1.12 * cards), xticks=range(0, HOURS_PER_DAY + 1, 4))
        axes.set(xlabel="Hour of the day", ylabel="GPUs at work")
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))

    keys: list[Key] = [(Patch(**style), label(name)) for name, style in zip(bands, styles, strict=False)]
    caption = "The fullest day: every job is running, but for those that take turns. The space under the line is spare."
    if apart := [label(option.workload.name) for option in plan.options if _has_cards_apart(option, pool)]:
        caption += f" Not drawn: the cards outside the pool that {listed(apart, most=3)} {verb(len(apart), 'use')}."
    return Picture(f"A day on the {label(pool.gpu.id)} pool", caption, keys, draw, 2.6)


def _plans(advice: PlanAdvice, years: float) -> Picture:
    if advice.mix is None or advice.mix.usd is None:
        raise NothingToDraw("the plan has no bill; the answer without the picture says why")
    totals = {"This plan": advice.mix}
    totals |= {f"All on {label(each.gpus[0])}": each for each in advice.single_types if each.gpus != advice.mix.gpus}
    priced = [(name, total.usd) for name, total in totals.items() if total.usd]
    bills = dict(priced[:MOST_PLANS])
    per, unit = money_unit(max(bill.high for bill in bills.values()))

    def draw(axes: Axes) -> None:
        for place, bill in enumerate(bills.values()):
            reach = [[(bill.value - bill.low) / per], [(bill.high - bill.value) / per]]
            axes.barh(place, bill.value / per, 0.6, color=GREY if place else BLUE, xerr=reach, ecolor=INK, capsize=3)
        picture.named_rows(axes, list(bills))
        axes.set(xlabel=f"Total, {unit}")

    more = f"These are the best {len(bills)} of {len(priced)}." if len(bills) < len(priced) else ""
    caption = sentences("The lines are the ranges that our error in speed allows.", more)
    return Picture(f"What each plan costs over {in_years(years)}", caption, [], draw, 0.5 + 0.3 * len(bills))
