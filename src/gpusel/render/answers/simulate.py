"""The answer of `simulate`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from gpusel.advisor.simulation.advice import SimulateAdvice, SimulateRow
from gpusel.advisor.simulation.run import Run
from gpusel.advisor.traffic.summary import TraceSummary
from gpusel.render.answer import Answer
from gpusel.render.answers.fit import failures
from gpusel.render.blocks import Block, Paragraph, Table
from gpusel.render.cells import MISSING, deployment, figure, ranged, whole
from gpusel.render.flat import import_pandas
from gpusel.render.wording import worded
from gpusel.render.wording.deployments import deployment_notes
from gpusel.render.wording.notes import notes_of, worded_row
from gpusel.render.wording.pilot import pilot_notes
from gpusel.specs.workload import Targets, latency_name
from gpusel.text import listed, rounded
from gpusel.units import MS_PER_S

if TYPE_CHECKING:
    import pandas

    from gpusel.render.plots.picture import Picture

_PERCENTILES = {"median": "", "p90": "_p90", "p99": "_p99"}


@dataclass(frozen=True, repr=False, kw_only=True)
class SimulateAnswer(Answer[SimulateRow]):
    _row_type = SimulateRow

    trace: TraceSummary | None
    _advice: SimulateAdvice

    def requests_frame(self) -> "pandas.DataFrame":
        """A line for each request on each GPU type. Those of a warm-up are not `counted`, nor are the `refused`."""
        pandas = import_pandas()
        frames = [pandas.DataFrame(_request_columns(run)) for run in self._advice.runs]
        return pandas.concat(frames, ignore_index=True) if frames else pandas.DataFrame()

    def _pictures(self) -> "Sequence[Picture]":
        from gpusel.render.plots.simulation import simulation_pictures

        return simulation_pictures(self._advice)

    def _body(self) -> Iterator[Block]:
        rows = [row for row in self.rows if row.ttft_ms]
        if len(rows) == 1:
            yield Table(["", "TTFT, ms", "TPOT, ms"], [_with_ranges(rows[0], name) for name in _PERCENTILES])
            yield Paragraph("Brackets hold the range that our error allows (80%).")
        else:
            header = ["GPU", *(f"{metric} ms\n{name}" for metric in ("TTFT", "TPOT") for name in ("median", "p99"))]
            yield Table(header, [_latency_cells(row) for row in rows])
        header = ["GPU", "Output\ntokens/s", "Within\ntargets", "In\nflight", "Input\ncached", "Preempted", "Refused"]
        yield Table(header, [_load_cells(row) for row in rows])
        yield failures(self.rows if len(self.rows) > 1 or not rows else [])


def simulate_answer(advice: SimulateAdvice, assumptions: dict[str, Any]) -> SimulateAnswer:
    query, fitting = advice.query, advice.fitting
    rows = [worded_row(explained) for explained in advice.rows]
    sentences = [_summary(query.model.id, rows, query.targets)]
    if len(advice.runs) == 1 and advice.runs[0].timeline and (refusals := advice.runs[0].refusals):
        sentences.append(worded(refusals))
    return SimulateAnswer(
        summary=" ".join(sentences),
        rows=rows,
        assumptions=assumptions,
        notes=[
            *notes_of(advice.notes),
            *pilot_notes(query.pilot, fitting),
            *deployment_notes(advice.rows, fitting, advice.remarks, query.prices),
        ],
        trace=query.mix.summary,
        _advice=advice,
    )


def _summary(model: str, rows: Sequence[SimulateRow], targets: Targets) -> str:
    ran = [row for row in rows if row.ttft_p99_ms]
    if not ran:
        return f"This deployment of {model} does not run as asked."
    if len(ran) > 1:
        meeting = [row.gpu for row in ran if row.meets_targets]
        return f"Of {len(ran)} deployments of {model}, the targets are met on {listed(meeting, most=5) or 'none'}."
    row = ran[0]
    subject = f"{model} on {row.gpu_count} x {row.gpu}"
    if row.status == "overloaded":
        return f"{subject} is overloaded: {row.reason}."
    text = f"{subject} has a p99 TTFT of {rounded(float(row.ttft_p99_ms or 0), 2)} ms"
    if row.tpot_p99_ms:
        text += f" and a p99 TPOT of {rounded(row.tpot_p99_ms.value, 2)} ms"
    limits = {"TTFT": targets.max_ttft_ms, "TPOT": targets.max_tpot_ms if row.tpot_ms else None}
    if not row.meets_targets:
        latencies = {"TTFT": row.ttft_at_percentile_ms, "TPOT": row.tpot_at_percentile_ms}
        missed = {metric: ms for metric, ms in limits.items() if ms and float(latencies[metric] or 0) > ms}
        limits = dict(missed) or limits
    asked = [f"{ms:,g} ms for the {latency_name(metric, targets.percentile)}" for metric, ms in limits.items() if ms]
    if not asked:
        return f"{text}."
    return f"{text}. It {'meets' if row.meets_targets else 'misses'} the target of {listed(asked)}."


def _with_ranges(row: SimulateRow, name: str) -> list[str]:
    return [name, *(ranged(getattr(row, f"{metric}{_PERCENTILES[name]}_ms"), " ") for metric in ("ttft", "tpot"))]


def _latency_cells(row: SimulateRow) -> list[str]:
    return [deployment(row), *map(ranged, (row.ttft_ms, row.ttft_p99_ms, row.tpot_ms, row.tpot_p99_ms))]


def _load_cells(row: SimulateRow) -> list[str]:
    return [
        deployment(row),
        figure(row.output_tokens_per_s.value, 2) if row.output_tokens_per_s else MISSING,
        f"{int(1000 * (row.within_targets_share or 0)) / 1000:.1%}",
        figure(row.in_flight, 2),
        f"{row.cached_input_share:.0%}",
        whole(row.preemptions),
        whole(row.refused_requests),
    ]


def _request_columns(run: Run) -> dict[str, Any]:
    count, served = len(run.is_served), np.flatnonzero(run.is_served)
    arrival_s, ttft_ms, tpot_ms, finish_s = (np.full(count, np.nan) for _ in range(4))
    counted = np.zeros(count, dtype=bool)
    if run.arrival_s is not None:
        arrival_s[:] = run.arrival_s
    if run.timeline:
        every = run.outcome_of(None)
        arrival_s[served], finish_s[served] = run.timeline.arrival_s, run.timeline.finish_s
        ttft_ms[served], tpot_ms[served] = every.ttft_s * MS_PER_S, every.tpot_s * MS_PER_S
        counted[served[run.counted or slice(None)]] = True
    times = {"ttft_ms": ttft_ms, "tpot_ms": tpot_ms, "finish_s": finish_s}
    flags = {"refused": ~run.is_served, "counted": counted}
    return {"gpu": run.form.setup.gpu.id, "timestamp_s": arrival_s, **run.sent._asdict(), **times, **flags}
