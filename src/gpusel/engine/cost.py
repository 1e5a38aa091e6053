"""Power and money for a number of cards."""

from gpusel.specs.gpu import GPU
from gpusel.specs.results import Range
from gpusel.units import SECONDS_PER_HOUR


def nodes(gpu: GPU, gpu_count: int) -> int:
    return -(-gpu_count // gpu.gpus_per_node)


def server_kw(gpu: GPU, gpu_count: int) -> float | None:
    """The cards' share of their servers' rated power, before PUE; None where no rating is known."""
    return None if gpu.node_kw is None else gpu.node_kw * gpu_count / gpu.gpus_per_node


def usd_per_million_at_one_token_per_s(usd_per_hour: float) -> float:
    return usd_per_hour / SECONDS_PER_HOUR * 1e6


def usd_per_million_tokens(usd_per_hour: float, tokens_per_s: Range) -> Range:
    return tokens_per_s.into(usd_per_million_at_one_token_per_s(usd_per_hour))


def replica_usd_per_hour(gpu: GPU, devices: int, usd_per_gpu_hour: float) -> float:
    """A replica on one of a card's two devices pays for half, since another can run beside it."""
    return usd_per_gpu_hour * devices / gpu.devices_per_card
