"""The support matrix, and the row that a name belongs to."""

import re
from fnmatch import translate
from functools import cache

from gpusel.catalog import names
from gpusel.catalog.yaml_file import read_data
from gpusel.specs.software import CUDA_LIBRARIES, Feature, Library, SupportMatrix


@cache
def matrix() -> SupportMatrix:
    file = read_data("software.yaml")
    return file.validate(SupportMatrix, file.data)


def package_name(name: str) -> str:
    """As PyPI compares names."""
    return re.sub(r"[-_.\s]+", "-", name).lower()


def library_of_package(package: str) -> str | None:
    exact, patterns = _packages()
    if package in exact:
        return exact[package]
    return next((id_ for id_, pattern in patterns.items() if pattern.match(package)), None)


def library_of_module(module: str) -> str | None:
    top, *rest = module.split(".")
    return _modules().get(".".join([top, *rest[:1]])) or _modules().get(top)


def library_of_repository(name: str) -> str | None:
    """A repository is often named for the project, not its package: TransformerEngine, flash-attention."""
    id_ = _spellings().get(names.spelling(name))
    row = matrix().libraries.get(id_ or "")
    return id_ if row and row.packages else None


def need_named(name: str) -> str | None:
    """The id of a library or a feature; None for a package that is tied to no vendor."""
    package = package_name(name)
    if package in matrix().portable:
        return None
    found = _spellings().get(names.spelling(name)) or library_of_package(package)
    if found is None:
        advice = "docs/software.md lists the names; for other software use cuda-only or custom-cuda."
        raise names.unknown("library or feature", name, _spellings(), advice)
    return found


def is_runtime(package: str) -> bool:
    return library_of_package(package) == CUDA_LIBRARIES or bool(_any_of(matrix().runtime).match(package))


def brings(library: str, package: str) -> bool:
    """Whether the library's CUDA build installs this package, beyond the runtime."""
    row = matrix().libraries[library]
    return bool(_any_of(row.brings or ()).match(package)) or any(
        library_of_package(package) == other or brings(other, package) for other in row.brings_too
    )


@cache
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns)) or "(?!)")


@cache
def _packages() -> tuple[dict[str, str], dict[str, re.Pattern[str]]]:
    rows = matrix().libraries.items()
    exact = {name: id_ for id_, row in rows for name in row.packages if "*" not in name}
    patterns = {id_: tuple(name for name in row.packages if "*" in name) for id_, row in rows}
    return exact, {id_: _any_of(found) for id_, found in patterns.items() if found}


@cache
def _modules() -> dict[str, str]:
    return {module: id_ for id_, row in matrix().libraries.items() for module in row.imports}


@cache
def _spellings() -> dict[str, str]:
    """Ids and aliases win over packages, so that `cuda` as a need is not conda's package of that name."""
    rows: dict[str, Library | Feature] = {**matrix().libraries, **matrix().features}
    # A vendor's prefix is not part of a spelling, and what is left of nvidia-smi and amdsmi is the same.
    packages = {
        names.spelling(name): id_ for name, id_ in _packages()[0].items() if not name.startswith(("nvidia", "amd"))
    }
    return packages | names.index({id_: (row.name, *row.aliases) for id_, row in rows.items()})
