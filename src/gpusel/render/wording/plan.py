"""A plan in words."""

from collections.abc import Iterator, Mapping, Sequence

from gpusel.advisor.plan.decision import PlanAdvice
from gpusel.advisor.plan.rows import PoolRow, Total
from gpusel.advisor.plan.worth import LEAST_SAVING
from gpusel.render.wording import worded
from gpusel.render.wording.limits import amount
from gpusel.render.wording.notes import reasons_by_gpu
from gpusel.specs.results import Rejection
from gpusel.text import by_text, dollars, in_years, listed, plural, rounded, sentence, verb

SENTENCES = {
    "smallest_cluster": (
        "On owned or committed cards, a job gets the smallest cluster that meets its deadline, if it has one."
    ),
    "implied_deadline": (
        "With {runs:g} runs a year and no `deadline_hours`, the deadline is taken as the {hours:,g} hours from one "
        "run to the next."
    ),
    "moved_by_porting": "{workloads:and}: asked alone, {name} would win, since one workload would pay for the porting.",
    "unsized": (
        "{workload}: no amount of work is given, so it is taken to keep {gpu_count:,} x {name} busy throughout. "
        "Other GPUs are billed for the same tokens. Give `{option}` for a real bill."
    ),
    "overruns": "{workload}: its runs take longer than {years:years}; all are counted in full.",
    "counted_once": (
        "{workloads:and}: counted once, beside services that run throughout; give `runs_per_year` if it repeats."
    ),
    "may_outgrow": "If {name} is as slow as our error allows, the work on your {owned:,} cards would need {cards:,}.",
    "divide": (
        "Your {cards:,} spare {name} could take about {share:.0%} of the traffic of {workload}. A workload runs on one "
        "GPU type, so list that share as a workload of its own."
    ),
    "take_turns": "{workloads:and} take turns on the same cards, so start them on different days.",
    "paused": "{workloads:and}: a run is paused and resumed each day, and the time lost to that is not counted.",
    "lends_cards": "{workloads:and}: replicas must be scaled down in quiet hours, since other work then has the cards.",
    "keeps_peak": (
        "{workloads:and}: the cards for the peak are kept all day. Give `daily_load`, and jobs can use the quiet hours."
    ),
    "outlasts": "The commitment to {name} runs past the plan's end, and is billed for all of its {months:g} months.",
    "not_proven": "The search was cut short, and a plan up to {gap:.0%} cheaper may exist.",
    "inventory_too_small": "some workload runs only on cards that you own, and you own too few; add that GPU to `gpu`",
}
_MAX_NAMED = 4
_VERBS = {"bought": "buy", "committed": "commit to", "rented": "rent"}


def over_limit(limit: str, allowed: float, needed: float | None, gpus: Sequence[str] | None) -> str:
    if needed is None:
        return f"`{limit}` cannot be checked, since a price or a power figure is missing for every GPU that would do"
    return (
        f"the workloads together need at least {amount(limit, needed)} (on {listed(gpus or ())}), and `{limit}` "
        f"allows {amount(limit, allowed)}"
    )


def limits_conflict(limits: Mapping[str, float]) -> str:
    return f"each of {listed(f'`{limit}`' for limit in limits)} can be kept alone, but not all together"


def unused_cards(name: str, cards: int, can_run: bool) -> str:
    why = "no whole workload is better off on them" if can_run else "no workload can run on them"
    return f"Your {cards:,} {name} are not used: {why}."


def owned_cost(without_power: Sequence[str]) -> str:
    text = "The cards that you own are billed only for their electricity"
    if without_power:
        text += f", which is unknown for {listed(without_power)} (give `node_kw={without_power[0]}=KW`)"
    return f"{text}."


def held_cards(workload: str, held_as: str, years: float, busy: float, powered_for: float | None) -> str:
    text = (
        f"{workload}: its cards are {held_as}, so they are billed for all of {in_years(years)}, though its runs fill "
        f"{rounded(100 * busy, 2)}% of the hours."
    )
    if powered_for:
        text += f" Their electricity is for {powered_for:.0%} use; give `utilization` for another share."
    return text


def porting(usd: float, vendors: Sequence[str]) -> str:
    text = f"The total includes {dollars(usd)} of porting, paid once. The workloads' own bills leave it out."
    if len(vendors) > 1:
        text += f" It must cover {listed(vendors)}."
    return text


