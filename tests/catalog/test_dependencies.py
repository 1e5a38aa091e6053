import pytest
from hypothesis import given
from hypothesis import strategies as st

from gpusel import GpuselError
from gpusel.catalog.dependencies import folder, read_project, reading
from gpusel.catalog.dependencies.requirement import parse_requirement


@pytest.fixture
def read(tmp_path):
    """Writes files, and reads the first of them, or the one named."""

    def write_and_read(files, start=None, encoding="utf-8"):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode(encoding))
        return read_project([tmp_path / (start or next(iter(files)))])

    return write_and_read


def names(project, **wanted):
    return [d.name for d in project.dependencies if all(getattr(d, k) == v for k, v in wanted.items())]


@pytest.mark.parametrize(
    ("line", "name", "version", "build"),
    [
        ("TensorRT_LLM", "tensorrt-llm", None, None),
        ("torch == 2.4.0+cu121", "torch", "2.4.0+cu121", "cuda"),
        ("torch==2.6.0+rocm6.2.4", "torch", "2.6.0+rocm6.2.4", "rocm"),
        ("torch (>=1.9.*, <3)", "torch", "1.9.*", None),
        ("jax[cuda12_pip]", "jax", None, "cuda"),
        ("git+https://github.com/NVIDIA/TensorRT-LLM.git@v1.0", "tensorrt-llm", None, None),
        ("git+ssh://git@github.com/ROCm/flash-attention@feature/x", "flash-attention", None, "rocm"),
        ("git+https://example.org/a/b.git#egg=flash_attn&subdirectory=hopper", "flash-attn", None, None),
        ("https://example.org/NVIDIA/apex/archive/main.zip", "apex", None, None),
        ("https://example.org/flash_attn-2.6.3%2Bcu123-cp310-linux.whl", "flash-attn", "2.6.3+cu123", "cuda"),
        ("wheels\\tensorrt_llm-0.17.0-cp312-linux.whl", "tensorrt-llm", "0.17.0", None),
        ("idna @ file:///builds/cuda12/idna_166/work", "idna", None, None),
        ("barracuda", "barracuda", None, None),
    ],
)
def test_a_requirement(line, name, version, build):
    found = parse_requirement(line, "")
    assert (found.name, found.version, found.build) == (name, version, build)


@pytest.mark.parametrize(
    ("marker", "kept"),
    [
        ("sys_platform == 'win32'", False),
        ("platform_system != 'Linux'", False),
        ("python_version < '3'", False),
        ("platform_machine == 'aarch64' and python_version < '3.10'", True),
        ("extra == 'gpu'", True),
        ("not a marker", True),
    ],
)
def test_markers_are_judged_for_any_linux_server(marker, kept):
    assert (parse_requirement(f"tensorrt; {marker}", "") is not None) == kept


@given(st.text("torch-=<>[]@;#:/.+%&\\ 12\"'", max_size=30))
def test_any_line_is_read_or_refused(line):
    try:
        found = parse_requirement(line, "here")
    except ValueError as error:
        assert "is not a requirement" in str(error)
    else:
        assert found is None or found.where == "here"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(read, encoding):
    text = "```\r\n# café\r\nvllm\u00a0==0.8 \\\r\n  --hash=sha256:ab\r\n\r\n\ttensorrt  # why\r\n```"
    found = read({"requirements.txt": text}, encoding=encoding)
    assert [(d.name, d.where.rpartition(" ")[2]) for d in found.dependencies] == [
        ("vllm", "3"),
        ("tensorrt", "6"),
    ]


def test_includes_are_relative_to_their_file_and_cycles_end(read):
    files = {"a.txt": "-r sub/b.txt\none", "sub/b.txt": "--requirement=../a.txt\n-rc.txt", "sub/c.txt": "two"}
    assert names(read(files)) == ["two", "one"]


def test_a_constraint_installs_nothing_but_picks_the_build(read):
    found = read({"a.txt": "-c pins.txt\ntorch", "pins.txt": "tensorrt==10\ntorch==2.4+cu121"})
    assert [(d.name, d.build) for d in found.dependencies] == [("torch", "cuda")]


def test_an_index_picks_the_build_of_torch_alone(read):
    found = read({"a.txt": "--index-url https://download.pytorch.org/whl/rocm6.2\ntorch\nnumpy"})
    assert names(found, build="rocm") == ["torch"]


