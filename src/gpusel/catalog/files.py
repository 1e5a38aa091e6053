"""Finding our own data, and reading users' files as they really save them."""

import codecs
import os
import stat
from functools import cache
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple

from gpusel.errors import GpuselError
from gpusel.text import quoted
from gpusel.units import MIB

MAX_FILE_BYTES = 2 * MIB

PathLike = str | os.PathLike[str]

# A byte-order mark is also left inside files that were joined, and Ctrl-Z at the end of old ones.
INVISIBLE = "\ufeff\u200b\u200e\u200f\x1a"
WINDOWS_ENCODING = "cp1252"  # Windows programs save "plain text" in the local code page

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]

# For as long as the process lives, since a cache may answer a later question without opening the file again.
_files_read: set[Path] = set()


class Stamp(NamedTuple):
    """A cache key that changes when the file does, so that a notebook sees an edit."""

    file: Path
    version: int
    size_bytes: int


@cache
def data_folder() -> Path:
    """Inside the package when installed from a wheel; at the top of the repository otherwise."""
    package = Path(__file__).resolve().parents[1]
    return package / "data" if (package / "data").is_dir() else package.parents[1] / "data"


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path) or "\0" in str(path):
        raise GpuselError(f"{quoted(path)} is not a file name")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib's raises for an unknown user)


def stamp(path: PathLike) -> Stamp:
    file = as_path(path)
    try:
        status = file.stat()
    except OSError as error:
        raise unreadable(file, error) from None
    return Stamp(file, status.st_ino ^ status.st_mtime_ns, status.st_size)


def open_bytes(file: Path) -> BufferedReader:
    """Every reader opens its file here, so that no output can replace it."""
    stream = file.open("rb")
    record_read(file)
    return stream


def record_read(file: Path) -> None:
    """For a file that a library opens, or that counts by its name alone."""
    _files_read.add(file.absolute())


def was_read(path: PathLike) -> bool:
    """Under any name: through a link, or in another case where the file system ignores case."""
    identity = _identity(as_path(path))
    return identity is not None and any(_identity(file) == identity for file in tuple(_files_read))


def _identity(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def read_start(file: Path, size_bytes: int) -> bytes:
    try:
        with open_bytes(file) as stream:
            return stream.read(size_bytes)
    except OSError as error:
        raise unreadable(file, error) from None


def read_text(path: PathLike, max_bytes: int = MAX_FILE_BYTES) -> str:
    """The text of a file in any common encoding, with `\\n` line ends."""
    file = as_path(path)
    raw = read_start(file, max_bytes + 1)
    if len(raw) > max_bytes:
        raise GpuselError(f"{file} is larger than the limit of {max_bytes / MIB:g} MiB; is it the right file?")
    text = _decode(raw)
    if text is None or "\0" in text:
        raise not_text(file)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def unreadable(file: Path, error: OSError) -> GpuselError:
    return GpuselError(f"cannot read {str(file)[:300]}: {(error.strerror or 'unreadable').lower()}")


def not_text(file: Path) -> GpuselError:
    return GpuselError(f"{file} is not a text file; save it as plain UTF-8 text")


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, if a file's first bytes show it."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if b"\0" in start[:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return None


def _decode(raw: bytes) -> str | None:
    wide = wide_encoding(raw)
    for encoding in [wide] if wide else ["utf-8", WINDOWS_ENCODING]:
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
