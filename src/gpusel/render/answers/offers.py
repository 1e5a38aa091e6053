"""The answers of `prices`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gpusel.advisor.offers import OfferRow
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Paragraph, Table
from gpusel.render.cells import MISSING, money
from gpusel.specs.hosted import HostedOffer

_SCREEN_ROWS = 30


@dataclass(frozen=True, repr=False, kw_only=True)
class PricesAnswer(Answer[OfferRow]):
    _row_type = OfferRow

    def _body(self) -> Iterator[Block]:
        if self.rows:
            header = ["GPU", "Provider", "Kind", "$/GPU-hour", "Min\nGPUs", "Date"]
            yield Table(header, [_cells(row) for row in self.rows], text_columns=(0, 1, 2, 5))

    def _screen(self) -> list[Block]:
        leading = _cheapest_of_each(self.rows)
        if len(self.rows) <= _SCREEN_ROWS or len(leading) == 1:
            return self._blocks()
        shown = (
            "Here is the cheapest for each GPU, on demand where there is one; name a GPU, or add --all, for the rest."
        )
        return replace(self, summary=f"{self.summary} {shown}", rows=leading)._blocks()


@dataclass(frozen=True, repr=False, kw_only=True)
class HostedPricesAnswer(Answer[HostedOffer]):
    _row_type = HostedOffer

    def _body(self) -> Iterator[Block]:
        cells = [
            [
                row.provider,
                *map(money, (row.input_usd_per_million, row.cached_usd_per_million, row.output_usd_per_million)),
            ]
            for row in self.rows
        ]
        if cells:
            yield Table(["Provider", "Input", "Cached input", "Output"], cells)
            yield Paragraph("USD a million tokens.")


def _cells(row: OfferRow) -> list[str]:
    provider = row.provider or MISSING
    if row.from_user:
        provider = f"{row.provider} (yours)" if row.provider else "yours"
    kind = f"{row.kind}, {row.term_months} months" if row.term_months else row.kind
    return [row.gpu, provider, kind, money(row.usd_per_gpu_hour), str(row.min_gpus), row.date or MISSING]


def _cheapest_of_each(rows: Sequence[OfferRow]) -> list[OfferRow]:
    cheapest: dict[str, OfferRow] = {}
    for row in sorted(rows, key=lambda row: row.kind != "on-demand"):
        cheapest.setdefault(row.gpu, row)
    return sorted(cheapest.values(), key=lambda row: row.usd_per_gpu_hour)
