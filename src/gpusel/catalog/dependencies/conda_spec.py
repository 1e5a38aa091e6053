"""One conda package, as in `nvidia::cuda-toolkit=12.1`, `pytorch 2.4 py3.11_cuda12.1_0` or its URL."""

import re

from gpusel.catalog.dependencies.requirement import MAX_LENGTH, is_url, platform_in, shown
from gpusel.catalog.software import package_name
from gpusel.errors import GpuselError
from gpusel.specs.software import Dependency

_SPEC = re.compile(r"(?:\S+::)?(?P<name>\w[\w.+-]*)(?P<rest>(?:[\s=<>!~\[].*)?)", re.ASCII)
_VERSION = re.compile(r"\s*(=?=|>=?|~=)?\s*(\d[\w.+*]*)")


def parse_conda(text: str, where: str) -> Dependency:
    if is_url(text) and "::" not in text:
        text = "=".join(text.rpartition("/")[2].rsplit("-", 2))
    match = _SPEC.fullmatch(text.strip()) if len(text) <= MAX_LENGTH else None
    if not match:
        raise GpuselError(f"{where}: {shown(text)} is not a conda package; write it like pytorch=2.6")
    name, version = package_name(match["name"].lstrip("_")), _VERSION.match(match["rest"])
    return Dependency(
        name,
        where,
        "conda",
        version=version[2] if version else None,
        pinned=version is not None and version[1] in (None, "=", "=="),
        build=platform_in(f"{name} {match['rest']}"),
    )
