"""The last good download of each feed, kept in the user's cache folder in our own small format."""

import os
import sys
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field, ValidationError

from gpusel.catalog.dates import parse_date
from gpusel.catalog.files import as_path, read_text
from gpusel.errors import GpuselError
from gpusel.specs.base import Spec
from gpusel.specs.hosted import HostedPrices
from gpusel.specs.price import Kind, Offer

CACHE_VARIABLE = "GPUSEL_CACHE_DIR"
RENTALS_FILE = "rental_prices.json"
TOKENS_FILE = "token_prices.json"
SOURCE = "rental_feed"

SavedT = TypeVar("SavedT", bound=Spec)
Day = Annotated[str, AfterValidator(parse_date)]


class RentalOffer(Spec):
    gpu: str
    provider: str
    kind: Kind
    usd_per_gpu_hour: float = Field(gt=0)
    min_gpus: int = Field(ge=1)
    term_months: int | None
    date: Day


class Rentals(Spec):
    version: Literal[1] = 1
    date: Day
    offers: tuple[RentalOffer, ...]
    left_out: dict[str, int]  # how many of the feed's rows, for each cause

    def by_gpu(self, kind: Kind) -> dict[str, tuple[Offer, ...]]:
        offers: dict[str, tuple[Offer, ...]] = {}
        for row in self.offers:
            if row.kind == kind:
                usd = row.usd_per_gpu_hour
                offer = Offer(usd, usd, kind, row.provider, row.date, row.min_gpus, SOURCE, term_months=row.term_months)
                offers[row.gpu] = (*offers.get(row.gpu, ()), offer)
        return offers


def cache_folder() -> Path:
    if named := os.environ.get(CACHE_VARIABLE):
        return as_path(named)
    caches = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME")
    return as_path(caches or ("~/Library/Caches" if sys.platform == "darwin" else "~/.cache")) / "gpusel"


def saved_rentals() -> Rentals:
    rentals = _read(RENTALS_FILE, Rentals)
    if rentals is None:
        raise GpuselError(f"no prices have been downloaded to {cache_folder()}; run `gpusel prices --refresh` first")
    return rentals


def saved_tokens() -> HostedPrices | None:
    return _read(TOKENS_FILE, HostedPrices)


def _read(name: str, spec: type[SavedT]) -> SavedT | None:
    path = cache_folder() / name
    if not os.path.exists(path):  # noqa: PTH110 (pathlib's raises where the folder cannot be entered)
        return None
    try:
        return spec.model_validate_json(read_text(path))
    except (ValidationError, GpuselError):
        raise GpuselError(f"{path} is damaged or unreadable; run `gpusel prices --refresh` to replace it") from None


def save(name: str, prices: Spec) -> None:
    """Written beside the last copy and then moved over it, so that a reader sees one or the other whole."""
    folder = cache_folder()
    draft = folder / f".{name}.{os.urandom(6).hex()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_text(prices.model_dump_json(), encoding="utf-8")
            draft.replace(folder / name)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = (error.strerror or "unwritable").lower()
        raise GpuselError(f"cannot save prices in {folder}: {cause}; set {CACHE_VARIABLE} to another folder") from None