def test_a_remote_include_is_reported_and_not_fetched(read):
    assert "line 1 includes a URL" in read({"a.txt": "-r https://example.org/r.txt"}).unread[0]


def test_an_editable_project_brings_the_extras_asked_for(read):
    project = '[project]\nname="me"\n[project.optional-dependencies]\ntrt=["tensorrt"]\ndev=["me[trt]","ruff"]'
    found = read({"a.txt": "-e .[trt]", "pyproject.toml": project})
    assert (names(found, optional=False), names(found, optional=True)) == (["tensorrt"], ["ruff"])


@pytest.mark.parametrize(
    "text",
    [
        "Package  Version\n-------- -------\ntensorrt 10.1\n",
        "# $ conda create --name <env> --file <this file>\ntensorrt=10.1=pypi_0\n",
        "# Name   Version   Build  Channel\ntensorrt   10.1   pypi_0   pypi\n",
        "@EXPLICIT\nhttps://example.org/linux-64/tensorrt-10.1-h1_0.conda\n",
    ],
)
def test_the_listings_of_pip_and_conda(read, text):
    assert [(d.name, d.version) for d in read({"a.txt": text}).dependencies] == [("tensorrt", "10.1")]


def test_via_comments(read):
    text = "a==1\n  # via\n  #   -r r.in\n  #   b\nb==1  # via A_x, c\nc==1\n  # via me (pyproject.toml)\nd==1"
    assert [d.via for d in read({"a.txt": text}).dependencies] == [(), ("a-x", "c"), (), ()]


def test_pyproject_tables(read):
    text = """
    [project]
    dependencies = ["vllm>=0.8", "pywin32; os_name == 'nt'"]
    optional-dependencies = {trt = ["tensorrt"]}
    [dependency-groups]
    dev = ["pytest", {include-group = "other"}]
    [tool.poetry.dependencies]
    torch = [{version = "2.4.0+cu121", platform = "linux"}, {version = "^2.4", platform = "darwin"}]
    cupy = {version = "*", optional = true}
    apex = {git = "https://github.com/ROCm/apex.git"}
    [tool.poetry.group.bench.dependencies]
    pynvml = "~11"
    """
    found = read({"pyproject.toml": text})
    assert names(found, optional=False) == ["vllm", "torch", "apex"]
    assert names(found, optional=True) == ["tensorrt", "pytest", "cupy", "pynvml"]
    assert (names(found, build="cuda"), names(found, build="rocm")) == (["torch"], ["apex"])


def test_dynamic_dependencies_are_followed_or_reported(read):
    dynamic = '[project]\ndynamic = ["dependencies"]\n'
    assert read({"pyproject.toml": dynamic}).unread
    pointer = '[tool.setuptools.dynamic]\ndependencies = {file = ["deps.txt"]}'
    assert names(read({"pyproject.toml": dynamic + pointer, "deps.txt": "tensorrt"})) == ["tensorrt"]


def test_an_environment_has_conda_and_pip_parts(read):
    text = "dependencies:\n- pytorch::pytorch=2.4=py3.11_cuda12.1_0\n- pip:\n  - -r more.txt\n  - vllm\n"
    found = read({"environment.yml": text, "more.txt": "tensorrt"})
    assert names(found, kind="pip") == ["tensorrt", "vllm"]
    assert names(found, kind="conda", build="cuda") == ["pytorch"]


def test_setup_files_are_read_and_never_run(read, tmp_path):
    script = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    script += "R = ['tensorrt']\nsetup(install_requires=R, extras_require=f())"
    found = read({"setup.py": script})
    assert names(found) == ["tensorrt"]
    assert "extras_require" in found.unread[0]
    assert not (tmp_path / "ran").exists()
    assert read({"setup.py": "R = []\nR.append('tensorrt')\nsetup(install_requires=R)"}).unread
    assert names(read({"Setup.CFG": "[options]\ninstall_requires =\n  cupy  # why\n"})) == ["cupy"]


