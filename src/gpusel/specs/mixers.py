"""The part of a layer that looks at other tokens: attention, or a recurrent state."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gpusel.specs.base import Size, Spec
from gpusel.specs.parts import Cache, Matrix


class _Mixer(Spec):
    def caches(self) -> list[Cache]:
        return []

    @property
    def state_bytes(self) -> int:
        """Kept for each request, whatever its length."""
        return 0

    @property
    def rotary_dim(self) -> int:
        """Width of the position table that an engine builds for this mixer."""
        return 0


class GroupedAttention(_Mixer):
    kind: Literal["attention"] = "attention"
    heads: Size
    kv_heads: Size
    head_dim: Size
    window: Size | None = Field(None, description="Tokens kept by a sliding or chunked window.")

    @model_validator(mode="after")
    def _heads_group_evenly(self) -> Self:
        if self.heads % self.kv_heads:
            raise ValueError(f"{self.heads} heads cannot be shared among {self.kv_heads} kv_heads")
        return self

    def matrices(self, hidden: int) -> list[Matrix]:
        query, key = self.heads * self.head_dim, self.kv_heads * self.head_dim
        return [
            Matrix("attention.q", query, hidden),
            Matrix("attention.k", key, hidden, max_shards=self.kv_heads),
            Matrix("attention.v", key, hidden, max_shards=self.kv_heads),
            Matrix("attention.o", hidden, query),
        ]

    def caches(self) -> list[Cache]:
        flops = 2 * 2 * self.heads * self.head_dim  # scores and values, a multiply and an add each
        return [Cache(self.kv_heads, 2 * self.head_dim, flops, flops, self.window or math.inf)]

    def splits_over(self, tp: int) -> bool:
        return self.heads % tp == 0 and (self.kv_heads % tp == 0 or tp % self.kv_heads == 0)

    @property
    def rotary_dim(self) -> int:
        return self.head_dim


class LatentAttention(_Mixer):
    """Caches one latent vector a token. It has no head axis, so every tensor-parallel rank keeps a copy."""

    kind: Literal["latent"] = "latent"
    heads: Size
    kv_rank: Size
    q_rank: Size | None = None
    nope_dim: Size
    rope_dim: Size
    value_dim: Size

    def matrices(self, hidden: int) -> list[Matrix]:
        query = self.heads * (self.nope_dim + self.rope_dim)
        down = [Matrix("attention.q_down", self.q_rank, hidden, max_shards=1)] if self.q_rank else []
        return [
            *down,
            Matrix("attention.q", query, self.q_rank or hidden),
            Matrix("attention.kv_down", self.kv_rank + self.rope_dim, hidden, max_shards=1),
            Matrix("attention.kv_up", self.heads * (self.nope_dim + self.value_dim), self.kv_rank),
            Matrix("attention.o", hidden, self.heads * self.value_dim),
        ]

    def caches(self) -> list[Cache]:
        # Prefill expands the latent into heads; decode attends in the latent space itself.
        prefill = 2 * self.heads * (self.nope_dim + self.rope_dim + self.value_dim)
        decode = 2 * self.heads * (2 * self.kv_rank + self.rope_dim)
        return [Cache(1, self.kv_rank + self.rope_dim, prefill, decode)]

    def splits_over(self, tp: int) -> bool:
        return self.heads % tp == 0

    @property
    def rotary_dim(self) -> int:
        return self.rope_dim


Mixer = Annotated[GroupedAttention | LatentAttention, Field(discriminator="kind")]
