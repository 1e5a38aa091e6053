"""One cell of quotes: which role its text gives it, and what it says under a header of terms."""

import re
import unicodedata
from typing import NamedTuple

from gpusel.catalog.quotes.columns import SheetColumn
from gpusel.catalog.quotes.phrases import TERM_MONTHS, Phrase, read_phrase
from gpusel.errors import FieldError
from gpusel.text import quoted
from gpusel.units import parse_count

MAX_CARDS = 100_000

_FORM = re.compile(r"(?:sxm ?\d?|pci-?e|nvl|oam|hgx)(?: ?\d+ ?gb)?", re.IGNORECASE)
_PAYMENT = re.compile(r"up.?front|pre.?pa[yi]|down.?payment|set.?up|install|\bfees?\b")
_DISCOUNT = re.compile(r"discount\b|rebate")
_YES = ("yes", "y", "true", "x", "✓")
_NO = ("no", "n", "false")
_LONGEST_IN_YEARS = 5  # under a bare `Term`, a 3 may be years or months, and a 12 is months


class SheetCell(NamedTuple):
    column: SheetColumn
    text: str

    def adjusts(self, price: SheetColumn) -> bool:
        """Whether it holds a payment beside that price, or a discount that is still to come off it."""
        if self.column.role == "price" or not re.search("[1-9]", self.text):
            return False
        title = self.column.title.lower().replace("_", " ")
        return bool(_PAYMENT.search(title) or (_DISCOUNT.search(title) and not price.is_net))

    def error(self, problem: str) -> FieldError:
        return FieldError((self.column.title,), problem)


def by_content(cell: SheetCell) -> SheetCell:
    """Some headers mean several things: `GPUs` holds names or counts, and `Spot` prices or ticks."""
    column, text = cell.column, cell.text
    is_memory = column.title.lower().startswith("mem")
    if column.role == "other" and not is_memory and text.replace(".", "").isdigit():
        return SheetCell(column._replace(role="figure"), text)
    if column.role == "price" and not text.isascii():
        cell = SheetCell(column, unicodedata.normalize("NFKC", text))  # full-width digits
    if column.role == "gpu" and re.fullmatch(r"x? ?\d{1,3}(?:\.0)? ?x?", text.lower()):
        return SheetCell(column._replace(role="count"), text)
    if column.role == "variant" and text.isdigit():
        return SheetCell(column, f"{text} GB")
    if column.role in ("other", "product", "note") and _FORM.fullmatch(text):
        return SheetCell(column._replace(role="variant"), text)
    if column.role == "other" and is_memory and re.fullmatch(r"(?:40|80|94) ?(?:GB)?", text):
        return SheetCell(column._replace(role="variant"), f"{text[:2]} GB")
    if column.role == "price" and column.says.kind and text.lower() in (*_YES, *_NO):
        return SheetCell(column._replace(role="terms" if text.lower() in _YES else "reference"), column.title)
    if column.role in ("terms", "unit") and re.match(r"\$ ?\d|\d+[.,]\d\d$", text):
        return SheetCell(column._replace(role="price", says=read_phrase(column.title)), text)
    return cell


def terms_in(cell: SheetCell) -> Phrase:
    """A cell under `Kind`, `Term` or `Unit`."""
    text, title = cell.text.lower(), cell.column.title.lower()
    if cell.column.role == "unit":
        return read_phrase(re.sub(r"^(?:1 )?(?=gpu|card)|^1 (?=hour|month)", "per ", text))
    if text in ("none", "no", "0", "0.0", "flexible"):
        return Phrase("on-demand")
    if re.fullmatch(r"\d{1,3}(?:\.\d+)?", text):
        if re.search("year|yr", title):
            text += " years"
        elif "mo" in title or float(text) > _LONGEST_IN_YEARS:
            text += " months"
        else:
            return Phrase("committed")
    phrase = read_phrase(text)
    is_only_a_period = not phrase.term_months and not phrase.unit
    if is_only_a_period and phrase.kind in (None, "committed") and phrase.period in TERM_MONTHS:
        return phrase._replace(kind="committed", term_months=TERM_MONTHS[phrase.period])
    if phrase.kind is None and phrase.period == "hour" and not phrase.unit:
        return phrase._replace(kind="on-demand")
    return phrase


def minimum_in(cell: SheetCell) -> Phrase:
    is_own = cell.column.title.lower() == "min_gpus"
    if not is_own and cell.text.lower() in ("0", "none", "no"):
        return Phrase(min_cards=1)
    if is_own or re.fullmatch(r"[-\d,.]+", cell.text):
        count = cards_in(cell, cell.text)
        is_nodes = re.search("node|server|instance", cell.column.title.lower())
        return Phrase(min_nodes=count) if is_nodes else Phrase(min_cards=count)
    return read_phrase(f"min {cell.text}")


def cards_in(cell: SheetCell, text: str) -> int:
    try:
        cards = parse_count(text)
    except ValueError as error:
        raise cell.error(str(error)) from None
    if not 1 <= cards <= MAX_CARDS:
        raise cell.error(f"{quoted(text)} is out of range; it must be from 1 to {MAX_CARDS:,}")
    return cards
