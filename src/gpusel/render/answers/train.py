"""The answer of `train`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gpusel.advisor.training.advice import TrainAdvice
from gpusel.advisor.training.row import MEMORY_PARTS, TrainRow
from gpusel.render.answer import Answer, as_plain_data
from gpusel.render.blocks import Block, Bullets, Paragraph, Table
from gpusel.render.cells import MISSING, by_columns, chance, fixed, grouped, likeliest, money, training_degrees, whole
from gpusel.render.screen import MAX_ROWS, bearing_on, by_urgency, one_screen, shows_reasons
from gpusel.render.wording import worded
from gpusel.render.wording.notes import caution_notes, notes_of, worded_row
from gpusel.render.wording.prices import price_notes
from gpusel.render.wording.ranking import stakes
from gpusel.render.wording.training import summary

if TYPE_CHECKING:
    from gpusel.catalog.files import PathLike
    from gpusel.render.plots.picture import Picture

_HEADLINE_ASSUMPTIONS = ("method", "precision", "seq_len", "tokens", "goodput", "deadline_hours", "price_list")


@dataclass(frozen=True, repr=False, kw_only=True)
class TrainAnswer(Answer[TrainRow]):
    _row_type = TrainRow

    too_close_to_call: list[str] = field(default_factory=list)
    _advice: TrainAdvice
    _as_typed: Mapping[str, Any] = field(default_factory=dict)  # the arguments, for a report to repeat

    def report(self, path: "PathLike") -> None:
        """Writes the decision as one self-contained HTML page."""
        from gpusel.render.report.training import training_report

        training_report(self, self._advice, self._as_typed).write(path)

    def _pictures(self) -> "Sequence[Picture]":
        from gpusel.render.plots.memory import training_memory

        return [training_memory(self._advice.query.job.model.id, self.rows)]

    @property
    def best(self) -> TrainRow | None:
        return self.rows[0] if self.rows[0].status == "ok" else None

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"best": as_plain_data(self.best)}

    @property
    def _timed(self) -> list[TrainRow]:
        """Where nothing qualifies, what came nearest is the useful thing to see."""
        return [row for row in self.rows if row.status == "ok"] or [row for row in self.rows if row.fits]

    def _body(self) -> Iterable[Block]:
        laid_out = self._timed or [row for row in self.rows if row.peak_memory_gib]
        yield _speeds(self._timed)
        yield _layouts(laid_out)
        yield _memory(laid_out)
        yield self._why()
        yield self._stakes()
        yield self._ruled_out()

    def _screen(self) -> list[Block]:
        rows, ruled_out = self._timed[:MAX_ROWS], [row for row in self.rows if row.status != "ok"]
        parts: dict[str, Block] = {
            "summary": Paragraph(self.summary, lead=True),
            "table": _speeds(rows),
            "why": self._why(),
            "stakes": self._stakes(),
        }
        hidden = len(self.rows) - len(rows)
        if shows_reasons(len(self.rows) - len(ruled_out), len(ruled_out)):
            parts["ruled out"] = self._ruled_out()
            hidden = max(hidden - len(ruled_out), 0)
        parts["notes"] = Bullets("Notes", bearing_on(self.notes, [row.gpu for row in rows or self.rows]))
        parts["assumed"] = self._assumed(_HEADLINE_ASSUMPTIONS)
        cuts = [("ruled out", 3), ("notes", 3), ("why", 3), ("ruled out", 1), ("notes", 0), ("why", 1)]
        return one_screen(parts, cuts, {"GPU": hidden}, self.notes)

    def _why(self) -> Bullets:
        best = self.best
        if best is None:
            return Bullets("", [])
        split = " ".join(training_degrees(best)) or "one device"
        layout = (
            f"{best.framework} on {split}, sharding {best.sharding}, recompute {best.recompute}, with a micro-batch "
            f"of {best.micro_batch:,} in a batch of {best.global_batch:,}"
        )
        memory = f"the fullest device holds {whole(best.peak_memory_gib)} of its {whole(best.available_gib)} GiB"
        return Bullets(f"On {best.gpu}", [layout, memory, *map(worded, self._advice.rows[0].reasons)])

    def _stakes(self) -> Bullets:
        bill_usd = self.best.usd.value if self.best and self.best.usd else None
        return Bullets("What could change it", stakes(self._advice.ranking, bill_usd, pilot="a short run of the job"))

    def _ruled_out(self) -> Bullets:
        return Bullets("Ruled out", grouped((row.gpu, _why_not(row)) for row in self.rows if row.status != "ok"))


def train_answer(
    advice: TrainAdvice, assumptions: dict[str, Any], as_typed: Mapping[str, Any] | None = None
) -> TrainAnswer:
    query = advice.query
    rows = [worded_row(explained) for explained in advice.rows]
    fitting = {row.gpu for row in rows if row.fits}
    cautions = caution_notes([explained for explained in advice.rows if explained.row.fits])
    prices = price_notes(query.prices, [gpu for gpu in query.gpus if gpu.id in fitting], for_a_job=True)
    return TrainAnswer(
        summary=summary(advice, rows),
        rows=rows,
        assumptions=assumptions,
        notes=by_urgency([*cautions, *notes_of(advice.notes)], prices, query.prices),
        too_close_to_call=list(advice.ranking.too_close),
        _advice=advice,
        _as_typed=as_typed or {},
    )


def _speeds(rows: list[TrainRow]) -> Table:
    columns = {
        "GPU": [row.gpu for row in rows],
        "GPUs": [whole(row.gpu_count) for row in rows],
        "Tokens/s\na GPU": [likeliest(row.tokens_per_s_per_gpu) for row in rows],
        "MFU": [f"{row.mfu:.0%}" for row in rows],
    }
    if any(row.hours for row in rows):
        columns["Hours"] = [likeliest(row.hours) for row in rows]
        columns["Total $"] = [likeliest(row.usd) for row in rows]
        columns["kWh"] = [likeliest(row.kwh) for row in rows]
    else:
        costs = [row.usd_per_million_tokens_with_porting for row in rows]
        ported = "\nwith porting" if any(row.porting_usd for row in rows) else ""
        columns["$ an\nhour"] = [money(row.usd_per_hour) for row in rows]
        columns[f"$ a billion\ntokens{ported}"] = [likeliest(cost and cost.times(1000)) for cost in costs]
    if len(rows) > 1 and rows[0].chance_best is not None:
        columns["Chance\nbest"] = [chance(row.chance_best) for row in rows]
    return by_columns(columns)


def _layouts(rows: list[TrainRow]) -> Table:
    header = ["GPU", "Framework", "Split", "Sharding", "Recompute", "Batch\nmicro/all"]
    cells = [
        [
            row.gpu,
            *(text or MISSING for text in (row.framework, _split(row), row.sharding, row.recompute)),
            f"{row.micro_batch}/{row.global_batch}",
        ]
        for row in rows
    ]
    return Table(header, cells, "Layout", text_columns=range(5))


def _split(row: TrainRow) -> str:
    used = training_degrees(row)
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
