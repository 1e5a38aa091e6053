"""Changes that would do better than the winner, and that are never made for the user."""

import math
from collections.abc import Iterator, Sequence

from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.query import FleetQuery, PricedSetup
from gpusel.advisor.recommend.search import search
from gpusel.advisor.serving.placement import smaller_8_bit
from gpusel.engine.layout import splits
from gpusel.specs.deployment import LayoutRequest
from gpusel.specs.precision import BITS
from gpusel.text import listed

_LEADERS_TRIED = 3
_WORTH_MENTIONING = 0.05


def savings(fleets: Sequence[Fleet]) -> Iterator[str]:
    winner, leaders = fleets[0], [fleet.priced for fleet in fleets[:_LEADERS_TRIED]]
    if math.isinf(winner.score):
        return
    if text := _saving(winner, [_in_8_bits(leaders, winner.query)]):
        yield f"Option, not applied: {text}. Check the quality on your own tasks first."
    if text := _saving(winner, list(_unmeasured_layouts(winner, leaders))):
        yield f"Option, not applied: {text}. No measurement covers that layout, so pilot it."


Trial = tuple[str, Sequence[PricedSetup], FleetQuery]  # the words that ask for it, and what to search


def _saving(winner: Fleet, trials: Sequence[Trial]) -> str | None:
    tried = [
        (words, found[0].fleet)
        for words, priced_setups, query in trials
        if words and (found := search(priced_setups, query)[0])
    ]
    if not tried:
        return None
    words, best = min(tried, key=lambda pair: pair[1].score)
    objective, saving = winner.query.objective, 1 - best.score / winner.score
    if saving < _WORTH_MENTIONING:
        return None
    gain = f"save {saving:.0%} in {objective}"
    if objective == "throughput":
        gain = f"raise throughput by {1 / (1 - saving) - 1:.0%}"
    return f"{words} would {gain}, on {best.gpu_count:,} x {best.priced.setup.gpu.id}"


def _in_8_bits(leaders: Sequence[PricedSetup], query: FleetQuery) -> Trial:
    setup = leaders[0].setup
    wide = BITS[setup.precision] == 16
    words = listed(["precision fp8"] * wide + ["kv_precision fp8"] * (setup.kv_precision != "fp8"))
    priced_setups = [
        each._replace(setup=each.setup._replace(precision="fp8" if wide else setup.precision, kv_precision="fp8"))
        for each in leaders
        if smaller_8_bit(each.setup) == "fp8"
    ]
    return words, priced_setups, query


def _unmeasured_layouts(winner: Fleet, leaders: Sequence[PricedSetup]) -> Iterator[Trial]:
    """Those that the search leaves out, where there is a reason to expect a gain."""
    query, model, gpu = winner.query, winner.priced.setup.model, winner.priced.setup.gpu
    if query.request != LayoutRequest():
        return
    tp = gpu.devices_per_node
    if "latent" in model.features and model.experts and tp > 1 and splits(model, tp, tp, tp):
        request = LayoutRequest(tp=tp, ep=tp, attention_dp=tp)
        yield f"tp, ep and attention_dp {tp}", leaders, query._replace(request=request)
    if winner.layout.tp > 1 and (gpu.link_topology == "pcie" or gpu.link_domain < winner.layout.tp):
        for pp in (2, 4, 8):
            if pp <= model.layer_count:
                yield f"pp {pp}", leaders[:1], query._replace(request=LayoutRequest(pp=pp))
