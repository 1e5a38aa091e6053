"""The integer program: one option for each workload, and how many blocks of cards each pool gains."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gpusel.advisor.money.limits import Limit
from gpusel.advisor.plan.pools import PlanOption, SharedPool, Usage
from gpusel.errors import GpuselError
from gpusel.specs.price import USD_PER_HOUR_LIMITS
from gpusel.units import HOURS_PER_DAY

Terms = dict[int, float]  # a coefficient for each variable

_UNPRICED_USD_PER_HOUR = USD_PER_HOUR_LIMITS[1]  # so that as few as possible are added
# Of plans that cost the same, the one that leaves most cards free.
_USD_A_BUSY_CARD = 1.0
_USD_AN_OWNED_CARD = 10.0
# How near to the best a plan must be shown to be. Both are far inside the error of any price or speed.
_GAP, _GAP_IF_LARGE, _LARGE = 1e-4, 1e-2, 150  # variables
_SOLVER_OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "mip_abs_gap": 0.5,
    "mip_allow_restart": False,  # these two halve the time on programs of this size
    "mip_pscost_minreliable": 0,
    "mip_max_nodes": 200,  # unlike a limit on time, it gives the same plan on every machine
    "time_limit": 20.0,
}


class Solution(NamedTuple):
    options: list[PlanOption]
    gap: float = 0  # the share by which a better plan has not been ruled out


def solve(
    options: Sequence[PlanOption],
    limits: Mapping[Limit, float],
    penalties_usd: Mapping[PlanOption, float],
    least: Limit | None = None,
) -> Solution | None:
    """The cheapest within the limits, or else the one that needs `least` of a limit. None where there is none."""
    program = _Program([*limits, *([least] if least else [])])
    chosen = {option: program.option(option, penalties_usd.get(option, 0.0)) for option in options}
    by_workload: dict[str, Terms] = defaultdict(dict)
    by_pool: dict[SharedPool, list[PlanOption]] = defaultdict(list)
    for option, variable in chosen.items():
        by_workload[option.workload.name][variable] = 1
        if option.pool:
            by_pool[option.pool].append(option)
    for terms in by_workload.values():
        program.require(terms, at_least=1, at_most=1)
    for pool, users in by_pool.items():
        program.pool(pool, {option: chosen[option] for option in users})
    program.porting(chosen)
    for limit, allowed in limits.items():
        program.require({variable: used / allowed for variable, used in program.usage[limit].items()}, at_most=1 + 1e-9)

    costs = [program.usage[least].get(n, 0.0) for n in range(len(program.costs))] if least else program.costs
    if (found := program.run(costs)) is None:
        return None
    values, gap = found
    return Solution([option for option, variable in chosen.items() if values[variable] > 0.5], gap)


class _Program:
    def __init__(self, limits: Sequence[Limit]) -> None:
        self.costs: list[float] = []
        self.most: list[float] = []
        self.is_integer: list[bool] = []
        self.rows: dict[tuple[float, float, tuple[tuple[int, float], ...]], None] = {}  # like hours make one row
        self.usage: dict[Limit, Terms] = {limit: {} for limit in limits}

    def variable(self, usd: float, most: float, usage: Usage | None = None, is_integer: bool = True) -> int:
        number = len(self.costs)
        for limit, terms in self.usage.items():
            used = getattr(usage, limit) if usage else 0
            if math.isinf(used):
                most = 0  # a limit that cannot be checked is not known to hold
            elif used:
                terms[number] = used
        self.costs.append(usd)
        self.most.append(most)
        self.is_integer.append(is_integer)
        return number

    def require(self, terms: Terms, at_least: float = -math.inf, at_most: float = math.inf) -> None:
        self.rows[at_least, at_most, tuple((number, each) for number, each in terms.items() if each)] = None

    def option(self, option: PlanOption, penalty_usd: float) -> int:
        usd = option.apart_usd()
        if math.isinf(usd):
            usd = _UNPRICED_USD_PER_HOUR * option.apart_cards * option.booking.billed_hours.value
        busy_usd = _USD_A_BUSY_CARD * (max(option.pooled) + sum(option.pooled) / HOURS_PER_DAY)
        return self.variable(usd + option.own_porting_usd + penalty_usd + busy_usd, 1, option.usage)

    def pool(self, pool: SharedPool, users: Mapping[PlanOption, int]) -> None:
        block = pool.pricing.block
        by_workload: dict[str, dict[PlanOption, int]] = defaultdict(dict)
        for option, variable in users.items():
            by_workload[option.workload.name][option] = variable
        most_cards = sum(max(max(option.pooled) for option in options) for options in by_workload.values())
        block_usd = min(pool.usd(block), _UNPRICED_USD_PER_HOUR * block * pool.billed_hours)
        most_blocks = pool.added(most_cards) // block if pool.can_add else 0
        blocks = self.variable(block_usd, most_blocks, Usage.of_added(pool.pricing, block))
        supply: Terms = {blocks: -block}
        fewest_blocks = pool.pricing.minimum // block
        counts_owned = bool(pool.owned and self.usage)
        adds = self.variable(0, 1) if fewest_blocks > 1 or counts_owned else None
        if adds is not None:
            self.require({blocks: 1, adds: -most_blocks}, at_most=0)
            self.require({blocks: 1, adds: -fewest_blocks}, at_least=0)
        if pool.owned:
            owned = self.variable(_USD_AN_OWNED_CARD, pool.owned, Usage.of_owned(pool.gpu, 1))
            supply[owned] = -1
            if adds is not None:  # nothing is added while owned cards stand unused, to slip under a limit
                self.require({adds: pool.owned, owned: -1}, at_most=0)

        always = {option: variable for option, variable in users.items() if not option.takes_turns}
        in_turn = [options for options in by_workload.values() if next(iter(options)).takes_turns]
        for turn in in_turn or [{}]:
            for hour in range(HOURS_PER_DAY):
                self.require({n: option.pooled[hour] for option, n in (always | turn).items()} | supply, at_most=0)
        # These follow from the hours, but only in whole numbers; with them the solver proves a plan far sooner.
        for options in by_workload.values():
            needs: Terms = {n: pool.added(max(option.pooled)) // block for option, n in options.items()}
            self.require(needs | {blocks: -1}, at_most=0)

    def porting(self, chosen: Mapping[PlanOption, int]) -> None:
        """The plan's own sum is paid once, if any workload moves."""
        by_workload: dict[str, Terms] = defaultdict(dict)
        most_usd = max(option.shared_porting_usd for option in chosen)
        if not most_usd:
            return
        for option, variable in chosen.items():
            by_workload[option.workload.name][variable] = option.shared_porting_usd / most_usd
        paid = self.variable(most_usd, 1, is_integer=False)
        for terms in by_workload.values():
            self.require(terms | {paid: -1}, at_most=0)

    def run(self, costs: Sequence[float]) -> tuple[list[float], float] | None:
        import highspy  # only a plan needs it

        model = highspy.HighsLp()
        model.num_col_, model.num_row_ = len(costs), len(self.rows)
        model.col_cost_, model.col_lower_, model.col_upper_ = list(costs), [0.0] * len(costs), self.most
        kinds = highspy.HighsVarType
        model.integrality_ = [kinds.kInteger if is_integer else kinds.kContinuous for is_integer in self.is_integer]
        model.row_lower_ = [at_least for at_least, _, _ in self.rows]
        model.row_upper_ = [at_most for _, at_most, _ in self.rows]
        starts, entries = [0], list[tuple[int, float]]()
        for _, _, terms in self.rows:
            entries += terms
            starts.append(len(entries))
        matrix = model.a_matrix_
        matrix.format_, matrix.start_ = highspy.MatrixFormat.kRowwise, starts
        matrix.index_, matrix.value_ = [number for number, _ in entries], [each for _, each in entries]

        solver = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in _SOLVER_OPTIONS.items():
            solver.setOptionValue(name, value)
        solver.setOptionValue("mip_rel_gap", _GAP_IF_LARGE if len(costs) > _LARGE else _GAP)
        solver.passModel(model)
        solver.run()
        if solver.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
                return None
            raise GpuselError("no way of placing these workloads was found in time; split the plan, or ease a limit")
        return list(solver.getSolution().col_value), float(solver.getInfo().mip_gap)
