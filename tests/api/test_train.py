import pytest
from catalog_gpus import on_sale
from pytest import approx

from gpusel import GpuselError, train
from gpusel.catalog.gpus import built_in_gpu

LARGE = "llama-3.1-70b"
PAIR = ["h100", "mi300x"]


def one(model=LARGE, gpu="h100", **words):
    return train(model, gpu=gpu, **words).rows[0]


def spread(row):
    return row.tokens_per_s_per_gpu.high / row.tokens_per_s_per_gpu.low


def test_every_gpu_gets_a_row_cheapest_first_and_unpriced_last():
    rows = train(LARGE, method="lora", tokens="1B").rows
    assert {row.gpu for row in rows} == on_sale()
    costs = [row.usd.value if row.usd else float("inf") for row in rows]
    assert costs == sorted(costs)


def test_hours_dollars_and_energy_follow_from_the_speed():
    row = one(gpu_count=64, tokens="10B", epochs=2, goodput="80%", price={"h100": 2.5})
    speed = row.tokens_per_s_per_gpu
    hours = 2 * 10e9 / (64 * speed.value * 0.8) / 3600
    assert row.hours.value == approx(hours)
    assert row.hours.high == approx(hours * speed.value / speed.low)
    assert row.usd.value == approx(hours * 64 * 2.5)
    assert row.kwh.value == approx(hours * 8 * 10.2)


def test_without_tokens_there_is_a_speed_but_no_bill():
    row = one()
    assert (row.hours, row.usd, row.kwh) == (None, None, None)
    assert row.usd_per_million_tokens.value > 0


def test_mfu_is_against_the_peak_of_the_precision():
    row = one("llama-3.1-8b", precision="fp8", seq_len="8k", gpu_count=8)
    assert row.mfu == approx(row.tokens_per_s_per_gpu.value * 51.47e9 / 1979e12, rel=0.001)


@pytest.mark.parametrize(("method", "cards"), [("full", 16), ("lora", 2), ("qlora", 1)])
def test_the_fewest_h100s_for_a_70b_model(method, cards):
    # 1,051, 134 and 39 GiB of state.
    assert one(method=method).gpu_count == cards


def test_a_card_of_two_devices():
    row = one("llama-3.1-8b", "mi250x", gpu_count=4, tp=1, pp=1, cp=1, sharding="zero3")
    assert row.dp == 8
    assert row.available_gib < 64


def test_too_big_is_an_answer_with_remedies_that_work():
    row = one(gpu_count=8)
    assert (row.fits, row.status, row.tokens_per_s_per_gpu) == (False, "too_big", None)
    assert row.peak_memory_gib > 1051 / 8
    assert row.remedies == ("use 16 GPUs", "use `method=lora`")
    assert one(gpu_count=16).fits
    assert one(gpu_count=8, method="lora").fits


def test_a_layout_that_fits_on_no_cluster():
    row = one(tp=1, pp=1, sharding="none")
    assert "even on 16,384 GPUs" in row.reason
    assert "leave sharding to the search" in " ".join(row.remedies).replace("pp or ", "")


def test_a_deadline_gets_the_cheapest_cluster_that_meets_it():
    job = {"tokens": "10B", "gpu": "b200"}
    found = one(deadline_hours=48, **job)
    others = [one(gpu_count=count, **job) for count in (8, 16, 32, 64, 128, 256, 1024)]
    assert found.hours.value <= 48
    assert found.usd.value <= 1.03 * min(row.usd.value for row in others if row.hours.value <= 48)


def test_objective_gpu_count_gets_the_smallest_that_meets_it():
    found = one(tokens="10B", deadline_hours=48, objective="gpu-count")
    assert found.hours.value <= 48 < one(tokens="10B", gpu_count=found.gpu_count - 8).hours.value


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ({"tokens": "15T", "deadline_hours": 1}, "even on 16,384 GPUs, past the deadline"),
        ({"tokens": "1T", "deadline_hours": 10, "gpu_count": 16}, "on 16 GPUs, past the deadline"),
        ({"tokens": "10B", "deadline_hours": 10, "max_gpus": 64}, "`max_gpus` allows"),
        ({"max_gpus": 8}, "needs 16 GPUs"),
        ({"max_power_kw": 15}, "needs 20.4 kW"),
    ],
)
def test_a_missed_deadline_or_limit(words, reason):
    row = one(**words)
    assert (row.fits, row.status) == (True, "overloaded")
    assert reason in row.reason


@pytest.mark.parametrize(
    ("limit", "cards"),
    [
        ({"max_gpus": 70}, 64),
        ({"max_usd_per_hour": 100, "price": 2}, 48),
        ({"max_power_kw": 41}, 32),
        ({"budget_usd": 1e6, "node_price_usd": 300_000}, 24),
    ],
)
def test_throughput_takes_what_the_limits_allow(limit, cards):
    assert one(objective="throughput", **limit).gpu_count == cards


