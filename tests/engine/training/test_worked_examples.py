"""The worked numbers of docs/training.md, and other independent arithmetic."""

import pytest
from pytest import approx

from gpusel.api.browse import get_gpu
from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.models import built_in_model
from gpusel.engine.topology import topology
from gpusel.engine.training.communication import data_parallel
from gpusel.engine.training.layout import TrainingLayout
from gpusel.engine.training.memory import memory_of, state_bytes
from gpusel.engine.training.shape import shape_of
from gpusel.engine.training.step import PRIORS, TrainingConstants, step_of
from gpusel.engine.training.work import _weight_traffic_bytes, slowest_stage_share, work_of
from gpusel.evidence.training.platform import platform_of
from gpusel.specs.training import Job
from gpusel.units import GIB

PARAMETERS_8B = 8_030_261_248
STARTS = TrainingConstants(**{name: prior.start for name, prior in PRIORS.items()})


def shape(model="llama-3.1-8b", method="full", precision="bf16", seq_len=8192):
    return shape_of(Job(built_in_model(model), method, precision, seq_len))


def links(gpu="h100"):
    return topology(get_gpu(gpu), 400)


def on(gpu="h100-sxm", network=400):
    return platform_of(built_in_gpu(gpu), "megatron", "bf16", network)


def layout(devices=1, tp=1, pp=1, cp=1, ep=1, micro_batch=1, micro_batches=1, zero=0):
    return TrainingLayout(devices, tp, pp, cp, ep, micro_batch, micro_batches, zero)


@pytest.mark.parametrize(("method", "gib"), [("full", 119.7), ("lora", 15.6), ("qlora", 5.9)])
def test_state_before_activations(method, gib):
    assert state_bytes(shape(method=method)) / GIB == approx(gib, abs=0.05)


def test_adapters_of_rank_16_on_every_layer_matrix():
    assert shape(method="lora").unrouted(1).trained == 41_943_040


def test_fp8_keeps_a_frozen_base_in_one_byte():
    in_layers = 32 * (2 * 4096 * 4096 + 2 * 4096 * 1024 + 3 * 4096 * 14336)
    assert state_bytes(shape(method="lora")) - state_bytes(shape(method="lora", precision="fp8")) == in_layers


def test_logits_grow_with_length():
    memory = memory_of(shape(method="lora", seq_len=32768), layout(), on(), "full")
    fp32_copy, bf16_copy = 15.66, 7.83
    assert memory.logits / GIB == approx(fp32_copy + bf16_copy, abs=0.01)
    assert not memory.chunked_loss


def test_the_loss_is_chunked_only_when_it_must_be():
    memory = memory_of(shape(method="lora", seq_len=65536), layout(), on(), "full")
    assert memory.chunked_loss
    assert memory.peak / GIB == approx(0.95 * (79.179 * 0.96 - 1.5))


@pytest.mark.parametrize(("zero", "bytes_each"), [(0, 16), (1, 4 + 12 / 8), (2, 2 + 14 / 8), (3, 16 / 8)])
def test_each_zero_stage_shards_one_more_part(zero, bytes_each):
    memory = memory_of(shape(), layout(8, zero=zero), on(), "none")
    assert memory.weights + memory.gradients + memory.optimizer == approx(PARAMETERS_8B * bytes_each)
    assert (memory.buffers > 0) == (zero >= 2)


@pytest.mark.parametrize(("recompute", "gib"), [("none", 34.0), ("selective", 15.4), ("full", 3.06)])
def test_activations(recompute, gib):
    layer = 2 * (6 * 4096 + 2 * 1024 + 3 * 14336)
    kept, inputs = 32 * layer, 32 * 2 * 4096 + layer
    expected = 8192 * {"none": kept, "selective": 0.4 * kept + 0.6 * inputs, "full": inputs}[recompute]
    assert memory_of(shape(), layout(8, zero=3), on(), recompute).activations == approx(expected)
    assert expected / GIB == approx(gib, rel=0.003)


def test_tp_and_cp_divide_activations_but_a_full_pipeline_does_not():
    def activations(**degrees):
        return memory_of(shape(), layout(8, **degrees), on("b300"), "none").activations / GIB

    assert activations(tp=4, cp=2) == approx(34 / 8)
    assert activations(pp=4, micro_batches=16) == approx(34 * (1 + 3 / (4 * 4)))
    assert activations(pp=4, micro_batches=1) == approx(34 / 4)


