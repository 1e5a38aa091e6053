"""The ranking, and what would change it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gpusel.advisor.close_calls import Contender, call
from gpusel.advisor.limits import Limits, lacks_a_figure
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.launch import benchmark_command
from gpusel.advisor.recommend.query import FleetQuery, PricedSetup
from gpusel.advisor.recommend.relaxing import what_to_relax
from gpusel.advisor.recommend.rows import RecommendRow, recommend_row, remarks
from gpusel.advisor.recommend.savings import savings
from gpusel.advisor.recommend.search import search
from gpusel.advisor.serving.cautions import prefix_note
from gpusel.specs.results import Rejection
from gpusel.text import Note, merged, rounded
from gpusel.units import MS_PER_S

SLOW_TTFT_MS = 2000


class Ranking(NamedTuple):
    fleets: list[Fleet]
    rows: list[RecommendRow]
    rejected: list[Rejection]
    too_close_to_call: list[str]
    benchmarks: dict[str, str]  # for each of those, the command that would settle it
    notes: list[str]

    @property
    def compared(self) -> tuple[int, int]:
        """How many GPUs were ranked against each other, and how many were not for want of a figure."""
        priced = [fleet for fleet in self.fleets if fleet.priced.price] or self.fleets
        ranked = sum(math.isfinite(fleet.score) for fleet in priced)
        return ranked, len(self.fleets) - ranked + sum(lacks_a_figure(each.reason) for each in self.rejected)


def ranking(priced_setups: Sequence[PricedSetup], query: FleetQuery) -> Ranking:
    found, misses = search(priced_setups, query)
    rejected = [miss.rejection for miss in misses]
    if not found:
        able = [priced for priced in priced_setups if any(m.runs and m.gpu == priced.setup.gpu.id for m in misses)]
        return Ranking([], [], rejected, [], {}, list(what_to_relax(able, query)))
    called = call([_contender(each.fleet) for each in found], query.objective, query.rules.prefer_vendor)
    found = called.ordered(found)
    fleets = [each.fleet for each in found]
    rivals = [fleets[1] if len(fleets) > 1 else None, *[fleets[0]] * (len(fleets) - 1)]
    rows = [recommend_row(each, rival, each is found[0]) for each, rival in zip(found, rivals, strict=True)]
    by_id = {row.gpu: fleet for row, fleet in zip(rows, fleets, strict=True)}
    benchmarks = {id_: benchmark_command(by_id[id_]) for id_ in called.too_close}
    notes = [
        *called.notes,
        *_about_the_winner(rows[0], query),
        *prefix_note(query.lengths),
        *savings(fleets),
        *merged(
            ((row.gpu, text) for row, each in zip(rows, fleets, strict=True) for text in remarks(each)),
            len(rows),
        ),
    ]
    return Ranking(fleets, rows, rejected, called.too_close, benchmarks, notes)


def _contender(fleet: Fleet) -> Contender:
    gpu = fleet.priced.setup.gpu
    return Contender(gpu.id, gpu.vendor, fleet.score, fleet.log_half_width, fleet.priced.price, fleet.score_if_slower)


def _about_the_winner(row: RecommendRow, query: FleetQuery) -> Iterator[str]:
    traffic = query.traffic
    if traffic.users:
        yield (
            f"{traffic.users:,} people who think for {traffic.think_time_s:g} s between requests send "
            f"{rounded(row.requests_per_s)} requests a second on {row.gpu}."
        )
    if not traffic.requests and query.targets.max_ttft_ms is None and row.ttft_ms.value > SLOW_TTFT_MS:
        yield Note.about(
            f"No TTFT target is set, and {row.gpu} is slow to start: {rounded(row.ttft_ms.value / MS_PER_S, 2)} s "
            "to a first token. Set max_ttft_ms if people wait for it.",
            row.gpu,
        )
    if query.context == query.lengths.total_tokens:
        refusal = f"The launch command refuses requests over {query.context:,} tokens; give context if some are longer."
        yield Note.about(refusal, topic="launch")
    if query.objective == "latency" and any(traffic) and query.limits == Limits(whole_nodes=query.limits.whole_nodes):
        yield "Each fleet is the smallest that meets the targets, and more GPUs would be quicker: give max_gpus."
    if query.limits.budget_usd and row.price and row.price.kind != "owned":
        yield "Hourly costs are rents, not the cost of what you would buy; price_list owned ranks by that."
    if row.doubts:
        yield Note.about(f"{row.gpu}'s ranges are wider than usual: {'; '.join(row.doubts)}.", row.gpu)
