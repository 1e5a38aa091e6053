"""The answer of `estimate`."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gpusel.advisor.close_calls import could_flip
from gpusel.advisor.estimate import EstimateRow
from gpusel.engine.step import Step
from gpusel.render.answer import Answer
from gpusel.render.answers.fit import failures
from gpusel.render.blocks import Block, Bullets, Paragraph, Table
from gpusel.render.cells import deployment, figure, ranged
from gpusel.specs.deployment import Setup
from gpusel.units import by_text, listed, plural, rounded

RANGES = "Ranges are meant to hold 80% of measurements: they are our error, not tail latency."


@dataclass(frozen=True, repr=False, kw_only=True)
class EstimateAnswer(Answer[EstimateRow]):
    _row_type = EstimateRow
    _explain: bool
    _setups: Sequence[Setup]

    def _body(self) -> Iterator[Block]:
        rows = [row for row in self.rows if row.status == "ok"]
        header = [
            "GPU",
            "Running,\nlimited by",
            "TTFT\nms",
            "TPOT\nms",
            "Output\ntokens/s",
            "$/M output\ntokens",
        ]
        yield Table(header, [_cells(row) for row in rows], text_columns=(0, 1))
        yield Paragraph(RANGES if rows else "")
        yield failures(self.rows)
        if self._explain:
            yield from _explanation(rows)
        near = by_text((row.gpu, str(row.nearest_measurement)) for row in rows)
        alone = len({row.gpu for row in rows}) == 1
        items = [text if alone else f"For {', '.join(gpus)}: {text}" for text, gpus in near.items()]
        yield Bullets("Nearest real measurement", items)
        yield Bullets("Price of a GPU-hour", list({f"{r.gpu}: {r.price}": None for r in rows if r.price}))


def summary(model: str, rows: Sequence[EstimateRow]) -> str:
    served = [(row.output_tokens_per_s.value, row) for row in rows if row.output_tokens_per_s]
    if not served:
        overloaded = any(row.status == "overloaded" for row in rows)
        return f"One replica of {model} {'cannot keep up with this rate' if overloaded else 'does not run as asked'}."
    speed, row = max(served, key=lambda pair: pair[0] / (pair[1].gpu_count or 1))
    pace = f", at {rounded(row.tpot_ms.value, 2)} ms a token" if row.tpot_ms else ""
    best = ": per GPU, the most of those below" if len(served) > 1 else ""
    if level := {other.gpu: None for _, other in served if other.gpu != row.gpu and _within_error(row, other)}:
        best += f", with {listed(level) if len(level) < 3 else f'{len(level)} others'} within our error"
    return (
        f"{model} on {row.gpu_count} x {row.gpu} makes about {rounded(speed, 2)} tokens a second for "
        f"{plural(row.running or 0, 'request')}{pace}{best}."
    )


def _within_error(*pair: EstimateRow) -> bool:
    first, second = (row.output_tokens_per_s.times(1 / (row.gpu_count or 1)) for row in pair if row.output_tokens_per_s)
    return could_flip(first.value, second.value, [math.log(each.value / each.low) for each in (first, second)])


def _cells(row: EstimateRow) -> list[str]:
    running = f"{row.running}" if row.running == row.concurrency else f"{row.running} of {row.concurrency}"
    ranges = (row.ttft_ms, row.tpot_ms, row.output_tokens_per_s, row.usd_per_million_output_tokens)
    limit = {"communication": "links", "fixed": "fixed cost"}.get(row.bottleneck or "", row.bottleneck)
    return [deployment(row), f"{running}\n{limit}", *map(ranged, ranges)]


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
