"""Readers of dependency files and project folders. Nothing is run, installed or fetched."""

from collections.abc import Callable, Iterable
from pathlib import Path

from gpusel.catalog.dependencies.conda import read_environment
from gpusel.catalog.dependencies.folder import KERNELS, NOT_READ, is_dependency_file, read_source, walk
from gpusel.catalog.dependencies.pyproject import read_pyproject
from gpusel.catalog.dependencies.reading import Reading
from gpusel.catalog.dependencies.requirements import read_requirements
from gpusel.catalog.dependencies.setuptools import read_setup_cfg, read_setup_py
from gpusel.catalog.files import PathLike, as_path, stamp
from gpusel.errors import GpuselError
from gpusel.specs.software import Project

_READERS: dict[str, Callable[[Reading, Path], None]] = {
    "setup.py": read_setup_py,
    "setup.cfg": read_setup_cfg,
    ".toml": read_pyproject,
    ".yml": read_environment,
    ".yaml": read_environment,
}
_WHAT_IS_READ = "a requirements.txt (pip freeze writes one), pyproject.toml or environment.yml"


def read_project(paths: Iterable[PathLike]) -> Project:
    reading = Reading(read_pyproject)
    for path in map(as_path, paths):
        stamp(path)  # says why a path cannot be read
        if path.is_dir():
            _read_folder(reading, path)
        elif NOT_READ.fullmatch(path.name):
            raise GpuselError(f"{path} is not a type of file that gpusel reads; give {_WHAT_IS_READ}")
        elif path.suffix.lower() in (".py", *KERNELS) and path.name.lower() not in _READERS:
            reading.open(path)
            read_source(reading, path.parent, [path])
        else:
            _read_file(reading, path)
            read_source(reading, path.parent, [path])
    if reading.files and not reading.has_text and not reading.dependencies:
        raise GpuselError(f"{reading.files[0]} is empty; did the command that wrote it fail?")
    return reading.project()


def _read_file(reading: Reading, path: Path) -> None:
    reader = _READERS.get(path.name.lower()) or _READERS.get(path.suffix.lower(), read_requirements)
    reader(reading, path)


def _read_folder(reading: Reading, folder: Path) -> None:
    """One stray file should not hide the rest of a project, so a broken one is reported, not fatal."""
    files = walk(reading, folder)
    if not files:
        raise GpuselError(f"{folder} holds no Python, kernels or dependency files; give {_WHAT_IS_READ}")
    for path in files:
        if is_dependency_file(path):
            try:
                _read_file(reading, path)
            except GpuselError as error:
                if reading.is_full:
                    raise
                reading.unread.append(str(error))
        elif NOT_READ.fullmatch(path.name) and path.suffix != ".lock":  # a lock file only repeats its project
            reading.unread.append(f"{path} may name packages, but gpusel does not read that type of file")
    reading.has_text = True
    read_source(reading, folder, files)
