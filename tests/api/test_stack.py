import csv
import io

import pytest

import gpusel
from gpusel.catalog.gpus import built_in_gpu

TORCH = "torch==2.6.0\nnvidia-cublas-cu12==12.4.5.8\nnvidia-cudnn-cu12==9.1.0.70\nnvidia-nccl-cu12==2.21.5\n"
VLLM = TORCH + (
    "vllm==0.8.5\nxformers==0.0.29\ncupy-cuda12x==13.4\nflashinfer-python==0.2.5\ncuda-python==12.8\n"
    "nvidia-ml-py==12.570\nnvidia-cutlass-dsl==4.0\nnvidia-cudnn-frontend==1.12\nmsgspec==0.19\n"
)


def row(gpu, *paths, needs=None):
    return gpusel.stack(*paths, needs=needs, gpu=gpu).rows[0]


@pytest.fixture
def file(tmp_path):
    def write(text, name="requirements.txt"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("needs", "a100", "h200", "mi250x", "mi300x", "mi355x"),
    [
        ("vllm,transformers,numpy", "ready", "ready", "ready", "ready", "ready"),
        ("TensorRT_LLM", "ready", "ready", "blocked", "blocked", "blocked"),
        ("Flash Attention 2", "ready", "ready", "porting", "porting", "porting"),
        ("flash-attn==3.0.0b1", "blocked", "ready", "blocked", "porting", "porting"),
        ("sglang", "ready", "ready", "blocked", "ready", "ready"),
        ("custom-cuda", "ready", "ready", "porting", "porting", "porting"),
        ("tensorflow-rocm", "ready", "ready", "ready", "ready", "ready"),
        ("amdsmi", "porting", "porting", "ready", "ready", "ready"),
        ("nvidia-smi", "ready", "ready", "porting", "porting", "porting"),
        ("mig", "ready", "ready", "blocked", "blocked", "blocked"),
        ("partitions", "ready", "ready", "blocked", "ready", "ready"),
        ("fp8", "blocked", "ready", "blocked", "ready", "ready"),
        ("fp4", "blocked", "blocked", "blocked", "blocked", "ready"),
    ],
)
def test_needs(needs, a100, h200, mi250x, mi300x, mi355x):
    answer = gpusel.stack(needs=needs, gpu="a100-80gb,h200,mi250x,mi300x,mi355x")
    assert [each.verdict for each in answer.rows] == [a100, h200, mi250x, mi300x, mi355x]


def test_a_finding_names_the_package_its_place_and_its_replacement(file):
    (finding,) = row("mi300x", file("vllm\ntensorrt_llm==1.0")).findings
    assert (finding.package, finding.replacement) == ("tensorrt-llm", "vLLM or SGLang")
    assert finding.where.endswith("requirements.txt, line 2")
    assert str(finding) == str(row("mi300x", needs="tensorrt-llm").findings[0])


@pytest.mark.parametrize("text", [TORCH, VLLM])
def test_what_a_portable_parent_brought_is_no_lock_in(file, text):
    answer = gpusel.stack(file(text), gpu="mi300x")
    assert (answer.rows[0].verdict, answer.rows[0].findings) == ("ready", ())
    assert "nvidia-nccl-cu12" in answer.brought


