"""The shape of a plan file: shared settings at the top, and named workloads. What the keys mean is not known here."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from gpusel.catalog.files import PathLike, as_path
from gpusel.catalog.yaml_file import YamlFile, read_yaml
from gpusel.errors import FieldError, GpuselError, KeyPath
from gpusel.specs.base import unknown_key
from gpusel.text import quoted

PLAN_VERSION = 1
MAX_WORKLOADS = 50
LONGEST_NAME = 80
LABELS = ("name", "description")
OTHER_SPELLINGS = {"rate": "requests_per_s"}

_NOT_OPTIONS = ("version", "workloads")
_TOP_ONLY = (*_NOT_OPTIONS, "inventory")


class Setting(NamedTuple):
    value: Any
    key: KeyPath | None  # where the file has it, as spelt there; None for a flag


Settings = dict[str, Setting]


class Workload(NamedTuple):
    name: str
    key: KeyPath
    own: Settings


class PlanFile(NamedTuple):
    file: YamlFile
    folder: Path
    shared: Settings
    workloads: list[Workload]


class _FromPython(YamlFile):
    def error(self, path: KeyPath, problem: str) -> GpuselError:
        return GpuselError(f"in the plan, {FieldError(path, problem)}")


def read_plan(path: PathLike | Mapping[str, Any], options: Collection[str]) -> PlanFile:
    """A file without `workloads` is one workload, all of whose settings are shared."""
    if isinstance(path, Mapping):
        file: YamlFile = _FromPython("the plan", _as_read(path), {})
        location = Path("plan")
    else:
        file, location = read_yaml(path), as_path(path)
    _check_version(file)
    top = _settings(file, file.data, (), [*options, *_NOT_OPTIONS])
    if "workloads" in top:
        workloads = _workloads(file, top["workloads"], options)
    else:
        name = _name(file, top["name"]) if "name" in top else location.stem[:LONGEST_NAME]
        workloads = [Workload(name, (), {})]
    return PlanFile(file, location.parent, _only(top, options), workloads)


def _as_read(plan: Mapping[Any, Any]) -> dict[str, Any]:
    """As a file would give it. None is a setting left out, as it is for a keyword."""

    def settings(given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        return {str(key): value for key, value in given.items() if value is not None}

    top: dict[str, Any] = settings(plan)
    for key, workloads in top.items():
        if option_of(key) == "workloads" and isinstance(workloads, Mapping):
            top[key] = {str(name): settings(each) for name, each in workloads.items()}
        elif option_of(key) == "workloads" and isinstance(workloads, list | tuple):
            top[key] = [settings(each) for each in workloads]
    return top


def option_of(key: str) -> str:
    """`Max-TPOT-ms` and `--max-tpot-ms` are both `max_tpot_ms`."""
    option = re.sub(r"[\s_-]+", "_", key.strip().lower()).lstrip("_")
    return OTHER_SPELLINGS.get(option, option)


def _check_version(file: YamlFile) -> None:
    """Before the keys, since a later version may have keys that this one does not know."""
    if not isinstance(file.data, dict):
        file.check_top_level(("version", "model", "workloads"), PLAN_VERSION)
    for key, value in file.data.items():
        if option_of(key) == "version":
            lines: dict[KeyPath, int] = {("version",): file.lines.get((key,), 1)}
            replace(file, data={"version": value}, lines=lines).check_top_level((), PLAN_VERSION)


def _settings(file: YamlFile, data: Mapping[str, Any], path: KeyPath, options: Collection[str]) -> Settings:
    found: Settings = {}
    _check_commas(file, data, path)
    for key, value in data.items():
        option, where = option_of(key), (*path, key)
        if isinstance(value, dict):
            _check_commas(file, value, where)
        if option in _TOP_ONLY and path:
            raise file.error(where, "belongs at the top of the file")
        if option not in options and option not in LABELS:
            raise file.error(where, unknown_key(option, [*options, *LABELS]))
        if option in found:
            raise file.error(where, f"means the same as {(found[option].key or where)[-1]} above; keep one")
        if value is None and option != "description":
            raise file.error(where, "has no value; give one, or remove the line (`none` turns a target or limit off)")
        found[option] = Setting(value, where)
    return found


def _check_commas(file: YamlFile, data: Mapping[str, Any], path: KeyPath) -> None:
    """Between braces YAML reads `{h200: 2,10}` as `h200: 2` and a key `10` that has no value."""
    for (key, value), (rest, its_value) in pairwise(data.items()):
        is_figure = isinstance(value, str | int | float) and str(value)[-1:].isdigit()
        if is_figure and its_value is None and str(rest)[:1].isdigit():
            problem = (
                "between braces a comma ends the value; write a decimal comma as a point, and no thousands separator"
            )
            raise file.error((*path, key), f"{quoted(f'{value},{rest}')}: {problem}")


def _workloads(file: YamlFile, listed: Setting, options: Collection[str]) -> list[Workload]:
    entries, path = listed.value, listed.key or ()
    if not isinstance(entries, dict | list) or not entries:
        raise file.error(path, "expected names, each with its settings indented below it")
    if len(entries) > MAX_WORKLOADS:
        raise file.error(path, f"{len(entries):,} workloads are past the limit of {MAX_WORKLOADS}; split the file")
    found: dict[str, Workload] = {}
    for workload in _entries(file, entries, path, options):
        if found.setdefault(workload.name, workload) is not workload:
            raise file.error(workload.key, f"another workload is already called {quoted(workload.name)}")
    return list(found.values())


def _entries(file: YamlFile, entries: Any, path: KeyPath, options: Collection[str]) -> Iterator[Workload]:
    for key, entry in entries.items() if isinstance(entries, dict) else enumerate(entries):
        where = (*path, key)
        if not isinstance(entry, dict | None):
            raise file.error(where, "expected a workload: a name, with settings such as `model: llama-70b` below it")
        own = _settings(file, entry or {}, where, options)
        if isinstance(key, int) and "name" not in own:
            raise file.error(where, "a workload in a list needs a name, as in `- name: chat`")
        name = _name(file, own["name"] if isinstance(key, int) else Setting(key, where))
        if "name" in own and _name(file, own["name"]) != name:
            raise file.error(own["name"].key or (), f"differs from the key above it, {quoted(key)}; leave it out")
        yield Workload(name, where, _only(own, options))


def _name(file: YamlFile, given: Setting) -> str:
    name = "" if isinstance(given.value, dict | list) else " ".join(str(given.value).split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise file.error(given.key or (), f"a name is one line of text, of at most {LONGEST_NAME} characters")
    return name


def _only(settings: Settings, options: Collection[str]) -> Settings:
    return {option: setting for option, setting in settings.items() if option in options}
