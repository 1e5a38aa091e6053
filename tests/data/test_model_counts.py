"""The built-in models against counts from models that transformers built."""

from pathlib import Path

import pytest
import yaml

from gpusel import get_model

COUNTS = yaml.safe_load((Path(__file__).parents[1] / "fixtures/model_counts.yaml").read_text())


def models_with(figure):
    return [model_id for model_id, counts in COUNTS.items() if figure in counts]


@pytest.mark.parametrize("model_id", COUNTS)
def test_parameters_and_the_context_limit_are_exact(model_id):
    model, counts = get_model(model_id), COUNTS[model_id]
    assert counts["parameters"] == {
        "total": model.parameters,
        "text": model.text_parameters,
        "active": model.active_parameters,
        "embedding": model.embedding_parameters,
    }
    assert model.max_context == counts["max_context"]


@pytest.mark.parametrize("model_id", models_with("cache_bytes_at_32k"))
def test_the_cache_is_exact_and_recurrent_state_is_close(model_id):
    model, counts = get_model(model_id), COUNTS[model_id]
    indexer_bytes = 32768 * counts.get("indexer_bytes_per_token", 0)
    assert model.kv_cache_bytes(32768) == counts["cache_bytes_at_32k"] + indexer_bytes
    assert model.state_bytes == pytest.approx(counts.get("state_bytes", 0), rel=0.002)


@pytest.mark.parametrize("model_id", models_with("checkpoint_bytes"))
def test_the_size_of_a_checkpoint_is_exact(model_id):
    assert get_model(model_id).weight_bytes() == COUNTS[model_id]["checkpoint_bytes"]
