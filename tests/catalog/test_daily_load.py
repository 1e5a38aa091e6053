import json

import numpy as np
import pandas
import pytest

from gpusel.catalog.daily_load import parse_daily_load
from gpusel.errors import GpuselError

LOADS = [0.5] * 8 + [2.5] * 8 + [3] * 8  # a mean of 2
EXPECTED = pytest.approx([0.25] * 8 + [1.25] * 8 + [1.5] * 8)


def rows(form, order=range(24), scale=1):
    def row(hour):
        clock = f"{hour % 12 or 12} {'AM' if hour < 12 else 'PM'}"
        return form.format(hour=hour, end=hour + 1, clock=clock, load=LOADS[hour] * scale)

    return "".join(row(hour) + "\n" for hour in order)


def joined(values, delimiter=","):
    return delimiter.join(map(str, values))


@pytest.fixture
def from_file(tmp_path):
    def save_and_parse(text, encoding="utf-8"):
        (tmp_path / "day.csv").write_text(text, encoding)
        return parse_daily_load(str(tmp_path / "day.csv"))

    return save_and_parse


@pytest.mark.parametrize(
    "value",
    [
        LOADS,
        np.array(LOADS, np.float32),
        [load * 5e307 for load in LOADS],
        [f"{load * 10}%" for load in LOADS],
        dict(reversed(list(enumerate(LOADS)))),
        pandas.Series(LOADS).iloc[::-1],
        pandas.Series(LOADS, index=range(100, 124)),
        pandas.DataFrame({"hour": range(24), "requests": LOADS}).iloc[::-1],
        pandas.DataFrame({"requests": LOADS}),
        joined(LOADS),
        joined(LOADS, " "),
        joined(LOADS, "; ").replace(".", ","),
        str(LOADS),
        str(tuple(LOADS)),
    ],
)
def test_values(value):
    assert parse_daily_load(value) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        rows("{load}"),
        "Relative load\n" + rows("{load}").replace(".", ","),
        "daily_load:\n" + rows("  - {load}  # at {hour}"),
        json.dumps(LOADS, indent=2),
        json.dumps({"daily_load": LOADS}),
        json.dumps(dict(enumerate(LOADS))),
        ",\n".join(joined(LOADS[start : start + 6]) for start in range(0, 24, 6)),
        f"hour,{joined(range(24))}\nload,{joined(LOADS)}",
        rows("{hour},{load}", reversed(range(24))),
        rows("{hour}: {load}"),
        "Traffic, week 12\n\nStunde;Anfragen\n" + rows("{hour:02}:00;{load}").replace(".", ",") + "Total;48\n",
        "load\thour\n" + rows("{load}\t{end}", reversed(range(24))),
        "Time,Requests per hour\n" + rows('{clock},"{load:,.0f}"', reversed(range(24)), 1000),
        "hour,share,note\n" + rows("{hour:02}:00-{end:02}:00,{load}%,a weekday"),
        ",time,requests,errors\n" + rows("{hour},2026-01-05 {hour:02}:00:00,{load},7"),
        "| hour | load |\n|---|---|\n" + rows("| {hour} | {load} |"),
    ],
)
def test_files(from_file, text):
    assert from_file(text) == EXPECTED
    assert from_file(text.replace("\n", "\r\n"), "utf-16") == EXPECTED


def test_loads_that_look_like_hours(from_file):
    text = "load,hour\n" + "".join(f"{24 - hour},{hour}\n" for hour in range(24))
    assert from_file(text) == pytest.approx([(24 - hour) / 12.5 for hour in range(24)])


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (LOADS[:23], "daily_load has 23 values; give 24"),
        (joined(LOADS[:23]), "has 23 values"),
        (joined([*LOADS, 1], " "), "has 25 values"),
        ("", "has 0 values"),
        (range(10**12), "has thousands of values"),
        ([1] * 23 + [-2], "value 24: -2 is negative"),
        (joined([-2] + [1] * 23), "-2 is negative"),
        (joined([1] * 12 + ["x"] + [1] * 11), "'x' is not a number"),
        ([1] * 23 + [float("nan")], "value 24: nan is not a number"),
        ([0] * 24, "every hour's load is 0"),
        (np.ones((24, 2)), "should be 24 numbers"),
        (5, "should be 24 numbers"),
        ("no such day.csv", "cannot read no such day.csv"),
    ],
)
def test_bad_values(value, message):
    with pytest.raises(GpuselError, match=message):
        parse_daily_load(value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hour,load\n" + rows("{hour},{load}", range(12)), "day.csv has 12 values"),
        (rows("{hour},{load}", range(12)), "has 12 values"),
        ("hour,load\n" + rows("{hour},{load}", [0, *range(23)]), "no load for hour 23"),
        ("hour,load\n" + rows("{hour},{load}").replace("\n5,0.5", "\n5,"), "line 7: load: '' is not a number"),
        ("hour,load\n" + rows("{hour},"), "has hours and no loads"),
        ("hour,weekday,weekend\n" + rows("{hour},{load},1"), "'weekday' or 'weekend'"),
        ("hour;load\n" + rows("{hour};1.500").replace("\n5;1.500", "\n5;2"), "ambiguous"),
    ],
)
def test_bad_files(from_file, text, message):
    with pytest.raises(GpuselError, match=message):
        from_file(text)


def test_a_workbook(tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in (["hour", "requests"], *([hour, 100 if hour < 12 else 300] for hour in range(24))):
        book.active.append(row)
    book.save(tmp_path / "day.xlsx")
    assert parse_daily_load(tmp_path / "day.xlsx") == pytest.approx([0.5] * 12 + [1.5] * 12)


@pytest.mark.parametrize("label", ["Total requests", "Average load", "Avg rps"])
def test_a_row_of_loads_may_be_called_a_total(from_file, label):
    hours, loads = ",".join(map(str, range(24))), ",".join(map(str, LOADS))
    assert from_file(f"hour,{hours}\n{label},{loads}\n") == EXPECTED


@pytest.mark.parametrize("label", ["Total", "Grand Total", "Avg"])
def test_a_summary_below_the_hours_is_no_load(from_file, label):
    assert from_file("hour,load,errors\n" + rows("{hour},{load},0") + f"{label},48,0\n") == EXPECTED
