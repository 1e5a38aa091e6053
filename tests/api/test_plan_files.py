"""How a plan file is read, and what each workload is then asked."""

import json
import re
from pathlib import Path

import pytest

import gpusel
from gpusel import GpuselError
from gpusel.api.plan_settings import FILE_OPTIONS, resolve
from gpusel.catalog.plan_file import read_plan

TOP = "version: 1\nmodel: llama-8b\n"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "plan.yaml").write_text(text)
        return tmp_path / "plan.yaml"

    return write


@pytest.fixture
def asked(file):
    """Each workload's task and words, less the model."""

    def words(text, **flags):
        found = resolve(read_plan(file(TOP + text), FILE_OPTIONS), flags)
        return {
            each.workload.name: (each.task, {word: value for word, value in each.keywords.items() if word != "model"})
            for each in found
        }

    return words


def test_a_list_and_a_mapping_are_the_same_in_any_spelling(asked):
    expected = {"a": ("serve", {"requests_per_s": 2, "max_tpot_ms": 30})}
    assert asked("workloads:\n  a: {requests_per_s: 2, max_tpot_ms: 30}") == expected
    assert asked("Workloads:\n- {Name: a, RATE: 2, Max-TPOT-ms: 30}") == expected
    assert asked("name: a\nrate: 2\n--max-tpot-ms: 30") == expected


def test_a_shared_word_goes_to_the_workloads_that_can_take_it(asked):
    assert asked(
        "rate: 5\nseq_len: 2k\nlora_rank: 8\ndeadline_hours: 9\nthink_time_s: 20\nworkloads:\n"
        "  rated: {peak_requests_per_s: 7}\n  people: {users: 9}\n  job: {requests: 1M}\n"
        "  lora: {method: lora, tokens: 1B}\n  full: {task: train}"
    ) == {
        "rated": ("serve", {"requests_per_s": 5, "peak_requests_per_s": 7}),
        "people": ("serve", {"users": 9, "think_time_s": 20}),
        "job": ("serve", {"requests": "1M", "deadline_hours": 9}),
        "lora": ("train", {"method": "lora", "tokens": "1B", "seq_len": "2k", "lora_rank": 8, "deadline_hours": 9}),
        "full": ("train", {"seq_len": "2k"}),
    }


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("method: lora", ["train"]),
        ("tokens: 1B\nworkloads: {a: , b: }", ["train", "train"]),
        ("tokens: 1B\nworkloads: {a: {rate: 1}, b: }", ["serve", "train"]),
        ("seq_len: 1k\nworkloads: {a: , b: {method: lora}}", ["serve", "train"]),
        ("task: Training\nworkloads: {a: {rate: 1}, b: }", ["serve", "train"]),
    ],
)
def test_which_workloads_train(asked, text, tasks):
    assert [task for task, _ in asked(text).values()] == tasks


def test_a_flag_overrides_both_levels(asked):
    found = asked("max_tpot_ms: 20\nworkloads: {a: {max_tpot_ms: 30}, b: , c: {task: train}}", max_tpot_ms="none")
    assert [words for _, words in found.values()] == [{"max_tpot_ms": "none"}] * 2 + [{}]


def test_a_traffic_flag_leaves_other_kinds_alone_unless_there_is_only_another(asked):
    found = asked("workloads: {a: {rate: 1}, b: {requests: 9}}", requests_per_s=4)
    assert [words for _, words in found.values()] == [{"requests_per_s": 4}, {"requests": 9}]
    assert asked("users: 9\nthink_time_s: 5", requests_per_s=4)["plan"][1] == {"requests_per_s": 4}


def test_prices_are_overridden_one_gpu_at_a_time(file):
    path = file(TOP + "gpu: h100\nprice: {h100: 1, h200: 2, b200: 3}\nworkloads: {a: {price: {H200-SXM: 4}}}")
    assumed = gpusel.plan(path, price="b200=5").assumptions["workloads"]["a"]
    assert assumed["price"] == {"h100-sxm": 1, "h200-sxm": 4, "b200": 5}


def test_paths_are_relative_to_the_file_and_names_stay_names(file, tmp_path, monkeypatch):
    sizes = {"hidden_size": 512, "intermediate_size": 1024, "num_hidden_layers": 2, "num_attention_heads": 8}
    for folder in ("models/tiny", "llama-8b", "spot", "elsewhere"):
        (tmp_path / folder).mkdir(parents=True)
    config = {"model_type": "llama", "vocab_size": 1000, "max_position_embeddings": 4096, **sizes}
    (tmp_path / "models/tiny/config.json").write_text(json.dumps(config))
    (tmp_path / "quotes").write_text("gpu,usd_per_hour\nh100,1.25\n")
    (tmp_path / "requirements.txt").write_text("vllm\n")
    file(
        TOP + "gpu: h100\nrate: 0.01\nrequirements: [requirements.txt]\nworkloads:\n"
        "  a: {model: models/tiny, price_list: quotes}\n  b: {price_list: spot}"
    )
    monkeypatch.chdir(tmp_path / "elsewhere")
    answer = gpusel.plan("../plan.yaml")
    assert [(row.model, row.usd_per_hour == 1.25) for row in answer.rows] == [("tiny", True), ("llama-3.1-8b", False)]
    assert answer.assumptions["workloads"]["b"]["price_list"] == "spot"
    # A flag's path is the shell's, as everywhere else.
    Path("mine.csv").write_text("gpu,usd_per_hour\nh100,2.75\n")
    assert gpusel.plan("../plan.yaml", price_list="mine.csv").mix.usd_per_hour == 5.5


