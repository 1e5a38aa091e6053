"""`roofline`."""

import re
from typing import Any

from gpusel.advisor.roofline import ARITHMETIC, WEIGHT_FORMATS, Kernel, ranked_rows
from gpusel.api.arguments import Arguments
from gpusel.api.options.common import COMMON
from gpusel.api.options.money import PRICES, PerGpu
from gpusel.api.options.option import File, Frame, Gpus, Names, Number, Option, Parser, number
from gpusel.api.prices import price_book
from gpusel.catalog.choices import PRECISION_SPELLINGS, one_of
from gpusel.errors import FieldError, GpuselError
from gpusel.render.answers.roofline import RooflineAnswer
from gpusel.render.wording.prices import price_notes
from gpusel.render.wording.roofline import notes, summary
from gpusel.units import parse_number, within

_INTENSITIES = (1e-6, 1e9)
_PREFIXES = "kmgtpe"
_SPELLINGS = PRECISION_SPELLINGS | {"float64": "fp64", "double": "fp64", "fp64-matrix": "fp64", "float32": "fp32"}


def _amount(unit: str) -> Parser:
    """A number that may carry its unit, as in 4GiB or 2 TFLOP. So `512B` is 512 bytes, and not 512 billion."""
    pattern = re.compile(rf"(.*[\d.]) ?(?:([{_PREFIXES}])(i?)(?:{unit})?|{unit})", re.IGNORECASE)

    def parse_amount(value: Any) -> float:
        if not (isinstance(value, str) and (found := pattern.fullmatch(value.strip()))):
            return parse_number(value)
        power = _PREFIXES.index(found[2].lower()) + 1 if found[2] else 0
        return parse_number(found[1]) * (1024.0 if found[3] else 1000.0) ** power

    return within(parse_amount, 1, 1e30)


OPTIONS = {
    **COMMON,
    **PRICES,
    "intensity": Option("FLOPs for each byte moved to or from memory.", "RATIO", number(*_INTENSITIES, "FLOP a byte")),
    "flops": Option("Operations in all, such as 2e12 or 2T; a multiply-add is two.", "N", _amount("flops?")),
    "bytes": Option("Moved to and from memory in all, such as 4e9, 4GB or 4GiB.", "N", _amount("b|bytes")),
    "precision": Option(
        "fp64, fp64-vector, fp32, tf32, bf16, fp16, fp8, int8 or fp4; or weights in int4, mxfp4 or nvfp4.",
        "NAME",
        one_of(*ARITHMETIC, *WEIGHT_FORMATS, aliases=_SPELLINGS),
        "bf16",
    ),
}


def roofline(
    *,
    intensity: Number | None = None,
    flops: Number | None = None,
    bytes: Number | None = None,
    precision: str | None = None,
    gpu: Gpus | None = None,
    vendor: Names | None = None,
    price_list: File | Frame | None = None,
    price: PerGpu | None = None,
    price_kind: str | None = None,
    catalog: File | None = None,
) -> RooflineAnswer:
    """The most that any kernel can reach on each GPU, what bounds it, and that rate per dollar and per watt.

    Give `intensity`, or `flops` and `bytes`.
    """
    arguments = Arguments(OPTIONS, locals())
    kernel, prices = _kernel(arguments), price_book(arguments)
    rows = ranked_rows(arguments.gpus_to_rank, [prices.price(each) for each in arguments.gpus_to_rank], kernel)
    able = {row.gpu for row in rows if row.status == "ok"}
    work = (
        {"flops": kernel.flops, "bytes": arguments["bytes"] or kernel.flops / kernel.flop_per_byte}
        if kernel.flops
        else {}
    )
    return RooflineAnswer(
        summary=summary(rows, kernel),
        rows=rows,
        assumptions={"precision": kernel.precision, "intensity": kernel.flop_per_byte} | work | prices.assumptions,
        notes=[
            *notes(rows, arguments.gpus_to_rank, kernel),
            *price_notes(prices, [gpu for gpu in arguments.gpus_to_rank if gpu.id in able]),
        ],
        _gpus=arguments.gpus_to_rank,
        _kernel=kernel,
    )


def _kernel(arguments: Arguments) -> Kernel:
    intensity, flops, moved = arguments["intensity"], arguments["flops"], arguments["bytes"]
    if intensity and flops and moved:
        raise FieldError(("intensity",), "follows from `flops` and `bytes`; leave out one of the three")
    if intensity:
        return Kernel(arguments["precision"], intensity, flops or (moved and moved * intensity))
    if not (flops and moved):
        raise GpuselError("give the kernel's `intensity` (FLOP a byte), or both `flops` and `bytes`")
    if not _INTENSITIES[0] <= flops / moved <= _INTENSITIES[1]:
        raise GpuselError(
            f"`flops` / `bytes` is {flops / moved:.3g} FLOP a byte, which no kernel has; check their units"
        )
    return Kernel(arguments["precision"], flops / moved, flops)
