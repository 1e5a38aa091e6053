"""A fleet that serves: why it is as it is, and what would change it."""

from collections.abc import Mapping

from gpusel.specs.deployment import Deployment
from gpusel.text import listed, plural

SENTENCES = {
    "too_slow": "even for one request at {layout}, {misses:and}",
    "prompt_too_long": (
        "even on an idle replica at {layout}, with a prompt of {tokens:,} tokens, {misses:and}, so more replicas "
        "cannot help"
    ),
    "misses_target": "{name} is {ms:3 digits} ms, above the target of {target_ms:g}",
    "misses_deadline": "it takes {hours:3 digits} hours, too long for the deadline and headroom",
    "no_run_met_targets": "none of its fleets met the targets in a simulation",
    "no_room_to_queue": "it meets the targets only while idle",
    "remedies": "Remedies on {name}, each checked: {remedies:; }.",
    "missing_figure": "{breach}.",
    # Reasons
    "replica_capacity": (
        "each {layout} replica serves up to {requests_per_s:2 digits} requests a second, {running:count request} at "
        "once; {limit}"
    ),
    "pools_capacity": "the two pools together serve up to {requests_per_s:2 digits} requests a second; {limit}",
    "limited_by_prefill": "the prefill pool is then the limit",
    "limited_by_prompts": "prompts then fill each step",
    "limited_by_engine": "the engine then admits no more (`max_num_seqs`)",
    "limited_by_cache": "the KV cache is then full",
    "limited_by_job": "the job has no more requests",
    "limited_by_deadline": "more would miss the deadline",
    "limited_by_objective": "more would slow each one",
    "limited_by_target": "more would miss the {name} target",
    "busy": "at the peak, the fleet uses {share:.0%} of its capacity",
    "follows_load": "it grows from {fewest:,} to {most:,} GPUs with the load, and is billed for {mean:.1f} on average",
    "could_follow_load": "rented by the hour with `autoscale`, it would average {mean:.1f} GPUs",
    "confirmed": "in a simulation of {requests:,} requests at the peak, {share:.1%} met the targets{part}",
    "on_a_part": ", on {replicas:,} of its replicas",
    "limited_by_prefixes": "more would push idle prefixes out of the cache",
    "limited_by_tail": "more missed the targets in a simulation",
    "may_miss_targets": "if it is as slow as our error allows, no number of GPUs meets the targets",
    # Notes
    "users_send": (
        "{users:,} people who think for {think_time_s:g} s between requests send {requests_per_s:3 digits} requests "
        "a second on {name}."
    ),
    "slow_to_start": (
        "No TTFT target is set, and the median TTFT on {gpu} is {seconds:2 digits} s. Set `max_ttft_ms` if people "
        "wait for the answers."
    ),
    "more_would_be_quicker": (
        "Each fleet is the smallest that meets the targets. For a larger and quicker one, give `max_gpus`."
    ),
    "rents_not_purchase": (
        "The hourly costs are rents, though you gave a budget to buy. `price_list=owned` ranks by the cost of owning."
    ),
    "stock_misses": "This assumes a tuned engine. At stock settings this deployment of {gpu} would miss the targets.",
    "stock_loses": "This assumes a tuned engine. At stock settings {gpu} would serve about {loss:.0%} less.",
    "prefixes_evicted": (
        "the KV cache keeps {kept:.0%} of the prefixes that could be reused, so {share:.0%} of the input is cached; "
        "more `offload_gib` would keep more"
    ),
    "beyond_published": (
        "Pilot this before you buy. It rests on {predicted:2 digits} output tokens a second from each {gpu}, and the "
        "best published run at such a TPOT made {published:2 digits}."
    ),
    "assumed_day": "The load is taken to rise to its peak and fall once a day; give `daily_load` for your own.",
    "autoscale_unused": "`autoscale` changes nothing while the load is flat; give `daily_load` or a peak.",
    "long_prompts_help": (
        "A long prompt gets quicker only with a wider `tp`, a faster GPU, fewer bits or more of it cached."
    ),
    "sized_for_stretch": (
        "Fleets are sized for the trace's busiest {requests:,} requests, which come at {requests_per_s:3 digits} a "
        "second."
    ),
    "wider_ranges": "The ranges for {gpu} are wider than usual: {doubts:; }.",
    "narrower_formats": "{gain}. Check the quality on your own tasks first.",
    "other_engine": "{gain}. Give `engine=any` to search them all.",
}
_FAR_MORE = 5  # times the fleet: a replica then takes almost no load, and the count means nothing
_NO_SAVING = 0.005  # which would print as 0%
_TECHNIQUES = {
    "speculation": "speculative decoding",
    "attention-dp": "data-parallel attention",
    "disaggregation": "a separate prefill pool",
    "multi-node": "spanning nodes",
    "pipeline": "pipelining",
}


def relax(changes: Mapping[str, float], gpu_count: int, name: str) -> str:
    raised = listed(f"`{option}` to {value:.12g}" for option, value in changes.items())
    return f"Raise {raised}, and {gpu_count:,} x {name} would qualify."


def looser_target(option: str, asked: float, value: float, gpu_count: int, name: str, is_rough: bool) -> str:
    fleet = f"{'about ' if is_rough else ''}{gpu_count:,} x {name}"
    return (
        f"Loosen the target if you can: with `{option}={value:.12g}`, {fleet} would do. An idle replica barely meets "
        f"{asked:.12g} ms, which makes the fleet far larger."
    )


def gain(options: Mapping[str, object], saving: float, objective: str, gpu_count: int, name: str) -> str:
    effect = _effect(saving, objective)
    change = listed(f"`{option}={value}`" for option, value in options.items())
    return f"With {change}, {gpu_count:,} x {name} would {effect}"


def stock_needs(gpu: str, gpu_count: int, tuned: int) -> str:
    if gpu_count == tuned:
        return f"This assumes a tuned engine, but the same number of {gpu} would do at stock settings."
    if gpu_count > _FAR_MORE * tuned:
        return f"This assumes a tuned engine. At stock settings this deployment of {gpu} would barely meet the targets."
    return f"This assumes a tuned engine. At stock settings (`tuning=stock`) it takes about {gpu_count:,} x {gpu}."


def technique_saves(technique: str, saving: float | None, gpu_count: int | None, objective: str) -> str:
    name = _TECHNIQUES[technique]
    if saving is None or gpu_count is None:
        return f"without {name}, no fleet qualifies"
    if saving < _NO_SAVING:
        return f"without {name} (`avoid={technique}`), another fleet of {plural(gpu_count, 'GPU')} does as well"
    return f"{name} {_effect(saving, objective, 's')}, against {plural(gpu_count, 'GPU')} without it"


def simple_fleet(deployment: Deployment, gpu_count: int, saving: float, objective: str) -> str:
    pool = deployment.decode
    simple = f"{plural(gpu_count, 'GPU')} as {pool.replicas:,} x {pool.layout}"
    return f"the simple fleet (`avoid=all`) is {simple}; this one {_effect(saving, objective, 's')}"


def _effect(saving: float, objective: str, ending: str = "") -> str:
    if objective == "throughput":
        return f"raise{ending} throughput by {1 / (1 - saving) - 1:.0%}"
    return f"save{ending} {saving:.0%} in {objective}"
