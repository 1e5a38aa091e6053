"""Number formats, and what a weight matrix takes in each."""

import math
from typing import Annotated, Literal

from pydantic import Field

from gpusel.specs.base import Size, Spec

Precision = Literal["bf16", "fp16", "fp8", "int8", "int4", "mxfp4", "nvfp4"]
KvPrecision = Literal["bf16", "fp16", "fp8"]
Support = Literal["native", "weight_only", "unsupported"]

BITS: dict[Precision, int] = {"bf16": 16, "fp16": 16, "fp8": 8, "int8": 8, "int4": 4, "mxfp4": 4, "nvfp4": 4}

# The data-sheet rate that a format multiplies at where it is native. INT4 is always unpacked to 16 bits.
RATE_OF: dict[Precision, str] = {
    "bf16": "bf16",
    "fp16": "bf16",
    "fp8": "fp8",
    "int8": "int8",
    "int4": "bf16",
    "mxfp4": "fp4",
    "nvfp4": "fp4",
}


class WeightFormat(Spec):
    """How a matrix is stored: its elements, plus one scale for each tile of them."""

    precision: Precision = Field(description="Of the elements.")
    scale_outputs: Size | None = Field(default=1, description="Rows that share a scale; null for all of them.")
    scale_inputs: Size | None = Field(default=None, description="Columns that share a scale; null for all of them.")
    scale_bytes: Annotated[float, Field(ge=0, le=16)] = Field(default=0, description="With its zero point, if any.")
    bytes_per_input: Annotated[float, Field(ge=0, le=16)] = Field(default=0, description="GPTQ's group index.")
    weight_only: bool = Field(default=False, description="Activations stay 16-bit, whatever the GPU could do.")

    @property
    def is_mxfp8(self) -> bool:
        """A scale for each 32 values, which only the GPUs that multiply MXFP4 apply in hardware."""
        return self.precision == "fp8" and self.scale_inputs == 32

    def matrix_bytes(self, outputs: int, inputs: int) -> float:
        rows = math.ceil(outputs / (self.scale_outputs or outputs))
        columns = math.ceil(inputs / (self.scale_inputs or inputs))
        elements = outputs * inputs * BITS[self.precision] / 8
        return elements + rows * columns * self.scale_bytes + inputs * self.bytes_per_input


def usual_format(precision: Precision) -> WeightFormat:
    """The commonest recipe for a precision, used when no checkpoint says otherwise."""
    return _USUAL[precision]


_USUAL: dict[Precision, WeightFormat] = {
    "bf16": WeightFormat(precision="bf16"),
    "fp16": WeightFormat(precision="fp16"),
    "fp8": WeightFormat(precision="fp8", scale_outputs=128, scale_inputs=128, scale_bytes=4),
    "int8": WeightFormat(precision="int8", scale_bytes=2),
    # A 16-bit scale and a 4-bit zero point.
    "int4": WeightFormat(precision="int4", scale_inputs=128, scale_bytes=2.5, weight_only=True),
    "mxfp4": WeightFormat(precision="mxfp4", scale_inputs=32, scale_bytes=1),
    "nvfp4": WeightFormat(precision="nvfp4", scale_inputs=16, scale_bytes=1),
}
