"""The ranking, and what would change it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gpusel.advisor.cautions import merged, prefix_note
from gpusel.advisor.close_calls import could_flip
from gpusel.advisor.limits import Limits
from gpusel.advisor.recommend.brief import Brief, Option
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.launch import benchmark_command
from gpusel.advisor.recommend.relaxing import what_to_relax
from gpusel.advisor.recommend.rows import RecommendRow, recommend_row, remarks
from gpusel.advisor.recommend.savings import savings
from gpusel.advisor.recommend.search import Found, search
from gpusel.specs.results import Rejection
from gpusel.units import MS_PER_S, rounded

SLOW_TTFT_MS = 2000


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
        able = [option for option in options if any(m.runs and m.gpu == option.setup.gpu.id for m in misses)]
        return Ranking([], [], rejected, [], {}, list(what_to_relax(able, brief)))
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
        *prefix_note(brief.lengths),
        *savings(fleets),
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
    if brief.objective == "latency" and any(traffic) and brief.limits == Limits(whole_nodes=brief.limits.whole_nodes):
        yield "Each fleet is the smallest that meets the targets, and more GPUs would be quicker: give max_gpus."
    if brief.limits.budget_usd and row.price and row.price.kind != "owned":
        yield "Hourly costs are rents, not the cost of what you would buy; price_list owned ranks by that."
    if row.doubts:
        yield f"The winner's ranges are wider than usual: {'; '.join(row.doubts)}."
