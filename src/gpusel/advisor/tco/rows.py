"""The rows of `tco`."""

from typing import Literal

from gpusel.specs.base import Spec
from gpusel.specs.price import Kind, Price
from gpusel.specs.results import Range

Way = Literal["own", "commit", "rent", "hybrid"]


class TcoRow(Spec):
    gpu: str
    gpu_count: int
    cheapest: Way | None
    own_usd: float | None
    committed_usd: float | None
    rent_usd: float | None
    hybrid_usd: float | None = None  # own the base and rent the peak; None unless the load varies over a day
    hybrid_owned_gpus: int | None = None  # from none to the whole fleet, in whole nodes
    utilization: float  # the share of the fleet's card-hours that the load needs
    break_even_utilization: float | None  # of owning against renting; None if never, or if either is unknown
    committed_break_even_utilization: float | None
    own_usd_per_gpu_hour: float | None  # for each hour of use
    lines_usd: dict[str, float | None]  # these add up to own_usd
    not_included: list[str]
    price: Price | None
    committed_price: Price | None
    nodes: int
    node_price_usd: float | None
    power_kw: float | None  # the nodes' rating, and so the heat to remove
    facility_kw: float | None
    energy_kwh: float | None
    racks: int | None
    cooling: str | None
    cooling_tons: float | None
    # With a model:
    chance_best: float | None = None  # that this GPU, had in its cheapest way, costs least
    mean_gpu_count: float | None = None  # that the hours of a day need
    gpu_count_low: int | None = None
    gpu_count_high: int | None = None
    may_miss_targets: bool | None = None  # at the slow end of its range; the high ends are then floors
    output_tokens_per_s: float | None = None
    own_usd_per_million_output_tokens: Range | None = None
    committed_usd_per_million_output_tokens: Range | None = None
    rent_usd_per_million_output_tokens: Range | None = None
    hybrid_usd_per_million_output_tokens: Range | None = None
    kwh_per_million_output_tokens: Range | None = None


class QuoteRow(Spec):
    """One of the user's quotes, billed for the whole question."""

    gpu: str
    provider: str | None
    kind: Kind  # `owned` for a purchase
    term_months: int | None
    usd_per_gpu_hour: float  # of a purchase, with its running costs, for each hour of use
    gpu_count: int  # that are paid for at the peak
    billed_months: float  # more than were asked for, where a term runs past them
    usd: float


def totals(row: TcoRow) -> dict[Way, float]:
    """The ways that have a total, the cheapest first. A split counts only where it both owns and rents."""
    # A tie goes to the way that binds the buyer least.
    ways: dict[Way, float | None] = {"rent": row.rent_usd, "commit": row.committed_usd, "own": row.own_usd}
    if 0 < (row.hybrid_owned_gpus or 0) < row.gpu_count:
        ways["hybrid"] = row.hybrid_usd
    known = {way: usd for way, usd in ways.items() if usd is not None}
    return {way: known[way] for way in sorted(known, key=known.__getitem__)}
