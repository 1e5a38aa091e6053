"""From the software arguments of a call to its rulebook."""

from gpusel.advisor.rules import Rulebook
from gpusel.api.arguments import Arguments


def rulebook(arguments: Arguments) -> Rulebook:
    """A command need not have all of the options."""
    needs, paths = arguments.get("needs") or (), arguments.get("requirements") or ()
    options = arguments.understood("team_experience", "porting_usd", "years", "prefer_vendor")
    if not needs and not paths:
        return Rulebook(**options)
    from gpusel.advisor.software.stack import read_stack  # most questions do without the matrix and the readers

    return Rulebook(read_stack(paths, needs), **options)
