"""The tables of `plan`."""

from collections.abc import Mapping, Sequence

from gpusel.advisor.plan.decision import PlanAdvice
from gpusel.advisor.plan.rows import PlanRow, PoolRow, Total
from gpusel.render.blocks import Table
from gpusel.render.cells import MISSING, figure, money, whole
from gpusel.text import in_years, rounded
from gpusel.units import HOURS_PER_DAY


def pools_table(pools: Sequence[PoolRow]) -> Table:
    columns = {
        "GPU": [pool.gpu for pool in pools],
        "Owned": [whole(pool.owned or None) for pool in pools],
        "To add": [whole(pool.added) for pool in pools],
        "Only for runs": [whole(pool.added_for_runs or None) for pool in pools],
        "Spare at peak": [whole(pool.spare) for pool in pools],
        "Workloads": [whole(len(pool.workloads)) for pool in pools],
        "$ to buy": [money(pool.purchase_usd or None) for pool in pools],
    }
    return _table(columns, "Pools")


def workloads_table(rows: Sequence[PlanRow], years: float) -> Table:
    columns = {
        "Workload": [row.workload for row in rows],
        "GPU": [row.gpu or "none" for row in rows],
        "Cards": [whole(row.gpu_count) for row in rows],
        "When": [_when(row) for row in rows],
        "$/month": [money(row.usd_per_month) for row in rows],
        f"$, {in_years(years)}": [money(row.usd.value if row.usd else None) for row in rows],
    }
    return _table(columns, "What goes where", ("Workload", "GPU", "When"))


def details_table(rows: Sequence[PlanRow]) -> Table:
    columns = {
        "Workload": [row.workload for row in rows],
        "Model": [row.model for row in rows],
        "Layout": [row.layout or MISSING for row in rows],
        "Hours\na run": [figure(row.hours.value if row.hours else None, 2) for row in rows],
        "80% range, $": [_range(row) for row in rows],
    }
    return _table(columns, "How each runs", ("Workload", "Model", "Layout"))


def totals_table(advice: PlanAdvice, years: float, most: int | None = None) -> Table:
    """This plan, and the best on each single GPU type."""
    if (mix := advice.mix) is None:
        return Table([], [])
    totals = {"this plan": mix} if len(mix.gpus) > 1 else {}
    totals |= {f"all on {single.gpus[0]}": single for single in advice.single_types}
    totals = dict(list(totals.items())[:most])
    columns = {
        "Plan": list(totals),
        "GPUs": [whole(each.gpu_count) for each in totals.values()],
        "kW": [figure(each.power_kw) for each in totals.values()],
        "$ to buy": [money(each.purchase_usd) for each in totals.values()],
        f"$, {in_years(years)}": [money(each.usd.value if each.usd else None) for each in totals.values()],
        "80% range": [_range(each) for each in totals.values()],
    }
    if advice.basis != "cost":
        columns["Behind"] = [_behind(advice, each, mix) for each in totals.values()]
    return _table(columns, "Against the other plans" if len(totals) > 1 else "In all")


def _table(columns: Mapping[str, Sequence[str]], title: str, text: Sequence[str] = ()) -> Table:
    shown = {name: cells for name, cells in columns.items() if set(cells) != {MISSING}}
    text_columns = [number for number, name in enumerate(shown) if name in text or not number]
    return Table(list(shown), list(zip(*shown.values(), strict=True)), title, text_columns)


def _when(row: PlanRow) -> str:
    if row.gpu is None:
        return MISSING
    if row.hours is None or row.runs is None:
        return "with the load" if row.follows_load else "always"
    runs = "once" if row.runs == 1 else f"{row.runs:,.6g} runs"
    if row.start_hour is None or row.hours_a_day is None:
        return runs
    return f"{runs}, {row.start_hour:02}-{(row.start_hour + row.hours_a_day - 1) % HOURS_PER_DAY + 1:02} h"


def _behind(advice: PlanAdvice, total: Total, mix: Total) -> str:
    if advice.basis == "shortfall":
        return MISSING if total.shortfall is None else f"{total.shortfall:.0%}"
    own, best = (each.kwh if advice.basis == "power" else each.gpu_count for each in (total, mix))
    return f"{own / best - 1:.0%}" if own and best else MISSING


def _range(of: PlanRow | Total) -> str:
    """In thousands or millions, since years of a fleet run to more digits than a column has room for."""
    if (usd := of.usd) is None or (usd.low == usd.high and not of.may_miss_targets):
        return MISSING
    ends = dict.fromkeys(map(_abbreviated, (usd.low, usd.high)))
    return f"({'-'.join(ends)}{'+' if of.may_miss_targets else ''})"


def _abbreviated(usd: float) -> str:
    if usd >= 1e6:
        return f"{rounded(usd / 1e6)}M"
    return f"{rounded(usd / 1e3)}k" if usd >= 1e4 else rounded(usd)
