"""A command's options in its help, grouped by topic where there are many."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

MAX_UNGROUPED = 16
TEXT_COLUMN = 32

_TOPICS = {
    "Model and GPUs": "model gpu vendor precision kv_precision engine gpu_count",
    "Training job": "method tokens epochs seq_len lora_rank goodput runs_per_year",
    "Requests": "input_tokens output_tokens cached_input_tokens input_tokens_p99 output_tokens_p99 "
    "shared_prefix_tokens context",
    "Traffic": "load concurrency requests_per_s peak_requests_per_s users think_time_s trace arrivals daily_load "
    "autoscale requests seed",
    "Targets and limits": "max_ttft_ms max_tpot_ms percentile deadline_hours headroom min_replicas objective max_gpus "
    "max_usd_per_hour budget_usd max_power_kw whole_nodes",
    "Prices": "price_list price price_kind committed_price api_price",
    "Cost of owning": "inventory years utilization node_price_usd node_kw electricity_usd_per_kwh pue discount_rate "
    "rack_usd_per_kw_month rack_kw idle_power_share cooling_usd_per_node network_usd_per_node "
    "support_usd_per_node_year resale_share",
    "Software and team": "needs requirements team_experience porting_usd prefer_vendor",
    "Layout": "tp pp cp ep attention_dp replicas prefill_replicas prefill_tp prefill_ep prefill_attention_dp avoid "
    "network_gbit_per_s",
    "Engine settings": "speculative draft_tokens accepted_tokens max_num_seqs max_num_batched_tokens offload_gib "
    "software_date tuning memory_utilization",
    "Training settings": "framework micro_batch global_batch sharding recompute",
    "Your own data": "measurements catalog",
    "Output": "explain json format output all plot report help",
}
_TOPIC_OF = {keyword: topic for topic, keywords in _TOPICS.items() for keyword in keywords.split()}


class HelpEntry(NamedTuple):
    keyword: str
    usage: str
    text: str
    is_argument: bool


def help_lines(entries: Sequence[HelpEntry], width: int) -> Iterator[str]:
    column = min(TEXT_COLUMN, max(len(entry.usage) for entry in entries) + 4)
    for title, members in _sections(entries).items():
        if members:
            yield f"\n{title}:"
        for entry in members:
            yield from _entry_lines(entry, column, width)


def _sections(entries: Sequence[HelpEntry]) -> dict[str, list[HelpEntry]]:
    sections: dict[str, list[HelpEntry]] = {title: [] for title in ("Arguments", "Options", *_TOPICS)}
    topic = "Options"
    for entry in entries:
        if len(entries) > MAX_UNGROUPED:
            # An option that has no topic joins the one before it.
            topic = _TOPIC_OF.get(entry.keyword, topic)
        sections["Arguments" if entry.is_argument else topic].append(entry)
    return sections


def _entry_lines(entry: HelpEntry, column: int, width: int) -> Iterator[str]:
    """click's own layout would break a flag or a name at a hyphen."""
    start = f"  {entry.usage}  "
    if len(start) > column:
        yield start.rstrip()
        start = ""
    for line in textwrap.wrap(entry.text, max(width - column, 20), break_on_hyphens=False, break_long_words=False):
        yield start.ljust(column) + line
        start = ""