def test_expert_parallelism_shares_out_only_the_experts():
    routed = 48 * 128 * 3 * 2048 * 768
    rest = built_in_model("qwen3-30b-a3b").parameters - routed
    memory = memory_of(shape("qwen3-30b-a3b"), layout(16, ep=8, zero=1), on(), "none")
    assert memory.weights == approx(2 * (rest + routed / 8))
    assert memory.optimizer == approx(12 * (rest + routed) / 16)


def test_flops_agree_with_the_count_that_nvidia_published():
    assert shape().model_flops == approx(744e12 / 14451, rel=0.002)
    assert shape().model_flops == approx(6 * 7.505e9 + 3 * 32 * 4 * 4096 * 8192 / 2, rel=0.001)


def test_attention_overtakes_the_matrices_at_long_sequences():
    long = shape(seq_len=131072)
    assert 3 * long.attention_flops / long.model_flops == approx(0.70, abs=0.005)


def test_a_window_caps_attention():
    full_layers, per_entry = 18, 4 * 64 * 64
    expected = full_layers * per_entry * (8192 / 2 + 128 - 128**2 / (2 * 8192))
    assert shape("gpt-oss-120b").attention_flops == approx(expected)


def test_data_parallel_peers_on_other_nodes_use_the_network():
    seconds = data_parallel(shape("llama-3.1-70b"), layout(32, tp=8), links()).step_s
    at_peak = 1.5 * 17.64e9 / 50e9
    assert at_peak == approx(0.53, abs=0.005)
    assert seconds == approx(at_peak / 0.85, rel=0.02)


@pytest.mark.parametrize(
    ("gpu", "size", "stride", "gb_per_s"),
    [
        ("h100-sxm", 4, 1, 350.2),  # NVLink, as measured
        ("h100-sxm", 4, 8, 42.5),  # one port
        ("h100-sxm", 4, 4, 85),  # two members in each node
        ("h100-sxm", 64, 1, 340),  # all eight ports
        ("mi300x", 2, 1, 64 * 0.72),  # one link of the mesh
        ("h100-nvl", 2, 1, 300 * 0.72),  # the bridge
        ("h100-nvl", 2, 2, 64 * 0.42),  # past the bridge, PCIe
    ],
)
def test_the_link_follows_placement(gpu, size, stride, gb_per_s):
    assert links(gpu).link(size, stride).achieved_bytes_per_s == approx(gb_per_s * 1e9)


def test_zero3_moves_the_weights_three_times_for_each_micro_batch():
    each, once = data_parallel(shape(), layout(8, zero=3), links())
    assert each == approx(3 * 7 / 8 * 2 * PARAMETERS_8B / 445e9, rel=0.01)
    assert once == 0


def test_the_bubble_of_an_interleaved_pipeline():
    work = work_of(shape("llama-3.1-70b"), layout(8, pp=8, micro_batches=16), on(), 0.0)
    step = step_of(work, STARTS)
    assert step.bubble / (step.compute + step.communication) == approx(7 / (5 * 16))


def test_the_stage_with_the_head_takes_fewer_layers():
    # 126 layers on 8 stages: 16 on each of seven, and 14 with the head, which is worth 0.63 of a layer.
    assert slowest_stage_share(shape("llama-3.1-405b"), 8) == approx(16 / 126.63, rel=0.001)


def test_full_recompute_adds_one_forward_pass_to_three():
    step = step_of(work_of(shape("llama-3.1-70b"), layout(), on(), 1.0), STARTS)
    assert step.recompute / step.compute == approx(1 / 3, abs=0.015)


@pytest.mark.parametrize(
    ("zero", "devices", "more_bytes"),
    [
        (1, 8, PARAMETERS_8B + 1e9),
        (2, 4, 2 * PARAMETERS_8B + 1e9),
        (3, 4, 8e9 + 1e9 + 2e9),  # a billion of its two billion parameters at a time
        (3, 16, PARAMETERS_8B / 2 + 1e9 + 2e9),
    ],
)
def test_what_deepspeed_adds(zero, devices, more_bytes):
    plain = memory_of(shape(), layout(devices, zero=zero), on(), "full")
    deepspeed = memory_of(shape(), layout(devices, zero=zero), on()._replace(framework="deepspeed"), "full")
    assert deepspeed.buffers - plain.buffers == approx(more_bytes)


def test_qlora_does_not_unpack_experts_that_it_keeps_in_16_bits():
    # Qwen3-30B-A3B has 29.0B parameters in its experts and 1.5B outside them.
    traffic_bytes = _weight_traffic_bytes(shape("qwen3-30b-a3b", "qlora"), layout())
    assert 2 * 29.0e9 < traffic_bytes < 2 * 29.0e9 + 1.55e9 * 2 * 9
