"""What each engine's allocator gives a request. toy_serving.py has the figures: a layer keeps 2 kB a token."""

import numpy as np
import pytest
from pytest import approx
from toy_serving import ATTENTION, COMPRESSED, INDEXER, LATENT, MB, ONE_DEVICE, RECURRENT, layers, model_of, setup_of

from gpusel.engine.memory import budget, max_num_seqs, overhead_bytes, sent_bytes, seq_capacity
from gpusel.specs.deployment import Layout
from gpusel.specs.support import SupportRule
from gpusel.units import GIB

WINDOWED = ATTENTION | {"window": 100}
KB = 1000
# Four layers of attention, and six with 100 kB of state each.
HYBRID = model_of(layers(4), layers(6, mixer=RECURRENT), mtp_layers=1)


def on(model, kv_precision="bf16", **settings):
    setup = setup_of(model, kv_precision=kv_precision)
    rules = (SupportRule(**settings, source="a test"),)
    return setup._replace(architecture=setup.architecture.model_copy(update={"rules": rules}))


def vllm(model):
    return on(model, allocator="blocks")


def sglang(model):
    return on(model, allocator="pools", state_pool_ratio=0.25)


def with_room(setup, room_mb):
    memory = budget(setup, ONE_DEVICE)
    return memory._replace(total_bytes=memory.weight_bytes + memory.overhead_bytes + room_mb * MB)


@pytest.mark.parametrize(
    ("mixer", "kv_precision", "latent_scales", "entry_bytes"),
    [
        # The latent's 400 values have 4 scales, and its 100 positions stay 16-bit. A key's 50 values have one scale.
        (LATENT | {"indexer": INDEXER}, "fp8", True, 400 + 4 * 4 + 200 + 54),
        (LATENT | {"indexer": INDEXER}, "fp8", False, 500 + 54),
        (LATENT | {"indexer": INDEXER}, "bf16", True, 1000 + 54),
        (LATENT, "fp8", True, 500),
        (ATTENTION | {"indexer": INDEXER}, "fp8", True, 1000 + 100),
        (COMPRESSED | {"tokens_per_entry": None}, "fp8", True, 400 + 8 + 200),
    ],
)
def test_the_size_of_an_entry(mixer, kv_precision, latent_scales, entry_bytes):
    setup = on(model_of(layers(1, mixer=mixer)), kv_precision, latent_scales=latent_scales)
    assert budget(setup, ONE_DEVICE).request_bytes(100) == 100 * entry_bytes


@pytest.mark.parametrize(("full", "windowed", "padded"), [(3, 7, (3, 9)), (4, 5, (5, 5)), (2, 8, (2, 8))])
def test_vllm_pads_each_type_of_layer_to_whole_groups(full, windowed, padded):
    memory = budget(vllm(model_of(layers(full), layers(windowed, mixer=WINDOWED))), ONE_DEVICE)
    padded_full, padded_windowed = padded
    assert memory.request_bytes(5000) == approx(2 * KB * (padded_full * 5000 + padded_windowed * (100 + 16)))


@pytest.mark.parametrize(("pp", "tokens", "kept"), [(1, 5000, 100 + 2000), (1, 1500, 1500), (2, 5000, 100 + 3000)])
def test_to_start_a_window_must_hold_the_steps_in_flight(pp, tokens, kept):
    memory = budget(vllm(model_of(layers(mixer=WINDOWED))), Layout(pp=pp))
    assert memory.start_bytes(tokens) == approx(10 / pp * 2 * KB * (kept + 16))


@pytest.mark.parametrize(("room_mb", "requests"), [(42.3, 0), (42.4, 1), (44.7, 2), (100, 25)])
def test_only_the_last_request_admitted_needs_that_much(room_mb, requests):
    # It peaks at 42.32 MB, and the others hold 2.32 MB each.
    memory = with_room(vllm(model_of(layers(mixer=WINDOWED))), room_mb)
    assert memory.requests(5000) == requests
    assert (memory.spare_bytes(5000) >= 0) == (requests > 0)


def test_vllm_pads_a_state_to_a_block_of_tokens():
    # 100 kB is 50 tokens, so a block is 64 and a state takes 128 kB. Six layers make two groups of four.
    states_bytes, block_bytes = 8 * 128 * KB, 4 * 128 * KB
    memory = budget(vllm(HYBRID), ONE_DEVICE)
    assert memory.request_bytes(1000) == approx(8 * MB + states_bytes + block_bytes / 2)
    assert memory.start_bytes(1000) == approx(8 * MB + 2 * states_bytes + block_bytes)
    assert memory.state_blocks == memory.cache_room_bytes // block_bytes


