"""The fleets of `recommend` as a table, with one quantity to a column."""

from collections.abc import Sequence

from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.recommend.rows import RecommendRow
from gpusel.render.blocks import Paragraph, Table
from gpusel.render.cells import (
    MISSING,
    by_columns,
    chance,
    count_range,
    figure,
    latencies,
    latency_headers,
    likeliest,
    money,
    pools,
    ranged,
)
from gpusel.specs.workload import latency_name


def fleet_table(rows: Sequence[RecommendRow], query: FleetQuery) -> Table:
    percentile = query.targets.percentile
    columns = {"GPU": _names(rows, query), "GPUs": [f"{row.gpu_count:,}" for row in rows]}
    if any(row.gpu_count_low < row.gpu_count_high or row.may_miss_targets for row in rows):
        columns["80%\nrange"] = [count_range(row) for row in rows]
    for header, metric in zip(latency_headers(percentile), ("TTFT", "TPOT"), strict=True):
        columns[header] = [likeliest(latencies(row, percentile)[latency_name(metric, percentile)]) for row in rows]
    columns |= _ranked_by(rows, query)
    columns["$ a GPU-\nhour"] = [money(row.price.usd_per_gpu_hour if row.price else None) for row in rows]
    if len(rows) > 1:
        columns["Chance\nbest"] = [chance(row.chance_best) for row in rows]
    return by_columns(columns)


def fleet_key(rows: Sequence[RecommendRow]) -> Paragraph:
    if any(row.may_miss_targets for row in rows):
        return Paragraph("+ If it is as slow as our error allows, no number of GPUs meets the targets.")
    return Paragraph("")


def details_table(rows: Sequence[RecommendRow], query: FleetQuery) -> Table:
    columns = {
        "GPU": _names(rows, query),
        "Replicas": [pools(row) for row in rows],
        "$ a million\noutput tokens": [ranged(row.usd_per_million_output_tokens, " ") for row in rows],
        "Offers": [_offers(row) for row in rows],
        "Ties at $ a\nGPU-hour": [money(row.break_even_usd_per_gpu_hour) for row in rows],
    }
    title = "Deployments, and the price at which each ties with the best of the others"
    if len(rows) == 1:
        title = "The deployment"
        del columns["Ties at $ a\nGPU-hour"]
    return by_columns(columns)._replace(title=title, text_columns=(0, 1))


def _ranked_by(rows: Sequence[RecommendRow], query: FleetQuery) -> dict[str, list[str]]:
    if query.traffic.is_job:
        hours = [likeliest(row.hours) for row in rows]
        return {"Hours": hours, "Total $": [money(row.usd.value if row.usd else None) for row in rows]}
    columns = {}
    if query.objective == "power":
        columns["kW"] = [figure(row.power_kw) for row in rows]
    elif query.objective == "throughput" or not query.traffic.arrives:
        columns["Output\ntokens/s"] = [likeliest(row.capacity_tokens_per_s) for row in rows]
    if query.traffic.arrives:
        columns["$ a\nmonth"] = [money(row.usd_per_month) for row in rows]
    else:
        columns["$ a million\ntokens out"] = [likeliest(row.usd_per_million_output_tokens) for row in rows]
    return columns


def _names(rows: Sequence[RecommendRow], query: FleetQuery) -> list[str]:
    several_engines = len({setup.engine.id for setup in query.setups}) > 1
    return [f"{row.gpu} {row.engine}" if several_engines else row.gpu for row in rows]


def _offers(row: RecommendRow) -> str:
    if row.price is None:
        return MISSING
    if row.price.from_user:
        return row.price.provider or "yours"
    return str(row.price.offers)
