"""Rows as flat records, for CSV and frames."""

import csv
import io
from collections.abc import Iterator, Sequence
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Union, get_args, get_origin

from pydantic import BaseModel

from gpusel.errors import GpuselError
from gpusel.render.blocks import printable
from gpusel.specs.results import Range

if TYPE_CHECKING:
    import pandas

_FORMULA_STARTS = ("=", "+", "-", "@")

Cell = tuple[str, Any, bool]  # column, value, and whether the column holds numbers


def _cells(name: str, annotation: Any, value: Any) -> Iterator[Cell]:
    """Columns come from the types, so that a missing range still has its three."""
    options = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    kind = next(option for option in options if option is not NoneType)
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        for field, info in kind.model_fields.items():
            column = name if kind is Range and field == "value" else f"{name}_{field}".lstrip("_")
            yield from _cells(column, info.annotation, getattr(value, field, None))
    elif isinstance(value, dict):
        yield from ((f"{name}_{key}", item, not isinstance(item, str)) for key, item in value.items())
    elif isinstance(value, tuple | list):
        yield name, "; ".join(map(str, value)), False
    elif get_origin(kind) is not dict:
        yield name, value, kind in (int, float)


def _flatten(row_type: type[BaseModel], rows: Sequence[BaseModel]) -> tuple[dict[str, bool], list[dict[str, Any]]]:
    cells = [list(_cells("", row_type, row)) for row in rows]
    columns = {name: numeric for row in cells or [list(_cells("", row_type, None))] for name, _, numeric in row}
    return columns, [{name: value for name, value, _ in row} for row in cells]


def _inert(value: Any) -> Any:
    """A spreadsheet runs text that starts like a formula; a leading apostrophe keeps it text."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if value.lstrip().startswith(_FORMULA_STARTS) else text


def as_csv(row_type: type[BaseModel], rows: Sequence[BaseModel]) -> str:
    columns, records = _flatten(row_type, rows)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(record.get(column)) for column in columns] for record in records)
    return text.getvalue()


def import_pandas() -> Any:
    try:
        import pandas
    except ImportError:
        raise GpuselError("a frame needs pandas; install it with `pip install pandas`") from None
    return pandas


def as_frame(row_type: type[BaseModel], rows: Sequence[BaseModel]) -> "pandas.DataFrame":
    columns, records = _flatten(row_type, rows)
    frame = import_pandas().DataFrame(records, columns=list(columns))
    empty = [column for column, numeric in columns.items() if numeric and frame[column].isna().all()]
    return frame.astype(dict.fromkeys(empty, float))
