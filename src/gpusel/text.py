"""Figures and lists as people read them."""

import math
from collections.abc import Collection, Iterable
from typing import Literal


class Note(str):
    """A note that knows what it is about, so that a plan or a report can pick among an answer's notes."""

    gpus: tuple[str, ...] = ()  # empty where it holds whichever GPU is chosen
    remark: str = ""  # what it says of each, where it starts with a list of them
    topic: Literal["", "launch", "risk"] = ""

    @classmethod
    def about(cls, text: str, *gpus: str, topic: Literal["", "launch", "risk"] = "") -> "Note":
        note = cls(text)
        note.gpus, note.topic = gpus, topic
        return note

    @classmethod
    def of(cls, text: str) -> "Note":
        return text if isinstance(text, cls) else cls(text)

    @classmethod
    def for_each(cls, remark: str, *gpus: str) -> "Note":
        note = cls.about(f"{', '.join(gpus)}: {remark}.", *gpus, topic=cls.of(remark).topic)
        note.remark = remark
        return note

    def only_for(self, wanted: Collection[str]) -> "Note | None":
        """None if it is only about other GPUs."""
        kept = [gpu for gpu in self.gpus if gpu in wanted]
        if self.gpus and not kept:
            return None
        return self.for_each(self.remark, *kept) if self.remark else self


def merged(found: Iterable[tuple[str, str]], everyone: int) -> list[str]:
    """Pairs of a GPU and a remark, as one note for each remark. One true of all names no GPU."""
    return [
        Note.about(sentence(text), topic=Note.of(text).topic) if len(gpus) == everyone else Note.for_each(text, *gpus)
        for text, gpus in by_text(found).items()
    ]


def by_text(found: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """From pairs of a name and a text to the names that share each text."""
    whose: dict[str, dict[str, None]] = {}
    for name, text in found:
        whose.setdefault(text, {})[name] = None
    return {text: list(names) for text, names in whose.items()}


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def listed(items: Iterable[object], last: str = "and", most: int | None = None) -> str:
    """With `most`, a long list names that many and counts the rest."""
    names = [str(item) for item in items]
    if most is not None and len(names) > most + 1:
        names[most:] = [f"{len(names) - most:,} others"]
    *first, final = names or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def in_years(years: float) -> str:
    return f"{years:g} year{'' if years == 1 else 's'}"


def quoted(value: object, limit: int = 60) -> str:
    """A user's value for a message: on one line, and cut short if it is long."""
    too_long_to_print = isinstance(value, int) and value.bit_length() > 256
    text = "a huge number" if too_long_to_print else repr(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def rounded(value: float, digits: int = 3) -> str:
    """To so many significant digits, written out: 12,300 or 0.0456."""
    if value == 0 or not math.isfinite(value):
        return f"{value:g}"
    value = float(f"{value:.{digits}g}")
    return f"{value:,.{max(digits - 1 - math.floor(math.log10(abs(value))), 0)}f}"


def dollars(usd: float) -> str:
    """Cents where they matter: $0.042, $4.50, $1,230."""
    if 0 < abs(usd) < 0.1:
        return f"${rounded(usd, 2)}"
    return f"${usd:,.2f}" if abs(usd) < 100 else f"${usd:,.0f}"


def plural(count: float, noun: str) -> str:
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"
