"""A project's folder: which files name dependencies, and what its own source uses."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from gpusel.catalog.dependencies.reading import Reading
from gpusel.catalog.files import read_text, record_read
from gpusel.catalog.software import library_of_module
from gpusel.errors import GpuselError
from gpusel.specs.rule import Platform
from gpusel.specs.software import Dependency
from gpusel.text import plural
from gpusel.units import MIB

MAX_ENTRIES = 100_000
MAX_SOURCE_BYTES = 64 * MIB

KERNELS: dict[str, Platform] = {".cu": "cuda", ".cuh": "cuda", ".ptx": "cuda", ".hip": "rocm"}
NOT_READ = re.compile(r"Pipfile(\.lock)?|(uv|poetry|pdm|pixi)\.lock|Dockerfile.*")

_DEPENDENCY_FILE = re.compile(
    r".*requirements.*\.(txt|in)|(pyproject|pixi)\.toml|setup\.(py|cfg)|"
    r"(.*[-_.])?(environment|conda)([-_.].*)?\.ya?ml",
    re.IGNORECASE,
)
_NOT_THE_PROJECT = {"node_modules", "site-packages", "dist-packages", "__pycache__", "build", "dist", "venv"}
_MARKS_AN_ENVIRONMENT = {"pyvenv.cfg", "conda-meta"}
_IMPORT = re.compile(r"^([ \t]*)(?:import +([\w., ]+)|from +(\w[\w.]*) +import +\(?([\w, ]*))", re.MULTILINE)
_BUILDS_KERNELS = re.compile(r"\b(CUDAExtension)\(|\b(cuda_sources) ?=")


def walk(reading: Reading, folder: Path) -> list[Path]:
    """The project's own files, nearest first. Links to folders are not followed."""
    found: list[Path] = []
    entries = 0

    def skip(error: OSError) -> None:
        reading.unread.append(f"{error.filename} could not be opened")

    for parent, folders, files in os.walk(folder, onerror=skip):
        entries += len(folders) + len(files)
        if entries > MAX_ENTRIES:
            raise GpuselError(f"{folder} holds more than the limit of {MAX_ENTRIES:,} files; give a smaller one")
        if _MARKS_AN_ENVIRONMENT.intersection([*folders, *files]):
            folders.clear()
            if Path(parent) != folder:
                continue
            reading.unread.append(f"{folder} is an installed environment, whose folders are not searched")
        folders[:] = sorted(name for name in folders if name not in _NOT_THE_PROJECT and name[0] != ".")
        found += [Path(parent, name) for name in sorted(files) if name[0] != "."]
    return [path for path in found if _is_wanted(path) and os.path.isfile(path)]  # noqa: PTH113 (never raises)


def is_dependency_file(path: Path) -> bool:
    in_requirements = path.parent.name == "requirements" and path.suffix in (".txt", ".in")
    return bool(in_requirements or _DEPENDENCY_FILE.fullmatch(path.name)) and "constraints" not in path.name


def _is_wanted(path: Path) -> bool:
    is_source = path.suffix.lower() in (".py", *KERNELS)
    return is_source or is_dependency_file(path) or bool(NOT_READ.fullmatch(path.name))


def read_source(reading: Reading, folder: Path, files: list[Path]) -> None:
    for path in files:
        record_read(path)  # a kernel counts without being opened
    reading.add(_kernels(files))
    sources = [path for path in files if path.suffix.lower() == ".py"]
    if sum(path.stat().st_size for path in sources) > MAX_SOURCE_BYTES:
        raise GpuselError(f"{folder} holds more than the limit of {MAX_SOURCE_BYTES // MIB} MiB of Python; give less")
    roots = (folder, folder / "src")
    own = {path.parent.name for path in sources if path.name == "__init__.py" and path.parent.parent in roots}
    first: dict[tuple[str, bool], Dependency] = {}
    for path in sources:
        try:
            for use in _uses(path):
                if use.name.partition(".")[0] not in own:
                    first.setdefault((use.name, use.optional), use)
        except GpuselError as error:
            reading.unread.append(str(error))
    reading.add(first.values())


def _kernels(files: list[Path]) -> Iterator[Dependency]:
    # Building for ROCm leaves a translated .hip beside each .cu, which is not a second kernel.
    cuda = {path.stem for path in files if path.suffix == ".cu"}
    for suffix, platform in KERNELS.items():
        paths = [p for p in files if p.suffix.lower() == suffix and (platform == "cuda" or p.stem not in cuda)]
        if paths:
            where = f"{paths[0]} and {plural(len(paths) - 1, 'other')}" if paths[1:] else str(paths[0])
            yield Dependency(f"{suffix} code", where, "kernels", build=platform)


def _uses(path: Path) -> Iterator[Dependency]:
    """An indented import may sit under a `try` or an `if`, so it counts as optional."""
    text = read_text(path)
    if match := _BUILDS_KERNELS.search(text):
        yield Dependency(match[1] or match[2], str(path), "kernels", build="cuda")
    line, position = 1, 0
    for match in _IMPORT.finditer(text):
        line, position = line + text.count("\n", position, match.start()), match.start()
        names = [part.split()[0] for part in (match[2] or match[4]).split(",") if part.strip()]
        if package := match[3]:  # from package import names
            names = [f"{package}.{name}" for name in names] or [package]
        for module in names:
            module = ".".join(module.split(".")[:2])
            if library_of_module(module):
                yield Dependency(module, f"{path}, line {line}", "import", optional=bool(match[1]))
