"""Links and collectives, on the GPU of toy_serving.py.

Its nodes have 8 devices, whose links peak at 100 GB/s and reach 50. Each device has a network port of 10 GB/s, which
is assumed to reach 8.5 after 25 us.
"""

import numpy as np
import pytest
from pytest import approx
from toy_serving import MB, NETWORK_GBIT_PER_S, TOY_GPU, US

from gpusel.engine.topology import topology
from gpusel.units import GB

UNMEASURED = {"measured_allreduce_gb_per_s": {}, "measured_allreduce_us": {}}


def links(**changes):
    return topology(TOY_GPU.replace(**changes), NETWORK_GBIT_PER_S)


def figures(link):
    """The peak and the achieved rate in GB/s, and the latency in microseconds."""
    return link.peak_bytes_per_s / GB, link.achieved_bytes_per_s / GB, link.latency_s / US


def in_us(transfer):
    return transfer.latency_s / US, transfer.sending_s / US


@pytest.mark.parametrize(("size", "latency_us"), [(2, 10), (8, 30)])
def test_a_group_in_a_node_gets_what_was_measured_for_its_size(size, latency_us):
    assert figures(links().link(size)) == approx((100, 50, latency_us))


@pytest.mark.parametrize(("link_topology", "expected"), [("switch", (100, 72, 6)), ("pcie", (100, 42, 16))])
def test_an_unmeasured_link_is_typical_of_its_medium(link_topology, expected):
    assert figures(links(link_topology=link_topology, **UNMEASURED).link(4)) == approx(expected)


def test_no_measurement_takes_a_link_past_its_peak():
    assert links(measured_allreduce_gb_per_s={2: 150}).link(2).achieved_bytes_per_s == approx(100 * GB)


@pytest.mark.parametrize(
    ("changes", "size", "peak_gb_per_s"),
    [
        ({"link_topology": "full_mesh", "link_gb_per_s": 70}, 2, 10),
        ({"link_topology": "full_mesh", "link_gb_per_s": 70}, 4, 30),
        ({"link_topology": "full_mesh", "peer_link_gb_per_s": 20}, 8, 100),  # no more than the card has
        ({"link_topology": "partial_mesh", "peer_link_gb_per_s": 20}, 8, 40),  # a ring's two neighbours
        ({"link_topology": "partial_mesh", "peer_link_gb_per_s": 20}, 2, 20),
        ({"link_topology": "bridge", "link_domain": 2}, 2, 100),
        ({"link_topology": "bridge", "link_domain": 2}, 4, 32),  # PCIe 4
        ({"link_topology": "none", "pcie_gen": 5}, 2, 64),
        ({"link_topology": "full_mesh", "devices_per_card": 2, "in_package_link_gb_per_s": 200}, 2, 200),
    ],
)
def test_the_peak_follows_the_wiring(changes, size, peak_gb_per_s):
    assert links(**changes).link(size).peak_bytes_per_s == approx(peak_gb_per_s * GB)


def test_a_bridge_is_no_help_to_a_pair_that_it_does_not_join():
    link = links(link_topology="bridge", link_domain=2).link(2, stride=2)
    assert (link.peak_bytes_per_s, link.on_fabric) == (32 * GB, False)


@pytest.mark.parametrize(
    ("size", "stride", "expected"),
    [
        (2, 8, (10, 8.5, 25)),  # one member in each node, and so one port
        (4, 4, (20, 17, 10 + 25)),  # two in each
        (12, 1, (80, 50, 30 + 25)),  # part of a second node is a whole hop away
        (16, 1, (80, 50, 30 + 25)),  # eight ports outrun the links inside
        (64, 1, (80, 50, 30 + 3 * 25)),  # eight nodes are three hops
    ],
)
def test_a_group_that_spans_nodes_goes_at_its_slower_link(size, stride, expected):
    link = links().link(size, stride)
    assert figures(link) == approx(expected)
    assert not link.on_fabric


def test_a_group_with_one_member_in_each_node_uses_no_link_inside():
    assert figures(links(link_topology="bridge", link_domain=2).link(2, stride=8)) == approx((10, 8.5, 25))


def test_the_devices_of_a_card_share_its_port():
    assert links(devices_per_card=2).network.peak_bytes_per_s == approx(5 * GB)


def test_many_groups_are_looked_up_at_once():
    link = links().link(np.array([1, 2, 8, 16]))
    assert link.latency_s / US == approx([0, 10, 30, 55])


@pytest.mark.parametrize(("size", "latency_us", "sent_mb"), [(1, 0, 0), (2, 10, 1), (4, 20, 1.5), (8, 30, 1.75)])
def test_an_all_reduce_of_1_mb(size, latency_us, sent_mb):
    transfer = links().all_reduce(MB, size)
    assert in_us(transfer) == approx((latency_us, sent_mb * 20))
    assert transfer.seconds == approx((latency_us + sent_mb * 20) * US)


def test_an_all_reduce_between_nodes():
    assert in_us(links().all_reduce(8.5 * MB, 2, stride=8)) == approx((25, 1000))


@pytest.mark.parametrize(("size", "latency_us", "copies_sent"), [(1, 0, 0), (4, 20, 2 * 3 / 4)])
def test_an_all_to_all_sends_the_copies_whose_experts_are_elsewhere(size, latency_us, copies_sent):
    assert in_us(links().all_to_all(MB, size, experts_per_token=2)) == approx((latency_us, copies_sent * 20))


@pytest.mark.parametrize(("size", "latency_us", "crossings"), [(16, 55, 3 / 4), (32, 80, 3 * 7 / 16)])
def test_a_token_crosses_the_network_once_for_each_node_that_it_needs(size, latency_us, crossings):
    # Both of its experts miss a given node one time in 4 among two nodes, and 9 times in 16 among four.
    inside_us = 2 * 7 / 8 * 170
    transfer = links().all_to_all(8.5 * MB, size, experts_per_token=2)
    assert in_us(transfer) == approx((latency_us, inside_us + crossings * 1000))


@pytest.mark.parametrize(("stride", "expected"), [(1, (10, 170)), (4, (10, 170)), (8, (25, 1000))])
def test_a_send_takes_the_link_to_its_receiver(stride, expected):
    assert in_us(links().send(8.5 * MB, stride)) == approx(expected)


@pytest.mark.parametrize(
    ("devices", "stages", "expected"), [(8, 2, (10, 170)), (16, 2, (25, 1000)), (16, 8, (25, 1000))]
)
def test_a_pipeline_goes_at_the_pace_of_its_slowest_hop(devices, stages, expected):
    assert in_us(links().pipeline_send(8.5 * MB, devices, stages)) == approx(expected)
