"""The price at which one training run would cost the same as another."""

from gpusel.advisor.training.row import TrainRow


def usd_per_gpu_hour(row: TrainRow) -> float | None:
    return row.usd_per_hour / row.gpu_count if row.usd_per_hour and row.gpu_count else None


def break_even_usd_per_gpu_hour(row: TrainRow, rival: TrainRow) -> float | None:
    """None where either has no price, or where porting alone costs more than the rival's run."""
    price = usd_per_gpu_hour(row)
    if price and row.usd and rival.usd:
        porting = row.porting_usd or 0
        share = (rival.usd.value - porting) / (row.usd.value - porting)
        return price * share if share > 0 else None
    if price and row.usd_per_million_tokens and rival.usd_per_million_tokens:
        return price * rival.usd_per_million_tokens.value / row.usd_per_million_tokens.value
    return None
