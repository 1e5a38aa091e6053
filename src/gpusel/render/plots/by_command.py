"""Which pictures each command's answer has."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gpusel.engine.rates import rate_of
from gpusel.errors import NothingToDraw
from gpusel.render.plots.cost import cost_of_estimates, cost_of_fleets
from gpusel.render.plots.memory import serving_memory, training_memory
from gpusel.render.plots.ownership import ownership
from gpusel.render.plots.picture import LOOKS, Picture, label
from gpusel.render.plots.roofline import Roof, roofline
from gpusel.specs.workload import Lengths

if TYPE_CHECKING:
    from gpusel.render.answers.compare import CompareAnswer
    from gpusel.render.answers.estimate import EstimateAnswer
    from gpusel.render.answers.fit import FitAnswer
    from gpusel.render.answers.roofline import RooflineAnswer

# Each token in a step does two FLOPs with each two-byte weight, so the tokens are the intensity.
_STEPS = {1.0: "1 token", 32.0: "32 tokens", 2048.0: "2,048\ntokens"}


def _compare(answer: "CompareAnswer") -> list[Picture]:
    if answer._fleets is not None:
        return [cost_of_fleets(answer._fleets, answer.rows)]
    gpus = sorted(answer._gpus, key=lambda gpu: (-gpu.bandwidth_gb_per_s, -gpu.dense_tflops["bf16"]))
    about = (
        "The marks are steps through a dense model's 16-bit weights, without its cache: decoding has one token for "
        "each request, and a prompt has many."
    )
    roofs = [Roof(gpu, "bf16", list(_STEPS)) for gpu in gpus]
    return [roofline("Rooflines", roofs, "with the most bandwidth", about, guides=_STEPS)]


def _fit(answer: "FitAnswer") -> list[Picture]:
    rows = sorted(answer.rows, key=lambda row: (not row.fits, row.gpu_count or 0))
    return [serving_memory(rows, answer.assumptions)]


def _estimate(answer: "EstimateAnswer") -> list[Picture]:
    rows = [row for row in answer.rows if row.output_tokens_per_s]
    if not rows:
        raise NothingToDraw("no GPU runs this deployment; the answer without the picture says why")
    best: dict[str, float] = {}
    for row in rows:
        per_gpu = float(row.output_tokens_per_s or 0) / (row.gpu_count or 1)
        best[row.gpu] = max(best.get(row.gpu, 0), per_gpu)
    setups = sorted((each for each in answer._setups if each.gpu.id in best), key=lambda each: -best[each.gpu.id])
    roofs = [
        Roof(
            setup.gpu,
            rate_of(setup.gpu, setup.architecture, setup.precision),
            [row.intensity_flop_per_byte or 0 for row in rows if row.gpu == setup.gpu.id],
            [row.prefill_intensity_flop_per_byte or 0 for row in rows if row.gpu == setup.gpu.id][:1],
        )
        for setup in setups
    ]
    title = f"{label(setups[0].model.id)} in {setups[0].precision} on the roofline"
    assumed = answer.assumptions
    lengths = Lengths(*(assumed[word] for word in Lengths._fields))
    return [
        roofline(title, roofs, "with the most tokens a second for each card", marks=("Decode", "Prefill")),
        *cost_of_estimates(setups[: len(LOOKS)], rows, lengths, assumed["load"] == "steady"),
    ]


def _roofline(answer: "RooflineAnswer") -> list[Picture]:
    gpus, intensity = {gpu.id: gpu for gpu in answer._gpus}, answer._intensity
    roofs = [Roof(gpus[row.gpu], row.arithmetic, [intensity]) for row in answer.rows if row.arithmetic]
    if not roofs:
        raise NothingToDraw(f"none of these GPUs has a rate for {answer.assumptions['precision']}")
    title = f"A kernel of {intensity:,.4g} FLOP a byte on the roofline"
    return [roofline(title, roofs, "that reach most", guides={intensity: "your kernel"})]


PICTURES: dict[str, Callable[[Any], list[Picture]]] = {
    "compare": _compare,
    "fit": _fit,
    "estimate": _estimate,
    "recommend": lambda answer: [cost_of_fleets(answer._fleets, answer.rows)],
    "train": lambda answer: [training_memory(answer.assumptions["model"], answer.rows)],
    "tco": lambda answer: [ownership(answer.rows, answer._curves, answer.assumptions)],
    "roofline": _roofline,
}
