"""A config file as a JSON object, or a message that says what the file is instead."""

import json
import re
from typing import Any

from gpusel.catalog.files import PathLike, read_text
from gpusel.catalog.json_text import invalid_json, refusing_odd_json, without_conflicts
from gpusel.errors import GpuselError
from gpusel.units import MIB

MAX_CONFIG_BYTES = 16 * MIB  # a quantised mixture of experts can list every module by name

# What editing by hand or pasting leaves outside the strings: comments and code fences, then last commas.
_STRING = r'("(?:[^"\\]++|\\.)*+"?)'
_LITTER = [
    re.compile(rf"{_STRING}|(?://|#|```)[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL),
    re.compile(rf"{_STRING}|,(?=\s*+[}}\]])", re.DOTALL),
]
_MAX_TIDIED_BYTES = MIB
_MISTAKEN_FOR = {
    "version https://git-lfs": "is a Git LFS pointer, not the file itself; run `git lfs pull`",
    "<": "is a web page, not JSON; download the raw file",
}


def read_object(path: PathLike, name: str) -> dict[str, Any]:
    """`name` is what messages call the file."""
    text = read_text(path, MAX_CONFIG_BYTES).rstrip().removesuffix("\x1a")
    if not text:
        raise GpuselError(f"{name} is empty; download it again")
    for start, problem in _MISTAKEN_FOR.items():
        if text.lstrip().startswith(start):
            raise GpuselError(f"{name} {problem}")
    try:
        with refusing_odd_json(name, "a config.json"):
            data = _parse(text)
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated") or _stops_early(text):
            raise GpuselError(f"{name} is cut short at line {error.lineno}; download it again") from None
        raise invalid_json(name, error) from None
    if not isinstance(data, dict):
        raise GpuselError(f"{name} should hold one JSON object in braces; is it a model's config.json?")
    return data


def _parse(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=without_conflicts)
    except json.JSONDecodeError:
        if len(text) > _MAX_TIDIED_BYTES:
            raise
    for litter in _LITTER:  # line numbers stay as they were
        text = litter.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    return json.loads(text, object_pairs_hook=without_conflicts)


def _stops_early(text: str) -> bool:
    return text.lstrip().startswith("{") and text.count("{") > text.count("}")
