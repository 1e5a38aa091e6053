"""The first stage of the search: the pools that could run, before any traffic is known."""

from collections.abc import Sequence
from typing import NamedTuple

from gpusel.advisor.recommend.layouts import searched_layouts
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.serving.closed_form import Correction
from gpusel.advisor.serving.placement import cut_finding, place_pools, unsupported
from gpusel.engine.layout import can_speculate
from gpusel.engine.memory import budget
from gpusel.engine.support import is_refused, objection
from gpusel.specs.deployment import Layout, LayoutRequest, Pool, Role, Setup, Technique
from gpusel.specs.finding import Finding

_OF_A_LAYOUT: tuple[Technique, ...] = ("attention-dp", "multi-node")


class Variant(NamedTuple):
    """A layout that fits, with or without draft layers."""

    setup: Setup
    layout: Layout

    def launches_as(self, role: Role) -> bool:
        return self.setup.speculative == "none" or can_speculate(self.setup, Pool(role, self.layout))


class Shortlist(NamedTuple):
    """What one GPU and engine could run."""

    setup: Setup
    correction: Correction
    decoding: Sequence[Variant] = ()
    prefilling: Sequence[Layout] = ()  # for a pool of its own
    allows_one_pool: bool = True
    obstacles: Sequence[Finding] = ()  # where there is nothing: the software or the size, which no limit changes
    # Those that it cannot do without, because of the model's size or of what was asked.
    forced_techniques: frozenset[Technique] = frozenset()


def shortlist(query: FleetQuery, setup: Setup) -> Shortlist:
    empty = Shortlist(setup, query.pilot.correction(setup))
    if blocks := query.rules.blocks(query.rule_case(setup)):
        return empty._replace(obstacles=blocks)
    smallest = place_pools(setup, query)
    layouts = []
    if not unsupported(setup):
        layouts = _fitting(query, setup, query.layout, smallest.layout)
    if not layouts:
        cause = smallest.cause or cut_finding(setup, smallest.layout)
        return empty._replace(obstacles=[cause] if cause else [])

    decoding = [Variant(setup, layout) for layout in layouts]
    heaviest = setup
    if query.tries_mtp and setup.model.mtp_layers and "speculation" not in query.avoid:
        heaviest = setup._replace(speculative="mtp")
        decoding += [Variant(heaviest, layout) for layout in layouts if _fits(query, heaviest, layout)]

    asked, prefilling = query.deployment.prefill, []
    if asked and smallest.prefill:
        prefilling = _fitting(query, heaviest, asked._replace(pp=1), smallest.prefill.layout)
        if not prefilling and heaviest is not setup:
            decoding = decoding[: len(layouts)]
            prefilling = _fitting(query, setup, asked._replace(pp=1), smallest.prefill.layout)
        if not prefilling:
            return empty._replace(obstacles=[smallest.cause] if smallest.cause else [])
    elif _tries_two_pools(query):
        prefilling = [layout for layout in layouts if layout.pp == 1 and _fits(query, heaviest, layout)]
    launchable = [variant for variant in decoding if variant.launches_as("decode" if asked else "both")]
    if not launchable:
        refusal = Finding("launch.cannot_speculate", engine=setup.engine.name, layout=layouts[0])
        return empty._replace(obstacles=[refusal])
    forced = _forced_techniques(setup, [variant.layout for variant in launchable], has_two_pools=bool(asked))
    return empty._replace(
        decoding=launchable, prefilling=prefilling, allows_one_pool=not asked, forced_techniques=forced
    )


def _forced_techniques(setup: Setup, layouts: Sequence[Layout], has_two_pools: bool) -> frozenset[Technique]:
    forced: set[Technique] = set()
    used = [layout.techniques(setup.gpu) for layout in layouts]
    for technique in _OF_A_LAYOUT:
        without = [techniques for techniques in used if technique not in techniques]
        if not without:
            forced.add(technique)
        used = without or used
    if setup.speculative != "none":
        forced.add("speculation")
    if has_two_pools:
        forced.add("disaggregation")
    return frozenset(forced)


def _tries_two_pools(query: FleetQuery) -> bool:
    """A layout that is named without a prefill pool is the only pool."""
    is_named = query.layout != LayoutRequest()
    has_two_phases = query.lengths.output_tokens > 1 and query.traffic.max_concurrency > 1
    return has_two_phases and not is_named and "disaggregation" not in query.avoid


def _fitting(query: FleetQuery, setup: Setup, request: LayoutRequest, smallest: Layout) -> list[Layout]:
    """What is avoided is kept only where nothing else fits, and what is in doubt only if its TP was named too."""
    searched = searched_layouts(setup, request, smallest)
    if query.among:
        searched = tuple(layout for layout in searched if layout in query.among or layout == smallest)
    fitting = [layout for layout in searched if _fits(query, setup, layout)]
    layouts = [layout for layout in fitting if not objection(setup, layout)]
    if request.tp and not layouts:
        layouts = [layout for layout in fitting if not is_refused(setup, layout)]
    for technique in _OF_A_LAYOUT:
        if technique in query.avoid:
            layouts = [layout for layout in layouts if technique not in layout.techniques(setup.gpu)] or layouts
    return layouts


def _fits(query: FleetQuery, setup: Setup, layout: Layout) -> bool:
    return bool(budget(setup, layout).spare_bytes(query.context) >= 0)
