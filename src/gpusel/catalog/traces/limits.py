"""How large a trace may be."""

from gpusel.errors import GpuselError
from gpusel.units import GIB, MIB

MAX_REQUESTS = 5_000_000
MAX_BYTES = GIB  # once unpacked
MAX_BLOCK_IDS = 50_000_000
MAX_RECORD_BYTES = 64 * MIB  # a line, or a JSON object; a detailed benchmark result holds every token's latency


def too_large(name: object, limit: str) -> GpuselError:
    return GpuselError(f"{name} is beyond a trace's limit of {limit}; give a part of it, such as its busiest day")


def check_count(name: object, count: int, what: str) -> None:
    if count > MAX_REQUESTS:
        raise too_large(name, f"{MAX_REQUESTS:,} {what}")


def check_bytes(name: object, size: int) -> None:
    if size > MAX_BYTES:
        raise too_large(name, f"{MAX_BYTES / GIB:g} GiB unpacked")


def check_record_bytes(name: object, size: int) -> None:
    if size > MAX_RECORD_BYTES:
        raise GpuselError(
            f"{name} has a line or a JSON object beyond the limit of {MAX_RECORD_BYTES / MIB:g} MiB; "
            "save it with a line for each request"
        )


def check_block_ids(name: object, count: int) -> None:
    if count > MAX_BLOCK_IDS:
        raise too_large(name, f"{MAX_BLOCK_IDS:,} block ids")
