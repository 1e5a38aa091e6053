"""One result as its file gives it. Names are still the user's text, and what the file lacks is None."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from gpusel.specs.deployment import MAX_DRAFT_TOKENS, NOTHING_FIXED, DeploymentRequest, LayoutRequest
from gpusel.specs.model import MAX_CONTEXT
from gpusel.specs.workload import Lengths
from gpusel.units import parse_count, parse_number, within

NAMES = ("gpu", "model", "precision", "kv_precision", "engine", "speculative")
OPTIONAL_LENGTHS = ("cached_input_tokens", "shared_prefix_tokens", "input_tokens_p99", "output_tokens_p99")
LIMITS = ("max_num_seqs", "max_num_batched_tokens")
_COUNTS = ("replicas", "prefill_replicas", "prefill_tp", "prefill_ep", "prefill_attention_dp")


class Result(NamedTuple):
    where: str  # the file and line
    names: Mapping[str, str]  # those of NAMES that it gives
    layout: LayoutRequest
    lengths: Lengths
    load: str = "steady"
    concurrency: int | None = None
    requests_per_s: float | None = None  # of arrivals that the server kept up with
    ttft_ms: float | None = None
    tpot_ms: float | None = None
    output_tokens_per_s: float | None = None
    served_as: str | None = None  # a benchmark's name for the model: a Hub id, a path, or anything at all
    cautions: tuple[str, ...] = ()
    deployment: DeploymentRequest = NOTHING_FIXED
    limits: Mapping[str, int] = {}  # those of LIMITS that it gives

    def with_caution(self, caution: str) -> "Result":
        return self._replace(cautions=(*self.cautions, caution))


class Unusable(NamedTuple):
    """A sound record that cannot correct a prediction."""

    where: str
    reason: str


class Results(NamedTuple):
    name: str
    results: list[Result | Unusable]
    how_to_add: str  # a missing key, which `{}` stands for
    ignored_columns: tuple[str, ...] = ()
    is_survey: bool = False  # of many set-ups, some of which we may not know


figure = within(parse_number, 1e-6, 1e12)
count = within(parse_count, 0, 1e15)
degree = within(parse_count, 1, 1024)
requests = within(parse_count, 1, 1_000_000)
tokens = within(lambda value: round(parse_number(value)), 0, MAX_CONTEXT)
mean_tokens = within(lambda value: round(parse_number(value)), 1, MAX_CONTEXT)
DEPLOYMENT_PARSERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(_COUNTS, degree),
    "draft_tokens": within(parse_count, 0, MAX_DRAFT_TOKENS),
    "accepted_tokens": within(parse_number, 1, MAX_DRAFT_TOKENS + 1),
}


def seen(value: Any) -> float | None:
    """Tools write 0 for a figure that they did not see."""
    return float(figure(value)) if parse_number(value) else None
