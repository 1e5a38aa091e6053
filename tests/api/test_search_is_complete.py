"""No deployment that a user can name beats the search's answer by more than a technique must save."""

import random

import pytest

from gpusel import GpuselError, get_model, recommend

MODELS = [
    "deepseek-r1",
    "qwen3-235b-a22b",
    "gpt-oss-120b",
    "glm-4.5-air",
    "qwen3.5-397b-a17b",
    "llama-70b",
    "qwen3-32b",
]
GPUS = ["h100", "h200", "b200", "gb200", "mi300x", "mi355x", "l40s"]
LENGTHS = [(1024, 1024), (8192, 1024), (1024, 8192), (300, 100)]


def question(draw):
    input_tokens, output_tokens = draw.choice(LENGTHS)
    return {
        "model": draw.choice(MODELS),
        "gpu": draw.choice(GPUS),
        "engine": draw.choice(["vllm", "sglang"]),
        "kv_precision": draw.choice(["fp8", "bf16"]),
        "input_tokens": input_tokens,
        "output_tokens": output_tokens,
        "max_tpot_ms": draw.choice([20, 50, 100]),
        "max_ttft_ms": draw.choice([1500, "none"]),
        "requests_per_s": draw.choice([3, 40, 600]),
        "price": 2,
    }


def named_deployment(draw, model, best):
    """Half of them are the answer with one thing changed, since far-off ones seldom come close."""
    tp = draw.choice([1, 2, 4, 8, 8, 12, 16, 24, 32, 48, 56, 72])
    divisors = [n for n in range(1, tp + 1) if tp % n == 0] + [1, tp, tp]
    named = {"tp": tp, "pp": draw.choice([1, 1, 1, 2, 3, 4, 5, 8]), "ep": 1, "attention_dp": 1}
    if model.experts:
        named |= {"ep": draw.choice(divisors), "attention_dp": draw.choice(divisors)}
    if draw.random() < 0.5:
        changed = draw.choice(list(named))
        named = {name: degree if name == changed else getattr(best, name) for name, degree in named.items()}
    if model.mtp_layers and draw.random() < 0.5:
        named["draft_tokens"] = draw.randint(1, 5)
    if draw.random() < 0.4:
        named["prefill_tp"] = draw.choice([1, 2, 4, 8, 16])
        if model.experts:
            named |= {f"prefill_{name}": draw.choice([1, named["prefill_tp"]]) for name in ("ep", "attention_dp")}
    return named


def launches_as_named(named, engine):
    return engine != "vllm" or named["ep"] in (1, named["tp"])


def beaten(seed, tries):
    draw = random.Random(seed)
    asked = question(draw)
    answer = recommend(**asked)
    if not answer.rows:
        return
    for _ in range(tries):
        named = named_deployment(draw, get_model(asked["model"]), answer.rows[0])
        try:
            rows = recommend(**asked, **named).rows if launches_as_named(named, asked["engine"]) else []
        except GpuselError:
            continue  # its heads do not split so
        is_in_doubt = any("engines refuse" in reason for row in rows for reason in row.reasons)
        if rows and not is_in_doubt and rows[0].gpu_count < 0.9 * answer.rows[0].gpu_count:
            yield asked, named, rows[0].gpu_count, answer.rows[0].gpu_count


@pytest.mark.parametrize("seed", range(12))
def test_no_named_deployment_takes_a_tenth_fewer_gpus(seed):
    assert list(beaten(seed, tries=25)) == []
