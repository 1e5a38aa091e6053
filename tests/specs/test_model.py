import pytest
from hypothesis import given
from hypothesis import strategies as st

from gpusel.catalog.models import built_in_model, built_in_model_names
from gpusel.catalog.names import spelling
from gpusel.errors import GpuselError
from gpusel.specs.model import Model
from gpusel.units import GIB, MIB

IDS = list(built_in_model_names())
ATTENTION = {"kind": "attention", "heads": 4, "kv_heads": 2, "head_dim": 16}


def small(group=None, **changes):
    layers = [{"count": 2, "mixer": ATTENTION, "feed_forward": {"kind": "dense", "width": 128}, **(group or {})}]
    return Model(**{"id": "small", "hidden_size": 64, "vocab_size": 100, "layers": layers, **changes})


def test_sliding_layers_keep_only_their_window():
    assert 32 * built_in_model("gpt-oss-20b").kv_cache_bytes(8192) == 32 * 2048 * (12 * 8192 + 12 * 128)


def test_linear_attention_has_a_fixed_state_and_no_growing_cache():
    model = built_in_model("qwen3.5-27b")
    assert model.kv_cache_bytes(262_144) == 16 * GIB
    convolution = 48 * (2 * 16 + 48) * 128 * 4 * 2
    assert model.state_bytes == 144 * MIB + convolution


def test_compressed_attention():
    windows, pooled, index = 43 * 128 * 512, (21 * 8192 + 20 * 256) * 512, 21 * 8192 * 128
    assert built_in_model("deepseek-v4-flash").kv_cache_bytes(32768) == 2 * (windows + pooled + index)


@pytest.mark.parametrize(
    ("id_", "parameters", "kind"),
    [
        ("llama-3.1-8b", 8_030_261_248, "dense"),
        ("llama-3.3-70b", 70_553_706_496, "dense"),
        ("mixtral-8x7b", 46_702_792_704, "moe"),
        ("deepseek-r1", 671_026_404_352, "moe+latent"),
        ("deepseek-v3.2", 671_877_929_216, "moe+latent+sparse"),
        ("gemma-3-27b", 27_432_406_640, "dense+window"),
        ("nemotron-3-nano-30b-a3b", 31_577_937_344, "moe+recurrent"),
    ],
)
def test_published_counts(id_, parameters, kind):
    assert (built_in_model(id_).parameters, built_in_model(id_).kind) == (parameters, kind)


def test_a_quantised_checkpoint_has_its_published_size():
    assert built_in_model("gpt-oss-120b").weight_bytes() == 65_248_815_744


def test_every_built_in_model_round_trips_and_uses_known_roles():
    roles = {"attention", "indexer", "recurrent", "mlp", "shared_expert", "experts", "router"}
    for model in map(built_in_model, IDS):
        assert Model(**model.to_dict()) == model
        assert {matrix.role for _, matrix, _ in model.stored_matrices(model.precision)} <= roles


def test_no_name_means_two_models():
    owners = {}
    for id_, names in built_in_model_names().items():
        for name in (id_, *names):
            assert owners.setdefault(spelling(name), id_) == id_


@given(st.sampled_from(IDS), st.integers(0, 2**21), st.integers(0, 2**21))
def test_more_context_never_needs_less_cache(id_, tokens, more):
    model = built_in_model(id_)
    assert model.kv_cache_bytes(tokens) <= model.kv_cache_bytes(tokens + more)


@pytest.mark.parametrize(
    ("group", "changes", "cause"),
    [
        ({"storage": {"experts": {"precision": "fp8"}}}, {}, "storage names 'experts'"),
        ({"mixer": None, "feed_forward": None}, {}, "needs a mixer"),
        ({"mixer": ATTENTION | {"kv_heads": 3}}, {}, "cannot be shared"),
        ({"mixer": ATTENTION | {"shares_cache": True}}, {}, "no cache to share"),
        ({"feed_forward": {"kind": "experts", "experts": 2, "active": 3, "width": 8}}, {}, "3 of 2"),
        ({"count": 10**9}, {}, "count"),
        ({}, {"layers": [{"count": 2000, "mixer": ATTENTION}] * 2}, "4,000 layers"),
        ({}, {"hidden_size": 2**24, "vocab_size": 2**24}, "limit"),
        ({}, {"measured_weight_bytes": 140}, "in bytes"),
        ({}, {"caveats": ["two\nlines"]}, "caveats"),
    ],
)
def test_absurd_shapes_are_refused(group, changes, cause):
    with pytest.raises(GpuselError, match=cause):
        small(group, **changes)


def test_a_copy_is_counted_afresh():
    model = small()
    assert model.parameters - model.replace(tied_embeddings=True).parameters == 6400


def test_the_repr_is_one_short_line():
    assert repr(built_in_model("llama-3.1-8b")) == "<Model llama-3.1-8b: 8.03B parameters, 32 layers, dense, bf16>"


def test_another_precision_is_another_checkpoint():
    wide = built_in_model("deepseek-v3").replace(precision="bf16")
    assert (wide.weight_bytes(), wide.hub_id) == (2 * 671_026_404_352, None)
