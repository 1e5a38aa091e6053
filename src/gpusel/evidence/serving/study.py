"""The published serving measurements, set up for fitting."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from gpusel.catalog.engines import architecture_of, engines
from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.measurements import serving_measurements, serving_sources
from gpusel.catalog.models import built_in_model
from gpusel.engine.memory import seq_capacity
from gpusel.engine.serving.batch import request_of
from gpusel.engine.serving.constants import PRIORS, Constants
from gpusel.engine.serving.load import ServingPool, serve
from gpusel.engine.serving.work import stacked_works, work_of
from gpusel.evidence.fitting import Array, Study
from gpusel.evidence.serving.constants import traits
from gpusel.evidence.serving.doubts import shape_of
from gpusel.specs.deployment import MEMORY_UTILIZATION, NETWORK_GBIT_PER_S, Layout, Setup
from gpusel.specs.measurement import METRICS, Measurement
from gpusel.units import MS_PER_S

# Scatter in log error that no model could remove. TTFT depends on how arrivals happen to bunch.
_NOISE = {"ttft_ms": 0.1, "tpot_ms": 0.036, "output_tokens_per_s": 0.046}
# Rows from one set-up share its quirks, so more than about this many add little.
_ROWS_WORTH = 30
_TAIL = 0.5


def _setup(row: Measurement) -> Setup:
    gpu = built_in_gpu(row.gpu)
    return Setup(
        built_in_model(row.model),
        gpu,
        architecture_of(gpu),
        engines()[row.engine],
        row.precision,
        row.kv_precision,
        MEMORY_UTILIZATION,
        NETWORK_GBIT_PER_S,
    )


def _weights(rows: tuple[Measurement, ...]) -> Array:
    set_ups = [(row.source, row.gpu, row.model, row.precision, row.engine) for row in rows]
    sizes = Counter(set_ups)
    shares = [
        serving_sources()[row.source]["weight"] * _ROWS_WORTH / (_ROWS_WORTH + sizes[set_up])
        for row, set_up in zip(rows, set_ups, strict=True)
    ]
    return np.outer(shares, [_NOISE[metric] ** -2 for metric in METRICS])


def study() -> Study:
    rows = serving_measurements()
    deployments = [(_setup(row), Layout(row.tp, row.pp, row.ep)) for row in rows]
    lengths = np.array([(row.input_tokens, row.output_tokens) for row in rows], dtype=float)
    # A run that was measured did fit, whatever memory setting it took.
    capacities = np.array(
        [max(seq_capacity(*d, sum(both)), 1) for d, both in zip(deployments, lengths.tolist(), strict=True)]
    )
    concurrency = np.array([row.concurrency or room for row, room in zip(rows, capacities, strict=True)], dtype=float)
    groups = []
    for load in sorted({row.load for row in rows}):
        chosen = np.flatnonzero([row.load == load for row in rows])
        works = stacked_works([work_of(*deployments[n]) for n in chosen])
        groups.append((load, chosen, works, request_of(works, lengths[chosen, 0], lengths[chosen, 1], 0.0)))

    def predict(constants: Mapping[str, Array]) -> Array:
        found = np.empty((len(rows), len(METRICS)))
        for load, chosen, works, request in groups:
            own_constants = Constants(**{name: values[chosen] for name, values in constants.items()})
            point = serve(ServingPool(works, own_constants, request, capacities[chosen]), concurrency[chosen], load)
            found[chosen] = np.column_stack([point.ttft_s * MS_PER_S, point.tpot_s * MS_PER_S, point.tokens_per_s])
        return found

    return Study(
        priors=PRIORS,
        metrics=METRICS,
        predict=predict,
        measured=np.array([[getattr(row, metric) or np.nan for metric in METRICS] for row in rows]),
        weights=_weights(rows),
        traits=[traits(setup.gpu, setup.engine.id) for setup, _ in deployments],
        labels={
            "series": [repr((*row[:12], row.input_tokens, row.output_tokens)) for row in rows],
            "model": [shape_of(setup.model) for setup, _ in deployments],
            "gpu": [row.gpu for row in rows],
            "vendor": [setup.gpu.vendor for setup, _ in deployments],
            "engine": [row.engine for row in rows],
            "kind": [setup.model.kind for setup, _ in deployments],
        },
        current=np.array([row.current for row in rows]),
        tail=_TAIL,
    )
