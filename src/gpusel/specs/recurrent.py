"""Mixers that keep a state of fixed size for each request, in place of a cache that grows."""

from typing import Literal, Self

from pydantic import Field, model_validator

from gpusel.specs.base import Size, Spec
from gpusel.specs.parts import Cache, Matrix

CONV_BYTES = 2
_STATE_BYTES = 4  # the recurrence accumulates, so it is kept in FP32


class _Recurrent(Spec):
    def caches(self) -> list[Cache]:
        return []

    @property
    def rotary_dim(self) -> int:
        return 0


class Mamba(_Recurrent):
    """Mamba 1: a selective state space."""

    kind: Literal["mamba"] = "mamba"
    width: Size = Field(description="Channels, after expansion.")
    state_dim: Size = Field(description="State values for each channel.")
    step_rank: Size = Field(description="Rank of the time-step projection.")
    conv_kernel: Size = Field(default=4, description="Tokens that the convolution spans.")

    def matrices(self, hidden: int) -> list[Matrix]:
        return [
            Matrix("recurrent.in", 2 * self.width, hidden),
            Matrix("recurrent.select", self.step_rank + 2 * self.state_dim, self.width),
            Matrix("recurrent.step", self.width, self.step_rank),
            Matrix("recurrent.out", hidden, self.width),
        ]

    def splits_over(self, tp: int) -> bool:
        return self.width % tp == 0

    @property
    def state_bytes(self) -> int:
        return self.width * (self.conv_kernel * CONV_BYTES + self.state_dim * _STATE_BYTES)


class Mamba2(_Recurrent):
    """Mamba 2: a state space with heads."""

    kind: Literal["mamba2"] = "mamba2"
    heads: Size = Field(description="State-space heads.")
    head_dim: Size = Field(description="Channels in one head.")
    state_dim: Size = Field(description="State values for each channel.")
    groups: Size = Field(default=1, description="Groups of heads that share their B and C vectors.")
    conv_kernel: Size = Field(default=4, description="Tokens that the convolution spans.")

    @property
    def width(self) -> int:
        return self.heads * self.head_dim

    @property
    def conv_width(self) -> int:
        return self.width + 2 * self.groups * self.state_dim

    def matrices(self, hidden: int) -> list[Matrix]:
        return [
            Matrix("recurrent.in", self.width + self.conv_width + self.heads, hidden),
            Matrix("recurrent.out", hidden, self.width),
        ]

    def splits_over(self, tp: int) -> bool:
        return self.heads % tp == 0 and (self.groups % tp == 0 or self.groups == 1)

    @property
    def state_bytes(self) -> int:
        return self.conv_width * self.conv_kernel * CONV_BYTES + self.width * self.state_dim * _STATE_BYTES


class DeltaNet(_Recurrent):
    """Linear attention by the gated delta rule: each value head keeps a key_dim x value_dim matrix."""

    kind: Literal["delta_net"] = "delta_net"
    key_heads: Size = Field(description="Query and key heads.")
    value_heads: Size = Field(description="Value heads; a multiple of key_heads.")
    key_dim: Size = Field(description="Width of one query or key head.")
    value_dim: Size = Field(description="Width of one value head.")
    conv_kernel: Size = Field(default=4, description="Tokens that the convolution spans.")

    @model_validator(mode="after")
    def _heads_group_evenly(self) -> Self:
        if self.value_heads % self.key_heads:
            raise ValueError(f"{self.value_heads} value_heads cannot share {self.key_heads} key_heads")
        return self

    @property
    def conv_width(self) -> int:
        return 2 * self.key_heads * self.key_dim + self.value_heads * self.value_dim

    def matrices(self, hidden: int) -> list[Matrix]:
        value = self.value_heads * self.value_dim
        return [
            Matrix("recurrent.in", self.conv_width + value, hidden),  # Q, K, V and the output gate
            Matrix("recurrent.rates", 2 * self.value_heads, hidden),  # how fast to write, and to forget
            Matrix("recurrent.out", hidden, value),
        ]

    def splits_over(self, tp: int) -> bool:
        return self.key_heads % tp == 0

    @property
    def state_bytes(self) -> int:
        matrices = self.value_heads * self.key_dim * self.value_dim
        return self.conv_width * self.conv_kernel * CONV_BYTES + matrices * _STATE_BYTES


def _projection(name: str, outputs: int, hidden: int, rank: int | None) -> list[Matrix]:
    if rank is None:
        return [Matrix(name, outputs, hidden)]
    return [Matrix(f"{name}_down", rank, hidden, max_shards=1), Matrix(f"{name}_up", outputs, rank)]


class _SquareHeads(_Recurrent):
    """Each head keeps a head_dim x head_dim matrix, and the output is gated."""

    heads: Size = Field(description="Of queries, keys and values alike.")
    head_dim: Size = Field(description="Width of one head.")
    gate_rank: Size | None = Field(default=None, description="Rank of the output gate; left out, it is full.")

    @property
    def width(self) -> int:
        return self.heads * self.head_dim

    def matrices(self, hidden: int) -> list[Matrix]:
        return [
            *(Matrix(f"recurrent.{part}", self.width, hidden) for part in "qkv"),
            *_projection("recurrent.gate", self.width, hidden, self.gate_rank),
            Matrix("recurrent.out", hidden, self.width),
        ]

    def splits_over(self, tp: int) -> bool:
        return self.heads % tp == 0

    @property
    def state_bytes(self) -> int:
        return self.width * self.head_dim * _STATE_BYTES


class LinearAttention(_SquareHeads):
    """Lightning attention: the state decays at a fixed rate, and there is no convolution."""

    kind: Literal["linear"] = "linear"


class KimiDelta(_SquareHeads):
    """KDA: the gated delta rule, with a rate of forgetting for each channel."""

    kind: Literal["kda"] = "kda"
    decay_rank: Size | None = Field(default=None, description="Rank of the rates of forgetting; left out, it is full.")
    conv_kernel: Size = Field(default=4, description="Tokens that the convolution spans.")

    def matrices(self, hidden: int) -> list[Matrix]:
        return [
            *super().matrices(hidden),
            *_projection("recurrent.decay", self.width, hidden, self.decay_rank),
            Matrix("recurrent.rates", self.heads, hidden),  # how fast to write
        ]

    @property
    def state_bytes(self) -> int:
        return super().state_bytes + 3 * self.width * self.conv_kernel * CONV_BYTES


class ShortConv(_Recurrent):
    """A gated convolution over the last few tokens, which are all its state."""

    kind: Literal["conv"] = "conv"
    width: Size = Field(description="Channels.")
    conv_kernel: Size = Field(default=3, description="Tokens that the convolution spans.")

    def matrices(self, hidden: int) -> list[Matrix]:
        return [
            Matrix("recurrent.in", 3 * self.width, hidden),  # the input, and a gate on each side of the convolution
            Matrix("recurrent.out", hidden, self.width),
        ]

    def splits_over(self, tp: int) -> bool:
        return self.width % tp == 0

    @property
    def state_bytes(self) -> int:
        return self.width * self.conv_kernel * CONV_BYTES
