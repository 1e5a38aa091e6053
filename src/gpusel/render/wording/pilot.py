"""What a reader should know about a correction."""

import math
from collections.abc import Container, Iterable, Iterator, Sequence

from gpusel.advisor.pilot.blend import Blend, Focus, same_format
from gpusel.advisor.pilot.corrections import Pilot
from gpusel.advisor.pilot.run import THROUGHPUT, TPOT, TTFT, PilotRun, RunFile
from gpusel.render.wording import worded
from gpusel.render.wording.prices import ignored_columns
from gpusel.specs.deployment import Setup
from gpusel.text import by_text, listed, plural, rounded

SENTENCES = {
    "from_file": "{text}",
    "overcounts": (
        "its throughput is more than its concurrency and TPOT allow, and was not used; does it count total rather "
        "than output tokens?"
    ),
    "overloaded": (
        "the server fell behind, but its throughput and TPOT show only about {concurrency:,} in flight, so it is read "
        "at that concurrency, without its TTFT"
    ),
}
LABELS = {TTFT: "TTFT", TPOT: "TPOT", THROUGHPUT: "throughput"}
MOST_LISTED = 3

_FAR = 2  # as a factor on a length or on the load
_DISAGREE = 0.2  # in log units


def undercounts(tokens_per_s: float, is_used: bool) -> str:
    expected = f"{rounded(tokens_per_s, 2)} tokens a second"
    if is_used:
        return (
            f"its throughput is far below the {expected} that its concurrency and TPOT give. Unless requests were "
            "queueing, is it for one GPU of several?"
        )
    return (
        f"its throughput contradicts its concurrency, TTFT and TPOT, which give {expected}, and was not used; is it "
        "for one GPU of several?"
    )


def far_worse(metric: str, factor: float) -> str:
    advice = "check its units and the server's set-up"
    if metric == THROUGHPUT:
        advice += ", and that it is not for one GPU of several"
    return f"its {LABELS[metric]} is {rounded(factor, 2)} times worse than predicted; {advice}"


def beats_roofline(metric: str, running: float) -> str:
    return (
        f"its {LABELS[metric]} beats the roofline for the {running:,.0f} requests that we expect to run at once, "
        "so predictions stop short of it; check its cache format and the server's limits"
    )


def pilot_notes(pilot: Pilot, setups: Sequence[Setup]) -> list[str]:
    if not pilot.files:
        return []
    report = pilot.report(setups)
    notes = [correction_note(setup, blends, report.focuses[setup]) for setup, blends in report.blends.items()]
    used = [run for blends in report.blends.values() for blended in blends for run in blended.runs]
    notes += warnings(dict.fromkeys(used))
    if report.unused:
        stacks = _a_few(stack_name(run.setup) for run in report.unused)
        ending = "." if report.blends else ", so nothing is corrected."
        notes.append(
            f"Not used: {len(report.unused):,} of your results, for {stacks}. They match no GPU and engine here{ending}"
        )
    if report.some_uncorrected:
        notes.append("Other GPUs are not corrected, and their ranges are as usual; pilot them too before comparing.")
    return [*notes, *(note for file in report.files for note in file_notes(file))]


def file_notes(file: RunFile) -> Iterator[str]:
    if file.assumed:
        assumed = listed(f"`{each.option}={each.value}`" for each in file.assumed)
        yield f"Where {file.name} does not say, it was assumed to have run with {assumed}."
    by_reason = list(by_text((result.where, result.reason) for result in file.unusable).items())
    for reason, (first, *others) in by_reason[:MOST_LISTED]:
        more = f" and {len(others):,} more" if others else ""
        yield f"Not used: {first}{more}: {reason}."
    if rest := sum(len(results) for _, results in by_reason[MOST_LISTED:]):
        yield f"Not used, for other reasons: {plural(rest, 'more result')} of {file.name}."
    if file.ignored_columns:
        yield ignored_columns(file.name, file.ignored_columns)


def stack_name(setup: Setup) -> str:
    return f"{setup.gpu.id} with {setup.engine.name}"


def _a_few(items: Iterable[str]) -> str:
    return listed(dict.fromkeys(items), most=MOST_LISTED)


