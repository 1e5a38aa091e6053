"""From a call's arguments to the limits on a fleet."""

from gpusel.advisor.limits import Limits
from gpusel.api.arguments import Arguments
from gpusel.catalog.prices import OWNED


def limits(arguments: Arguments) -> Limits:
    given = Limits(*(arguments[word] for word in Limits._fields))
    # Nobody can own part of a server.
    return given._replace(whole_nodes=True) if arguments["price_list"] == OWNED else given
