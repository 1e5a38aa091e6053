import pytest
from hypothesis import given
from hypothesis import strategies as st

from gpusel.engine import ownership
from gpusel.specs.ownership import Ownership

TERMS = Ownership(
    years=3, utilization=1, discount_rate=0, electricity_usd_per_kwh=0.08, pue=1.25, rack_usd_per_kw_month=200
)


def test_discounting_matches_a_month_by_month_sum():
    terms = TERMS._replace(discount_rate=0.1, resale_share=0.2, support_usd_per_node_year=12_000)
    months = sum(1.1 ** (-month / 12) for month in range(1, 37))
    assert ownership.cost_lines(2, 300_000, 10, terms) == pytest.approx(
        {
            "hardware": 600_000,
            "electricity": 20 * 1.25 * 730 * 0.08 * months,
            "rack_space": 20 * 200 * months,
            "cooling": None,
            "network": None,
            "support": 2 * 1000 * months,
            "resale": -120_000 / 1.1**3,
        }
    )


def test_idle_hours_draw_their_share():
    terms = TERMS._replace(utilization=0.25, idle_power_share=0.2)
    assert ownership.mean_facility_kw(10, terms) == pytest.approx(12.5 * (0.25 + 0.75 * 0.2))


@given(rent=st.floats(1, 100), rate=st.floats(0, 0.5), idle=st.floats(0, 1), years=st.floats(0.5, 10))
def test_owning_and_renting_cost_the_same_at_the_break_even(rent, rate, idle, years):
    terms = TERMS._replace(discount_rate=rate, idle_power_share=idle, years=years)
    even = ownership.break_even_utilization(1, 300_000, 10, terms, rent)
    at = terms._replace(utilization=even or 1)
    own, rented = ownership.owning_usd(1, 300_000, 10, at), rent * ownership.used_hours(at)
    assert own >= rented if even is None else own == pytest.approx(rented)


def test_a_node_is_never_split_between_racks():
    assert ownership.racks(8, 10.2, 40) == 3
    assert ownership.racks(7, 14.3, 40) == 4
    assert ownership.racks(1, 14.3, 10) is None
