"""The answer of `recommend`."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from gpusel.advisor.money.candidate import Objective
from gpusel.advisor.recommend.advice import FleetAdvice
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.rows import RecommendRow
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Bullets, Command, Paragraph, Table
from gpusel.render.cells import MISSING, figure, grouped, money, pools, ranged
from gpusel.render.wording import worded
from gpusel.render.wording.notes import caution_notes, notes_of, rejections_of, worded_row
from gpusel.render.wording.pilot import pilot_notes
from gpusel.render.wording.prices import price_notes
from gpusel.render.wording.ranking import of_those_compared
from gpusel.specs.results import Rejection
from gpusel.text import dollars, listed, rounded
from gpusel.units import HOURS_PER_MONTH

if TYPE_CHECKING:
    from gpusel.catalog.files import PathLike
    from gpusel.render.plots.picture import Picture


@dataclass(frozen=True, repr=False, kw_only=True)
class RecommendAnswer(Answer[RecommendRow]):
    _row_type = RecommendRow

    rejected: list[Rejection]
    too_close_to_call: list[str]
    benchmark_commands: dict[str, str]
    _advice: FleetAdvice
    _as_typed: Mapping[str, Any]  # the arguments, for a report to repeat

    def report(self, path: "PathLike") -> None:
        """Writes the decision as one self-contained HTML page."""
        from gpusel.render.report.serving import serving_report

        serving_report(self, self._advice, self._as_typed).write(path)

    def _pictures(self) -> "Sequence[Picture]":
        from gpusel.render.plots.cost import cost_of_fleets

        return [cost_of_fleets(self._advice)]

    def _body(self) -> Iterator[Block]:
        if self.rows:
            yield from self._fleet_blocks()
        yield Bullets("Left out", grouped((each.gpu, each.reason) for each in self.rejected))

    def _fleet_blocks(self) -> Iterator[Block]:
        winner, query = self.rows[0], self._advice.query
        total = _ranked_by(winner, query.objective).header
        several_engines = len({setup.engine.id for setup in query.setups}) > 1
        header = ["GPU", "GPUs", "TTFT,\nTPOT ms", "$/M output\ntokens", total, "$/GPU-hour,\nties at"]
        cells = [
            [
                f"{row.gpu} {row.engine}\n{pools(row)}" if several_engines else f"{row.gpu}\n{pools(row)}",
                _count(row),
                f"{rounded(row.ttft_ms.value, 2)}\n{figure(row.tpot_ms.value if row.tpot_ms else None, 2)}",
                ranged(row.usd_per_million_output_tokens),
                _ranked_by(row, query.objective).cell,
                f"{_price(row)}\n{money(row.break_even_usd_per_gpu_hour)}",
            ]
            for row in self.rows
        ]
        yield Table(header, cells)
        key = (
            "Brackets hold the ranges that our error allows (80%), and after a price the number of offers. "
            '"Ties at" is the price at which a row would cost the same as the first; for the first, as the second.'
        )
        if any(row.may_miss_targets for row in self.rows):
            key += " With a +, the slow end of the range misses the targets on any number of GPUs."
        yield Paragraph(key)
        why = [worded(reason) for reason in self._advice.rows[0].reasons]
        why.append(f"TTFT {ranged(winner.ttft_ms, ' ')} ms, TPOT {ranged(winner.tpot_ms, ' ')} ms")
        if winner.price:
            why.append(f"price: {winner.price} a GPU-hour")
        yield Bullets(f"Why {winner.gpu}", [*why, f"nearest measurement: {winner.nearest_measurement}"])
        yield Command("Launch each replica", winner.command)
        if self.too_close_to_call:
            yield from self._close_call()

    def _close_call(self) -> Iterator[Block]:
        close = [fleet for fleet in self._advice.fleets if fleet.gpu.id in self.too_close_to_call]
        thin = [fleet.gpu.id for fleet in close if fleet.price and fleet.price.thin]
        untried = [fleet.gpu.id for fleet in close if not fleet.form.correction.piloted.model]
        steps = []
        if thin:
            steps.append(f"get a quote for {listed(thin)} (price)")
        if untried:
            steps.append(f"pilot {'each' if len(untried) == len(close) else listed(untried)} (measurements)")
        advice = f"To settle it, {listed(steps)}." if steps else "Your pilots agree that little divides them."
        yield Paragraph(f"Too close to call: {listed(self.too_close_to_call)}. {advice}")
        if untried:
            others = " (benchmark_commands in the JSON has the others)" if len(untried) > 1 else ""
            yield Command(f"Measure {untried[0]}{others}", self.benchmark_commands[untried[0]])


def recommend_answer(advice: FleetAdvice, assumptions: dict[str, Any], as_typed: Mapping[str, Any]) -> RecommendAnswer:
    query = advice.query
    return RecommendAnswer(
        summary=fleets_summary(advice),
        rows=[worded_row(explained) for explained in advice.rows],
        rejected=rejections_of(advice.ruled_out),
        too_close_to_call=list(advice.ranking.too_close),
        benchmark_commands=dict(advice.benchmarks),
        assumptions=assumptions,
        notes=[
            *fleets_notes(advice),
            *price_notes(query.prices, [fleet.setup.gpu for fleet in advice.fleets], query.traffic.is_job),
        ],
        _advice=advice,
        _as_typed=as_typed,
    )


def fleets_notes(advice: FleetAdvice) -> list[str]:
    return [*pilot_notes(advice.query.pilot, advice.query.setups), *notes_of(advice.notes), *caution_notes(advice.rows)]


class _RankedBy(NamedTuple):
    header: str
    cell: str


def _ranked_by(row: RecommendRow, objective: Objective) -> _RankedBy:
    if row.hours:
        return _RankedBy(
            "Total $,\nhours", f"{money(row.usd.value if row.usd else None)}\n{rounded(row.hours.value, 2)}"
        )
    if objective == "power":
        return _RankedBy("kW,\n$/hour", f"{figure(row.power_kw)}\n{money(row.usd_per_hour)}")
    if objective == "throughput":
        return _RankedBy("Tokens/s,\nkW", f"{rounded(row.capacity_tokens_per_s.value, 2)}\n{figure(row.power_kw)}")
    return _RankedBy("$/hour,\n$/month", f"{money(row.usd_per_hour)}\n{money(row.usd_per_month)}")


def _count(row: RecommendRow) -> str:
    more = "+" if row.may_miss_targets else ""
    if row.gpu_count_low == row.gpu_count_high:
        return f"{row.gpu_count:,}{more}"
    return f"{row.gpu_count:,}\n({row.gpu_count_low:,}-{row.gpu_count_high:,}{more})"


def _price(row: RecommendRow) -> str:
    if row.price is None:
        return MISSING
    return f"{money(row.price.usd_per_gpu_hour)} ({'yours' if row.price.from_user else row.price.offers})"


def fleets_summary(advice: FleetAdvice) -> str:
    query = advice.query
    if not advice.rows:
        return f"No GPU serves {query.model.id} within these targets and limits."
    text = _winner(query.model.id, advice.rows[0].row, advice.fleets[0])
    if rivals := advice.ranking.too_close[1:]:
        text += f"; it is too close to call against {listed(rivals, most=2)}"
    text += "."
    if advice.compared and advice.lacking:
        text += f" It ranks first {of_those_compared(advice.compared, len(advice.lacking))}."
    return text


def _winner(model: str, row: RecommendRow, winner: Fleet) -> str:
    query, fleet = winner.query, f"{row.gpu_count:,} x {row.gpu} as {winner.deployment}"
    if row.hours:
        cost = f", for about {money(row.usd.value, '$')}" if row.usd else ""
        text = f"Run the {model} job on {fleet}: about {rounded(row.hours.value, 2)} hours{cost}"
    elif query.traffic.arrives:
        cost = ""
        if row.usd_per_hour and row.usd_per_month:
            hour = "an hour" if math.isclose(row.usd_per_month, row.usd_per_hour * HOURS_PER_MONTH) else "a used hour"
            cost = f": {dollars(row.usd_per_hour)} {hour}, {money(row.usd_per_month, '$')} a month"
        text = f"Serve {model} on {fleet}{cost}"
    else:
        per_million = row.usd_per_million_output_tokens
        cost = f" at ${rounded(per_million.value, 2)} a million" if per_million else ""
        speed = f"{rounded(row.capacity_tokens_per_s.value, 2)} output tokens a second"
        text = f"Best for {model} is {fleet}: fully used, about {speed}{cost}"
    if row.purchase_usd:
        owned = row.price is None or row.price.kind == "owned"
        text += f"{', bought' if owned else ' to rent, or bought'} for {money(row.purchase_usd, '$')}"
    if row.may_miss_targets:
        text += ", though it is within our error of missing the targets"
    if row.usd_per_hour is None and query.objective == "cost":
        return f"{text}; no price is known, so this is only the fewest GPUs"
    return text
