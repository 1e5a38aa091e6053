"""Whether a user's software runs on a GPU, what stands in the way, and what replaces it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from gpusel.advisor.software.needs import Need, named_needs, sort_out
from gpusel.catalog.dependencies import read_project
from gpusel.catalog.dependencies.requirement import without_urls
from gpusel.catalog.files import PathLike
from gpusel.catalog.software import is_runtime, matrix
from gpusel.specs.base import Spec
from gpusel.specs.gpu import GPU, UNVERIFIED
from gpusel.specs.rule import PLATFORM_NAMES, PLATFORM_OF, Platform
from gpusel.specs.software import Cell, Feature, Level, Library
from gpusel.text import listed, plural

Readiness = Literal["ready", "porting", "blocked"]

_MEANING: dict[Level, tuple[Readiness, str]] = {
    "native": ("ready", "should run"),
    "limited": ("ready", "runs with a limit"),
    "port": ("porting", "needs another build"),
    "rework": ("porting", "needs changes to your code"),
    "unknown": ("porting", "may not run"),
    "none": ("blocked", "does not run"),
}
_MOST_NAMED = 3


class SoftwareFinding(Spec):
    package: str
    library: str
    support: Level
    verdict: Readiness
    verified: bool
    optional: bool = False
    reason: str
    replacement: str | None = None
    where: str | None = None

    @property
    def is_hardware(self) -> bool:
        return self.library in matrix().features

    @property
    def has_caveat(self) -> bool:
        return self.support != "native" or self.replacement is not None

    def __str__(self) -> str:
        doubt = "" if self.verified else " (unverified)"
        return f"{self.reason}{doubt}" + (f"; use {self.replacement}" if self.replacement else "")


class StackRow(Spec):
    gpu: str
    verdict: Readiness
    verified: bool
    findings: tuple[SoftwareFinding, ...]


@dataclass(frozen=True)
class Stack:
    needs: dict[str, list[Need]]  # by library or feature
    named: Sequence[str] = ()
    paths: Sequence[str] = ()
    files: Sequence[str] = ()
    brought: Sequence[str] = ()
    unchecked: Sequence[str] = ()
    unread: Sequence[str] = ()
    _found: dict[GPU, list[SoftwareFinding]] = field(default_factory=dict, repr=False, compare=False)

    def findings(self, gpu: GPU) -> list[SoftwareFinding]:
        """The worst first. What is known to run as it is gives none."""
        if gpu not in self._found:
            found = [_finding(id_, needs, gpu) for id_, needs in self.needs.items()]
            worth_saying = [each for each in found if each.has_caveat or not each.verified]
            self._found[gpu] = sorted(worth_saying, key=lambda each: -_rank(each.verdict))
        return self._found[gpu]

    def row(self, gpu: GPU) -> StackRow:
        findings = self.findings(gpu)
        verdict = findings[0].verdict if findings else "ready"
        if verdict == "blocked":
            verified = any(each.verified for each in findings if each.verdict == verdict)
        else:
            doubtful = [each for each in findings if not each.verified and each.verdict == verdict]
            knows_none = self.unchecked and not self.needs
            verified = not (doubtful or self.unread or knows_none)
        return StackRow(gpu=gpu.id, verdict=verdict, verified=verified, findings=tuple(findings))

    @property
    def platform(self) -> Platform | None:
        """The one that the stack is built for, if its pins agree."""
        builds = {need.build for needs in self.needs.values() for need in needs if need.build}
        return builds.pop() if len(builds) == 1 else None

    @property
    def presumed(self) -> list[str]:
        """Those that a parent brought, but that the user's own code could well be calling too."""
        return [package for package in self.brought if not is_runtime(package)]

    @property
    def gaps(self) -> str:
        """What was not checked, in a phrase; empty if all was."""
        parts = [plural(len(self.unchecked), "unknown package")] if self.unchecked else []
        parts += [f"{plural(len(self.unread), 'input')} that could not be read"] if self.unread else []
        return f"{listed(parts)} went unchecked" if parts else ""

    @property
    def assumptions(self) -> dict[str, Any]:
        given = {"needs": list(self.named), "requirements": list(self.paths)}
        return {option: value for option, value in given.items() if value}