def warnings(runs: Iterable[PilotRun]) -> list[str]:
    notes = []
    for run in runs:
        for text in map(worded, run.warnings()):
            stop = "" if text.endswith("?") else "."
            notes.append(f"Warning: {run.where}: {text}{stop}")
    if len(notes) > MOST_LISTED:
        notes[MOST_LISTED:] = [f"Your results have {plural(len(notes) - MOST_LISTED, 'more warning')}."]
    return notes


def correction_note(setup: Setup, blends: Sequence[Blend], focus: Focus) -> str:
    """There is a blend for each concurrency that was corrected by itself."""
    runs = list(dict.fromkeys(run for each in blends for run in each.runs))
    factors = {}
    for metric in LABELS:
        if log_factors := [blend.log_factors[metric] for blend in blends if metric in blend.log_factors]:
            factors[metric] = log_factors
    count = f"{len(runs):,} of your results"
    if not factors:
        return f"{stack_name(setup)} is not corrected: {count} gave only a TTFT spent waiting in a queue."
    changes = ", ".join(f"{LABELS[metric]} {_percents(found)}" for metric, found in factors.items())
    if at_point := all(each.at_point for each in blends):
        count += ", measured at this point" if len(blends) == 1 else ", measured at these points"
    start = f"{stack_name(setup)} is corrected by {count}: {changes}."
    return " ".join([start, *_basis(runs, factors), *([] if at_point else _reach(setup, runs, focus))])


def _percents(log_factors: Sequence[float]) -> str:
    ends = (f"{round(100 * math.expm1(end)):+,}%" for end in (min(log_factors), max(log_factors)))
    return " to ".join(dict.fromkeys(ends))


def _basis(runs: Sequence[PilotRun], corrected: Container[str]) -> Iterator[str]:
    ratios = {metric: [run.log_factors[metric] for run in runs if metric in run.log_factors] for metric in LABELS}
    if TPOT not in corrected:
        yield "TPOT and throughput were not measured, and stay as predicted."
        return
    if not ratios[THROUGHPUT]:
        at_a_rate = any(run.requests_per_s for run in runs)
        yield "Throughput follows from TPOT" + (": a run at a fixed rate does not show capacity." if at_a_rate else ".")
    if not ratios[TPOT]:
        yield "TPOT follows from throughput."
    if TTFT not in corrected:
        yield "TTFT stays as predicted."
    metric = TPOT if len(ratios[TPOT]) > 1 else THROUGHPUT
    if ratios[metric] and max(ratios[metric]) - min(ratios[metric]) > _DISAGREE:
        yield f"Taken singly, they correct {LABELS[metric]} by {_percents(ratios[metric])}."


def _reach(setup: Setup, runs: Sequence[PilotRun], focus: Focus) -> Iterator[str]:
    """Where the results were measured, as far as that differs from the question."""
    apart = []
    if all(run.setup.model.id != setup.model.id for run in runs):
        apart.append(_a_few(run.setup.model.id for run in runs))
    if not same_format(runs[0].setup.precision, setup.precision):
        apart.append(_a_few(run.setup.precision for run in runs))
    if focus.layout and all(run.layout != focus.layout for run in runs):
        apart.append(_a_few(str(run.layout) for run in runs))
    rates = [run.requests_per_s or run.predicted.tokens_per_s / run.lengths.output_tokens for run in runs]
    figures: dict[str, tuple[Sequence[float], float | None]] = {
        "input tokens": ([run.lengths.input_tokens for run in runs], focus.input_tokens),
        "output tokens": ([run.lengths.output_tokens for run in runs], focus.output_tokens),
        "in flight": ([run.in_flight for run in runs], focus.concurrency),
        "requests a second": (rates, focus.requests_per_s),
    }
    for what, (ran, asked) in figures.items():
        if asked and not min(ran) / _FAR <= asked <= max(ran) * _FAR:
            apart.append(f"{_span(ran)} {what}")
    if apart:
        yield f"That may not carry over: unlike this question, they ran with {listed(apart)}."
    if not (focus.concurrency or focus.requests_per_s):
        layouts = _a_few(str(run.layout) for run in runs)
        yield f"The correction is surest near what ran: {_span(figures['in flight'][0])} in flight at {layouts}."


def _span(values: Sequence[float]) -> str:
    ends = (f"{value:,.0f}" if value >= 10 else f"{value:.2g}" for value in (min(values), max(values)))
    return " to ".join(dict.fromkeys(ends))
