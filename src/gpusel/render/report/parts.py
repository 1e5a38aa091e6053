"""What the sections on serving, training and plans share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.rules import Rulebook
from gpusel.render.answer import as_plain_data, in_brief
from gpusel.render.blocks import Block, Bullets, Paragraph, Table
from gpusel.render.cells import chance, grouped, money
from gpusel.render.report.elements import Section
from gpusel.render.wording import worded
from gpusel.render.wording.ranking import BEST, stakes
from gpusel.specs.finding import Explained
from gpusel.specs.results import Range
from gpusel.text import dollars, plural, rounded, sentence

IN_MEMORY_PICTURE = 6
MAX_ALTERNATIVES = 6
RANGES = (
    "Speeds are predicted by a model fitted to benchmarks. "
    "A range is meant to hold 80% of measurements: it is our error in speed, and takes the prices as given."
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


def how_sure(ranking: Ranking[Any], lacking: int, bill_usd: float | None, period: str = "") -> list[Block]:
    """`lacking` counts the GPUs without a figure that the ranking needs. `bill_usd` is the leader's."""
    leader = ranking.candidates[0].gpu.id
    if len(ranking.chance_best) < 2:
        why = f"; a price or a power figure is missing for {plural(lacking, 'GPU')}" if lacking else ""
        return [Paragraph(f"{leader} could not be ranked against any other GPU{why}.", lead=True)]
    if not ranking.rivals:
        return [Paragraph(f"At these prices, no other GPU has a one-in-five chance of beating {leader}.", lead=True)]
    rivals, *rest = stakes(ranking, bill_usd, period)
    return [Paragraph(rivals, lead=True), *map(Paragraph, rest)]


def likely_best(ranking: Ranking[Any], gpu: str) -> str:
    """To follow why a GPU lost."""
    if gpu not in ranking.rivals:
        return ""
    return f" Its chance of being {BEST[ranking.objective]} is {chance(ranking.chance_best[gpu])}."


def alternatives(cells: Sequence[Sequence[str]], cost: str, left_out: Iterable[tuple[str, str]]) -> Section:
    """`cells` has a fleet, its cost and why it lost, for each that qualifies."""
    more = f"The ranking has the other {len(cells) - MAX_ALTERNATIVES}." if len(cells) > MAX_ALTERNATIVES else ""
    return Section(
        "The alternatives" if cells else "What was ruled out",
        [
            Table(["Fleet", cost, "Why it lost"], cells[:MAX_ALTERNATIVES], text_columns=(0, 2)),
            Paragraph(more),
            Bullets("Ruled out" if cells else "", [f"{line}." for line in grouped(left_out)]),
        ],
        "reasons",
    )


def risks(rows: Sequence[Explained[Any]], rules: Rulebook) -> Section:
    """`rows` has the winner first."""
    winner = rows[0].row.gpu
    shown = rows[: MAX_ALTERNATIVES + 1]
    pairs = [
        (each.row.gpu, worded(caution)) for each in shown for caution in each.cautions if caution.topic != "launch"
    ]
    own = [text for gpu, text in pairs if gpu == winner]
    parts: list[Block] = []
    if rules.stack is None:
        parts.append(Paragraph("None of your own software was checked. Give `requirements` or `needs` to check it."))
    parts += [
        Bullets(f"On {winner}", [sentence(text) for text in own] or ["None was found."]),
        Bullets(
            "Further risks on the alternatives",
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
