"""From a log's cells to a trace: which rows are requests, in what order, and what to say about the reading."""

from array import array
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from gpusel.catalog.csv_file import header_key
from gpusel.catalog.traces import limits
from gpusel.catalog.traces.blocks import MOONCAKE_BLOCK_TOKENS, BlockColumn, Whole, block_size, fit_blocks
from gpusel.catalog.traces.clock import is_time_of_day
from gpusel.catalog.traces.counts import CountColumn, check_single_requests
from gpusel.catalog.traces.headers import LogColumn, is_end_time, is_total, other_times
from gpusel.catalog.traces.log import Cells, Log, LogBatch
from gpusel.catalog.traces.numbers import Floats
from gpusel.catalog.traces.rivals import agreed_cells
from gpusel.catalog.traces.times import ParsedTimes, TimeColumn
from gpusel.errors import GpuselError
from gpusel.specs.finding import Finding
from gpusel.specs.trace import PrefixBlocks, Trace
from gpusel.text import listed, quoted
from gpusel.units import SECONDS_PER_DAY, SECONDS_PER_HOUR

_MOONCAKE = ("timestamp", "inputlength", "outputlength")
_BURSTGPT = ("timestamp", "requesttokens", "responsetokens")
_ENOUGH_REQUESTS = 100  # to judge their gaps


def assemble(log: Log) -> Trace:
    return _Assembly(log).trace()


