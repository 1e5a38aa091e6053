"""Output files are written whole or not at all."""

import os
import shutil

from gpusel.catalog.files import PathLike, as_path
from gpusel.errors import GpuselError


def write_whole(path: PathLike, content: bytes) -> None:
    given = as_path(path)
    try:
        if given.exists() and not given.is_file():
            given.write_bytes(content)  # a pipe or a device must not be replaced by a file
            return
        target = given.resolve()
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
