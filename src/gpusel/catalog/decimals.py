"""Numbers in a table, which may have a decimal point or a decimal comma, and thousands separators."""

import re
from collections.abc import Iterable
from functools import cached_property

from gpusel.text import quoted
from gpusel.units import LONGEST_NUMBER

THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # 1,234 is a thousand in one country and not in another

_DIGITS = re.compile(r"\d[\d.,]*|[.,]\d+")
_GROUP_GAP = re.compile(r"(?<=\d)[\s'\u2019_](?=\d{3}(?!\d))")
_BY_DECIMAL_MARK = {
    ".": re.compile(r"\d+\.?\d*|\.\d+|[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ",": re.compile(r"\d+,?\d*|,\d+|[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
_AMOUNT = re.compile(r"[-+$ ]*([\d.,]+)[ $%]*")


class Decimals:
    """Where one number could be read either way, the table's other cells may settle it."""

    def __init__(self, cells: Iterable[str], delimiter: str) -> None:
        self._cells = cells
        self._delimiter = delimiter

    def with_point(self, text: str) -> str:
        """With a decimal point and no thousands separators. Raises ValueError where that would be a guess."""
        return _DIGITS.sub(lambda digits: self._plain(digits[0]), without_gaps(text), count=1)

    def _plain(self, digits: str) -> str:
        marks = _possible_marks(digits)
        if THOUSANDS_OR_DECIMALS.fullmatch(digits):
            marks = self._marks_shown
            if len(marks) != 1:
                if "." in digits and self._delimiter != ";" and "," not in marks:
                    return digits
                whole = re.sub("[.,]", "", digits)
                decimal = digits.replace(",", ".") + "0"
                raise ValueError(f"{quoted(digits)} is ambiguous; write {whole} or {decimal}")
        if not marks:
            raise ValueError(f"{quoted(digits)} is not a number; write it like 1234.5")
        if "." in marks:
            return digits.replace(",", "")
        return digits.replace(".", "").replace(",", ".")

    @cached_property
    def _marks_shown(self) -> set[str]:
        """Those that some cell shows to be decimal."""
        shown: set[str] = set()
        for cell in self._cells:
            if (amount := _AMOUNT.fullmatch(cell)) and len(marks := _possible_marks(amount[1])) == 1:
                shown |= marks
        return shown


def without_gaps(text: str) -> str:
    """1 234, 1'234 and 1_234 are 1234 in every country."""
    return _GROUP_GAP.sub("", text)


def _possible_marks(digits: str) -> set[str]:
    if len(digits) >= LONGEST_NUMBER:
        return set()
    return {mark for mark, pattern in _BY_DECIMAL_MARK.items() if pattern.fullmatch(digits)}
