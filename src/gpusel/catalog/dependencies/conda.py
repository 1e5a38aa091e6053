"""environment.yml, with its conda and pip parts."""

from pathlib import Path

from gpusel.catalog.dependencies.conda_spec import parse_conda
from gpusel.catalog.dependencies.reading import Reading
from gpusel.catalog.dependencies.requirements import RequirementLine, mark_frozen, read_lines
from gpusel.catalog.yaml_file import YamlFile, parse_yaml
from gpusel.errors import KeyPath


def read_environment(reading: Reading, path: Path) -> None:
    text = reading.open(path)
    if text is None:
        return
    file = parse_yaml(text, str(path))
    if not isinstance(file.data, dict) or "dependencies" not in file.data:
        raise file.error((), "expected a conda environment, with a dependencies list at the top")
    entries = _listed(file, file.data["dependencies"], ("dependencies",))
    reading.make_room(len(entries))
    found = []
    for key, entry in entries:
        if isinstance(entry, dict) and list(entry) == ["pip"]:
            items = _listed(file, entry["pip"], (*key, "pip"))
            lines = [RequirementLine(_line(file, at), _text(file, at, item), []) for at, item in items]
            read_lines(reading, path, lines)
        else:
            found.append(parse_conda(_text(file, key, entry), f"{path}, line {_line(file, key)}"))
    reading.add(mark_frozen(found))


def _listed(file: YamlFile, items: object, key: KeyPath) -> list[tuple[KeyPath, object]]:
    if not isinstance(items, list | None):
        raise file.error(key, "expected a list, with a dash before each package")
    return [((*key, n), item) for n, item in enumerate(items or []) if item is not None]


def _text(file: YamlFile, key: KeyPath, item: object) -> str:
    if not isinstance(item, str):
        raise file.error(key, "expected a package, or `pip:` with a list under it")
    return " ".join(item.split())


def _line(file: YamlFile, key: KeyPath) -> int:
    """An item reached through an alias has no line of its own."""
    return file.lines.get(key, file.lines.get(key[:1], 1))
