"""setup.cfg, and what can be read of a setup.py without running it."""

import ast
import configparser
import warnings
from collections.abc import Iterable
from pathlib import Path

from gpusel.catalog.dependencies.reading import Reading
from gpusel.catalog.dependencies.requirement import parse_requirement
from gpusel.errors import GpuselError


def read_setup_py(reading: Reading, path: Path) -> None:
    text = reading.open(path)
    if text is None:
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, RecursionError, MemoryError):
        raise GpuselError(f"{path} is not Python that gpusel can read; give a requirements.txt") from None
    given = {node.arg: node.value for node in nodes if isinstance(node, ast.keyword)}
    for key in ("install_requires", "extras_require"):
        if key in given:
            lines = _literal(given[key], nodes)
            if lines is None:
                reading.unread.append(f"{path} works out its {key} when run, which gpusel does not do")
            _add(reading, lines or [], f"{path}, {key}", optional=key == "extras_require")


def _literal(value: ast.expr, nodes: list[ast.AST]) -> list[str] | None:
    """The strings of a list, or of a dict of lists, written in place or under a name used nowhere else."""
    if isinstance(value, ast.Name):
        uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == value.id]
        assigned = [node.value for node in nodes if isinstance(node, ast.Assign) and node.targets[0] in uses]
        if len(uses) != 2 or not assigned:
            return None
        value = assigned[0]
    try:
        found = ast.literal_eval(value)
        groups = found.values() if isinstance(found, dict) else [found]
        return [str(line) for group in groups for line in (group.split("\n") if isinstance(group, str) else group)]
    except (ValueError, TypeError, RecursionError):
        return None


def read_setup_cfg(reading: Reading, path: Path) -> None:
    text = reading.open(path)
    if text is None:
        return
    config = configparser.ConfigParser(interpolation=None, strict=False, inline_comment_prefixes=["#"])
    try:
        config.read_string(text)
    except configparser.Error:
        raise GpuselError(f"{path} is not a valid setup.cfg; give a requirements.txt") from None
    lists = [("install_requires", config.get("options", "install_requires", fallback=""))]
    if config.has_section(extras := "options.extras_require"):
        lists += [(f"extras_require.{name}", lines) for name, lines in config.items(extras)]
    for key, lines in lists:
        if lines.startswith("file:"):
            reading.unread.append(f"{path} takes its {key} from another file, which gpusel does not follow")
        else:
            _add(reading, lines.split("\n"), f"{path}, {key}", optional=key != "install_requires")


def _add(reading: Reading, lines: Iterable[str], where: str, optional: bool) -> None:
    for line in filter(str.strip, lines):
        try:
            found = parse_requirement(line, where)
        except ValueError as error:
            raise GpuselError(f"{where}: {error}") from None
        reading.add([found._replace(optional=optional)] if found else [])
