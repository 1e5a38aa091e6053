"""Readers of dependency files and project folders. Nothing is run, installed or fetched."""

from collections.abc import Iterable
from pathlib import Path

from gpusel.catalog.dependencies.conda import read_environment
from gpusel.catalog.dependencies.folder import KERNELS, NOT_READ, is_dependency_file, read_source, walk
from gpusel.catalog.dependencies.pyproject import read_pyproject
from gpusel.catalog.dependencies.reading import Reading
from gpusel.catalog.dependencies.requirements import read_requirements
from gpusel.catalog.files import PathLike, as_path, stamp
from gpusel.errors import GpuselError
from gpusel.specs.software import Project

_WHAT_IS_READ = "a requirements.txt (pip freeze writes one), pyproject.toml or environment.yml"


def read_project(paths: Iterable[PathLike]) -> Project:
    reading = Reading(read_pyproject)
    for path in map(as_path, paths):
        stamp(path)  # says why a path cannot be read
        if path.is_dir():
            _read_folder(reading, path)
        elif NOT_READ.fullmatch(path.name):
            raise GpuselError(f"{path} is not a kind of file that gpusel reads; give {_WHAT_IS_READ}")
        elif path.suffix.lower() in (".py", *KERNELS):
            reading.files.append(str(path))
            read_source(reading, path.parent, [path])
        else:
            _read_file(reading, path)
    return reading.project()


def _read_file(reading: Reading, path: Path) -> None:
    readers = {".toml": read_pyproject, ".yml": read_environment, ".yaml": read_environment}
    readers.get(path.suffix.lower(), read_requirements)(reading, path)


def _read_folder(reading: Reading, folder: Path) -> None:
    """One stray file should not hide the rest of a project, so a broken one is reported, not fatal."""
    files = walk(reading, folder)
    before = reading.progress
    for path in files:
        if is_dependency_file(path):
            try:
                _read_file(reading, path)
            except GpuselError as error:
                if reading.is_full:
                    raise
                reading.unread.append(str(error))
        elif NOT_READ.fullmatch(path.name) and path.suffix != ".lock":  # a lock file only repeats its project
            reading.unread.append(f"{path} may name packages, but gpusel does not read that kind of file")
    read_source(reading, folder, files)
    if reading.progress == before and not any(reading.has_read(path) for path in files):
        raise GpuselError(f"{folder} holds no Python, kernels or dependency files; give {_WHAT_IS_READ}")
