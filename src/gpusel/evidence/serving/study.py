"""The published serving measurements, set up for fitting."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gpusel.catalog.measurements import all_measurements, serving_sources
from gpusel.engine.arrays import stacked
from gpusel.engine.serving.constants import PRIORS, Constants
from gpusel.engine.serving.pool import stacked_pools
from gpusel.evidence.fitting import Array, Mask, Study
from gpusel.evidence.serving.constants import traits
from gpusel.evidence.serving.coverage import shape_of
from gpusel.evidence.serving.runs import Pools, age_years, deployment_of, pools_of
from gpusel.specs.deployment import Deployment
from gpusel.specs.measurement import METRICS, ByMetric, Measurement
from gpusel.specs.workload import Load
from gpusel.units import MS_PER_S

# Scatter in log error that no model could remove. TTFT depends on how arrivals happen to bunch, and with separate
# pools it is the small remainder of a request's time.
_NOISE = ByMetric(ttft=0.1, tpot=0.036, throughput=0.046)
_SPLIT_NOISE = _NOISE._replace(ttft=0.3)
# Rows from one set-up share its quirks, so more than about this many add little.
_ROWS_WORTH = 30
_BLENDED_WEIGHT = 0.3  # of a figure that spans three releases or more, or whose drafts are not known
_TAIL = 0.5
_PRIOR_CONSTANTS = Constants(**{name: prior.start for name, prior in PRIORS.items()})


class _Group(NamedTuple):
    """Rows that one formula predicts, as arrays."""

    rows: NDArray[np.intp]
    load: Load
    concurrency: Array
    age_years: Array
    is_stock: Array
    pools: Pools

    def predict(self, by_row: Mapping[str, Array]) -> Array:
        fitted = {name: values[self.rows] for name, values in by_row.items()}
        constants = Constants(**fitted, software_age_years=self.age_years, is_stock=self.is_stock)
        return np.column_stack(self.pools.figures(constants, self.concurrency, self.load))


def study(rows: Sequence[Measurement] = ()) -> Study:
    """Runs with tails stand in it as the closed form sees them; `evidence.serving.traffic` mends that."""
    rows = rows or all_measurements()
    deployments = [deployment_of(row) for row in rows]
    members: dict[object, list[int]] = {}
    for index, row in enumerate(rows):
        members.setdefault((row.load == "batch", len(row.pools)), []).append(index)
    groups = [_group(rows, deployments, indices) for indices in members.values()]

    def predict(constants: Mapping[str, Array]) -> Array:
        predicted = np.empty((len(rows), len(METRICS)))
        for group in groups:
            predicted[group.rows] = group.predict(constants)
        return predicted

    setups = [deployment.setup for deployment in deployments]
    return Study(
        priors=PRIORS,
        metrics=METRICS,
        predict=predict,
        measured=np.array([[getattr(row, metric) or np.nan for metric in METRICS] for row in rows]),
        weights=_weights(rows),
        traits=[traits(setup.gpu.vendor, setup.gpu.architecture, setup.engine.id, setup.tuning) for setup in setups],
        labels={
            "series": [_series(row) for row in rows],
            "model": [shape_of(setup.model) for setup in setups],
            "gpu": [row.gpu for row in rows],
            "vendor": [setup.gpu.vendor for setup in setups],
            "engine": [row.engine for row in rows],
            "kind": [setup.model.kind for setup in setups],
        },
        groups={"technique": _techniques(deployments)},
        current=np.array([row.current for row in rows]),
        tail=_TAIL,
        reported=np.array([row.traffic is None for row in rows]),
    )


def _group(every_row: Sequence[Measurement], all_deployments: Sequence[Deployment], indices: list[int]) -> _Group:
    rows = [every_row[index] for index in indices]
    each = [pools_of(every_row[index], all_deployments[index], _PRIOR_CONSTANTS) for index in indices]
    decodes = [pools.decode for pools in each]
    together = Pools(stacked_pools(decodes, _PRIOR_CONSTANTS))
    if prefills := [pools.prefill for pools in each if pools.prefill]:
        sent = stacked([pools.sent for pools in each])
        together = together._replace(prefill=stacked_pools(prefills, _PRIOR_CONSTANTS), sent=sent)
    concurrency = [
        row.concurrency or _in_flight(row) or pool.seq_capacity for row, pool in zip(rows, decodes, strict=True)
    ]
    return _Group(
        rows=np.array(indices),
        load=rows[0].load,
        concurrency=np.array(concurrency, dtype=float),
        age_years=np.array([age_years(row) for row in rows]),
        is_stock=np.array([float(all_deployments[index].setup.tuning == "stock") for index in indices]),
        pools=together,
    )


def _in_flight(row: Measurement) -> float | None:
    """What a request finds on arrival, itself included, by Little's law."""
    if not (row.traffic and row.traffic.requests_per_s and row.tpot_ms):
        return None
    return 1 + row.traffic.requests_per_s * row.output_tokens * row.tpot_ms / MS_PER_S


def _set_up(row: Measurement) -> tuple[object, ...]:
    return row.source, row.gpu, row.model, row.precision, row.engine, row.speculative, len(row.pools)


def _series(row: Measurement) -> str:
    """A sweep of separate pools changes its layouts from point to point, and is left out whole."""
    layout = row.layout if len(row.pools) == 1 else None
    return repr((*_set_up(row), layout, row.load, row.input_tokens, row.output_tokens))


def _weights(rows: Sequence[Measurement]) -> Array:
    sizes = Counter(map(_set_up, rows))
    weights = []
    for row in rows:
        share = serving_sources()[row.source]["weight"] * _ROWS_WORTH / (_ROWS_WORTH + sizes[_set_up(row)])
        if row.releases > 2 or row.draft_tokens is None:
            share *= _BLENDED_WEIGHT
        weights.append([share / noise**2 for noise in (_NOISE if len(row.pools) == 1 else _SPLIT_NOISE)])
    return np.array(weights)


def _techniques(deployments: Sequence[Deployment]) -> dict[str, Mask]:
    used = [deployment.techniques for deployment in deployments]
    masks: dict[str, Mask] = {
        name: np.array([name in techniques for techniques in used]) for name in sorted(set().union(*used))
    }
    in_rack = np.array([deployment.setup.gpu.gpus_per_rack is not None for deployment in deployments])
    return {"none": np.array([not techniques for techniques in used]), **masks, "rack": in_rack}