def summary(advice: PlanAdvice, years: float, own_summary: str) -> str:
    """`own_summary` is that of the only workload's own answer, where that says it all."""
    mix = advice.mix
    if unmet := [workload.name for workload in advice.workloads if not workload.bookings]:
        which = f"workload{'s' if len(unmet) > 1 else ''} {listed(unmet, most=_MAX_NAMED)}"
        return f"No GPU can run the {which} as asked, so the plan has no total."
    if mix is None:
        return f"No plan keeps within the limits: {'; '.join(map(worded, advice.shortages))}."
    over = f"over {in_years(years)}"
    if any(workload.asked.horizon.discount_rate for workload in advice.workloads):
        over += ", as a present value"
    if advice.is_own_answer:
        return own_summary + (f" It comes to about {_usd(mix.usd.value)} {over}." if mix.usd else "")
    sentences = [_placing(advice, mix), _adding(advice, mix, over), _mixing(advice, mix), *_hedges(advice)]
    return " ".join(filter(None, sentences))


def why(advice: PlanAdvice) -> Iterator[str]:
    """What sharing and the limits did, and how sure the choice is."""
    if (plan := advice.plan) is None or advice.mix is None:
        return
    for pool, users in plan.users.items():
        smallest = [min(max(user.pooled), (user.workload.booking(pool.gpu.id) or user).gpu_count) for user in users]
        apart = sum(map(pool.pricing.billed_cards, smallest))
        if len(users) > 1 and (shared := pool.pricing.billed_cards(plan.peaks[pool])) < apart:
            yield f"By sharing nodes and hours, the workloads on {pool.gpu.id} need {shared:,} cards, not {apart:,}."
    for cards in advice.pools:
        quotes = [price for price in cards.prices if price.provider and price.from_user]
        yield from (f"A card-hour of {cards.gpu} is {price}." for price in quotes)
    if limits := advice.sharing.limits.given:
        used = [
            f"{amount(limit, getattr(plan.usage, limit))} of the {amount(limit, allowed)} that `{limit}` allows"
            for limit, allowed in limits.items()
        ]
        yield f"It uses {listed(used)}."
    if len(advice.mix.gpus) == 1 and advice.too_close:
        rivals = listed(advice.too_close[1:], "or")
        yield f"Within our error, {rivals} could do as well. A quote (`price`) or a pilot would settle it."
    elif len(advice.mix.gpus) > 1:
        row = max(advice.rows, key=lambda row: row.usd.value if row.usd else 0)
        if row.too_close_to_call and row.gpu not in advice.sharing.inventory:
            yield f"Within our error, {listed(row.too_close_to_call, 'or')} could do as well for {row.workload}."


def rejections(advice: PlanAdvice) -> Iterator[Rejection]:
    """Why each of the other GPU types cannot be the only one."""
    reasons = {
        workload.name: dict.fromkeys(workload.unpriced, "it has no price") | reasons_by_gpu(workload.ruled_out)
        for workload in advice.workloads
    }
    over_limits = reasons_by_gpu(advice.over_limits)
    singles = {single.gpus[0] for single in advice.single_types}
    for gpu in dict.fromkeys(gpu.id for workload in advice.workloads for gpu in workload.asked.gpus):
        unmet = [workload.name for workload in advice.workloads if not workload.booking(gpu)]
        by_reason = by_text((name, reasons[name].get(gpu, "not among its GPUs")) for name in unmet)
        if len(by_reason) == 1 and len(unmet) == len(advice.workloads) > 1:
            yield Rejection(gpu=gpu, reason=next(iter(by_reason)))
        elif by_reason:
            text = "; ".join(f"for {listed(names, most=_MAX_NAMED)}, {reason}" for reason, names in by_reason.items())
            yield Rejection(gpu=gpu, reason=text)
        elif gpu in over_limits:
            yield Rejection(gpu=gpu, reason=over_limits[gpu])
        elif advice.mix and gpu not in singles:
            yield Rejection(gpu=gpu, reason="you own too few, and it is not among the GPUs to add")


def _placing(advice: PlanAdvice, mix: Total) -> str:
    rows = advice.rows
    if len(rows) == 1:
        return f"Run {rows[0].workload} on {rows[0].gpu_count:,} x {rows[0].gpu}."
    if len(mix.gpus) == 1:
        return f"Run everything on {mix.gpus[0]}."
    used = [pool for pool in advice.pools if pool.workloads]
    if len(rows) > _MAX_NAMED:
        return f"Run {listed(f'{_count(pool)} on {pool.gpu}' for pool in used)}."
    return f"Run {', and '.join(f'{listed(pool.workloads)} on {pool.gpu}' for pool in used)}."


def _count(pool: PoolRow) -> str:
    return plural(len(pool.workloads), "workload") if len(pool.workloads) > 1 else pool.workloads[0]


