"""A user's own prices: a sheet, a frame or a YAML file of quotes, or the `prices` section of their catalog.

The readers are imported when there is something to read, since every command loads this module.
"""

from collections.abc import Mapping
from typing import Any

from gpusel.catalog import names
from gpusel.catalog.files import read_text
from gpusel.catalog.quotes.values import COLUMNS, Quotes, usd_per_hour
from gpusel.catalog.yaml_file import YamlFile, parse_yaml
from gpusel.specs.gpu import GPU

__all__ = ["COLUMNS", "FrameOfQuotes", "Quotes", "catalog_quotes", "gpu_id", "read_quotes", "usd_per_hour"]


class FrameOfQuotes(str):
    """A pandas frame where a file's name would stand. As text, it is what an answer calls it."""

    frame: Any

    def __new__(cls, frame: Any) -> "FrameOfQuotes":
        name = super().__new__(cls, "your frame")
        name.frame = frame
        return name


def read_quotes(source: str, own_gpus: Mapping[str, GPU]) -> Quotes:
    """`own_gpus` are those that the quotes may name besides the built-in ones."""
    from gpusel.catalog.quotes import from_sheets, from_yaml

    if isinstance(source, FrameOfQuotes):
        return from_sheets.frame_quotes(source.frame, str(source), own_gpus)
    if source.lower().endswith((".yaml", ".yml", ".json")):
        return from_yaml.file_quotes(parse_yaml(read_text(source), source), own_gpus)
    return from_sheets.file_quotes(source, own_gpus)


def catalog_quotes(file: YamlFile, own_gpus: Mapping[str, GPU]) -> Quotes:
    if file.data.get("prices") is None:
        return Quotes(file.name, {}, {})
    from gpusel.catalog.quotes import from_yaml

    return from_yaml.section_quotes(file, file.data["prices"], ("prices",), own_gpus)


def gpu_id(name: object, gpu_names: Mapping[str, str]) -> str:
    if id_ := gpu_names.get(names.spelling(str(name))):
        return id_
    raise ValueError(str(names.unknown("GPU", str(name), gpu_names, "`gpusel gpus` lists them.")))
