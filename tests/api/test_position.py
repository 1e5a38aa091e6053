"""An answer takes a position, and fits a screen."""

import json
import re

import pytest

from gpusel import GpuselError, get_gpu, recommend, train

SERVED = {"model": "llama-70b", "precision": "fp8", "requests_per_s": 20}


def test_one_idle_card_is_not_in_doubt_against_a_dearer_one():
    answer = recommend("llama-8b", gpu="l40s,a100-80gb", requests_per_s=0.1, price={"l40s": 1.57, "a100-80gb": 2.05})
    assert [(row.gpu, row.gpu_count, row.chance_best) for row in answer.rows] == [("l40s", 1, 1), ("a100-80gb", 1, 0)]
    assert answer.too_close_to_call == []
    assert "over 99% likely" in answer.summary


def test_errors_that_siblings_share_cancel():
    def chance_of_leader(rival):
        asked = SERVED | {"requests_per_s": 2000, "gpu": ["b200", rival], "avoid": "all"}
        cards = {row.gpu: row.gpu_count for row in recommend(**asked).rows}
        answer = recommend(**asked, price={"b200": 5, rival: 1.1 * 5 * cards["b200"] / cards[rival]})
        return answer["b200"].chance_best

    assert chance_of_leader("b300") > chance_of_leader("mi355x") > 0.5


def test_a_whole_catalog_names_three_rivals_at_most():
    answer = recommend(**SERVED)
    assert len(answer.too_close_to_call) <= 4
    assert sum(row.chance_best or 0 for row in answer.rows) == pytest.approx(1, abs=0.02)
    assert all((row.chance_best is None) == (row.price is None) for row in answer.rows)


def test_a_target_that_is_barely_met_leads_with_a_looser_one():
    asked = SERVED | {"gpu": "h100", "input_tokens": 4096, "requests_per_s": 10, "tp": 8}
    idle_ms = recommend(**asked | {"requests_per_s": 0.001}).best.ttft_ms.value
    tight = recommend(**asked, max_ttft_ms=1.005 * idle_ms)
    target, cards = re.match(r"Loosen .* `max_ttft_ms=(\d+)`, (\d+) x h100-sxm", tight.summary).groups()
    assert int(target) < 1.35 * idle_ms
    assert recommend(**asked, max_ttft_ms=target).best.gpu_count == int(cards) < tight.best.gpu_count / 2
    assert recommend(**asked, max_ttft_ms=2 * idle_ms).summary.startswith("Serve")


def test_the_best_row_and_a_row_by_any_name_of_its_gpu():
    answer = recommend(**SERVED, gpu="h200,mi325x")
    assert answer.best is answer.rows[0]
    assert answer["H200"] is answer["h200-sxm"] is answer[get_gpu("h200")]
    assert answer["h200"].gpu == "h200-sxm"
    assert answer.to_dict()["best"] == answer.to_dict()["rows"][0]
    for error in (GpuselError, KeyError):
        with pytest.raises(error, match="no row is for 'b200'"):
            answer["b200"]
    assert recommend(**SERVED, gpu="h200", max_gpus=1).best is None
    assert train("llama-405b", gpu="l4", gpu_count=1).best is None


@pytest.mark.parametrize(
    "command",
    [
        "recommend -m llama-70b --precision fp8 --rate 20",
        "recommend -m deepseek-r1 --rate 200 --engine any --needs flash-attn",
        "recommend -m llama-70b --rate 5 --gpu h100,mi300x --percentile 99 --input-tokens-p99 8k --max-ttft-ms 3000",
        "recommend -m llama-8b --requests 10M --deadline-hours 24",
        "recommend -m llama-405b --objective throughput",
        "recommend -m kimi-k2 --rate 1000 --max-gpus 8",
        "train -m llama-70b --method lora --tokens 1B",
        "train -m deepseek-v3 --gpu-count 8",
    ],
)
def test_the_default_answer_fits_a_screen(cli, command):
    lines = cli(command).out.splitlines()
    assert len(lines) <= 45
    assert max(map(len, lines)) <= 80
    assert lines[-1].startswith("--all adds")


def test_all_prints_every_row_and_json_has_them_anyway(cli):
    command = "recommend -m llama-70b --precision fp8 --rate 20"
    gpus = [row["gpu"] for row in json.loads(cli(f"{command} --json").out)["rows"]]

    def in_tables(text):
        return {line.split()[0] for line in text.splitlines() if line.strip()} & set(gpus)

    assert in_tables(cli(f"{command} --all").out) == set(gpus)
    assert in_tables(cli(command).out.partition("Why")[0]) == set(gpus[:5])


def test_latencies_are_named_by_their_percentile(cli):
    command = "recommend -m llama-8b --gpu h100 --rate 5"
    assert "median TTFT is" in cli(command).prose
    assert "p95 TTFT is" in cli(f"{command} --percentile 95").prose


def test_a_geforce_winner_has_its_licence_in_the_headline():
    assert "licence" in recommend("llama-8b", gpu="rtx-4090", requests_per_s=1).summary
    assert "licence" in train("llama-8b", gpu="rtx-4090", method="qlora").summary
    assert "licence" not in recommend("llama-8b", gpu="l4", requests_per_s=1, max_tpot_ms="none").summary


def test_a_cheaper_api_is_in_the_headline():
    answer = recommend(**SERVED | {"requests_per_s": 0.01}, gpu="h200", api_price={"input": 0.5, "output": 0.7})
    assert answer.api.usd_per_month == pytest.approx(0.01 * 3600 * 730 * 1024 * 1.2e-6)
    assert "A hosted API would cost less: $32.29 a month" in answer.summary


def test_a_range_can_be_given_as_a_number():
    tpot_ms = recommend(**SERVED, gpu="h200").best.tpot_ms
    assert recommend(**SERVED, gpu="h200", max_tpot_ms=tpot_ms).assumptions["max_tpot_ms"] == tpot_ms.value
