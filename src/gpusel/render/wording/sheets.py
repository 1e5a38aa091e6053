"""What was left out of a user's file of quotes, and what had to be guessed."""

from collections.abc import Sequence

from gpusel.render.wording import worded
from gpusel.specs.finding import Finding
from gpusel.text import by_text, listed, plural, quoted

SENTENCES = {
    "no_minimum": "{column} in {file} is not taken as a minimum; if it is one, name the column Minimum.",
    "left_out": "The prices read from {file} leave out {columns:and}. Work each into the price, or it is not counted.",
    "undated": "Some dates in {file} were not read ({problem}).",
}

_MAX_LISTED = 6
_PERIODS = {"hour": "an hour of", "once": "the purchase of"}


def skipped(file: str, rows: Sequence[tuple[str, str]]) -> str:
    reasons = list(by_text(rows).items())
    parts = [f"{_lines(places)} ({why})" for why, places in reasons[:_MAX_LISTED]]
    if others := [place for _, places in reasons[_MAX_LISTED:] for place in places]:
        parts.append(f"also {_lines(others)}")
    return f"Skipped in {file}: {'; '.join(parts)}."


def continued(file: str, places: Sequence[str]) -> str:
    return f"Read as quotes for the GPU in the row above: {_lines(places)} of {file}."


def expired(file: str, places: Sequence[str]) -> str:
    return f"Expired, and still used: {_lines(places)} of {file}."


def guessed(file: str, guesses: Sequence[Finding]) -> str:
    """One example of each way in which figures were read."""
    ways: dict[tuple[int, str], Finding] = {}
    for guess in guesses:
        ways.setdefault((guess.values["cards"], guess.values["period"]), guess)
    examples = list(ways.values())[:3]
    others = len(guesses) - len(examples)
    likewise = f", and {plural(others, 'more figure')} likewise" if others else ""
    return f"{file} does not say what some figures are for. We read {'; '.join(map(worded, examples))}{likewise}."


def reading(where: str, text: str, cards: int, period: str) -> str:
    return f"{quoted(text, 20)} ({where}) as {_PERIODS.get(period, f'a {period} of')} {plural(cards, 'card')}"


def _lines(places: Sequence[str]) -> str:
    if len(places) > 1 and all(place.startswith("line ") for place in places):
        return "lines " + listed((place.removeprefix("line ") for place in places), most=_MAX_LISTED)
    return listed(places, most=_MAX_LISTED)
