"""The answer of `recommend`."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from gpusel.advisor.hosted import ApiCost
from gpusel.advisor.recommend.advice import FleetAdvice
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.rows import RecommendRow
from gpusel.render.answer import Answer, as_plain_data
from gpusel.render.answers.fleet_table import details_table, fleet_key, fleet_table
from gpusel.render.blocks import Block, Bullets, Command, Paragraph
from gpusel.render.cells import grouped, latencies_in_words, likeliest, money, rough_usd
from gpusel.render.screen import MAX_ROWS, Part, bearing_on, by_urgency, one_screen, shows_reasons
from gpusel.render.wording import worded
from gpusel.render.wording.hosted import api_details, api_verdict
from gpusel.render.wording.launch import launch_blocks
from gpusel.render.wording.notes import caution_notes, notes_of, reasons_by_gpu, rejections_of, worded_row
from gpusel.render.wording.pilot import pilot_notes
from gpusel.render.wording.prices import price_notes
from gpusel.render.wording.ranking import licence_warning, position, stakes
from gpusel.specs.results import Rejection
from gpusel.text import dollars, listed, rounded
from gpusel.units import HOURS_PER_MONTH

if TYPE_CHECKING:
    from gpusel.catalog.files import PathLike
    from gpusel.render.plots.picture import Picture

_HEADLINE_ASSUMPTIONS = (
    "precision",
    "engine",
    "input_tokens",
    "output_tokens",
    "requests_per_s",
    "peak_requests_per_s",
    "autoscale",
    "users",
    "requests",
    "percentile",
    "max_ttft_ms",
    "max_tpot_ms",
    "price_list",
)
# What gives way first on a screen, and how many of its bullets stay.
_CUTS = (
    ("left out", 3),
    ("notes", 3),
    ("launch", 0),
    ("why", 5),
    ("notes", 2),
    ("hosted", 0),
    ("why", 3),
    ("left out", 1),
    ("notes", 1),
    ("why", 1),
    ("notes", 0),
    ("stakes", 0),
)
_URGENT = ("fleets.slow_to_start", "fleets.beyond_published")


@dataclass(frozen=True, repr=False, kw_only=True)
class RecommendAnswer(Answer[RecommendRow]):
    _row_type = RecommendRow

    rejected: list[Rejection]
    too_close_to_call: list[str]
    benchmark_commands: dict[str, str]
    api: ApiCost | None  # the same traffic through a hosted API, where its prices are known
    _advice: FleetAdvice
    _as_typed: Mapping[str, Any]  # the arguments, for a report to repeat

    def report(self, path: "PathLike") -> None:
        """Writes the decision as one self-contained HTML page."""
        from gpusel.render.report.serving import serving_report

        # The layout is for the engineers, and comes further down.
        decision = fleets_summary(self._advice, self.api, with_layout=False)
        serving_report(replace(self, summary=decision), self._advice, self._as_typed, self.api).write(path)

    def _pictures(self) -> "Sequence[Picture]":
        from gpusel.render.plots.cost import cost_of_fleets

        return [cost_of_fleets(self._advice)]

    @property
    def best(self) -> RecommendRow | None:
        return self.rows[0] if self.rows else None

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"best": as_plain_data(self.best)}

    def _body(self) -> Iterator[Block]:
        query = self._advice.query
        if self.best:
            yield fleet_table(self.rows, query)
            yield fleet_key(self.rows)
            yield details_table(self.rows, query)
            why = self._why(self.best)
            yield why._replace(items=[*why.items, f"the nearest measurement is of {self.best.nearest_measurement}"])
            yield self._stakes(self.best)
            yield from launch_blocks(self.best.commands)
            yield from (Command(f"Pilot {gpu}", command) for gpu, command in self.benchmark_commands.items())
        yield self._left_out()
        yield self._hosted()

    def _screen(self) -> list[Block]:
        query, rows = self._advice.query, self.rows[:MAX_ROWS]
        parts: dict[str, Part] = {"summary": Paragraph(self.summary, lead=True)}
        notes = self.notes
        if self.best:
            parts["table"] = fleet_table(rows, query)
            parts["key"] = fleet_key(rows)
            parts["why"] = self._why(self.best)
            parts["stakes"] = self._stakes(self.best)
            parts["launch"] = list(launch_blocks(self.best.commands))
            notes = bearing_on(self.notes, [row.gpu for row in rows])
        if shows_reasons(len(self.rows), len(self.rejected)):
            parts["left out"] = self._left_out()
        hosted = self._hosted()
        parts["hosted"] = hosted._replace(items=hosted.items[:1])
        parts["notes"] = Bullets("Notes", notes)
        parts["assumed"] = self._assumed(_HEADLINE_ASSUMPTIONS, skips_unset=True)
        hidden = {"GPU": len(self.rows) - len(rows) + (0 if "left out" in parts else len(self.rejected))}
        return one_screen(parts, _CUTS, hidden, self.notes)

    def _why(self, winner: RecommendRow) -> Bullets:
        why = [worded(reason) for reason in self._advice.rows[0].reasons]
        percentile = self._advice.query.targets.percentile
        why.append(latencies_in_words(winner, percentile))
        if winner.ttft_p99_ms and percentile < 99:
            tails = {"TTFT": winner.ttft_p99_ms, "TPOT": winner.tpot_p99_ms}
            why.append(listed(f"p99 {metric} is about {likeliest(ms)} ms" for metric, ms in tails.items() if ms))
        if winner.price and winner.usd_per_thousand_requests:
            per_thousand = money(winner.usd_per_thousand_requests, "$")
            why.append(f"at {winner.price} a GPU-hour, a thousand requests cost {per_thousand}")
        return Bullets(f"Why {winner.gpu}", why)

    def _stakes(self, winner: RecommendRow) -> Bullets:
        ranking = self._advice.ranking
        if winner.usd:
            return Bullets("What could change it", stakes(ranking, winner.usd.value))
        bill_usd = winner.usd_per_month if self._advice.query.traffic.arrives else None
        return Bullets("What could change it", stakes(ranking, bill_usd, " a month"))

    def _hosted(self) -> Bullets:
        if self.api is None:
            return Bullets("", [])
        # Where it is cheaper, the summary has said so.
        verdict = [] if self.api.is_cheaper else [api_verdict(self.api)]
        return Bullets("Or a hosted API", [*verdict, *api_details(self.api)])

    def _left_out(self) -> Bullets:
        return Bullets("Left out", grouped((each.gpu, each.reason) for each in self.rejected))


def recommend_answer(
    advice: FleetAdvice, assumptions: dict[str, Any], as_typed: Mapping[str, Any], api: ApiCost | None = None
) -> RecommendAnswer:
    query = advice.query
    prices = price_notes(query.prices, [fleet.setup.gpu for fleet in advice.fleets], query.traffic.is_job)
    return RecommendAnswer(
        summary=fleets_summary(advice, api),
        api=api,
        rows=[worded_row(explained) for explained in advice.rows],
        rejected=rejections_of(advice.ruled_out),
        too_close_to_call=list(advice.ranking.too_close),
        benchmark_commands=dict(advice.benchmarks),
        assumptions=assumptions,
        notes=by_urgency(fleets_notes(advice), prices, query.prices),
        _advice=advice,
        _as_typed=as_typed,
    )


def fleets_notes(advice: FleetAdvice) -> list[str]:
    urgent = [note for note in advice.notes if note.code in _URGENT or note.topic == "ranking"]
    return [
        *pilot_notes(advice.query.pilot, advice.query.setups),
        *notes_of(urgent),
        *caution_notes(advice.rows),
        *notes_of(note for note in advice.notes if note not in urgent),
    ]


def fleets_summary(advice: FleetAdvice, api: ApiCost | None = None, with_layout: bool = True) -> str:
    query = advice.query
    if not advice.front.searched:
        return _cannot_run(query.model.id, reasons_by_gpu(advice.ruled_out))
    if not advice.rows:
        return f"No GPU serves {query.model.id} within these targets and limits."
    sentences = [
        worded(advice.looser_target) if advice.looser_target else "",
        f"{_winner(query.model.id, advice.rows[0].row, advice.fleets[0], with_layout)}.",
        worded(refusals) if (refusals := advice.fleets[0].refusals) else "",
        position(advice.ranking, len(advice.lacking)),
        licence_warning(advice.fleets[0].gpu),
        api_verdict(api) if api and api.is_cheaper else "",
    ]
    return " ".join(filter(None, sentences))


def _cannot_run(model: str, reasons: Mapping[str, str]) -> str:
    """Whatever the targets and limits."""
    distinct = set(reasons.values())
    because = f": {distinct.pop()}" if len(distinct) == 1 else ""
    return f"No GPU serves {model} as asked{because}."


def _winner(model: str, row: RecommendRow, winner: Fleet, with_layout: bool) -> str:
    query, fleet = winner.query, f"{row.gpu_count:,} x {row.gpu}"
    follows_load = row.mean_gpu_count < row.gpu_count
    if follows_load:
        fleet = f"up to {fleet}"
    if with_layout:
        fleet += f" as {winner.deployment}"
        if spare := row.gpu_count - winner.gpu.cards(winner.deployment.devices):
            fleet += f" ({spare:,} spare)"
    if row.hours:
        cost = f", for about {money(row.usd.value, '$')}" if row.usd else ""
        text = f"Run the {model} job on {fleet}: about {rounded(row.hours.value, 2)} hours{cost}"
    elif query.traffic.arrives:
        cost = ""
        if row.usd_per_hour and row.usd_per_month:
            hour = "an hour" if math.isclose(row.usd_per_month, row.usd_per_hour * HOURS_PER_MONTH) else "a used hour"
            if follows_load:
                hour += " on average"
            cost = f": {dollars(row.usd_per_hour)} {hour}, {money(row.usd_per_month, '$')} a month"
        text = f"Serve {model} on {fleet}{cost}"
    else:
        per_million = row.usd_per_million_output_tokens
        cost = f" at {rough_usd(per_million.value)} a million tokens" if per_million else ""
        speed = f"{rounded(row.capacity_tokens_per_s.value, 2)} output tokens a second"
        text = f"Best for {model} is {fleet}: fully used, about {speed}{cost}"
    if row.purchase_usd:
        owned = row.price is None or row.price.kind == "owned"
        text += f"{', bought' if owned else ' to rent, or bought'} for {money(row.purchase_usd, '$')}"
    if row.may_miss_targets:
        text += ", though it is within our error of missing the targets"
    if row.usd_per_hour is None and query.objective == "cost":
        return f"{text}; no price is known, so this is the smallest fleet, and may not be the cheapest"
    return text
