"""What owning and renting cost over a term, in today's dollars.

Purchases are paid at the start, running costs and rent at the end of each month, and resale comes at the end.
"""

import math

from gpusel.engine.arrays import rounded_up
from gpusel.specs.ownership import Ownership
from gpusel.units import HOURS_PER_YEAR

MONTHS_PER_YEAR = 12
KW_PER_TON = 3.51685  # a ton of refrigeration


def annuity_years(years: float, discount_rate: float) -> float:
    """The present value of a dollar a year: the term itself when nothing is discounted."""
    growth = math.log1p(discount_rate)
    if growth < 1e-12:
        return years
    return -math.expm1(-growth * years) / (MONTHS_PER_YEAR * math.expm1(growth / MONTHS_PER_YEAR))


def paid_years(terms: Ownership) -> float:
    return annuity_years(terms.years, terms.discount_rate)


def paid_hours(terms: Ownership) -> float:
    return HOURS_PER_YEAR * paid_years(terms)


def used_hours(terms: Ownership) -> float:
    return paid_hours(terms) * terms.utilization


def committed_months(years: float, term_months: int | None) -> float:
    """A commitment is renewed until it covers the years, and its last term is paid in full."""
    months = years * MONTHS_PER_YEAR
    return rounded_up(months / term_months) * term_months if term_months else months


def mean_facility_kw(server_kw: float, terms: Ownership) -> float:
    """Rated power in the hours used, and the idle share of it in the others."""
    idle = (1 - terms.utilization) * (terms.idle_power_share or 0)
    return server_kw * terms.pue * (terms.utilization + idle)


def cost_lines(
    nodes: int, node_price_usd: float | None, node_kw: float | None, terms: Ownership
) -> dict[str, float | None]:
    """Every line of owning so many nodes; None where a figure that it needs is missing."""
    years = paid_years(terms)
    usd_per_kw = mean_facility_kw(1, terms) * terms.electricity_usd_per_kwh * paid_hours(terms)
    factors = {
        "hardware": (node_price_usd,),
        "electricity": (node_kw, usd_per_kw),
        "rack_space": (node_kw, terms.rack_usd_per_kw_month, MONTHS_PER_YEAR, years),
        "cooling": (terms.cooling_usd_per_node,),
        "network": (terms.network_usd_per_node,),
        "support": (terms.support_usd_per_node_year, years),
        "resale": (node_price_usd, terms.resale_share, -((1 + terms.discount_rate) ** -terms.years)),
    }
    return {line: _product(nodes, *each) for line, each in factors.items()}


def _product(*factors: float | None) -> float | None:
    known = [factor for factor in factors if factor is not None]
    return math.prod(known) + 0.0 if len(known) == len(factors) else None  # + 0.0 turns -0.0 into 0.0


def owning_usd(nodes: int, node_price_usd: float, node_kw: float, terms: Ownership) -> float:
    return sum(usd or 0 for usd in cost_lines(nodes, node_price_usd, node_kw, terms).values())


def break_even_utilization(
    nodes: int, node_price_usd: float, node_kw: float, terms: Ownership, rent_usd_per_hour: float
) -> float | None:
    """The share of hours from which owning costs less than renting; None if not even all of them."""
    idle, busy = (owning_usd(nodes, node_price_usd, node_kw, terms._replace(utilization=u)) for u in (0, 1))
    rent = rent_usd_per_hour * paid_hours(terms)
    # Both costs are straight lines in utilisation, and rent starts from nothing.
    return idle / (idle + rent - busy) if rent > busy else None


def racks(nodes: int, node_kw: float, rack_kw: float) -> int | None:
    """By power alone; None when a rack cannot feed one node."""
    per_rack = math.floor(rack_kw / node_kw + 1e-9)
    return -(-nodes // per_rack) if per_rack else None
