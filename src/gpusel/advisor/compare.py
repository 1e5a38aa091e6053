"""The rows of `compare`."""

from gpusel.specs.base import Spec
from gpusel.specs.deployment import Speculative
from gpusel.specs.gpu import GPU, LinkTopology, Rate
from gpusel.specs.price import Price
from gpusel.specs.results import Range


class CompareRow(Spec):
    """Per card. The fields from `reason` on are about a model, when one is given."""

    gpu: str
    name: str | None
    vendor: str
    architecture: str
    devices_per_card: int
    memory_gb: float
    usable_memory_gib: float
    bandwidth_gb_per_s: float
    measured_bandwidth_gb_per_s: float | None
    dense_tflops: dict[str, float | None]
    measured_tflops: dict[str, float | None]
    vendor_measured_tflops: dict[str, float | None]
    ridge_flop_per_byte: float
    power_w: float | None
    compute_units: int | None
    link_topology: LinkTopology
    link_gb_per_s: float | None
    peer_link_gb_per_s: float | None
    max_partitions: int | None
    price: Price | None
    usable_gib_per_usd_hour: float | None
    reason: str | None = None
    gpu_count: int | None = None
    tp: int | None = None
    pp: int | None = None
    ep: int | None = None
    attention_dp: int | None = None
    concurrency: int | None = None
    ttft_ms: Range | None = None
    tpot_ms: Range | None = None
    output_tokens_per_s: Range | None = None
    usd_per_million_output_tokens: Range | None = None
    engine: str | None = None
    replicas: int | None = None
    speculative: Speculative | None = None
    draft_tokens: int | None = None
    accepted_tokens: float | None = None  # made in a step for each request, as assumed
    prefill_replicas: int | None = None
    prefill_tp: int | None = None
    prefill_ep: int | None = None
    prefill_attention_dp: int | None = None


RATES: tuple[Rate, ...] = ("bf16", "fp8", "fp4", "int8", "tf32", "fp32", "fp64_matrix", "fp64_vector")


def compare_row(gpu: GPU, price: Price | None) -> CompareRow:
    same = {name: getattr(gpu, name) for name in CompareRow.model_fields if name in GPU.model_fields}
    return CompareRow.model_validate(
        same
        | {
            "gpu": gpu.id,
            "dense_tflops": {"fp16": gpu.dense_tflops["bf16"]} | {rate: gpu.dense_tflops.get(rate) for rate in RATES},
            "measured_tflops": {rate: gpu.measured_tflops.get(rate) for rate in RATES[:2]},
            "vendor_measured_tflops": {rate: gpu.vendor_measured_tflops.get(rate) for rate in RATES[:2]},
            "ridge_flop_per_byte": gpu.ridge_flop_per_byte(),
            "price": price,
            "usable_gib_per_usd_hour": price and gpu.usable_memory_gib / price.usd_per_gpu_hour,
        }
    )
