"""What `recommend` is asked."""

from dataclasses import dataclass

from gpusel.advisor.money.book import PriceBook
from gpusel.advisor.money.candidate import Objective
from gpusel.advisor.money.limits import NO_LIMITS, Limits
from gpusel.advisor.pilot.corrections import Pilot
from gpusel.advisor.rules import NO_RULES, Case, Rulebook
from gpusel.advisor.serving.closed_form import Conditions
from gpusel.advisor.serving.placement import runs_as
from gpusel.advisor.serving.query import ServingQuery
from gpusel.advisor.serving.traffic import Traffic
from gpusel.advisor.traffic.mix import RequestMix
from gpusel.specs.deployment import Layout, Setup, Technique
from gpusel.specs.workload import MEDIAN, Lengths, Targets


@dataclass(frozen=True, kw_only=True)
class FleetQuery(ServingQuery):
    mix: RequestMix
    targets: Targets
    traffic: Traffic
    prices: PriceBook
    pilot: Pilot
    avoid: frozenset[Technique] = frozenset()
    tries_mtp: bool = False  # besides the setups' own way of decoding
    among: frozenset[Layout] = frozenset()  # the only layouts to try, where a search has already found the good ones
    min_replicas: int = 1
    seed: int = 0
    max_tokens: int | None = None  # the context, where the user set it
    limits: Limits = NO_LIMITS
    objective: Objective = "cost"
    rules: Rulebook = NO_RULES
    checkpoint: str | None = None  # what to launch, in the model's own precision
    in_catalog: bool = False  # whether the model's id would find it again

    @property
    def lengths(self) -> Lengths:
        return self.mix.lengths

    @property
    def conditions(self) -> Conditions:
        return Conditions(self.mix, percentile=self.targets.percentile)

    @property
    def simulates(self) -> bool:
        """The closed form is left alone only with the median of like requests."""
        return self.targets.percentile != MEDIAN or self.lengths.varies or self.mix.trace is not None

    def rule_case(self, setup: Setup) -> Case:
        power_capped = self.limits.max_power_kw is not None
        return Case(setup.gpu, "serve", setup.precision, runs_as(setup), power_capped=power_capped)

    @property
    def fills_limits(self) -> bool:
        """Whether the limits set a fleet's size, since more cards would serve the objective better."""
        wants_more = self.objective == "throughput" or (self.objective == "latency" and self.traffic.is_given)
        return wants_more and bool(self.limits.given)
