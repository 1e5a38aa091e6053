"""The answer of `accuracy`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gpusel.advisor.accuracy import WORKLOADS, AccuracyRow
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Table
from gpusel.render.cells import MISSING, whole
from gpusel.specs.calibration import ChanceCheck, LeftOut
from gpusel.text import listed

NOTES = (
    "These errors are cross-validated: each measurement was predicted by a fit that had not seen its series (one "
    "curve: the same set-up, layout and lengths), or its whole model, or its whole GPU. Read the first for a measured "
    "model on a measured GPU, and the others for a model or GPU that nobody has measured.",
    "The model's form was chosen while looking at these same folds, so they are a little optimistic. A group of few "
    "results says little.",
    "Serving results on software of 2024 are kept out of the totals, and out of every group but their own GPU's.",
)

_METRICS = {"tpot_ms": "TPOT", "output_tokens_per_s": "throughput", "ttft_ms": "TTFT"}
_SIMULATED = {
    "tpot_ms": "median TPOT",
    "tpot_p99_ms": "p99 TPOT",
    "ttft_ms": "median TTFT",
    "ttft_p99_ms": "p99 TTFT",
    "output_tokens_per_s": "throughput",
}
_TRAINING = "tokens_per_s_per_gpu"
_LEFT_OUT = {"series": "Series\nleft out", "model": "Whole model\nleft out", "gpu": "Whole GPU\nleft out"}
_BY = {
    "all": "",
    "gpu": "",
    "vendor": "vendor ",
    "engine": "engine ",
    "framework": "framework ",
    "kind": "model type ",
    "technique": "technique ",
}


@dataclass(frozen=True, repr=False, kw_only=True)
class AccuracyAnswer(Answer[AccuracyRow]):
    _row_type = AccuracyRow

    chances: list[ChanceCheck]

    def _body(self) -> Iterator[Block]:
        yield _own_table([row for row in self.rows if row.evidence == "own"])
        published = [row for row in self.rows if row.evidence == "published" and row.by != "traffic"]
        yield _totals_table(published)
        yield _traffic_table([row for row in self.rows if (row.by, row.name) == ("traffic", "all")])
        yield _chances_table(self.chances)
        for workload in WORKLOADS:
            yield _groups_table([row for row in published if row.workload == workload])


def summary(rows: Sequence[AccuracyRow]) -> str:
    totals = {(row.left_out, row.metric): f"{row.median_error_percent:.0f}%" for row in rows if _is_total(row)}

    def serving(left_out: LeftOut | None) -> str:
        return listed(f"{totals[left_out, m]} in {name}" for m, name in _METRICS.items() if (left_out, m) in totals)

    own = serving(None) and f"On your results, the median error before correction is {serving(None)}. "
    return (
        f"{own}On published measurements left out of the fit, the median error is {serving('series')}, and "
        f"{totals['series', _TRAINING]} in training speed. With a whole model left out, it is "
        f"{totals['model', 'tpot_ms']} in TPOT; with a whole GPU, {totals['gpu', 'tpot_ms']}."
    )


def _is_total(row: AccuracyRow) -> bool:
    return row.by == "all" and not row.older_software


def _label(row: AccuracyRow) -> str:
    if row.by == "all":
        return "all on 2024 software" if row.older_software else "all"
    label = _BY[row.by] + row.name
    return f"{label} (2024)" if row.older_software else label


def _own_table(rows: Sequence[AccuracyRow]) -> Table:
    """A group that holds all of the results would only repeat the total."""
    totals = {row.metric: row.count for row in rows if row.by == "all"}
    split = {row.by for row in rows if row.count < totals[row.metric]}
    cells = [
        [
            _label(row),
            _METRICS[row.metric],
            whole(row.count),
            whole(row.median_error_percent),
            whole(row.p90_error_percent),
            f"{round(row.bias_percent):+,}",
        ]
        for row in rows
        if row.by in ("all", *split)
    ]
    title = "Error on your results, in per cent (a bias above 0: predicted too high)"
    return Table(["Group", "Metric", "Results", "Median", "90th\npercentile", "Bias"], cells, title, (0, 1))


def _totals_table(rows: Sequence[AccuracyRow]) -> Table:
    names = {metric: f"serving {label}" for metric, label in _METRICS.items()} | {_TRAINING: "training speed"}
    title = "Median error in per cent (and the 90th percentile)"
    return _errors_table([row for row in rows if _is_total(row)], names, title)


def _traffic_table(rows: Sequence[AccuracyRow]) -> Table:
    return _errors_table(rows, _SIMULATED, "The same for the simulator, on runs from other people's harnesses")


def _chances_table(checks: Sequence[ChanceCheck]) -> Table:
    came_out = {(check.called, check.left_out): f"{check.came_out:.0%}" for check in checks}
    ways = list(dict.fromkeys(check.left_out for check in checks))
    cells = [
        [f"{called:.0%}", *(came_out[called, left_out] for left_out in ways)]
        for called in dict.fromkeys(check.called for check in checks)
    ]
    title = f"How often the GPU that we call cheaper was so, in {checks[0].pairs:,} pairs of runs"
    return Table(["Chance given", *(_LEFT_OUT[left_out] for left_out in ways)], cells, title)


def _errors_table(rows: Sequence[AccuracyRow], names: Mapping[str, str], title: str) -> Table:
    totals = {(row.metric, str(row.left_out)): row for row in rows}
    cells = [
        [
            name,
            whole(totals[metric, "series"].count),
            *(
                f"{row.median_error_percent:.1f} ({row.p90_error_percent:.0f})"
                for row in (totals[metric, left_out] for left_out in _LEFT_OUT)
            ),
        ]
        for metric, name in names.items()
    ]
    return Table(["Metric", "Results", *_LEFT_OUT.values()], cells, title)


def _groups_table(rows: Sequence[AccuracyRow]) -> Table:
    is_serving = rows[0].workload == "serving"
    metrics = list(_METRICS) if is_serving else [_TRAINING]
    groups: dict[str, dict[tuple[str | None, str], AccuracyRow]] = {}
    for row in sorted(rows, key=lambda row: row.older_software):
        if not _is_total(row):
            groups.setdefault(_label(row), {})[row.left_out, row.metric] = row
    cells = [
        [
            label,
            whole(max(row.count for row in found.values())),
            *(
                " /".join(_median(found.get((left_out, metric))) for metric in metrics).strip()
                for left_out in _LEFT_OUT
            ),
        ]
        for label, found in groups.items()
    ]
    what = (
        f"Serving: median error in {' / '.join(_METRICS.values())}" if is_serving else "Training: median error in speed"
    )
    return Table(["Group", "Results", *_LEFT_OUT.values()], cells, f"{what}, in per cent")


def _median(row: AccuracyRow | None) -> str:
    return f"{whole(row.median_error_percent) if row else MISSING:>3}"
