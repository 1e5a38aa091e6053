"""The search: by the closed form, and then by simulation where the traffic or the targets need one."""

from gpusel.advisor.recommend.front import Front, closed_form_front
from gpusel.advisor.recommend.query import FleetQuery


def search(query: FleetQuery) -> Front:
    front = closed_form_front(query)
    if not query.simulates:
        return front
    from gpusel.advisor.recommend.by_simulation import confirmed_front  # most questions do without the simulator

    return confirmed_front(front)
