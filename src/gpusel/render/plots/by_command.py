"""The pictures of the commands that have more to choose than one call."""

from collections.abc import Sequence

from gpusel.advisor.estimate import EstimateAdvice
from gpusel.advisor.roofline import Kernel, RooflineRow
from gpusel.engine.rates import rate_of
from gpusel.errors import NothingToDraw
from gpusel.render.plots.cost import cost_of_estimates
from gpusel.render.plots.picture import LOOKS, Picture, label
from gpusel.render.plots.roofline import Roof, roofline
from gpusel.specs.gpu import GPU

# Each token in a step does two FLOPs with each two-byte weight, so the tokens are the intensity.
_STEPS = {1.0: "1 token", 32.0: "32 tokens", 2048.0: "2,048\ntokens"}


def data_sheet_rooflines(gpus: Sequence[GPU]) -> list[Picture]:
    gpus = sorted(gpus, key=lambda gpu: (-gpu.bandwidth_gb_per_s, -gpu.dense_tflops["bf16"]))
    about = (
        "The marks are steps through a dense model's 16-bit weights, without its cache: decoding has one token for "
        "each request, and a prompt has many."
    )
    roofs = [Roof(gpu, "bf16", list(_STEPS)) for gpu in gpus]
    return [roofline("Rooflines", roofs, "with the most bandwidth", about, guides=_STEPS)]


def estimate_pictures(advice: EstimateAdvice) -> list[Picture]:
    rows = [explained.row for explained in advice.rows if explained.row.output_tokens_per_s]
    if not rows:
        raise NothingToDraw("no GPU runs this deployment; the answer without the picture says why")
    best: dict[str, float] = {}
    for row in rows:
        per_gpu = float(row.output_tokens_per_s or 0) / (row.gpu_count or 1)
        best[row.gpu] = max(best.get(row.gpu, 0), per_gpu)
    setups = sorted((each for each in advice.fitting if each.gpu.id in best), key=lambda each: -best[each.gpu.id])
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
    return [
        roofline(title, roofs, "with the most tokens a second for each card", marks=("Decode", "Prefill")),
        *cost_of_estimates(setups[: len(LOOKS)], rows, advice.query.lengths, advice.query.load == "steady"),
    ]


def kernel_roofline(rows: Sequence[RooflineRow], gpus: Sequence[GPU], kernel: Kernel) -> list[Picture]:
    by_id, intensity = {gpu.id: gpu for gpu in gpus}, kernel.flop_per_byte
    roofs = [Roof(by_id[row.gpu], row.arithmetic, [intensity]) for row in rows if row.arithmetic]
    if not roofs:
        raise NothingToDraw(f"none of these GPUs has a rate for {kernel.precision}")
    title = f"A kernel of {intensity:,.4g} FLOP a byte on the roofline"
    return [roofline(title, roofs, "that reach most", guides={intensity: "your kernel"})]
