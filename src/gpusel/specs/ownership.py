"""The terms on which servers of one GPU type are owned."""

from typing import NamedTuple


class Ownership(NamedTuple):
    """Each field is the option of the same name. None is a cost that is not included."""

    years: float
    utilization: float
    discount_rate: float
    electricity_usd_per_kwh: float
    pue: float
    rack_usd_per_kw_month: float
    idle_power_share: float | None = None
    cooling_usd_per_node: float | None = None
    network_usd_per_node: float | None = None
    support_usd_per_node_year: float | None = None
    resale_share: float | None = None
