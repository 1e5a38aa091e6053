"""The published training runs, set out for fitting."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.models import built_in_model
from gpusel.catalog.training_runs import training_runs
from gpusel.engine.training.options import options
from gpusel.engine.training.step import PRIORS, TrainingConstants, tokens_per_s_per_gpu
from gpusel.engine.training.work import TrainingWork
from gpusel.evidence.fitting import Array, Study
from gpusel.evidence.training.platform import METRIC, platform_of, traits_of
from gpusel.specs.deployment import NETWORK_GBIT_PER_S
from gpusel.specs.training import Job, MeasuredRun

SCATTER = {"dense": 0.06, "moe": 0.12}  # log error that no constant could explain, by type of model


def study() -> Study:
    """Where a source leaves part of its layout out, the prediction is the best of those that fit, as in a
    user's question."""
    runs = [run for run in training_runs() if run.tokens_per_s_per_gpu]
    works = [_work(run) for run in runs]
    sizes = [len(work.micro_batches) for work in works]
    run_of, starts = np.repeat(range(len(runs)), sizes), np.cumsum([0, *sizes[:-1]])
    work = TrainingWork(
        *(np.concatenate(list(map(np.broadcast_to, field, sizes))) for field in zip(*works, strict=True))
    )

    def predict(constants: Mapping[str, Array]) -> Array:
        by_layout = {name: values[run_of] for name, values in constants.items()}
        rates = tokens_per_s_per_gpu(work, TrainingConstants(**by_layout))
        return np.asarray(np.maximum.reduceat(rates, starts)[:, None])

    labels = {name: [_labels(run)[name] for run in runs] for name in _labels(runs[0])}
    # Runs of one series share their software and its quirks, so together they say less than their number.
    repeats = Counter(labels["series"])
    weights = [
        SCATTER[kind] ** -2 / repeats[series] ** 0.5
        for kind, series in zip(labels["kind"], labels["series"], strict=True)
    ]
    return Study(
        priors=PRIORS,
        metrics=[METRIC],
        predict=predict,
        measured=np.array([[run.tokens_per_s_per_gpu] for run in runs]),
        weights=np.array(weights)[:, None],
        traits=[traits_of(built_in_gpu(run.gpu), run.framework) for run in runs],
        labels=labels,
        current=np.ones(len(runs), dtype=bool),
    )


def _work(run: MeasuredRun) -> TrainingWork:
    job = Job(built_in_model(run.model), run.method, run.precision, run.seq_len)
    # No source states its network.
    platform = platform_of(built_in_gpu(run.gpu), run.framework, run.precision, NETWORK_GBIT_PER_S)
    found = options(job, run.fixed, [platform], run.gpu_count)
    if found is None:
        raise ValueError(f"a published run has no legal layout: {run}")
    return next(found.works())


def _labels(run: MeasuredRun) -> dict[str, str]:
    return {
        "series": f"{run.source}/{run.gpu}/{run.model}/{run.method}",
        "model": run.model,
        "gpu": run.gpu,
        "vendor": built_in_gpu(run.gpu).vendor,
        "framework": run.framework,
        "kind": "moe" if built_in_model(run.model).experts else "dense",
    }
