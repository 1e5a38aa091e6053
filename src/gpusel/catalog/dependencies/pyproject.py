"""pyproject.toml: the standard tables, and those of Poetry, pixi, uv, PDM, Hatch and setuptools. Also pixi.toml."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from gpusel.catalog.dependencies.conda_spec import parse_conda
from gpusel.catalog.dependencies.reading import Reading
from gpusel.catalog.dependencies.requirement import (
    applies,
    from_url,
    parse_requirement,
    platform_in,
    with_version,
)
from gpusel.catalog.dependencies.requirements import read_requirements
from gpusel.catalog.software import package_name
from gpusel.errors import GpuselError
from gpusel.specs.software import Dependency

T = TypeVar("T", list[Any], dict[str, Any])

_GROUPS = [("project", "optional-dependencies"), ("dependency-groups",), ("tool", "pdm", "dev-dependencies")]
_HATCH = ("tool", "hatch", "envs")
_PIXI_TABLES = ("dependencies", "host-dependencies", "build-dependencies", "run-dependencies", "pypi-dependencies")
_TOOLS_READ = ("poetry", "pixi", "uv", "pdm", "rye", "hatch", "setuptools")
_DYNAMIC = ("tool", "setuptools", "dynamic")


def read_pyproject(reading: Reading, path: Path, extras: tuple[str, ...] = ()) -> None:
    """`extras` are those that whoever points here asks for, which makes them required."""
    text = reading.open(path, extras or None)
    if text is None:
        return
    file = _File(path, text)
    if path.name.lower() == "pixi.toml":
        reading.add(_pixi(file, ()))
        return
    if not file.data.keys() & {"project", "tool", "build-system", "dependency-groups"}:
        raise GpuselError(f"{path} has no [project] or [tool.poetry] table; is it a pyproject.toml?")
    own_name = package_name(str(file.at(dict, "project").get("name", "")))
    for dependency in (*_standard(file, extras), *_poetry(file, extras), *_pixi(file, ("tool", "pixi"))):
        if dependency.name != own_name:
            reading.add([dependency])
    for index in (*file.at(list, "tool", "uv", "index"), *file.at(list, "tool", "poetry", "source")):
        reading.indexes.append(str(index.get("url") if isinstance(index, dict) else index))
    _dynamic(reading, file)
    reading.unread += _unread_tables(file)


class _File:
    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        try:
            self.data = tomllib.loads(text)
        except ValueError as error:
            raise GpuselError(f"{path}: not valid TOML: {error}") from None
        except RecursionError:
            raise GpuselError(f"{path}: not valid TOML: it is nested too deeply") from None

    def where(self, *keys: str) -> str:
        return f"{self.path}, {'.'.join(keys)}"

    def at(self, kind: type[T], *keys: str) -> T:
        """The list or table under these keys; an empty one if it is missing."""
        parent = self.at(dict, *keys[:-1]) if len(keys) > 1 else self.data
        found = parent.get(keys[-1], kind())
        if not isinstance(found, kind):
            raise GpuselError(f"{self.where(*keys)}: expected {'a list' if kind is list else 'a table'}")
        return found


def _standard(file: _File, extras: tuple[str, ...]) -> Iterator[Dependency]:
    optional: dict[tuple[str, ...], bool] = {
        ("project", "dependencies"): False,
        ("build-system", "requires"): False,
        ("tool", "uv", "dev-dependencies"): True,
        ("tool", "rye", "dev-dependencies"): True,
        ("tool", "flit", "metadata", "requires"): False,
    }
    for environment in file.at(dict, *_HATCH):
        optional |= {(*_HATCH, environment, key): True for key in ("dependencies", "extra-dependencies")}
    for table in _GROUPS:
        optional |= {(*table, group): package_name(group) not in extras for group in file.at(dict, *table)}
    sources = {package_name(name): source for name, source in file.at(dict, "tool", "uv", "sources").items()}
    for keys, is_optional in optional.items():
        for item in file.at(list, *keys):
            if isinstance(item, dict) and "include-group" in item:
                continue  # that group is read in its own turn
            try:
                found = parse_requirement(str(item).removeprefix("-e ").strip(), file.where(*keys))
            except ValueError as error:
                raise GpuselError(f"{file.where(*keys)}: {error}") from None
            if found:
                yield _sourced(found, sources.get(found.name))._replace(optional=is_optional)


def _poetry(file: _File, extras: tuple[str, ...]) -> Iterator[Dependency]:
    poetry = ("tool", "poetry")
    tables: list[tuple[str, ...]] = [(*poetry, "dependencies"), (*poetry, "dev-dependencies")]
    tables += [(*poetry, "group", group, "dependencies") for group in file.at(dict, *poetry, "group")]
    wanted = {package_name(str(name)) for extra in extras for name in file.at(list, *poetry, "extras", extra)}
    for keys in tables:
        is_main = keys == tables[0] or keys[3:4] == ("main",)
        for key, entry in file.at(dict, *keys).items():
            name = package_name(key)[:100]
            for choice in entry if isinstance(entry, list) else [entry]:
                terms = choice if isinstance(choice, dict) else {"version": choice}
                if terms.get("platform") not in ("darwin", "win32") and applies(str(terms.get("markers", ""))):
                    optional = not is_main or (bool(terms.get("optional")) and name not in wanted)
                    yield _table_entry(name, terms, file.where(*keys))._replace(optional=optional)


def _pixi(file: _File, root: tuple[str, ...]) -> Iterator[Dependency]:
    """A feature is optional. Its tables, like the workspace's, come again for each platform."""
    features = [(*root, "feature", name) for name in file.at(dict, *root, "feature")]
    for owner in (root, (*root, "package"), *features):
        platforms = [name for name in file.at(dict, *owner, "target") if not name.startswith(("osx", "win"))]
        scopes = [owner, *((*owner, "target", platform) for platform in platforms)]
        for keys in ((*scope, table) for scope in scopes for table in _PIXI_TABLES):
            for name, entry in file.at(dict, *keys).items():
                terms = entry if isinstance(entry, dict) else {"version": entry}
                if keys[-1] == "pypi-dependencies":
                    found = _table_entry(package_name(name)[:100], terms, file.where(*keys))
                    found = found._replace(build=found.build or platform_in(str(terms.get("index", ""))))
                else:
                    found = parse_conda(
                        f"{name} {terms.get('version', '')} {terms.get('build', '')}", file.where(*keys)
                    )
                yield found._replace(optional=owner in features)


