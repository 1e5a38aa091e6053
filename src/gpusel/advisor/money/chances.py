"""How likely each candidate is to be the best, from many draws of our errors in speed and in price."""

import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gpusel.advisor.money.candidate import Candidate, Objective
from gpusel.evidence.sharing import DEVIATIONS_IN_A_RANGE

Array = NDArray[np.float64]

DRAWS = 4096
_BINS = 8  # into which a quote or a pilot sorts the draws


class Check(NamedTuple):
    """Something that the user can find out."""

    what: Literal["quote", "pilot"]
    gpu: str


class Chances(NamedTuple):
    scores: Mapping[str, Array]  # by GPU, in each draw
    errors: Mapping[Check, Array]  # that each check would show, in each draw

    def of_being_best(self) -> dict[str, float]:
        """Equals share a draw."""
        table = np.array(list(self.scores.values()))
        is_best = table <= table.min(axis=0) * (1 + 1e-9)
        return dict(zip(self.scores, (is_best / is_best.sum(axis=0)).mean(axis=1).tolist(), strict=True))

    def of_beating(self, gpu: str, other: str) -> float:
        return Chances({name: self.scores[name] for name in (gpu, other)}, {}).of_being_best()[gpu]

    def regret(self, gpu: str) -> float:
        """How far its score is above the best, on average, in the draws in which another is better."""
        above = self.scores[gpu] - np.min(list(self.scores.values()), axis=0)
        is_wrong = above > 1e-9 * self.scores[gpu]
        return float(above[is_wrong].mean()) if is_wrong.any() else 0.0

    def best_check(self, gpus: Sequence[str]) -> Check | None:
        """Of the quotes and pilots of these GPUs, the one after which a choice among them would do best."""
        table = np.array([self.scores[gpu] for gpu in gpus])

        def score_knowing(check: Check) -> float:
            by_outcome = table[:, np.argsort(self.errors[check])].reshape(len(gpus), _BINS, -1)
            return float(by_outcome.mean(axis=2).min(axis=0).mean())

        return min((check for check in self.errors if check.gpu in gpus), key=score_knowing, default=None)


def chances_of(candidates: Sequence[Candidate], objective: Objective) -> Chances:
    """For candidates whose scores are known."""
    scores, errors = {}, {}
    for candidate in candidates:
        gpu = candidate.gpu.id
        slower = sum(share**0.5 * _normal(source) for source, share in candidate.error_sources.items())
        scores[gpu] = candidate.score_if_wrong(objective, slower / DEVIATIONS_IN_A_RANGE) * np.ones(DRAWS)
        if not candidate.is_piloted:
            errors[Check("pilot", gpu)] = np.asarray(slower)
        if objective == "cost" and candidate.price and candidate.price.log_error:
            dearer = _normal(f"price {gpu}")
            scores[gpu] *= np.exp(dearer * candidate.price.log_error / DEVIATIONS_IN_A_RANGE)
            errors[Check("quote", gpu)] = dearer
    return Chances(scores, errors)


@lru_cache(maxsize=256)
def _normal(source: str) -> Array:
    """Draws that depend on the name alone, so that adding a GPU to a question leaves the others' as they were.

    They come from the SplitMix64 hash, since importing numpy.random takes longer than all of the ranking.
    """
    bits = np.arange(DRAWS // 2, dtype=np.uint64) + np.uint64(zlib.crc32(source.encode(errors="replace")) << 32)
    bits *= np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    # Box and Muller's transform, on the two halves of each hash.
    radius = np.sqrt(-2 * np.log(((bits >> np.uint64(32)) + 0.5) / 2**32))
    draws = radius * np.cos(2 * np.pi * (bits & np.uint64(2**32 - 1)) / 2**32)
    return np.concatenate([draws, -draws])
