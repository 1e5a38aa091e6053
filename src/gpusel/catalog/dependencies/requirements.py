"""requirements.txt: by hand, from pip freeze or pip list, from pip-compile or uv, or from conda list."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gpusel.catalog.dependencies.conda_spec import parse_conda
from gpusel.catalog.dependencies.pip_line import PipLine, split_line
from gpusel.catalog.dependencies.reading import MAX_DEPENDENCIES, MAX_INCLUDE_DEPTH, Reading
from gpusel.catalog.dependencies.requirement import is_archive, is_path, is_url, parse_requirement, shown
from gpusel.catalog.software import is_runtime, package_name
from gpusel.errors import GpuselError
from gpusel.specs.software import Dependency

_COMMENT = re.compile(r"(?:^|\s)#")
_PIP_LIST = re.compile(r"\s*Package +Version.*\n-+ -[- ]*$", re.MULTILINE)
_CONDA_LIST = re.compile(r"^# (\$ conda create|Name +Version +Build)|^@EXPLICIT", re.MULTILINE)
_CONDA_PIN = re.compile(r"[\w.-]+=\d[^=]*(=\S+)?")

# Packages that others need and hardly anyone asks for. Pins of them show that a tool wrote the file.
_PLUMBING = {"markupsafe", "mpmath", "idna", "certifi", "charset-normalizer", "pydantic-core", "h11"}
_PINNED_SHARE_OF_A_FREEZE = 0.9


class RequirementLine(NamedTuple):
    number: int
    text: str
    comments: list[str]  # on it and indented below it, where pip-compile writes `via`


def read_requirements(reading: Reading, path: Path, constraints: bool = False, depth: int = 0) -> None:
    text = reading.open(path, "constraints" if constraints else None)
    if text is None:
        return
    lines = list(islice(_lines(text), MAX_DEPENDENCIES + 1))
    reading.make_room(len(lines))
    if _CONDA_LIST.search(text):
        lines = [line for line in lines if line.text != "@EXPLICIT"]
        reading.add(mark_frozen([parse_conda(line.text, f"{path}, line {line.number}") for line in lines]))
    elif header := _PIP_LIST.match(text):
        rows = [line for line in lines if line.number > header[0].count("\n") + 1]
        read_lines(reading, path, [row._replace(text="==".join(row.text.split()[:2])) for row in rows])
    else:
        read_lines(reading, path, lines, constraints, depth)


def read_lines(
    reading: Reading, path: Path, lines: list[RequirementLine], constraints: bool = False, depth: int = 0
) -> None:
    reading.make_room(len(lines))
    found = []
    for line in lines:
        where = f"{path}, line {line.number}"
        try:
            parts = split_line(line.text)
            _follow(reading, path, parts, where, constraints, depth)
            for text in parts.requirements:
                if dependency := _requirement(reading, path, text, where):
                    found.append(dependency._replace(via=_via(line.comments)))
        except ValueError as error:
            raise GpuselError(f"{where}: {error}") from None
    if sum(each.via is not None for each in found) > len(found) / 2:
        # In a compiled file, a line with no `via` was asked for, or was added by hand.
        found = [each._replace(via=each.via or ()) for each in found]
    if constraints:
        reading.constraints += found
    else:
        reading.add(mark_frozen(found))


def mark_frozen(found: list[Dependency]) -> list[Dependency]:
    pinned = {each.name for each in found if each.pinned}
    mostly_pinned = sum(each.pinned for each in found) >= _PINNED_SHARE_OF_A_FREEZE * len(found)
    plumbing = sum(name in _PLUMBING or is_runtime(name) for name in pinned)
    return [each._replace(frozen=True) for each in found] if mostly_pinned and plumbing >= 2 else found


def _lines(text: str) -> Iterator[RequirementLine]:
    """Whole lines, with continuations joined."""
    last: RequirementLine | None = None
    parts: list[str] = []
    for number, raw in enumerate(text.split("\n"), 1):
        code, *comment = _COMMENT.split(raw, maxsplit=1)
        code = " ".join(code.split())
        if code and not parts:
            if last:
                yield last
            last = RequirementLine(number, "", [])
        if last and (code or parts):
            parts.append(code.removesuffix("\\"))
            if not code.endswith("\\"):
                last, parts = last._replace(text=" ".join(parts).strip()), []
        if last and comment and (code or raw[0].isspace()):
            last.comments.append(comment[0].strip())
    if last:
        yield last._replace(text=" ".join(parts).strip()) if parts else last


def _via(comments: list[str]) -> tuple[str, ...] | None:
    if not comments or not re.match(r"via\b", comments[0]):
        return None
    sources = [each.strip() for comment in (comments[0][3:], *comments[1:]) for each in comment.split(",")]
    parents = [source for source in sources if source and not source.startswith(("-c ", "--override"))]
    # The user's own request shows as `-r requirements.in` or `project (pyproject.toml)`.
    asked_for = any(" " in parent for parent in parents)
    return () if asked_for else tuple(package_name(parent.partition("[")[0]) for parent in parents)


def _follow(reading: Reading, path: Path, line: PipLine, where: str, constraints: bool, depth: int) -> None:
    reading.indexes += line.indexes
    reading.unread += [f"{where} has an option that gpusel cannot follow, {shown(text)}" for text in line.unknown]
    for name in line.requirement_files:
        _include(reading, path, name, where, constraints, depth + 1)
    for name in line.constraint_files:
        _include(reading, path, name, where, True, depth + 1)


def _include(reading: Reading, path: Path, name: str, where: str, constraints: bool, depth: int) -> None:
    name = re.sub(r"^file:(?://)?", "", name)
    if is_url(name):
        reading.unread.append(f"{where} includes a URL or a variable, which gpusel does not follow")
        return
    if depth > MAX_INCLUDE_DEPTH:
        raise ValueError(f"includes are nested deeper than the limit of {MAX_INCLUDE_DEPTH}")
    included = path.parent / name.replace("\\", "/")
    if not _is_file(included):
        raise ValueError(f"it includes {shown(name)}, but there is no such file; the name is taken from its folder")
    read_requirements(reading, included, constraints, depth)


def _requirement(reading: Reading, path: Path, text: str, where: str) -> Dependency | None:
    if _CONDA_PIN.fullmatch(text):
        return parse_conda(text, where)
    found = parse_requirement(text, where)
    folder, _, extras = text.partition(";")[0].strip().partition("[")
    if found and is_path(folder) and not is_archive(folder):
        project = path.parent / folder / "pyproject.toml"
        if _is_file(project):
            reading.read_local_project(reading, project, _names(extras.rstrip("]").split(",")))
        else:
            reading.unread.append(f"{where} installs a folder that has no pyproject.toml to read")
    elif found and not found.name:
        reading.unread.append(f"{where} is a URL that names no package")
    return found if found and found.name.strip("-") else None


def _names(extras: Iterable[str]) -> tuple[str, ...]:
    return tuple(package_name(extra.strip()) for extra in extras if extra.strip())


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a name too long to look up
        return False