def _adding(advice: PlanAdvice, mix: Total, over: str) -> str:
    actions = [f"{doing} {listed(cards)}" for doing, cards in by_text(_kept_cards(advice)).items()]
    if mix.purchase_usd and len(actions) == 1:
        actions[0] += f" for {_usd(mix.purchase_usd)}"
    if for_runs := [_cards_for_runs(pool) for pool in advice.pools if pool.added_for_runs]:
        actions.append(f"rent {listed(for_runs)} only while jobs run")
    if not actions:
        powers = [option.gpu.node_kw for option in advice.options]
        if mix.usd is None or mix.porting_usd or None in powers:
            return "The cards that you own are enough."
        return f"The cards that you own are enough. Their electricity is about {_usd(mix.usd.value)} {over}."
    if mix.usd is None:
        bill = "A price is missing, so the bill is unknown"
    elif _buys_at_rents(advice):
        bill = (
            f"Renting them would cost about {_usd(mix.usd.value)} {over}; `price_list=owned` gives the cost of owning"
        )
    else:
        bill = f"In all it costs about {_usd(mix.usd.value)} {over}"
    return f"{sentence(', and '.join(actions))} {bill}."


def _buys_at_rents(advice: PlanAdvice) -> bool:
    """Under a budget, cards are bought but may still be priced by their rent."""
    adding = {pool.gpu for pool in advice.pools if pool.added}
    bookings = [option.booking for option in advice.options if option.gpu.id in adding]
    return any(booking.pricing.is_bought and booking.price and not booking.held_as for booking in bookings)


def _cards_for_runs(pool: PoolRow) -> str:
    has_others = pool.owned or pool.added > pool.added_for_runs
    return f"{pool.added_for_runs:,} {'more ' if has_others else ''}{pool.gpu}"


def _kept_cards(advice: PlanAdvice) -> Iterator[tuple[str, str]]:
    following_load = {row.gpu for row in advice.rows if row.follows_load}
    for pool in advice.pools:
        if cards := pool.added - pool.added_for_runs:
            doing = listed((_VERBS[each] for each in pool.added_as), "or")
            up_to = "up to " if pool.gpu in following_load else ""
            yield f"{up_to}{cards:,} {'more ' if pool.owned else ''}{pool.gpu}", doing


def _mixing(advice: PlanAdvice, mix: Total) -> str:
    plan, declined = advice.plan, advice.declined
    if declined and plan and (len(mix.gpus) == 1 or advice.sharing.inventory):
        others = listed((gpu for gpu in declined.gpus if gpu not in mix.gpus), most=2) or "more GPU types"
        if not 0 < (saving_usd := plan.spent_usd - declined.spent_usd) < plan.spent_usd:
            return f"Any gain from using {others} as well is within our error."
        share = saving_usd / plan.spent_usd
        saving = f"{'only ' if share < LEAST_SAVING else ''}{_usd(saving_usd, 2)} ({rounded(100 * share, 2)}%)"
        return (
            f"Using {others} as well might save {saving if share >= 0.01 else 'under 1%'}, which is within our error."
        )
    if len(mix.gpus) == 1 or advice.sharing.inventory:
        return ""
    if not advice.single_types:
        return f"No single GPU type can run them all{' within the limits' if advice.over_limits else ''}."
    single = advice.single_types[0]
    return f"The best single GPU type is {single.gpus[0]}; {_gap(advice, mix, single)}."


def _hedges(advice: PlanAdvice) -> Iterator[str]:
    if unsure := [row.workload for row in advice.rows if row.may_miss_targets]:
        yield f"The fleet for {listed(unsure, most=_MAX_NAMED)} is within our error of missing its targets."
    lacking = {gpu for workload in advice.workloads for gpu in workload.lacking}
    lacking |= {out.gpu for out in advice.over_limits if out.lacks_a_figure}
    lacking -= advice.sharing.inventory.keys()
    compared = {booking.gpu.id for workload in advice.workloads for booking in workload.bookings} - lacking
    if lacking and compared and any(pool.added for pool in advice.pools):
        yield (
            f"{plural(len(compared), 'GPU type')} could be compared; {len(lacking)} more {verb(len(lacking), 'lack')} "
            "a price or a power figure."
        )


def _gap(advice: PlanAdvice, mix: Total, single: Total) -> str:
    if advice.basis == "gpu-count":
        fewer = single.gpu_count - mix.gpu_count
        return f"mixing saves {amount('max_gpus', fewer) if fewer > 0 else 'no GPUs'}"
    if advice.basis == "power" and mix.kwh and single.kwh:
        return f"mixing saves {max(1 - mix.kwh / single.kwh, 0):.0%} of the energy"
    if advice.basis == "shortfall" and single.shortfall is not None:
        return f"on it a workload is up to {single.shortfall:.0%} behind on its objective"
    if advice.basis != "cost" or advice.saving_usd is None or single.usd is None:
        return "a price or a power figure is missing, so what mixing saves is unknown"
    usd = f"{_usd(abs(advice.saving_usd), 2)} ({rounded(100 * abs(advice.saving_usd) / single.usd.value, 2)}%)"
    return f"mixing saves {usd}" if advice.saving_usd >= 0 else f"your preferred vendor makes the mix cost {usd} more"


def _usd(usd: float, digits: int = 3) -> str:
    return f"${rounded(usd, digits)}" if usd >= 100 else dollars(usd)
