import json
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from gpusel.cli import run

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def prose(self):
        """Standard output without its line breaks."""
        return " ".join(self.out.split())


@pytest.fixture(autouse=True, scope="session")
def _same_everywhere(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("GPUSEL_CATALOG", raising=False)
        patch.setenv("GPUSEL_TODAY", "2026-12-25")
        patch.setenv("GPUSEL_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("COLUMNS", "80")
        yield


@pytest.fixture
def cli(capsys):
    """Runs `gpusel` with a command line, or with its arguments one by one."""

    def invoke(line, *more):
        status = run([*shlex.split(line), *map(str, more)])
        return Outcome(status, *capsys.readouterr())

    return invoke


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The optional folder of reference configs and measurements beside the repository."""
    folder = ROOT.parent / "shared"
    if not (folder / "models" / "truth.csv").is_file():
        pytest.skip("no reference data beside the repository")
    return folder
