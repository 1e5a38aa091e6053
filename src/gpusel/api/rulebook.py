"""From the software words of a question to its rulebook."""

from gpusel.advisor.rules import Rulebook
from gpusel.api.question import Question


def rulebook(asked: Question) -> Rulebook:
    """A command need not have all of the words."""
    needs, paths = asked.get("needs") or (), asked.get("requirements") or ()
    words = asked.understood("team_experience", "porting_usd", "years", "prefer_vendor")
    if not needs and not paths:
        return Rulebook(**words)
    from gpusel.advisor.software.stack import read_stack  # most questions do without the matrix and the readers

    return Rulebook(read_stack(paths, needs), **words)
