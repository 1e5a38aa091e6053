"""What the sections on serving, training and plans share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gpusel.advisor.limits import of_those_compared
from gpusel.render.answer import as_plain_data, in_brief
from gpusel.render.blocks import Block, Bullets, Paragraph, Table
from gpusel.render.cells import MISSING, grouped, money
from gpusel.render.report.page import Section
from gpusel.specs.results import Range
from gpusel.text import dollars, listed, plural, rounded

IN_MEMORY_PICTURE = 6
RANGES = (
    "Speeds are predicted by a model fitted to benchmarks. "
    "A range is meant to hold 80% of measurements: it is our error, and takes the prices as given."
)


def spread(usd: Range | None) -> str:
    return f"{money(usd.low, '$')} to {money(usd.high, '$')}" if usd and usd.low < usd.high else ""


def timed(name: str, found: Range | None, unit: str) -> tuple[str, str, str] | None:
    if found is None:
        return None
    return name, f"{rounded(found.value, 2)} {unit}", f"{rounded(found.low, 2)} to {rounded(found.high, 2)}"


def bill(usd: Range | None, or_more: bool = False) -> str:
    """`or_more` where the high end is only a floor."""
    if usd is None:
        return "no price"
    return money(usd.value, "$") + (
        f"\n({money(usd.low)}-{money(usd.high)}{' or more' * or_more})" if usd.low < usd.high else " or more" * or_more
    )


def work_for_price(work: float, price: float, porting_usd: float | None) -> str:
    """What a gap in cost comes from. The first two are ratios to the winner's."""
    porting = f", and porting adds {dollars(porting_usd)}" if porting_usd else ""
    return f" Each GPU can do about {rounded(work, 2)}x the work, at {price:.2f}x the price{porting}."


def standing(winner: str, too_close: Sequence[str], ranked: int, lacking: int = 0) -> Paragraph:
    """`ranked` counts the GPUs that have the figures that the ranking needs, and `lacking` those without."""
    scope = of_those_compared(ranked, lacking)
    if rivals := [gpu for gpu in too_close if gpu != winner]:
        return Paragraph(
            f"Too close to call. Our error, or a price that rests on few offers, could put {listed(rivals, 'or')} "
            f"ahead of {winner}. Get quotes and run a pilot before you commit."
            + f" These are the leaders {scope}."
            * bool(lacking),
            lead=True,
        )
    if ranked > 1:
        return Paragraph(
            f"At these prices, no other GPU has a one-in-five chance of beating {winner}, {scope}.", lead=True
        )
    why = f"; a price or a power figure is missing for {plural(lacking, 'GPU')}" * bool(lacking)
    return Paragraph(f"{winner} could not be ranked against any other GPU{why}.", lead=True)


def alternatives(cells: Sequence[Sequence[str]], cost: str, left_out: Iterable[tuple[str, str]]) -> Section:
    return Section(
        "The alternatives" if cells else "What was ruled out",
        [
            Table(["Fleet", cost, "Why it lost"], cells, text_columns=(0, 2)),
            Bullets("Ruled out" if cells else "", [f"{line}." for line in grouped(left_out)]),
        ],
        "reasons",
    )


def break_even(prices: Sequence[tuple[str, float | None, str, float | None]], by_cost: bool) -> Section:
    """For each GPU, the best first: its id, its price, what that rests on, and the price at which it ties."""
    if not any(ties for *_, ties in prices):
        return Section("Break-even prices", [])
    cells = [
        [
            gpu,
            dollars(usd) + (basis and f" ({basis})") if usd else "unknown",
            dollars(ties) if ties else MISSING,
            f"{ties / usd - 1:+.0%}" if usd and ties else MISSING,
        ]
        for gpu, usd, basis, ties in prices
    ]
    first, second = (gpu for gpu, *_ in prices[:2])
    about = (
        f"What to hold a quote against, for one GPU for an hour. Below its break-even price a GPU costs less than "
        f"{first}; {first}'s own is against {second}. They share the error of the speeds."
        + " The ranking here is not by cost."
        * (not by_cost)
    )
    return Section("Break-even prices", [Paragraph(about), Table(["GPU", "Price used", "Break-even", "Change"], cells)])


def risks(found: Iterable[tuple[str, str]], winner: str, assumed: Mapping[str, Any]) -> Section:
    """`found` pairs a GPU with a remark on it."""
    pairs = list(found)
    own = [text for gpu, text in pairs if gpu == winner]
    parts: list[Block] = []
    if not {"needs", "requirements"} & assumed.keys():
        parts.append(Paragraph("None of your own software was checked. Give --requirements or --needs to check it."))
    parts += [
        Bullets(f"On {winner}", [f"{text}." for text in own] or ["none was found."]),
        Bullets(
            "On the alternatives, besides",
            [f"{line}." for line in grouped(pair for pair in pairs if pair[1] not in own)],
        ),
    ]
    return Section("Software and other risks", parts)


def assumptions(assumed: Mapping[str, Any]) -> Section:
    items = [f"{word}: {_value(value)}" for word, value in as_plain_data(assumed).items()]
    return Section("Assumptions", [Bullets("", items)], "small columns")


def _value(value: Any) -> str:
    if isinstance(value, dict) and value:
        return ", ".join(f"{key} {in_brief(item)}" for key, item in value.items())
    return ", ".join(map(in_brief, value)) if isinstance(value, list) and value else in_brief(value)
