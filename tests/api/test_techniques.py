"""Speculation, attention groups, separate pools and racks, as users meet them."""

import re

import pytest

from gpusel import GpuselError, accuracy, compare, estimate, fit, get_model, recommend, sweep, tco, train

R1 = {"model": "deepseek-r1", "gpu": "b200", "kv_precision": "fp8", "engine": "sglang"}
WIDE = {"tp": 8, "ep": 8, "attention_dp": 8}
SPLIT = WIDE | {"replicas": 3, "prefill_replicas": 2, "prefill_tp": 8}


def timed(**options):
    return estimate(**R1 | options).rows[0]


def best(**options):
    return recommend(**R1 | options).rows[0]


def test_draft_layers_take_room():
    plain, drafting = (fit(**R1, tp=8, speculative=method).rows[0] for method in ("none", "mtp"))
    # DeepSeek's MTP layer is one more of its 61, with 11.6 billion weights of a byte each. Each device also
    # holds all of the 14,336 x 7,168 matrix that joins its inputs, in 16 bits.
    held_gib = (11.6e9 / 8 + 2 * 14_336 * 7168) / 2**30
    assert drafting.weights_gib - plain.weights_gib == pytest.approx(held_gib, rel=0.02)
    assert drafting.max_concurrency < plain.max_concurrency


def test_the_gain_from_speculation_shrinks_under_load():
    def gain(concurrency):
        plain, drafting = (timed(tp=8, concurrency=concurrency, **more) for more in ({}, {"draft_tokens": 3}))
        return plain.tpot_ms.value / drafting.tpot_ms.value

    assert 1.3 < gain(1) < 4
    assert gain(512) < 0.8 * gain(1)


def test_the_acceptance_is_shown_and_can_be_given():
    answer = estimate(**R1, tp=8, draft_tokens=3)
    assert any(f"{answer.rows[0].accepted_tokens:.2f} tokens a step" in note for note in answer.notes)
    low, high = (timed(tp=8, draft_tokens=3, accepted_tokens=tokens) for tokens in (2, 4))
    assert low.tpot_ms.value == pytest.approx(2 * high.tpot_ms.value)


def test_replicas_share_the_load():
    one, four = timed(tp=8, concurrency=32), timed(tp=8, concurrency=128, replicas=4)
    assert (four.gpu_count, four.tpot_ms.value) == (32, pytest.approx(one.tpot_ms.value))
    assert four.output_tokens_per_s.value == pytest.approx(4 * one.output_tokens_per_s.value)


def test_both_pools_are_counted_and_paid_for():
    row = timed(**SPLIT, concurrency=600, price=3)
    assert row.gpu_count == 3 * 8 + 2 * 8
    usd = 40 * 3 / 3600 / row.output_tokens_per_s.value * 1e6
    assert row.usd_per_million_output_tokens.value == pytest.approx(usd)


def test_the_slower_pool_is_named():
    assert timed(**SPLIT, concurrency=3000, input_tokens=16_000, output_tokens=100).limiting_pool == "prefill"
    assert timed(**SPLIT, concurrency=600, input_tokens=100, output_tokens=8000).limiting_pool == "decode"


def test_a_slower_network_slows_the_handoff_and_the_exchange_between_nodes_but_not_in_a_rack():
    def tpot_ms(gpu, gbit):
        return timed(gpu=gpu, tp=32, ep=32, attention_dp=32, concurrency=4096, network_gbit_per_s=gbit).tpot_ms.value

    assert tpot_ms("b200", 100) > 1.2 * tpot_ms("b200", 400)
    assert tpot_ms("gb200", 100) == tpot_ms("gb200", 400)
    slow, quick = (timed(**SPLIT, network_gbit_per_s=gbit).kv_transfer_ms for gbit in (100, 400))
    assert slow == pytest.approx(4 * quick)


@pytest.mark.parametrize(("ep", "redundant"), [(12, 8), (24, 8), (40, 24), (48, 32), (72, 32)])
def test_groups_that_do_not_divide_the_experts_hold_some_twice(ep, redundant):
    answer = fit(**R1 | {"gpu": "gb200"}, tp=ep, ep=ep, attention_dp=ep)
    assert answer.rows[0].fits
    assert any(f"{redundant} redundant experts" in note for note in answer.notes)


