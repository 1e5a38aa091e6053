"""Cutting an answer down to one screen."""

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence

from gpusel.advisor.money.book import PriceBook
from gpusel.render.blocks import Block, Bullets, Paragraph, with_prose
from gpusel.render.terminal import as_text
from gpusel.render.wording.notes import Note, without_tags
from gpusel.text import listed, plural

MAX_LINES = 45
MAX_ROWS = 5

Part = Block | list[Block]  # a list is shown whole or not at all


def by_urgency(notes: Sequence[str], price_notes: Sequence[str], prices: PriceBook) -> list[str]:
    """What was made of the user's own prices must not be cut off, and how to launch can wait."""
    ordered = [*price_notes, *notes] if prices.has_own_prices else [*notes, *price_notes]
    return sorted(ordered, key=lambda note: Note.of(note).topic == "launch")


def bearing_on(notes: Iterable[str], gpus: Sequence[str]) -> list[str]:
    """Those about every GPU or the first of these, in their order; and then those about the rest of these."""
    kept: list[Note] = [narrowed for note in notes if (narrowed := Note.of(note).only_for(gpus))]
    kept.sort(key=lambda note: bool(note.gpus) and gpus[0] not in note.gpus)
    return list(kept)


def shows_reasons(qualifying: int, ruled_out: int) -> bool:
    """A GPU that the user asked about is owed its reason; most of a whole catalog is not."""
    return not qualifying or qualifying + ruled_out <= MAX_ROWS


def _untagged(part: Part) -> Part:
    return with_prose(part, without_tags) if isinstance(part, Paragraph | Bullets) else part


def one_screen(
    parts: Mapping[str, Part], cuts: Sequence[tuple[str, int]], hidden: Mapping[str, int], notes: Collection[str]
) -> list[Block]:
    """Makes the cuts in turn until the parts fit. A cut names a part, and how many bullets it may be left with.

    The last line says what is not shown: `hidden` counts things by their names, and `notes` are all of the answer's.
    """
    shown = {name: _untagged(part) for name, part in parts.items()}

    def blocks() -> list[Block]:
        shown_notes = shown.get("notes")
        counts = {**hidden, "note": len(notes) - (len(shown_notes.items) if isinstance(shown_notes, Bullets) else 0)}
        more = [plural(count, f"more {noun}") for noun, count in counts.items() if count > 0]
        listed_parts = [part if isinstance(part, list) else [part] for part in shown.values()]
        return [*itertools.chain(*listed_parts), Paragraph(f"--all adds {listed([*more, 'the details'])}.")]

    lines = as_text(blocks()).count("\n")
    for name, fewest in cuts:
        while name in shown and lines > MAX_LINES:
            part = shown[name]
            if not isinstance(part, Bullets):
                del shown[name]
            elif len(part.items) > fewest:
                shown[name] = part._replace(items=part.items[:-1])
            else:
                break
            lines = as_text(blocks()).count("\n")
    return blocks()
