"""The answer of `train`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gpusel.advisor.training.advice import TrainAdvice
from gpusel.advisor.training.row import MEMORY_PARTS, TrainRow
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Bullets, Table
from gpusel.render.cells import MISSING, fixed, grouped, ranged, whole
from gpusel.render.wording import worded
from gpusel.render.wording.notes import caution_notes, notes_of, worded_row
from gpusel.render.wording.prices import price_notes
from gpusel.render.wording.training import summary
from gpusel.specs.results import Range

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture

DETAILED = 6  # rows whose layout and memory are printed


@dataclass(frozen=True, repr=False, kw_only=True)
class TrainAnswer(Answer[TrainRow]):
    _row_type = TrainRow

    too_close_to_call: list[str] = field(default_factory=list)
    _advice: TrainAdvice

    def _pictures(self) -> "Sequence[Picture]":
        from gpusel.render.plots.memory import training_memory

        return [training_memory(self._advice.query.job.model.id, self.rows)]

    def _body(self) -> Iterable[Block]:
        running = [row for row in self.rows if row.status == "ok"]
        # Where nothing qualifies, what came nearest is the useful thing to see.
        timed = running or [row for row in self.rows if row.fits]
        laid_out = timed or [row for row in self.rows if row.peak_memory_gib]
        yield _speeds(timed)
        some = f" (the first {DETAILED}; --json has all)" if len(laid_out) > DETAILED else ""
        yield _layouts(laid_out[:DETAILED], f"Layout{some}")
        yield _memory(laid_out[:DETAILED])
        if running:
            yield Bullets(f"On {running[0].gpu}", [worded(reason) for reason in self._advice.rows[0].reasons])
        yield Bullets("Ruled out", list(grouped((row.gpu, _why_not(row)) for row in self.rows if row.status != "ok")))


def train_answer(advice: TrainAdvice, assumptions: dict[str, Any]) -> TrainAnswer:
    query = advice.query
    rows = [worded_row(explained) for explained in advice.rows]
    fitting = {row.gpu for row in rows if row.fits}
    return TrainAnswer(
        summary=summary(advice, rows),
        rows=rows,
        assumptions=assumptions,
        notes=[
            *notes_of(advice.notes),
            *caution_notes([explained for explained in advice.rows if explained.row.fits]),
            *price_notes(query.prices, [gpu for gpu in query.gpus if gpu.id in fitting], for_a_job=True),
        ],
        too_close_to_call=list(advice.ranking.too_close),
        _advice=advice,
    )


def _speeds(rows: list[TrainRow]) -> Table:
    header = ["GPU", "Count", "Tokens/s\nper GPU", "MFU"]
    cells = [[row.gpu, whole(row.gpu_count), ranged(row.tokens_per_s_per_gpu), f"{row.mfu:.0%}"] for row in rows]
    if any(row.hours for row in rows):
        columns = [
            _scaled([row.hours for row in rows], ("Hours", "Thousand\nhours", "Million\nhours")),
            _scaled([row.usd for row in rows], ("USD", "Thousand\nUSD", "Million\nUSD")),
            [text.partition("\n")[0] for text in _scaled([row.kwh for row in rows], ("kWh", "MWh", "GWh"))],
        ]
    else:
        costs = [row.usd_per_million_tokens_with_porting for row in rows]
        ported = "\nwith porting" if any(row.porting_usd for row in rows) else ""
        columns = [
            ["USD/h", *(fixed(row.usd_per_hour, 2) for row in rows)],
            [f"USD per\nbillion tokens{ported}", *(ranged(cost and cost.times(1000)) for cost in costs)],
        ]
    header, *cells = ([*line, *more] for line, *more in zip([header, *cells], *columns, strict=True))
    return Table(header, cells)


def _scaled(figures: list[Range | None], units: tuple[str, str, str]) -> list[str]:
    """A column under its header, in thousands or millions where that keeps the table within the screen."""
    largest = max((each.high for each in figures if each), default=0)
    power = (largest >= 1e4) + (largest >= 1e6)
    return [units[power], *(ranged(each and each.times(1000**-power)) for each in figures)]


def _layouts(rows: list[TrainRow], title: str) -> Table:
    header = ["GPU", "Framework", "Split", "Sharding", "Recompute", "Batch\nmicro/all"]
    cells = [
        [
            row.gpu,
            *(text or MISSING for text in (row.framework, _split(row), row.sharding, row.recompute)),
            f"{row.micro_batch}/{row.global_batch}",
        ]
        for row in rows
    ]
    return Table(header, cells, title, text_columns=range(5))


def _split(row: TrainRow) -> str:
    degrees = {"TP": row.tp, "PP": row.pp, "CP": row.cp, "DP": row.dp, "EP": row.ep}
    used = [f"{name}{n}" for name, n in degrees.items() if n != 1]
    return "\n".join(" ".join(used[start : start + 2]) for start in range(0, len(used), 2))


def _memory(rows: list[TrainRow]) -> Table:
    header = ["GPU", "Weights", "Grads", "Adam", "Activ.", "Logits", "Buffers", "Peak", "Room"]
    parts = (*MEMORY_PARTS, "peak_memory", "available")
    cells = [[row.gpu, *(_gib(getattr(row, f"{part}_gib")) for part in parts)] for row in rows]
    return Table(header, cells, "Memory on the fullest device, GiB")


def _gib(value: float) -> str:
    return fixed(value) if value < 9.95 else whole(value)


def _why_not(row: TrainRow) -> str:
    return f"{row.reason}" + (f". To fit: {'; or '.join(row.remedies)}" if row.remedies else "")
