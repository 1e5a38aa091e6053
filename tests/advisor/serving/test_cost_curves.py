import csv
from itertools import pairwise

import pytest

import gpusel
from gpusel.advisor.cost_curves import cost_curve

ASKED = {"model": "llama-3.3-70b", "gpu": "h200-sxm", "precision": "fp8", "price": 3.0}


def curve(**more):
    advice = gpusel.recommend(**ASKED | more)._advice
    return cost_curve(advice.front, advice.fleets[0], 3.0)


def test_faster_is_always_dearer():
    points = [(speed.value, usd.value) for speed, usd in curve().predicted]
    assert len(points) > 10
    assert all(a < b and c < d for (a, c), (b, d) in pairwise(points))


@pytest.mark.parametrize("tp", [2, 8])
def test_a_fixed_layout_ends_at_what_estimate_gives_for_one_request(tp):
    row = gpusel.estimate(**ASKED, tp=tp, concurrency=1).rows[0]
    speed, usd = curve(tp=tp).predicted[-1]
    assert (speed.value, speed.low) == pytest.approx((1000 / row.tpot_ms.value, 1000 / row.tpot_ms.high))
    assert usd.value == pytest.approx(tp * 3.0 / 3600 / row.output_tokens_per_s.value * 1e6)
    assert usd.high == pytest.approx(row.usd_per_million_output_tokens.high)


def test_the_curve_spans_layouts():
    whole, narrow = curve().predicted, curve(tp=1).predicted
    assert whole[-1].tokens_per_s_per_user.value > 1.5 * narrow[-1].tokens_per_s_per_user.value
    assert whole[0].usd_per_million.value <= narrow[0].usd_per_million.value


def test_a_ttft_target_takes_away_the_slow_end():
    ttft_ms = gpusel.estimate(**ASKED, tp=2, concurrency=16).rows[0].ttft_ms.value
    assert 0 < len(curve(tp=2, max_ttft_ms=ttft_ms).predicted) < len(curve(tp=2).predicted)


def test_measured_points_are_the_published_rows_at_the_price_given(root):
    like = {"gpu": "h200-sxm", "model": "llama-3.3-70b", "precision": "fp8", "engine": "vllm", "load": "steady"}
    like |= {"input_tokens": "922", "output_tokens": "922"}
    rows = csv.DictReader((root / "data/measurements/serving.csv").read_text().splitlines())
    expected = sorted(
        (1000 / float(row["tpot_ms"]), int(row["tp"]) * 3.0 / (float(row["output_tokens_per_s"]) * 3600) * 1e6)
        for row in rows
        if like.items() <= row.items() and row["output_tokens_per_s"]
    )
    assert expected
    assert sorted(each[:2] for each in curve().measured) == [pytest.approx(each) for each in expected]


@pytest.mark.parametrize(
    "unlike",
    [
        {"input_tokens": 3000},
        {"cached_input_tokens": 512},
        {"engine": "sglang"},
        {"precision": "bf16"},
        {"gpu": gpusel.get_gpu("h200").replace(bandwidth_gb_per_s=6000)},
    ],
)
def test_no_measured_points_for_what_nobody_measured(unlike):
    assert curve(**unlike).measured == []


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"requests_per_s": 20},
        {"requests_per_s": 0.1, "min_replicas": 2},
        {"users": 2000, "think_time_s": 10, "objective": "power"},
        {"requests_per_s": 5, "percentile": 99, "max_ttft_ms": 2000},
        {"requests_per_s": 5, "objective": "latency", "max_gpus": 16},
        {"requests": 100_000, "deadline_hours": 4},
        {"requests_per_s": 20, "gpu": "mi325x", "needs": "custom-cuda", "porting_usd": 1e5},
    ],
)
def test_the_chosen_fleet_is_a_point_of_its_line(asked):
    answer = gpusel.recommend(**ASKED | asked)
    row, line = answer.best, answer.plot().axes[0].lines[0]
    chosen = (1000 / row.tpot_ms.value, row.usd_per_million_output_tokens.value)
    assert pytest.approx(chosen) in [tuple(point) for point in line.get_xydata()]
    assert len(line.get_xydata()) > 1


def test_under_traffic_each_point_is_a_whole_number_of_cards():
    million_tokens_an_hour = 20 * 1024 * 3600 / 1e6
    cards = [usd.value * million_tokens_an_hour / 3.0 for _, usd in curve(requests_per_s=20).predicted]
    assert len(cards) > 5
    assert cards == pytest.approx([round(count) for count in cards])