def test_whole_nodes():
    assert one(method="lora", whole_nodes=True).gpu_count == 8
    assert one(method="lora", whole_nodes=True, gpu_count=9).gpu_count == 16


def test_objective_power_ranks_by_energy():
    rows = train(LARGE, gpu=["a100-80gb", "b200", *PAIR], tokens="1B", gpu_count=64, objective="power").rows
    assert [row.kwh.value for row in rows] == sorted(row.kwh.value for row in rows)


def test_rules_block_and_blocked_rows_come_last():
    rows = train(LARGE, gpu=["a100-80gb", *PAIR], precision="fp8", needs="tensorrt-llm").rows
    assert [(row.gpu, row.status) for row in rows] == [
        ("h100-sxm", "ok"),
        ("a100-80gb", "unsupported"),
        ("mi300x", "unsupported"),
    ]


def test_porting_is_charged_once():
    job = {"gpu": PAIR, "tokens": "1B", "price": {"h100": 3, "mi300x": 1}}
    before, after = train(LARGE, **job).rows, train(LARGE, **job, porting_usd=50_000).rows
    assert (before[0].gpu, after[1].gpu) == ("mi300x", "mi300x")
    assert after[1].usd.value == approx(before[0].usd.value + 50_000)


def test_a_preferred_vendor_wins_only_a_close_call():
    nvidia, amd = (one(gpu=gpu, gpu_count=64).tokens_per_s_per_gpu.value for gpu in PAIR)

    def ask(amd_costs):
        price = {"h100": 3, "mi300x": 3 * amd / nvidia * amd_costs}
        return train(LARGE, gpu=PAIR, gpu_count=64, price=price, prefer_vendor="amd")

    assert (ask(1.05).rows[0].gpu, ask(1.05).too_close_to_call) == ("mi300x", ["mi300x", "h100-sxm"])
    assert (ask(1.5).rows[0].gpu, ask(1.5).too_close_to_call) == ("h100-sxm", [])


def test_thin_evidence_widens_the_range_and_is_said():
    answer = train(LARGE, gpu=PAIR, gpu_count=64)
    rows = {row.gpu: row for row in answer.rows}
    assert spread(rows["mi300x"]) > spread(rows["h100-sxm"])
    assert any(note.startswith("mi300x:") and "thin" in note for note in answer.notes)
    assert spread(one(method="qlora")) > spread(one(method="lora"))
    assert spread(one(gpu=built_in_gpu("h100-sxm").replace(architecture="new"))) > spread(one())


def test_training_past_the_context_is_a_note():
    answer = train("llama-2-7b", gpu="h100", seq_len="8k")
    assert answer.rows[0].fits
    assert any("longer than the model's context of 4,096" in note for note in answer.notes)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"tp": 3}, "nearest legal `tp` is 2 or 4"),
        ({"pp": 81}, "nearest legal `pp` is 80"),
        ({"cp": 3}, "nearest legal `cp` is 2 or 4"),
        ({"ep": 2}, "has no experts"),
        ({"model": "qwen3-30b-a3b", "ep": 12}, "nearest legal `ep` is 8 or 16"),
        ({"gpu_count": 12, "tp": 8}, "nearest legal `gpu_count` is 8 or 16"),
        ({"micro_batch": 3, "global_batch": 32}, "nearest legal `global_batch` is 30 or 33"),
        ({"gpu_count": 64, "tp": 4, "pp": 2, "cp": 1, "global_batch": 100}, "`global_batch` is 96 or 104"),
        ({"tp": 64, "pp": 80, "cp": 8}, "more than 16,384 GPUs"),
        ({"gpu_count": 20_000}, "from 1 to 16,384"),
        ({"deadline_hours": 10}, "give `tokens` too"),
        ({"lora_rank": 8}, "give `method=lora`"),
        ({"method": "qlora", "precision": "fp8"}, "use `method=lora`"),
        ({"precision": "int4"}, "use bf16 or fp8"),
    ],
)
def test_refusals(words, message):
    with pytest.raises(GpuselError, match=message):
        train(**{"model": LARGE} | words)


def test_the_command_leads_with_its_answer_in_80_columns(cli):
    found = cli("train --model llama-405b --gpu h100,rtx-pro-6000-server --tokens 1T --gpu-count 4096")
    assert found.status == 0
    assert found.prose.startswith("To train llama-3.1-405b, 4,096 x ")
    assert max(map(len, found.out.splitlines())) <= 80


def test_the_command_exits_with_1_when_nothing_fits(cli):
    found = cli("train --model llama-405b --gpu h100 --gpu-count 8 --json")
    assert (found.status, found.json["rows"][0]["status"]) == (1, "too_big")


def test_a_cramped_cluster_is_not_passed_off_as_that_gpus_cost():
    notes = train("deepseek-v3", tokens="100B", gpu=["h200", "h100"]).notes
    assert any("hold only for the fewest GPUs" in note and "h200-sxm" in note for note in notes)
