"""Finding our own data, and reading users' files as they really save them."""

import codecs
import os
import stat
from functools import cache
from io import BufferedReader
from pathlib import Path

from gpusel.errors import GpuselError
from gpusel.text import quoted
from gpusel.units import MIB

MAX_FILE_BYTES = 2 * MIB

PathLike = str | os.PathLike[str]
Stamp = tuple[Path, int, int]

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]

# For as long as the process lives, since a cache may answer a later question without opening the file again.
_files_read: set[Path] = set()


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
    """A cache key that changes when the file does, so that a notebook sees an edit."""
    file = as_path(path)
    try:
        status = file.stat()
    except OSError as error:
        raise _unreadable(file, error) from None
    return file, status.st_ino ^ status.st_mtime_ns, status.st_size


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


def read_text(path: PathLike, max_bytes: int = MAX_FILE_BYTES) -> str:
    """The text of a file in any common encoding, with `\\n` line ends."""
    file = as_path(path)
    try:
        with open_bytes(file) as stream:
            raw = stream.read(max_bytes + 1)
    except OSError as error:
        raise _unreadable(file, error) from None
    if len(raw) > max_bytes:
        raise GpuselError(f"{file} is larger than the limit of {max_bytes / MIB:g} MiB; is it the right file?")
    text = _decode(raw)
    if text is None or "\0" in text:
        raise GpuselError(f"{file} is not a text file; save it as plain UTF-8 text")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _unreadable(file: Path, error: OSError) -> GpuselError:
    return GpuselError(f"cannot read {str(file)[:300]}: {(error.strerror or 'unreadable').lower()}")


def _decode(raw: bytes) -> str | None:
    encodings = [encoding for mark, encoding in _MARKS if raw.startswith(mark)][:1]
    if not encodings and b"\0" in raw[:2]:
        encodings = ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    # Windows programs save "plain text" in the local code page.
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
