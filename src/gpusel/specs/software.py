"""The support matrix, and the dependencies that are checked against it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar

from pydantic import Field

from gpusel.specs.base import Frozen, FrozenDict, Spec
from gpusel.specs.gpu import Rate
from gpusel.specs.rule import Platform

Level = Literal["native", "limited", "port", "rework", "unknown", "none"]

T = TypeVar("T")

CUSTOM_KERNELS: dict[Platform, str] = {"cuda": "custom-cuda", "rocm": "custom-hip"}
OTHER_PACKAGES: dict[Platform, str] = {"cuda": "other-cuda", "rocm": "other-rocm"}
CUDA_LIBRARIES = "cuda-libraries"


class Cell(NamedTuple):
    level: Level
    verified: bool
    instead: str | None = None
    limit: str | None = None


class Namesake(Spec):
    package: str
    our_version: str


class Library(Spec):
    """The keys are explained at the top of data/software.yaml."""

    name: str
    aliases: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()
    brings: tuple[str, ...] | None = None
    brings_too: tuple[str, ...] = ()
    becomes: Frozen[str, str] = Field(default_factory=FrozenDict)
    namesake: Namesake | None = None
    support: Frozen[str, Level]
    instead: Frozen[str, str] = Field(default_factory=FrozenDict)
    limits: Frozen[str, str] = Field(default_factory=FrozenDict)
    unverified: tuple[str, ...] = ()
    note: str | None = None
    sources: tuple[str, ...] = ()

    def cell(self, vendor: str, architecture: str) -> Cell:
        def pick(by_key: Mapping[str, T]) -> T | None:
            return by_key.get(architecture, by_key.get(vendor))

        level = pick(self.support) or "unknown"
        verified = vendor not in self.unverified and architecture not in self.unverified
        if level == "native":
            return Cell(level, verified)
        return Cell(level, verified, pick(self.instead), pick(self.limits))


class Feature(Spec):
    """Met by a GPU that has this rate, or one of these kinds of partitioning."""

    name: str
    aliases: tuple[str, ...] = ()
    rate: Rate | None = None
    partitioning: tuple[str, ...] = ()
    instead: Frozen[str, str] = Field(default_factory=FrozenDict)  # by the partitioning that it does have


class SupportMatrix(Spec):
    architectures: Frozen[str, tuple[str, ...]]  # by vendor, oldest first
    oldest_cuda: Frozen[str, tuple[int, int]]  # that has kernels for an architecture
    libraries: Frozen[str, Library]
    runtime: tuple[str, ...]
    features: Frozen[str, Feature]
    portable: frozenset[str]
    terms: Frozen[str, tuple[tuple[str, str], ...]]  # by topic: CUDA's name and ROCm's
    sources: Frozen[str, str]


class Dependency(NamedTuple):
    """One thing that a project uses. URLs are never kept, since they often hold a token."""

    name: str  # a normalised package name, a module, or a label for kernels
    where: str
    kind: Literal["pip", "conda", "import", "kernels"] = "pip"
    version: str | None = None  # the pinned one, or the lowest allowed
    pinned: bool = False
    extras: tuple[str, ...] = ()
    build: Platform | None = None
    from_url: bool = False
    subdirectory: str | None = None
    optional: bool = False  # in an extra or a group, or imported under a condition
    frozen: bool = False  # in a file that lists a whole environment
    via: tuple[str, ...] | None = None  # what a compiled file says needs it; empty if it was asked for


class Project(NamedTuple):
    dependencies: list[Dependency]
    files: list[str]
    unread: list[str]  # what may name more dependencies, and why it was not read
