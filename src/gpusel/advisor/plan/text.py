"""A plan's outcome in words."""

from collections.abc import Iterator, Mapping, Sequence

from gpusel.advisor.limits import amount, of_those_compared
from gpusel.advisor.plan.bids import WorkloadResult, is_per_token
from gpusel.advisor.plan.decision import SHORTFALL, Outcome, Total
from gpusel.text import Note, by_text, dollars, in_years, listed, rounded

_SUMMED_AS = {
    "max_gpus": "gpu_count",
    "max_usd_per_hour": "usd_per_hour",
    "budget_usd": "purchase_usd",
    "max_power_kw": "power_kw",
}
SUMMED_LIMITS = tuple(_SUMMED_AS)
_MOST_NAMED = 4
_LIKE_USE = 0.1  # shares of the hours that differ by less are not worth a remark


def is_own_answer(workloads: Sequence[WorkloadResult], found: Outcome) -> bool:
    """Whether the plan is one workload whose own answer says all that there is to say."""
    first, *others = workloads
    return not (others or first.holds_cards) and found.rows[0].gpu == first.own_winner


def summary(workloads: Sequence[WorkloadResult], found: Outcome, years: float) -> str:
    if found.mix is None:
        unmet = [row.workload for row in found.rows if row.gpu is None]
        return f"No GPU meets {listed(unmet)}, so the plan has no total."
    mix = found.mix
    over = f"over {in_years(years)}" + ", as a present value" * any(each.span.discount_rate for each in workloads)
    if is_own_answer(workloads, found):
        bill = [f"It comes to about {_usd(mix.usd.value)} {over}."] if mix.usd else []
        # A serving answer has its hedges already.
        return " ".join(
            [workloads[0].summary, *bill, *(_hedges(workloads, found) if workloads[0].task == "train" else ())]
        )
    return " ".join([_choice(found, mix, over), *_hedges(workloads, found)])


def _hedges(workloads: Sequence[WorkloadResult], found: Outcome) -> Iterator[str]:
    if unsure := [row.workload for row in found.rows if row.may_miss_targets]:
        yield f"The fleet for {listed(unsure)} is within our error of missing its targets."
    lacking = {gpu for workload in workloads for gpu in workload.lacking}
    compared = {bid.gpu for workload in workloads for bid in workload.bids} - lacking
    if lacking and compared:
        yield f"This ranks first {of_those_compared(len(compared), len(lacking))}."


def _choice(found: Outcome, mix: Total, over: str) -> str:
    bill = f": about {_usd(mix.usd.value)} {over}" if mix.usd else "; a price is missing, so there is no total bill"
    if len(mix.gpus) == 1:
        rivals = f", though it is too close to call against {listed(found.too_close_to_call[1:], most=3)}"
        if len(found.rows) == 1:
            best = f"Run {found.rows[0].workload} on {mix.gpu_count:,} x {mix.gpus[0]}{bill}"
            return f"{best}{rivals * bool(found.too_close_to_call)}."
        best = f"Run everything on {mix.gpus[0]}, {amount('max_gpus', mix.gpu_count)} in all{bill}."
        return f"{best} It is the best for each workload{rivals * bool(found.too_close_to_call)}."
    picks = [f"{row.workload} on {row.gpu_count:,} x {row.gpu}" for row in found.rows]
    best = f"Run {listed(picks) if len(picks) <= _MOST_NAMED else f'a mix of {listed(mix.gpus)}'}{bill}."
    if not found.single_kinds:
        return f"{best} No single GPU type can run them all."
    single = found.single_kinds[0]
    doubt = ", which is within our error" * bool(found.within_error)
    return f"{best} The best single GPU type is {single.gpus[0]}; {_gap(found, mix, single)}{doubt}."


def _gap(found: Outcome, mix: Total, single: Total) -> str:
    if found.basis == "gpu-count":
        fewer = single.gpu_count - mix.gpu_count
        return f"mixing saves {amount('max_gpus', fewer) if fewer > 0 else 'no GPUs'}"
    if found.basis == "power" and mix.kwh and single.kwh:
        return f"mixing saves {max(1 - mix.kwh / single.kwh, 0):.0%} of the energy"
    if found.basis == SHORTFALL and single.shortfall is not None:
        return f"on it a workload is up to {single.shortfall:.0%} behind on its objective"
    if found.basis != "cost" or found.saving_usd is None or single.usd is None:
        return "a price or a power figure is missing, so what mixing saves is unknown"
    usd = f"{_usd(abs(found.saving_usd), 2)} ({rounded(100 * abs(found.saving_usd) / single.usd.value, 2)}%)"
    return f"mixing saves {usd}" if found.saving_usd >= 0 else f"your preferred vendor makes the mix cost {usd} more"


def _usd(usd: float, digits: int = 3) -> str:
    return f"${rounded(usd, digits)}"


