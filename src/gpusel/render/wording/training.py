"""A training answer in words."""

import math
from collections.abc import Mapping, Sequence

from gpusel.advisor.training.advice import TrainAdvice
from gpusel.advisor.training.row import TrainRow
from gpusel.render.cells import ranged
from gpusel.render.wording import worded
from gpusel.render.wording.ranking import BEST, licence_warning, likelihood
from gpusel.specs.finding import Finding
from gpusel.specs.results import Range
from gpusel.text import dollars, listed, plural, rounded

SENTENCES = {
    "illegal": "{problem}",
    "no_size": "no number of whole nodes suits this layout and batch",
    "tight": "under {margin:.0%} of memory is spare, so test it or leave `recompute` to the search",
    "tight_with_recompute": (
        "under {margin:.0%} of memory is spare even with full recompute, so test it or allow more GPUs"
    ),
    "large_batch": (
        "no layout of this size keeps to the usual batch of {usual_millions:2 digits}M tokens, so a step takes "
        "{millions:2 digits}M, the least that fits; the model may learn less from each token"
    ),
    "not_under_deepspeed": (
        "sharding {sharding} fits under {framework}, but would not under DeepSpeed, whose update takes more memory; "
        "see `framework=deepspeed`"
    ),
    "use_framework": "use `framework={framework}`",
    "cheaper_size": "on {gpu_count:count GPU} each token would cost {saving:.0%} less",
    "use_gpus": "use {gpu_count:count GPU}",
    "free_options": "leave {options:or} to the search",
    "free_layout": "leave the layout to the search",
    "use_method": "use `method={method}`",
    "saves_on": "{name} (saves {saving:.0%} on {gpu_count:,})",
    "past_context": "Sequences of {seq_len:,} tokens are longer than the model's context of {max_context:,}.",
    "starts_wide": "The checkpoint's {precision} format does not apply: training starts from 16 bits.",
    "fused_experts": (
        "Fused experts are counted at 16 bits, as stock bitsandbytes leaves them. PEFT's "
        "prepare_model_for_kbit_training would double them, to FP32."
    ),
    "text_only": "Only the text model is trained; its vision or audio encoders are left out.",
    "unbounded": "The cluster has no limit, so GPUs rank by the speed of one card; give `gpu_count` or `max_gpus`.",
    "fewest": "Each row has the fewest GPUs that fit; give `deadline_hours` or `gpu_count` for a faster run.",
    "needs_tokens": "Give `tokens` to get hours, dollars and kWh.",
    "one_step": (
        "On {gpu} one step of {sequences:count sequence} is more than the whole job, so the hours are those of one "
        "step."
    ),
    "few_steps": (
        "On {gpu} the job is only {steps:count step} of {sequences:count sequence}; a smaller `global_batch` would "
        "give more."
    ),
    "may_be_late": (
        "The slow end of {gpu}'s range misses the deadline; for a margin, ask for {safe_hours:2 digits} hours."
    ),
    "full_goodput": "Hours leave out start-up, checkpoints, evaluation and failures; give `goodput` to count them.",
    "tuned_runs": "Megatron's speeds are fitted to heavily tuned runs; for a stock setup see `framework=fsdp`.",
    "even_routing": "Published expert runs spread tokens evenly over the experts; real routing is slower.",
}
_SPENT_ON = {
    "compute": "compute",
    "recompute": "recompute",
    "communication": "communication that is not hidden",
    "bubble": "pipeline bubbles",
    "optimizer": "the optimiser",
}
_DOING = {"full": "train {}", "lora": "fine-tune {} with LoRA", "qlora": "fine-tune {} with QLoRA"}


def late(hours: float, deadline_hours: float, gpu_count: int, size_was_given: bool) -> str:
    return f"takes {rounded(hours)} hours {_on(gpu_count, size_was_given)}, past the deadline of {deadline_hours:g}"


def too_big(needed_gib: float, room_gib: float, gpu_count: int, size_was_given: bool) -> str:
    where = _on(gpu_count, size_was_given)
    return f"needs {rounded(needed_gib)} GiB a device {where}, {rounded(needed_gib - room_gib)} more than it has"


def step_shares(shares: Mapping[str, float]) -> str:
    parts = sorted((part for part in shares if shares[part] >= 0.01), key=shares.__getitem__, reverse=True)
    if len(parts) == 1:
        return f"a step goes almost wholly to {_SPENT_ON[parts[0]]}"
    return "a step goes " + listed(f"{shares[part]:.0%} to {_SPENT_ON[part]}" for part in parts)


