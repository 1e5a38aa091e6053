"""What must hold of any training answer."""

from catalog_gpus import on_sale
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import gpusel
from gpusel.advisor.training.row import MEMORY_PARTS
from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.models import built_in_model

MODELS = ["llama-3.2-1b", "llama-3.1-8b", "llama-3.1-70b", "qwen3-30b-a3b", "nemotron-3-nano-30b-a3b"]
CHOICES = ("framework", "tp", "pp", "cp", "ep", "sharding", "recompute", "micro_batch", "global_batch")

jobs = st.fixed_dictionaries(
    {
        "model": st.sampled_from(MODELS),
        "gpu": st.sampled_from(sorted(on_sale())),
        "method": st.sampled_from(["full", "lora", "qlora"]),
        "seq_len": st.sampled_from([512, 4096, 65536]),
    }
)
counts = st.sampled_from([1, 2, 8, 24, 64, 1024, 16384])
quick = settings(max_examples=25)


def row(**words):
    return gpusel.train(price=3, **words).rows[0]  # a listed price may come only in whole nodes


def rate(found):
    return found.tokens_per_s_per_gpu.value if found.fits else 0


@given(jobs, counts)
def test_a_row_adds_up_and_stays_under_the_peak(job, count):
    found, gpu = row(**job, gpu_count=count), built_in_gpu(job["gpu"])
    assert found.tp * found.pp * found.cp * found.dp == count * gpu.devices_per_card
    assert found.global_batch % (found.micro_batch * found.dp) == 0
    assert sum(getattr(found, f"{part}_gib") for part in MEMORY_PARTS) == approx(found.peak_memory_gib)
    assert found.fits == (found.peak_memory_gib <= found.available_gib + 1e-6)
    assert found.available_gib < gpu.usable_memory_gib / gpu.devices_per_card
    if speed := found.tokens_per_s_per_gpu:
        model = built_in_model(job["model"])
        multiplied = model.active_parameters - model.embedding_parameters
        flops = (6 if job["method"] == "full" else 4) * multiplied
        assert 0 < speed.low < speed.value <= speed.high < gpu.dense_tflops["bf16"] * 1e12 / flops


@quick
@given(jobs, counts)
def test_the_chosen_layout_gives_the_same_answer_when_asked_for(job, count):
    found = row(**job, gpu_count=count)
    again = row(**job, gpu_count=count, **{word: getattr(found, word) for word in CHOICES})
    assert (again.peak_memory_gib, rate(again)) == approx((found.peak_memory_gib, rate(found)))


@quick
@given(jobs, counts, st.sampled_from([{"recompute": "full"}, {"sharding": "zero3"}, {"tp": 1}, {"pp": 1}]))
def test_the_search_is_never_beaten_by_a_fixed_choice(job, count, choice):
    fixed, free = row(**job, gpu_count=count, **choice), row(**job, gpu_count=count)
    # The search gives up speed to keep its margin of memory and the usual batch.
    if not any("is spare" in reason or "usual batch" in reason for reason in fixed.reasons):
        assert rate(fixed) <= rate(free) * (1 + 1e-9)


@quick
@given(jobs, counts)
def test_a_faster_network_never_hurts(job, count):
    slow, fast = (rate(row(**job, gpu_count=count, network_gbit_per_s=gbit)) for gbit in (25, 800))
    assert slow <= fast


@quick
@given(jobs, st.sampled_from(["none", "selective", "full"]))
def test_memory_never_falls_with_the_micro_batch(job, recompute):
    fixed = {"gpu_count": 8, "tp": 1, "pp": 1, "cp": 1, "ep": 1, "sharding": "zero3", "recompute": recompute}
    small, large = (row(**job, **fixed, micro_batch=n).peak_memory_gib for n in (1, 2))
    assert small <= large + 1e-6


@quick
@given(jobs)
def test_one_step_below_the_fewest_does_not_fit(job):
    found, node = row(**job), built_in_gpu(job["gpu"]).gpus_per_node
    fewer = found.gpu_count - (node if found.gpu_count > node else 1)
    assert found.fits
    assert not (0 < fewer < 16 * node and row(**job, gpu_count=fewer).fits)


@quick
@given(jobs, st.sampled_from([5, 500]))
def test_a_deadline_is_met_or_said_to_be_missed(job, hours):
    found = row(**job, tokens="50B", deadline_hours=hours)
    assert (found.status == "ok") == (found.hours.value <= hours)
