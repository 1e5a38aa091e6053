"""A fleet that serves: why it is as it is, and what would change it."""

from collections.abc import Mapping

from gpusel.text import listed

SENTENCES = {
    "too_slow": "even for one request at {layout}, {misses:and}",
    "misses_target": "{name} is {ms:3 digits} ms, above {target_ms:g}",
    "misses_deadline": "it takes {hours:3 digits} hours, too long for the deadline and headroom",
    "missing_figure": "{breach}.",
    # Reasons
    "replica_capacity": (
        "each {layout} replica serves up to {requests_per_s:2 digits} requests a second, {running:count request} at "
        "once; {limit}"
    ),
    "limited_by_prompts": "prompts fill each step",
    "limited_by_engine": "the engine admits no more",
    "limited_by_cache": "the cache is then full",
    "limited_by_job": "the job has no more",
    "limited_by_deadline": "more would miss the deadline",
    "limited_by_objective": "more would slow each one",
    "limited_by_target": "more would miss the {name} target",
    "busy": "the fleet runs at {share:.0%} of that at the peak",
    "may_miss_targets": "at the slow end of its range, no fleet of it meets the targets",
    # Notes
    "users_send": (
        "{users:,} people who think for {think_time_s:g} s between requests send {requests_per_s:3 digits} requests "
        "a second on {name}."
    ),
    "slow_to_start": (
        "No TTFT target is set, and {gpu} is slow to start: {seconds:2 digits} s to a first token. Set max_ttft_ms "
        "if people wait for it."
    ),
    "more_would_be_quicker": (
        "Each fleet is the smallest that meets the targets, and more GPUs would be quicker: give max_gpus."
    ),
    "rents_not_purchase": (
        "Hourly costs are rents, not the cost of what you would buy; price_list owned ranks by that."
    ),
    "wider_ranges": "{gpu}'s ranges are wider than usual: {doubts:; }.",
    "narrower_formats": "Option, not applied: {gain}. Check the quality on your own tasks first.",
    "unmeasured_layout": "Option, not applied: {gain}. No measurement covers that layout, so pilot it.",
}


def relax(changes: Mapping[str, float], gpu_count: int, name: str) -> str:
    raised = listed(f"{option} to {value:.12g}" for option, value in changes.items())
    return f"Raise {raised}, and {gpu_count:,} x {name} would qualify."


def gain(options: Mapping[str, object], saving: float, objective: str, gpu_count: int, name: str) -> str:
    effect = f"save {saving:.0%} in {objective}"
    if objective == "throughput":
        effect = f"raise throughput by {1 / (1 - saving) - 1:.0%}"
    return (
        f"{listed(f'{option} {value}' for option, value in options.items())} would {effect}, on {gpu_count:,} x {name}"
    )
