"""A log's text, a piece at a time. `files.read_text` would hold all of it, and twice."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from gpusel.catalog.files import INVISIBLE, WINDOWS_ENCODING, not_text, open_bytes, stamp, unreadable, wide_encoding
from gpusel.catalog.traces import limits
from gpusel.errors import GpuselError
from gpusel.units import MIB

PIECE_BYTES = MIB

_SIGNATURE_LENGTH = 40
_GZIP = b"\x1f\x8b"
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive or an Excel workbook",
    b"PAR1": "a Parquet file",
    b"\x28\xb5\x2f\xfd": "packed with zstd",
    b"\xfd7zXZ": "packed with xz",
    b"BZh9": "packed with bzip2",
    b"version https://git-lfs": "a Git LFS pointer, not the file itself",
}


class Text:
    """Can be gone through once, as pieces or as lines."""

    def __init__(self, file: Path, stream: Any, line_ends: int) -> None:
        self._file = file
        self._line_ends = line_ends
        self._rest = _decoded(file, stream)
        self.start = next(self._rest, "")
        if "\0" in self.start[:_SIGNATURE_LENGTH]:  # further on, it may be in a prompt, or left by a crash
            raise not_text(file)

    def pieces(self) -> Iterator[str]:
        return chain([self.start], self._rest)

    def lines(self) -> Iterator[str]:
        """With their ends."""
        limits.check_count(self._file, self._line_ends - 1, "lines")  # a header is free
        return chain.from_iterable(map(io.StringIO, self._whole_lines()))

    def _whole_lines(self) -> Iterator[str]:
        unfinished = ""
        for piece in self.pieces():
            end = piece.rfind("\n") + 1
            if end:
                yield unfinished + piece[:end]
                unfinished = ""
            unfinished += piece[end:]
            limits.check_record_bytes(self._file, len(unfinished))
        yield unfinished


@contextmanager
def opened(file: Path) -> Iterator[Text]:
    limits.check_bytes(file, stamp(file).size_bytes)
    try:
        with open_bytes(file) as packed:
            stream = gzip.GzipFile(fileobj=packed) if packed.peek().startswith(_GZIP) else packed
            line_ends = 0
            if packed.seekable():
                # Counting is many times faster than parsing, so a log past a limit is refused first.
                line_ends = sum(piece.count(b"\n") for piece in _raw_pieces(file, stream))
                stream.seek(0)
            yield Text(file, stream, line_ends)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise GpuselError(f"{file} is a gzip file that is damaged or cut short; copy it again") from None
    except OSError as error:
        raise unreadable(file, error) from None


def _raw_pieces(file: Path, stream: Any) -> Iterator[bytes]:
    size = 0
    while piece := stream.read(PIECE_BYTES):
        size += len(piece)
        limits.check_bytes(file, size)
        yield piece


def _decoded(file: Path, stream: Any) -> Iterator[str]:
    pieces = _raw_pieces(file, stream)
    start = next(pieces, b"")
    for mark, what in _OTHER_FORMATS.items():
        if start.startswith(mark):
            raise GpuselError(f"{file} is {what}; give a CSV or JSON Lines file, plain or packed with gzip")
    # A bad byte in a prompt is of no account, and one in a number gets its row skipped.
    characters = codecs.getincrementaldecoder(_encoding(start))(errors="replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    for piece in chain([start], pieces, [b""]):
        text = decoder.decode(piece, final=not piece)
        for character in INVISIBLE:
            text = text.replace(character, "")
        yield text


def _encoding(start: bytes) -> str:
    if wide := wide_encoding(start):
        return wide
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return WINDOWS_ENCODING
    return "utf-8"
