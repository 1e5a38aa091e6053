"""The roofline, with the workload on it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes

from gpusel.engine.roofline import attainable
from gpusel.render.plots.picture import GREY, LOOKS, Look, Picture, line_key, log_scale, only, remark, sentences
from gpusel.specs.gpu import GPU, Rate


class Roof(NamedTuple):
    gpu: GPU
    rate: Rate
    filled: Sequence[float]  # the intensities to mark, in FLOP a byte
    hollow: Sequence[float] = ()

    def tflops(self, flop_per_byte: float) -> float:
        return attainable(self.gpu.dense_tflops[self.rate], self.gpu.bandwidth_gb_per_s, flop_per_byte).tflops


def roofline(
    title: str,
    roofs: Sequence[Roof],
    leaders: str,
    about: str = "",
    guides: Mapping[float, str] | None = None,
    marks: tuple[str, str] | None = None,
) -> Picture:
    """`roofs` has the leaders first. `guides` name intensities; `marks` name the filled and the hollow marks."""
    shown = list(zip(roofs, LOOKS, strict=False))
    rates = {roof.rate: None for roof, _ in shown}
    keys = [look.key(roof.gpu.id) for roof, look in shown]
    if len(rates) > 1:
        keys = [(line, f"{name}, {_name(roof.rate)}") for (line, name), (roof, _) in zip(keys, shown, strict=True)]
    for text, fill in zip(marks or (), (GREY, "white"), strict=False):
        keys.append(line_key(text, linestyle="", marker="o", markerfacecolor=fill, markersize=7))
    caption = sentences(
        f"Ceilings from data sheets, for dense {' or '.join(map(_name, rates))}; real kernels reach less.",
        "Bandwidth is the limit on the slope, and compute on the flat.",
        about,
        only(len(shown), len(roofs), leaders),
    )
    return Picture(title, caption, keys, lambda axes: _draw(axes, shown, guides or {}))


def _name(rate: Rate) -> str:
    return rate.upper().replace("_MATRIX", " matrix").replace("_VECTOR", " vector")


def _draw(axes: Axes, shown: Sequence[tuple[Roof, Look]], guides: Mapping[float, str]) -> None:
    ridges = [roof.gpu.ridge_flop_per_byte(roof.rate) for roof, _ in shown]
    marked = [each for roof, _ in shown for each in (*roof.filled, *roof.hollow)]
    left, right = min(min(marked) / 2, min(ridges) / 20), max(max(marked) * 2, max(ridges) * 6)
    for n, ((roof, look), ridge) in enumerate(zip(shown, ridges, strict=True)):
        corners = (left, ridge, right)
        axes.plot(corners, [roof.tflops(x) for x in corners], color=look.color, linestyle=look.linestyle)
        size = 5 + 0.8 * (len(shown) - n)  # later marks are smaller, so that equal GPUs do not hide each other
        for intensities, fill in ((roof.filled, look.color), (roof.hollow, "white")):
            reached = [roof.tflops(x) for x in intensities]
            axes.plot(intensities, reached, look.marker, color=look.color, mfc=fill, markersize=size, zorder=3)
    for intensity, text in guides.items():
        axes.axvline(intensity, color=GREY, linewidth=0.8, zorder=1)
        remark(axes, text, intensity, 0, (3, 4), xycoords=axes.get_xaxis_transform())
    lowest, highest = (best(roof.tflops(x) for roof, _ in shown) for best, x in ((min, left), (max, right)))
    log_scale(axes, "x", left, right)
    log_scale(axes, "y", lowest / 1.3, highest * 1.4)
    axes.set(xlabel="Arithmetic intensity, FLOP a byte", ylabel="At most, TFLOPS a card")
