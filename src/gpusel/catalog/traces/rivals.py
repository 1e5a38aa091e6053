"""Exports often hold a figure twice, or under one name in old rows and another in new ones."""

from gpusel.catalog.traces.headers import LogColumn, LogColumns
from gpusel.catalog.traces.log import Cells, Log, LogBatch
from gpusel.errors import GpuselError
from gpusel.text import listed, quoted


def agreed_cells(log: Log, batch: LogBatch, rivals: list[LogColumn]) -> Cells:
    first, *others = rivals
    cells = batch.cells[first.number]
    for other in others:
        merged = []
        for position, cell, rival in zip(batch.positions, cells, batch.cells[other.number], strict=True):
            if not (_is_empty(cell) or _is_empty(rival) or cell == rival or _plain(cell) == _plain(rival)):
                raise GpuselError(
                    f"{log.name}: {listed(quoted(column.title) for column in rivals)} could each be "
                    f"{_meaning(log.columns, rivals)}, and differ in {log.counted_in} {position} "
                    f"({quoted(cell, 40)} and {quoted(rival, 40)}); remove or rename all but one"
                )
            merged.append(rival if _is_empty(cell) else cell)
        cells = merged
    return cells


def _meaning(columns: LogColumns, rivals: list[LogColumn]) -> str:
    if rivals == columns.time:
        return "the time of arrival"
    return "the " + columns._fields[columns.index(rivals)].replace("_", " ")


def _is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _plain(cell: object) -> str:
    return str(cell).strip().removesuffix(".0")