class _Assembly:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.file_name = PurePath(log.name).name  # enough for a note
        self.columns = columns = log.columns
        self.time = TimeColumn(log.name, columns.time[0].title)
        self.has_date_apart: bool | None = None
        counted = [columns.input_tokens, columns.output_tokens, columns.cached_tokens, columns.cache_written_tokens]
        self.counted = {tuple(rivals): CountColumn(log.name, rivals[0].title) for rivals in counted if rivals}
        self.block_column = BlockColumn(log.name) if columns.block_ids else None
        self.models: Counter[str] = Counter()
        self.positions = array("q")
        self.first_row = ""
        self.decimal_marks: set[str] = set()
        self.notes: list[Finding] = []

    def trace(self) -> Trace:
        for batch in self.log.batches:
            self._add(batch)
        if not self.positions:
            raise self._no_requests()
        inputs, outputs = self._counts(self.columns.input_tokens), self._counts(self.columns.output_tokens)
        cached = self._cached(inputs) if self.columns.cached_tokens else None
        if is_total(total := self.columns.output_tokens[0].title):
            outputs = np.maximum(outputs - inputs, 0)
            self.notes.append(Finding("trace.from_total", name=self.file_name, column=total))
        block_tokens = None
        if self.block_column and self.block_column.counts.any():
            block_tokens = block_size(self.block_column.counts, np.nan_to_num(inputs).astype(np.int64))
        times = self.time.times(self._decimal_mark(), self._format_unit(block_tokens), self.positions)
        rows = self._usable_rows(times.seconds, inputs, outputs)
        start_s = times.seconds[rows[0]]
        # Seconds since 1970 are only exact to a quarter of a microsecond.
        arrival_s = np.round(times.seconds[rows] - start_s, 6)
        if not arrival_s[-1]:
            raise GpuselError(f"{self.log.name} needs requests at two or more different times, to give a rate")
        input_tokens = inputs[rows].astype(np.int64)
        start_hour = None
        if times.clock_offset_s is not None:
            start_hour = float((start_s + times.clock_offset_s) % SECONDS_PER_DAY / SECONDS_PER_HOUR)
        cached_tokens = None if cached is None else self._within_prompts(cached[rows], input_tokens, rows)
        blocks = self._blocks(rows, input_tokens, block_tokens)
        reading = self.log.reading or self._column_notes(times, blocks)
        notes = (*reading, *self.notes, *self._skipped_notes(), *self._model_notes(), *self._gap_notes(arrival_s))
        output_tokens = outputs[rows].astype(np.int64)
        return Trace(self.log.name, arrival_s, input_tokens, output_tokens, cached_tokens, blocks, start_hour, notes)

    def _add(self, batch: LogBatch) -> None:
        if not self.positions:
            required = [self.columns.time[0], self.columns.input_tokens[0], self.columns.output_tokens[0]]
            cells = (f"{quoted(column.title)} is {quoted(batch.cells[column.number][0], 40)}" for column in required)
            self.first_row = f"{self.log.counted_in} {batch.positions[0]}, {listed(cells)}"
        self.positions.extend(batch.positions)
        limits.check_count(self.log.name, len(self.positions), "requests")
        check_single_requests(self.log, batch)
        self.time.add(self._time_cells(batch))
        for rivals, column in self.counted.items():
            column.add(agreed_cells(self.log, batch, list(rivals)))
        if self.block_column:
            self.block_column.add(batch.cells[self.columns.block_ids[0].number])
        for model in self.columns.model:
            self.models.update(map(str, filter(None, batch.cells[model.number])))

    def _time_cells(self, batch: LogBatch) -> Cells:
        times = agreed_cells(self.log, batch, self.columns.time)
        if self.has_date_apart is None:
            self.has_date_apart = bool(self.columns.date) and any(map(is_time_of_day, times))
        if not self.has_date_apart:
            return times
        dates = agreed_cells(self.log, batch, self.columns.date)
        # A spreadsheet or a frame may write a date with its midnight.
        days = (str(day).partition("00:00:00")[0].rstrip(" T") for day in dates)
        return [f"{day} {time}" for day, time in zip(days, times, strict=True)]

    def _counts(self, rivals: list[LogColumn]) -> Floats:
        counts = self.counted[tuple(rivals)].counts(self.log.delimiter)
        if counts.decimal_mark:
            self.decimal_marks.add(counts.decimal_mark)
        if counts.decimal_mark == "," and self.log.delimiter != ";":
            self.notes.append(Finding("trace.decimal_comma", name=self.file_name, column=rivals[0].title))
        return counts.tokens

    def _decimal_mark(self) -> str | None:
        if len(self.decimal_marks) == 1:
            return next(iter(self.decimal_marks))
        return None if self.log.delimiter == ";" else "."

    def _cached(self, inputs: Floats) -> Floats:
        """Adds to `inputs` where the log counts cached tokens apart from them, as Anthropic's API does."""
        columns = self.columns
        cached = np.nan_to_num(self._counts(columns.cached_tokens))
        cached_key, input_key = header_key(columns.cached_tokens[0].title), header_key(columns.input_tokens[0].title)
        if "cacheread" not in cached_key and "inputcached" not in cached_key:
            return cached
        # LiteLLM's prompt_tokens and OpenTelemetry's gen_ai.usage.input_tokens include them.
        has_anthropic_names = (
            "cacheread" in cached_key and input_key.endswith("inputtokens") and "genai" not in input_key
        )
        if has_anthropic_names or np.any(cached > inputs):
            inputs += cached
            if columns.cache_written_tokens:
                inputs += np.nan_to_num(self._counts(columns.cache_written_tokens))
            added = [rivals[0].title for rivals in (columns.cached_tokens, columns.cache_written_tokens) if rivals]
            self.notes.append(Finding("trace.cached_added", column=columns.input_tokens[0].title, added=added))
        return cached

    def _format_unit(self, block_tokens: int | None) -> str | None:
        columns = self.columns
        keys = tuple(
            header_key(rivals[0].title) for rivals in (columns.time, columns.input_tokens, columns.output_tokens)
        )
        # Other traces borrow Mooncake's keys, with smaller blocks and times in seconds.
        if keys == _MOONCAKE and block_tokens == MOONCAKE_BLOCK_TOKENS:
            return "ms"
        return "s" if keys == _BURSTGPT else None

    def _usable_rows(self, seconds: Floats, inputs: Floats, outputs: Floats) -> Whole:
        """In the order of arrival."""
        faults = {
            "no_time": np.isnan(seconds),
            "no_count": np.isnan(inputs) | np.isnan(outputs),
            "no_output": outputs == 0,
            "no_input": inputs == 0,
        }
        usable = np.ones(len(seconds), bool)
        for cause, is_faulty in faults.items():
            faulty = np.flatnonzero(is_faulty & usable)
            if faulty.size:
                self.log.skipped.add(cause, self.positions[faulty[0]], faulty.size)
                usable[faulty] = False
        rows = np.flatnonzero(usable)
        if not rows.size:
            raise self._no_requests()
        return rows[np.argsort(seconds[rows], kind="stable")]

    def _no_requests(self) -> GpuselError:
        name, skipped = self.log.name, self.log.skipped
        if self.first_row:
            return GpuselError(
                f"{name} has no request with a time and two token counts above 0: in {self.first_row}. Write times "
                "like 2026-08-22 14:05:09 or in seconds, and counts as whole numbers"
            )
        if "extra_cells" in skipped.first:
            return GpuselError(
                f"{name}, line {skipped.first['extra_cells']}: every row has more cells than the header; name each "
                f"column, and put quotes around cells that hold {self.log.delimiter!r}"
            )
        return GpuselError(f"{name} holds no requests{' that succeeded' if skipped.counts else ''}")

    def _within_prompts(self, cached: Floats, input_tokens: Whole, rows: Whole) -> Whole:
        """An engine always computes a prompt's last token."""
        self._note_rows("too_many_cached", cached > input_tokens, rows)
        return np.minimum(cached.astype(np.int64), input_tokens - 1)

    def _blocks(self, rows: Whole, input_tokens: Whole, block_tokens: int | None) -> PrefixBlocks | None:
        if not self.block_column or not block_tokens:
            return None
        self._note_rows("blocks_misfit", ~fit_blocks(self.block_column.counts[rows], input_tokens, block_tokens), rows)
        return self.block_column.blocks(rows, block_tokens)

    def _note_rows(self, fault: str, has_fault: NDArray[np.bool_], rows: Whole) -> None:
        if has_fault.any():
            first = f"{self.log.counted_in} {self.positions[rows[has_fault].min()]}"
            count = int(has_fault.sum())
            self.notes.append(Finding("trace.mended", name=self.file_name, fault=fault, count=count, first=first))

    def _column_notes(self, times: ParsedTimes, blocks: PrefixBlocks | None) -> Iterator[Finding]:
        columns = self.columns
        time_columns = [*columns.date[:1], columns.time[0]] if self.has_date_apart else columns.time[:1]
        yield Finding(
            "trace.columns",
            name=self.file_name,
            time=[column.title for column in time_columns],
            unit=times.unit,
            since_1970=times.unit is not None and times.clock_offset_s is not None,
            input=columns.input_tokens[0].title,
            output=columns.output_tokens[0].title,
            cached=columns.cached_tokens[0].title if columns.cached_tokens else None,
            block_tokens=blocks.block_tokens if blocks else None,
        )
        if is_end_time(columns.time[0].title):
            yield Finding("trace.end_times", column=columns.time[0].title)
        if others := other_times(self.log.titles, [*columns.time, *time_columns]):
            yield Finding("trace.other_times", columns=others)

    def _skipped_notes(self) -> Iterator[Finding]:
        log = self.log
        for cause, position in sorted(log.skipped.first.items(), key=lambda item: item[1]):
            count = log.skipped.counts[cause]
            yield Finding(
                "trace.skipped", name=self.file_name, cause=cause, count=count, noun=log.counted_in, first=position
            )

    def _model_notes(self) -> Iterator[Finding]:
        if len(self.models) > 1:
            ((model, rows),) = self.models.most_common(1)
            share = rows / self.models.total()
            yield Finding("trace.models", name=self.file_name, count=len(self.models), model=model[:60], share=share)

    def _gap_notes(self, arrival_s: Floats) -> Iterator[Finding]:
        if len(arrival_s) < _ENOUGH_REQUESTS:
            return
        gaps_s = np.diff(arrival_s)
        if np.median(gaps_s) == 0:
            yield Finding("trace.coarse_times", name=self.file_name, step_s=float(np.median(gaps_s[gaps_s > 0])))
        if gaps_s.max() > arrival_s[-1] / 2:
            yield Finding("trace.long_gap", name=self.file_name, gap_s=float(gaps_s.max()))
