"""Published configs against counts from models that transformers built."""

import csv
import runpy

import pytest

from gpusel.catalog.hf.local import read_config
from gpusel.errors import GpuselError


def rows(shared, countable):
    with (shared / "models" / "truth.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if countable == bool(row["text_params"] and "encoder" not in row["family"]):
                yield shared / "models" / "configs" / row["file"], row


def test_every_count_is_exact(shared):
    for file, row in rows(shared, countable=True):
        model = read_config(file)
        found = {
            "total_params": model.parameters,
            "text_params": model.text_parameters,
            "active_params": model.active_parameters,
            "embedding_params": model.embedding_parameters,
            "max_context": model.max_context,
            "checkpoint_bytes": model.weight_bytes(),
            "kv_bytes_at_32k_bf16": model.kv_cache_bytes(32768) - 32768 * int(row["indexer_bytes_per_token_bf16"] or 0),
        }
        known = [key for key in found if row[key]]
        assert {key: found[key] for key in known} == {key: int(row[key]) for key in known}, file.name
        assert model.state_bytes == pytest.approx(int(row["state_bytes_per_seq"] or 0), rel=0.002), file.name


def test_the_rest_are_refused_by_name(shared):
    for file, row in rows(shared, countable=False):
        advice = "gpusel roofline" if "encoder" in row["family"] else "`catalog`"
        with pytest.raises(GpuselError, match=f"'{row['model_type']}'.*{advice}"):
            read_config(file)


def test_the_built_in_models_are_up_to_date(shared, root, monkeypatch):
    monkeypatch.setattr("sys.argv", ["generate_models.py", str(shared / "models" / "configs"), "--check"])
    assert runpy.run_path(str(root / "scripts" / "generate_models.py"))["main"]() == 0


def newer_rows(shared):
    with (shared / "models" / "truth_newer.csv").open(encoding="utf-8", newline="") as file:
        return [(read_config(shared / "models" / "configs" / row["file"]), row) for row in csv.DictReader(file)]


def test_the_newer_families(shared):
    for model, row in newer_rows(shared):
        cache_bytes = int(row["kv_bytes_at_32k_bf16"]) + 32768 * int(row["indexer_bytes_per_token_bf16"])
        assert model.text_parameters == pytest.approx(int(row["text_params"]), rel=1e-8), model.id
        assert model.parameters == pytest.approx(int(row["total_params"]), rel=1e-4), model.id
        if row["active_params"]:
            assert model.active_parameters == pytest.approx(int(row["active_params"]), rel=1e-7), model.id
        assert model.kv_cache_bytes(32768) == cache_bytes, model.id
        assert model.state_bytes == int(row["state_bytes_per_seq"]), model.id
        assert model.max_context == int(row["max_context"]), model.id


@pytest.mark.parametrize(
    ("file", "precision", "gb"),
    [
        ("nvidia--DeepSeek-V4-Pro-NVFP4", "nvfp4", 898.9),
        ("moonshotai--Kimi-K3.json", "mxfp4", 1560.86),
        # The recorded size, less the draft layers.
        ("deepseek-ai--DeepSeek-V4.1-Flash.json", "mxfp4", 510.29 - 7.9),
        ("inclusionAI--Ling-2.6-1T.json", "fp8", 1041.82 - 2 * 13.2),
        ("stepfun-ai--Step-5-Preview.json", "fp8", 641.37 - 2 * 2.5),
    ],
)
def test_mixed_checkpoints_have_their_recorded_sizes(shared, file, precision, gb):
    model = read_config(shared / "models" / "configs" / file)
    assert (model.precision, model.weight_bytes() / 1e9) == (precision, pytest.approx(gb, rel=5e-4))
