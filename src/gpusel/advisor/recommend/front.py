"""The search in closed form: candidates, a screen on arrays, finalists sized and priced, and one for each GPU."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from gpusel.advisor.money.candidate import RuledOut
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.recommend.candidates import shortlist
from gpusel.advisor.recommend.choice import AVOIDABLE, choose
from gpusel.advisor.recommend.finalists import finalists
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.recommend.screen import Screened, screen
from gpusel.advisor.serving.closed_form import ClosedForm, Correction
from gpusel.advisor.serving.traffic import target_usage
from gpusel.specs.deployment import Deployment, Pool, Setup
from gpusel.specs.finding import Finding
from gpusel.units import MS_PER_S


class Searched(NamedTuple):
    """One GPU and engine."""

    screened: Screened
    fleets: Sequence[Fleet]  # the finalists that meet the targets, on each quote worth signing

    @property
    def setup(self) -> Setup:
        return self.screened.shortlist.setup


class Front(NamedTuple):
    """All that a search found, which ranges, savings, relaxations and pictures go back to."""

    query: FleetQuery
    searched: Sequence[Searched]  # those that can run the model
    best: Sequence[Fleet]  # within the limits, one for each GPU, in the order asked
    ruled_out: Sequence[RuledOut]

    def of(self, fleet: Fleet) -> Searched:
        return next(searched for searched in self.searched if fleet in searched.fleets)

    def allowed(self, gpu: str) -> list[Fleet]:
        engines = [searched for searched in self.searched if searched.setup.gpu.id == gpu]
        return [fleet for searched in engines for fleet in searched.fleets if not fleet.breaches]

    def simple(self, gpu: str) -> Fleet | None:
        """The fleet that `avoid all` gives: on several nodes only if the model fits no fewer."""
        fleets = []
        for searched in self.searched:
            if searched.setup.gpu.id == gpu:
                forced = searched.screened.shortlist.forced_techniques
                fleets += [fleet for fleet in searched.fleets if fleet.techniques & AVOIDABLE <= forced]
        allowed = [fleet for fleet in fleets if not fleet.breaches]
        return choose(allowed) if allowed else None


def closed_form_front(query: FleetQuery) -> Front:
    shortlists = [shortlist(query, setup) for setup in query.setups]
    screened = screen(query, [candidates for candidates in shortlists if candidates.decoding])
    front = size_and_choose(query, screened)

    ruled_out = {out.gpu: out for out in front.ruled_out}
    can_run = {searched.setup.gpu.id for searched in front.searched}
    for candidates in shortlists:
        if (gpu := candidates.setup.gpu.id) not in can_run:
            ruled_out.setdefault(gpu, RuledOut(gpu, candidates.obstacles))
    in_order = dict.fromkeys(setup.gpu.id for setup in query.setups)
    return front._replace(ruled_out=[ruled_out[gpu] for gpu in in_order if gpu in ruled_out])


def size_and_choose(query: FleetQuery, screened: Sequence[Screened]) -> Front:
    front = Front(query, [_searched(query, pools) for pools in screened], [], [])
    best, ruled_out = [], []
    for gpu in dict.fromkeys(searched.setup.gpu.id for searched in front.searched):
        if allowed := front.allowed(gpu):
            best.append(choose(allowed))
        else:
            engines = [searched for searched in front.searched if searched.setup.gpu.id == gpu]
            ruled_out.append(RuledOut(gpu, _causes(query, engines)))
    return front._replace(best=best, ruled_out=ruled_out)


def fleet_of(
    query: FleetQuery, pricing: Pricing, deployment: Deployment, correction: Correction, near: float | None = None
) -> Fleet | None:
    """None where it misses a target at any load."""
    capacity = query.traffic.capacity(ClosedForm(deployment, query.conditions, correction), query.targets, near)
    return Fleet(query, pricing, capacity) if capacity else None


def _searched(query: FleetQuery, screened: Screened) -> Searched:
    pricings = query.prices.pricings(screened.shortlist.setup.gpu, query.limits, query.rules)
    correction = screened.shortlist.correction
    fleets = [
        fleet_of(query, pricing, finalist.deployment, correction, finalist.in_flight)
        for pricing in pricings
        for finalist in finalists(query, screened, pricing)
    ]
    return Searched(screened, [fleet for fleet in fleets if fleet])


def _causes(query: FleetQuery, engines: Sequence[Searched]) -> Sequence[Finding]:
    if fleets := [fleet for searched in engines for fleet in searched.fleets]:
        return min(fleets, key=lambda fleet: fleet.gpu_count).breaches
    traffic = query.traffic
    forms = [
        ClosedForm(_quickest(query, searched.screened), query.conditions, searched.screened.shortlist.correction)
        for searched in engines
    ]
    nearest = min(forms, key=lambda form: target_usage(traffic.lightest(form), query.targets))
    misses = list(traffic.misses(nearest, traffic.lightest(nearest), query.targets))
    if not misses:
        return [Finding("fleets.no_room_to_queue")]
    prompt = query.mix.prompt_at(query.targets.percentile, kept=1.0)
    if prompt and traffic.lightest(nearest).ttft_s * MS_PER_S > (query.targets.max_ttft_ms or math.inf):
        return [Finding("fleets.prompt_too_long", layout=nearest.layout, tokens=prompt.input_tokens, misses=misses)]
    return [Finding("fleets.too_slow", layout=nearest.layout, misses=misses)]


def _quickest(query: FleetQuery, screened: Screened) -> Deployment:
    """The deployment that comes nearest to the targets when idle."""
    whole, decoders, prefillers = screened.whole, screened.decoders, screened.prefillers
    if len(whole.load):
        return screened.decoding(query, whole.replicas, int(whole.idle_usage.argmin()))
    decode = screened.decoding(query, decoders.replicas, int(decoders.idle_usage.argmin()), "decode")
    prefill = Pool("prefill", screened.shortlist.prefilling[int(prefillers.queue.idle_ttft_s.argmin())])
    return decode._replace(pools=(prefill, decode.decode))
