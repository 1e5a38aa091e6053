"""An answer says what it left out or assumed, and its first lines agree with its figures."""

import pytest

import gpusel


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "quotes.csv"
    path.write_text("gpu,price\nh100,2.5\nh200,TBD\n")
    return path


def test_prices_names_the_row_that_it_skipped(sheet):
    notes = gpusel.prices(price_list=sheet).notes
    assert any("line 3" in note and "TBD" in note for note in notes)
    assert not any(note.startswith("No offer for") for note in notes)


def test_prices_names_quotes_to_buy(tmp_path):
    path = tmp_path / "quotes.csv"
    path.write_text("gpu,provider,kind,price,unit\nh100,A,on-demand,2.5,GPU-hour\nh200,B,purchase,280000,node\n")
    assert any("$280,000 for h200-sxm from B" in note for note in gpusel.prices(price_list=path).notes)


def test_a_skipped_row_is_named_even_if_no_gpu_qualifies(sheet):
    answer = gpusel.recommend("llama-8b", gpu="h200", price_list=sheet, max_usd_per_hour=0.01)
    assert answer.best is None
    assert any("TBD" in note for note in answer.notes)


def test_a_format_that_cannot_run_is_the_headline_and_has_a_remedy():
    answer = gpusel.recommend("llama-70b", gpu="b200", precision="int8")
    assert "no kernel for INT8" in answer.summary
    assert "Blackwell" in answer.summary
    assert any("`precision=fp8`" in note for note in answer.notes)


def test_tco_leads_with_the_whole_servers_that_it_buys():
    answer = gpusel.tco("h200", model="llama-8b", requests_per_s=1, node_price_usd=10_000, price=50, committed_price=50)
    assert answer.best.gpu_count == 1
    assert "own 8 h200-sxm" in answer.summary


DAY = {"model": "llama-70b", "gpu": "h200", "requests_per_s": 10, "daily_load": [1] * 12 + [5] * 12}


@pytest.mark.parametrize("autoscale", [True, False])
def test_a_fleet_that_follows_the_load_is_not_called_constant(autoscale):
    summary = gpusel.recommend(**DAY, autoscale=autoscale).summary
    assert ("up to" in summary, "on average" in summary) == (autoscale, autoscale)
    workloads = {"chat": DAY | {"autoscale": autoscale}, "small": {"model": "llama-8b", "gpu": "l40s"}}
    plan = gpusel.plan({"workloads": workloads})
    assert [row.follows_load for row in plan.rows] == [autoscale, False]
    assert ("up to" in plan.summary) is autoscale


def test_the_ttft_of_a_batch_is_headed_as_a_mean():
    assert "Mean" in str(gpusel.estimate("llama-8b", gpu="h100", load="batch", concurrency=8))


def test_a_given_acceptance_says_how_many_drafts_it_is_taken_for():
    answer = gpusel.estimate("deepseek-r1", gpu="h200", accepted_tokens=1.8)
    assert any(f"for {answer.rows[0].draft_tokens} draft" in note for note in answer.notes)


def test_an_api_within_our_error_costs_about_the_same():
    # One card for an hour is 3,600 requests of 1,000 output tokens: $3.60 is $1 a million.
    question = {"gpu": "h100", "price": 3.6, "requests_per_s": 1, "output_tokens": 1000}
    answer = gpusel.recommend("llama-8b", **question, api_price={"input": 0, "output": 0.99})
    assert "about the same" in answer.summary


def test_of_fleets_that_cost_the_same_the_slow_starter_loses():
    question = {"gpu": "h200", "requests_per_s": 4}
    chosen, drafting = (gpusel.recommend("deepseek-r1", **question, speculative=way).best for way in (None, "mtp"))
    assert chosen.gpu_count <= drafting.gpu_count
    assert chosen.gpu_count < drafting.gpu_count or chosen.ttft_ms < 2000


def test_a_traces_mean_lengths_are_rounded(tmp_path):
    path = tmp_path / "trace.csv"
    path.write_text("timestamp_s,input_tokens,output_tokens\n0,100,10\n1,101,11\n2,101,11\n")
    assumed = gpusel.estimate("llama-8b", gpu="h100", trace=path).assumptions
    assert (assumed["input_tokens"], assumed["output_tokens"]) == (101, 11)


def test_many_refused_requests_are_in_the_first_lines(tmp_path):
    path = tmp_path / "trace.csv"
    lines = [f"{second},{4000 if second % 4 == 0 else 100},50" for second in range(200)]
    path.write_text("\n".join(["timestamp_s,input_tokens,output_tokens", *lines]))
    question = {"model": "llama-8b", "gpu": "h100", "trace": path, "context": 2048}
    plan = gpusel.plan({"workloads": {"chat": question, "small": {"model": "llama-8b", "gpu": "h100"}}})
    for answer in gpusel.recommend(**question), gpusel.simulate(**question), gpusel.tco(**question), plan:
        assert "refuses 25% of the requests" in answer.summary


def test_a_purchase_is_not_called_a_rent_because_an_owned_gpu_has_no_price():
    workloads = {
        "big": {"model": "llama-70b", "gpu": "h200", "requests_per_s": 2},
        "small": {"model": "llama-8b", "gpu": "l40s", "requests_per_s": 1},
    }
    answer = gpusel.plan({"workloads": workloads}, inventory={"l40s": 8}, price_list="owned")
    assert "In all it costs" in answer.summary


def test_a_winner_without_rivals_has_a_benchmark():
    assert list(gpusel.recommend("llama-8b", gpu="h100", requests_per_s=1).benchmark_commands) == ["h100-sxm"]


def test_a_tight_tpot_target_is_named_as_the_cause_of_a_huge_fleet():
    question = {"model": "qwen3-235b", "gpu": "mi355x", "precision": "fp8", "requests_per_s": 100}
    tight, looser = (gpusel.recommend(**question, max_tpot_ms=ms) for ms in (15, 19))
    assert tight.best.gpu_count > 2.5 * looser.best.gpu_count
    assert tight.summary.startswith("Loosen the target")