def _unread_tables(file: _File) -> Iterator[str]:
    for tool, settings in file.at(dict, "tool").items():
        if tool not in _TOOLS_READ and isinstance(settings, dict):
            for key in settings:
                if key.endswith(("dependencies", "requirements")):
                    yield f"{file.where('tool', tool, key)} may name packages, but gpusel does not read that table"


def _table_entry(name: str, terms: dict[str, Any], where: str) -> Dependency:
    version = str(terms.get("version", ""))
    if version[:1].isdigit():
        version = f"=={version}"
    elif version.startswith(("^", "~")):
        version = ">=" + version.lstrip("^~=")
    found = with_version(version, where)
    listed = terms.get("extras")
    extras = tuple(package_name(str(extra)) for extra in listed) if isinstance(listed, list) else ()
    build = found.build or platform_in(" ".join([name, *extras]))
    return _sourced(found._replace(name=name, extras=extras, build=build), terms)


def _sourced(found: Dependency, source: object) -> Dependency:
    """Poetry and uv give a repository or a wheel apart from the name."""
    if not isinstance(source, dict) or not (url := source.get("git") or source.get("url") or source.get("path")):
        return found
    located = from_url(str(url), found.where)
    return found._replace(
        from_url=True,
        build=found.build or located.build,
        version=found.version or located.version,
        subdirectory=str(source.get("subdirectory", "")) or None,
    )


def _dynamic(reading: Reading, file: _File) -> None:
    dynamic = file.at(list, "project", "dynamic")
    if "dependencies" in dynamic and not file.at(dict, "tool", "poetry", "dependencies"):
        names = file.at(dict, *_DYNAMIC, "dependencies").get("file")
        if not names:
            reading.unread.append(f"{file.path} works its dependencies out when built, which gpusel does not do")
            names = []
        for name in names if isinstance(names, list) else [names]:
            read_requirements(reading, file.path.parent / str(name).replace("\0", ""))
    if "optional-dependencies" in dynamic:
        reading.unread.append(f"{file.path} works its extras out when built, which gpusel does not do")
