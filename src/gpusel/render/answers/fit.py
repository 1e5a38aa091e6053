"""The answer of `fit`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from gpusel.advisor.fit import FitAdvice, FitRow
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Bullets, Paragraph, Table
from gpusel.render.cells import fixed, grouped, layout, prefill_layout, whole
from gpusel.render.wording.notes import merged, notes_of, worded_row
from gpusel.specs.deployment import Setup
from gpusel.text import listed, plural, rounded
from gpusel.units import GIB

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture

BAR_WIDTH = 10
_MOST_NAMED = 5


@dataclass(frozen=True, repr=False, kw_only=True)
class FitAnswer(Answer[FitRow]):
    _row_type = FitRow

    def _pictures(self) -> "Sequence[Picture]":
        from gpusel.render.plots.memory import serving_memory

        rows = sorted(self.rows, key=lambda row: (not row.fits, row.gpu_count or 0))
        return [serving_memory(rows, self.assumptions)]

    def _body(self) -> Iterator[Block]:
        header = ["GPU", "Layout", "Weights", "Overhead", "Cache", "", "Longest\ncontext", "Most\nreqs"]
        sized = sorted((row for row in self.rows if row.gpu_count), key=lambda row: (not row.fits, row.gpu_count))
        yield Table(header, [_cells(row) for row in sized], text_columns=(0, 1, 5))
        if any(row.fits and row.kv_precision is None for row in sized):
            yield Paragraph("GiB on the fullest device: █ weights, ▒ overhead, · left for a cache of unknown size.")
        elif sized:
            yield Paragraph(
                "GiB on the fullest device: █ weights, ▒ overhead, · left for the cache, all of which an engine "
                f"reserves. The last column is the requests of {self.assumptions['context']:,} tokens that it holds."
            )
        yield _prefill_table([row for row in sized if row.prefill_tp])
        yield failures(self.rows)


def fit_answer(advice: FitAdvice, assumptions: dict[str, Any]) -> FitAnswer:
    rows = [worded_row(explained) for explained in advice.rows]
    return FitAnswer(
        summary=_summary(advice.query.setups[0], rows),
        rows=rows,
        assumptions=assumptions,
        notes=[*notes_of(advice.notes), *merged(advice.remarks, sum(row.fits for row in rows))],
    )


def _summary(setup: Setup, rows: Sequence[FitRow]) -> str:
    weights_gib = setup.model.weight_bytes(setup.precision) / GIB
    size = f"{setup.model.id} in {setup.precision} has {rounded(weights_gib)} GiB of weights"
    if setup.model.host_tables:
        size += f", {rounded(setup.model.host_bytes / GIB)} of them in n-gram tables"
    fitting = [row for row in rows if row.fits]
    if not fitting:
        return f"{size}, and does not run on {rows[0].gpu if len(rows) == 1 else 'any of these GPUs'} as asked."
    fewest = min(row.gpu_count or 0 for row in fitting)
    ids = [row.gpu for row in fitting if row.gpu_count == fewest]
    named = listed(ids, "or") if len(ids) <= _MOST_NAMED else f"any of {len(ids)} GPU types"
    if setup.model.inferred == "weights":
        return f"{size}, which need at least {plural(fewest, 'GPU')}: {named}. Its cache is unknown."
    return f"{size}, and fits on {plural(fewest, 'GPU')}: {named}."


def failures(rows: Iterable[Any]) -> Bullets:
    """Rows with a verdict that is not ok, those with the same story together."""
    stories = [
        (
            row.gpu,
            f"{row.reason}." + (f" Remedies, each checked: {'; '.join(row.remedies)}." if row.remedies else ""),
        )
        for row in rows
        if row.status != "ok"
    ]
    return Bullets("Does not run as asked", grouped(stories))


def _cells(row: FitRow) -> list[str]:
    return [
        f"{row.gpu_count} x {row.gpu}",
        layout(row),
        fixed(row.weights_gib),
        fixed(row.overhead_gib),
        fixed(row.kv_cache_gib),
        _bar(row) if row.fits else "too big",
        "no limit" if row.fits and row.kv_precision and row.max_context is None else whole(row.max_context),
        whole(row.max_concurrency),
    ]


def _prefill_table(rows: Sequence[FitRow]) -> Table:
    cells = [
        [
            row.gpu,
            f"{row.prefill_replicas} x {prefill_layout(row)}",
            fixed(row.prefill_weights_gib),
            fixed(row.prefill_kv_cache_gib),
        ]
        for row in rows
    ]
    return Table(["GPU", "Layout", "Weights", "Cache"], cells, "The prefill pool", text_columns=(0, 1))


def _bar(row: FitRow) -> str:
    per_gib = BAR_WIDTH / (row.budget_gib or 1)
    weights = max(round((row.weights_gib or 0) * per_gib), 1)
    used = round(((row.weights_gib or 0) + (row.overhead_gib or 0)) * per_gib)
    return ("█" * weights + "▒" * (used - weights)).ljust(BAR_WIDTH, "·")
