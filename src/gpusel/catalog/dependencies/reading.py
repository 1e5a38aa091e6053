"""What the readers share: their findings so far, and the limits on what they follow."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from gpusel.catalog.dependencies.requirement import platform_in
from gpusel.catalog.files import read_text
from gpusel.errors import GpuselError
from gpusel.specs.software import Dependency, Project

MAX_FILES = 500
MAX_DEPENDENCIES = 20_000
MAX_INCLUDE_DEPTH = 20

_FENCE = re.compile(r"^```[\w-]* *$", re.MULTILINE)
_ODD_SPACES = str.maketrans({"\u00a0": " ", "\u200b": None, "\ufeff": None})

# These take their build from the index that they are installed from.
_BUILT_PER_INDEX = {"torch", "torchvision", "torchaudio"}


class Reading:
    def __init__(self, read_local_project: "Callable[[Reading, Path, tuple[str, ...]], None]") -> None:
        """`read_local_project` reads the pyproject.toml that `-e .[extras]` points at."""
        self.read_local_project = read_local_project
        self.dependencies: list[Dependency] = []
        self.constraints: list[Dependency] = []
        self.indexes: list[str] = []
        self.files: list[str] = []
        self.unread: list[str] = []
        self.has_text = False
        self.is_full = False
        self._opened: dict[str, set[object]] = {}

    def open(self, path: Path, purpose: object = None) -> str | None:
        """The text, or None if it has been read for this purpose already, which also ends include cycles."""
        real = os.path.realpath(path)
        if purpose in self._opened.get(real, ()):
            return None
        self._stay_within(len(self._opened) + 1, MAX_FILES, "dependency files")
        # What is pasted from a web page or a chat comes with fences and odd spaces.
        text = _FENCE.sub("", read_text(path).translate(_ODD_SPACES))
        self.has_text |= bool(text.strip())
        if real not in self._opened:
            self.files.append(str(path))
        self._opened.setdefault(real, set()).add(purpose)
        return text

    def add(self, found: Iterable[Dependency]) -> None:
        self.dependencies += found
        self.make_room(0)

    def make_room(self, more: int) -> None:
        self._stay_within(len(self.dependencies) + len(self.constraints) + more, MAX_DEPENDENCIES, "dependencies")

    def project(self) -> Project:
        """A constraint installs nothing, but it and the indexes say which build of a package is meant."""
        constraints = {each.name: each for each in self.constraints}
        platforms = set(filter(None, map(platform_in, self.indexes)))
        from_index = platforms.pop() if len(platforms) == 1 else None
        found = []
        for each in self.dependencies:
            if each.kind == "pip":
                limit = constraints.get(each.name, each)
                build = each.build or limit.build or (from_index if each.name in _BUILT_PER_INDEX else None)
                each = each._replace(build=build, version=each.version or limit.version)
            found.append(each)
        return Project(found, self.files, list(dict.fromkeys(self.unread)))

    def _stay_within(self, count: int, limit: int, what: str) -> None:
        if count > limit:
            self.is_full = True
            raise GpuselError(f"more than the limit of {limit:,} {what}; give the files of one project")
