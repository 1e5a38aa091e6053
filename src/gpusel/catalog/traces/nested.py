"""Records whose figures lie at any depth."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any

Path = tuple[str, ...]

_DEEPEST = 6
_MAX_PATHS = 2000  # a record may use ids as keys


def paths_in(records: Iterable[Any]) -> list[Path]:
    """To every value that is not an object, in the order first met."""
    paths: dict[Path, None] = {}
    for record in records:
        if isinstance(record, dict):
            paths.update(dict.fromkeys(_leaves(record, ())))
        if len(paths) > _MAX_PATHS:
            break
    return sorted(paths, key=len)[:_MAX_PATHS]


def _leaves(record: dict[str, Any], above: Path) -> Iterator[Path]:
    for key, value in record.items():
        if not isinstance(value, dict):
            yield (*above, key)
        elif len(above) < _DEEPEST:
            yield from _leaves(value, (*above, key))


def title_of(path: Path) -> str:
    return ".".join(map(str, path))


def values_at(records: Sequence[Any], path: Path) -> list[Any]:
    """None for each record that lacks it."""
    values = list(records)
    for key in path:
        try:
            values = list(map(itemgetter(key), values))  # faster, where all have it
        except (LookupError, TypeError):
            values = [value.get(key) if isinstance(value, dict) else None for value in values]
    return values