@pytest.mark.parametrize(
    ("text", "package", "verdict"),
    [
        (VLLM + "tensorrt-cu12==10.9", "tensorrt-cu12", "blocked"),
        (VLLM + "pycuda==2025.1", "pycuda", "porting"),
        (VLLM + "cudf-cu12==25.2", "cudf-cu12", "porting"),
        (TORCH + "cupy-cuda12x==13.4", "cupy-cuda12x", "porting"),  # torch does not bring it
        ("vllm==0.8.5\nnvidia-cutlass-dsl==4.0", "nvidia-cutlass-dsl", "blocked"),  # written by hand
        ("torch\nnvidia-cudnn-cu12", "nvidia-cudnn-cu12", "porting"),
        ("nvidia-cublas-cu12==12.4.5.8", "nvidia-cublas-cu12", "porting"),
        ("mylib==1.0+cu118", "mylib", "porting"),
        ("axolotl[flash-attn]", "axolotl[flash-attn]", "porting"),
        ("git+https://github.com/NVIDIA/TransformerEngine.git@stable", "transformerengine", "porting"),
        ("git+https://github.com/NVIDIA/apex", "apex", "porting"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_cuda_dependency_is_never_waved_through(file, text, package, verdict):
    found = row("mi300x", file(text))
    assert (found.verdict, found.findings[0].package) == (verdict, package)


def test_a_compiled_file_says_who_asked(file):
    text = (
        "vllm==0.8\n  # via -r r.in\nmine==1\n  # via -r r.in\nray==2\n  # via vllm\n"
        "cuda-toolkit[cublas]==13\n  # via vllm\ncupy-cuda12x==13\n  # via "
    )
    assert row("mi300x", file(text + "ray")).verdict == "ready"
    assert row("mi300x", file(text + "-r r.in")).verdict == "porting"
    assert row("mi300x", file(text + "mine, ray")).findings[0].where.endswith("via mine, ray")


def test_an_import_shows_that_a_frozen_package_is_the_users_own(file, tmp_path):
    file(VLLM)
    file("import cupy as cp", "kernels.py")
    assert row("mi300x", tmp_path).findings[0].where.endswith("kernels.py, line 1")


def test_cu_files_are_custom_kernels(file, tmp_path):
    file("", "fused.cu")
    assert [row(gpu, tmp_path).verdict for gpu in ("h200", "mi300x")] == ["ready", "porting"]


def test_a_pin_to_one_build_is_a_reinstall_either_way(file):
    for build, gpu, other in [("cu121", "mi300x", "ROCm"), ("rocm6.2", "h200", "CUDA")]:
        found = row(gpu, file(f"torch==2.4.0+{build}"))
        assert (found.verdict, found.findings[0].replacement) == ("ready", f"the {other} build")


def test_conda_users_name_the_toolkit_for_their_framework(file):
    text = "dependencies: [pytorch, pytorch-cuda=12.1, cudatoolkit, cudnn]"
    assert row("mi300x", file(text, "environment.yml")).verdict == "ready"


def test_an_optional_dependency_is_work_but_no_bar(file):
    found = row("mi300x", file('[project.optional-dependencies]\ntrt = ["tensorrt"]', "pyproject.toml"))
    assert (found.verdict, found.findings[0].support) == ("porting", "none")


def test_unknown_packages_are_counted(file):
    answer = gpusel.stack(file("numpy\nmine\napex"), gpu="mi300x")  # PyPI's apex is not NVIDIA's
    assert answer.unchecked == ["apex", "mine"]
    assert "2 unknown packages went unchecked" in answer.summary
    assert not answer.rows[0].verified


@pytest.mark.parametrize(
    ("gpu", "needs", "verdict"),
    [
        ("rtx-pro-6000-server", "tensorrt-llm", "ready"),
        ("rtx-pro-6000-server", "flash-attn-3", "porting"),
        (built_in_gpu("mi355x").replace(id="next", architecture="cdna5"), "vllm", "ready"),
        (built_in_gpu("mi355x").replace(id="next", architecture="cdna5"), "tensorrt-llm", "blocked"),
        (built_in_gpu("h200-sxm").replace(id="other", vendor="acme", architecture="x"), "vllm", "porting"),
        ("mi300x", "nemo", "blocked"),
    ],
)
def test_what_no_source_covers_is_unverified(gpu, needs, verdict):
    found = row(gpu, needs=needs)
    assert (found.verdict, found.verified) == (verdict, False)
    assert "unverified" in str(found.findings[0])


def test_hardware_needs_follow_a_users_gpu():
    mine = built_in_gpu("h200-sxm").replace(id="mine", architecture="next", dense_tflops={"fp4": 4000})
    found = row(mine, needs=["fp4", "mig"])
    assert (found.verdict, found.verified) == ("ready", True)


def test_the_command(cli):
    outcome = cli("stack --needs tensorrt-llm")
    assert outcome.status == 0
    assert "blocked on all 7 AMD GPUs (tensorrt-llm)" in outcome.prose
    assert max(map(len, outcome.out.splitlines())) <= 80
    assert cli("stack --needs tensorrt-llm --vendor amd").status == 1
    (record,) = csv.DictReader(io.StringIO(cli("stack --needs tensorrt-llm --gpu mi300x --format csv").out))
    assert record["findings"] == "tensorrt-llm does not run; use vLLM or SGLang"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("stack", "nothing to check"),
        ("stack --needs tensort-llm", "did you mean tensorrt-llm"),
        ("stack --needs custom-cudaa", "did you mean custom-cuda"),
        ("stack no-such-file.txt", "no such file"),
    ],
)
def test_bad_input(cli, line, message):
    outcome = cli(line)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_a_password_in_a_url_is_never_printed(cli, file):
    good = cli("stack --json", file("git+https://me:hunter2@example.org/NVIDIA/apex.git"))
    unknown = cli("stack", file("vllm --mirror https://me:hunter2@example.org/simple"))
    bad = cli("stack", file("- https://me:hunter2@example.org/simple"))
    assert (good.status, "--mirror" in unknown.out, bad.status) == (0, True, 2)
    assert "hunter2" not in good.out + unknown.out + bad.err


def test_a_cuda_build_older_than_the_gpu_needs_replacing(tmp_path):
    (tmp_path / "requirements.txt").write_text("torch==2.1.0+cu118\n")
    old, new = gpusel.stack(tmp_path / "requirements.txt", gpu=["h100", "b200"]).rows
    assert (old.verdict, new.verdict) == ("ready", "porting")
    assert "12.8" in new.findings[0].replacement
