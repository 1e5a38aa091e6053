"""The links between devices, for serving and training alike. All rates are one way.

There are three levels: the host's PCIe, the scale-up domain (NVLink or Infinity Fabric), and the network. A group
of devices is given by its `size` and by the `stride` between its members; either may be an array.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.arrays import Values, floor, log2, maximum, minimum, take, where
from gpusel.specs.gpu import GPU
from gpusel.units import GB, MICRO

PCIE_4_X16_GB_PER_S = 32

# Where a GPU has no measurement of its own: the middle of those in the catalog that do.
_COPY_SHARE = 0.75  # assumed, of PCIe's peak
_ALLREDUCE_SHARE = {"fabric": 0.72, "pcie": 0.42}
_SMALL_MESSAGE_US = {"fabric": 6.0, "pcie": 16.0}
# Assumed: no measurement in the catalog crosses nodes.
_NETWORK_SHARE = 0.85
_NETWORK_US = 25.0


class Link(NamedTuple):
    """What one device of a group gets."""

    peak_bytes_per_s: Values
    achieved_bytes_per_s: Values  # bus bandwidth of a large collective
    latency_s: Values  # of a small one
    on_fabric: Values = False  # in the scale-up domain all the way


class Transfer(NamedTuple):
    latency_s: Values
    sending_s: Values  # at the achieved bandwidth

    @property
    def seconds(self) -> Values:
        return self.latency_s + self.sending_s


_NO_LINK = Link(math.inf, math.inf, 0.0)


class Exchanged(NamedTuple):
    latency_s: Values
    local_s: Values
    network_s: Values

    @property
    def sending_s(self) -> Values:
        return self.local_s + self.network_s


class Topology:
    def __init__(self, gpu: GPU, network_gbit_per_s: float) -> None:
        self.island_devices = gpu.island_devices
        self._fabric_devices = gpu.link_domain
        # The network's rate belongs to the cluster, not to the GPU, and is shared by a card's devices.
        port_bytes_per_s = network_gbit_per_s / 8 * GB / gpu.devices_per_card
        self.network = Link(port_bytes_per_s, port_bytes_per_s * _NETWORK_SHARE, _NETWORK_US * MICRO)
        by_size = [_NO_LINK, _NO_LINK, *(local_link(gpu, size) for size in range(2, self.island_devices + 1))]
        self._local_tables = Link(*zip(*by_size, strict=True))

    def link(self, size: Values, stride: Values = 1) -> Link:
        """A group that spans islands goes at the pace of the slower of its two links."""
        local_members = minimum(size, maximum(floor(self.island_devices / stride), 1))
        local = self._local_link(local_members, stride)
        crosses = size > local_members
        # Rings run side by side, each leaving an island through another member's port. So with TP=8 in nodes of
        # eight, a data-parallel group has a single port, however small it is.
        ports = where(crosses, local_members, math.inf)
        network_hops = where(crosses, log2(maximum(size / local_members, 2)), 0.0)
        return Link(
            peak_bytes_per_s=minimum(local.peak_bytes_per_s, ports * self.network.peak_bytes_per_s),
            achieved_bytes_per_s=minimum(local.achieved_bytes_per_s, ports * self.network.achieved_bytes_per_s),
            latency_s=local.latency_s + network_hops * self.network.latency_s,
            on_fabric=where(crosses, False, local.on_fabric),
        )

    def all_reduce(self, message_bytes: Values, size: Values, stride: Values = 1) -> Transfer:
        """A ring: a reduce-scatter and an all-gather, in each of which a device sends (n - 1) / n of the message."""
        link = self.link(size, stride)
        sent_bytes = 2 * (size - 1) / size * message_bytes
        return Transfer(link.latency_s, sent_bytes / link.achieved_bytes_per_s)

    def all_to_all(self, token_bytes: Values, size: Values, experts_per_token: int, relays: bool = True) -> Exchanged:
        """Each device sends its own tokens, `token_bytes` in all, to the devices that hold their experts."""
        local_members = minimum(size, self.island_devices)
        local_copies = experts_per_token * (1 - 1 / local_members)
        local_s = token_bytes * local_copies / self.link(local_members).achieved_bytes_per_s
        islands = size / local_members
        if relays:
            # A token crosses once for each other island that has one of its experts, and is copied there.
            crossings = (islands - 1) * (1 - (1 - 1 / islands) ** experts_per_token)
        else:
            crossings = experts_per_token * (1 - 1 / islands)
        network_s = token_bytes * crossings / self.network.achieved_bytes_per_s
        return Exchanged(self.link(size).latency_s, local_s, network_s)

    def send(self, message_bytes: Values, stride: Values) -> Transfer:
        """To the device that lies `stride` further on."""
        link = self.link(2, stride)
        return Transfer(link.latency_s, message_bytes / link.achieved_bytes_per_s)

    def pipeline_send(self, message_bytes: Values, devices: Values, stages: Values) -> Transfer:
        """The slowest hop sets the pace, and that one leaves the island if the pipeline does."""
        return self.send(message_bytes, where(devices > self.island_devices, devices, devices / stages))

    def _local_link(self, members: Values, stride: Values) -> Link:
        # Neighbours that a bridge joins are no help to a group that is spread wider than the bridge.
        span = minimum(members * stride, self.island_devices)
        index = where((span > self._fabric_devices) & (members > 1), span, members)
        return Link(*(take(table, index) for table in self._local_tables))


@lru_cache(maxsize=256)
def topology(gpu: GPU, network_gbit_per_s: float) -> Topology:
    return Topology(gpu, network_gbit_per_s)


def local_link(gpu: GPU, devices: int) -> Link:
    """For a group of neighbours that needs no network."""
    on_fabric = gpu.link_topology not in ("pcie", "none") and devices <= gpu.link_domain
    if on_fabric:
        medium, peak = "fabric", _fabric_gb_per_s(gpu, devices)
    else:
        medium, peak = "pcie", _pcie_gb_per_s(gpu)
    achieved = gpu.measured_allreduce_gb_per_s.get(devices, peak * _ALLREDUCE_SHARE[medium])
    latency_us = gpu.measured_allreduce_us.get(devices, _SMALL_MESSAGE_US[medium])
    if on_fabric and devices > gpu.devices_per_node:
        # A switch gives a wider group what the widest measured one gets, and each doubling adds a round.
        measured = [rate for size, rate in sorted(gpu.measured_allreduce_gb_per_s.items()) if size <= devices]
        achieved = measured[-1] if measured else achieved
        latency_us *= math.log2(devices) / math.log2(max(gpu.devices_per_node, 2))
    achieved = min(achieved, peak)
    return Link(peak * GB, achieved * GB, latency_us * MICRO, on_fabric)


def host_bytes_per_s(gpu: GPU) -> float:
    """From the host's memory to one device."""
    return _COPY_SHARE * _pcie_gb_per_s(gpu) * GB


def _pcie_gb_per_s(gpu: GPU) -> float:
    if gpu.link_topology == "pcie" and gpu.link_gb_per_s:
        return gpu.link_gb_per_s
    return PCIE_4_X16_GB_PER_S * 2.0 ** ((gpu.pcie_gen or 4) - 4)


def _fabric_gb_per_s(gpu: GPU, devices: int) -> float:
    total = gpu.link_gb_per_s or 0
    if gpu.link_topology == "switch":
        return total
    if devices <= gpu.devices_per_card and gpu.in_package_link_gb_per_s:
        return gpu.in_package_link_gb_per_s
    peer = gpu.peer_link_gb_per_s or total / max(gpu.link_domain - 1, 1)
    # A full mesh has one link to each other member. On a partial one, a ring has its two neighbours.
    peers = min(devices - 1, 2) if gpu.link_topology == "partial_mesh" else devices - 1
    return min(total, peer * max(peers, 1))
