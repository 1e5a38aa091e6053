"""The answer of `roofline`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gpusel.advisor.roofline import Kernel, RooflineRow
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Bullets, Table
from gpusel.render.cells import figure, grouped
from gpusel.specs.gpu import GPU

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture

_FIGURES = {
    "Measured\nTFLOPS": "measured_attainable_tflops",
    "Ridge\nFLOP/B": "ridge_flop_per_byte",
    "Time\nms": "time_ms",
    "TFLOPS\nper $/h": "tflops_per_usd_hour",
    "GFLOPS\nper W": "gflops_per_w",
}


@dataclass(frozen=True, repr=False, kw_only=True)
class RooflineAnswer(Answer[RooflineRow]):
    _row_type = RooflineRow

    _gpus: Sequence[GPU]  # in the order asked, which is not that of the rows
    _kernel: Kernel

    def _pictures(self) -> "Sequence[Picture]":
        from gpusel.render.plots.by_command import kernel_roofline

        return kernel_roofline(self.rows, self._gpus, self._kernel)

    def _body(self) -> Iterator[Block]:
        able = [row for row in self.rows if row.status == "ok"]
        shown = {title: name for title, name in _FIGURES.items() if name != "time_ms" or self._kernel.flops}
        cells = [
            [
                row.gpu,
                figure(row.attainable_tflops),
                str(row.bottleneck),
                *(figure(getattr(row, name)) for name in shown.values()),
            ]
            for row in able
        ]
        yield Table(["GPU", "At most\nTFLOPS", "Bound\nby", *shown], cells, text_columns=(0, 2))
        yield Bullets("Left out", grouped((row.gpu, row.reason) for row in self.rows if row.reason))