def test_a_sweep_agrees_with_estimate():
    options = SPLIT | {"draft_tokens": 2}
    swept = sweep(**R1, **options, concurrency=[100, 900])
    assert list(swept["tpot_ms"]) == pytest.approx([timed(**options, concurrency=n).tpot_ms.value for n in (100, 900)])


def test_older_software_is_slower_and_newer_is_not_extrapolated():
    def tpot_ms(month):
        return timed(tp=8, concurrency=16, software_date=month).tpot_ms.value

    assert 1.1 < tpot_ms("2025-06") / tpot_ms("2026-06") < 1.3
    assert tpot_ms("2030-01") == tpot_ms(None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "llama-70b", "speculative": "mtp"}, "no MTP layers"),
        ({"model": "llama-70b", "draft_tokens": 2}, "no MTP layers"),
        ({"draft_tokens": 2, "accepted_tokens": 3.1}, "at most 3 in a step"),
        ({"accepted_tokens": 0.5}, "accepted_tokens"),
        ({"speculative": "none", "draft_tokens": 2}, "does not apply with `speculative=none`"),
        ({"prefill_tp": 8, "prefill_ep": 3}, "in the prefill pool"),
        ({"prefill_tp": 8, "load": "batch"}, "batch is for one pool"),
        ({"replicas": 3, "gpu_count": 16}, "cannot share evenly"),
        ({"software_date": "soon"}, "software_date"),
    ],
)
def test_impossible_input_is_refused_with_its_cause(options, message):
    with pytest.raises(GpuselError, match=message):
        timed(**options)


def test_a_pool_that_does_not_fit_is_an_answer():
    row = timed(tp=8, prefill_tp=2)
    assert (row.fits, row.status) == (False, "too_big")
    assert row.reason.startswith("the prefill pool is")
    assert timed(tp=8, prefill_tp=int(re.search(r"\d+", row.remedies[0])[0])).fits


def test_atom_runs_only_where_it_was_measured():
    assert timed(gpu="mi355x", engine="atom").fits
    assert timed(gpu="b200", engine="atom").status == "unsupported"


@pytest.mark.parametrize("gpu", ["h200", "b200", "gb200", "mi355x"])
@pytest.mark.parametrize("requests_per_s", [2, 30, 400])
def test_complexity_must_pay(gpu, requests_per_s):
    chosen, simple = (best(gpu=gpu, requests_per_s=requests_per_s, **more) for more in ({}, {"avoid": "all"}))
    assert chosen.simple_gpu_count == simple.gpu_count
    assert (simple.speculative, simple.attention_dp, simple.prefill_replicas) == ("none", 1, None)
    if chosen.draft_tokens or chosen.attention_dp > 1 or chosen.prefill_replicas:
        assert chosen.gpu_count <= 0.9 * simple.gpu_count
        assert any("the simple fleet" in reason for reason in chosen.reasons)


def test_each_technique_can_be_avoided():
    asked = {"gpu": "gb200", "requests_per_s": 400, "max_tpot_ms": 18}
    row = best(**asked)
    assert row.draft_tokens
    assert row.attention_dp > 1
    assert row.prefill_replicas
    assert best(**asked, avoid="speculation").draft_tokens is None
    assert best(**asked, avoid="disaggregation").prefill_replicas is None
    no_groups = best(**asked, avoid="attention-dp")
    assert (no_groups.attention_dp, no_groups.prefill_attention_dp or 1) == (1, 1)


def test_several_nodes_are_used_when_nothing_else_fits():
    row = best(gpu="h100", requests_per_s=5, avoid="all")
    assert row.tp * row.pp > 8


def test_the_fleet_that_is_recommended_meets_its_targets_when_it_is_estimated():
    row = best(requests_per_s=200, max_tpot_ms=30, max_ttft_ms=2000, headroom=0)
    named = ("replicas", "tp", "pp", "ep", "attention_dp", "draft_tokens")
    named += ("prefill_replicas", "prefill_tp", "prefill_ep", "prefill_attention_dp")
    check = timed(requests_per_s=200, **{name: getattr(row, name) for name in named})
    assert (check.status, check.gpu_count) == ("ok", row.gpu_count)
    assert check.tpot_ms.value == pytest.approx(row.tpot_ms.value, rel=0.02)
    assert check.tpot_ms.value <= 30
    assert check.ttft_ms.value <= 2000


