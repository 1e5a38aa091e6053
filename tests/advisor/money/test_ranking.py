import math
from statistics import NormalDist

import pytest

from gpusel import get_gpu, train
from gpusel.advisor.money.candidate import Candidate
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.money.ranking import rank
from gpusel.render.wording import worded
from gpusel.specs.price import Offer, Price

OWN = Price.of([Offer(2, 2)], "user")
THIN = Price.of([Offer(2, 2, source="a")], "on-demand")
DEVIATION = 0.15 / 1.2816  # of each candidate's speed
NORMAL = NormalDist()


class Given(Candidate):
    """A candidate whose score is the same under every objective."""

    gpu_count, is_job, work_hours, log_half_width = 1, False, 1, 0.15

    def __init__(self, name, like, score, price=OWN):
        self.pricing, self._score = Pricing(get_gpu(like).replace(id=name), price), score

    def score(self, objective):
        return self._score


def pair(score, price=OWN, like="mi300x"):
    return [Given("a", "h100", 96), Given("b", like, score, price)]


# Of each one's variance, 70% is its own between vendors, and 40% within an architecture.
@pytest.mark.parametrize(("like", "own_share"), [("mi300x", 0.7), ("h200", 0.4)])
@pytest.mark.parametrize("score", [96, 100, 110, 130])
def test_a_chance_is_that_of_the_gap_in_what_is_not_shared(like, own_share, score):
    expected = NORMAL.cdf(math.log(score / 96) / (DEVIATION * math.sqrt(2 * own_share)))
    chances = rank(pair(score, like=like), "cost").chance_best
    assert chances == pytest.approx({"a": expected, "b": 1 - expected}, abs=0.02)


def test_a_listed_price_adds_its_error_to_cost_alone():
    of_speed = DEVIATION * math.sqrt(2 * 0.7)
    with_price = math.hypot(of_speed, THIN.log_error / 1.2816)
    for objective, deviation in (("cost", with_price), ("power", of_speed)):
        expected = NORMAL.cdf(math.log(120 / 96) / deviation)
        assert rank(pair(120, THIN), objective).chance_best["a"] == pytest.approx(expected, abs=0.02)


# One time in five is a gap of 0.84 x 0.117 x 1.183 = 0.117, which takes 96 to 107.9.
@pytest.mark.parametrize(("score", "price", "rivals"), [(106, OWN, ["b"]), (110, OWN, []), (math.inf, None, [])])
def test_a_rival_wins_one_time_in_five(score, price, rivals):
    ranking = rank(pair(score, price), "cost")
    assert list(ranking.rivals) == rivals
    assert ranking.too_close == (["a", *rivals] if rivals else [])


def test_at_most_three_rivals_are_named_and_the_chances_add_up():
    ranking = rank([Given(f"g{n}", "h100", 100 + n) for n in range(8)], "cost")
    assert set(ranking.rivals) == {"g1", "g2", "g3"}
    assert sum(ranking.chance_best.values()) == pytest.approx(1, abs=0.005)


def test_the_order_of_the_question_changes_no_chance():
    assert rank(pair(100), "cost").chance_best == rank(reversed(pair(100)), "cost").chance_best


def test_a_wrong_choice_between_equals_loses_a_half_normal():
    expected = DEVIATION * math.sqrt(2 * 0.7) * math.sqrt(2 / math.pi)
    assert rank(pair(96), "cost").stakes.regret_share == pytest.approx(expected, rel=0.08)


def test_the_largest_unknown_is_the_one_to_settle():
    assert rank(pair(100, THIN), "cost").stakes.check == ("quote", "b")
    unsure = Given("b", "mi300x", 100)
    unsure.log_half_width = 0.5
    assert rank([Given("a", "h100", 96), unsure], "cost").stakes.check == ("pilot", "b")


@pytest.mark.parametrize(
    ("score", "price", "order", "note"),
    [
        (100.8, OWN, "ba", "b is first because you prefer amd. It is 5% behind"),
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
    assert any(note.startswith("You prefer amd; its best, mi300x, is") for note in answer.notes)


def test_train_lists_rows_without_a_price_last_and_says_so():
    answer = train("llama-70b", gpu=["mi250x", "a100-40gb"], method="lora", objective="gpu-count")
    assert [(row.gpu, row.gpu_count) for row in answer.rows] == [("a100-40gb", 4), ("mi250x", 2)]
    assert "of the GPUs that have a price" in answer.summary
    assert "have a price" not in train("llama-70b", gpu=["h100", "b200"], method="lora").summary
