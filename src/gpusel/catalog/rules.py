"""The decision rules."""

from functools import cache

from gpusel.catalog.yaml_file import read_data
from gpusel.specs.rule import RuleFile


@cache
def rule_file() -> RuleFile:
    file = read_data("rules.yaml")
    return file.validate(RuleFile, file.data)
