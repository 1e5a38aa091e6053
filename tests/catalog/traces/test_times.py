from datetime import datetime, timedelta

import pytest
from trace_files import ARRIVAL_S, EPOCH_S, FIGURES, figures, notes, table

from gpusel.errors import GpuselError

HEADER = "timestamp;input_tokens;output_tokens"
START = datetime(2023, 11, 14, 22, 13, 20)
START_HOUR = 22 + 13 / 60 + 20 / 3600


@pytest.fixture
def read_times(read):
    return lambda times, title="timestamp": read(table(HEADER.replace("timestamp", title), times, "{t};{i};{o}"))


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d %H:%M:%S.%f0",
        "%Y-%m-%dT%H:%M:%S.%fZ",
        "%Y-%m-%dT%H:%M:%S.%f+05:30",
        "%Y-%m-%d %H:%M:%S,%f",
        "%Y-%m-%d %H:%M:%S.%f UTC",
        "%Y-%m-%d %H:%M:%S.%f -0800 PST",
        "%Y-%m-%d %H:%M:%S.%f CET",
        "%Y/%m/%d %H:%M:%S.%f",
        "%d.%m.%Y %H:%M:%S,%f",
        "%d/%m/%Y %H:%M:%S.%f",
        "%m/%d/%y %I:%M:%S.%f %p",
        "%d/%b/%Y:%H:%M:%S.%f +0100",
        "%b %d, %Y @ %H:%M:%S.%f",
        "%a, %d %b %Y %H:%M:%S.%f GMT",
        "%a %b %d %H:%M:%S.%f %Y",
        "%B %d, %Y, %I:%M:%S.%f %p",
        "%H:%M:%S.%f",
        "0 days %H:%M:%S.%f",
    ],
)
def test_clock_times_keep_the_logs_own_hour(read_times, form):
    trace = read_times([(START + timedelta(seconds=seconds)).strftime(form) for seconds in ARRIVAL_S])
    assert figures(trace) == FIGURES
    assert trace.start_hour == pytest.approx(START_HOUR)


@pytest.mark.parametrize(("per_second", "unit"), [(10**3, "milli"), (10**6, "micro"), (10**9, "nano")])
def test_the_size_of_a_time_since_1970_gives_its_unit(read_times, per_second, unit):
    trace = read_times([EPOCH_S * per_second + int(seconds * per_second) for seconds in ARRIVAL_S])
    assert figures(trace) == FIGURES
    assert trace.start_hour == pytest.approx(START_HOUR)
    assert f"{unit}seconds since 1970" in notes(trace)


@pytest.mark.parametrize(
    ("title", "per_second"),
    [("timestamp_ms", 1e3), ("Time (µs)", 1e6), ("startTimeNanos", 1e9), ("time in minutes", 1 / 60)],
)
def test_a_title_gives_the_unit_of_relative_times(read_times, title, per_second):
    trace = read_times([(100 + seconds) * per_second for seconds in ARRIVAL_S], title)
    assert figures(trace) == FIGURES
    assert trace.start_hour is None


@pytest.mark.parametrize("title", ["timestamp", "ts", "times", "start_times"])
def test_a_relative_time_without_a_unit_is_refused(read_times, title):
    with pytest.raises(GpuselError, match=f"'{title}' has no unit.*62,000 seconds or 62.0; .*timestamp_ms"):
        read_times([0, 1500, 62000], title)


def test_offsets_may_change(read_times):
    trace = read_times(["2026-03-29T01:59:00+01:00", "2026-03-29T03:00:00+02:00", "2026-03-29T01:01:00Z"])
    assert trace.arrival_s.tolist() == [0, 60, 120]
    assert trace.start_hour == pytest.approx(1 + 59 / 60)


def test_one_date_settles_the_order_of_day_and_month_for_all(read_times):
    day_first = read_times(["11/01/2026 00:00", "12/01/2026 00:00", "13/01/2026 00:00"])
    month_first = read_times(["1/11/2026 12:00 AM", "1/12/2026 12:00 AM", "1/13/2026 12:00 AM"])
    assert day_first.arrival_s.tolist() == month_first.arrival_s.tolist() == [0, 86400, 2 * 86400]


def test_the_order_does_not_matter_within_a_date(read_times):
    assert read_times(["01/02/2026 10:00", "01/02/2026 10:01", "01/02/2026 10:03"]).arrival_s.tolist() == [0, 60, 180]


@pytest.mark.parametrize(
    ("times", "title", "message"),
    [
        (["01/02/2026 10:00", "02/02/2026 10:00", "03/02/2026 10:00"], "time", "line 2 could have the day or the"),
        (["13/02/2026 10:00", "14/02/2026 10:00", "02/15/2026 10:00"], "time", "day or the month first"),
        (["2026-01-01 10:00:00Z", "2026-01-01 10:00:01", "2026-01-01 10:00:02"], "time", "offset from UTC and no zone"),
        (["2026-03-08 01:00 PST", "2026-03-08 03:00 PDT", "2026-03-08 04:00 PDT"], "time", "PDT and PST"),
        (["23:59:58", "23:59:59", "00:00:01"], "time", "may pass midnight"),
        (["15:46.7", "15:47.1", "15:49.0"], "time", "'time' is '15:46.7'"),
        (["2026-01-01", "2026-01-02", "2026-01-03"], "date", "'date' is '2026-01-01'"),
        ([EPOCH_S * 1000 + n for n in range(3)], "timestamp_s", "too large to be in s.*timestamp_ms"),
    ],
)
def test_times_that_could_mean_two_things_are_refused(read_times, times, title, message):
    with pytest.raises(GpuselError, match=message):
        read_times(times, title)


def test_a_mark_that_nothing_settles_is_refused(read):
    with pytest.raises(GpuselError, match=r"line 3 could be 1\.5 or 1500"):
        read("timestamp_ms;input_tokens;output_tokens\n0;1;1\n1.500;1;1")


def test_a_date_and_a_time_in_two_columns(read):
    trace = read("Date,Time,input_tokens,output_tokens\n2026-01-31,23:59:30,1,1\n2026-02-01,00:00:10,1,1")
    assert trace.arrival_s.tolist() == [0, 40]


def test_a_start_is_preferred_and_the_choice_is_said(read):
    header = "end_time_s,created_at,start_time_s,input_tokens,output_tokens"
    trace = read(table(header, row="{i},{o},{t},{i},{o}"))
    assert figures(trace) == FIGURES
    assert "Not used as the time of arrival: 'created_at'." in notes(trace)
    assert "is when requests ended" in notes(read(table("end_time_s,input_tokens,output_tokens")))


def test_a_placeholder_is_not_a_time(read):
    for placeholder, time in [("0", "17000000{:02}"), ("1970-01-01 00:00:00", "2026-01-01 00:00:{:02}")]:
        rows = [f"{text},1,1" for text in [placeholder, *map(time.format, range(20))]]
        trace = read("\n".join(["time,input_tokens,output_tokens", *rows]))
        assert trace.arrival_s.tolist() == list(range(20))
        assert "1 line with no time that can be read (line 2)" in notes(trace)


def test_coarse_times_and_a_stray_time_are_pointed_out(read):
    def of(times):
        return notes(read("timestamp_s,input_tokens,output_tokens\n" + "".join(f"{time},1,1\n" for time in times)))

    assert "share their time with another, in steps of about 60 s" in of(n // 10 * 60 for n in range(200))
    assert "one gap of 10 days" in of([*range(200), 864_199])
    assert of(range(200)).count(". ") == 0
