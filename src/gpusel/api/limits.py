"""From a question's words to the limits on a fleet."""

from gpusel.advisor.limits import Limits
from gpusel.api.question import Question
from gpusel.catalog.prices import OWNED


def limits(asked: Question) -> Limits:
    given = Limits(*(asked[word] for word in Limits._fields))
    # Nobody can own part of a server.
    return given._replace(whole_nodes=True) if asked["price_list"] == OWNED else given
