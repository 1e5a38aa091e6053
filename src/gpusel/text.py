"""Figures and lists as people read them."""

import math
from collections.abc import Iterable


def by_text(found: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """From pairs of a name and a text to the names that share each text."""
    whose: dict[str, dict[str, None]] = {}
    for name, text in found:
        whose.setdefault(text, {})[name] = None
    return {text: list(names) for text, names in whose.items()}


def sentence(text: str) -> str:
    """A name such as vLLM or mxfp4 keeps its spelling at the start."""
    first = text.partition(" ")[0]
    if any(character.isupper() or character.isdigit() for character in first):
        return f"{text}."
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


def verb(count: int, stem: str) -> str:
    """In the present tense, after so many subjects."""
    return f"{stem}s" if count == 1 else stem
