"""The pools, layouts, drafts and limits that a result ran with."""

import math
from typing import Any

from gpusel.advisor.pilot.assumptions import Assumptions, parsed
from gpusel.catalog.choices import parse_speculative
from gpusel.catalog.results.result import Result
from gpusel.engine.drafting import check_acceptance, drafts_for
from gpusel.engine.layout import layouts
from gpusel.errors import GpuselError
from gpusel.specs.deployment import (
    NOTHING_FIXED,
    Deployment,
    DeploymentRequest,
    Layout,
    LayoutRequest,
    Pool,
    Setup,
    Speculative,
)
from gpusel.specs.model import Model
from gpusel.text import plural
from gpusel.units import MS_PER_S

_ABOVE_THE_LIMIT = 1.2  # allows for medians that stand in for means


def deployment_of(assumptions: Assumptions, result: Result, setup: Setup) -> Deployment:
    asked, method = result.deployment, result.names.get("speculative")
    if not (result.layout.tp or result.layout.gpu_count) and asked == NOTHING_FIXED and not method:
        asked, method = _assumed_deployment(assumptions), assumptions.defaults.speculative
    check_acceptance(asked)
    setup = setup._replace(speculative=_speculative(assumptions, method, asked, setup.model))
    if asked.prefill and result.load == "batch":
        raise GpuselError("load batch is for one pool; with a prefill pool give steady or saturated")

    pools = []
    if asked.prefill:
        if not asked.prefill.tp:
            raise GpuselError(f"it does not say which prefill_tp ran; {assumptions.how_to_add.format('prefill_tp')}")
        layout = layouts(setup.model, setup.gpu, asked.prefill._replace(pp=1))[0]
        pools.append(Pool("prefill", layout, asked.prefill_replicas or 1))
    replicas, stated = asked.replicas or 1, result.layout
    if stated.gpu_count:
        cards = stated.gpu_count - setup.gpu.cards(sum(pool.devices for pool in pools))
        stated = stated._replace(gpu_count=max(cards // replicas, 1))
    pools.append(Pool("decode" if pools else "both", _layout(assumptions, stated, setup), replicas))

    drafts = 0
    if setup.speculative != "none":
        drafts = asked.draft_tokens or assumptions.assume("draft_tokens", drafts_for(asked.accepted_tokens))
    return _with_limits(assumptions, Deployment(setup, tuple(pools), drafts, asked.accepted_tokens), result)


def _with_limits(assumptions: Assumptions, deployment: Deployment, result: Result) -> Deployment:
    """The question's own are assumed, unless the result shows that more requests ran than they allow."""
    assumed = {option: limit for option, limit in assumptions.defaults.limits.items() if option not in result.limits}
    groups = deployment.decode.replicas * deployment.decode.layout.attention_dp
    running = (result.output_tokens_per_s or 0) * (result.tpot_ms or 0) / MS_PER_S or result.concurrency or 0
    if running > _ABOVE_THE_LIMIT * groups * assumed.get("max_num_seqs", math.inf):
        del assumed["max_num_seqs"]
    limits: dict[str, Any] = {option: assumptions.assume(option, limit) for option, limit in assumed.items()}
    limits.update(result.limits)
    return deployment._replace(setup=deployment.setup._replace(**limits))


def _assumed_deployment(assumptions: Assumptions) -> DeploymentRequest:
    asked = assumptions.defaults.deployment
    prefill_tp = asked.prefill and asked.prefill.tp
    for option, value in (("replicas", asked.replicas), ("prefill_tp", prefill_tp)):
        if value:
            assumptions.assume(option, value)
    if assumptions.defaults.speculative:
        assumptions.assume("speculative", assumptions.defaults.speculative)
    return asked


def _speculative(assumptions: Assumptions, named: str | None, asked: DeploymentRequest, model: Model) -> Speculative:
    method: Speculative = "none"
    if named:
        method = parsed("speculative", parse_speculative, named)
    elif asked.draft_tokens or (asked.accepted_tokens or 1) > 1:
        method = assumptions.assume("speculative", "mtp" if model.mtp_layers else "eagle3")
    if method == "mtp" and not model.mtp_layers:
        raise GpuselError(f"speculative: {model.id} has no MTP layers; give eagle3 if a draft model ran")
    return method


def _layout(assumptions: Assumptions, stated: LayoutRequest, setup: Setup) -> Layout:
    options = assumptions.defaults.layout
    unsaid = not (stated.tp or stated.gpu_count)
    if unsaid and not (options.tp or options.gpu_count):
        assumptions.assume("tp", None)
    if unsaid or (stated.tp and stated.tp == options.tp and setup.model == assumptions.defaults.model):
        for option, value in options._asdict().items():
            if value and not getattr(stated, option) and (unsaid or option != "gpu_count"):
                stated = stated._replace(**{option: assumptions.assume(option, value)})
    if not stated.tp:
        found = layouts(setup.model, setup.gpu, stated)[-1]
        assumptions.assume("tp", found.tp)
        return found
    found = layouts(setup.model, setup.gpu, stated._replace(gpu_count=None, pp=stated.pp or 1))[0]
    if stated.gpu_count not in (None, cards := setup.gpu.cards(found.devices)):
        raise GpuselError(
            f"gpu_count is {stated.gpu_count} for one replica, but {found} takes {plural(cards, 'card')}; "
            "give pp or replicas"
        )
    return found
