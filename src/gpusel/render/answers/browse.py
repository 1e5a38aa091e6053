"""The answers of `gpus`, `models` and `show`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from gpusel.advisor.browse import FigureRow, ModelRow
from gpusel.advisor.compare import CompareRow
from gpusel.catalog.user_catalog import CATALOG_VERSION
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Bullets, Paragraph, Table
from gpusel.render.cells import MISSING, figure, money, whole
from gpusel.specs.gpu import Source
from gpusel.specs.price import Price


@dataclass(frozen=True, repr=False, kw_only=True)
class GpusAnswer(Answer[CompareRow]):
    _row_type = CompareRow

    def _body(self) -> Iterator[Block]:
        header = ["GPU", "Memory\nGB", "GB/s", "Dense\nBF16", "Dense\nFP8", "Watts", "$/hour", "Offers"]
        cells = [
            [
                row.gpu,
                *map(whole, (row.memory_gb, row.bandwidth_gb_per_s, row.dense_tflops["bf16"])),
                *map(whole, (row.dense_tflops["fp8"], row.power_w)),
                money(row.price.usd_per_gpu_hour if row.price else None),
                _offers(row.price),
            ]
            for row in self.rows
        ]
        yield Table(header, cells)
        yield Paragraph("Per card; rates in TFLOPS.")


@dataclass(frozen=True, repr=False, kw_only=True)
class ModelsAnswer(Answer[ModelRow]):
    _row_type = ModelRow

    def _body(self) -> Iterator[Block]:
        header = ["Model", "Billion\nparams", "Active", "Format", "Weights\nGiB", "32k cache\nGiB", "Context"]
        cells = [
            [
                row.model,
                figure(row.parameters / 1e9),
                figure(row.active_parameters / 1e9),
                row.precision,
                figure(row.weights_gib),
                figure(row.kv_cache_gib_at_32k, 2),
                whole(row.max_context),
            ]
            for row in self.rows
        ]
        yield Table(header, cells, text_columns=(0, 3))
        yield Paragraph("`gpusel show NAME` gives a model's other names.")


@dataclass(frozen=True, repr=False, kw_only=True)
class ShowAnswer(Answer[FigureRow]):
    _row_type = FigureRow

    entry: dict[str, Any]
    sources: dict[str, Source]
    _section: str

    def _body(self) -> Iterator[Block]:
        cells = [[row.figure, _value(row), row.source if row.verified else row.source.upper()] for row in self.rows]
        yield Table(["Figure", "Value", "Source"], cells, text_columns=(0, 1, 2))
        yield Paragraph(f"Also called {', '.join(self.entry['aliases'])}." if self.entry.get("aliases") else "")
        yield Bullets("About the figures", [f"{row.figure}: {row.note}" for row in self.rows if row.note])
        yield Bullets("Sources", [f"{key} ({each.grade}): {each.where}" for key, each in self.sources.items()])

    def _as_yaml(self) -> str:
        """Without its other names and sources, so that the entry can be renamed and its figures changed."""
        fields = {key: value for key, value in self.entry.items() if key not in ("id", "aliases", "sources", "notes")}
        catalog = {"version": CATALOG_VERSION, self._section: {self.entry["id"]: fields}}
        return yaml.safe_dump(catalog, sort_keys=False, default_flow_style=None, allow_unicode=True, width=100)


def _offers(price: Price | None) -> str:
    if price is None:
        return MISSING
    return f"few: {price.offers}" if price.thin else str(price.offers)


def _value(row: FigureRow) -> str:
    if isinstance(row.value, str):
        return row.value
    return f"{row.value:,.0f}" if row.value >= 1e4 else f"{row.value:.5g}"
