"""Figures as table cells."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gpusel.render.blocks import Table
from gpusel.specs.deployment import Layout
from gpusel.specs.results import Range
from gpusel.specs.workload import MEDIAN, latency_name
from gpusel.text import by_text, dollars, listed, plural, rounded

MISSING = "-"


def figure(value: float | None, digits: int = 3) -> str:
    return MISSING if value is None else rounded(value, digits)


def whole(value: float | None) -> str:
    return MISSING if value is None else f"{value:,.0f}"


def fixed(value: float | None, decimals: int = 1) -> str:
    return MISSING if value is None else f"{value:,.{decimals}f}"


def by_columns(columns: Mapping[str, Sequence[str]]) -> Table:
    """From the cells under each header."""
    return Table(list(columns), list(zip(*columns.values(), strict=True)))


def likeliest(prediction: Range | None) -> str:
    return figure(prediction.value if prediction else None, 2)


def ranged(prediction: Range | None, between: str = "\n") -> str:
    """A prediction and its bounds, to two digits: its error supports no more."""
    if prediction is None:
        return MISSING
    value, low, high = (rounded(figure, 2) for figure in (prediction.value, prediction.low, prediction.high))
    return value if low == high else f"{value}{between}({low}-{high})"


def count_range(row: Any) -> str:
    """Of the GPUs that a fleet needs. A + marks a high end that is only a floor."""
    ends = dict.fromkeys(f"{count:,}" for count in (row.gpu_count_low, row.gpu_count_high))
    return "-".join(ends) + ("+" if row.may_miss_targets else "")


def latencies(row: Any, percentile: float) -> dict[str, Range | None]:
    """A fleet's TTFT and TPOT at the percentile of its targets, under names that say which that is."""
    return {
        latency_name("TTFT", percentile): row.ttft_at_percentile_ms or row.ttft_ms,
        latency_name("TPOT", percentile): row.tpot_at_percentile_ms or row.tpot_ms,
    }


def latencies_in_words(row: Any, percentile: float) -> str:
    return listed(f"{name} is {ranged(ms, ' ')} ms" for name, ms in latencies(row, percentile).items() if ms)


def latency_headers(percentile: float) -> list[str]:
    which = "Median" if percentile == MEDIAN else f"p{percentile:g}"
    return [f"{which}\nTTFT ms", f"{which}\nTPOT ms"]


def chance(share: float | None) -> str:
    """To the nearest 5% in the middle, and never certain: a chance is itself an estimate."""
    if share is None:
        return MISSING
    if share > 0.99:
        return ">99%"
    if share < 0.01:
        return "<1%"
    step = 5 if 0.1 < share < 0.9 else 1
    return f"{step * round(100 * share / step)}%"


def layout(row: Any) -> str:
    """Of any serving row that has one."""
    return str(Layout(row.tp, row.pp, row.ep, row.attention_dp))


def prefill_layout(row: Any) -> str:
    return str(Layout(tp=row.prefill_tp, ep=row.prefill_ep, attention_dp=row.prefill_attention_dp))


def pools(row: Any) -> str:
    """Of any serving row: a line for each pool, and one for its drafts."""
    lines = [f"{row.replicas} x {layout(row)}"]
    if row.prefill_replicas:
        lines = [f"P: {row.prefill_replicas} x {prefill_layout(row)}", f"D: {lines[0]}"]
    if row.draft_tokens:
        lines.append(f"{row.speculative.upper()}, {plural(row.draft_tokens, 'draft')}")
    return "\n".join(lines)


def deployment(row: Any) -> str:
    described = pools(row)
    if row.replicas == 1 and not row.prefill_replicas:
        described = described.removeprefix("1 x ")
    return f"{row.gpu_count} x {row.gpu}\n{described}"


def training_degrees(row: Any) -> list[str]:
    """Those that are above 1."""
    degrees = {"TP": row.tp, "PP": row.pp, "CP": row.cp, "DP": row.dp, "EP": row.ep}
    return [f"{name}{degree}" for name, degree in degrees.items() if degree != 1]


def money(usd: float | None, sign: str = "") -> str:
    """Three digits: a predicted bill supports no more."""
    if usd is None:
        return MISSING
    return sign + (f"{usd:.2f}" if 0.1 <= usd < 100 else rounded(usd))


def rough_usd(usd: float) -> str:
    """To two digits, written as money is: $1.30."""
    return dollars(float(f"{usd:.2g}"))


def grouped(found: Iterable[tuple[str, str]]) -> list[str]:
    """Pairs of a GPU and a text, as one line for each text."""
    return [f"{', '.join(gpus)}: {text}" for text, gpus in by_text(found).items()]
