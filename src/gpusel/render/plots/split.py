"""Own the base and rent the peak: the day's load, and what each size of base costs."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from gpusel.advisor.tco.ways import Ways
from gpusel.render.plots import picture
from gpusel.render.plots.picture import BLUE, GREEN, GREY, INK, ORANGE, Key, Picture, line_key, sentences
from gpusel.text import in_years
from gpusel.units import HOURS_PER_DAY

_OWNED: dict[str, Any] = {"facecolor": BLUE, "edgecolor": "white"}
_RENTED: dict[str, Any] = {"facecolor": ORANGE, "edgecolor": "white", "hatch": "//"}
_DOTTED = (0, (1, 1.5))


def day(ways: Ways, is_assumed: bool) -> Picture:
    base = ways.best_split.owned_gpus if ways.best_split else 0
    cards = ways.cards
    owned, rented = cards.up_to(base).by_hour, cards.above(base).by_hour

    def draw(axes: Axes) -> None:
        hours = range(HOURS_PER_DAY)
        axes.bar(hours, owned, 1, align="edge", **_OWNED)
        axes.bar(hours, rented, 1, owned, align="edge", **_RENTED)
        if base:
            axes.axhline(base, color=INK, linewidth=0.8)
            picture.remark(axes, f"{base:,} owned", 0, base, (4, 3))
        axes.set(xlim=(0, HOURS_PER_DAY), ylim=(0, 1.1 * max(base, cards.gpu_count)), xticks=range(0, 25, 4))
        axes.set(xlabel="Hour of the day", ylabel="GPUs needed")
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))

    keys: list[Key] = [(Patch(**_OWNED), "Owned"), (Patch(**_RENTED), "Rented by the hour")]
    caption = sentences(
        "The cards that each hour needs, and the cheapest way to divide them between owning and renting.",
        "The shape of the day is assumed from its mean and its peak." if is_assumed else "",
    )
    return Picture(f"A day on {picture.label(cards.gpu.id)}", caption, keys, draw, 2.6)


def cost_of_splits(ways: Ways, years: float) -> Picture:
    splits, best, commit = ways.splits, ways.best_split, ways.terms.get("commit")
    assert best is not None
    most = max(term.cost for term in (*splits, commit or best))
    per, unit = money_unit(most)

    def draw(axes: Axes) -> None:
        axes.plot([term.owned_gpus for term in splits], [term.cost / per for term in splits], "o-", color=BLUE)
        axes.plot(best.owned_gpus, best.cost / per, "o", markersize=11, markerfacecolor="none", markeredgecolor=INK)
        if commit:
            axes.axhline(commit.cost / per, color=GREEN, linestyle=_DOTTED)
        axes.set(ylim=(0, 1.08 * most / per), xlabel="GPUs owned; the rest are rented", ylabel=f"Total, {unit}")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 4, 8]))
        axes.yaxis.set_major_formatter(picture.plain_numbers())

    keys = [line_key("Own the base, rent the rest", color=BLUE, marker="o")]
    keys += [line_key("Commit to the whole peak", color=GREEN, linestyle=_DOTTED)] if commit else []
    keys += [line_key("Cheapest split", color=GREY, marker="o", markerfacecolor="none", markersize=9, linestyle="")]
    caption = "From renting everything, on the left, to owning everything, on the right."
    return Picture(
        f"How many {picture.label(ways.cards.gpu.id)} to own, over {in_years(years)}", caption, keys, draw, 2.6
    )


def money_unit(most_usd: float) -> tuple[float, str]:
    return (1e6, "million USD") if most_usd >= 2e6 else (1e3, "thousand USD")
