"""From a project's dependencies to the libraries that it really needs.

A frozen environment lists all that its CUDA builds installed. Those packages go away when the parent is
installed for another platform, so the parent is judged and they are not.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gpusel.catalog import software
from gpusel.catalog.dependencies.requirement import parse_requirement, platform_in
from gpusel.errors import GpuselError
from gpusel.specs.rule import Platform
from gpusel.specs.software import CUSTOM_KERNELS, OTHER_PACKAGES, Dependency


class Need(NamedTuple):
    library: str  # or a feature
    package: str  # as the user knows it
    where: str | None = None
    build: Platform | None = None
    optional: bool = False
    cuda: tuple[int, int] | None = None  # the release that a `+cu` pin is built with


class Sorted(NamedTuple):
    needs: list[Need]
    brought: list[str]  # by a library that is judged in their place
    unchecked: list[str]


def sort_out(dependencies: list[Dependency]) -> Sorted:
    libraries = {each: _library(each) for each in dependencies}
    parents = {
        each.name: library
        for each, library in libraries.items()
        if library and each.kind in ("pip", "conda") and _row_brings(library) and not each.optional
    }
    below_parents = _descendants(parents, dependencies)
    parent_libraries = set(parents.values())
    found = Sorted([], [], [])
    for each, library in libraries.items():
        if library and _was_brought(each, parent_libraries, below_parents):
            found.brought.append(each.name)
            continue
        if library:
            found.needs.append(_need(each, library))
        elif each.name not in software.matrix().portable:
            found.unchecked.append(each.name)
        found.needs.extend(() if each.via else _extras(each))
    needed = {need.package for need in found.needs}
    return Sorted(found.needs, sorted(set(found.brought) - needed), sorted(set(found.unchecked) - needed))


def named_needs(name: str) -> list[Need]:
    """What a name in `needs` means. It may be written as a requirement, as in `jax[cuda12]`."""
    if re.search(r"[\[=<>@/]", name):
        try:
            dependency = parse_requirement(name, "")
        except ValueError as error:
            raise GpuselError(str(error)) from None
        found = sort_out([dependency] if dependency else [])
        if found.needs or not found.unchecked:
            return found.needs
        name = found.unchecked[0]
    package, library = software.package_name(name), software.need_named(name)
    return [_need(Dependency(package, "", build=platform_in(package)), library)] if library else []


def _library(each: Dependency) -> str | None:
    if each.kind == "kernels":
        return CUSTOM_KERNELS[each.build or "cuda"]
    if each.kind == "import":
        return software.library_of_module(each.name)
    id_ = software.library_of_package(each.name)
    if each.from_url:
        id_ = id_ or software.library_of_repository(each.name)
    if id_ is None:
        # conda builds many portable packages with CUDA where the environment has it.
        return OTHER_PACKAGES[each.build] if each.build and not (each.kind == "conda" and each.frozen) else None
    row = software.matrix().libraries[id_]
    if (other := row.namesake) and other.package == each.name:
        return id_ if each.from_url or each.version == other.our_version else None
    major = (each.version or "").partition(".")[0]
    return row.becomes.get(each.subdirectory or major, id_)


def _row_brings(library: str) -> bool:
    return software.matrix().libraries[library].brings is not None


def _descendants(parents: Iterable[str], dependencies: list[Dependency]) -> set[str]:
    """The parents, and all that a compiled file says they led to."""
    children = defaultdict(list)
    for each in dependencies:
        for parent in each.via or ():
            children[parent].append(each.name)
    found, waiting = set(parents), list(parents)
    while waiting:
        new = set(children[waiting.pop()]) - found
        found |= new
        waiting += new
    return found


def _was_brought(each: Dependency, parents: set[str], below_parents: set[str]) -> bool:
    if each.kind not in ("pip", "conda") or each.via == ():
        return False
    is_runtime = software.is_runtime(each.name)
    if each.via:
        return (any if is_runtime else all)(parent in below_parents for parent in each.via)
    if is_runtime:
        # With conda, people name the toolkit themselves to choose their framework's build.
        return bool(parents) and (each.pinned or each.kind == "conda")
    return each.frozen and any(software.brings(parent, each.name) for parent in parents)


def _need(each: Dependency, library: str) -> Need:
    where = f"{each.where}, via {', '.join(each.via)}" if each.via else each.where
    package = each.name.partition(".")[0] if each.kind == "import" else each.name
    if each.kind == "import" and each.name in software.matrix().libraries[library].imports:
        package = each.name
    build = each.build or ("rocm" if each.name.startswith("amd-") else None)
    tag = re.search(r"\+cu(\d\d)(\d)", each.version or "")
    return Need(library, package, where, build, each.optional, (int(tag[1]), int(tag[2])) if tag else None)


def _extras(each: Dependency) -> Iterator[Need]:
    """An extra that is named for a library installs it: `axolotl[flash-attn]`."""
    for extra in each.extras:
        if library := software.library_of_repository(extra):
            yield Need(library, f"{each.name}[{extra}]", each.where, optional=each.optional)