def saves_memory(chunked_loss: bool, recomputed: float) -> str:
    savings = []
    if chunked_loss:
        savings.append("the loss is computed in chunks")
    if recomputed:
        savings.append(f"{recomputed:.0%} of the activations are recomputed")
    return f"to save memory, {listed(savings)}"


def larger_cluster(larger: TrainRow, gpu_count: int, name: str, saving: float, objective: str) -> str:
    gain = f"use {saving:.0%} less energy" if objective == "power" else f"cost {saving:.0%} less"
    return (
        f"A larger cluster, {larger.gpu_count:,} x {larger.gpu}, would {gain} than {gpu_count:,} x {name}: "
        f"{_outcome(larger)}. Give `gpu_count={larger.gpu_count}` to see it."
    )


def smaller_size(gpu_count: int, hours: float, extra: float) -> str:
    cost = "about the same" if extra < 0.01 else f"{extra:.0%} more"
    return (
        f"{plural(gpu_count, 'GPU')} would also meet the deadline, in about {rounded(hours, 2)} hours, "
        f"with each token costing {cost}"
    )


def larger_batch(kept_batch: int, global_batch: int, gpu_count: int, hours: float | None, tokens_per_s: float) -> str:
    if hours:
        outcome = f"take about {rounded(hours, 2)} hours"
    else:
        outcome = f"train on about {rounded(tokens_per_s, 2)} tokens a second"
    return (
        f"if the model learns as well from {global_batch:,} sequences a step as from {kept_batch:,}, give "
        f"`global_batch={global_batch}`, with which {plural(gpu_count, 'GPU')} would {outcome}"
    )


def cramped(savings: Sequence[Finding]) -> str:
    return (
        "The order and the break-even prices hold only for the fewest GPUs. These do much better on more cards: "
        f"{listed(map(worded, savings), most=4)}. Give `deadline_hours` to rank each GPU at its best size."
    )


def summary(advice: TrainAdvice, rows: Sequence[TrainRow]) -> str:
    query, best = advice.query, rows[0]
    doing = _DOING[query.job.method].format(query.job.model.id)
    if best.status != "ok":
        if len(rows) == 1:
            return f"{best.gpu} cannot {doing} as asked: {best.reason}."
        nearest = min((row for row in rows if row.status == best.status), key=_size)
        return f"No GPU can {doing} as asked. The nearest is {nearest.gpu}: {nearest.reason}."

    cluster = f"{best.gpu_count:,} x {best.gpu}"
    if len(rows) == 1 or math.isinf(advice.ranking.candidates[0].score(query.objective)):
        lead = f"{cluster} can {doing}"
    else:
        standing = "your preferred vendor's best" if advice.ranking.preferred else BEST[query.objective]
        if _unpriced_may_lead(advice):
            standing += " of the GPUs that have a price"
        if query.takes_fewest and query.objective != "gpu-count":
            doing += " on the fewest GPUs that fit"
        lead = f"To {doing}, {cluster} is {standing}"
    text = f"{lead}: {_outcome(best)}."
    if len(advice.ranking.chance_best) > 1:
        text += f" It is {likelihood(advice.ranking)} likely to stay first, given our errors in speed and price."
    return f"{text} {licence_warning(advice.ranking.candidates[0].gpu)}".rstrip()


def _unpriced_may_lead(advice: TrainAdvice) -> bool:
    objective, (best, *others) = advice.query.objective, advice.ranking.candidates
    unpriced = [cluster for cluster in others if best.price and not cluster.price]
    return any(objective == "cost" or cluster.score(objective) < best.score(objective) for cluster in unpriced)


def _on(gpu_count: int, size_was_given: bool) -> str:
    cards = plural(gpu_count, "GPU")
    return f"on {cards}" if size_was_given else f"even on {cards}"


def _size(row: TrainRow) -> tuple[int, float]:
    return row.gpu_count or 0, row.hours.value if row.hours else row.peak_memory_gib or 0


def _outcome(row: TrainRow) -> str:
    if row.hours:
        text = f"about {_about(row.hours)} hours"
        if row.usd_per_hour and row.porting_usd:
            cards_usd = row.hours.times(row.usd_per_hour)
            text += f" and ${_about(cards_usd)}, plus {dollars(row.porting_usd)} for porting"
        elif row.usd:
            text += f" and ${_about(row.usd)}"
        return text
    return f"about {_about(row.tokens_per_s_per_gpu)} tokens a second on each GPU" if row.tokens_per_s_per_gpu else ""


def _about(prediction: Range) -> str:
    return ranged(prediction, " ")
