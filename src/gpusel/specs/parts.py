"""What the engine sees of any layer: matrices and caches. A new type of layer is described in these terms."""

import math
from typing import NamedTuple


class Matrix(NamedTuple):
    name: str  # role.part, such as attention.q or experts.down
    outputs: int
    inputs: int
    copies: int = 1  # one for each routed expert
    max_shards: float = math.inf  # beyond this, tensor parallelism copies it

    @property
    def role(self) -> str:
        """attention, indexer, recurrent, mlp, shared_expert, experts, router or head."""
        return self.name.partition(".")[0]

    @property
    def parameters(self) -> int:
        return self.outputs * self.inputs * self.copies


class Cache(NamedTuple):
    """What one layer keeps of earlier tokens, and what attending to it costs."""

    heads: int  # tensor parallelism shares these out, and never splits one
    values: int  # in one entry of one head
    prefill_flops: float  # for one new token and one entry, over all query heads
    decode_flops: float
    window: float = math.inf  # tokens kept
    tokens_per_entry: int = 1  # above 1 where the cache is compressed
    read_limit: float = math.inf  # entries read by sparse attention, which still keeps them all
    stored: bool = True  # false where a layer reads another layer's cache

    @property
    def reach(self) -> float:
        """The earlier tokens that one query can read."""
        return min(self.window, self.read_limit * self.tokens_per_entry)

    def device_heads(self, tp: int) -> int:
        """Beyond tp = heads, the cache is copied."""
        return max(1, self.heads // tp)

    def entries(self, tokens: float) -> float:
        return min(tokens, self.window) / self.tokens_per_entry
