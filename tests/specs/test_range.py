import math
import statistics

import numpy as np
import pytest

from gpusel.specs.results import Range

TPOT = Range(value=27.46, low=20, high=40)
SLOWER = Range(value=30, low=10, high=35)


def test_it_compares_as_its_value():
    assert 25 < TPOT < 28
    assert 27.46 <= TPOT <= 27.46
    assert (TPOT == 27.46, TPOT != 27, TPOT == "27.46") == (True, True, False)
    assert sorted([SLOWER, 28, TPOT]) == [TPOT, 28, SLOWER]
    with pytest.raises(TypeError):
        sorted([TPOT, None])


def test_it_formats_and_converts_as_its_value():
    assert f"{TPOT:.1f} {TPOT:>6,.0f} {TPOT} {TPOT!s}" == "27.5     27 27.46 27.46"
    assert (float(TPOT), int(TPOT), round(TPOT), round(TPOT, 1), math.ceil(TPOT)) == (27.46, 27, 27, 27.5, 28)
    assert np.array([TPOT, SLOWER], dtype=float).tolist() == [27.46, 30]
    assert statistics.fmean([SLOWER, SLOWER]) == 30


def test_arithmetic_gives_plain_floats():
    found = [SLOWER * 2, 60 / SLOWER, 100 - SLOWER, SLOWER / SLOWER, sum([SLOWER, SLOWER]), -SLOWER]
    assert (found, set(map(type, found))) == ([60, 2, 70, 1, 60, -30], {float})


def test_two_ranges_are_equal_only_with_their_bounds():
    assert len({TPOT, Range(value=27.46, low=20, high=40), Range(value=27.46, low=21, high=40)}) == 2
    assert {27.46: "found"}[TPOT] == "found"
    assert TPOT.model_dump(mode="json") == {"value": 27.46, "low": 20, "high": 40}
    assert "low=20" in repr(TPOT)
    assert Range(value=0, low=0, high=0)