def notes(workloads: Sequence[WorkloadResult], found: Outcome, limits: Mapping[str, float]) -> list[str]:
    """`limits` are those given for the whole plan."""
    single = found.single_kinds[0] if found.single_kinds else None
    used = {row.workload: list(dict.fromkeys(filter(None, (row.gpu, row.single_gpu)))) for row in found.rows}
    alone = is_own_answer(workloads, found)
    own = [
        (workload.name, text)
        for workload, row in zip(workloads, found.rows, strict=True)
        for text in _own_notes(
            workload, used[row.workload] if row.gpu and len(workloads) > 1 else list(workload.gpus), alone
        )
    ]
    return [
        *_limits(found.mix, single, limits if len(workloads) > 1 else {}),
        *_about_held_cards(workloads, found),
        *_about_porting(workloads, found),
        *_about_the_sum(workloads, found),
        *(text if len(whose) == len(workloads) else f"{listed(whose)}: {text}" for text, whose in by_text(own).items()),
    ]


def _limits(mix: Total | None, single: Total | None, limits: Mapping[str, float]) -> Iterator[str]:
    totals = {"the mix": mix} if mix and len(mix.gpus) > 1 else {}
    totals |= {f"{single.gpus[0]} alone": single} if single else {}
    for limit, allowed in limits.items():
        over = [
            f"{name} needs {amount(limit, needed)}"
            for name, total in totals.items()
            if (needed := getattr(total, _SUMMED_AS[limit])) and round(needed, 6) > allowed
        ]
        if over:
            yield (
                f"Together the workloads break {limit} of {amount(limit, allowed)}, which binds each one and not "
                f"the sum: with all running at once, {listed(over)}. Give each workload its share."
            )


def _about_held_cards(workloads: Sequence[WorkloadResult], found: Outcome) -> Iterator[str]:
    for workload, row in zip(workloads, found.rows, strict=True):
        bid = next((bid for bid in workload.bids if bid.gpu == row.gpu), None)
        if bid and bid.held_as:
            busy, assumed = bid.working_hours / workload.span.hours, workload.prices.utilization
            power = f" Their electricity is for {assumed:.0%} use; give utilization for another share."
            yield (
                f"{row.workload}: its cards are {bid.held_as}, so they are billed for all of "
                f"{in_years(workload.span.years)}, though its runs fill {rounded(100 * busy, 2)}% of the hours."
                + power
                * (bid.held_as == "owned" and abs(busy - assumed) > _LIKE_USE)
            )


def _about_porting(workloads: Sequence[WorkloadResult], found: Outcome) -> Iterator[str]:
    picks = [
        (workload, bid)
        for workload, row in zip(workloads, found.rows, strict=True)
        for bid in workload.bids
        if bid.gpu == row.gpu
    ]
    moved = by_text((workload.name, workload.bids[0].gpu) for workload, bid in picks if bid is not workload.bids[0])
    for gpu, whose in moved.items():
        yield f"{listed(whose)}: asked alone, a workload bears all of the porting cost, and {gpu} then wins."
    if found.mix and found.mix.porting_usd:
        vendors = sorted({workload.gpus[bid.gpu].vendor for workload, bid in picks if bid.porting_usd})
        several = f" It must cover {listed(vendors)}." * (len(vendors) > 1)
        usd = dollars(found.mix.porting_usd)
        yield f"The total holds {usd} of porting, paid once; no workload's bill does.{several}"


def _about_the_sum(workloads: Sequence[WorkloadResult], found: Outcome) -> Iterator[str]:
    for workload, row in zip(workloads, found.rows, strict=True):
        if row.gpu is None:
            continue
        first = workload.bids[0]
        if row.gpu != workload.own_winner and (
            doubts := next(bid.doubts for bid in workload.bids if bid.gpu == row.gpu)
        ):
            yield f"{row.workload}: {row.gpu}'s ranges are wider than usual: {'; '.join(doubts)}."
        if not workload.is_sized and is_per_token(workload.objective):
            size = "tokens" if workload.task == "train" else "requests_per_s"
            yield (
                f"{row.workload}: it has no size, so it counts as the work of {first.gpu_count:,} x {first.gpu} kept "
                f"busy throughout, and other GPUs are billed for the same tokens. Give {size} for a real bill."
            )
        if row.hours and row.hours.value * workload.span.runs > workload.span.hours:
            yield f"{row.workload}: its runs take longer than {in_years(workload.span.years)}; all are counted in full."
    once = [
        row.workload
        for workload, row in zip(workloads, found.rows, strict=True)
        if row.hours and not (workload.span.runs_per_year or row.usd_per_month)
    ]
    if once and any(row.gpu and not row.hours for row in found.rows):
        yield f"{listed(once)}: counted once, beside services that run throughout; give runs_per_year if it repeats."
    if found.mix and len(found.mix.gpus) > 1 and found.single_kinds:
        yield "The saving leaves out what one GPU type brings: spares in common, and one stack to keep up."


def _own_notes(workload: WorkloadResult, shown: Sequence[str], alone: bool) -> Iterator[str]:
    for note in map(Note.of, workload.notes):
        # Only a workload that is alone has its launch command printed.
        if (alone or note.topic != "launch") and (kept := note.only_for(shown)):
            yield kept
    able = {bid.gpu for bid in workload.bids}
    if priced := [workload.gpus[gpu] for gpu in shown if gpu in able]:
        yield from workload.prices.notes(priced)
