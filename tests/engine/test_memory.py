"""The memory budget. toy_serving.py has the figures, and docs/memory.md the parts of the overhead."""

import pytest
from pytest import approx
from toy_serving import (
    ATTENTION,
    COMPRESSED,
    DENSE,
    INDEXER,
    LATENT,
    MB,
    MOE,
    ONE_DEVICE,
    RECURRENT,
    layers,
    model_of,
    setup_of,
)

from gpusel.engine.memory import budget, overhead_bytes, seq_capacity
from gpusel.specs.deployment import Layout
from gpusel.units import GB, GIB

WINDOWED = ATTENTION | {"window": 100}
RUNTIME_BYTES, SAMPLER_BYTES = 0.40 * GIB, 14_400 * 10_000


def with_room(room_mb, model=DENSE, layout=ONE_DEVICE):
    memory = budget(setup_of(model), layout)
    return memory._replace(total_bytes=memory.weight_bytes + memory.overhead_bytes + room_mb * MB)


def test_the_cache_gets_what_the_weights_and_the_overhead_leave():
    memory = budget(setup_of(memory_utilization=0.9, max_num_seqs=1024), ONE_DEVICE)
    assert memory.cache_room_bytes == approx(9 * GB - 140 * MB - RUNTIME_BYTES - SAMPLER_BYTES)


@pytest.mark.parametrize(("max_num_seqs", "share"), [(256, 1 / 4), (1024, 1), (2048, 1)])
def test_the_samplers_warm_up_follows_the_request_limit_up_to_1024(max_num_seqs, share):
    overhead = overhead_bytes(setup_of(max_num_seqs=max_num_seqs), ONE_DEVICE)
    assert overhead == approx(RUNTIME_BYTES + share * SAMPLER_BYTES)


@pytest.mark.parametrize(
    ("model", "layout", "more_bytes"),
    [
        pytest.param(DENSE, Layout(tp=2), 1.90 * GIB, id="collective buffers"),
        pytest.param(DENSE, Layout(pp=2), 0, id="none for a pipeline"),
        pytest.param(model_of(max_context=100_000), ONE_DEVICE, 2 * 125 * 100_000, id="positions"),
        pytest.param(model_of(tower_parameters=1000), ONE_DEVICE, 0.30 * GIB, id="tower"),
        pytest.param(model_of(layers(mixer=LATENT)), ONE_DEVICE, 0.40 * GIB, id="latent workspace"),
    ],
)
def test_what_adds_to_the_overhead(model, layout, more_bytes):
    overhead = overhead_bytes(setup_of(model, max_num_seqs=1024), layout)
    assert overhead == approx(RUNTIME_BYTES + SAMPLER_BYTES + more_bytes)


@pytest.mark.parametrize(
    ("mixer", "degrees", "mb"),
    [
        (ATTENTION, {}, 20),
        (ATTENTION, {"tp": 4}, 5),
        (ATTENTION, {"tp": 8}, 5),  # a head is never split
        (ATTENTION, {"tp": 8, "attention_dp": 4}, 10),
        (ATTENTION, {"pp": 4}, 6),  # three layers of the ten
        (LATENT, {"tp": 8}, 10),
        (WINDOWED, {}, 2),
        (ATTENTION | {"indexer": INDEXER}, {}, 20 + 1),  # it reads 100 tokens, but keeps them all
        (COMPRESSED, {}, 1 + 2.5 + 0.16),  # 4 tokens wait to be pooled, as a value and a gate of 500 x 4 bytes
        (RECURRENT, {}, 1),
        (RECURRENT, {"tp": 8, "attention_dp": 2}, 1 / 4),
        (RECURRENT, {"pp": 4}, 0.3),
    ],
)
def test_what_a_device_keeps_of_a_request_of_1000_tokens(mixer, degrees, mb):
    memory = budget(setup_of(model_of(layers(mixer=mixer))), Layout(**degrees))
    assert memory.request_bytes(1000) == approx(mb * MB)


def test_an_fp8_cache_is_half_the_size_but_recurrent_state_is_not():
    model = model_of(layers(5), layers(5, mixer=RECURRENT))
    assert budget(setup_of(model, kv_precision="fp8"), ONE_DEVICE).request_bytes(1000) == approx((5 + 0.5) * MB)


def test_each_group_of_layers_adds_its_cache_unless_it_shares_one():
    model = model_of(layers(1), layers(5, mixer=WINDOWED), layers(1), layers(3, ATTENTION | {"shares_cache": True}))
    assert budget(setup_of(model), ONE_DEVICE).request_bytes(1000) == approx((2 * 2 + 5 * 0.2) * MB)


def test_the_cache_holds_whole_requests():
    memory = with_room(110.001)
    assert (memory.requests(1000), memory.tokens(1000)) == (5, 5500)
    assert memory.spare_bytes(1000) == approx(90.001 * MB)


def test_each_attention_group_holds_requests_of_its_own():
    memory = with_room(110.001, MOE, Layout(tp=4, attention_dp=4))
    assert (memory.requests(1000), memory.tokens(1000)) == (4 * 5, 4 * 5500)


def test_without_room_the_cache_holds_nothing():
    memory = with_room(-30)
    assert (memory.requests(1000), memory.tokens(1000), memory.longest_context(None)) == (0, 0, 0)
    assert memory.spare_bytes(1000) == approx(-50 * MB)


@pytest.mark.parametrize(("limit", "longest"), [(None, 5500), (4000, 4000)])
def test_the_longest_context_fills_the_room_or_meets_the_limit(limit, longest):
    assert with_room(110.001).longest_context(limit) == longest


def test_past_their_window_layers_leave_the_room_to_the_others():
    # Each half keeps 10 kB a token, and the windowed one stops at its 100 tokens and a step's 1,000.
    assert with_room(111.001, model_of(layers(5), layers(5, mixer=WINDOWED))).longest_context(None) == 10_000


@pytest.mark.parametrize(
    ("model", "layout", "tokens", "requests"),
    [
        (DENSE, ONE_DEVICE, 100_000, 4),  # 2 GB each, in 9.4 GB
        (DENSE, ONE_DEVICE, 1000, 100),
        (model_of(layers(mixer=None)), ONE_DEVICE, 1000, 100),  # it keeps nothing of a request
        (MOE, Layout(tp=4, attention_dp=2), 1000, 2 * 100),
    ],
)
def test_as_many_run_as_the_cache_holds_and_the_engine_admits(model, layout, tokens, requests):
    assert seq_capacity(setup_of(model, max_num_seqs=100), layout, tokens) == requests
