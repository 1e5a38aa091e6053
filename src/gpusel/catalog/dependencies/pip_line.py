"""One line of a requirements file, which may hold a requirement and any number of pip's options."""

import re
from typing import NamedTuple

from gpusel.catalog.dependencies.requirement import shown

# Not by shlex, which would take the quotes of a marker and the backslashes of a Windows path.
_BEFORE_OPTION = re.compile(r"\s(?=--[a-zA-Z]|-[a-zA-Z](?:\s|$)|-[rce]\S)")
_OPTION = re.compile(r"(-[a-zA-Z]|--[a-zA-Z][\w-]*)[=\s]*(.*)")

_EDITABLE = ("-e", "--editable")
_REQUIREMENT_FILE = ("-r", "--requirement", "--requirements")
_CONSTRAINT_FILE = ("-c", "--constraint", "--constraints")
_INDEX = ("-i", "--index-url", "--extra-index-url", "--pypi-url", "--index", "--default-index", "-f", "--find-links")
# These change how packages are installed, and not which.
_SWITCHES = {
    *("--no-index", "--pre", "--require-hashes", "--prefer-binary", "--no-build-isolation", "--no-deps"),
    *("--no-cache-dir", "--upgrade", "-U", "--force-reinstall", "--user", "--use-pep517", "--no-use-pep517"),
}
_SETTINGS = {
    *("--trusted-host", "--no-binary", "--only-binary", "--use-feature", "--index-strategy", "--hash"),
    *("--config-settings", "-C", "--global-option", "--install-option"),
}


class PipLine(NamedTuple):
    requirements: list[str]
    requirement_files: list[str]
    constraint_files: list[str]
    indexes: list[str]
    unknown: list[str]  # options, with their values


def split_line(text: str) -> PipLine:
    line = PipLine([], [], [], [], [])
    for part in filter(None, map(str.strip, _BEFORE_OPTION.split(text))):
        if not part.startswith("-"):
            line.requirements.append(part)
            continue
        if not (match := _OPTION.fullmatch(part)):
            raise ValueError(f"{shown(part)} is not an option of a requirements file")
        option, value = match[1], match[2].strip("'\"")
        if option in _REQUIREMENT_FILE:
            line.requirement_files.append(value)
        elif option in _CONSTRAINT_FILE:
            line.constraint_files.append(value)
        elif option in _EDITABLE or option in _SWITCHES:
            # pip would drop the `torch` of `--pre torch`, but whoever wrote it needs torch.
            if value:
                line.requirements.append(value)
        elif option in _INDEX or option in _SETTINGS:
            setting, _, rest = value.partition(" ")
            if option in _INDEX:
                line.indexes.append(setting)
            if rest:
                line.unknown.append(part)
        else:
            line.unknown.append(part)
    return line
