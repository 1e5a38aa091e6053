"""Options for the user's software and team."""

from typing import get_args

from gpusel.advisor.rules import DEFAULT_YEARS
from gpusel.api.options.option import Option, file_name, number, or_none, several
from gpusel.api.options.sums import lump_sum
from gpusel.catalog.choices import one_of
from gpusel.specs.rule import PLATFORM_OF, Experience
from gpusel.text import quoted


def _need(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"{quoted(value)} is not a library or a feature; give a name such as tensorrt-llm")
    return value.strip()


SOFTWARE = {
    "needs": Option(
        "A library or feature that must work, such as tensorrt-llm, custom-cuda, mig or fp4; repeatable.",
        "NAME",
        several(_need, commas=True),
        repeatable=True,
    ),
    "requirements": Option(
        "A requirements.txt, pyproject.toml, environment.yml or project folder; repeatable.",
        "PATH",
        several(file_name),
        repeatable=True,
        is_path=True,
    ),
    "team_experience": Option(
        "What the team knows: cuda, rocm or both.",
        "NAME",
        or_none(one_of(*get_args(Experience), aliases=PLATFORM_OF)),
    ),
    "porting_usd": Option(
        "One-off cost of porting, or of a platform new to the team. Never guessed.",
        "USD",
        or_none(lump_sum(0, 1e10)),
    ),
    "years": Option("Years over which `porting_usd` is spread.", "YEARS", number(0.05, 30, "years"), DEFAULT_YEARS),
    "prefer_vendor": Option(
        "nvidia or amd: its best GPU goes first if it is within our error of the winner.",
        "NAME",
        or_none(one_of(*PLATFORM_OF)),
    ),
}
