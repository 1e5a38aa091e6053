"""A decision rule, and the common advice that the rules and the arithmetic answer."""

from typing import Literal

from gpusel.specs.base import Frozen, Spec

Effect = Literal["block", "cost", "warn"]
Platform = Literal["cuda", "rocm"]
Experience = Literal["cuda", "rocm", "both"]

PLATFORM_OF: dict[str, Platform] = {"nvidia": "cuda", "amd": "rocm"}
VENDOR_NAMES = {"nvidia": "NVIDIA", "amd": "AMD"}
PLATFORM_NAMES: dict[Platform, str] = {"cuda": "CUDA", "rocm": "ROCm"}


class Rule(Spec):
    effect: Effect
    when: str  # for the docs; its predicate is in advisor/rules.py
    reason: str  # for users, with {fields} that the predicate fills


class Advice(Spec):
    advice: str
    premise: str
    handling: str
    rules: tuple[str, ...] = ()
    computed_by: tuple[str, ...] = ()  # commands


class RuleFile(Spec):
    rules: Frozen[str, Rule]
    advice: tuple[Advice, ...]
