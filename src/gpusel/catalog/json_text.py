"""What the readers of users' JSON share."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from gpusel.errors import GpuselError
from gpusel.text import quoted


def without_conflicts(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An `object_pairs_hook`. Without it, a repeated key would quietly replace the first."""
    found = dict(pairs)
    if len(found) < len(pairs):
        for key, value in pairs:
            if found[key] is not value and repr(found[key]) != repr(value):
                raise KeyError(key)
    return found


@contextmanager
def refusing_odd_json(where: str, expected: str) -> Iterator[None]:
    """For text that is well formed and still cannot be used. A syntax error is left to the caller."""
    try:
        yield
    except json.JSONDecodeError:
        raise
    except KeyError as error:
        raise GpuselError(f"{where}: {quoted(error.args[0])} is given twice, with different values") from None
    except (RecursionError, ValueError):
        raise GpuselError(f"{where}: it nests too deeply or holds a huge number; is it {expected}?") from None


def invalid_json(name: str, error: json.JSONDecodeError, advice: str = "", lines_before: int = 0) -> GpuselError:
    problem = f"{name}, line {lines_before + error.lineno}: not valid JSON ({error.msg.lower()})"
    return GpuselError(f"{problem}; {advice}" if advice else problem)
