"""The cards that a team already owns."""

from collections.abc import Iterable, Mapping

from gpusel.api.options.common import MAX_GPUS
from gpusel.api.options.money import Pair, per_gpu
from gpusel.api.options.option import Option, as_given, count, several
from gpusel.catalog.lookup import Catalog
from gpusel.errors import FieldError, GpuselError
from gpusel.specs.gpu import GPU

_pairs = per_gpu(count(MAX_GPUS, low=0))


def _named_counts(value: object) -> Iterable[Pair]:
    items = several(as_given)(value)
    if not all(isinstance(item, Mapping) or (isinstance(item, str) and "=" in item) for item in items):
        raise ValueError("takes a GPU and its number of cards, such as h100=32")
    pairs: Iterable[Pair] = _pairs(items)
    return pairs


INVENTORY = Option("Cards that you already own, such as h100=32; repeatable.", "GPU=N", _named_counts, None, True)


def owned_cards(pairs: Iterable[Pair] | None, catalog: Catalog) -> dict[GPU, int]:
    owned: dict[GPU, int] = {}
    for name, cards in pairs or ():
        try:
            gpu = catalog.gpu(name or "")
        except GpuselError as error:
            raise FieldError(("inventory",), str(error)) from None
        if gpu.is_announced:
            raise FieldError(("inventory",), f"{gpu.id} is only announced, so nothing can be predicted for it")
        if gpu in owned:
            raise FieldError(("inventory",), f"{gpu.id} is named twice; give one count for all of its cards")
        owned[gpu] = int(cards)
    return owned
