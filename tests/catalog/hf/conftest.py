import itertools
import json

import pytest

from gpusel.catalog.hf.local import read_config
from gpusel.errors import GpuselError

# One layer: attention 64x64 + 2 x 32x64 + 64x64 = 12,288; MLP 3 x 64x128 = 24,576; two norms 128.
# Outside: two tables of 100x64 and a norm, 12,864.
SMALL = {
    "model_type": "llama",
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_hidden_layers": 4,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 16,
    "vocab_size": 100,
    "max_position_embeddings": 4096,
}


@pytest.fixture
def small():
    return dict(SMALL)


@pytest.fixture
def write(tmp_path):
    """Saves a small Llama's config, with changes, in a folder of its own. `...` removes a key."""
    numbers = itertools.count()

    def save(**changes):
        file = tmp_path / f"model{next(numbers)}" / "config.json"
        file.parent.mkdir()
        file.write_text(json.dumps({k: v for k, v in (SMALL | changes).items() if v is not ...}, indent=2))
        return file

    return save


@pytest.fixture
def read(write):
    return lambda **changes: read_config(write(**changes))


@pytest.fixture
def refusal(read):
    def message(**changes):
        with pytest.raises(GpuselError) as caught:
            read(**changes)
        return str(caught.value)

    return message
