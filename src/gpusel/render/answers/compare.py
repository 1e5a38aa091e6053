"""The answer of `compare`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from gpusel.advisor.compare import CompareRow
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Bullets, Paragraph, Table
from gpusel.render.cells import MISSING, deployment, grouped, latencies, latency_headers, ranged
from gpusel.specs.gpu import GPU

if TYPE_CHECKING:
    from gpusel.advisor.recommend.advice import FleetAdvice
    from gpusel.render.plots.picture import Picture


class _Line(NamedTuple):
    label: str
    figure: Callable[[CompareRow], float | None]
    form: str = ".0f"
    best: Callable[[Sequence[float]], float] | None = max  # None where neither end is better
    is_feature: bool = False  # so that a GPU without the figure lacks the thing


_LINES = [
    _Line("Memory, GB", lambda row: row.memory_gb),
    _Line("  usable, GiB", lambda row: row.usable_memory_gib, ".1f"),
    _Line("Bandwidth, GB/s", lambda row: row.bandwidth_gb_per_s),
    _Line("  measured", lambda row: row.measured_bandwidth_gb_per_s),
    _Line("Dense BF16, TFLOPS", lambda row: row.dense_tflops["bf16"], is_feature=True),
    _Line("  measured", lambda row: row.measured_tflops["bf16"]),
    _Line("  measured by its vendor", lambda row: row.vendor_measured_tflops["bf16"]),
    _Line("Dense FP8, TFLOPS", lambda row: row.dense_tflops["fp8"], is_feature=True),
    _Line("  measured", lambda row: row.measured_tflops["fp8"]),
    _Line("  measured by its vendor", lambda row: row.vendor_measured_tflops["fp8"]),
    _Line("Dense FP4, TFLOPS", lambda row: row.dense_tflops["fp4"], is_feature=True),
    _Line(
        "Dense FP64, TFLOPS",
        lambda row: row.dense_tflops["fp64_matrix"] or row.dense_tflops["fp64_vector"],
        ".1f",
        is_feature=True,
    ),
    _Line("BF16 ridge, FLOP/byte", lambda row: row.ridge_flop_per_byte, best=None),
    _Line("Power, W", lambda row: row.power_w, best=min),
    _Line("Links, GB/s each way", lambda row: row.link_gb_per_s),
    _Line("  between two cards", lambda row: row.peer_link_gb_per_s),
    _Line("SMs or CUs", lambda row: row.compute_units, best=None),
    _Line("Devices on a card", lambda row: row.devices_per_card, best=None),
    _Line("Partitions", lambda row: row.max_partitions, best=None),
    _Line("Price, $/hour", lambda row: row.price.usd_per_gpu_hour if row.price else None, ".2f", min),
    _Line("  offers", lambda row: row.price.offers if row.price else None, best=None),
    _Line("Usable GiB per $/hour", lambda row: row.usable_gib_per_usd_hour),
]


@dataclass(frozen=True, repr=False, kw_only=True)
class CompareAnswer(Answer[CompareRow]):
    _row_type = CompareRow

    meanings: list[str]
    _gpus: Sequence[GPU]
    _advice: "FleetAdvice | None" = None  # with a model

    @property
    def _answered(self) -> bool:
        return self._advice is None or bool(self._advice.fleets)

    def _pictures(self) -> "Sequence[Picture]":
        from gpusel.render.plots.by_command import data_sheet_rooflines
        from gpusel.render.plots.cost import cost_of_fleets

        return [cost_of_fleets(self._advice)] if self._advice else data_sheet_rooflines(self._gpus)

    def _body(self) -> Iterator[Block]:
        if self._advice is not None:
            yield from self._deployments(self._advice)
        is_pair = len(self.rows) == 2
        header = ["Per card", *(row.gpu for row in self.rows)]
        if is_pair:
            header.append("Ratio")
        if len(self.rows) > 1:
            header.append("Leader")
        lines = [_cells(line, self.rows)[: len(header)] for line in _LINES if any(map(line.figure, self.rows))]
        yield Table(header, lines, text_columns=(0, len(self.rows) + (2 if is_pair else 1)))
        if len(self.rows) > 1:
            yield Paragraph(
                f"Each ratio is against {self.rows[0].gpu}. "
                "A dash means that a GPU lacks the feature, or the figure is not known."
            )
        yield Bullets("What it means", self.meanings)
        yield Bullets("Price of a GPU-hour", [f"{row.gpu}: {row.price}" for row in self.rows if row.price])

    def _deployments(self, advice: "FleetAdvice") -> Iterator[Block]:
        percentile = advice.query.targets.percentile
        header = [
            "GPU",
            "Requests\nat once",
            *latency_headers(percentile),
            "Output\ntokens/s",
            "$/M output\ntokens",
        ]
        cells = [
            [
                deployment(row),
                str(row.concurrency),
                *map(ranged, latencies(row, percentile).values()),
                ranged(row.output_tokens_per_s),
                ranged(row.usd_per_million_output_tokens),
            ]
            for row in (explained.row for explained in advice.rows)
        ]
        yield Table(header, cells, "Each GPU's best deployment, fully used, with 80% ranges")
        yield Bullets("Left out", grouped((row.gpu, row.reason) for row in self.rows if row.reason))


def _cells(line: _Line, rows: Sequence[CompareRow]) -> list[str]:
    values = [line.figure(row) for row in rows]
    known = [value for value in values if value]
    ratios = [f"{value / values[0]:.2f}x" if value and values[0] and line.best else "" for value in values]
    texts = [MISSING if value is None else format(value, line.form) for value in values]
    if len(rows) == 2:
        texts.append(ratios[1])
    elif line.best:
        texts[1:] = [f"{text} {ratio}".strip() for text, ratio in zip(texts[1:], ratios[1:], strict=True)]
    # Where only one has a figure it leads in a feature, but not in a measurement or a price.
    comparable = len(known) > 1 or line.is_feature
    if not (line.best and comparable):
        return [line.label, *texts, ""]
    leaders = [row.gpu for row, value in zip(rows, values, strict=True) if value == line.best(known)]
    return [line.label, *texts, leaders[0] if len(leaders) == 1 else "tie"]
