"""A column of block ids: for each prompt, a hash of each of its blocks together with all the text before it."""

import re
from array import array
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpusel.catalog.traces import limits
from gpusel.catalog.traces.log import BATCH_ROWS, Cells
from gpusel.specs.trace import PrefixBlocks

MOONCAKE_BLOCK_TOKENS = 512

Whole = NDArray[np.int64]

_BLOCK_SIZES = (MOONCAKE_BLOCK_TOKENS, *(2**power for power in range(13, -1, -1)))  # the first wins a tie
_MAX_DIGITS = 20  # with a sign
_ID = re.compile(r"[\w+/=.-]+")


class BlockColumn:
    def __init__(self, name: str) -> None:
        self._name = name
        self._ids = array("i")  # grows in place; widened to 64 bits once an id needs them
        self._counts = array("q")

    def add(self, cells: Cells) -> None:
        prompts = [cell if type(cell) is list else _as_list(cell) for cell in cells]
        self._counts.extend(map(len, prompts))
        ids = list(chain.from_iterable(prompts))
        limits.check_block_ids(self._name, len(self._ids) + len(ids))
        try:
            self._ids.fromlist(ids)
        except (OverflowError, TypeError):
            ids = [_in_64_bits(block_id) for block_id in ids]
            if self._ids.typecode == "i" and max(map(abs, ids)) >= 2**31:
                self._ids = array("q", self._ids)
            self._ids.fromlist(ids)

    @property
    def counts(self) -> Whole:
        return np.asarray(self._counts, dtype=np.int64)

    def blocks(self, rows: Whole, block_tokens: int) -> PrefixBlocks:
        """Of these rows, in this order."""
        ids = np.asarray(self._ids)
        if ids.dtype != np.int32:
            ids = np.unique(ids, return_inverse=True)[1].astype(np.int32)
        counts = self.counts[rows]
        ends = np.cumsum(counts)
        if np.array_equal(rows, np.arange(len(self._counts))):
            return PrefixBlocks(ids, ends, block_tokens)
        moves = np.cumsum(self.counts)[rows] - ends
        ordered = np.empty(ends[-1], np.int32)
        # In batches, since an index for every id would take several times the room of the ids.
        for first in range(0, len(rows), BATCH_ROWS):
            batch = slice(first, first + BATCH_ROWS)
            targets = np.arange(ends[first] - counts[first], ends[batch][-1])
            ordered[targets] = ids[targets + np.repeat(moves[batch], counts[batch])]
        return PrefixBlocks(ordered, ends, block_tokens)


def fit_blocks(counts: Whole, input_tokens: Whole, block_tokens: int) -> NDArray[np.bool_]:
    """Whether each prompt has an id for each block; a last part of a block may have one or not."""
    excess_tokens: Whole = np.abs(counts * block_tokens - input_tokens)
    return excess_tokens < block_tokens


def block_size(counts: Whole, input_tokens: Whole) -> int:
    """Mooncake's, unless most prompts show another."""
    sample = np.flatnonzero(counts)[:BATCH_ROWS]
    fitting = {size: int(fit_blocks(counts[sample], input_tokens[sample], size).sum()) for size in _BLOCK_SIZES}
    best = max(fitting, key=fitting.__getitem__)
    return best if 2 * fitting[best] > len(sample) else MOONCAKE_BLOCK_TOKENS


def _as_list(cell: object) -> list[Any]:
    if isinstance(cell, str):
        return [_in_64_bits(text) for text in _ID.findall(cell)]
    if isinstance(cell, np.ndarray):
        return list(cell.ravel().tolist())
    return list(cell) if isinstance(cell, tuple) else []


def _in_64_bits(block_id: object) -> int:
    """7, 7.0 and "7" are one id."""
    text = str(block_id).removesuffix(".0")
    if text.removeprefix("-").isdecimal() and len(text) <= _MAX_DIGITS and -(2**63) <= int(text) < 2**63:
        return int(text)
    return hash(text)  # differs from run to run, but only which ids are equal matters
