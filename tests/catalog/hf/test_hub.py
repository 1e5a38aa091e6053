"""The real client and its cache, against a Hub of our own on the loopback address."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from checkpoints import LLAMA_LAYER, UNKNOWN, safetensors, sharded, tensors_of
from huggingface_hub import constants

from gpusel import get_model
from gpusel.catalog.hf.deadline import deadline_s
from gpusel.catalog.hf.hub import read_hub
from gpusel.errors import GpuselError


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        repo, _, rest = self.path[1:].partition("/resolve/")
        revision, _, file = rest.partition("/")
        self.server.asked.append((file, self.headers["Authorization"]))
        self.server.awake.wait()
        files = self.server.repos.get(repo, (401, "RepoNotFound"))
        if revision not in ("main", "a" * 40):
            files = self.server.repos.get(f"{repo}@{revision}", (404, "RevisionNotFound"))
        found = files.get(file, (404, "EntryNotFound")) if isinstance(files, dict) else files
        status, code = found if isinstance(found, tuple) else (200, "")
        self.body = found if isinstance(found, bytes) else json.dumps({} if status != 200 else found).encode()
        if file.endswith(".safetensors"):
            self.server.ranges.append(self.headers["Range"])
        self.send_response(status)
        self.send_header("X-Error-Code", code)
        self.send_header("X-Repo-Commit", ("a" if revision == "main" else "b") * 40)
        self.send_header("ETag", hashlib.sha256(self.body).hexdigest())
        self.send_header("Content-Length", str(len(self.body)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path, small):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.repos, server.asked, server.awake = {"org/tiny": {"config.json": small}}, [], threading.Event()
    server.ranges = []
    server.awake.set()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(constants, "ENDPOINT", url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", url + "/{repo_id}/resolve/{revision}/{filename}")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setenv("HF_TOKEN", "hf_test")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    read_hub.cache_clear()
    yield server
    server.awake.set()
    server.shutdown()
    server.server_close()
    read_hub.cache_clear()


def test_it_fetches_configs_and_headers_only_with_the_users_token(server, read):
    model = read_hub("org/tiny")
    assert model == read().replace(id="org/tiny", hub_id="org/tiny")
    files = ("config.json", "hf_quant_config.json", "model.safetensors.index.json", "model.safetensors")
    assert set(server.asked) == {(file, "Bearer hf_test") for file in files}
    assert server.ranges == ["bytes=0-100000"]


def test_it_finds_a_separate_quantisation_file(server):
    server.repos["org/tiny"]["hf_quant_config.json"] = {"quantization": {"quant_algo": "FP8"}}
    assert read_hub("org/tiny").precision == "fp8"


def test_it_says_when_that_file_could_not_be_checked(server):
    server.repos["org/tiny"]["hf_quant_config.json"] = (403, "")
    assert "hf_quant_config.json" in read_hub("org/tiny").caveats[0]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((403, "GatedRepo"), "is gated.*HF_TOKEN"),
        ((401, "RepoNotFound"), "was not found"),
        ((403, ""), "was refused.*403"),
        ((429, ""), "rate limit.*429.*HF_TOKEN"),
        ((503, ""), "unreachable.*503"),
        ({}, "has no config.json"),
        ({"adapter_config.json": {"base_model_name_or_path": "org/base"}}, "adapter.*org/base"),
        ({"config.json": {"model_type": "llama"}}, "org/other/config.json: .* required"),
    ],
)
def test_each_failure_has_its_own_message(server, answer, cause):
    server.repos["org/other"] = answer
    with pytest.raises(GpuselError, match=cause):
        read_hub("org/other")


def test_a_silent_hub_meets_the_deadline(server, monkeypatch):
    monkeypatch.setenv("HF_HUB_ETAG_TIMEOUT", "0.05")
    server.awake.clear()
    with pytest.raises(GpuselError, match=r"unreachable.*HF_HUB_ETAG_TIMEOUT above 0\.05"):
        read_hub("org/other")


def test_the_cache_answers_when_the_hub_does_not(server, monkeypatch):
    fetched = read_hub("org/tiny")
    server.repos["org/tiny"] = (503, "")
    read_hub.cache_clear()
    assert read_hub("org/tiny") == fetched

    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    read_hub.cache_clear()
    server.asked.clear()
    assert read_hub("org/tiny") == fetched
    with pytest.raises(GpuselError, match="HF_HUB_OFFLINE"):
        read_hub("org/other")
    assert server.asked == []


@pytest.mark.parametrize("name", ["a/b/c", "../etc", "org/a b", "org/a..b", "org/", "org/a@", "org/a@../b"])
def test_a_malformed_id_is_never_sent(server, name):
    with pytest.raises(GpuselError, match="not a Hugging Face id"):
        read_hub(name)
    assert server.asked == []


@pytest.mark.parametrize(("setting", "seconds"), [("30", 30), ("", 6), ("soon", 6), ("0", 6), ("1500000000", 6)])
def test_the_deadline_follows_the_clients_setting(monkeypatch, setting, seconds):
    monkeypatch.setenv("HF_HUB_ETAG_TIMEOUT", setting)
    assert deadline_s() == seconds


@pytest.mark.parametrize("name", ["org/tiny@v2", "https://huggingface.co/org/tiny/tree/v2"])
def test_a_revision(server, small, name):
    server.repos["org/tiny@v2"] = {"config.json": small | {"num_hidden_layers": 2}}
    model = get_model(name)
    assert (model.layer_count, model.hub_id, model.hub_revision) == (2, "org/tiny", "v2")
    assert get_model("org/tiny").layer_count == 4
    with pytest.raises(GpuselError, match="no branch, tag or commit 'v3'"):
        get_model("org/tiny@v3")


def test_an_unknown_architecture_is_inferred_and_its_headers_are_kept(server, small, monkeypatch):
    server.repos["org/new"] = {"config.json": small | UNKNOWN, **sharded(tensors_of([LLAMA_LAYER] * 4))}
    model = read_hub("org/new")
    assert (model.inferred, model.parameters, model.hub_id) == ("layers", 160_832, "org/new")
    assert model.measured_weight_bytes == 2 * 160_832
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    read_hub.cache_clear()
    assert read_hub("org/new") == model


def test_headers_that_are_refused_stop_only_an_unknown_architecture(server, small):
    server.repos["org/tiny"]["model.safetensors"] = (429, "")
    server.repos["org/new"] = {"config.json": small | UNKNOWN, "model.safetensors": (429, "")}
    assert read_hub("org/tiny").caveats == ()
    with pytest.raises(GpuselError, match=r"safetensors are needed.*429"):
        read_hub("org/new")


def test_a_known_familys_size_is_checked(server):
    server.repos["org/tiny"]["model.safetensors"] = safetensors(tensors_of([LLAMA_LAYER] * 5))
    assert "23.0% more" in read_hub("org/tiny").caveats[0]
