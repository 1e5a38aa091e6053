import pytest

import gpusel
from gpusel import GpuselError


def test_offers_come_cheapest_first_and_are_those_behind_the_median():
    rows = gpusel.prices(gpu="mi300x", price_kind="on-demand").rows
    assert [(row.provider, row.usd_per_gpu_hour, row.date) for row in rows] == [
        ("digitalocean", 2.59, "2026-10-31"),
        ("hotaisle", 2.99, "2026-10-31"),
        ("crusoe", 3.45, "2026-10-31"),
        ("spheron", 3.59, "2026-10-31"),
    ]
    everything = gpusel.prices().rows
    assert {row.kind for row in everything} == {"on-demand", "spot", "committed"}
    assert [row.usd_per_gpu_hour for row in everything] == sorted(row.usd_per_gpu_hour for row in everything)


def test_the_terminal_shows_one_offer_of_each_gpu_until_asked_for_more(cli):
    assert cli("prices").out.count("\nh200-sxm") == 1
    assert cli("prices --all").out.count("\nh200-sxm") == cli("prices h200").out.count("\nh200-sxm") > 15
    assert {row["gpu"] for row in cli("prices h200 --gpu l4 --json").json["rows"]} == {"h200-sxm", "l4"}


def test_a_gpu_that_nobody_offers_is_an_answer(cli):
    outcome = cli("prices mi210")
    assert outcome.status == 1
    assert "No offer for mi210" in outcome.prose


def test_a_file_of_quotes_is_listed_alone(tmp_path):
    (tmp_path / "q.csv").write_text("gpu,usd_per_hour,provider,kind\nh100,3,one,on-demand\nh100,2,two,committed\n")
    rows = gpusel.prices(price_list=tmp_path / "q.csv").rows
    assert [(row.provider, row.usd_per_gpu_hour, row.from_user) for row in rows] == [("two", 2, True), ("one", 3, True)]


def test_a_models_hosted_offers():
    answer = gpusel.prices(model="gpt-oss-120b")
    assert (len(answer.rows), answer.rows[0].provider) == (26, "wandb")
    assert "LiteLLM" in answer.notes[0]
    with pytest.raises(GpuselError, match="gpu: does not apply"):
        gpusel.prices("h100", model="gpt-oss-120b")
