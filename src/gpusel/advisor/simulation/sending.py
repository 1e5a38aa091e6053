"""The requests that a run sends, drawn at random or replayed from a trace."""

import math
from typing import NamedTuple

import numpy as np

from gpusel.advisor.serving.closed_form import Conditions
from gpusel.engine.simulation.requests import Counts, Floats, Requests, arrival_times, drawn_requests, shuffled_shares
from gpusel.specs.trace import Trace

_SIZED_WHOLE = 20_000  # requests; of a longer trace, fleets are sized for the busiest stretch
_SHORTEST_STRETCH_S = 600
_LONGEST_STRETCH = 200_000


class Stretch(NamedTuple):
    """Of a trace's requests."""

    start: int
    stop: int

    @property
    def requests(self) -> int:
        return self.stop - self.start

    def requests_per_s(self, trace: Trace) -> float:
        return self.requests / max(float(trace.arrival_s[self.stop - 1] - trace.arrival_s[self.start]), 1e-3)


class Replay(NamedTuple):
    stretch: Stretch
    speed: float = 1.0  # times the trace's own
    share: float = 1.0  # of its requests, taken evenly: what a router would give a part of the fleet


def busiest(trace: Trace, requests: int, within: Stretch) -> Stretch:
    if requests >= within.requests:
        return within
    arrival_s = trace.arrival_s[within.start : within.stop]
    start = within.start + int((arrival_s[requests - 1 :] - arrival_s[: len(arrival_s) - requests + 1]).argmin())
    return Stretch(start, start + requests)


def whole(trace: Trace) -> Stretch:
    return Stretch(0, len(trace.arrival_s))


def sized_stretch(trace: Trace) -> Stretch:
    lasting = int(_SHORTEST_STRETCH_S * whole(trace).requests_per_s(trace))
    return busiest(trace, min(max(_SIZED_WHOLE, lasting), _LONGEST_STRETCH), whole(trace))


def drawn(conditions: Conditions, count: int, seed: int, longest: float) -> Requests:
    requests = drawn_requests(conditions.mix.lengths, count, seed, longest)
    return requests._replace(cached_input_tokens=_kept_at_random(conditions, requests.cached_input_tokens, seed))


def drawn_times(conditions: Conditions, count: int, requests_per_s: float, seed: int) -> Floats:
    return arrival_times(count, requests_per_s, conditions.mix.arrivals, seed)


def replayed(conditions: Conditions, replay: Replay, count: int, seed: int) -> tuple[Requests, Floats]:
    """The stretch starts again as often as `count` needs."""
    mix, stretch = conditions.mix, replay.stretch
    trace = mix.trace
    assert trace is not None
    laps, places = np.divmod((np.arange(count) / replay.share + 1e-9).astype(np.int64), stretch.requests)
    indices = stretch.start + places
    lap_s = (stretch.requests + 1) / stretch.requests_per_s(trace)
    arrival_s = (trace.arrival_s[indices] - trace.arrival_s[stretch.start] + laps * lap_s) / replay.speed

    if mix.reuse and conditions.kept < 1:
        hits = mix.reuse.cached_tokens(mix.room_tokens(conditions.kept))[indices]
        hits = np.maximum(hits, np.minimum(mix.lengths.shared_prefix_tokens, mix.traced_hits[indices]))
    else:
        hits = _kept_at_random(conditions, mix.traced_hits[indices], seed)
    return Requests(trace.input_tokens[indices], trace.output_tokens[indices], hits), arrival_s


def replay_count(replay: Replay, at_least: int) -> int:
    """Whole laps."""
    one_lap = replay.stretch.requests * replay.share
    return (
        math.ceil(one_lap * math.ceil(at_least / one_lap) - 1e-9) if at_least > one_lap else math.ceil(one_lap - 1e-9)
    )


def _kept_at_random(conditions: Conditions, reusable: Counts, seed: int) -> Counts:
    if conditions.kept == 1:
        return reusable
    is_hit = shuffled_shares(len(reusable), seed, "hits") < conditions.kept
    return np.where(is_hit, reusable, np.minimum(reusable, conditions.mix.lengths.shared_prefix_tokens))
