"""The time of one step: counted work over achieved rates."""

from dataclasses import dataclass
from typing import NamedTuple

from gpusel.engine.arrays import Values, minimum, smooth_max, where
from gpusel.engine.training.work import TrainingWork
from gpusel.specs.calibration import fitted, priors_of
from gpusel.units import MICRO


# `stack` is a framework on one vendor's software.
@dataclass(frozen=True, slots=True)
class TrainingConstants:
    """Each is a float, or an array with one entry for each layout."""

    matmul: Values = fitted(
        0.88, 0.4, 1.1, {"all": 0.08, "architecture": 0.04, "stack": 0.05}, "share of the best matmul rate"
    )
    fp8: Values = fitted(0.92, 0.4, 1.1, {"all": 0.1, "framework": 0.08, "stack": 0.08}, "and of that, in FP8")
    experts: Values = fitted(0.6, 0.15, 1.0, {"all": 0.3, "vendor": 0.1}, "and of that, in experts' products")
    attention: Values = fitted(
        0.6,
        0.1,
        1.0,
        {"all": 0.2, "architecture": 0.15, "framework": 0.2, "stack": 0.25},
        "share of the best BF16 matmul rate",
    )
    scan: Values = fitted(0.1, 0.01, 0.6, {"all": 0.5}, "the same for a recurrent layer's scan")
    traffic: Values = fitted(
        3.0,
        1.0,
        15.0,
        {"all": 0.4, "framework": 0.2, "stack": 0.3},
        "trips of an activation to memory a pass",
    )
    adapter_traffic: Values = fitted(1.0, 0.1, 6.0, {"all": 0.6, "framework": 0.4}, "more trips with adapters")
    block_us: Values = fitted(150, 20, 2000, {"all": 0.7, "vendor": 0.4}, "to launch a mixer or an MLP, a pass")
    routing_us: Values = fitted(600, 50, 5000, {"all": 0.7, "vendor": 0.2}, "more for a layer of experts")
    selective: Values = fitted(0.7, 0.3, 1.0, {"all": 0.2, "framework": 0.25}, "its cost against whole layers'")
    tensor_exposed: Values = fitted(0.6, 0.1, 1.5, {"all": 0.4, "framework": 0.4}, "of TP's traffic, not hidden")
    peer_exposed: Values = fitted(0.5, 0.1, 1.5, {"all": 0.4, "vendor": 0.4}, "of CP's and PP's traffic")
    experts_exposed: Values = fitted(0.8, 0.2, 2.0, {"all": 0.4}, "of EP's traffic")
    overlap: Values = fitted(2.5, 1.0, 8.0, {"all": 0.4}, "exponent of the smooth maximum with DP's traffic")
    stragglers: Values = fitted(0.005, 0.001, 0.03, {"all": 0.5}, "time added by each doubling of the nodes")


PRIORS = priors_of(TrainingConstants)

_ATTENTION_BACKWARD = 2.5  # four products for the forward pass's two, and the scores again


class TrainingStep(NamedTuple):
    """Seconds of one optimiser step, by where they go."""

    compute: Values
    recompute: Values
    communication: Values  # only what is not hidden
    bubble: Values
    optimizer: Values

    @property
    def seconds(self) -> Values:
        return self.compute + self.recompute + self.communication + self.bubble + self.optimizer


def step_of(work: TrainingWork, constants: TrainingConstants) -> TrainingStep:
    redone = redone_share(work.recomputed, constants)
    forward, backward = _passes_s(work, constants)
    busy = forward * (1 + redone) + backward + work.head_s / constants.matmul * (1 + work.backward_passes)
    in_layers = (
        (2 + redone) * (work.tensor_s * constants.tensor_exposed + work.all_to_all_s * constants.experts_exposed)
        # The backward pass sends keys and values again, and their gradients.
        + ((3 + redone) * work.context_s + work.pipeline_s) * constants.peer_exposed
    )
    micro_batch = smooth_max(busy + in_layers, work.sharding_s, constants.overlap)
    window = work.sync_window * micro_batch
    sync = smooth_max(window, work.sync_s, constants.overlap) - window
    waiting = work.micro_batches * micro_batch * constants.stragglers * work.node_doublings
    return TrainingStep(
        compute=work.micro_batches * (busy - forward * redone),
        recompute=work.micro_batches * forward * redone,
        communication=work.micro_batches * (micro_batch - busy) + sync + waiting,
        bubble=work.bubble * micro_batch,
        optimizer=work.optimizer_s,
    )


def redone_share(recomputed: Values, constants: TrainingConstants) -> Values:
    """Of the forward pass's time. Selective recompute drops what is cheapest to make again."""
    return recomputed * where(recomputed < 1, constants.selective, 1.0)


def tokens_per_s_per_gpu(work: TrainingWork, constants: TrainingConstants) -> Values:
    return minimum(work.tokens_per_gpu / step_of(work, constants).seconds, work.peak_tokens_per_s_per_gpu)


def _passes_s(work: TrainingWork, constants: TrainingConstants) -> tuple[Values, Values]:
    """The layers' forward and backward time for one micro-batch."""
    rate = constants.matmul * where(work.fp8, constants.fp8, 1.0)
    products = (work.dense_s + work.experts_s / constants.experts) / rate + work.weights_s
    mixing = work.attention_s / constants.attention + work.scan_s / constants.scan
    launches = (work.blocks * constants.block_us + work.expert_layers * constants.routing_us) * MICRO
    rest = work.activations_s * (constants.traffic + work.adapters * constants.adapter_traffic) + launches
    return products + mixing + rest, work.backward_passes * products + _ATTENTION_BACKWARD * mixing + 2 * rest
