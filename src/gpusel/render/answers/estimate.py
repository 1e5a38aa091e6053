"""The answer of `estimate`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gpusel.advisor.serving.estimate import EstimateRow
from gpusel.engine.serving.step import Step
from gpusel.render.answer import Answer
from gpusel.render.answers.fit import failures
from gpusel.render.blocks import Block, Bullets, Paragraph, Table
from gpusel.render.cells import deployment, figure, ranged
from gpusel.specs.deployment import Setup
from gpusel.text import by_text, rounded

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
