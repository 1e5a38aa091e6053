"""A quantity is the same whichever way it is asked for."""

import pytest
from pilot_files import write_table
from pytest import approx

from gpusel import estimate, get_gpu, list_gpus, recommend


def row(model="llama-8b", **options):
    return estimate(model, **options).rows[0]


@pytest.mark.parametrize(("tp", "groups"), [(8, 8), (8, 2), (4, 4)])
@pytest.mark.parametrize("load", ["steady", "batch"])
def test_attention_groups_of_a_dense_model_are_whole_replicas(tp, groups, load):
    together = row(gpu="l40s", tp=tp, attention_dp=groups, concurrency=64 * groups, load=load)
    alone = row(gpu="l40s", tp=tp // groups, concurrency=64, load=load)
    assert together.output_tokens_per_s.value == approx(groups * alone.output_tokens_per_s.value)
    assert (together.tpot_ms.value, together.ttft_ms.value) == approx((alone.tpot_ms.value, alone.ttft_ms.value))


def test_a_pilot_corrects_the_step_that_explain_shows(tmp_path):
    ran = {"model": "llama-70b", "gpu": "h200", "precision": "fp8", "tp": 1, "concurrency": 32}
    ran |= {"input_tokens": 1024, "output_tokens": 1024}
    plain = row(**ran)
    piloted = row(**ran, measurements=write_table(tmp_path, ran | {"tpot_ms": 1.8 * plain.tpot_ms.value}))
    assert piloted.step_ms == approx({part: 1.8 * ms for part, ms in plain.step_ms.items()})
    assert sum(piloted.step_ms.values()) == approx(piloted.tpot_ms.value, rel=0.03)


@pytest.mark.parametrize("gpu", [each.gpu for each in list_gpus().rows])
def test_an_edit_of_one_percent_moves_a_speed_by_little_more(gpu):
    card = get_gpu(gpu)
    figures = ["bandwidth_gb_per_s", "link_gb_per_s", "peer_link_gb_per_s", "power_w"]
    edits = [{name: getattr(card, name) * 0.99} for name in figures if getattr(card, name)]
    edits.append({"dense_tflops": {rate: peak * 0.99 for rate, peak in card.dense_tflops.items()}})
    before, *after = estimate(
        "llama-8b", gpu=[card, *(card.replace(**edit) for edit in edits)], tp=8, concurrency=64
    ).rows
    for edited in after:
        assert 0.985 < edited.output_tokens_per_s.value / before.output_tokens_per_s.value < 1.001


def test_an_edit_leaves_the_figures_that_it_does_not_bear_on():
    l40s = get_gpu("l40s")
    edited = l40s.replace(link_gb_per_s="64 GB/s")
    assert edited.measured_allreduce_gb_per_s == {
        size: 2 * rate for size, rate in l40s.measured_allreduce_gb_per_s.items()
    }
    assert (edited.measured_allreduce_us, edited.measured_tflops) == (l40s.measured_allreduce_us, l40s.measured_tflops)


def test_less_bandwidth_never_shrinks_a_fleet():
    nvl = get_gpu("h100-nvl")
    cards = [nvl, nvl.replace(bandwidth_gb_per_s=nvl.bandwidth_gb_per_s * 0.99)]
    before, after = (
        recommend("llama-70b", precision="fp8", gpu=card, requests_per_s=20).rows[0].gpu_count for card in cards
    )
    assert before <= after <= before + 2


@pytest.mark.parametrize("concurrency", [2, 3, 8])
def test_the_tpot_is_that_of_the_requests_said_to_run(concurrency):
    long_prompts = {"model": "llama-3.1-70b", "gpu": "l40s", "tp": 4, "input_tokens": 30_000, "output_tokens": 18}
    crowded = row(**long_prompts, concurrency=concurrency)
    assert crowded.tpot_ms.value == approx(row(**long_prompts, concurrency=crowded.running).tpot_ms.value)


def test_a_layout_that_the_engine_cannot_launch_is_flagged():
    notes = " ".join(estimate("qwen3-235b-a22b", gpu="h200", tp=8, ep=2).notes)
    assert "cannot launch TP8 EP2, and would run it as TP8 EP8" in notes
    assert "cannot launch" not in " ".join(estimate("qwen3-235b-a22b", gpu="h200", tp=8, ep=2, engine="sglang").notes)