def test_a_hub_id_is_not_made_a_path(file):
    (found,) = resolve(read_plan(file("model: some-org/some-model"), FILE_OPTIONS), {})
    assert found.keywords["model"] == "some-org/some-model"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("max_tpot: 3", "line 3: max_tpot: unknown key; did you mean max_tpot_ms?"),
        ("workloads:\n  a:\n    modle: x", "line 5: workloads.a.modle: unknown key; did you mean model?"),
        ("rate: 1\nrequests-per-s: 2", "line 4: requests-per-s: means the same as rate"),
        ("rate: 1\nrate: 2", "line 4: 'rate' repeats the key on line 3"),
        ("max_tpot_ms:", "line 3: max_tpot_ms: has no value"),
        ("rate: 1:30", "line 3: rate: '1:30' is not a number"),
        ("headroom: 15\nworkloads: {a: {headroom: 0}}", "line 3: headroom: a share is at most 1"),
        ("seq_len: 8k\nworkloads: {a: {rate: 1}}", "line 3: seq_len: no workload can take it"),
        ("rate: 1\nworkloads: {a: {requests: 1}}", "line 3: rate: no workload can take it"),
        ("rate: 1\ngpu_count: 8", "line 4: gpu_count: no workload can take it: `gpu_count` is for training"),
        ("rate: 1\nusers: 8\nthink_time_s: 1", "one type of traffic"),
        ("workloads:\n  a:\n    rate: 1\n    tokens: 1B", "line 6: workloads.a.tokens: a serves, and `tokens` is for"),
        ("workloads:\n  a:\n    rate: 1\n    runs_per_year: 2", "line 6: workloads.a.runs_per_year:"),
        ("workloads:\n  a:\n    model: lama-70b", "line 5: workloads.a.model: unknown model 'lama-70b'"),
        ("workloads:\n  a:\n    model: ./gone", "line 5: workloads.a.model: "),
        ("rate: 1\ngpu: [h100, h2000]", "line 4: gpu: unknown GPU 'h2000'"),
        ("price: {h2000: 1}", "line 3: price: unknown GPU 'h2000'"),
        ("needs: vlmm", "line 3: needs: "),
        ("price_list: gone.csv", "line 3: price_list: cannot read"),
        ("catalog: gone.yaml", "line 3: catalog: cannot read"),
        ("precision: int4\nworkloads: {a: , b: {task: train}}", "line 3: precision: 'int4' is not known; use bf16 or"),
        ("workloads:\n  a:\n    users: 5", "line 4: workloads.a.think_time_s: is needed with `users`"),
        ("workloads:\n  a:\n    input_tokens: 1M", "line 4: workloads.a: `input_tokens` + `output_tokens` is"),
        ("workloads:\n- rate: 1", "line 4: workloads.0: a workload in a list needs a name"),
        ("workloads:\n- name: a\n- name: a", "line 5: workloads.1: another workload is already called 'a'"),
        ("workloads:\n  model: llama-8b", "line 4: workloads.model: expected a workload"),
        ("workloads: []", "line 3: workloads: expected names"),
        ('workloads: {"a\\e[2J": }', "a name is one line of text"),
        ("workloads:\n" + "".join(f"  w{n}:\n" for n in range(51)), "51 workloads are past the limit of 50"),
    ],
)
def test_an_error_gives_the_file_the_line_and_the_key(file, text, message):
    with pytest.raises(GpuselError, match=rf"plan\.yaml, .*{re.escape(message)}"):
        gpusel.plan(file(TOP + text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("future_key: 1\nversion: 2", "line 2: version: this gpusel reads version 1, not 2"),
        ("", "expected keys such as"),
        ("workloads:\n  a: {rate: 1}", "line 2: workloads.a.model: is required"),
    ],
)
def test_a_file_that_is_not_a_whole_plan(file, text, message):
    with pytest.raises(GpuselError, match=re.escape(message)):
        gpusel.plan(file(text))


@pytest.mark.parametrize("flag", ["--gpu h2000", "--tokens 1B", "--headroom 15"])
def test_a_bad_flag_is_blamed_on_the_flag(file, cli, flag):
    done = cli(f"plan {flag}", file(TOP + "gpu: h100"))
    assert (done.status, done.out) == (2, "")
    assert done.err.startswith(f"gpusel: {flag.split()[0]}: ")
