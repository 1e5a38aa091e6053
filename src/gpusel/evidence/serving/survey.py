"""From the measurements to what they cover."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.measurements import all_measurements
from gpusel.catalog.models import built_in_model
from gpusel.evidence.serving.coverage import Coverage, MeasuredModel, shape_of, software_of

_MIN_ROWS = 8  # for a GPU or an engine to count as measured

Key = TypeVar("Key")


def _common(keys: Iterable[Key]) -> frozenset[Key]:
    return frozenset(key for key, rows in Counter(keys).items() if rows >= _MIN_ROWS)


def survey() -> Coverage:
    runs = [(row, built_in_gpu(row.gpu), built_in_model(row.model)) for row in all_measurements()]
    newest_date: dict[str, str] = {}
    for row, gpu, _ in runs:
        newest_date[gpu.architecture] = max(newest_date.get(gpu.architecture, ""), row.date or "")
    pools = [(row, gpu, model, pool) for row, gpu, model in runs for pool in row.pools]
    # A burst's requests mostly wait.
    steady = [(row, model) for row, _, model in runs if row.current and row.load == "steady"]
    return Coverage(
        gpus=_common(gpu.id for _, gpu, _ in runs),
        architectures=frozenset(gpu.architecture for _, gpu, _ in runs),
        current_architectures=frozenset(gpu.architecture for row, gpu, _ in runs if row.current),
        multi_node_architectures=frozenset(
            gpu.architecture for _, gpu, _, pool in pools if pool.layout.devices > gpu.devices_per_node
        ),
        stacks=_common((gpu.architecture, row.engine) for row, gpu, _ in runs),
        formats=frozenset((gpu.architecture, row.precision) for row, gpu, _ in runs),
        features=frozenset((gpu.architecture, feature) for _, gpu, model in runs for feature in model.features),
        kinds=frozenset(model.kind for row, _, model in runs if row.current and not row.traffic),
        models={
            model.id: MeasuredModel(
                shape=shape_of(model),
                kind=model.kind,
                text_parameters=model.text_parameters,
                active_parameters=model.active_parameters,
            )
            for model in {model for _, _, model in runs}
        },
        software=frozenset(
            (gpu.architecture, bool(model.experts), software)
            for row, gpu, model, pool in pools
            for software in software_of(
                gpu.island_devices, bool(model.experts), pool.role, pool.layout, row.speculative != "none"
            )
        ),
        newest_date=newest_date,
        longest_input=max(row.input_tokens for row, _, _ in runs),
        max_running_with_experts=max(
            (row.concurrency or 0) // row.pools[-1].replicas for row, model in steady if model.experts
        ),
    )


def as_json(covered: Coverage) -> str:
    """A line for each key, and each set in order, so that the file changes only when the evidence does."""
    lines = []
    for key, value in covered.model_dump(mode="json").items():
        lines.append(f'"{key}": {json.dumps(sorted(value) if isinstance(value, list) else value, sort_keys=True)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"
