"""The published serving measurements that ship with gpusel."""

from collections.abc import Callable, Container, Sequence
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from gpusel.catalog.files import data_folder, read_text
from gpusel.catalog.yaml_file import read_data
from gpusel.specs.deployment import Layout, Pool, Role
from gpusel.specs.measurement import TAIL_METRICS, MeasuredTraffic, Measurement

# The columns from `date` on differ between the points of one curve, and those before it do not.
_POINT_COLUMNS = 8
_TRAFFIC_COUNTS = ("input_tokens_p99", "output_tokens_p99", "max_num_seqs", "max_num_batched_tokens")


class MeasuredStack(NamedTuple):
    """What a curve was measured on."""

    gpu: str
    model: str
    precision: str
    engine: str


class Curve:
    """One deployment at one length. Most questions need few curves, so a line is read only when it is asked for."""

    def __init__(self, stack: MeasuredStack, lines: Sequence[str], read: Callable[[str], Measurement]) -> None:
        self.stack, self._lines, self._read = stack, lines, read

    @property
    def busiest(self) -> Measurement:
        return self._read(self._lines[-1])  # the files are sorted by concurrency

    def points(self) -> list[Measurement]:
        return [self._read(line) for line in self._lines]


@cache
def serving_sources() -> dict[str, dict[str, Any]]:
    sources: dict[str, dict[str, Any]] = read_data("measurements/serving_sources.yaml").data
    return sources


@cache
def serving_curves() -> tuple[Curve, ...]:
    by_deployment: dict[str, list[str]] = {}
    for line in _lines("serving")[1:]:
        by_deployment.setdefault(line.rsplit(",", _POINT_COLUMNS)[0], []).append(line)
    stack_of = _stack_reader("serving")
    return tuple(Curve(stack_of(lines[0]), lines, _measurement) for lines in by_deployment.values())


@cache
def serving_measurements() -> tuple[Measurement, ...]:
    return tuple(point for curve in serving_curves() for point in curve.points())


@cache
def traffic_measurements() -> tuple[Measurement, ...]:
    """Runs of one replica on other people's harnesses, with their tails."""
    return tuple(map(_traffic_measurement, _lines("traffic")[1:]))


def all_measurements() -> tuple[Measurement, ...]:
    return (*serving_measurements(), *traffic_measurements())


def traffic_curves(gpus: Container[str]) -> list[Curve]:
    """A curve of one point for each run of those GPUs that had a fixed number in flight."""
    stack_of = _stack_reader("traffic")
    curves = [Curve(stack_of(line), [line], _traffic_measurement) for line in _lines("traffic")[1:]]
    return [curve for curve in curves if curve.stack.gpu in gpus and curve.busiest.concurrency]


def _stack_reader(table: str) -> Callable[[str], MeasuredStack]:
    cells_of = itemgetter(*(_columns(table).index(name) for name in MeasuredStack._fields))
    return lambda line: MeasuredStack(*cells_of(line.split(",")))


def _cells(table: str, line: str) -> dict[str, Any]:
    return dict(zip(_columns(table), line.split(","), strict=True))


@cache
def _traffic_measurement(line: str) -> Measurement:
    row = _cells("traffic", line)
    counts = {name: _count(row[name]) for name in _TRAFFIC_COUNTS}
    concurrency, requests = int(row["concurrency"] or 0), int(row["requests"])
    return Measurement(
        **_shared_fields(row),
        date=row["date"],
        current=True,
        releases=1,
        speculative="none",
        draft_tokens=0,
        accepted_tokens=None,
        pools=(Pool("both", Layout(tp=int(row["tp"]), pp=int(row["pp"]), ep=int(row["ep"]))),),
        load="batch" if concurrency >= requests else "steady",
        concurrency=concurrency or None,
        traffic=MeasuredTraffic(
            requests=requests,
            requests_per_s=_figure(row["requests_per_s"]),
            arrivals=row["arrivals"] or "poisson",
            tuning=row["tuning"],
            tails_ms=tuple(_figure(row[metric]) for metric in TAIL_METRICS),
            **counts,
        ),
    )


@cache
def _lines(table: str) -> list[str]:
    return read_text(data_folder() / f"measurements/{table}.csv").splitlines()


@cache
def _columns(table: str) -> list[str]:
    return _lines(table)[0].split(",")


def _pools(row: dict[str, Any]) -> tuple[Pool, ...]:
    decoding = (row["replicas"], row["tp"], row["ep"], row["attention_dp"])
    if not row["prefill_tp"]:
        return (_pool("both", *decoding),)
    prefilling = (row["prefill_replicas"], row["prefill_tp"], row["prefill_ep"], row["prefill_attention_dp"])
    return _pool("prefill", *prefilling), _pool("decode", *decoding)


@cache
def _pool(role: Role, replicas: str, tp: str, ep: str, attention_dp: str) -> Pool:
    return Pool(role, Layout(tp=int(tp), ep=int(ep), attention_dp=int(attention_dp or 1)), int(replicas or 1))


@cache
def _measurement(line: str) -> Measurement:
    row = _cells("serving", line)
    draft_tokens = _count(row["draft_tokens"])
    return Measurement(
        **_shared_fields(row),
        date=row["date"] or None,
        current=serving_sources()[row["source"]]["current"],
        releases=int(row["releases"] or 1),
        speculative=row["speculative"] or "none",
        draft_tokens=draft_tokens if row["speculative"] else 0,
        accepted_tokens=_figure(row["accepted_tokens"]),
        pools=_pools(row),
        load=row["load"],
        concurrency=_count(row["concurrency"]),
    )


def _shared_fields(row: dict[str, Any]) -> dict[str, Any]:
    """Those that both tables give alike."""
    return {
        "source": row["source"],
        "gpu": row["gpu"],
        "model": row["model"],
        "precision": row["precision"],
        "kv_precision": row["kv_precision"] or "bf16",
        "kv_is_stated": bool(row["kv_precision"]),
        "engine": row["engine"],
        "input_tokens": int(row["input_tokens"]),
        "output_tokens": int(row["output_tokens"]),
        "ttft_ms": _figure(row["ttft_ms"]),
        "tpot_ms": _figure(row["tpot_ms"]),
        "output_tokens_per_s": _figure(row["output_tokens_per_s"]),
    }


def _count(text: str) -> int | None:
    return int(text) if text else None


def _figure(text: str) -> float | None:
    return float(text) if text else None
