"""The room that prefixes take in the KV cache while they wait to be used again."""

import math
from typing import NamedTuple

from gpusel.engine.arrays import Values, maximum, minimum
from gpusel.engine.layout import as_independent
from gpusel.engine.memory import budget
from gpusel.engine.serving.pool import held_tokens
from gpusel.engine.topology import host_bytes_per_s
from gpusel.specs.deployment import Pool, Setup
from gpusel.specs.workload import Lengths
from gpusel.units import GIB


class Keeping(NamedTuple):
    """In the pool that takes in the prompts. Bytes are one device's, summed over its attention groups and replicas."""

    room_bytes: Values
    host_bytes: Values
    running_bytes: Values  # for each request that is decoding
    token_bytes: Values  # of a prefix
    host_bytes_per_s: Values
    groups: Values  # that each have their own link to the host
    # For each request, on average.
    idle_token_s: Values = 0.0
    hit_tokens: Values = 0.0

    def usage(self, running: Values, requests_per_s: Values) -> Values:
        """Of the room, or of the links to the host: above 1, these hits cannot be had."""
        needed_bytes = running * self.running_bytes + self._idle_bytes(requests_per_s)
        links_busy = requests_per_s * self.reload_s(running, requests_per_s) / self.groups
        return maximum(needed_bytes / (self.room_bytes + self.host_bytes), links_busy)

    def host_share(self, running: Values, requests_per_s: Values) -> Values:
        """Of the hits, those that have been evicted to the host."""
        idle_bytes = self._idle_bytes(requests_per_s) + 1
        evicted_bytes = idle_bytes - maximum(self.room_bytes - running * self.running_bytes, 0.0)
        return minimum(maximum(evicted_bytes, 0.0), self.host_bytes) / idle_bytes

    def reload_s(self, running: Values, requests_per_s: Values) -> Values:
        """For the mean request."""
        return self.host_share(running, requests_per_s) * self.hit_tokens * self.token_bytes / self.host_bytes_per_s

    @property
    def max_requests_per_s(self) -> Values:
        """Where nothing decodes."""
        if not self.idle_token_s:
            return math.inf
        return (self.room_bytes + self.host_bytes) / self._idle_bytes(1.0)

    def _idle_bytes(self, requests_per_s: Values) -> Values:
        """By Little's law."""
        return requests_per_s * self.idle_token_s * self.token_bytes


def keeping_of(setup: Setup, pool: Pool, lengths: Lengths, offload_gib: float) -> Keeping:
    pool = as_independent(setup.model, pool)
    memory = budget(setup, pool.layout).sharing(lengths.shared_prefix_tokens)
    groups = pool.replicas * pool.layout.attention_dp
    prefix_tokens = max(lengths.cached_input_tokens, lengths.shared_prefix_tokens + 1)
    return Keeping(
        room_bytes=groups * memory.cache_room_bytes,
        host_bytes=groups * offload_gib * GIB / setup.gpu.devices_per_card,
        running_bytes=0.0 if pool.role == "prefill" else memory.request_bytes(held_tokens(setup, pool.role, lengths)),
        token_bytes=memory.request_bytes(prefix_tokens) / (prefix_tokens - lengths.shared_prefix_tokens),
        host_bytes_per_s=host_bytes_per_s(setup.gpu),
        groups=groups,
    )
