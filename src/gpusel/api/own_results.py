"""From the files of a question's `measurements` to runs that can be set beside predictions."""

from collections.abc import Iterator
from functools import partial

from gpusel.advisor.prices.notes import ignored_columns
from gpusel.advisor.serving.placement import place
from gpusel.api.arguments import Arguments
from gpusel.api.own_set_up import Describer, layout_options, searches, single
from gpusel.catalog.files import as_path
from gpusel.catalog.results import read_results
from gpusel.catalog.results.result import Results, Unusable
from gpusel.errors import GpuselError
from gpusel.evidence.pilot.blend import Focus
from gpusel.evidence.pilot.corrections import Pilot
from gpusel.evidence.pilot.notes import MOST_LISTED
from gpusel.evidence.pilot.run import Run
from gpusel.specs.deployment import Setup
from gpusel.specs.workload import Lengths
from gpusel.text import listed, plural


def own_pilot(arguments: Arguments) -> Pilot:
    runs, remarks = own_runs(arguments)
    return Pilot(runs, partial(_focus, arguments), remarks)


def own_runs(arguments: Arguments) -> tuple[list[Run], list[str]]:
    """With remarks on how the files were read. A file named twice counts once."""
    runs: list[Run] = []
    remarks: list[str] = []
    for path in {as_path(path).absolute(): path for path in arguments["measurements"]}.values():
        file = read_results(path)
        describer = Describer(arguments, file.how_to_add)
        found = [each if isinstance(each, Unusable) else describer.run(each) for each in file.results]
        unusable = [each for each in found if isinstance(each, Unusable)]
        if len(unusable) == len(found):
            raise GpuselError(f"{unusable[0].where}: {unusable[0].reason}. The file has no result that can be used")
        runs += [each for each in found if isinstance(each, Run)]
        remarks += _remarks(file, list(describer.assumed), unusable)
    return runs, remarks


def _remarks(file: Results, assumed: list[str], unusable: list[Unusable]) -> Iterator[str]:
    if assumed:
        yield f"Where {file.name} does not say, it was assumed to have run with {listed(assumed)}."
    by_reason: dict[str, list[str]] = {}
    for where, reason in unusable:
        by_reason.setdefault(reason, []).append(where)
    for reason, (first, *others) in list(by_reason.items())[:MOST_LISTED]:
        yield f"Not used: {first}{f' and {len(others):,} more' if others else ''}: {reason}."
    if rest := sum(map(len, list(by_reason.values())[MOST_LISTED:])):
        yield f"Not used, for other reasons: {plural(rest, 'more result')} of {file.name}."
    yield from ignored_columns(file.name, file.ignored_columns)


def _focus(arguments: Arguments, setup: Setup) -> Focus:
    inputs, outputs, cached = (single(arguments[word]) for word in Lengths._fields)
    request, focus = layout_options(arguments), Focus(inputs, outputs, cached or 0)
    if request.tp or not (searches(arguments) or "tp" in arguments):
        context = arguments["context"] or (inputs or 0) + (outputs or 0)
        focus = focus._replace(layout=place(setup, request, context).layout)
    if searches(arguments):
        return focus
    load, rate = arguments["load"], arguments.get("requests_per_s")
    usual = None if rate or load == "saturated" else 1
    concurrency = single(arguments["concurrency"]) if "concurrency" in arguments else usual
    return focus._replace(load=load, concurrency=concurrency, requests_per_s=rate)
