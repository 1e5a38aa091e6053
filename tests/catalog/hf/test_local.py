"""Files as people really have them."""

import contextlib
import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gpusel.catalog.hf.families import READERS
from gpusel.catalog.hf.local import read_config
from gpusel.catalog.hf.reader import ConfigSource, build_model
from gpusel.catalog.hf.towers import TOWERS
from gpusel.errors import GpuselError


def test_a_file_a_folder_and_another_name_agree(write):
    file = write()
    renamed = file.with_name("my-model.json")
    renamed.write_text(file.read_text())
    assert read_config(file.parent) is read_config(str(file))
    assert (read_config(file).id, read_config(file).hub_id) == (file.parent.name, None)
    assert read_config(renamed) == read_config(file).replace(id="my-model")


def test_a_snapshot_is_named_after_its_model(tmp_path, small):
    folder = tmp_path / "models--org--Tiny-1B" / "snapshots" / "0123abc"
    folder.mkdir(parents=True)
    (folder / "config.json").write_text(json.dumps(small))
    assert read_config(folder).id == "Tiny-1B"


def test_an_edit_is_seen(write, small):
    file = write()
    assert read_config(file.parent).layer_count == 4
    file.write_text(json.dumps(small | {"num_hidden_layers": 40}))
    assert read_config(file.parent).layer_count == 40


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(write, read, encoding):
    file = write()
    file.write_text(file.read_text().replace("{", '{"by": "Zoë",'), encoding=encoding, newline="\r\n")
    assert read_config(file).layers == read().layers


def test_comments_fences_and_a_last_comma(write, read):
    file = write(url="https://example.org/#a,]")
    file.write_text("```json\n// mine\n" + file.read_text().replace("\n}", ", /* end */\n}") + "\n```")
    assert read_config(file).layers == read().layers


def test_harmless_oddities(read):
    odd = read(hidden_size="64", vocab_size=100.0, tie_word_embeddings="false", limit=float("inf"))
    assert odd.parameters == read().parameters


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ('{"model_type": "llama", "hidden_si', "cut short"),
        ('{"model_type": "llama", "mlp_bias": fal', "cut short"),
        ('{\n"a": 1 "b": 2}', "line 2: not valid JSON"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "git lfs pull"),
        ("<!DOCTYPE html>", "web page"),
        ("[1, 2]", "one JSON object"),
        ("{}", "neither model_type nor architectures"),
        ('{"vocab_size": 1, "vocab_size": 2}', "'vocab_size' is given twice"),
        ('{"peft_type": "LORA", "base_model_name_or_path": "org/base"}', "'org/base'"),
        pytest.param("[" * 200_000, "nests too deeply", id="deep"),
        pytest.param('{"a": ' + "9" * 5000 + "}", "huge number", id="digits"),
    ],
)
def test_what_is_not_a_config_is_named(tmp_path, content, cause):
    file = tmp_path / "config.json"
    file.write_text(content)
    with pytest.raises(GpuselError, match=cause) as caught:
        read_config(file)
    assert str(file) in str(caught.value)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("hidden_size", ...),
        ("hidden_size", None),
        ("hidden_size", True),
        ("hidden_size", 64.5),
        ("vocab_size", "32k"),
        ("intermediate_size", -1),
        ("num_hidden_layers", 10**9),
        ("num_hidden_layers", 0),
        ("num_attention_heads", float("nan")),
        ("num_key_value_heads", 3),
        ("num_key_value_heads", 0),
        ("tie_word_embeddings", "maybe"),
        ("layer_types", ["full_attention"]),
        ("layer_types", ["new_attention"] * 4),
        ("per_layer_config", {"0": {"head_dim": 8}}),
        ("quantization_config", "fp8"),
    ],
)
def test_a_bad_value_names_the_file_and_the_key(refusal, key, value):
    assert f"config.json: {key}: " in refusal(**{key: value})


def test_a_nested_key_is_named_in_full(refusal):
    assert "text_config.hidden_size: " in refusal(model_type="gemma3", text_config={"hidden_size": None})


def test_folders_without_a_config(tmp_path):
    with pytest.raises(GpuselError, match=r"has no readable config\.json"):
        read_config(tmp_path)
    (tmp_path / "adapter_config.json").write_text('{"base_model_name_or_path": "org/base"}')
    with pytest.raises(GpuselError, match=r"adapter.*org/base"):
        read_config(tmp_path)


@pytest.mark.parametrize(("name", "cause"), [("config.json", "limit of 16 MiB"), ("a.gguf", "holds weights")])
def test_a_huge_file_is_refused(tmp_path, name, cause):
    with (tmp_path / name).open("wb") as file:
        file.truncate(2**25)
    with pytest.raises(GpuselError, match=cause):
        read_config(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_does_not_hang(tmp_path):
    os.mkfifo(tmp_path / "config.json")
    with pytest.raises(GpuselError, match="not a regular file"):
        read_config(tmp_path)


KEYS = """hidden_size head_dim num_attention_heads num_experts_per_tok num_experts layer_types sliding_window
    architectures text_config vision_config quantization_config rope_scaling dtype max_position_embeddings"""
JUNK = st.sampled_from([None, True, 0, -1, 3, 2**24, 10**30, 0.5, float("inf"), "", "x", [], [[]], [1], {"a": 1}])


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([*READERS, *TOWERS]), st.dictionaries(st.sampled_from(KEYS.split()), JUNK, max_size=2))
def test_junk_gives_a_model_or_a_message(small, family, junk):
    with contextlib.suppress(GpuselError):
        model = build_model(
            "x", ConfigSource("config.json", small | {"model_type": family} | junk), None, lambda needed: []
        )
        assert 0 < model.active_parameters <= model.parameters
