"""The notes that `estimate` and `simulate` share."""

from collections.abc import Iterable, Sequence
from typing import Any

from gpusel.advisor.money.book import PriceBook
from gpusel.render.wording.cards import card_notes
from gpusel.render.wording.notes import doubt_notes, merged
from gpusel.render.wording.prices import price_notes
from gpusel.specs.deployment import Setup
from gpusel.specs.finding import Explained, Remark


def deployment_notes(
    rows: Iterable[Explained[Any]], fitting: Sequence[Setup], remarks: Iterable[Remark], prices: PriceBook
) -> list[str]:
    gpus = [setup.gpu for setup in fitting]
    doubts = [Remark(explained.row.gpu, doubt) for explained in rows for doubt in explained.doubts]
    return [*card_notes(gpus), *doubt_notes(doubts, len(gpus)), *merged(remarks, len(gpus)), *price_notes(prices, gpus)]
