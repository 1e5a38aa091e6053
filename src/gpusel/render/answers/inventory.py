"""The answers of `fit` for cards that are already owned."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from gpusel.advisor.fit import FitRow
from gpusel.advisor.inventory import InventoryAdvice, InventoryRow
from gpusel.errors import NothingToDraw
from gpusel.render.answers.fit import FitAnswer
from gpusel.render.blocks import Block, Paragraph, Table
from gpusel.render.cells import layout, whole
from gpusel.text import listed, plural

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture


@dataclass(frozen=True, repr=False, kw_only=True)
class OwnedFitAnswer(FitAnswer):
    _row_type: ClassVar[type[FitRow]] = InventoryRow


@dataclass(frozen=True, repr=False, kw_only=True)
class ServableAnswer(OwnedFitAnswer):
    """A row for each model and GPU that fit."""

    def _pictures(self) -> "Sequence[Picture]":
        raise NothingToDraw("a list of models has no picture; give `model` for its memory")

    def _body(self) -> Iterator[Block]:
        rows = [row for row in self.rows if isinstance(row, InventoryRow)]
        header = ["Model", "Format", "Cards", "Layout", "Replicas", "Requests"]
        for gpu, owned in self.assumptions["inventory"].items():
            cells = [_cells(row) for row in rows if row.gpu == gpu]
            yield Table(header, cells, f"On {owned:,} x {gpu}", text_columns=(0, 1, 3))
        if rows:
            yield Paragraph(
                "Cards and layout are those of the smallest replica. The last column is the requests of "
                f"{self.assumptions['context']:,} tokens that it holds, or of the model's limit where that is less."
            )


def owned_fit_answer(answer: FitAnswer) -> OwnedFitAnswer:
    rows = [row for row in answer.rows if isinstance(row, InventoryRow) and row.fits]
    held = listed(f"{plural(row.max_replicas, 'replica')} on your {row.owned:,} x {row.gpu}" for row in rows)
    summary = f"{answer.summary} There is room for {held}." if rows else answer.summary
    return OwnedFitAnswer(summary=summary, rows=answer.rows, assumptions=answer.assumptions, notes=answer.notes)


def servable_answer(advice: InventoryAdvice, assumptions: dict[str, Any], card_notes: Sequence[str]) -> ServableAnswer:
    notes = ["This checks memory and kernels, not speed. `gpusel plan` says what traffic these cards can take."]
    if advice.more_in_fp8 and "precision" not in assumptions:
        notes.append(f"{plural(advice.more_in_fp8, 'more model')} would fit with `precision=fp8`.")
    return ServableAnswer(
        summary=_summary(advice, assumptions["inventory"]),
        rows=list(advice.rows),
        assumptions=assumptions,
        notes=[*notes, *card_notes],
    )


def _summary(advice: InventoryAdvice, inventory: Mapping[str, int]) -> str:
    cards = listed(f"{owned:,} x {gpu}" for gpu, owned in inventory.items())
    models = dict.fromkeys(row.model for row in advice.rows)
    if not models:
        return f"Your {cards} can serve none of the catalog's {advice.models} models as asked."
    largest = next(iter(models))
    return f"Your {cards} can serve {len(models)} of the catalog's {advice.models} models. The largest is {largest}."


def _cells(row: InventoryRow) -> list[str]:
    return [
        row.model,
        row.precision,
        whole(row.gpu_count),
        layout(row),
        whole(row.max_replicas),
        whole(row.max_concurrency),
    ]
