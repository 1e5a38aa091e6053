import math

import pytest

from gpusel import train
from gpusel.advisor.close_calls import Contender, call
from gpusel.specs.price import Offer, Price

OWN = Price.of([Offer(2, 2)], "user")
THIN = Price.of([Offer(2, 2, source="a")], "on-demand")


def pair(score, price=OWN):
    return [Contender("a", "nvidia", 96, 0.15, OWN), Contender("b", "amd", score, 0.15, price)]


# Two widths of 0.15 reverse gaps of up to e^(0.656 x 0.212) = 1.149; with a thin price, e^(0.656 x 0.409) = 1.308.
@pytest.mark.parametrize(
    ("score", "price", "objective", "close"),
    [
        (104, OWN, "gpu-count", True),
        (110, OWN, "cost", True),
        (111, OWN, "cost", False),
        (125, THIN, "cost", True),
        (126, THIN, "cost", False),
        (125, THIN, "power", False),
        (math.inf, None, "cost", False),
    ],
)
def test_what_is_too_close(score, price, objective, close):
    assert call(pair(score, price), objective, None).too_close == ["a", "b"] * close


@pytest.mark.parametrize(
    ("score", "price", "order", "note"),
    [
        (100.8, OWN, "ba", "b leads as you prefer amd: it is 5% behind"),
        (144, OWN, "ab", "its best, b, is 50% behind"),
        (90, None, "ab", "has no price"),
        (math.inf, OWN, "ab", "none of its GPUs can be ranked"),
    ],
)
def test_a_preferred_vendor_is_always_explained(score, price, order, note):
    called = call(pair(score, price), "power", "amd")
    assert called.ordered("ab") == list(order)
    assert note in called.notes[0]


def test_train_explains_a_preferred_vendor_that_loses():
    answer = train("llama-8b", gpu=["h100", "mi300x"], price={"h100": 1, "mi300x": 9}, prefer_vendor="amd")
    assert answer.notes[0].startswith("You prefer amd; its best, mi300x, is")


def test_train_lists_rows_without_a_price_last_and_says_so():
    answer = train("llama-70b", gpu=["mi250x", "a100-40gb"], method="lora", objective="gpu-count")
    assert [(row.gpu, row.gpu_count) for row in answer.rows] == [("a100-40gb", 4), ("mi250x", 2)]
    assert "of the GPUs that have a price" in answer.summary
    assert "have a price" not in train("llama-70b", gpu=["h100", "b200"], method="lora").summary
