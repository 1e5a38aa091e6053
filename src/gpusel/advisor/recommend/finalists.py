"""From screened pools to the few deployments that are worth sizing exactly: the best for each set of techniques."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.recommend.candidates import Shortlist
from gpusel.advisor.recommend.choice import AVOIDABLE
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.recommend.screen import BIT, DECODE_WAIT_SHARE, Array, Decoders, Indices, Prefillers, Screened
from gpusel.advisor.serving.traffic import BatchJob, Users
from gpusel.engine.arrays import taken
from gpusel.engine.memory import sent_bytes
from gpusel.engine.serving.split import Prefill, handoff, handoff_bytes_per_s, with_handoff
from gpusel.specs.deployment import Deployment, Pool
from gpusel.units import MS_PER_S

# The screen is a little coarser than the exact sizing, which must find its pools large enough.
_MARGIN = 1.005
_NEAR_BEST = 1.15  # a little beyond what a technique must save
_PREFILLERS_KEPT = 2  # for each set of techniques, by each of their merits
# Where no traffic sets a size, the pools' ratio is sought among these counts of the one that decodes.
_DECODE_COUNTS = (1, 2, 3, 4, 6, 8)
_LARGEST_UNIT = 144  # devices, in such a deployment
_WORTH_DOUBLING = 0.01  # the gain for which one twice the size is preferred


class _Fleets(NamedTuple):
    """Fleets in outline, as arrays."""

    devices: Array
    requests_per_s: Array  # at the most
    latency_s: Array  # at the load that the traffic puts on them


class Finalist(NamedTuple):
    merit: float  # lower is better
    techniques: int
    deployment: Deployment
    in_flight: float  # about the most within the targets


def finalists(query: FleetQuery, screened: Screened, pricing: Pricing) -> list[Finalist]:
    """Those near the best, those with the fewest techniques, and the best without each technique."""
    sizer = _Sizer(query, pricing)
    leaders = sorted((*_one_pool(sizer, screened), *_two_pools(sizer, screened)), key=lambda leader: leader.merit)
    worthy: list[Finalist] = []
    for leader in leaders:
        # A better one with only some of its techniques leaves it no case.
        if not any(_is_proper_subset(better.techniques, leader.techniques) for better in worthy):
            worthy.append(leader)

    kept = {index for index, leader in enumerate(worthy) if leader.merit <= _NEAR_BEST * worthy[0].merit}
    avoidable = sum(BIT[technique] for technique in AVOIDABLE - screened.shortlist.forced_techniques)
    for lacking in (avoidable, *(bit for bit in BIT.values() if bit & avoidable)):
        without = [index for index, leader in enumerate(worthy) if not leader.techniques & lacking]
        kept.update(without if lacking == avoidable else without[: sizer.kept])
    return [worthy[index] for index in sorted(kept)]


def _is_proper_subset(bits: int, of: int) -> bool:
    return bits != of and bits & of == bits


class _Sizer:
    """What `Fleet` works out for one fleet, roughly and for many."""

    def __init__(self, query: FleetQuery, pricing: Pricing) -> None:
        self.query, self.pricing = query, pricing
        self.per_card = pricing.gpu.devices_per_card
        max_cards = query.limits.max_cards(pricing, query.traffic.is_job)
        self.max_devices = np.inf if max_cards is None else max_cards * self.per_card
        # The merit is exact only where it follows from the capacity alone.
        is_rough = query.objective == "latency" or isinstance(query.traffic, Users | BatchJob)
        self.kept = 3 if is_rough else 1

    def billed_devices(self, devices: Array) -> Array:
        block = self.pricing.block * self.per_card
        return np.asarray(np.maximum(np.ceil(devices / block) * block, self.pricing.minimum * self.per_card))

    def latency_s(self, decoders: Decoders, requests_per_s: Array) -> Array:
        """Taken as a straight line in the load."""
        needed = self.query.traffic.requests_per_s_needed(decoders.full_latency_s)
        load = np.minimum(needed / requests_per_s, 1)
        return np.asarray(decoders.idle_latency_s + load * (decoders.full_latency_s - decoders.idle_latency_s))

    def merit(self, fleets: _Fleets) -> Array:
        query = self.query
        devices = self.billed_devices(fleets.devices)
        per_request = devices / fleets.requests_per_s
        if query.objective == "latency" and not query.traffic.is_job:
            merit = fleets.latency_s
        elif query.objective == "latency" or query.fills_limits:
            merit = 1 / fleets.requests_per_s
        elif query.objective == "gpu-count" or (query.traffic.arrives and query.objective != "throughput"):
            merit = devices * (1 + 1e-6 / (1 + 1 / per_request))  # of equals, the roomier
        else:
            merit = per_request
        # One that breaks a limit is kept only to say what the smallest fleet would take.
        merit = np.where(devices > self.max_devices, 1e30 * devices, merit)
        return np.where(fleets.requests_per_s > 1e-20, merit, np.inf)


def _one_pool(sizer: _Sizer, screened: Screened) -> Iterator[Finalist]:
    query, whole = sizer.query, screened.whole
    rate = np.maximum(whole.requests_per_s, 1e-30)
    devices = whole.replicas.devices
    needed = query.traffic.requests_per_s_needed(whole.full_latency_s)
    replicas = np.maximum(np.ceil(needed / rate), query.min_replicas)
    if query.fills_limits:
        replicas = np.maximum(replicas, sizer.max_devices // devices)
    replicas = sizer.billed_devices(replicas * devices) // devices
    total = np.where(whole.requests_per_s > 0, replicas * rate, 1e-30)
    merits = sizer.merit(_Fleets(replicas * devices, total, sizer.latency_s(whole, total)))
    techniques = whole.replicas.techniques
    for index in _leaders(techniques, merits, sizer.kept).tolist():
        deployment = screened.decoding(query, whole.replicas, index)
        yield Finalist(float(merits[index]), int(techniques[index]), deployment, float(whole.load[index]))


def _two_pools(sizer: _Sizer, screened: Screened) -> Iterator[Finalist]:
    query = sizer.query
    decoders, prefillers = _worthy_decoders(query, screened.decoders), _worthy_prefillers(query, screened.prefillers)
    if not (len(decoders.load) and len(prefillers.replicas.devices)):
        return
    # Arrays are by count of replicas, prefill layout and decode layout.
    queue = _queues(query, screened.shortlist, prefillers, decoders)
    prefill_rate = np.maximum(queue.rate_within(_prefill_target_s(query, screened.shortlist)), 1e-30) / _MARGIN
    decode_rate = decoders.requests_per_s / _MARGIN
    prefill_devices = prefillers.replicas.devices[:, None]
    decode_devices = decoders.replicas.devices

    needed = query.traffic.requests_per_s_needed(decoders.full_latency_s + queue.idle_ttft_s)
    sizes: list[Array] = [needed + 0 * prefill_rate]  # as the rates that they must reach
    has_no_size = not query.traffic.sets_fleet_size
    if query.fills_limits:
        balanced = sizer.max_devices / (prefill_devices / prefill_rate + decode_devices / decode_rate)
        for rate in (prefill_rate, decode_rate):
            sizes += [np.maximum((balanced // rate - fewer) * rate, needed) for fewer in (0, 1)]
    elif has_no_size or query.objective == "throughput":
        for count in _DECODE_COUNTS:
            decoded = np.maximum(count * decode_rate, needed)
            sizes += [decoded + 0 * prefill_rate, np.maximum(decoded // prefill_rate * prefill_rate, needed)]
    rates = np.array(sizes) * (1 - 1e-9)
    fewest_prefill = max(query.deployment.prefill_replicas or 1, query.min_replicas)
    prefill_replicas = np.maximum(np.ceil(rates / prefill_rate), fewest_prefill)
    decode_replicas = np.maximum(np.ceil(rates / decode_rate), query.min_replicas)

    devices = prefill_replicas * prefill_devices + decode_replicas * decode_devices
    total = np.minimum(prefill_replicas * prefill_rate, decode_replicas * decode_rate)
    total = np.where(prefill_rate > 1e-20, total, 1e-30)
    latency_s = sizer.latency_s(decoders, decode_replicas * decode_rate) + queue.ttft_s(needed / prefill_replicas)
    merits = sizer.merit(_Fleets(devices, total, latency_s))
    if has_no_size and not query.fills_limits:
        merits = merits * devices**_WORTH_DOUBLING * np.where(devices > _LARGEST_UNIT, devices / _LARGEST_UNIT, 1)

    size = merits.argmin(axis=0)
    merits = merits.min(axis=0)
    techniques = prefillers.replicas.techniques[:, None] | decoders.replicas.techniques
    for index in _leaders(techniques.ravel(), merits.ravel(), sizer.kept).tolist():
        row, column = divmod(index, len(decode_devices))
        cell, decode = (size[row, column], row, column), screened.decoding(query, decoders.replicas, column, "decode")
        pools = (
            Pool(
                "prefill", screened.shortlist.prefilling[prefillers.replicas.variants[row]], int(prefill_replicas[cell])
            ),
            decode.decode._replace(replicas=int(decode_replicas[cell])),
        )
        in_flight = float(decoders.load[column] * total[cell] / decode_rate[column])
        yield Finalist(
            float(merits[row, column]), int(techniques[row, column]), decode._replace(pools=pools), in_flight
        )


def _prefill_target_s(query: FleetQuery, shortlist: Shortlist) -> float:
    target_s = (query.targets.max_ttft_ms or np.inf) / MS_PER_S * (1 - DECODE_WAIT_SHARE)
    return float(min(target_s / shortlist.correction.residuals.ttft, 1e12))


def _queues(query: FleetQuery, shortlist: Shortlist, prefillers: Prefillers, decoders: Decoders) -> Prefill:
    """One prefill replica of each layout, as it feeds each decode layout."""
    receiving = [shortlist.decoding[index] for index in decoders.replicas.variants.tolist()]
    sending = [shortlist.prefilling[index] for index in prefillers.replicas.variants.tolist()]
    sent = handoff(
        handoff_bytes_per_s(shortlist.setup),
        np.array([sent_bytes(variant.setup, variant.layout, query.lengths.input_tokens) for variant in receiving]),
        np.array([variant.layout.attention_tp * variant.layout.pp for variant in receiving]),
        np.array([[layout.attention_tp] for layout in sending]),
    )
    by_row = Prefill(*(column[:, None] for column in prefillers.queue))
    return with_handoff(by_row, sent, np.array([[layout.attention_dp] for layout in sending]))


def _worthy_decoders(query: FleetQuery, decoders: Decoders) -> Decoders:
    """Of those with the same techniques on as many devices, the one that serves most, or soonest."""
    groups = decoders.replicas.techniques + decoders.replicas.devices.astype(np.intp) * 2 ** len(BIT)
    merits = decoders.idle_latency_s if query.objective == "latency" else -decoders.requests_per_s
    return taken(decoders, _leaders(groups, np.where(decoders.requests_per_s > 0, merits, np.inf), 1))


def _worthy_prefillers(query: FleetQuery, prefillers: Prefillers) -> Prefillers:
    devices, queue = prefillers.replicas.devices, prefillers.queue
    rate = np.maximum(queue.rate_within(min((query.targets.max_ttft_ms or np.inf) / MS_PER_S, 1e12)), 1e-30)
    merits = (devices / rate, devices + 1 / (1 + rate), queue.idle_ttft_s)
    leaders = [_leaders(prefillers.replicas.techniques, merit, _PREFILLERS_KEPT).tolist() for merit in merits]
    return taken(prefillers, np.array(sorted(set().union(*leaders)), dtype=np.intp))


def _leaders(groups: Indices, merits: Array, count: int) -> Indices:
    """The best few of each group, leaving out those without a finite merit."""
    order = np.lexsort((merits, groups))
    place_in_group = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return np.asarray(order[(place_in_group < count) & np.isfinite(merits[order])])
