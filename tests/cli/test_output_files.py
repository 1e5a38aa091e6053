import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import gpusel

QUOTES = "gpu,usd_per_hour\nh200,3\n"
CONFIG = {
    "model_type": "llama",
    "architectures": ["LlamaForCausalLM"],
    "hidden_size": 1024,
    "intermediate_size": 4096,
    "num_hidden_layers": 4,
    "num_attention_heads": 8,
    "vocab_size": 32000,
    "max_position_embeddings": 8192,
}
FILES = {
    "quotes.csv": QUOTES,
    "plan.yaml": "model: llama-8b\ngpu: h200\nrequests_per_s: 1\nprice_list: quotes.csv\n",
    "traced.yaml": "model: llama-8b\ngpu: h200\ntrace: log.csv\n",
    "log.csv": "timestamp_s,input_tokens,output_tokens\n" + "".join(f"{n},100,10\n" for n in range(200)),
    "model/config.json": json.dumps(CONFIG),
    "project/requirements.txt": "-r ../base.txt\n",
    "project/kernel.cu": "// a kernel\n",
    "base.txt": "vllm\n",
}


@pytest.fixture(autouse=True)
def _among_a_users_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("plan plan.yaml", "quotes.csv"),
        ("plan plan.yaml", "nowhere/../quotes.csv"),
        ("plan traced.yaml", "log.csv"),
        ("fit --model ./model --gpu h200", "model/config.json"),
        ("stack project", "project/requirements.txt"),
        ("stack project", "project/kernel.cu"),
        ("stack project", "base.txt"),
    ],
)
def test_output_never_replaces_a_file_that_was_read(cli, line, name):
    status, out, err = cli(line, "--output", name)
    assert (status, out, "choose another file" in err) == (2, "", True)
    assert {name: Path(name).read_text() for name in FILES} == FILES


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(("method", "name"), [("report", "page.html"), ("plot", "cost.png")])
def test_nor_does_python_through_a_link(link, method, name):
    link("quotes.csv", name)
    answer = gpusel.recommend("llama-8b", gpu="h200", price_list="quotes.csv")
    with pytest.raises(gpusel.GpuselError, match="has read it"):
        getattr(answer, method)(name)
    assert Path(name).read_text() == QUOTES


def test_one_refused_file_stops_the_others(cli):
    assert cli("plan plan.yaml --report page.html --output quotes.csv").status == 2
    assert not Path("page.html").exists()


def test_an_earlier_answer_is_replaced(cli):
    assert [cli("stack project --output project/answer.md").status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    ("name", "advice"), [("a.xlsx", "opens .csv"), ("a.HTML", "--report"), ("a.png", "--plot"), ("a.zip", ".json")]
)
def test_text_is_not_written_under_another_types_name(cli, name, advice):
    status, _, err = cli("recommend --model llama-8b --output", name)
    assert (status, advice in err, Path(name).exists()) == (2, True, False)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize(("name", "shown"), [(b"q\x1b[31m.csv", "x1b"), (b"q\xff.csv", "udcff")])
@pytest.mark.parametrize("suffix", ["csv", "md", "txt"])
def test_an_odd_path_is_escaped(cli, name, shown, suffix):
    Path(os.fsdecode(name)).write_text(QUOTES)
    line = f"recommend --model llama-8b --gpu h200 --output answer.{suffix} --price-list"
    assert cli(line, os.fsdecode(name)).status == 0
    text = Path(f"answer.{suffix}").read_text()
    assert (shown in text, "\x1b" in text) == (True, False)


@pytest.mark.parametrize(
    ("line", "status"),
    [("--help", 0), ("fit --model llama-8b --json", 0), ("fit --model llama-405b --gpu-count 1 --json", 1)],
)
def test_a_closed_pipe_changes_no_status(line, status):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "gpusel", *line.split()]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")
