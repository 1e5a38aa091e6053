"""One requirement, as pip takes it: a name with a version, a URL or a path."""

import re
from functools import lru_cache
from urllib.parse import parse_qs, unquote

from gpusel.catalog.software import package_name
from gpusel.specs.rule import Platform
from gpusel.specs.software import Dependency
from gpusel.text import quoted

MAX_LENGTH = 2000

_NAME = r"[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?"
# Looser than PEP 508, since files written for older pips hold versions such as `>=1.9.*`, and only the
# name decides most findings.
_NAMED = re.compile(
    rf"(?P<name>{_NAME})\s*(?:\[(?P<extras>[\w\s,.-]*)\])?\s*"
    r"(?:@\s*(?P<url>\S.*)|\(?(?P<versions>(?:[<>]|[=!~]=)[\w\s,.*+!<>=~${}-]*)\)?)?",
    re.ASCII,
)
_LOWEST = re.compile(r"(===?|>=?|~=)\s*v?(\d[\w.*+!-]*)")
_ARCHIVE = re.compile(r"\.(whl|zip|tgz|tar(\.\w+)?)$")
_CUDA = re.compile(r"(?<![a-z])(?:cuda|cu\d\d)")
_ROCM = re.compile(r"(?<![a-z])rocm")
_URL = re.compile(r"[\w+]+://.*")

# Datacenter GPUs run under Linux. Neither the CPU nor the Python version is known, so any will do.
_LINUX = {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"}
_HOSTS = [
    _LINUX | {"platform_machine": cpu, "python_version": f"3.{n}", "python_full_version": f"3.{n}.9"}
    for cpu in ("x86_64", "aarch64")
    for n in range(8, 16)
]


def platform_in(text: str) -> Platform | None:
    """The platform that a version, an extra, a name or a URL is built for."""
    text = unquote(text).lower()
    return "rocm" if _ROCM.search(text) else "cuda" if _CUDA.search(text) else None


def without_urls(text: str) -> str:
    """A URL may hold a password, so none is ever printed."""
    return _URL.sub("<URL>", text[:200])


def shown(line: str) -> str:
    return quoted(without_urls(line))


def is_url(text: str) -> bool:
    return bool(re.match(r"[\w+.-]+://|git(\+git)?@[\w.-]+:|\$\{\w+\}", text))


def is_path(text: str) -> bool:
    return not is_url(text) and bool(re.match(r"[.~]|[A-Za-z]:[\\/]|[\w.-]*[\\/]", text))


def is_archive(text: str) -> bool:
    return bool(_ARCHIVE.search(text))


def parse_requirement(text: str, where: str) -> Dependency | None:
    """None if a marker keeps it off Linux. Raises ValueError."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"a requirement is longer than the limit of {MAX_LENGTH:,} characters")
    text, _, marker = (part.strip() for part in text.partition(";"))
    if is_url(text) or is_path(text) or (is_archive(text) and "@" not in text):
        found = from_url(text, where)
    elif match := _NAMED.fullmatch(text):
        extras = tuple(package_name(extra) for extra in re.findall(_NAME, match["extras"] or ""))
        found = from_url(match["url"], where) if match["url"] else with_version(match["versions"] or "", where)
        build = found.build or platform_in(" ".join([package_name(match["name"]), *extras]))
        found = found._replace(name=package_name(match["name"]), extras=extras, build=build)
    else:
        raise ValueError(f"{shown(text)} is not a requirement; write it like torch==2.6.0")
    return found if applies(marker) else None


def with_version(versions: str, where: str) -> Dependency:
    """Still to be named."""
    match = _LOWEST.search(versions)
    if not match:
        return Dependency("", where)
    pinned = match[1].startswith("==") and "*" not in match[2]
    return Dependency("", where, version=match[2], pinned=pinned, build=platform_in(match[2]))


def from_url(url: str, where: str) -> Dependency:
    """Named by `#egg=`, else by the wheel, the archive or the repository."""
    address, _, fragment = url.replace("\\", "/").partition("#")
    options = {key: values[0] for key, values in parse_qs(fragment).items()}
    path = re.sub(r"^[\w+.-]+://[^/]*|^git(\+git)?@[\w.-]+:", "", address).partition("?")[0]
    path = re.sub(r"(\.git(?![\w.-])|@|(/-)?/(archive|tarball|zipball)/).*|\[.*\]$", "", unquote(path))
    name, version = path.rstrip("/").rpartition("/")[2], None
    if is_archive(name) and (match := re.match(r"(.+?)-(\d[^-]*)", _ARCHIVE.sub("", name))):
        name, version = match[1], match[2]
    egg = re.match(_NAME, options.get("egg", ""))
    return Dependency(
        package_name(egg[0] if egg else _ARCHIVE.sub("", name))[:100],
        where,
        version=version,
        pinned=True,
        # The folder in which a conda package happened to be built says nothing about it.
        build=platform_in(version or "") or (platform_in(path) if re.match(r"(git\+|https?:)", url) else None),
        from_url=True,
        subdirectory=options.get("subdirectory", "").strip("/") or None,
    )


@lru_cache(maxsize=256)
def applies(marker: str) -> bool:
    """When in doubt it does, so that nothing is dropped by mistake."""
    if not marker or "extra" in marker:
        return True
    from packaging.markers import Marker  # slow to import, and few requirements have one

    try:
        parsed = Marker(marker)
        return any(parsed.evaluate(host) for host in _HOSTS)
    except (ValueError, KeyError, RecursionError):
        return True
