"""Output files are written whole or not at all, and never over a file that was read."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from gpusel.catalog.files import PathLike, as_path, was_read
from gpusel.errors import GpuselError
from gpusel.text import listed, quoted


def check_not_read(path: PathLike) -> None:
    # A `..` after a missing folder names no file until it is resolved, as it is for writing.
    if was_read(os.path.realpath(as_path(path))):
        raise GpuselError(f"cannot write {as_path(path)}: gpusel has read it as an input; choose another file")


def _check_suffix(path: PathLike, suffixes: Sequence[str], what: str) -> None:
    """An empty suffix allows a name that has none, such as a pipe's."""
    file = as_path(path)
    if file.suffix.lower() not in suffixes:
        endings = listed(filter(None, suffixes), "or")
        raise GpuselError(f"cannot write {quoted(file.name)}: {what}'s name must end in {endings}")


def check_picture_name(path: PathLike) -> None:
    _check_suffix(path, (".png", ".svg"), "a picture")


def check_report_name(path: PathLike) -> None:
    _check_suffix(path, (".html", ".htm", ""), "a report")


def write_whole(path: PathLike, content: bytes) -> None:
    check_not_read(path)
    given = as_path(path)
    try:
        if given.exists() and not given.is_file():
            given.write_bytes(content)  # a pipe or a device must not be replaced by a file
            return
        target = Path(os.path.realpath(given))
        partial = target.with_name(f".gpusel-{os.urandom(6).hex()}.partial")
        try:
            partial.write_bytes(content)
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise GpuselError(f"cannot write {given}: {(error.strerror or 'failed').lower()}") from None
