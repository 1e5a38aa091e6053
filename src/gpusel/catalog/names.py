"""Names match exactly, apart from spelling. A near miss is suggested and never chosen: h10 is not h100."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from gpusel.errors import UnknownNameError
from gpusel.text import quoted

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_VENDOR = re.compile(r"^(?:nvidia|amd|instinct|tesla)+(?=[a-z])")
_MAX_SUGGESTED = 5


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """What is left of a name once case, separators and a vendor's prefix are ignored."""
    return _VENDOR.sub("", _SEPARATORS.sub("", name.casefold()))


def index(names: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """From each spelling of each id and alias to the id."""
    return {spelling(name): id_ for id_, aliases in names.items() for name in (*aliases, id_)}


def suggestion(name: str, known: Mapping[str, str]) -> str:
    """`did you mean ...?` with the ids that a name may have meant, or nothing."""
    from difflib import get_close_matches

    wanted = spelling(name[:100])
    near = [key for key in known if wanted and key.startswith(wanted)]
    near = near or get_close_matches(wanted, known, n=_MAX_SUGGESTED, cutoff=0.7)
    ids = list(dict.fromkeys(known[key] for key in near))[:_MAX_SUGGESTED]
    return f"did you mean {' or '.join(ids)}?" if ids else ""


def unknown(what: str, name: str, known: Mapping[str, str], advice: str) -> UnknownNameError:
    near = suggestion(name, known)
    ending = f"; {near}" if near else "."
    return UnknownNameError(f"unknown {what} {quoted(name)}{ending} {advice}")
