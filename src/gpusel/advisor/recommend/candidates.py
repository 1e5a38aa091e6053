"""The first stage of the search: the deployments that could run, before any traffic is known."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.serving.closed_form import ClosedForm
from gpusel.advisor.serving.placement import place, with_experts_spread
from gpusel.engine.layout import layouts
from gpusel.engine.memory import budget
from gpusel.engine.weights import cut_block_width
from gpusel.specs.deployment import Deployment, Layout, Setup
from gpusel.specs.finding import Finding

# Pipeline stages are unmeasured, so they are tried only where one stage leaves little room for the cache.
_ROOMY_REQUESTS = 32
_MAX_DEPTHS = 3


class Shortlist(NamedTuple):
    """What one GPU and engine could run."""

    setup: Setup
    forms: Sequence[ClosedForm]
    obstacles: Sequence[Finding] = ()  # where there is nothing: the software or the size, which no limit changes


def shortlist(query: FleetQuery, setup: Setup) -> Shortlist:
    correction = query.pilot.correction(setup)
    if blocks := query.rules.blocks(query.rule_case(setup)):
        return Shortlist(setup, [], blocks)
    smallest = place(setup, query.layout, query.context)
    if smallest.cause:
        return Shortlist(setup, [], [smallest.cause])
    deployments = [Deployment.of(setup, layout) for layout in _layouts(query, setup)]
    return Shortlist(setup, [ClosedForm(deployment, query.lengths, correction) for deployment in deployments])


def _layouts(query: FleetQuery, setup: Setup) -> Iterator[Layout]:
    roomy, depths = False, 0
    for layout in layouts(setup.model, setup.gpu, query.layout):
        if layout.pp > 1 and query.layout.pp is None and (roomy or depths == _MAX_DEPTHS):
            return
        variants = [layout]
        if query.layout.ep is None and (spread := with_experts_spread(setup, layout)):
            variants.append(spread)
        fitting = [variant for variant in variants if budget(setup, variant).spare_bytes(query.context) >= 0]
        whole_blocks = [variant for variant in fitting if not cut_block_width(setup.model, setup.precision, variant)]
        # The smallest layout that `fit` names is never lost, even if its blocks are cut.
        yield from whole_blocks or fitting
        if budget(setup, layout).requests(query.lengths.total_tokens) >= _ROOMY_REQUESTS:
            roomy = True
        if fitting and layout.pp > 1:
            depths += 1
