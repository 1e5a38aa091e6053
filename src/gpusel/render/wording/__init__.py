"""Every finding in words, once.

A finding `topic.name` is worded by the module `topic`: by the template `SENTENCES[name]`, or by the function `name`
where the words depend on the values. A template has these formats besides Python's own:

    {usd:dollars}  {years:years}  {rate:2 digits}  {cards:count GPU}  {names:and}  {names:or}  {findings:; }
    {id:architecture}  {ids:architectures}
"""

from importlib import import_module
from string import Formatter
from typing import Any

from gpusel.specs.finding import Finding
from gpusel.text import dollars, in_years, listed, plural, rounded


def worded(finding: Finding) -> str:
    topic, name = finding.code.split(".")
    module = import_module(f"{__name__}.{topic}")
    if name in module.SENTENCES:
        return _Formatter().format(module.SENTENCES[name], **finding.values)
    return str(getattr(module, name)(**finding.values))


class _Formatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec.split(" "):
            case ["dollars"]:
                return dollars(value)
            case ["years"]:
                return in_years(value)
            case ["architecture"]:
                return _architecture_name(value)
            case ["architectures"]:
                return listed(map(_architecture_name, value))
            case [digits, "digits"]:
                return rounded(value, int(digits))
            case ["count", *noun]:
                return plural(value, " ".join(noun))
            case ["and" | "or" as last]:
                return listed(map(_text, value), last)
            case [";", ""]:
                return "; ".join(map(_text, value))
        return worded(value) if isinstance(value, Finding) else format(value, format_spec)


def _architecture_name(id_: str) -> str:
    if id_.startswith(("cdna", "rdna")):
        return f"{id_[:4].upper()} {id_[4:]}"
    return id_.capitalize().replace("-rtx", " RTX")


def _text(value: object) -> str:
    return worded(value) if isinstance(value, Finding) else str(value)