def test_each_draft_has_a_state_of_its_own():
    # With the draft layer there are five of attention, so one group of six for each type.
    memory = budget(vllm(HYBRID)._replace(speculative="mtp"), ONE_DEVICE)
    assert memory.request_bytes(1000) == approx(12 * MB + (1 + 3 + 0.5) * 6 * 128 * KB)


def test_compressed_layers_take_whole_blocks_for_windows_and_pooling_states():
    # A layer's 64 entries of 1 kB are padded to 112 x 576 bytes. That holds 64 tokens of its window, or 16 of
    # its 4 kB pooling state.
    block_bytes = 10 * 112 * 576
    memory = budget(vllm(model_of(layers(mixer=COMPRESSED))), ONE_DEVICE)
    assert memory.request_bytes(25_600) == approx(block_bytes * (100 + 100 / 64 + 4 / 16 + 3))
    assert memory.start_bytes(25_600) == approx(block_bytes * (100 + 2100 / 64 + 2004 / 16 + 3))


def test_sglang_is_taken_to_keep_every_token_of_a_window():
    memory = budget(sglang(model_of(layers(5), layers(5, mixer=WINDOWED))), ONE_DEVICE)
    assert memory.request_bytes(1000) == approx(20 * MB)


@pytest.mark.parametrize(("tokens", "requests"), [(100, 6), (2500, 4)])
def test_either_of_sglangs_pools_can_be_the_one_that_is_full(tokens, requests):
    # 20 MB for states, at 5 x 0.6 MB a request, and 80 MB for tokens, at 8 kB.
    assert with_room(sglang(HYBRID), 100.001).requests(tokens) == requests


def test_sglang_does_not_start_without_one_requests_states():
    assert with_room(sglang(HYBRID), 14).spare_bytes(10) == approx(-1 * MB)


def test_sglangs_pool_of_states_limits_the_batch():
    setup = sglang(HYBRID)._replace(max_num_seqs=10_000)
    slots = budget(setup, ONE_DEVICE).cache_room_bytes // (15 * MB)
    assert max_num_seqs(setup, ONE_DEVICE) == seq_capacity(setup, ONE_DEVICE, 10) == slots


def test_sglangs_pools_for_compressed_layers():
    # A token takes 2.5 kB pooled, and a tenth of its 10 kB in the windows. A request also takes its window and a
    # page there, and a ring of 4 x 40 kB.
    memory = budget(sglang(model_of(layers(mixer=COMPRESSED))), ONE_DEVICE)
    assert memory.request_bytes(1000) == approx(3.5 * MB + (100 + 256) * 10 * KB + 160 * KB)


@pytest.mark.parametrize("engine", [vllm, sglang])
def test_a_prefill_pool_sends_no_padding(engine):
    assert sent_bytes(engine(HYBRID), ONE_DEVICE, 1000) == approx(8 * MB + 0.6 * MB)


@pytest.mark.parametrize("engine", [vllm, sglang])
@pytest.mark.parametrize("model", [HYBRID, model_of(layers(mixer=RECURRENT)), model_of(layers(mixer=COMPRESSED))])
def test_arrays_give_what_single_lengths_do(engine, model):
    memory, lengths = budget(engine(model), ONE_DEVICE), [1, 100, 3000, 10**7]
    for figure in (memory.request_bytes, memory.spare_bytes, memory.requests):
        assert figure(np.array(lengths)).tolist() == approx([figure(tokens) for tokens in lengths])


def test_sparse_attention_has_a_workspace():
    def overhead(mixer, **settings):
        return overhead_bytes(on(model_of(layers(mixer=mixer), max_context=100_000), **settings), ONE_DEVICE)

    # Five contexts of 1 kB entries, and a step's 1,000 queries and outputs with their 8 heads padded to 64.
    workspace_bytes = 0.5 * GIB + 500 * MB + 128 * MB
    sparse = LATENT | {"indexer": INDEXER}
    assert overhead(sparse) - overhead(LATENT) == approx(workspace_bytes)
    assert overhead(sparse, step_bytes=8) - overhead(sparse) == approx(8 * 1000 * 1000)
