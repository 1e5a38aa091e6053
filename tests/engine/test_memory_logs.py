"""The memory budget against what vLLM logged at start-up.

The overhead was set from these logs, so they hold it in place rather than show how well it predicts.
"""

from pathlib import Path

import pytest
import yaml
from pytest import approx

from gpusel import fit, get_model
from gpusel.units import GIB

FIXTURES = Path(__file__).parents[1] / "fixtures"
CATALOG = FIXTURES / "vllm_memory_models.yaml"
LOGS = yaml.safe_load((FIXTURES / "vllm_memory.yaml").read_text())


def name_of(log):
    return "-".join(map(str, log["options"].values()))


def logs_with(figure):
    return pytest.mark.parametrize("log", [log for log in LOGS["started"] if figure in log], ids=name_of)


def fitted(log):
    return fit(**log["options"], catalog=CATALOG).rows[0]


@logs_with("loaded_gib")
def test_what_started_fits_and_has_the_logged_weights(log):
    # vLLM counts the table of positions with the weights, and we count it as overhead.
    model = get_model(log["options"]["model"], catalog=CATALOG)
    positions_gib = 2 * model.layers[0].mixer.rotary_dim * model.max_context / GIB
    row = fitted(log)
    assert row.fits
    assert row.weights_gib + positions_gib == approx(log["loaded_gib"], rel=0.01)


@logs_with("kv_cache_gib")
def test_the_room_for_the_cache(log):
    assert fitted(log).kv_cache_gib == approx(log["kv_cache_gib"], abs=0.5)


@logs_with("kv_cache_tokens")
def test_the_tokens_that_the_cache_holds(log):
    assert fitted(log).kv_cache_tokens == approx(log["kv_cache_tokens"], rel=0.01)


@pytest.mark.parametrize("log", LOGS["out_of_memory"], ids=name_of)
def test_what_ran_out_of_memory_does_not_fit(log):
    assert fitted(log).status == "too_big"


def test_every_log_is_credited():
    for log in LOGS["started"] + LOGS["out_of_memory"]:
        assert {"logged_by", "where", "licence"} <= set(LOGS["sources"][log["source"]])
