"""What a group of devices gets from the links that it really crosses. All rates are one way."""

from typing import NamedTuple

from gpusel.specs.gpu import GPU
from gpusel.units import GB, MICRO

PCIE_4_X16_GB_PER_S = 32

# Where a GPU has no measurement of its own: the middle of those in the catalog that do.
_ALLREDUCE_SHARE = {"fabric": 0.72, "pcie": 0.42}
_SMALL_MESSAGE_US = {"fabric": 6.0, "pcie": 16.0}
# Assumed: no measurement in the catalog crosses nodes.
_NETWORK_SHARE = 0.85
_NETWORK_US = 25.0


class Link(NamedTuple):
    peak_bytes_per_s: float
    achieved_bytes_per_s: float  # bus bandwidth of a large collective
    latency_s: float  # of a small one
    on_fabric: bool = False  # NVLink or Infinity Fabric all the way


def network_link(network_gbit_per_s: float, gpu: GPU) -> Link:
    """Between nodes. The rate belongs to the cluster, not to the GPU, and is shared by a card's devices."""
    peak = network_gbit_per_s / 8 * GB / gpu.devices_per_card
    return Link(peak, peak * _NETWORK_SHARE, _NETWORK_US * MICRO)


def node_link(gpu: GPU, devices: int) -> Link:
    """For one device in a group of neighbours inside a node."""
    on_fabric = gpu.link_topology not in ("pcie", "none") and devices <= gpu.link_domain
    medium = "fabric" if on_fabric else "pcie"
    peak = _fabric_gb_per_s(gpu, devices) if on_fabric else _pcie_gb_per_s(gpu)
    achieved = min(gpu.measured_allreduce_gb_per_s.get(devices, peak * _ALLREDUCE_SHARE[medium]), peak)
    latency_us = gpu.measured_allreduce_us.get(devices, _SMALL_MESSAGE_US[medium])
    return Link(peak * GB, achieved * GB, latency_us * MICRO, on_fabric)


def group_link(gpu: GPU, devices: int, network_gbit_per_s: float) -> Link:
    """For a group of neighbours of any size. One that spans nodes goes at the pace of the slower link."""
    inside = node_link(gpu, min(devices, gpu.devices_per_node))
    if devices <= gpu.devices_per_node:
        return inside
    # Rings run side by side, each leaving a node through another device's port.
    ports, network = gpu.devices_per_node, network_link(network_gbit_per_s, gpu)
    return Link(
        min(inside.peak_bytes_per_s, ports * network.peak_bytes_per_s),
        min(inside.achieved_bytes_per_s, ports * network.achieved_bytes_per_s),
        inside.latency_s + network.latency_s,
    )


def allreduce_bytes(message_bytes: float, devices: int) -> float:
    """What each device sends in a ring: a reduce-scatter and an all-gather of (n-1)/n each."""
    return 2 * (devices - 1) / devices * message_bytes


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