def read_stack(paths: Sequence[PathLike], named: Sequence[str]) -> Stack:
    needs = [need for name in named for need in named_needs(name)]
    project = read_project(paths)
    found = sort_out(project.dependencies)
    return Stack(
        _by_library(needs + found.needs),
        list(dict.fromkeys(without_urls(name) for name in named)),
        [str(path) for path in paths],
        project.files,
        found.brought,
        found.unchecked,
        project.unread,
    )


def _by_library(needs: list[Need]) -> dict[str, list[Need]]:
    """A library is optional only if every use of it is."""
    required = {need.library for need in needs if not need.optional}
    grouped: dict[str, list[Need]] = {}
    for need in needs:
        if not (need.optional and need.library in required):
            grouped.setdefault(need.library, []).append(need)
    return grouped


def _rank(verdict: Readiness) -> int:
    return get_args(Readiness).index(verdict)


def _finding(id_: str, needs: list[Need], gpu: GPU) -> SoftwareFinding:
    if id_ in matrix().features:
        return _hardware_finding(id_, matrix().features[id_], gpu)
    platform = PLATFORM_OF.get(gpu.vendor)
    builds = {need.build for need in needs if need.build}
    cell = _cell(matrix().libraries[id_], gpu)
    if cell.level == "port" and builds == {platform}:
        cell = cell._replace(level="native", instead=None, limit=None)  # they have the port already
    verdict, phrase = _MEANING[cell.level]
    if verdict == "ready" and platform and builds and platform not in builds:
        needs = [need for need in needs if need.build]
        phrase = f"is pinned to a {PLATFORM_NAMES[builds.pop()]} build"
        cell = cell._replace(instead=f"the {PLATFORM_NAMES[platform]} build")
    oldest = matrix().oldest_cuda.get(gpu.architecture)
    if verdict == "ready" and oldest and (old := [need for need in needs if need.cuda and need.cuda < oldest]):
        needs, verdict, phrase = old, "porting", "is pinned to a CUDA build that is older than this GPU"
        cell = cell._replace(verified=False, instead="a build for CUDA {}.{} or later".format(*oldest))
    package, *others = dict.fromkeys(need.package for need in needs)
    optional = needs[0].optional
    subject = ("the optional " if optional else "") + package + _along_with(others)
    return SoftwareFinding(
        package=package,
        library=id_,
        support=cell.level,
        # What is optional can be left out, which is work but no bar.
        verdict="porting" if optional and verdict == "blocked" else verdict,
        verified=cell.verified,
        optional=optional,
        reason=f"{subject} {phrase}" + (f": {cell.limit}" if cell.limit else ""),
        replacement=cell.instead,
        where=next((need.where for need in needs if need.where), None),
    )


def _along_with(others: list[str]) -> str:
    return f" (with {listed(others, most=_MOST_NAMED)})" if others else ""


def _cell(library: Library, gpu: GPU) -> Cell:
    """Beyond the matrix, the vendor's newest architecture stands in, and nothing is verified."""
    known = matrix().architectures
    for vendor, architectures in known.items():
        if gpu.architecture in architectures:
            return library.cell(vendor, gpu.architecture)
    if gpu.vendor in known:
        cells = [library.cell(gpu.vendor, architecture) for architecture in known[gpu.vendor]]
        runs_on_some = any(cell.level != "none" for cell in cells)
        level = "unknown" if cells[-1].level == "none" and runs_on_some else cells[-1].level
        return cells[-1]._replace(level=level, verified=False)
    # A third vendor: what one of the two cannot run is tied to the other.
    tied = any(all(library.cell(v, a).level == "none" for a in known[v]) for v in known)
    return Cell("none" if tied else "unknown", verified=False)


def _hardware_finding(id_: str, feature: Feature, gpu: GPU) -> SoftwareFinding:
    if feature.rate:
        has, verified = feature.rate in gpu.dense_tflops, True
    else:
        has = gpu.partitioning in feature.partitioning
        # A user who describes a GPU may simply not have said.
        unsaid = gpu.partitioning is None and gpu.is_custom
        verified = not unsaid and UNVERIFIED not in gpu.source_of("partitioning")
    return SoftwareFinding(
        package=id_,
        library=id_,
        support="native" if has else "none",
        verdict="ready" if has else "blocked",
        verified=verified,
        reason=f"the GPU {'should have' if has else 'has no'} {feature.name}",
        replacement=None if has else feature.instead.get(gpu.partitioning or ""),
    )
