"""The rows of `prices`."""

from collections.abc import Mapping, Sequence

from gpusel.specs.base import Spec
from gpusel.specs.price import Kind, Offer


class OfferRow(Spec):
    gpu: str
    provider: str | None
    kind: Kind
    usd_per_gpu_hour: float
    date: str | None
    min_gpus: int
    term_months: int | None
    from_user: bool


def offer_rows(offers: Mapping[str, Sequence[Offer]]) -> list[OfferRow]:
    """Cheapest first."""
    rows = [
        OfferRow(
            gpu=gpu,
            provider=offer.provider,
            kind=offer.kind,
            usd_per_gpu_hour=offer.usd,
            date=offer.date,
            min_gpus=offer.min_gpus,
            term_months=offer.term_months,
            from_user=offer.source is None,
        )
        for gpu, each in offers.items()
        for offer in each
    ]
    return sorted(rows, key=lambda row: row.usd_per_gpu_hour)
