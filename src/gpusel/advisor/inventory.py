"""`fit` on cards that are already owned: which models they can serve, and how many replicas of each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gpusel.advisor.fit import FitAdvice, FitRow, fit_row
from gpusel.advisor.serving.placement import place_pools
from gpusel.advisor.serving.query import ServingQuery
from gpusel.errors import GpuselError
from gpusel.specs.deployment import Setup
from gpusel.specs.finding import Explained, Finding
from gpusel.specs.precision import BITS, Precision


class InventoryRow(FitRow):
    model: str
    precision: Precision
    owned: int
    max_replicas: int  # of this deployment, that the owned cards hold


class InventoryAdvice(NamedTuple):
    rows: list[InventoryRow]  # those that fit, the largest model first
    models: int  # that were tried
    more_in_fp8: int


def servable_models(queries: Sequence[ServingQuery], inventory: Mapping[str, int]) -> InventoryAdvice:
    """One query for each model."""
    rows, more_in_fp8 = [], 0
    for query in sorted(queries, key=lambda query: -query.model.parameters):
        found = [row for setup in query.setups if (row := _if_it_fits(setup, query, inventory))]
        smaller = [setup._replace(precision="fp8") for setup in query.setups if BITS[setup.precision] > BITS["fp8"]]
        if not found and any(_if_it_fits(setup, query, inventory) for setup in smaller):
            more_in_fp8 += 1
        rows += found
    return InventoryAdvice(rows, len(queries), more_in_fp8)


def within_inventory(advice: FitAdvice, inventory: Mapping[str, int]) -> FitAdvice:
    """A deployment that needs more cards than are owned does not fit."""
    rows: list[Explained[FitRow]] = []
    for explained, setup in zip(advice.rows, advice.query.setups, strict=True):
        row = _on_owned(explained.row, setup, inventory)
        if row.fits and not row.max_replicas:
            too_few = Finding("inventory.too_few", needed=row.gpu_count, owned=row.owned)
            rows.append(Explained(row.model_copy(update={"fits": False, "status": "too_big"}), causes=[too_few]))
        else:
            rows.append(replace(explained, row=row))
    return advice._replace(rows=rows)


def _if_it_fits(setup: Setup, query: ServingQuery, inventory: Mapping[str, int]) -> InventoryRow | None:
    try:
        placement = place_pools(setup, query)
    except GpuselError:  # the layout that was asked for does not divide this model
        return None
    if not placement.fits:
        return None
    row = _on_owned(fit_row(placement, query.context), setup, inventory)
    return row if row.max_replicas else None


def _on_owned(row: FitRow, setup: Setup, inventory: Mapping[str, int]) -> InventoryRow:
    owned = inventory[setup.gpu.id]
    copies = owned // row.gpu_count if row.fits and row.gpu_count else 0
    replicas = copies * (row.replicas or 1)
    return InventoryRow(
        **dict(row), model=setup.model.id, precision=setup.precision, owned=owned, max_replicas=replicas
    )
