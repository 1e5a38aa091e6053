"""What each pool's servers must be set to, in terms that belong to no engine."""

import math
from typing import NamedTuple

from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.serving.cautions import TOO_TIGHT_GIB
from gpusel.engine.layout import redundant_experts
from gpusel.engine.memory import Budget, budget, group_max_num_seqs, max_num_batched_tokens
from gpusel.engine.support import real_cache
from gpusel.specs.deployment import Layout, Pool, Setup
from gpusel.specs.precision import BITS, KvPrecision
from gpusel.units import GIB

DRAFT_PLACEHOLDER = "YOUR_EAGLE3_DRAFT"

_CONTEXT_STEP = 1024  # tokens
_DEVIATIONS = 3  # of the number in flight
_SHORT_REQUESTS = 2  # where lengths vary, the cache holds up to so many times its count of mean requests


class Server(NamedTuple):
    """One replica. Limits are those of one attention group."""

    setup: Setup
    pool: Pool
    model: str
    revision: str | None  # of the model on the Hub
    max_model_len: int
    max_num_seqs: int
    kv_precision: KvPrecision | None  # None where the engine picks the priced one by itself
    draft_tokens: int
    offload_gib: float  # for each device

    @property
    def layout(self) -> Layout:
        return self.pool.layout.as_launched(self.setup.engine)

    @property
    def memory(self) -> Budget:
        return budget(self.setup, self.pool.layout)

    @property
    def max_num_batched_tokens(self) -> int:
        return max_num_batched_tokens(self.setup)

    @property
    def decode_tokens(self) -> int:
        """In the largest step without prompts."""
        return self.max_num_seqs * (1 + self.draft_tokens)

    @property
    def redundant_experts(self) -> int:
        return redundant_experts(self.setup.model, self.layout.ep)

    @property
    def is_pooled(self) -> bool:
        """Whether it only prefills or only decodes, behind a router."""
        return self.pool.role != "both"

    @property
    def is_amd(self) -> bool:
        return self.setup.gpu.vendor == "amd"

    @property
    def has_aiter(self) -> bool:
        """AMD's tuned kernels, with which its GPUs were measured. They start at MI300."""
        return self.is_amd and self.setup.gpu.architecture != "cdna2"

    @property
    def fewest_nodes(self) -> int:
        return math.ceil(self.layout.devices / self.setup.gpu.devices_per_node)

    @property
    def nodes(self) -> int:
        """Engines give every node an equal part: whole stages, or an equal share of one."""
        tp, pp = self.layout.tp, self.layout.pp
        counts = range(self.fewest_nodes, tp * pp + 1)
        return next(nodes for nodes in counts if pp % nodes == 0 or (nodes % pp == 0 and tp * pp % nodes == 0))

    @property
    def exchanges_across_nodes(self) -> bool:
        """Then the all-to-all needs a library of its own. Every such library spreads the experts over all of TP."""
        layout = self.layout
        return layout.exchanges_tokens and layout.ep == layout.tp > self.setup.gpu.devices_per_node


def servers(fleet: Fleet) -> list[Server]:
    """One for each pool."""
    setup, deployment = fleet.setup, fleet.deployment
    model, context, kv_precision = model_argument(fleet), max_model_len(fleet), _stated_cache(fleet)
    offload_gib = fleet.query.mix.offload_gib / setup.gpu.devices_per_card
    return [
        Server(
            setup=setup,
            pool=pool,
            model=model,
            revision=setup.model.hub_revision if checkpoint(fleet) else None,
            max_model_len=context,
            max_num_seqs=_max_num_seqs(fleet, index),
            kv_precision=kv_precision,
            draft_tokens=deployment.draft_tokens,
            offload_gib=0.0 if pool.role == "decode" else offload_gib,
        )
        for index, pool in enumerate(deployment.pools)
    ]


def checkpoint(fleet: Fleet) -> str | None:
    """None when we know of none in the precision that was asked for."""
    setup = fleet.setup
    same = setup.precision == setup.model.precision or BITS[setup.precision] == BITS[setup.model.precision] == 16
    return fleet.query.checkpoint if same else None


def placeholder(setup: Setup) -> str:
    return f"YOUR_{setup.precision.upper()}_CHECKPOINT"


def model_argument(fleet: Fleet) -> str:
    name = checkpoint(fleet) or placeholder(fleet.setup)
    return f"./{name}" if name.startswith("-") else name


def max_model_len(fleet: Fleet) -> int:
    """The user's context, or as much of the model's limit as every pool's cache surely holds."""
    query, limit = fleet.query, fleet.setup.model.max_context
    if query.max_tokens or limit is None:
        return query.context
    longest = min(_sure_budget(fleet.setup, pool.layout).longest_context(limit) for pool in fleet.deployment.pools)
    if longest < limit:
        longest -= longest % _CONTEXT_STEP
    return max(longest, query.context)


def _sure_budget(setup: Setup, layout: Layout) -> Budget:
    """An engine does not start with a limit that its cache cannot hold, so limits allow for our error."""
    memory = budget(setup, layout)
    return memory._replace(total_bytes=memory.total_bytes - TOO_TIGHT_GIB * GIB)


def _stated_cache(fleet: Fleet) -> KvPrecision | None:
    setup = fleet.setup
    # A quantised checkpoint that the user has yet to choose may declare an FP8 cache.
    may_declare_fp8 = checkpoint(fleet) is None and BITS[setup.precision] < 16
    if setup.kv_precision == "fp8" or real_cache(setup, None) == "fp8" or may_declare_fp8:
        return setup.kv_precision
    return None


def with_swings(in_flight: float) -> float:
    """Random arrivals swing the number in flight about its mean, and seldom past this."""
    return in_flight + _DEVIATIONS * math.sqrt(in_flight)


def _max_num_seqs(fleet: Fleet, index: int) -> int:
    setup, query = fleet.setup, fleet.query
    unit, serving = fleet.form.deployment.pools[index], fleet.form.pools[index]
    groups = unit.replicas * unit.layout.attention_dp
    held = float(serving.seq_capacity * serving.replicas / groups)
    running = float(fleet.capacity.point.running) / unit.replicas

    if setup.max_num_seqs:
        wanted: float = setup.max_num_seqs
    elif unit.role == "prefill":
        wanted = held
    elif query.simulates and query.traffic.arrives:
        wanted = _SHORT_REQUESTS * held  # the simulation that confirmed the tails admitted all that fitted
    else:
        if query.traffic.arrives or fleet.deployment.prefill:
            running = with_swings(running)
        wanted = min(running / unit.layout.attention_dp, held)

    # vLLM refuses more than a hybrid model's cache has blocks.
    state_blocks = max(_sure_budget(setup, unit.layout).state_blocks, held)
    allowed = min(group_max_num_seqs(setup), max_num_batched_tokens(setup) * unit.layout.pp, state_blocks)
    return max(math.ceil(min(wanted, allowed) - 1e-9), 1)
