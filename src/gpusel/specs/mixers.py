"""The part of a layer that looks at other tokens: attention, or a recurrent state."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gpusel.specs.base import Count, Size, Spec
from gpusel.specs.parts import Cache, Matrix
from gpusel.specs.recurrent import CONV_BYTES, DeltaNet, KimiDelta, LinearAttention, Mamba, Mamba2, ShortConv

Gate = Literal["head", "value"]
_GATE = "A matrix of its own gates the output, with a row for each `head` or for each `value`."


class Indexer(Spec):
    """Sparse attention: a small second attention picks the entries that the main one reads."""

    heads: Size = Field(description="Query heads; they share one key.")
    head_dim: Size = Field(description="Width of a head, and of the cached key.")
    top_k: Size = Field(description="Entries of the main cache that a token reads.")
    tokens_per_entry: Size = Field(default=1, description="Tokens pooled into one of the indexer's keys.")
    shared: bool = Field(default=False, description="Reuses an earlier layer's picks, with no weights or cache.")
    shares_keys: bool = Field(default=False, description="Scores an earlier layer's keys, and stores none.")

    def matrices(self, query_inputs: int, hidden: int, **others: int) -> list[Matrix]:
        """`others` project the hidden state; each is given by its width."""
        if self.shared:
            return []
        query = Matrix("indexer.q", self.heads * self.head_dim, query_inputs, max_shards=1)
        return [query, *(Matrix(f"indexer.{name}", width, hidden, max_shards=1) for name, width in others.items())]

    def caches(self) -> list[Cache]:
        if self.shared:
            return []
        flops = 2 * self.heads * self.head_dim  # scores only
        is_stored = not self.shares_keys
        return [Cache(1, self.head_dim, flops, flops, tokens_per_entry=self.tokens_per_entry, stored=is_stored)]


class _Attention(Spec):
    @property
    def state_bytes(self) -> int:
        """Kept for each request, whatever its length."""
        return 0


def _indexed(cache: Cache, indexer: Indexer | None) -> list[Cache]:
    return [cache._replace(read_limit=indexer.top_k), *indexer.caches()] if indexer else [cache]


def _gate(gate: Gate | None, heads: int, value_dim: int, hidden: int) -> list[Matrix]:
    if gate is None:
        return []
    return [Matrix("attention.gate", heads if gate == "head" else heads * value_dim, hidden)]


class GroupedAttention(_Attention):
    """Multi-head, grouped-query or multi-query attention."""

    kind: Literal["attention"] = "attention"
    heads: Size = Field(description="Query heads.")
    kv_heads: Size = Field(description="Key and value heads.")
    head_dim: Size = Field(description="Width of one head.")
    value_dim: Size | None = Field(default=None, description="Width of one value head; left out, head_dim.")
    window: Size | None = Field(default=None, description="Tokens kept by a sliding or chunked window.")
    rope_dim: Annotated[int, Field(ge=0)] | None = Field(
        default=None, description="The part of a head with rotary positions; left out, all of it."
    )
    output_gate: bool = Field(default=False, description="The query projection is doubled to carry a gate.")
    gate: Gate | None = Field(default=None, description=_GATE)
    keys_as_values: bool = Field(default=False, description="No value projection; both are still cached.")
    shares_cache: bool = Field(default=False, description="Reads an earlier layer's cache, with no K or V weights.")
    attends_to_images: bool = Field(default=False, description="Cross-attention, which caches no text.")
    conv_state: Size | None = Field(default=None, description="Values that short convolutions keep for a request.")
    indexer: Indexer | None = Field(default=None, description="Makes the attention sparse.")

    @model_validator(mode="after")
    def _heads_group_evenly(self) -> Self:
        if self.heads % self.kv_heads:
            raise ValueError(f"{self.heads} heads cannot be shared among {self.kv_heads} kv_heads")
        if self.rotary_dim > self.head_dim:
            raise ValueError(f"rope_dim cannot be more than the head_dim of {self.head_dim}")
        return self

    def matrices(self, hidden: int) -> list[Matrix]:
        query, widths = self.heads * self.head_dim, {"k": self.head_dim, "v": self._value_dim}
        if self.shares_cache:
            widths = {}
        elif self.keys_as_values:
            del widths["v"]
        return [
            Matrix("attention.q", query * (2 if self.output_gate else 1), hidden),
            *(
                Matrix(f"attention.{part}", self.kv_heads * width, hidden, max_shards=self.kv_heads)
                for part, width in widths.items()
            ),
            *_gate(self.gate, self.heads, self._value_dim, hidden),
            Matrix("attention.o", hidden, self.heads * self._value_dim),
            *(self.indexer.matrices(hidden, hidden, k=self.indexer.head_dim) if self.indexer else ()),
        ]

    def caches(self) -> list[Cache]:
        if self.attends_to_images:
            return []
        values = self.head_dim + self._value_dim
        flops = 2 * self.heads * values  # scores and values, a multiply and an add each
        window = self.window or math.inf
        cache = Cache(self.kv_heads, values, flops, flops, window, stored=not self.shares_cache)
        return _indexed(cache, self.indexer)

    def splits_over(self, tp: int) -> bool:
        return self.heads % tp == 0 and (self.kv_heads % tp == 0 or tp % self.kv_heads == 0)

    @property
    def rotary_dim(self) -> int:
        """Width of the position table that an engine builds for this mixer."""
        return self.head_dim if self.rope_dim is None else self.rope_dim

    @property
    def state_bytes(self) -> int:
        return CONV_BYTES * (self.conv_state or 0)

    @property
    def _value_dim(self) -> int:
        return self.value_dim or self.head_dim


class LatentAttention(_Attention):
    """Caches one latent vector a token. It has no head axis, so every tensor-parallel rank keeps a copy."""

    kind: Literal["latent"] = "latent"
    heads: Size = Field(description="Query heads.")
    kv_rank: Size = Field(description="Width of the cached latent, without its rotary part.")
    q_rank: Size | None = Field(default=None, description="Width of the query's latent; left out, it has none.")
    nope_dim: Size = Field(description="The part of a query head without positions.")
    rope_dim: Annotated[Count, Field(le=2**24)] = Field(description="The part of a query head with rotary positions.")
    value_dim: Size = Field(description="Width of one value head.")
    gate: Gate | None = Field(default=None, description=_GATE)
    indexer: Indexer | None = Field(default=None, description="Makes the attention sparse.")

    def matrices(self, hidden: int) -> list[Matrix]:
        query, query_inputs = self.heads * (self.nope_dim + self.rope_dim), self.q_rank or hidden
        down = [Matrix("attention.q_down", self.q_rank, hidden, max_shards=1)] if self.q_rank else []
        index = self.indexer
        return [
            *down,
            Matrix("attention.q", query, query_inputs),
            Matrix("attention.kv_down", self.kv_rank + self.rope_dim, hidden, max_shards=1),
            Matrix("attention.kv_up", self.heads * (self.nope_dim + self.value_dim), self.kv_rank),
            *_gate(self.gate, self.heads, self.value_dim, hidden),
            Matrix("attention.o", hidden, self.heads * self.value_dim),
            *(index.matrices(query_inputs, hidden, k=index.head_dim, weights=index.heads) if index else ()),
        ]

    def caches(self) -> list[Cache]:
        # Prefill expands the latent into heads; decode attends in the latent space itself.
        prefill = 2 * self.heads * (self.nope_dim + self.rope_dim + self.value_dim)
        decode = 2 * self.heads * (2 * self.kv_rank + self.rope_dim)
        return _indexed(Cache(1, self.kv_rank + self.rope_dim, prefill, decode), self.indexer)

    def splits_over(self, tp: int) -> bool:
        return self.heads % tp == 0

    @property
    def rotary_dim(self) -> int:
        return self.rope_dim


class CompressedAttention(_Attention):
    """One vector is key and value for all heads. Recent tokens are kept whole, and all are kept pooled."""

    kind: Literal["compressed"] = "compressed"
    heads: Size = Field(description="Query heads.")
    head_dim: Size = Field(description="Width of a head, and of the cached vector.")
    rope_dim: Size = Field(description="The part of a head with rotary positions.")
    q_rank: Size = Field(description="Width of the query's latent.")
    output_groups: Size = Field(description="Groups of heads, each with its own output projection.")
    output_rank: Size = Field(description="Width that each group projects down to.")
    window: Size = Field(description="Recent tokens kept whole.")
    tokens_per_entry: Size | None = Field(default=None, description="Tokens pooled into one entry; left out, no pool.")
    indexer: Indexer | None = Field(default=None, description="Picks among pooled entries, which then overlap by half.")
    shared_entries: Literal["writes", "reads"] | None = Field(
        default=None,
        description="Several layers use one pool. Its entries do not overlap, and give the indexer its keys.",
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.heads * self.head_dim % self.output_groups:
            raise ValueError(f"{self.heads} heads do not divide into {self.output_groups} output_groups")
        if self.indexer and not self.tokens_per_entry:
            raise ValueError("an indexer picks among pooled entries, so it needs tokens_per_entry")
        return self

    def matrices(self, hidden: int) -> list[Matrix]:
        query, groups, index = self.heads * self.head_dim, self.output_groups, self.indexer
        found = [
            Matrix("attention.q_down", self.q_rank, hidden, max_shards=1),
            Matrix("attention.q", query, self.q_rank),
            Matrix("attention.kv", self.head_dim, hidden, max_shards=1),
            Matrix("attention.o_down", groups * self.output_rank, query // groups, max_shards=groups),
            Matrix("attention.o", hidden, groups * self.output_rank),
        ]
        if self.shared_entries:
            return found + self._sharing_matrices(hidden)
        # Pooling projects a value and a gate; twice over where entries overlap.
        if self.tokens_per_entry:
            found.append(Matrix("attention.pool", (4 if index else 2) * self.head_dim, hidden, max_shards=1))
        if index:
            found += index.matrices(self.q_rank, hidden, pool=4 * index.head_dim, weights=index.heads)
        return found

    def _sharing_matrices(self, hidden: int) -> list[Matrix]:
        index = self.indexer
        found = index.matrices(self.q_rank, hidden, weights=index.heads) if index else []
        if self.shared_entries == "writes":
            projections = 1 if self.tokens_per_entry == 1 else 2  # a gate, where there is something to pool
            found.append(Matrix("attention.pool", projections * self.head_dim, hidden, max_shards=1))
        if index and not (index.shared or index.shares_keys):
            found.append(Matrix("indexer.k", index.head_dim, self.head_dim, max_shards=1))
        return found

    def caches(self) -> list[Cache]:
        flops = 2 * 2 * self.heads * self.head_dim
        recent = Cache(1, self.head_dim, flops, flops, self.window)
        if not self.tokens_per_entry:
            return [recent]
        pooled = recent._replace(
            window=math.inf, tokens_per_entry=self.tokens_per_entry, stored=self.shared_entries != "reads"
        )
        return [recent, *_indexed(pooled, self.indexer)]

    def splits_over(self, tp: int) -> bool:
        return self.heads % tp == 0

    @property
    def rotary_dim(self) -> int:
        return self.rope_dim


Mixer = Annotated[
    GroupedAttention
    | LatentAttention
    | CompressedAttention
    | Mamba
    | Mamba2
    | DeltaNet
    | KimiDelta
    | LinearAttention
    | ShortConv,
    Field(discriminator="kind"),
]
