"""The size of the cluster, its batch and its margin of memory."""

import re

from pytest import approx

from gpusel import train

LORA = {"model": "llama-70b", "method": "lora", "tokens": "1B"}


def h100(model="llama-70b", **words):
    return train(model, gpu="h100", **words)


def test_a_cheaper_larger_cluster_is_named():
    answer = train(**LORA, gpu=["h100", "b200", "mi325x"], price={"h100": 3.3, "b200": 6.8, "mi325x": 3.8})
    assert "on the fewest GPUs that fit, 1 x mi325x" in answer.summary
    notes = " ".join(answer.notes)
    count, gpu, saved = re.search(r"larger cluster, (\d+) x (\S+), would cost (\d+)% less", notes).groups()
    larger = train(**LORA, gpu=gpu, gpu_count=int(count), price=6.8).rows[0]
    assert int(saved) == round(100 * (1 - larger.usd.value / answer.rows[0].usd.value)) > 3


def test_no_larger_cluster_is_named_where_the_size_is_given():
    answer = train(**LORA, gpu=["b200", "mi325x"], gpu_count=1)
    assert "fewest" not in answer.summary
    assert not any("larger cluster" in note for note in answer.notes)


def test_a_deadline_takes_the_cheapest_cluster_and_names_smaller_ones():
    chosen = h100(tokens="20B", deadline_hours=2000).rows[0]
    usd = {n: h100(tokens="20B", gpu_count=n).rows[0].usd.value for n in (16, 24, 32, 48, 64, 96, 192, 384, 768)}
    assert chosen.usd.value == approx(min(usd.values()))
    nearly_as_cheap, smallest = (reason for reason in chosen.reasons if "would also meet the deadline" in reason)
    assert nearly_as_cheap.startswith(f"{min(n for n in usd if usd[n] <= 1.03 * chosen.usd.value)} GPUs")
    assert smallest.startswith("16 GPUs")
    assert f"{usd[16] / chosen.usd.value - 1:.0%} more" in smallest


def test_the_batch_is_no_larger_than_the_data():
    for epochs in (1, 3):
        found = h100(tokens=2e6, epochs=epochs, deadline_hours=24).rows[0]
        assert found.global_batch * 4096 <= 2e6
        assert found.usd.value <= h100(tokens=2e6, epochs=epochs, gpu_count=16).rows[0].usd.value


def test_a_job_is_never_shorter_than_one_step():
    answer = h100(tokens=1e6, gpu_count=16, global_batch=1024)
    found = answer.rows[0]
    assert found.hours.value == approx(1024 * 4096 / (16 * found.tokens_per_s_per_gpu.value) / 3600)
    assert any("those of one step" in note for note in answer.notes)
    assert h100(tokens=1e6, gpu_count=16, global_batch=1024, deadline_hours=found.hours.value / 2).rows[0].reason


def test_the_usual_batch_is_kept_where_a_layout_allows_it_and_otherwise_noted():
    words = {"model": "llama-3.1-405b", "gpu_count": 16384, "tokens": "15T", "seq_len": 8192}
    free, forced = h100(**words), h100(**words, tp=1, cp=1)
    assert free.rows[0].global_batch * 8192 <= 2**24
    assert forced.rows[0].global_batch == 16384
    assert not any("usual batch" in note for note in free.notes)
    assert any("usual batch of 17M tokens, so a step takes 130M" in note for note in forced.notes)


def test_the_search_leaves_a_margin_or_says_that_it_cannot():
    rows = train(**LORA).rows
    tight = [row for row in rows if row.peak_memory_gib > 0.95 * row.available_gib + 1e-6]
    assert tight == [row for row in rows if any("even with full recompute" in each for each in row.reasons)]
    assert {row.recompute for row in tight} == {"full"}
    assert any(row.recompute == "selective" for row in rows)
