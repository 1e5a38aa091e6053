"""The published serving measurements that ship with gpusel."""

from functools import cache
from typing import Any, NamedTuple

from gpusel.catalog.files import data_folder, read_text
from gpusel.catalog.yaml_file import read_data
from gpusel.specs.deployment import Layout, Pool, Role
from gpusel.specs.measurement import Measurement

# The columns from `date` on differ between the points of one curve, and those before it do not.
_POINT_COLUMNS = 8


class Curve(NamedTuple):
    """One deployment at one length. Most questions need only one of its points, so the rest are read on demand."""

    busiest: Measurement
    lines: tuple[str, ...]

    @property
    def dates(self) -> set[str]:
        return {line.split(",")[-_POINT_COLUMNS] for line in self.lines} - {""}

    def points(self) -> list[Measurement]:
        return [_measurement(line) for line in self.lines]


@cache
def serving_sources() -> dict[str, dict[str, Any]]:
    sources: dict[str, dict[str, Any]] = read_data("measurements/serving_sources.yaml").data
    return sources


@cache
def serving_curves() -> tuple[Curve, ...]:
    by_deployment: dict[str, list[str]] = {}
    for line in _lines()[1:]:
        by_deployment.setdefault(line.rsplit(",", _POINT_COLUMNS)[0], []).append(line)
    # The file is sorted by concurrency.
    return tuple(Curve(_measurement(lines[-1]), tuple(lines)) for lines in by_deployment.values())


@cache
def serving_measurements() -> tuple[Measurement, ...]:
    return tuple(point for curve in serving_curves() for point in curve.points())


@cache
def _lines() -> list[str]:
    return read_text(data_folder() / "measurements/serving.csv").splitlines()


@cache
def _columns() -> list[str]:
    return _lines()[0].split(",")


@cache
def _pool(role: Role, replicas: str, tp: str, ep: str, attention_dp: str) -> Pool:
    return Pool(role, Layout(tp=int(tp), ep=int(ep), attention_dp=int(attention_dp or 1)), int(replicas or 1))


def _measurement(line: str) -> Measurement:
    row: dict[str, Any] = dict(zip(_columns(), line.split(","), strict=True))
    role: Role = "decode" if row["prefill_tp"] else "both"
    pools = [_pool(role, row["replicas"], row["tp"], row["ep"], row["attention_dp"])]
    if row["prefill_tp"]:
        pools.insert(
            0,
            _pool(
                "prefill", row["prefill_replicas"], row["prefill_tp"], row["prefill_ep"], row["prefill_attention_dp"]
            ),
        )
    draft_tokens = int(row["draft_tokens"]) if row["draft_tokens"] else None
    return Measurement(
        source=row["source"],
        date=row["date"] or None,
        current=serving_sources()[row["source"]]["current"],
        releases=int(row["releases"] or 1),
        gpu=row["gpu"],
        model=row["model"],
        precision=row["precision"],
        kv_precision=row["kv_precision"] or "bf16",
        engine=row["engine"],
        speculative=row["speculative"] or "none",
        draft_tokens=draft_tokens if row["speculative"] else 0,
        accepted_tokens=_figure(row["accepted_tokens"]),
        pools=tuple(pools),
        load=row["load"],
        concurrency=int(row["concurrency"]) if row["concurrency"] else None,
        input_tokens=int(row["input_tokens"]),
        output_tokens=int(row["output_tokens"]),
        ttft_ms=_figure(row["ttft_ms"]),
        tpot_ms=_figure(row["tpot_ms"]),
        output_tokens_per_s=_figure(row["output_tokens_per_s"]),
    )


def _figure(text: str) -> float | None:
    return float(text) if text else None
