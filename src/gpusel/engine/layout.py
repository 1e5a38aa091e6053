"""Which ways of spreading a model over devices will run."""

from functools import lru_cache

from gpusel.errors import GpuselError
from gpusel.specs.deployment import MAX_DEVICES_PER_REPLICA, Layout, LayoutRequest, Pool, Setup
from gpusel.specs.feed_forward import Experts
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.text import listed, plural

MAX_NODES_SEARCHED = 16


def splits(model: Model, tp: int, ep: int = 1, attention_dp: int = 1) -> bool:
    """Whether every layer can be cut evenly. Experts need not be, since some can be held twice."""
    if tp % ep or tp % attention_dp:
        return False
    for group in model.layers:
        if group.mixer and not group.mixer.splits_over(tp // attention_dp):
            return False
        if isinstance(part := group.feed_forward, Experts):
            if ep > part.experts or part.width % (tp // ep):
                return False
        elif part and part.width % (tp // attention_dp):
            return False
    return True


def redundant_experts(model: Model, ep: int) -> int:
    """The copies that bring the experts up to a multiple of `ep`."""
    return -model.experts.experts % ep if model.experts else 0


def can_speculate(setup: Setup, pool: Pool) -> bool:
    """In a pipeline SGLang drafts only with MTP, and then only to prefill, or in one pool with one attention group."""
    if pool.layout.pp == 1 or not setup.engine.limits_pipelined_drafts:
        return True
    is_plain = pool.role == "both" and pool.layout.attention_dp == 1
    return setup.speculative == "mtp" and (is_plain or pool.role == "prefill")


def stage_share(model: Model, pp: int) -> float:
    """The share of the layers that the fullest pipeline stage holds."""
    return -(-model.layer_count // pp) / model.layer_count


def layouts(model: Model, gpu: GPU, request: LayoutRequest) -> tuple[Layout, ...]:
    """Those that meet the request, smallest first. What is left open follows what people really run: TP a
    power of two within a node, then pipeline stages over whole nodes."""
    return _layouts(model, gpu.devices_per_card, gpu.devices_per_node, request)


@lru_cache(maxsize=512)
def _layouts(model: Model, per_card: int, per_node: int, request: LayoutRequest) -> tuple[Layout, ...]:
    ep, attention_dp = request.ep or 1, request.attention_dp or 1
    legal = _legal_tp(model, request, ep, attention_dp)
    if request.tp:
        tps = [request.tp]
    else:
        usual = [tp for tp in legal if tp <= per_node and (request.gpu_count or _is_power_of_two(tp))]
        tps = usual or legal[:1]
    if request.gpu_count:
        shapes = _on_cards(model, request, legal if request.pp and not request.tp else tps, per_card)
    elif request.pp:
        shapes = [(tp, request.pp) for tp in tps]
    else:
        depths = range(2, min(model.layer_count, MAX_NODES_SEARCHED * per_node // tps[-1]) + 1)
        shapes = [(tp, 1) for tp in tps] + [(tps[-1], pp) for pp in depths if _is_round(tps[-1] * pp, per_node)]
    found = tuple(Layout(tp, pp, ep, attention_dp) for tp, pp in shapes if tp * pp <= MAX_DEVICES_PER_REPLICA)
    if not found:
        raise GpuselError(f"one replica may span at most {MAX_DEVICES_PER_REPLICA} devices; lower `tp` or `pp`")
    return found


def _is_round(devices: int, per_node: int) -> bool:
    return devices % per_node == 0 or (devices < per_node and _is_power_of_two(devices))


def _is_power_of_two(count: int) -> bool:
    return count.bit_count() == 1


def _legal_tp(model: Model, request: LayoutRequest, ep: int, attention_dp: int) -> list[int]:
    if request.pp and request.pp > model.layer_count:
        raise GpuselError(f"pp {request.pp} is more than the {model.layer_count} layers of {model.id}")
    if ep > 1 and not model.experts:
        raise GpuselError(f"{model.id} has no experts, so ep must be 1")
    if model.experts and ep > model.experts.experts:
        raise GpuselError(f"ep {ep} is more than the {model.experts.experts} experts of {model.id}")
    legal = [tp for tp in range(1, MAX_DEVICES_PER_REPLICA + 1) if splits(model, tp, ep, attention_dp)]
    sharing = listed(f"{option} {n}" for option, n in (("ep", ep), ("attention_dp", attention_dp)) if n > 1)
    if not legal:
        raise GpuselError(f"no tp suits {sharing} for {model.id}; each must divide a tp that splits its heads")
    if request.tp and request.tp not in legal:
        cause = f"with {sharing}, which must divide it" if sharing else "whose heads and widths must split evenly"
        choices = ", ".join(map(str, legal)) + _as_a_pipeline(model, request.tp, legal)
        raise GpuselError(f"tp {request.tp} is not legal for {model.id}, {cause}. Legal tp: {choices}")
    return legal


def _as_a_pipeline(model: Model, devices: int, legal_tps: list[int]) -> str:
    """The advice for a number of devices that TP alone cannot use, if there is any."""
    widest = max((tp for tp in legal_tps if devices % tp == 0), default=None)
    if widest is None or devices // widest > model.layer_count:
        return ""
    return f"; for {devices} devices use tp {widest} with pp {devices // widest}"


def _on_cards(model: Model, request: LayoutRequest, tps: list[int], per_card: int) -> list[tuple[int, int]]:
    """For each number of devices that takes exactly these cards, the widest TP."""
    cards = request.gpu_count or 1
    if cards * per_card > MAX_DEVICES_PER_REPLICA:
        raise GpuselError(
            f"`gpu_count` counts the cards of one replica, which may span at most {MAX_DEVICES_PER_REPLICA} devices; "
            "`recommend` sizes a whole fleet"
        )
    shapes = []
    for devices in range(1 if cards == 1 else cards * per_card, cards * per_card + 1):
        cuts = [(tp, devices // tp) for tp in tps if devices % tp == 0 and devices // tp <= model.layer_count]
        if allowed := [(tp, pp) for tp, pp in cuts if request.pp in (None, pp)]:
            shapes.append(max(allowed))
    if not shapes:
        pps = request.pp or f"1 to {model.layer_count}"
        raise GpuselError(
            f"gpu_count {cards} is {plural(cards * per_card, 'device')}, which must equal tp x pp for one replica "
            f"(tp: {listed(tps, 'or')}; pp: {pps}); leave one of them out"
        )
    return shapes


def as_independent(model: Model, pool: Pool) -> Pool:
    """Attention groups that have no experts to share have nothing in common, and so are whole replicas."""
    layout = pool.layout
    if model.experts or layout.attention_dp == 1:
        return pool
    return Pool(pool.role, Layout(tp=layout.attention_tp, pp=layout.pp), pool.replicas * layout.attention_dp)
