import json

import numpy as np
import pytest
from trace_files import trace_of, trace_of_prompts

from gpusel.advisor.traffic.summary import hourly_load, summarize
from gpusel.catalog.traces import read_trace
from gpusel.render.wording import worded

HOUR = 3600


def test_a_worked_case():
    # Whole minutes hold 1, 6, 0, 2 and 1 requests: a mean of 2, and a variance of (1 + 16 + 4 + 0 + 1) / 5.
    arrivals = [0, 60, 61, 62, 63, 64, 119, 180, 200, 299, 330]
    summary = summarize(trace_of(arrivals, range(100, 1101, 100), [5] * 10 + [60]))
    assert (summary.requests, summary.seconds) == (11, 330)
    assert (summary.requests_per_s, summary.peak_requests_per_s) == pytest.approx((1 / 30, 6 / 60))
    assert summary.dispersion == pytest.approx(4.4 / 2)
    lengths = json.loads(summary.model_dump_json())["input_tokens"]
    assert lengths == pytest.approx({"mean": 600, "p50": 600, "p90": 1000, "p99": 1090, "max": 1100})
    assert worded(summary.finding()) == (
        "The trace has 11 requests over 5.5 minutes: 0.0333 a second, and 0.100 in the busiest minute; the load varies "
        "1.5 times as much as random arrivals would. Prompts average 600 tokens (p99 1,090) and answers 10 tokens "
        "(p99 55); it does not say what a prefix cache could reuse."
    )


def test_a_short_trace_has_no_peak_and_no_dispersion():
    assert summarize(trace_of([0, 59])).peak_requests_per_s is None
    assert summarize(trace_of([0, 299])).dispersion is None


def test_random_and_even_arrivals():
    gaps = np.random.default_rng(0).exponential(1, 100_000)
    random, even = summarize(trace_of(np.cumsum(gaps) - gaps[0])), summarize(trace_of(range(1000)))
    assert (random.dispersion, even.dispersion) == (pytest.approx(1, abs=0.1), 0)
    assert "close to random" in worded(random.finding())
    assert "more even than random" in worded(even.finding())


def test_reuse_comes_from_blocks_or_from_a_column():
    assert summarize(trace_of_prompts([[0, 1], [0, 2]], 10)).reusable_input_share == 10 / 40
    logged = trace_of([0, 1], [100, 300], cached_input_tokens=np.array([0, 240]))
    assert "could reuse 60% of the prompt tokens" in worded(summarize(logged).finding())


def test_hours_that_a_trace_passes_twice_are_not_doubled():
    # From 18:30 for 36 hours: a request a minute, and three from 20:00 to 21:00.
    minutes = [minute for minute in range(36 * 60) for _ in range(3 if (minute + 30) // 60 % 24 == 2 else 1)]
    loads = hourly_load(trace_of(np.array(minutes) * 60, start_hour=18.5))
    assert loads == pytest.approx([24 / 26 * (3 if hour == 20 else 1) for hour in range(24)], rel=0.015)
    assert sum(loads) == pytest.approx(24)


def test_a_day_is_needed_and_may_lack_its_first_and_last_minutes():
    assert hourly_load(trace_of(range(0, 23 * HOUR, 10))) is None
    loads = hourly_load(trace_of(range(0, 24 * HOUR - 600, 10), start_hour=5 / 60))
    assert loads == pytest.approx([1] * 24, rel=0.01)


def test_without_a_clock_the_day_starts_at_the_first_request():
    assert hourly_load(trace_of([0, 1, 2, 5 * HOUR, 24 * HOUR]))[:6] == pytest.approx([19.2, 0, 0, 0, 0, 4.8])


@pytest.mark.parametrize(
    "file", ["AzureLLMInferenceTrace_conv.csv", "AzureLLMInferenceTrace_code.csv", "mooncake_conversation_trace.jsonl"]
)
def test_public_traces_match_their_reference_table(shared, file):
    folder = shared / "samples" / "traces"
    row = next(line for line in (folder / "README.md").read_text().splitlines() if f"{file} (sample)" in line)
    requests, rate, inputs, outputs, _, dispersion, peak, hits = row.replace(",", "").split("|")[2:-1]
    summary = summarize(read_trace(folder / file))
    assert summary.requests == int(requests)
    assert summary.requests_per_s == pytest.approx(float(rate), abs=0.005)
    for lengths, expected in [(summary.input_tokens, inputs), (summary.output_tokens, outputs)]:
        assert list(lengths.model_dump().values()) == pytest.approx(list(map(int, expected.split("/"))), abs=0.51)
    assert summary.dispersion == pytest.approx(float(dispersion), abs=0.05)
    assert summary.peak_requests_per_s / summary.requests_per_s == pytest.approx(float(peak), rel=0.015)
    assert summary.reusable_input_share == (None if "unknown" in hits else pytest.approx(float(hits), abs=0.005))
