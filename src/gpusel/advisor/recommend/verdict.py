"""The ranking, and what would change it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gpusel.advisor.cautions import merged
from gpusel.advisor.close_calls import could_flip
from gpusel.advisor.limits import Breach
from gpusel.advisor.placement import smaller_8_bit
from gpusel.advisor.recommend.brief import Brief, Option
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.launch import benchmark_command
from gpusel.advisor.recommend.rows import RecommendRow, recommend_row, remarks
from gpusel.advisor.recommend.search import Found, Miss, search
from gpusel.specs.precision import BITS
from gpusel.specs.results import Rejection
from gpusel.units import MS_PER_S, listed, rounded

SLOW_TTFT_MS = 2000
_TRIED_IN_FP8 = 3
_WORTH_MENTIONING = 0.05


class Ranking(NamedTuple):
    fleets: list[Fleet]
    rows: list[RecommendRow]
    rejected: list[Rejection]
    too_close_to_call: list[str]
    benchmarks: dict[str, str]  # for each of those, the command that would settle it
    notes: list[str]


def ranking(options: Sequence[Option], brief: Brief) -> Ranking:
    found, misses = search(options, brief)
    rejected = [Rejection(gpu=miss.gpu, reason=miss.reason) for miss in misses]
    if not found:
        return Ranking([], [], rejected, [], {}, list(_what_to_relax(misses)))
    close = [each for each in found[1:] if _too_close(found[0].fleet, each.fleet)]
    close = [found[0], *close] if close else []
    found, preference = _with_preference(found, close, brief)
    fleets = [each.fleet for each in found]
    rivals = [fleets[1] if len(fleets) > 1 else None, *[fleets[0]] * (len(fleets) - 1)]
    rows = [recommend_row(each, rival, each is found[0]) for each, rival in zip(found, rivals, strict=True)]
    benchmarks = {each.fleet.option.setup.gpu.id: benchmark_command(each.fleet) for each in found if each in close}
    notes = [
        *preference,
        *_about_the_winner(rows[0], brief),
        *_in_8_bits(fleets, brief),
        *merged(
            ((row.gpu, text) for row, each in zip(rows, fleets, strict=True) for text in remarks(each)),
            len(rows),
        ),
    ]
    return Ranking(fleets, rows, rejected, list(benchmarks), benchmarks, notes)


def _too_close(winner: Fleet, other: Fleet) -> bool:
    if math.isinf(other.score) or (winner.brief.objective == "gpu-count" and other.gpu_count == winner.gpu_count):
        return not math.isinf(other.score)
    by_price = winner.brief.objective == "cost"
    widths = [each.most.log_half_widths[2] for each in (winner, other)]
    thin = sum(by_price and bool(each.option.price and each.option.price.thin) for each in (winner, other))
    return could_flip(winner.score, other.score, widths, thin)


def _with_preference(found: list[Found], close: list[Found], brief: Brief) -> tuple[list[Found], list[str]]:
    """A preferred vendor breaks a tie, and nothing more."""
    vendor = brief.rules.prefer_vendor
    best = next((each for each in found if each.fleet.option.setup.gpu.vendor == vendor), None)
    if not vendor or best is found[0]:
        return found, []
    if best is None or math.isinf(best.fleet.score):
        return found, [f"You prefer {vendor}, but none of its GPUs can be ranked here."]
    id_, behind = best.fleet.option.setup.gpu.id, best.fleet.score / found[0].fleet.score - 1
    if best in close:
        note = f"{id_} leads as you prefer {vendor}: it is {behind:.0%} behind on {brief.objective}, within our error."
        return [best, *(each for each in found if each is not best)], [note]
    return found, [f"You prefer {vendor}; its best, {id_}, is {behind:.0%} behind on {brief.objective}."]


def _about_the_winner(row: RecommendRow, brief: Brief) -> Iterator[str]:
    traffic = brief.traffic
    if traffic.users:
        yield (
            f"{traffic.users:,} people who think for {traffic.think_time_s:g} s between requests send "
            f"{rounded(row.requests_per_s)} requests a second at the winner's speed."
        )
    if not traffic.requests and brief.targets.max_ttft_ms is None and row.ttft_ms.value > SLOW_TTFT_MS:
        yield (
            f"No TTFT target is set, and the winner is slow to start: {rounded(row.ttft_ms.value / MS_PER_S, 2)} s "
            "to a first token. Set max_ttft_ms if people wait for it."
        )
    if brief.context == brief.lengths.total_tokens:
        yield f"The launch command refuses requests over {brief.context:,} tokens; give context if some are longer."
    if row.doubts:
        yield f"The winner's ranges are wider than usual: {'; '.join(row.doubts)}."


def _in_8_bits(fleets: Sequence[Fleet], brief: Brief) -> Iterator[str]:
    """Never done for the user, since it changes the model's answers. The leaders are tried."""
    setup = fleets[0].option.setup
    changes = {"precision fp8": BITS[setup.precision] == 16, "kv_precision fp8": setup.kv_precision != "fp8"}
    options = [
        fleet.option._replace(
            setup=fleet.option.setup._replace(
                precision="fp8" if BITS[setup.precision] == 16 else setup.precision, kv_precision="fp8"
            )
        )
        for fleet in fleets[:_TRIED_IN_FP8]
        if smaller_8_bit(fleet.option.setup) == "fp8"
    ]
    if not any(changes.values()) or math.isinf(fleets[0].score) or not (found := search(options, brief)[0]):
        return
    best = found[0].fleet
    if (saving := 1 - best.score / fleets[0].score) >= _WORTH_MENTIONING:
        gain = f"raise throughput by {1 / (1 - saving) - 1:.0%}" if brief.objective == "throughput" else None
        yield (
            f"Option, not applied: {listed(word for word, changed in changes.items() if changed)} would "
            f"{gain or f'save {saving:.0%} in {brief.objective}'}, on {best.gpu_count} x {best.option.setup.gpu.id}. "
            "Check the quality on your own tasks first."
        )


def _what_to_relax(misses: Sequence[Miss]) -> Iterator[str]:
    """For each set of limits that alone stands in some GPU's way, the smallest change."""
    smallest: dict[tuple[str, ...], tuple[float, str, tuple[Breach, ...]]] = {}
    for miss in misses:
        for way in miss.ways_out:
            if all(each.needed for each in way):
                key, size = tuple(each.limit for each in way), math.prod(each.needed or 0 for each in way)
                smallest[key] = min(smallest.get(key, (math.inf, "", ())), (size, miss.gpu, way))
    for key, (_, gpu, way) in sorted(smallest.items(), key=lambda item: len(item[0])):
        if not any(set(other) < set(key) for other in smallest):
            yield f"Raise {listed(f'{each.limit} to {_enough(each)}' for each in way)}, and {gpu} would meet that."


def _enough(breach: Breach) -> str:
    """Rounded up, and in a form that can be typed back in. A target needs room for more than one request."""
    needed = (breach.needed or 0) * (1.05 if breach.limit.endswith("_ms") else 1)
    if breach.limit == "max_gpus":
        return f"{needed:.0f}"
    unit = 10.0 ** (math.floor(math.log10(needed)) - 2)
    return f"{math.ceil(needed / unit - 1e-9) * unit:.12g}"
