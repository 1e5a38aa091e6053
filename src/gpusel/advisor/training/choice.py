"""The size of cluster that answers the question.

A deadline or a limit only strikes runs from a list that does not depend on it, and the best of the rest is taken
exactly. So a looser deadline or a higher limit never gets a dearer answer, nor a slower one where speed is wanted.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gpusel.advisor.training.search import Search, TimedLayout
from gpusel.specs.training import MAX_TRAINING_GPUS

SAME_COST = 0.03  # a saving below this is far inside our error, and no reason to suggest a larger cluster
_FAIR_COST = 0.2  # above the least, for the cluster that a suggestion of a larger batch starts from
_MUCH_FASTER = 2  # what a larger batch must bring to be suggested for speed alone
_MOST_SEQUENCES = 1_000_000  # that `global_batch` accepts


class Choice(NamedTuple):
    run: TimedLayout | None  # None where no layout is legal
    other_sizes: Sequence[TimedLayout] = ()  # that are worth weighing against it
    with_larger_batch: TimedLayout | None = None  # what the usual batch kept from being the answer


def choose_size(search: Search, max_cards: int | None) -> Choice:
    """Where nothing within the limits will do, it is the cluster that would, so the row can say what it takes."""
    query = search.query
    allowed_cards = MAX_TRAINING_GPUS if max_cards is None else min(max_cards, MAX_TRAINING_GPUS)
    if query.wants_speed and max_cards is not None:
        return _for_speed(search, allowed_cards)
    if query.deadline_hours:
        return _for_deadline(search, allowed_cards)
    if query.objective == "gpu-count" or query.wants_speed:
        return Choice(search.fewest() or search.largest())
    return _on_fewest(search, allowed_cards)


def _on_fewest(search: Search, max_cards: int) -> Choice:
    runs = search.comparable_runs()
    fewest = search.fewest()
    if fewest is None:
        return Choice(search.largest())
    larger = [run for run in runs if fewest.gpu_count < run.gpu_count <= max_cards]
    return Choice(fewest, other_sizes=[_thriftiest([fewest, *larger])])


def _for_speed(search: Search, max_cards: int) -> Choice:
    runs = search.fast_runs(math.inf, max_cards)
    if not runs:
        return Choice(search.largest())
    within = [run for run in runs if run.gpu_count <= max_cards]
    chosen = _fastest(within) if within else runs[0]
    wanted_tokens_per_s = search.query.needed_tokens_per_s
    if within and chosen.tokens_per_s >= wanted_tokens_per_s:
        wanted_tokens_per_s = _MUCH_FASTER * chosen.tokens_per_s
    return Choice(chosen, with_larger_batch=_with_larger_batch(search, runs, max_cards, wanted_tokens_per_s))


def _for_deadline(search: Search, max_cards: int) -> Choice:
    needed_tokens_per_s = search.query.needed_tokens_per_s
    runs = search.fast_runs(needed_tokens_per_s, MAX_TRAINING_GPUS)  # past the limits too, in case none within will do
    if not runs:
        return Choice(search.largest())
    in_time = [run for run in runs if run.tokens_per_s >= needed_tokens_per_s]
    within = [run for run in in_time if run.gpu_count <= max_cards]
    if not within:
        nearest = in_time[0] if in_time else _fastest(runs)
        return Choice(nearest, with_larger_batch=_with_larger_batch(search, runs, max_cards, needed_tokens_per_s))
    smallest = within[0]
    if search.query.objective == "gpu-count":
        return Choice(smallest)
    return Choice(_cheapest(within), other_sizes=[_thriftiest(within), smallest])


def _with_larger_batch(
    search: Search, comparable: Sequence[TimedLayout], max_cards: int, needed_tokens_per_s: float
) -> TimedLayout | None:
    """A cluster within the limits that is fast enough, if the user will accept a larger batch."""
    if search.query.fixed.global_batch:
        return None
    for run in _past_the_batch(search, comparable, max_cards, needed_tokens_per_s):
        if run.fits and run.gpu_count <= max_cards and run.tokens_per_s >= needed_tokens_per_s:
            return run
    return None


def _past_the_batch(
    search: Search, comparable: Sequence[TimedLayout], max_cards: int, needed_tokens_per_s: float
) -> Iterator[TimedLayout]:
    """A cluster too small to keep to the batch; or else the largest of fair cost, doubled along with its batch."""
    within = [run for run in comparable if run.gpu_count <= max_cards]
    if not within:
        if fewest := search.fewest():
            yield fewest
        return
    start = _near_cheapest(within, _FAIR_COST)[-1]
    query = search.query
    copies = 2
    while copies * start.gpu_count <= max_cards and copies * start.global_batch <= _MOST_SEQUENCES:
        if copies * start.tokens_per_s >= needed_tokens_per_s:
            fixed = query.fixed._replace(global_batch=copies * start.global_batch)
            larger = Search(replace(query, fixed=fixed), search.pricing)
            if run := larger.at(copies * start.gpu_count):
                yield run
        copies *= 2


def _fastest(runs: Sequence[TimedLayout]) -> TimedLayout:
    return max(runs, key=lambda run: run.tokens_per_s)


def _cheapest(runs: Sequence[TimedLayout]) -> TimedLayout:
    return max(runs, key=lambda run: run.useful_per_gpu)


def _thriftiest(runs: Sequence[TimedLayout]) -> TimedLayout:
    """The smallest of those that cost about the least.

    It is only ever suggested: as the answer, it would cost more whenever a looser deadline let a smaller cluster in.
    """
    return _near_cheapest(runs, SAME_COST)[0]


def _near_cheapest(runs: Sequence[TimedLayout], extra_cost: float) -> list[TimedLayout]:
    best_per_gpu = _cheapest(runs).useful_per_gpu
    return [run for run in runs if run.useful_per_gpu * (1 + extra_cost) >= best_per_gpu]