def test_another_engine_is_mentioned_when_it_would_save_a_tenth():
    asked = R1 | {"engine": "vllm", "requests_per_s": 400}
    answer = recommend(**asked)
    other = recommend(**asked | {"engine": "any"}).rows[0]
    assert other.gpu_count <= 0.9 * answer.rows[0].gpu_count
    assert any(note.startswith(f"With `engine={other.engine}`") for note in answer.notes)


def test_a_technique_that_is_unmeasured_on_an_architecture_is_doubted():
    measured, unmeasured = (timed(gpu=gpu, **SPLIT, concurrency=256) for gpu in ("h200", "mi325x"))
    assert any("disaggregation is unmeasured" in doubt for doubt in unmeasured.doubts)
    assert not any("unmeasured" in doubt for doubt in measured.doubts)
    assert unmeasured.tpot_ms.high / unmeasured.tpot_ms.low > measured.tpot_ms.high / measured.tpot_ms.low


def test_compare_and_tco_search_as_recommend_does():
    asked = {"model": "deepseek-r1", "kv_precision": "fp8"}
    full_use = recommend(gpu="b200", **asked).rows[0]
    compared = compare("b200", "h200", **asked).rows[0]
    assert compared.usd_per_million_output_tokens.value == pytest.approx(full_use.usd_per_million_output_tokens.value)
    fleets = [tco("b200", requests_per_s=300, **asked, **more).rows[0].gpu_count for more in ({}, {"avoid": "all"})]
    assert fleets[0] < 0.9 * fleets[1]


def test_a_rack_is_bought_whole_and_rented_by_the_node():
    asked = {"gpu": "gb200", "requests_per_s": 1}
    assert best(**asked).gpu_count == 4
    assert best(**asked, price_list="owned", node_price_usd=170_000).gpu_count == 72


def test_a_rack_trains_with_tensor_parallelism_past_its_nodes():
    def tokens_per_s(gpu):
        return train("llama-405b", gpu=gpu, gpu_count=576, tp=16, tokens="1T").rows[0].tokens_per_s_per_gpu.value

    assert tokens_per_s("gb200") > 1.2 * tokens_per_s("b200")


def test_accuracy_reports_each_technique():
    techniques = {row.name for row in accuracy().rows if row.by == "technique"}
    assert techniques >= {"speculation", "attention-dp", "disaggregation", "rack"}


def test_a_pilot_of_two_pools_with_drafts_is_given_back(tmp_path):
    ran = SPLIT | {
        "speculative": "mtp",
        "draft_tokens": 2,
        "concurrency": 600,
        "input_tokens": 1024,
        "output_tokens": 1024,
    }
    measured = {"accepted_tokens": 2.6, "tpot_ms": 21.0}
    path = tmp_path / "pilot.csv"
    path.write_text(",".join([*ran, *measured]) + "\n" + ",".join(map(str, [*ran.values(), *measured.values()])))
    before, after = timed(**ran), timed(**ran, measurements=path)
    assert after.accepted_tokens == pytest.approx(2.6, abs=0.001)
    assert after.tpot_ms.value == pytest.approx(21.0, rel=0.02)
    assert after.tpot_ms.high / after.tpot_ms.low < before.tpot_ms.high / before.tpot_ms.low


def test_a_fleet_far_beyond_every_published_run_says_so():
    asked = {"gpu": "h200", "engine": "any", "kv_precision": "fp8", "input_tokens": 922, "output_tokens": 922}
    notes = " ".join(recommend("deepseek-r1", objective="throughput", max_tpot_ms=30, **asked).notes)
    # SemiAnalysis InferenceX, 2026-05-18: 890 tokens a second from each of 8 H200s, at 32.6 ms.
    assert "the best published run at such a TPOT made 890" in notes
    assert "published run at" not in " ".join(recommend("deepseek-r1", avoid="all", **asked).notes)


def test_what_sglang_would_refuse_is_not_recommended():
    answer = recommend("llama-70b", gpu="h200", engine="sglang", speculative="eagle3", pp=2)
    assert not answer.rows
    assert "SGLang" in answer.rejected[0].reason


def test_a_pinned_revision_is_launched():
    pinned = get_model("llama-8b").replace(hub_revision="v2")
    assert "--revision v2" in recommend(pinned, gpu="h100").best.command
    assert any("revision v2" in note for note in recommend(pinned, gpu="h100", engine="trtllm").notes)
