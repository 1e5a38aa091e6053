from datetime import date

import pytest

from gpusel import GpuselError
from gpusel.catalog.dates import age_days, parse_date, today


@pytest.mark.parametrize(
    "text",
    ["2026-08-22", "2026/8/22", "22.08.2026", "8/22/26", "22/08/2026", "Aug 22nd, 2026", "2026-08-22T10:00Z"],
)
def test_one_day_in_many_spellings(text):
    assert parse_date(text) == "2026-08-22"


def test_a_month_stays_a_month_and_ages_from_its_middle():
    assert parse_date("August 2026") == parse_date("08/2026") == "2026-08"
    assert age_days("2026-08", date(2026, 8, 25)) == 10


@pytest.mark.parametrize(
    ("text", "message"),
    [("01/02/2026", "2026-01-02 or 2026-02-01"), ("2026-02-30", "not a date"), ("4637", "not a date")],
)
def test_a_doubtful_date_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        parse_date(text)


def test_today_follows_the_variable_or_the_clock(monkeypatch):
    assert today() == date(2026, 12, 25)
    monkeypatch.setenv("GPUSEL_TODAY", "soon")
    with pytest.raises(GpuselError, match="GPUSEL_TODAY"):
        today()
    monkeypatch.delenv("GPUSEL_TODAY")
    assert abs((today() - date.today()).days) <= 1


def test_a_spreadsheets_count_of_days_is_a_date():
    assert parse_date("45658") == "2025-01-01"  # 125 years of 365 days, 31 leap days, and Excel's two
