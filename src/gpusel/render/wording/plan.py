"""A plan in words."""

from collections.abc import Iterator, Mapping, Sequence

from gpusel.advisor.plan.decision import PlanAdvice, Total
from gpusel.render.wording.limits import amount
from gpusel.render.wording.notes import reasons_by_gpu
from gpusel.render.wording.ranking import of_those_compared
from gpusel.specs.results import Rejection
from gpusel.text import by_text, dollars, in_years, listed, plural, rounded

SENTENCES = {
    "of_workload": "{workload}: {finding}",
    "smallest_cluster": (
        "On owned or committed cards, a job gets the smallest cluster that meets its deadline, if it has one."
    ),
    "implied_deadline": (
        "With {runs:g} runs a year and no deadline_hours, the deadline is taken as the {hours:,g} hours from one run "
        "to the next."
    ),
    "moved_by_porting": "{workloads:and}: asked alone, a workload bears all of the porting cost, and {name} then wins.",
    "unsized": (
        "{workload}: it has no size, so it counts as the work of {gpu_count:,} x {name} kept busy throughout, and "
        "other GPUs are billed for the same tokens. Give {option} for a real bill."
    ),
    "overruns": "{workload}: its runs take longer than {years:years}; all are counted in full.",
    "counted_once": (
        "{workloads:and}: counted once, beside services that run throughout; give runs_per_year if it repeats."
    ),
    "one_type_has_benefits": (
        "The saving leaves out what one GPU type brings: spares in common, and one stack to keep up."
    ),
}
_MAX_NAMED = 4


def breaks_limit_together(limit: str, allowed: float, needed: Mapping[tuple[str, ...], float]) -> str:
    over = []
    for gpus, usage in needed.items():
        fleet = "the mix" if len(gpus) > 1 else f"{gpus[0]} alone"
        over.append(f"{fleet} needs {amount(limit, usage)}")
    return (
        f"Together the workloads break {limit} of {amount(limit, allowed)}, which binds each one and not the sum: "
        f"with all running at once, {listed(over)}. Give each workload its share."
    )


def held_cards(workload: str, held_as: str, years: float, busy: float, powered_for: float | None) -> str:
    text = (
        f"{workload}: its cards are {held_as}, so they are billed for all of {in_years(years)}, though its runs fill "
        f"{rounded(100 * busy, 2)}% of the hours."
    )
    if powered_for:
        text += f" Their electricity is for {powered_for:.0%} use; give utilization for another share."
    return text


def porting(usd: float, vendors: Sequence[str]) -> str:
    text = f"The total holds {dollars(usd)} of porting, paid once; no workload's bill does."
    if len(vendors) > 1:
        text += f" It must cover {listed(vendors)}."
    return text


def summary(advice: PlanAdvice, years: float, first_summary: str) -> str:
    """`first_summary` is that of the first workload's own answer."""
    mix = advice.mix
    if mix is None:
        unmet = [row.workload for row in advice.rows if row.gpu is None]
        return f"No GPU meets {listed(unmet)}, so the plan has no total."
    over = f"over {in_years(years)}"
    if any(workload.asked.horizon.discount_rate for workload in advice.workloads):
        over += ", as a present value"
    if not advice.is_own_answer:
        return " ".join([_choice(advice, mix, over), *_hedges(advice)])

    sentences = [first_summary]
    if mix.usd:
        sentences.append(f"It comes to about {_usd(mix.usd.value)} {over}.")
    if advice.workloads[0].asked.task == "train":  # a serving answer has its hedges already
        sentences += _hedges(advice)
    return " ".join(sentences)


def rejections(advice: PlanAdvice) -> Iterator[Rejection]:
    """Why each of the other GPU types cannot be the only one."""
    reasons = {workload.name: reasons_by_gpu(workload.advice.ruled_out) for workload in advice.workloads}
    for gpu in dict.fromkeys(gpu.id for workload in advice.workloads for gpu in workload.asked.gpus):
        unmet = [workload.name for workload in advice.workloads if not workload.booking(gpu)]
        by_reason = by_text((name, reasons[name].get(gpu, "not among its GPUs")) for name in unmet)
        if by_reason:
            text = "; ".join(f"for {listed(names)}, {reason}" for reason, names in by_reason.items())
            yield Rejection(gpu=gpu, reason=text)


def _hedges(advice: PlanAdvice) -> Iterator[str]:
    if unsure := [row.workload for row in advice.rows if row.may_miss_targets]:
        yield f"The fleet for {listed(unsure)} is within our error of missing its targets."
    lacking = {gpu for workload in advice.workloads for gpu in workload.lacking}
    compared = {booking.gpu.id for workload in advice.workloads for booking in workload.bookings} - lacking
    if lacking and compared:
        yield f"This ranks first {of_those_compared(len(compared), len(lacking))}."


def _choice(advice: PlanAdvice, mix: Total, over: str) -> str:
    bill = f": about {_usd(mix.usd.value)} {over}" if mix.usd else "; a price is missing, so there is no total bill"
    if len(mix.gpus) == 1:
        doubt = ""
        if advice.too_close:
            doubt = f", though it is too close to call against {listed(advice.too_close[1:], most=3)}"
        if len(advice.rows) == 1:
            return f"Run {advice.rows[0].workload} on {mix.gpu_count:,} x {mix.gpus[0]}{bill}{doubt}."
        best = f"Run everything on {mix.gpus[0]}, {plural(mix.gpu_count, 'GPU')} in all{bill}."
        return f"{best} It is the best for each workload{doubt}."

    picks = [f"{row.workload} on {row.gpu_count:,} x {row.gpu}" for row in advice.rows]
    what = listed(picks) if len(picks) <= _MAX_NAMED else f"a mix of {listed(mix.gpus)}"
    if not advice.single_types:
        return f"Run {what}{bill}. No single GPU type can run them all."
    single = advice.single_types[0]
    doubt = ", which is within our error" if advice.within_error else ""
    return f"Run {what}{bill}. The best single GPU type is {single.gpus[0]}; {_gap(advice, mix, single)}{doubt}."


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
    return f"${rounded(usd, digits)}"
