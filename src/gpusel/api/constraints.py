"""From the arguments of a call to its limits and its rulebook."""

from gpusel.advisor.money.limits import Limits
from gpusel.advisor.rules import Rulebook
from gpusel.api.arguments import Arguments
from gpusel.catalog.prices import OWNED


def limits_of(arguments: Arguments) -> Limits:
    limits = Limits(**{option: arguments[option] for option in Limits._fields})
    if OWNED in (arguments["price_list"], arguments.get("price_kind")):
        return limits._replace(whole_nodes=True)  # nobody can own part of a server
    return limits


def rulebook(arguments: Arguments) -> Rulebook:
    """A command need not have all of the options."""
    needs, paths = arguments.get("needs") or (), arguments.get("requirements") or ()
    options = arguments.understood("team_experience", "porting_usd", "years", "prefer_vendor")
    if not needs and not paths:
        return Rulebook(**options)
    from gpusel.advisor.software.stack import read_stack  # most questions do without the matrix and the readers

    return Rulebook(read_stack(paths, needs), **options)
