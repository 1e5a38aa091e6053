"""A simulated run."""

SENTENCES = {
    "overloaded": "its queue only grows, since it serves about {requests_per_s:2 digits} requests a second",
    "all_refused": "every request is longer than the {tokens:,} tokens that it takes",
    "refused": "it refused {requests:count request} of over {tokens:,} tokens, which the latencies leave out",
    "many_refused": "It refuses {share:.0%} of the requests, those over {tokens:,} tokens; the figures leave them out.",
    "preempts": "the KV cache fills, and over 1% of the requests are preempted and recomputed",
    "trace_repeated": "At this rate the trace is too short for the load to settle, so it is played several times.",
    "users_in_step": (
        "Requests of one length that start together stay in step, which lengthens TTFT. Give `output_tokens_p99` "
        "for real users."
    ),
    "few_requests": "With only {requests:count request}, the p99 is little more than the slowest few.",
}
