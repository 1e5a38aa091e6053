"""What a reader should know about a correction."""

import math
from collections.abc import Container, Iterable, Iterator, Sequence

from gpusel.evidence.pilot.blend import Blend, Focus, same_format
from gpusel.evidence.pilot.run import LABELS, THROUGHPUT, TPOT, TTFT, Run
from gpusel.specs.deployment import Setup
from gpusel.text import listed, plural

MOST_LISTED = 3

_FAR = 2  # as a factor on a length or on the load
_DISAGREE = 0.2  # in log units


def stack_name(setup: Setup) -> str:
    return f"{setup.gpu.id} with {setup.engine.name}"


def some(items: Iterable[str]) -> str:
    return listed(dict.fromkeys(items), most=MOST_LISTED)


def warnings(runs: Iterable[Run]) -> list[str]:
    found = [
        f"Warning: {run.where}: {text}{'' if text.endswith('?') else '.'}" for run in runs for text in run.warnings()
    ]
    rest = len(found) - MOST_LISTED
    return found[:MOST_LISTED] + ([f"Your results have {plural(rest, 'more warning')}."] if rest > 0 else [])


def correction_note(setup: Setup, blends: Sequence[Blend], focus: Focus) -> str:
    """There is a blend for each concurrency that was corrected by itself."""
    runs = list(dict.fromkeys(run for each in blends for run in each.runs))
    factors = {m: found for m in LABELS if (found := [b.log_factors[m] for b in blends if m in b.log_factors])}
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


def _basis(runs: Sequence[Run], corrected: Container[str]) -> Iterator[str]:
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
        yield f"One by one they put {LABELS[metric]} at {_percents(ratios[metric])}."


def _reach(setup: Setup, runs: Sequence[Run], focus: Focus) -> Iterator[str]:
    """Where the results were measured, as far as that differs from the question."""
    apart = []
    if all(run.setup.model.id != setup.model.id for run in runs):
        apart.append(some(run.setup.model.id for run in runs))
    if not same_format(runs[0].setup.precision, setup.precision):
        apart.append(some(run.setup.precision for run in runs))
    if focus.layout and all(run.layout != focus.layout for run in runs):
        apart.append(some(str(run.layout) for run in runs))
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
        yield f"That may not carry over: they are far from this question, with {listed(apart)}."
    if not (focus.concurrency or focus.requests_per_s):
        layouts = some(str(run.layout) for run in runs)
        yield f"It is surest near what ran: {_span(figures['in flight'][0])} in flight at {layouts}."


def _span(values: Sequence[float]) -> str:
    ends = (f"{value:,.0f}" if value >= 10 else f"{value:.2g}" for value in (min(values), max(values)))
    return " to ".join(dict.fromkeys(ends))
