"""The answer of `estimate`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from gpusel.advisor.estimate import EstimateAdvice, EstimateRow, fastest_per_gpu
from gpusel.engine.serving.step import Step
from gpusel.render.answer import Answer
from gpusel.render.answers.fit import failures
from gpusel.render.blocks import Block, Bullets, Paragraph, Table
from gpusel.render.cells import by_columns, deployment, figure, ranged
from gpusel.render.wording.deployments import deployment_notes
from gpusel.render.wording.notes import notes_of, worded_row
from gpusel.render.wording.pilot import pilot_notes
from gpusel.specs.workload import MEDIAN, Targets
from gpusel.text import by_text, listed, plural, rounded

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture

RANGES = "Ranges are meant to hold 80% of measurements: they are our error, not tail latency."


@dataclass(frozen=True, repr=False, kw_only=True)
class EstimateAnswer(Answer[EstimateRow]):
    _row_type = EstimateRow
    _explain: bool
    _advice: EstimateAdvice

    def _pictures(self) -> "Sequence[Picture]":
        from gpusel.render.plots.by_command import estimate_pictures

        return estimate_pictures(self._advice)

    def _body(self) -> Iterator[Block]:
        rows = [row for row in self.rows if row.status == "ok"]
        header = [
            "GPU",
            "Running,\nlimited by",
            "Mean\nTTFT ms" if self._advice.query.load == "batch" else "Median\nTTFT ms",
            "Median\nTPOT ms",
            "Output\ntokens/s",
            "$/M output\ntokens",
        ]
        yield Table(header, [_cells(row) for row in rows], text_columns=(0, 1))
        if targets := self._advice.targets:
            yield _against_targets(rows, targets)
        yield Paragraph(RANGES if rows else "")
        yield failures(self.rows)
        if self._explain:
            yield from _explanation(rows)
        near = by_text((row.gpu, str(row.nearest_measurement)) for row in rows)
        alone = len({row.gpu for row in rows}) == 1
        items = [text if alone else f"For {', '.join(gpus)}: {text}" for text, gpus in near.items()]
        yield Bullets("Nearest real measurement", items)
        yield Bullets("Price of a GPU-hour", list({f"{r.gpu}: {r.price}": None for r in rows if r.price}))


def estimate_answer(advice: EstimateAdvice, assumptions: dict[str, Any], explain: bool) -> EstimateAnswer:
    query, fitting = advice.query, advice.fitting
    rows = [worded_row(explained) for explained in advice.rows]
    return EstimateAnswer(
        summary=_summary(query.model.id, rows, fastest_per_gpu(rows, fitting)),
        rows=rows,
        assumptions=assumptions,
        notes=[
            *pilot_notes(query.pilot, fitting),
            *notes_of(advice.notes),
            *deployment_notes(advice.rows, fitting, advice.remarks, query.prices),
        ],
        _explain=explain,
        _advice=advice,
    )


def _summary(model: str, rows: Sequence[EstimateRow], leaders: Sequence[EstimateRow]) -> str:
    if not leaders:
        if any(row.status == "overloaded" for row in rows):
            return f"This deployment of {model} cannot keep up with this rate."
        return f"This deployment of {model} does not run as asked."
    best, *rivals = leaders
    text = (
        f"{model} on {best.gpu_count} x {best.gpu} makes about {rounded(float(best.output_tokens_per_s or 0), 2)} "
        f"tokens a second for {plural(best.running or 0, 'request')}"
    )
    if best.tpot_ms:
        text += f", at a median TPOT of {rounded(best.tpot_ms.value, 2)} ms"
    if sum(row.status == "ok" for row in rows) > 1:
        text += ". That is the most tokens per GPU in the table"
    if rivals:
        text += f", though our error could put {listed((row.gpu for row in rivals), 'or', most=2)} ahead"
    return f"{text}."


def _cells(row: EstimateRow) -> list[str]:
    running = f"{row.running}" if row.running == row.concurrency else f"{row.running} of {row.concurrency}"
    ranges = (row.ttft_ms, row.tpot_ms, row.output_tokens_per_s, row.usd_per_million_output_tokens)
    limit = {"communication": "links", "fixed": "fixed cost"}.get(row.bottleneck or "", row.bottleneck)
    return [deployment(row), f"{running}\n{limit}", *map(ranged, ranges)]


def _against_targets(rows: Sequence[EstimateRow], targets: Targets) -> Table:
    columns = {"GPU": [row.gpu for row in rows], "Running": [str(row.running) for row in rows]}
    if targets.percentile != MEDIAN:
        columns[f"p{targets.percentile:g} TTFT ms"] = [ranged(row.ttft_at_percentile_ms, " ") for row in rows]
        columns[f"p{targets.percentile:g} TPOT ms"] = [ranged(row.tpot_at_percentile_ms, " ") for row in rows]
    if targets.max_ttft_ms or targets.max_tpot_ms:
        columns["Targets"] = ["met" if row.meets_targets else "missed" for row in rows]
    return by_columns(columns)._replace(title="" if targets.percentile == MEDIAN else "In a simulation")


def _explanation(rows: Sequence[EstimateRow]) -> Iterator[Block]:
    def parts(row: EstimateRow) -> list[str]:
        step = row.step_ms or {}
        return [f"{rounded(ms, 2)}\n{ms / sum(step.values()):.0%}" for ms in step.values()]

    def intensity(row: EstimateRow) -> list[str]:
        below = (row.intensity_flop_per_byte or 0) < (row.ridge_flop_per_byte or 0)
        figures = (row.intensity_flop_per_byte, row.prefill_intensity_flop_per_byte, row.ridge_flop_per_byte)
        return [*map(figure, figures), "bandwidth" if below else "compute"]

    yield Table(
        ["GPU", "Running", *(part.capitalize() for part in Step._fields)],
        [[row.gpu, str(row.running), *parts(row)] for row in rows],
        "Where the mean step's time goes, in ms (its share of prompts included)",
    )
    yield Table(
        ["GPU", "Running", "Decode", "Prefill", "Ridge", "Decode's roof"],
        [[row.gpu, str(row.running), *intensity(row)] for row in rows],
        "Arithmetic intensity, in FLOPs a byte",
        text_columns=(0, 5),
    )
