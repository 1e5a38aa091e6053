"""The capacity of every pool of every shortlist, all at once on arrays."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import cached_property
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from gpusel.advisor.recommend.candidates import Shortlist, Variant
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.serving.closed_form import FEWEST_IN_FLIGHT, UNCORRECTED, Conditions, constants_of
from gpusel.advisor.serving.traffic import target_usage
from gpusel.engine.arrays import Record, Values, picked, stacked, taken
from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.keeping import Keeping, keeping_of
from gpusel.engine.serving.load import OperatingPoint
from gpusel.engine.serving.pool import ServingPool, replica_pools
from gpusel.engine.serving.queueing import MAX_UTILIZATION
from gpusel.engine.serving.service import Residuals, Service
from gpusel.engine.serving.split import Prefill, prefill_queue
from gpusel.evidence.serving.coverage import unmeasured_slowdown
from gpusel.specs.deployment import Deployment, Layout, Pool, Role, Setup, Technique
from gpusel.specs.gpu import GPU
from gpusel.units import MS_PER_S

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

# A set of techniques is the sum of these, so that arrays can hold it.
BIT = {technique: 1 << place for place, technique in enumerate(get_args(Technique))}
# The share of a TTFT target that two pools leave to the wait for room in the one that decodes.
DECODE_WAIT_SHARE = 0.02
_NO_PREFILL = Prefill(idle_ttft_s=0.0, requests_per_s=np.inf, wait_s=0.0)
_KEPT = (1.0, 0.9, 0.7, 0.4, 0.0)
_BISECTIONS = 5
_LINES = 1


class Replicas(NamedTuple):
    """One replica of each of many pools."""

    variants: Indices  # in their shortlist
    draft_tokens: Indices
    devices: Array
    techniques: Indices


class Decoders(NamedTuple):
    """Within the targets."""

    replicas: Replicas
    load: Array  # in flight
    requests_per_s: Array  # 0 where it misses a target at any load
    idle_latency_s: Array  # of a whole request
    full_latency_s: Array
    idle_usage: Array  # of the targets


class Prefillers(NamedTuple):
    replicas: Replicas
    queue: Prefill


class Screened(NamedTuple):
    shortlist: Shortlist
    whole: Decoders  # that take in their own prompts
    decoders: Decoders  # that do not
    prefillers: Prefillers

    def decoding(self, query: FleetQuery, replicas: Replicas, index: int, role: Role = "both") -> Deployment:
        variant = self.shortlist.decoding[replicas.variants[index]]
        pools = (Pool(role, variant.layout),)
        return Deployment(variant.setup, pools, int(replicas.draft_tokens[index]), query.deployment.accepted_tokens)


class _Members(NamedTuple):
    """Of all the shortlists, in their order."""

    shortlists: Indices
    replicas: Replicas
    pools: Indices  # among those that are stacked
    slowdown: Array


def screen(query: FleetQuery, shortlists: Sequence[Shortlist]) -> list[Screened]:
    """For shortlists that are not empty."""
    if not shortlists:
        return []
    stack = _Stack(query, shortlists)
    by_hits = [query.conditions._replace(kept=kept) for kept in (_KEPT if query.mix.may_evict else _KEPT[:1])]
    both, decode, prefill = stack.members("both"), stack.members("decode"), stack.members("prefill")
    whole = _most([_decoders(stack, both, conditions, None) for conditions in by_hits], lambda d: d.requests_per_s)
    decoders = _decoders(stack, decode, query.conditions, _NO_PREFILL)
    target_s = min((query.targets.max_ttft_ms or np.inf) / MS_PER_S, 1e12)
    prefillers = _most(
        [_prefillers(stack, prefill, conditions) for conditions in by_hits], lambda p: p.queue.rate_within(target_s)
    )
    return [
        Screened(shortlist, taken(whole, of_both), taken(decoders, of_decode), taken(prefillers, of_prefill))
        for shortlist, of_both, of_decode, of_prefill in zip(
            shortlists, stack.slices(both), stack.slices(decode), stack.slices(prefill), strict=True
        )
    ]


def _most(alternatives: Sequence[Record], rate_of: Callable[[Record], Array]) -> Record:
    """For each replica, the alternative at which it serves most."""
    if len(alternatives) == 1:
        return alternatives[0]
    best = np.argmax([rate_of(alternative) for alternative in alternatives], axis=0)
    return picked(alternatives, best)


class _Stack:
    def __init__(self, query: FleetQuery, shortlists: Sequence[Shortlist]) -> None:
        self.query, self.shortlists = query, shortlists
        self.constants = [constants_of(shortlist.setup, shortlist.correction) for shortlist in shortlists]
        variants: list[tuple[Setup, Pool]] = []
        self._starts = []
        for shortlist in shortlists:
            self._starts.append(len(variants))
            variants += [(variant.setup, Pool("both", variant.layout)) for variant in shortlist.decoding]
            variants += [(shortlist.setup, Pool("prefill", layout)) for layout in shortlist.prefilling]
        self.pools = replica_pools(variants, query.lengths, self.constants[0])
        self.rooms = None
        if query.mix.may_evict:
            self.rooms = stacked([keeping_of(*variant, query.lengths, query.mix.offload_gib) for variant in variants])

    def keeping_of(self, members: _Members, conditions: Conditions) -> Keeping | None:
        return conditions.keeping(taken(self.rooms, members.pools)) if self.rooms else None

    def members(self, role: Role) -> _Members:
        rows, counts = [], []
        for owner, (shortlist, first) in enumerate(zip(self.shortlists, self._starts, strict=True)):
            gpu, variants = shortlist.setup.gpu, _variants_for(shortlist, role)
            if role == "prefill":
                first += len(shortlist.decoding)
            for index, variant in enumerate(variants):
                if role == "decode" and shortlist.allows_one_pool and not variant.launches_as(role):
                    continue
                setup, layout = variant.setup, variant.layout
                drafts = self.query.draft_counts(setup) if role != "prefill" else (0,)
                slowdown = unmeasured_slowdown(setup, Pool(role, layout), drafts[0] > 0)
                rows.append((owner, index, first + index, drafts[0], layout.devices, _bits(layout, gpu), slowdown))
                counts.append(len(drafts))
        # Each variant stands once for each number of drafts, and those numbers follow one another.
        table = np.repeat(np.array(rows).reshape(-1, 7), counts, axis=0)
        owners, indices, pools, fewest_drafts, devices, bits = table[:, :6].astype(np.intp).T
        drafts_each = fewest_drafts + np.arange(len(pools)) - np.searchsorted(pools, pools)
        bits = bits + BIT["speculation"] * (drafts_each > 0) + (0 if role == "both" else BIT["disaggregation"])
        return _Members(owners, Replicas(indices, drafts_each, devices.astype(float), bits), pools, table[:, 6])

    @cached_property
    def constants_by_name(self) -> dict[str, Values]:
        """An array over the shortlists, or one float where they all agree."""
        by_name: dict[str, Values] = {}
        for field in fields(Constants):
            values = [float(getattr(constants, field.name)) for constants in self.constants]
            by_name[field.name] = values[0] if len(set(values)) == 1 else np.array(values)
        return by_name

    def pool_of(self, members: _Members, conditions: Conditions) -> ServingPool:
        by_name = {name: taken(values, members.shortlists) for name, values in self.constants_by_name.items()}
        corrections = np.array([shortlist.correction.tpot for shortlist in self.shortlists])
        by_name["time_scale"] = corrections[members.shortlists] * members.slowdown
        pool = ServingPool(
            work=taken(self.pools.work, members.pools),
            constants=Constants(**by_name),
            request=taken(self.pools.request, members.pools),
            seq_capacity=self.pools.seq_capacity[members.pools],
            replicas=self.pools.replicas[members.pools],
            draft_tokens=members.replicas.draft_tokens.astype(float) if members.replicas.draft_tokens.any() else 0,
            given_accepted_tokens=self.query.deployment.accepted_tokens or 0,
        )
        return pool if conditions.kept == 1 else pool.with_lengths(conditions.lengths)

    def residuals_of(self, members: _Members) -> Residuals | None:
        if all(shortlist.correction is UNCORRECTED for shortlist in self.shortlists):
            return None
        return taken(stacked([shortlist.correction.residuals for shortlist in self.shortlists]), members.shortlists)

    def slices(self, members: _Members) -> list[slice]:
        ends = np.searchsorted(members.shortlists, range(len(self.shortlists) + 1)).tolist()
        return [slice(start, end) for start, end in itertools.pairwise(ends)]


def _variants_for(shortlist: Shortlist, role: Role) -> Sequence[Variant]:
    if role == "prefill":
        return [Variant(shortlist.setup, layout) for layout in shortlist.prefilling]
    is_tried = shortlist.allows_one_pool if role == "both" else bool(shortlist.prefilling)
    return shortlist.decoding if is_tried else ()


def _bits(layout: Layout, gpu: GPU) -> int:
    return sum(map(BIT.__getitem__, layout.techniques(gpu)))


def _decoders(stack: _Stack, members: _Members, conditions: Conditions, prefill: Prefill | None) -> Decoders:
    if not len(members.pools):
        return Decoders(members.replicas, *[np.empty(0)] * 5)
    pool = stack.pool_of(members, conditions)
    service = Service(pool, prefill, stack.residuals_of(members), conditions.randomness())
    if prefill is None:
        randomness = conditions.randomness(conditions.longer_prompt_s(pool))
        service = service._replace(randomness=randomness, keeping=stack.keeping_of(members, conditions))
    traffic, targets, output_tokens = stack.query.traffic, stack.query.targets, stack.query.lengths.output_tokens
    if prefill and targets.max_ttft_ms:
        targets = targets._replace(max_ttft_ms=DECODE_WAIT_SHARE * targets.max_ttft_ms)

    def usage(point: OperatingPoint) -> Array:
        residence_s = point.running * output_tokens / point.tokens_per_s
        if prefill:
            residence_s = output_tokens * point.tpot_s
        return np.asarray(np.maximum(target_usage(point, targets), residence_s / traffic.max_residence_s))

    ones = np.ones(len(members.pools))
    is_open = traffic.arrives or prefill is not None
    at: Callable[[Array], OperatingPoint] = service.with_in_flight if is_open else service.at
    lightest = FEWEST_IN_FLIGHT * ones if is_open else ones
    heaviest = (
        MAX_UTILIZATION * service.max_running if is_open else np.minimum(service.max_running, traffic.max_concurrency)
    )
    idle = at(lightest)
    idle_usage = usage(idle)
    load = _largest(lambda load: usage(at(load)), lightest, idle_usage, heaviest)
    if not is_open:
        load = np.floor(load + 1e-9)
    full = at(load)
    return Decoders(
        replicas=members.replicas,
        load=load,
        requests_per_s=np.where(idle_usage <= 1, full.tokens_per_s / output_tokens, 0.0),
        idle_latency_s=idle.ttft_s + (output_tokens - 1) * idle.tpot_s,
        full_latency_s=full.ttft_s + (output_tokens - 1) * full.tpot_s,
        idle_usage=idle_usage,
    )


def _largest(usage: Callable[[Array], Array], low: Array, low_usage: Array, high: Array) -> Array:
    """For each, about the largest load at which `usage` is at most 1: by bisection, and then along straight lines."""
    high_usage = usage(high)
    low, low_usage = np.where(high_usage <= 1, high, low), np.where(high_usage <= 1, high_usage, low_usage)

    def on_the_line() -> Array:
        share = (1 - low_usage) / np.maximum(high_usage - low_usage, 1e-12)
        return np.asarray(low + np.clip(share, 0, 1) * (high - low))

    for round_ in range(_BISECTIONS + _LINES):
        # A latency hardly moves below one request in flight, so that stretch is not worth many halvings.
        trial = np.sqrt((low + 1) * (high + 1)) - 1 if round_ < _BISECTIONS else on_the_line()
        trial_usage = usage(trial)
        holds = trial_usage <= 1
        low, low_usage = np.where(holds, trial, low), np.where(holds, trial_usage, low_usage)
        high, high_usage = np.where(holds, high, trial), np.where(holds, high_usage, trial_usage)
    return on_the_line()


def _prefillers(stack: _Stack, members: _Members, conditions: Conditions) -> Prefillers:
    if not len(members.pools):
        return Prefillers(members.replicas, Prefill(*[np.empty(0)] * 3))
    pool = stack.pool_of(members, conditions)
    queue = prefill_queue(pool, conditions.longer_prompt_s(pool))
    if keeping := stack.keeping_of(members, conditions):
        queue = queue._replace(requests_per_s=np.minimum(queue.requests_per_s, keeping.max_requests_per_s))
    return Prefillers(members.replicas, queue)
