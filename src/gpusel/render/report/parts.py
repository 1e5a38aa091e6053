"""What the sections on serving, training and plans share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.rules import Rulebook
from gpusel.render.answer import as_plain_data, in_brief
from gpusel.render.blocks import Block, Bullets, Paragraph, Table
from gpusel.render.cells import MISSING, grouped, money
from gpusel.render.report.page import Section
from gpusel.render.wording import worded
from gpusel.render.wording.ranking import of_those_compared
from gpusel.specs.finding import Explained
from gpusel.specs.price import Price
from gpusel.specs.results import Range
from gpusel.text import dollars, listed, plural, rounded

IN_MEMORY_PICTURE = 6
RANGES = (
    "Speeds are predicted by a model fitted to benchmarks. "
    "A range is meant to hold 80% of measurements: it is our error, and takes the prices as given."
)


class Cost(NamedTuple):
    """The cost on which candidates can be compared."""

    name: str
    usd: Range | None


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
    more = " or more" if or_more else ""
    if usd.low == usd.high:
        return money(usd.value, "$") + more
    return f"{money(usd.value, '$')}\n({money(usd.low)}-{money(usd.high)}{more})"


def work_for_price(work: float, price: float, porting_usd: float | None) -> str:
    """What a gap in cost comes from. The first two are ratios to the winner's."""
    porting = f", and porting adds {dollars(porting_usd)}" if porting_usd else ""
    return f" Each GPU can do about {rounded(work, 2)}x the work, at {price:.2f}x the price{porting}."


def standing(winner: str, too_close: Sequence[str], ranked: int, lacking: int = 0) -> Paragraph:
    """`ranked` counts the GPUs that have the figures that the ranking needs, and `lacking` those without."""
    scope = of_those_compared(ranked, lacking)
    if rivals := [gpu for gpu in too_close if gpu != winner]:
        text = (
            f"Too close to call. Our error, or a price that rests on few offers, could put {listed(rivals, 'or')} "
            f"ahead of {winner}. Get quotes and run a pilot before you commit."
        )
        if lacking:
            text += f" These are the leaders {scope}."
        return Paragraph(text, lead=True)
    if ranked > 1:
        return Paragraph(
            f"At these prices, no other GPU has a one-in-five chance of beating {winner}, {scope}.", lead=True
        )
    why = f"; a price or a power figure is missing for {plural(lacking, 'GPU')}" if lacking else ""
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


def break_even(ranking: Ranking[Any]) -> Section:
    ties = {candidate: ranking.break_even_usd_per_gpu_hour(candidate) for candidate in ranking.candidates}
    if not any(ties.values()):
        return Section("Break-even prices", [])
    cells = []
    for candidate, tie_usd in ties.items():
        price = candidate.price
        cells.append(
            [
                candidate.gpu.id,
                f"{dollars(price.usd_per_gpu_hour)} ({_basis(price)})" if price else "unknown",
                dollars(tie_usd) if tie_usd else MISSING,
                f"{tie_usd / price.usd_per_gpu_hour - 1:+.0%}" if price and tie_usd else MISSING,
            ]
        )
    first, second = (candidate.gpu.id for candidate in ranking.candidates[:2])
    about = (
        f"What to hold a quote against, for one GPU for an hour. Below its break-even price a GPU costs less than "
        f"{first}; {first}'s own is against {second}. They share the error of the speeds."
    )
    if ranking.objective != "cost":
        about += " The ranking here is not by cost."
    return Section("Break-even prices", [Paragraph(about), Table(["GPU", "Price used", "Break-even", "Change"], cells)])


def _basis(price: Price) -> str:
    if price.kind == "owned":
        return "to own"
    return "yours" if price.from_user else plural(price.offers, "offer")


def risks(rows: Sequence[Explained[Any]], rules: Rulebook) -> Section:
    """`rows` has the winner first."""
    winner = rows[0].row.gpu
    pairs = [(each.row.gpu, worded(caution)) for each in rows for caution in each.cautions if caution.topic != "launch"]
    own = [text for gpu, text in pairs if gpu == winner]
    parts: list[Block] = []
    if rules.stack is None:
        parts.append(Paragraph("None of your own software was checked. Give --requirements or --needs to check it."))
    parts += [
        Bullets(f"On {winner}", [f"{text}." for text in own] or ["none was found."]),
        Bullets(
            "On the alternatives, besides",
            [f"{line}." for line in grouped((gpu, text) for gpu, text in pairs if text not in own)],
        ),
    ]
    return Section("Software and other risks", parts)


def assumptions(assumed: Mapping[str, Any]) -> Section:
    items = [f"{option}: {_value(value)}" for option, value in as_plain_data(assumed).items()]
    return Section("Assumptions", [Bullets("", items)], "small columns")


def _value(value: Any) -> str:
    if isinstance(value, dict) and value:
        return ", ".join(f"{key} {in_brief(item)}" for key, item in value.items())
    return ", ".join(map(in_brief, value)) if isinstance(value, list) and value else in_brief(value)