def test_a_folder_skips_what_is_not_the_project(read):
    files = {
        "requirements/gpu.txt": "vllm",
        "csrc/a.cu": "",
        "csrc/a.hip": "",
        "app.py": "import os, pycuda.driver as drv\nimport apex\ntry:\n    from numba import jit, cuda\n",
        "apex/__init__.py": "",
        "docs/requirements.txt": "not a requirement at all",
        "py311/pyvenv.cfg": "",
        "py311/lib/requirements.txt": "tensorrt",
        ".cache/k.cuh": "",
        "node_modules/x/requirements.txt": "tensorrt",
    }
    found = read(files, start=".")
    assert names(found) == ["vllm", ".cu code", "pycuda.driver", "numba.cuda"]
    assert names(found, optional=True) == ["numba.cuda"]
    assert "requirements.txt, line 1" in found.unread[0]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "torch\nplease install cuda", "line 2: 'please install cuda' is not a requirement"),
        ("a.txt", "-r gone.txt", "line 1: it includes 'gone.txt', but there is no such file"),
        ("a.txt", "- torch", "is not an option"),
        ("a.txt", " \n", "is empty"),
        ("a.txt", "a" * 3000, "longer than the limit"),
        ("a.txt", "a\n" * 20_001, "limit of 20,000 dependencies"),
        ("pyproject.toml", "[project", "not valid TOML"),
        ("pyproject.toml", "[project]\ndependencies = 'torch'", "project.dependencies: expected a list"),
        ("environment.yml", "services: {}", "expected a conda environment"),
        ("environment.yml", "dependencies:\n- {a: b}", "line 2"),
        ("uv.lock", "", "not a type of file that gpusel reads"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files_name_the_cause(read, name, text, message):
    with pytest.raises(GpuselError, match=message):
        read({name: text})


def test_limits_on_includes_and_folders(read, monkeypatch):
    with pytest.raises(GpuselError, match="nested deeper"):
        read({f"requirements{n}.txt": f"-r requirements{n + 1}.txt" for n in range(25)})
    monkeypatch.setattr(reading, "MAX_FILES", 10)
    with pytest.raises(GpuselError, match="limit of 10 dependency files"):
        read({}, start=".")
    monkeypatch.setattr(folder, "MAX_ENTRIES", 10)
    with pytest.raises(GpuselError, match="limit of 10 files"):
        read({}, start=".")


def test_a_folder_with_nothing_to_read(read):
    with pytest.raises(GpuselError, match="holds no Python"):
        read({"notes.md": "hello"}, start=".")


@pytest.mark.parametrize(
    "line",
    [
        "--pre -r base.txt",
        "-r base.txt --pre",
        "--extra-index-url https://example.org/simple -rbase.txt",
        "--no-binary=:all: --requirement=base.txt",
        "--some-new-option 3 -r base.txt",
        "--pre tensorrt-llm",
        "tensorrt-llm --config-settings a=b --hash=sha256:00",
    ],
)
def test_no_option_hides_the_rest_of_its_line(read, line):
    project = read({"requirements.txt": f"{line}\nvllm\n", "base.txt": "tensorrt-llm\n"})
    assert names(project) == ["tensorrt-llm", "vllm"]
    assert ["--some-new-option 3" in text for text in project.unread] == [True] * ("new" in line)


PIXI = """
[{0}dependencies]
pytorch = {{version = "2.6.*", build = "cuda126*"}}
[{0}pypi-dependencies]
tensorrt-llm = "*"
[{0}target.linux-64.pypi-dependencies]
vllm = ">=0.8"
[{0}target.osx-arm64.pypi-dependencies]
mlx = "*"
[{0}feature.train.target.linux-64.dependencies]
deepspeed = "*"
"""


@pytest.mark.parametrize(("name", "table"), [("pyproject.toml", "tool.pixi."), ("pixi.toml", "")])
def test_pixi(read, name, table):
    project = read({name: PIXI.format(table)}, start=".")
    assert names(project, optional=False) == ["pytorch", "tensorrt-llm", "vllm"]
    assert (names(project, optional=True), names(project, build="cuda")) == (["deepspeed"], ["pytorch"])


def test_another_tools_dependencies_are_read_or_reported(read):
    project = read({"pyproject.toml": '[tool.hatch.envs.gpu]\ndependencies=["vllm"]\n[tool.x]\ndependencies=["a"]'})
    assert names(project, optional=True) == ["vllm"]
    assert ["tool.x.dependencies" in text for text in project.unread] == [True]
