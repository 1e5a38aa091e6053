import math

import pytest

from gpusel import get_gpu, train
from gpusel.advisor.money.candidate import Candidate
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.money.ranking import rank
from gpusel.render.wording import worded
from gpusel.specs.price import Offer, Price

OWN = Price.of([Offer(2, 2)], "user")
THIN = Price.of([Offer(2, 2, source="a")], "on-demand")


class Given(Candidate):
    """A candidate whose score is the same under every objective."""

    gpu_count, is_job, work_hours, log_half_width = 1, False, 1, 0.15

    def __init__(self, name, like, score, price):
        self.pricing, self._score = Pricing(get_gpu(like).replace(id=name), price), score

    def score(self, objective):
        return self._score


def pair(score, price=OWN):
    return [Given("a", "h100", 96, OWN), Given("b", "mi300x", score, price)]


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
    assert list(rank(pair(score, price), objective).too_close) == ["a", "b"] * close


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
    called = rank(pair(score, price), "power", "amd")
    assert [candidate.gpu.id for candidate in called.candidates] == list(order)
    assert note in worded(called.notes[0])


def test_train_explains_a_preferred_vendor_that_loses():
    answer = train("llama-8b", gpu=["h100", "mi300x"], price={"h100": 1, "mi300x": 9}, prefer_vendor="amd")
    assert answer.notes[0].startswith("You prefer amd; its best, mi300x, is")


def test_train_lists_rows_without_a_price_last_and_says_so():
    answer = train("llama-70b", gpu=["mi250x", "a100-40gb"], method="lora", objective="gpu-count")
    assert [(row.gpu, row.gpu_count) for row in answer.rows] == [("a100-40gb", 4), ("mi250x", 2)]
    assert "of the GPUs that have a price" in answer.summary
    assert "have a price" not in train("llama-70b", gpu=["h100", "b200"], method="lora").summary
