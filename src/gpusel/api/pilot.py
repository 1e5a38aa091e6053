"""From a question's `measurements` to the corrections that they imply."""

from functools import cache
from typing import TYPE_CHECKING

from gpusel.api.arguments import Arguments
from gpusel.api.options.option import Option, file_name, several

if TYPE_CHECKING:
    from gpusel.evidence.pilot.corrections import Pilot

_HELP = "Your own results: a CSV, or the JSON of vLLM's or SGLang's serving benchmark; repeatable."
PILOT = {"measurements": Option(_HELP, "FILE", several(file_name), None, True, True)}


def pilot(arguments: Arguments) -> "Pilot":
    if not arguments["measurements"]:
        return _no_pilot()
    from gpusel.api.own_results import own_pilot  # commands import PILOT at start-up, so this module stays light

    return own_pilot(arguments)


@cache
def _no_pilot() -> "Pilot":
    from gpusel.evidence.pilot.corrections import Pilot

    return Pilot()
