"""From a call's arguments to a simulation, for `simulate` and for the tails that `estimate` is asked about."""

from gpusel.advisor.estimate import EstimateQuery
from gpusel.advisor.simulation.advice import SimulateQuery
from gpusel.advisor.simulation.run import OfferedLoad
from gpusel.advisor.simulation.sending import Replay, whole
from gpusel.api.arguments import Arguments
from gpusel.specs.workload import Targets


def simulate_query(arguments: Arguments, query: EstimateQuery, targets: Targets) -> SimulateQuery:
    return SimulateQuery(**vars(query), offer=_offer(arguments, query), targets=targets)


def _offer(arguments: Arguments, query: EstimateQuery) -> OfferedLoad:
    offer = OfferedLoad(requests=arguments.get("requests"), seed=arguments["seed"], context=arguments["context"])
    if trace := query.mix.trace:
        speed = (query.requests_per_s or 0) / whole(trace).requests_per_s(trace) or 1.0
        offer = offer._replace(replay=Replay(whole(trace), speed), may_repeat=abs(speed - 1) > 1e-9)
    if query.requests_per_s:
        return offer._replace(requests_per_s=query.requests_per_s)
    if query.users:
        users = query.users
        return offer._replace(
            concurrency=round(users.peak_users), think_time_s=users.think_time_s, starts_together=False
        )
    return offer._replace(concurrency=query.concurrencies[0] or 1)
