"""The weights on the fullest device, in MB. toy_serving.py has the figures; the token table is 20 MB."""

import pytest
from pytest import approx
from toy_serving import DENSE, EXPERTS, MB, MLP, MOE, layers, model_of, quantised

from gpusel.engine.scale_blocks import cuts
from gpusel.engine.weights import device_weight_bytes, further_padding_bytes
from gpusel.specs.deployment import Layout
from gpusel.specs.support import ExpertTile


def weights_mb(model, precision=None, **degrees):
    return device_weight_bytes(model, precision or model.precision, Layout(**degrees)) / MB


@pytest.mark.parametrize("tp", [1, 4])
def test_tp_divides_the_layers_the_table_and_the_head(tp):
    assert weights_mb(DENSE, tp=tp) == approx((100 + 20 + 20) / tp)


def test_kv_projections_stop_at_one_head_for_each_device():
    assert weights_mb(DENSE, tp=8) == approx(120 / 8 + 20 / 4)


def test_a_tied_head_is_the_table():
    assert weights_mb(model_of(tied_embeddings=True)) == approx(100 + 20)


@pytest.mark.parametrize("ep", [1, 4])
def test_experts_are_divided_and_routers_are_copied(ep):
    assert weights_mb(MOE, tp=4, ep=ep) == approx((320 + 60 + 40) / 4 + 0.16)


def test_each_attention_group_holds_all_but_the_routed_experts():
    model = model_of(layers(feed_forward=EXPERTS | {"shared_width": 1000}))
    assert weights_mb(model, tp=8, attention_dp=4) == approx(320 / 8 + (60 + 40 + 40) / 2 + 0.16)


@pytest.mark.parametrize(("pp", "layers_held"), [(2, 5), (4, 3)])
@pytest.mark.parametrize("tied", [False, True])
def test_a_stage_holds_its_layers_and_one_end(pp, layers_held, tied):
    assert weights_mb(model_of(tied_embeddings=tied), pp=pp) == approx(layers_held * 10 + 20)


@pytest.mark.parametrize("tied", [False, True])
def test_a_tower_is_on_the_first_stage_with_the_table(tied):
    assert weights_mb(model_of(tower_parameters=5_000_000, tied_embeddings=tied), pp=2) == approx(50 + 20 + 10)


def test_only_the_layers_are_quantised_and_their_scales_count():
    # Half a byte for each of 50M weights. A layer has 5,000 rows of 1,000, each with 8 scales of 2.5 bytes.
    assert weights_mb(DENSE, "int4") == approx(25 + 10 * 5000 * 8 * 2.5 / MB + 40)


@pytest.mark.parametrize(("ep", "experts_held", "padded_width"), [(1, 8, 256), (4, 2, 640)])
def test_mxfp4_experts_are_padded_to_whole_tiles(ep, experts_held, padded_width):
    # A width of 600, or a quarter of it, is padded to a multiple of 128; a hidden size of 1,100 to one of 256.
    group = layers(mixer=None, feed_forward=EXPERTS | {"width": 600}, storage={"experts": {"precision": "mxfp4"}})
    model = model_of(group, precision="mxfp4", hidden_size=1100)
    experts_mb = 10 * experts_held * 2 * padded_width * 1280 / 2 / MB
    assert weights_mb(model, tp=4, ep=ep) == approx(experts_mb + 44 / 4 + 0.176)


def test_other_mxfp4_matrices_are_not_padded():
    assert weights_mb(quantised("mxfp4", "mlp")) == approx(60 + 40 / 4 + 40)


def test_a_measured_size_overrides_the_count():
    model = model_of(measured_weight_bytes=280_000_000)
    assert weights_mb(model, tp=2) == approx(140)
    assert weights_mb(model, "fp16", tp=2) == approx(70)  # it is of the checkpoint's own precision alone


@pytest.mark.parametrize(
    ("feed_forward", "precision", "degrees", "cut_width"),
    [
        (MLP, "fp8", {"tp": 2}, None),
        (MLP, "fp8", {"tp": 4}, 192),
        (MLP, "int4", {"tp": 4}, None),  # its scales belong to single rows
        (MLP, "fp8", {"tp": 4, "attention_dp": 2}, None),
        (EXPERTS, "fp8", {"tp": 4, "attention_dp": 2}, 192),
        (EXPERTS, "fp8", {"tp": 4, "ep": 2}, None),
    ],
)
def test_a_shard_may_end_inside_a_block_of_128(feed_forward, precision, degrees, cut_width):
    model = model_of(layers(feed_forward=feed_forward | {"width": 6 * 128}))
    assert next((cut.width for cut in cuts(model, precision, Layout(**degrees))), None) == cut_width


@pytest.mark.parametrize(
    ("tile", "padded_width", "padded_hidden"),
    [(ExpertTile(128, 1), 256, 1000), (ExpertTile(128, 256, (250,)), 250, 1024)],
)
def test_an_engines_own_tiles_pad_the_experts_of_their_format(tile, padded_width, padded_hidden):
    added = further_padding_bytes(MOE, "bf16", Layout(tp=4), (("bf16", tile), ("nvfp4", ExpertTile(4096, 4096))))
    assert added == approx(10 * 8 * 2 * 2 * (padded_width * padded_hidden - 250 * 1000))
