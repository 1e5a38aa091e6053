"""YAML with line numbers, limits, and none of YAML 1.1's surprises.

The tree is built from the parser's events because PyYAML's own loaders read `010` as 8, `1:30` as 90 and
`989e12` as text, let a repeated key quietly replace the first, and put no limit on nesting or aliases.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from gpusel.catalog.files import PathLike, data_folder, read_text
from gpusel.errors import FieldError, GpuselError, KeyPath
from gpusel.specs.base import first_problem, unknown_key
from gpusel.text import quoted

MAX_DEPTH = 20
MAX_VALUES = 100_000  # with aliases expanded

SpecT = TypeVar("SpecT", bound=BaseModel)

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"[-+]?(?:(\d{1,30})|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?)", re.ASCII)

# What copying from a web page or a chat leaves behind. Line numbers stay as they were.
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_NO_BREAK_SPACE = "\xa0"


@dataclass(frozen=True)
class YamlFile:
    name: str
    data: Any
    lines: dict[KeyPath, int]

    def error(self, path: KeyPath, problem: str) -> GpuselError:
        """An error that gives the file, the line and the key."""
        line = next((self.lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self.lines), 1)
        return GpuselError(f"{self.name}, line {line}: {FieldError(path, problem)}")

    def check_top_level(self, keys: Collection[str], version: int) -> None:
        """For files that users keep. One without a `version` is read as version 1."""
        if not isinstance(self.data, dict):
            raise self.error((), f"expected keys such as {', '.join(list(keys)[:3])} at the top of the file")
        found = self.data.get("version", 1)
        if str(found) not in map(str, range(1, version + 1)):
            raise self.error(("version",), f"this gpusel reads version {version}, not {quoted(found)}")
        for key in self.data:
            if key != "version" and key not in keys:
                raise self.error((key,), unknown_key(key, [*keys, "version"]))

    def validate(self, spec: type[SpecT], data: object, path: KeyPath = ()) -> SpecT:
        """`data`, which stands at `path` in this file, as a spec."""
        try:
            return spec.model_validate(data)
        except ValidationError as error:
            problem = first_problem(error, spec, data)
        except FieldError as error:
            problem = error
        raise self.error((*path, *problem.path), problem.problem)


def read_data(relative: str) -> YamlFile:
    """One of the files that ship with gpusel."""
    return read_yaml(data_folder() / relative)


def read_yaml(path: PathLike) -> YamlFile:
    return parse_yaml(read_text(path), str(path))


def parse_yaml(text: str, name: str) -> YamlFile:
    tidied = (_FENCE.sub("", text) if "```" in text else text).replace(_NO_BREAK_SPACE, " ")
    try:
        # Every command reads dozens of files, and `yaml.parse` would make two more calls for each event.
        builder = _Builder(name, iter(_PARSER(tidied).get_event, None))
        return YamlFile(name, builder.document(), builder.lines)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        near = "\n".join(text.split("\n")[max(line - 2, 0) : line])
        hint = "; indent with spaces, not tabs" if "\t" in near else ""
        raise GpuselError(f"{name}, line {line}: not valid YAML ({error.problem}){hint}") from None
    except yaml.YAMLError:
        raise GpuselError(f"{name}: not valid YAML; it holds a control character") from None


def _scalar(event: Any) -> Any:
    text = event.value
    if event.style or (event.tag or "").endswith(":str"):
        return text
    return _plain(text)


@lru_cache(maxsize=4096)
def _plain(text: str) -> Any:
    if number := _NUMBER.fullmatch(text):
        return int(text) if number[1] else float(text)
    return _WORDS.get(text.lower(), text)


class _Builder:
    def __init__(self, name: str, events: Iterator[Any]) -> None:
        self.name = name
        self.events = events
        self.lines: dict[KeyPath, int] = {}
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0

    def fail(self, event: Any, problem: str) -> GpuselError:
        return GpuselError(f"{self.name}, line {event.start_mark.line + 1}: {problem}")

    def document(self) -> Any:
        data = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                found = self.node(next(self.events), ())
                if found is not None and data is not None:
                    raise self.fail(event, "a second YAML document starts here; remove the ---")
                data = data if found is None else found
        return data

    def node(self, event: Any, path: KeyPath) -> Any:
        before = self.values
        self.values += 1
        if isinstance(event, yaml.ScalarEvent):
            value = _scalar(event)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.fail(event, f"*{event.anchor} refers to nothing defined above")
            value, size = self.anchors[event.anchor]
            self.values += size
        elif len(path) >= MAX_DEPTH:
            raise self.fail(event, f"nested deeper than the limit of {MAX_DEPTH} levels")
        else:
            value = self.mapping(path) if isinstance(event, yaml.MappingStartEvent) else self.sequence(path)
        if self.values > MAX_VALUES:
            raise self.fail(event, f"more than the limit of {MAX_VALUES:,} values, aliases expanded")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = value, self.values - before
        return value

    def sequence(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            self.lines[*path, len(items)] = event.start_mark.line + 1
            items.append(self.node(event, (*path, len(items))))
        return items

    def mapping(self, path: KeyPath) -> dict[str, Any]:
        found: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self.fail(event, "a key must be plain text")
            key = (*path, event.value)
            if event.value in found:
                raise self.fail(event, f"{quoted(event.value)} repeats the key on line {self.lines[key]}")
            self.lines[key] = event.start_mark.line + 1  # type: ignore[union-attr]
            found[event.value] = self.node(next(self.events), key)
        return self.merged(found, event) if "<<" in found else found

    def merged(self, found: dict[str, Any], event: Any) -> dict[str, Any]:
        bases = found.pop("<<")
        for base in bases if isinstance(bases, list) else [bases]:
            if not isinstance(base, dict):
                raise self.fail(event, "<< must refer to a mapping")
            found = base | found
        return found
