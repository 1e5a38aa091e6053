"""Changes that would do better than the winner, and that are never made for the user."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gpusel.advisor.money.ranking import in_order
from gpusel.advisor.pilot.corrections import Pilot
from gpusel.advisor.recommend.choice import WORTH_IT
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.front import Front, closed_form_front, fleet_of
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.serving.closed_form import UNCORRECTED
from gpusel.advisor.serving.placement import smaller_8_bit
from gpusel.catalog.engines import engines
from gpusel.engine.support import has_cache, with_real_cache
from gpusel.evidence.serving.coverage import coverage
from gpusel.specs.deployment import Layout
from gpusel.specs.finding import Finding
from gpusel.specs.precision import BITS

_LEADERS_TRIED = 3
_WORTH_MENTIONING = 0.05


class _Variation(NamedTuple):
    options: Mapping[str, object]  # that ask for it; none where it is the engine that differs
    query: FleetQuery


def savings(fleets: Sequence[Fleet], front: Front) -> Iterator[Finding]:
    winner = fleets[0]
    if math.isinf(winner.score(winner.query.objective)):
        return
    gpus = [fleet.gpu.id for fleet in fleets[:_LEADERS_TRIED]]
    leaders = replace(winner.query, setups=tuple(setup for setup in winner.query.setups if setup.gpu.id in gpus))
    # Where separate pools came near the best on none of them, they are not worth searching again.
    if not any(fleet.deployment.prefill for gpu in gpus for fleet in front.allowed(gpu)):
        leaders = replace(leaders, avoid=leaders.avoid | {"disaggregation"})
    if gain := _best_gain(winner, list(_in_8_bits(leaders)), _WORTH_MENTIONING):
        yield Finding("fleets.narrower_formats", gain=gain)
    # Another engine changes speeds and not sizes, so the layouts that did well on this one are those to try.
    pools = [pool for gpu in gpus for fleet in front.allowed(gpu) for pool in fleet.deployment.pools]
    leaders = replace(leaders, among=frozenset(layout for pool in pools for layout in _with_any_ep(pool.layout)))
    if gain := _best_gain(winner, list(_other_engines(leaders)), WORTH_IT):
        yield Finding("fleets.other_engine", gain=gain)


def stock_settings(winner: Fleet) -> Iterator[Finding]:
    """What the same deployment would need without a vendor's recipe."""
    closed, query = winner.closed_form_fleet, winner.query
    if winner.setup.tuning == "stock" or winner.form.correction is not UNCORRECTED:
        return
    stock = closed.form.deployment._replace(setup=winner.setup._replace(tuning="stock"))
    fleet = fleet_of(query, winner.pricing, stock, UNCORRECTED)
    if fleet is None:
        yield Finding("fleets.stock_misses", gpu=winner.gpu.id)
    elif query.traffic.sets_fleet_size and not query.fills_limits:
        cards = fleet.cards_for(fleet.capacity, 1 / winner.share_of_closed_form)
        yield Finding(
            "fleets.stock_needs", gpu=winner.gpu.id, gpu_count=max(cards, winner.gpu_count), tuned=winner.gpu_count
        )
    else:
        loss = 1 - fleet.capacity.requests_per_s / closed.capacity.requests_per_s
        yield Finding("fleets.stock_loses", gpu=winner.gpu.id, loss=max(loss, 0.0))


def _with_any_ep(layout: Layout) -> list[Layout]:
    """Engines differ in the groupings that they can launch."""
    groups = {layout.attention_dp, layout.tp if layout.attention_dp > 1 else 1}
    return [replace(layout, ep=ep, attention_dp=attention_dp) for ep in (1, layout.tp) for attention_dp in groups]


def _best_gain(winner: Fleet, trials: Sequence[_Variation], least_saving: float) -> Finding | None:
    objective = winner.query.objective
    best_saving, gain = least_saving - 1e-9, None
    for trial in trials:
        for found in in_order(closed_form_front(trial.query).best, objective)[:1]:
            # It is taken to differ from the closed form as much as the winner did in its simulation.
            fleet = found.like(winner) if winner.confirmation else found
            saving = 1 - fleet.score(objective) / winner.score(objective)
            if saving > best_saving:
                best_saving = saving
                gain = Finding(
                    "fleets.gain",
                    options=trial.options or {"engine": fleet.setup.engine.id},
                    saving=saving,
                    objective=objective,
                    gpu_count=fleet.gpu_count,
                    name=fleet.gpu.id,
                )
    return gain


def _in_8_bits(leaders: FleetQuery) -> Iterator[_Variation]:
    first = leaders.setups[0]
    changes: dict[str, Any] = {}
    if BITS[first.precision] == 16:
        changes["precision"] = "fp8"
    if first.kv_precision != "fp8":
        changes["kv_precision"] = "fp8"
    changed = [setup._replace(**changes) for setup in leaders.setups if smaller_8_bit(setup) == "fp8"]
    setups = tuple(setup for setup in changed if has_cache(setup, "fp8"))
    if changes:
        yield _Variation(changes, replace(leaders, setups=setups))


def _other_engines(leaders: FleetQuery) -> Iterator[_Variation]:
    """Only those that were measured on the architecture: another's constants would be a guess."""
    searched = {(setup.gpu.id, setup.engine.id) for setup in leaders.setups}
    setups = [
        with_real_cache(setup._replace(engine=engines()[engine]), setup.kv_precision)
        for setup in {setup.gpu.id: setup for setup in leaders.setups}.values()
        for engine in setup.architecture.engines
        if (setup.gpu.id, engine) not in searched and (setup.gpu.architecture, engine) in coverage().stacks
    ]
    if setups:
        yield _Variation({}, replace(leaders, setups=tuple(setups), pilot=Pilot()))
