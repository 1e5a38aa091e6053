"""One deployment: whether it fits, what would help, and what to know about it."""

from collections.abc import Mapping

from gpusel.engine.scale_blocks import Cut
from gpusel.specs.deployment import Layout

SENTENCES = {
    "no_engine": "{engine} does not run on {architecture:architecture}; use {others:or}",
    "no_format": "{architecture:architecture} cannot run {name}: it has no such arithmetic, and no weight-only kernel",
    "no_kernel": "{engine} has no kernel for {what} on {architecture:architecture}",
    "no_known_kernel": "{engine} is not known to have a kernel for {what} on {architecture:architecture}",
    "too_big": (
        "{short_gib:3 digits} GiB short on each device at {layout}: weights {weights_gib:3 digits} + overhead "
        "{overhead_gib:3 digits} + one request of {context:,} tokens {request_gib:3 digits}, against "
        "{total_gib:3 digits} GiB"
    ),
    "overloaded": (
        "{subject} serves about {requests_per_s:2 digits} requests a second; beyond that its queue only grows"
    ),
    "prefill_pool": "the prefill pool is {cause}",
    # Remedies
    "use_prefill_tp": "`prefill_tp={tp}` fits",
    "use_no_drafts": "`speculative=none` fits",
    "use_engine": "`engine={engine}` runs there",
    "use_architecture": "{engine} has the kernels on {names:architectures}",
    "use_ep": "`ep={ep}` fits",
    "use_layout": "use {gpu_count:count GPU} ({layout})",
    "use_precision": "`precision={precision}` ({bits}-bit) fits {gpu_count:count GPU} ({layout})",
    "use_fp8_cache": "`kv_precision=fp8` fits",
    "use_more_memory": "`memory_utilization={share}` fits, with little margin",
    "use_shorter_context": "a `context` of up to {tokens:,} tokens fits",
    # Cautions
    "from_catalog": "{text}",
    "launches_otherwise": "{engine} cannot launch {layout}, and would run it as {launched}",
    "redundant_experts": "EP{ep} does not divide the experts, so it takes {copies:count redundant expert}",
    "spans_nodes": "one replica spans several nodes",
    "too_tight": "too tight to trust: under {gib:g} GiB is spare, and our count can be off by that much",
    "no_room_for_graphs": (
        "too tight to trust: graphs take up to 2 GiB outside the budget, and starts at 0.95 have failed"
    ),
    "unverified_support": "support for {names:and} is unverified",
    "assumed_memory": "usable memory is assumed from memory_gb; give usable_memory_gib in its catalog entry",
    "copied_latent_cache": (
        "each tensor-parallel device keeps a copy of the latent cache; `attention_dp` removes the copies"
    ),
    "recurrent_state": "each request also keeps a fixed recurrent state, which is counted with its cache",
    "state_blocks": (
        "each request also keeps a recurrent state, and vLLM starts only if `max_num_seqs` states fit; lower it to "
        "what the cache holds"
    ),
    "state_pool": (
        "SGLang keeps five recurrent states for each request, in a fixed pool, and that is counted; with "
        "--disable-radix-cache it keeps one, and has no prefix cache"
    ),
    "windowed_layers": (
        "windowed layers keep only their window, and two steps' tokens while a prompt is taken in; a smaller "
        "`max_num_batched_tokens` needs less"
    ),
    "assumed_windows": "windowed layers are taken to keep only their window, which is unverified for {engine}",
    "window_pool": (
        "windowed layers are counted as if they kept every token, since SGLang's fixed pools save at most a fifth; "
        "for many models its --disable-radix-cache saves more"
    ),
    "tables_on_host": (
        "{gib:3 digits} GiB of n-gram tables stay in host memory, which each replica's server needs too; the time to "
        "read them is not counted"
    ),
    "tables_on_gpus": (
        "{gib:3 digits} GiB of n-gram tables are counted on the GPUs under {engine}; vLLM keeps them in host memory"
    ),
    "text_only": (
        "sized for text: the vision or audio encoder's weights are counted, but not its time; count each image's "
        "tokens as input"
    ),
    "padded_experts": "TP{tp} pads the experts by {gib:2 digits} GiB on each device; `ep={tp}` avoids that",
    "only_cache": "the cache is {kv_precision}, since {engine} has no other for this model here",
    "default_fp8_cache": "the cache is fp8, as the checkpoint or {engine} asks; `kv_precision=bf16` widens it",
    "wider_than_default": "the checkpoint or {engine} asks for an fp8 cache, which would hold more",
    "wider_range": "the range is wider: {doubt}",
    # Notes
    "acceptance": (
        "With {draft_tokens:count draft}, {method} is taken to make {accepted_tokens:.2f} tokens a step, as fitted to "
        "runs on random prompts. Real text often makes more: give `accepted_tokens` if you know yours."
    ),
    "assumed_drafts": (
        "Your `accepted_tokens` is taken to be for {draft_tokens:count draft} a step. Give `draft_tokens` if it was "
        "measured with another number."
    ),
    "mean_of_trace": "This times the trace's mean request. For latencies, `gpusel simulate` replays every request.",
    "prefill_is_the_limit": "{gpu}: the prefill pool is the limit; give more `prefill_replicas`.",
    "all_prefixes_kept": (
        "Each request is taken to have its own prefix, and to find it still in the cache. Give `think_time_s` to size "
        "for what the cache can keep, or `shared_prefix_tokens` for a part that all share."
    ),
    "offload_unused": (
        "`offload_gib` changes nothing without `cached_input_tokens` and `think_time_s`, or a trace with block hashes."
    ),
    "int4_fits_one_card": (
        "A 4-bit version (int4, {size_gib:,.0f} GiB) would fit one {names:or}, at some cost in quality."
    ),
    "saturated_load": "Under saturated load TTFT depends on the length of the queue, so none is given.",
    "batch_load": "TTFT is the mean over the batch, and throughput includes the prefill.",
    "part_of_a_card": "{gpu}: a card holds {replicas} such replicas. The figures and the price are for one of them.",
}


_PARTS = {
    "mlp": "MLP",
    "experts": "experts",
    "shared_expert": "shared expert",
    "attention": "attention",
    "recurrent": "recurrent layers",
}


def weight_only(precision: str) -> str:
    return f"{precision.upper()} runs weight-only: it saves memory, and multiplies at the 16-bit rate"


def refused_layout(engine: str, layout: Layout, cut: Cut) -> str:
    return f"{_cut(layout, cut)}, which {engine} refuses"


def cut_blocks(layout: Layout, cut: Cut, instead: Layout | None) -> str:
    remedy = f"; {instead} avoids it" if instead else ""
    return f"{_cut(layout, cut)}, which some engines refuse{remedy}"


def _cut(layout: Layout, cut: Cut) -> str:
    return (
        f"{layout} cuts the {_PARTS[cut.role]} into shards of {cut.width}, not a multiple of the {cut.block} that "
        "share a scale"
    )


def batch_is_full(running: Mapping[str, int]) -> str:
    counts = ", ".join(f"{count} on {gpu}" for gpu, count in running.items())
    return f"The cache or the engine's batch is full: only {counts} run at once, and the rest wait."
