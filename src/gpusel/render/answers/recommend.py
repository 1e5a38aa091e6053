"""The answer of `recommend`."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from gpusel.advisor.limits import Objective, of_those_compared
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.recommend.rows import RecommendRow, remarks
from gpusel.advisor.recommend.verdict import Ranking
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Bullets, Command, Paragraph, Table
from gpusel.render.cells import MISSING, figure, grouped, layout, money, ranged
from gpusel.specs.results import Rejection
from gpusel.text import dollars, listed, plural, rounded
from gpusel.units import HOURS_PER_MONTH

if TYPE_CHECKING:
    from gpusel.catalog.files import PathLike


@dataclass(frozen=True, repr=False, kw_only=True)
class RecommendAnswer(Answer[RecommendRow]):
    _row_type = RecommendRow

    rejected: list[Rejection]
    too_close_to_call: list[str]
    benchmark_commands: dict[str, str]
    _fleets: Sequence[Fleet]
    _compared: tuple[int, int]
    _asked: Mapping[str, Any]

    def report(self, path: "PathLike") -> None:
        """Writes the decision as one self-contained HTML page."""
        from gpusel.render.report import write_report

        write_report(self, path)

    def _body(self) -> Iterator[Block]:
        if self.rows:
            yield from self._fleet_blocks()
        yield Bullets("Left out", grouped((each.gpu, each.reason) for each in self.rejected))

    def _fleet_blocks(self) -> Iterator[Block]:
        winner, query = self.rows[0], self._fleets[0].query
        total, _ = _totals(winner, query.objective)
        several_engines = len({row.engine for row in self.rows}) > 1 or self.assumptions["engine"] == "any"
        header = ["GPU", "GPUs", "TTFT,\nTPOT ms", "$/M output\ntokens", total, "$/GPU-hour,\nties at"]
        cells = [
            [
                f"{row.gpu}\n{row.replicas} x {layout(row)}" + (f" {row.engine}" if several_engines else ""),
                _count(row),
                f"{rounded(row.ttft_ms.value, 2)}\n{figure(row.tpot_ms.value if row.tpot_ms else None, 2)}",
                ranged(row.usd_per_million_output_tokens),
                _totals(row, query.objective)[1],
                f"{_price(row)}\n{money(row.break_even_usd_per_gpu_hour)}",
            ]
            for row in self.rows
        ]
        yield Table(header, cells)
        yield Paragraph(
            "Brackets hold the ranges that our error allows (80%), and after a price the number of offers. "
            '"Ties at" is the price at which a row would cost the same as the first; for the first, as the second.'
            + " With a +, the slow end of the range misses the targets on any number of GPUs."
            * any(row.may_miss_targets for row in self.rows)
        )
        shared = set(remarks(self._fleets[0]))
        why = [reason for reason in winner.reasons if reason not in shared]
        why += [f"TTFT {ranged(winner.ttft_ms, ' ')} ms, TPOT {ranged(winner.tpot_ms, ' ')} ms"]
        why += [f"price: {winner.price} a GPU-hour"] * bool(winner.price)
        yield Bullets(f"Why {winner.gpu}", [*why, f"nearest measurement: {winner.nearest_measurement}"])
        yield Command("Launch each replica", winner.command)
        if self.too_close_to_call:
            yield from self._close_call()

    def _close_call(self) -> Iterator[Block]:
        close = [fleet.priced for fleet in self._fleets if fleet.priced.setup.gpu.id in self.too_close_to_call]
        thin = [each.setup.gpu.id for each in close if each.price and each.price.thin]
        untried = [each.setup.gpu.id for each in close if not each.correction.piloted.model]
        steps = [f"get a quote for {listed(thin)} (price)"] * bool(thin)
        steps += [f"pilot {'each' if len(untried) == len(close) else listed(untried)} (measurements)"] * bool(untried)
        advice = f"To settle it, {listed(steps)}." if steps else "Your pilots agree that little divides them."
        yield Paragraph(f"Too close to call: {listed(self.too_close_to_call)}. {advice}")
        if untried:
            others = " (benchmark_commands in the JSON has the others)" * (len(untried) > 1)
            yield Command(f"Measure {untried[0]}{others}", self.benchmark_commands[untried[0]])


def _totals(row: RecommendRow, objective: Objective) -> tuple[str, str]:
    """The header and the cell of the column that the rows are ranked by."""
    if row.hours:
        return "Total $,\nhours", f"{money(row.usd.value if row.usd else None)}\n{rounded(row.hours.value, 2)}"
    if objective == "power":
        return "kW,\n$/hour", f"{figure(row.power_kw)}\n{money(row.usd_per_hour)}"
    if objective == "throughput":
        return "Tokens/s,\nkW", f"{rounded(row.capacity_tokens_per_s.value, 2)}\n{figure(row.power_kw)}"
    return "$/hour,\n$/month", f"{money(row.usd_per_hour)}\n{money(row.usd_per_month)}"


def _count(row: RecommendRow) -> str:
    more = "+" * row.may_miss_targets
    if row.gpu_count_low == row.gpu_count_high:
        return f"{row.gpu_count:,}{more}"
    return f"{row.gpu_count:,}\n({row.gpu_count_low:,}-{row.gpu_count_high:,}{more})"


def _price(row: RecommendRow) -> str:
    if row.price is None:
        return MISSING
    return f"{money(row.price.usd_per_gpu_hour)} ({'yours' if row.price.from_user else row.price.offers})"


def summary(model: str, found: Ranking, query: FleetQuery) -> str:
    if not found.rows:
        return f"No GPU serves {model} within these targets and limits."
    lead, (compared, lacking) = _winner(model, found.rows[0], query), found.compared
    if rivals := found.too_close_to_call[1:]:
        lead += f"; it is too close to call against {listed(rivals, most=2)}"
    return f"{lead}." + f" It ranks first {of_those_compared(compared, lacking)}." * bool(compared and lacking)


def _winner(model: str, row: RecommendRow, query: FleetQuery) -> str:
    fleet = f"{row.gpu_count:,} x {row.gpu} as {plural(row.replicas, 'replica')} of {layout(row)}"
    if row.hours:
        cost = f", for about {money(row.usd.value, '$')}" if row.usd else ""
        found = f"Run the {model} job on {fleet}: about {rounded(row.hours.value, 2)} hours{cost}"
    elif query.traffic.arrives:
        cost = ""
        if row.usd_per_hour and row.usd_per_month:
            hour = "an hour" if math.isclose(row.usd_per_month, row.usd_per_hour * HOURS_PER_MONTH) else "a used hour"
            cost = f": {dollars(row.usd_per_hour)} {hour}, {money(row.usd_per_month, '$')} a month"
        found = f"Serve {model} on {fleet}{cost}"
    else:
        per_million = row.usd_per_million_output_tokens
        cost = f" at ${rounded(per_million.value, 2)} a million" if per_million else ""
        speed = f"{rounded(row.capacity_tokens_per_s.value, 2)} output tokens a second"
        found = f"Best for {model} is {fleet}: fully used, about {speed}{cost}"
    if row.purchase_usd:
        owned = row.price is None or row.price.kind == "owned"
        found += f"{', bought' if owned else ' to rent, or bought'} for {money(row.purchase_usd, '$')}"
    found += ", though it is within our error of missing the targets" * row.may_miss_targets
    if row.usd_per_hour is None and query.objective == "cost":
        return f"{found}; no price is known, so this is only the fewest GPUs"
    return found
