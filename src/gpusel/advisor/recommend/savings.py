"""Changes that would do better than the winner, and that are never made for the user."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gpusel.advisor.money.ranking import in_order
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.recommend.search import search
from gpusel.advisor.serving.placement import smaller_8_bit
from gpusel.engine.layout import splits
from gpusel.specs.deployment import LayoutRequest
from gpusel.specs.finding import Finding
from gpusel.specs.precision import BITS

_LEADERS_TRIED = 3
_WORTH_MENTIONING = 0.05


class _Trial(NamedTuple):
    options: Mapping[str, object]  # that ask for it
    query: FleetQuery


def savings(fleets: Sequence[Fleet]) -> Iterator[Finding]:
    winner = fleets[0]
    if math.isinf(winner.score(winner.query.objective)):
        return
    leaders = replace(winner.query, setups=tuple(fleet.setup for fleet in fleets[:_LEADERS_TRIED]))
    if gain := _best_gain(winner, list(_in_8_bits(leaders))):
        yield Finding("fleets.narrower_formats", gain=gain)
    if gain := _best_gain(winner, list(_unmeasured_layouts(winner, leaders))):
        yield Finding("fleets.unmeasured_layout", gain=gain)


def _best_gain(winner: Fleet, trials: Sequence[_Trial]) -> Finding | None:
    objective = winner.query.objective
    best_saving, gain = _WORTH_MENTIONING, None
    for trial in trials:
        for fleet in in_order(search(trial.query).best, objective)[:1]:
            saving = 1 - fleet.score(objective) / winner.score(objective)
            if saving > best_saving:
                best_saving = saving
                gain = Finding(
                    "fleets.gain",
                    options=trial.options,
                    saving=saving,
                    objective=objective,
                    gpu_count=fleet.gpu_count,
                    name=fleet.gpu.id,
                )
    return gain


def _in_8_bits(leaders: FleetQuery) -> Iterator[_Trial]:
    first = leaders.setups[0]
    changes: dict[str, Any] = {}
    if BITS[first.precision] == 16:
        changes["precision"] = "fp8"
    if first.kv_precision != "fp8":
        changes["kv_precision"] = "fp8"
    setups = tuple(setup._replace(**changes) for setup in leaders.setups if smaller_8_bit(setup) == "fp8")
    if changes:
        yield _Trial(changes, replace(leaders, setups=setups))


def _unmeasured_layouts(winner: Fleet, leaders: FleetQuery) -> Iterator[_Trial]:
    """Those that the search leaves out, where there is a reason to expect a gain."""
    model, gpu = leaders.model, winner.gpu
    if leaders.layout != LayoutRequest():
        return
    tp = gpu.devices_per_node
    if "latent" in model.features and model.experts and tp > 1 and splits(model, tp, tp, tp):
        request = LayoutRequest(tp=tp, ep=tp, attention_dp=tp)
        yield _Trial({"tp, ep and attention_dp": tp}, replace(leaders, layout=request))
    if winner.layout.tp > 1 and (gpu.link_topology == "pcie" or gpu.link_domain < winner.layout.tp):
        for pp in (2, 4, 8):
            if pp <= model.layer_count:
                yield _Trial({"pp": pp}, replace(leaders, setups=(winner.setup,), layout=LayoutRequest(pp=pp)))
