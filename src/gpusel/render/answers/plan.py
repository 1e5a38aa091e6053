"""The answer of `plan`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from gpusel.advisor.plan.decision import SHORTFALL, PlanRow, Total
from gpusel.render.answer import Answer, as_plain_data, in_brief
from gpusel.render.answers.recommend import RecommendAnswer
from gpusel.render.answers.train import TrainAnswer
from gpusel.render.blocks import Block, Bullets, Paragraph, Table
from gpusel.render.cells import MISSING, figure, grouped, money, whole
from gpusel.specs.results import Rejection
from gpusel.text import in_years, listed, rounded

if TYPE_CHECKING:
    from gpusel.catalog.files import PathLike

KINDS_SHOWN = 5


@dataclass(frozen=True, repr=False, kw_only=True)
class PlanAnswer(Answer[PlanRow]):
    _row_type = PlanRow

    mix: Total | None  # each workload on its best GPU; None when one has none
    single_gpu: str | None  # the best single GPU type
    single_kinds: list[Total]  # every kind that runs all the workloads, best first
    rejected: list[Rejection]  # and why each of the others does not
    too_close_to_call: list[str]  # those of them that our error cannot tell from the best
    ranked_by: str  # cost, power, gpu-count, or shortfall where the objectives do not add up
    saving_usd: float | None  # by the mix against the best single GPU type, over the horizon
    saving_within_error: bool | None
    _answers: Mapping[str, RecommendAnswer | TrainAnswer]  # each workload's own, by name
    _lacking: Mapping[str, Sequence[str]]  # for each, the GPUs that could not be compared
    _is_own_answer: bool  # one workload, whose own answer is the plan's
    _asked: Mapping[str, Any]

    def report(self, path: "PathLike") -> None:
        """Writes the decision as one self-contained HTML page."""
        from gpusel.render.report import write_report

        write_report(self, path)

    @property
    def _answered(self) -> bool:
        return self.mix is not None

    def _body(self) -> Iterator[Block]:
        if self._is_own_answer:
            yield from self._answers[self.rows[0].workload]._body()
            return
        over = f"$ over\n{in_years(self.assumptions['years'])}"
        header = ["Workload", "Best GPU", "$/month,\nor $/run", over]
        yield Table(header, [_workload(row) for row in self.rows], text_columns=(0, 1))
        if self.mix:
            yield self._totals(self.mix, over)
            yield Paragraph(
                "Brackets hold the ranges that our error allows. A service is billed throughout, and a job for its "
                "runs, unless its cards are owned or committed. GPUs and kW are with every workload running at once."
                + " With a +, the slow end of the range misses the targets on any number of GPUs."
                * any(each.may_miss_targets for each in (self.mix, *self.single_kinds[:KINDS_SHOWN]))
            )
            yield Bullets("Cannot be the only GPU type", grouped((each.gpu, each.reason) for each in self.rejected))
        yield Bullets("Too close to call", list(self._close_calls()))
        for name in (row.workload for row in self.rows if row.gpu is None):
            yield Bullets(f"Why no GPU meets {name}", grouped(ruled_out(self._answers[name]).items()))

    def _close_calls(self) -> Iterator[str]:
        for row in self.rows:
            if row.too_close_to_call:
                yield f"for {row.workload}, {row.gpu} against {listed(row.too_close_to_call)}"
        if self.too_close_to_call:
            yield f"as the only GPU type, {self.single_gpu} against {listed(self.too_close_to_call[1:])}"

    def _blocks(self) -> list[Block]:
        """What all the workloads assume is said once, and the rest under each one's name."""
        own = self.assumptions["workloads"]
        first, *others = own.values()
        common = {word: value for word, value in first.items() if all(each.get(word, ...) == value for each in others)}
        rest = {name: {word: each[word] for word in each if word not in common} for name, each in own.items()}
        blocks = Answer._blocks(replace(self, assumptions={"years": self.assumptions["years"]} | common))
        return [*blocks, Bullets("", [f"{name}: {_assumed(each)}" for name, each in rest.items() if each])]

    def _totals(self, mix: Total, over: str) -> Table:
        totals = {"the mix": mix} if len(mix.gpus) > 1 else {}
        totals |= {f"all on {each.gpus[0]}": each for each in self.single_kinds[:KINDS_SHOWN]}
        columns = {
            "GPUs": [whole(each.gpu_count) for each in totals.values()],
            "kW": [figure(each.power_kw) for each in totals.values()],
            "$ to buy": [money(each.purchase_usd) for each in totals.values()],
            over: [_bill(each) for each in totals.values()],
            "Behind\nthe best": [self._behind(each, mix) for each in totals.values()],
        }
        columns = {name: cells for name, cells in columns.items() if set(cells) != {MISSING}}
        title = "Together" + f" (the first {KINDS_SHOWN} GPU types; --json has all)" * (
            len(self.single_kinds) > KINDS_SHOWN
        )
        return Table(["Fleet", *columns], list(zip(totals, *columns.values(), strict=True)), title)

    def _behind(self, total: Total, mix: Total) -> str:
        if self.ranked_by == SHORTFALL:
            return MISSING if total.shortfall is None else f"{total.shortfall:.0%}"
        own, best = (
            {"cost": each.usd and each.usd.value, "power": each.kwh, "gpu-count": each.gpu_count}[self.ranked_by]
            for each in (total, mix)
        )
        return f"{own / best - 1:.0%}" if own and best else MISSING


def ruled_out(answer: RecommendAnswer | TrainAnswer) -> dict[str, str]:
    """Why each GPU that does not meet a workload fails to."""
    if isinstance(answer, RecommendAnswer):
        return {each.gpu: each.reason for each in answer.rejected}
    return {row.gpu: row.reason or row.status for row in answer.rows if row.status != "ok"}


def _assumed(words: Mapping[str, Any]) -> str:
    return ", ".join(f"{word}={in_brief(value)}" for word, value in as_plain_data(words).items())


def _workload(row: PlanRow) -> list[str]:
    name = f"{row.workload}\n{row.task} {row.model}"
    if row.gpu is None:
        return [name, "none", MISSING, MISSING]
    bill = money(row.usd_per_month)
    if row.hours and row.runs:
        usd = row.usd_per_hour and row.usd_per_hour * row.hours.value
        bill = f"{bill}/month" if row.usd_per_month else money(usd)
        bill += f"\n{row.runs:,.6g} x {rounded(row.hours.value, 2)} h"
    return [name, f"{row.gpu_count:,} x {row.gpu}\n{row.layout}", bill, _bill(row)]


def _bill(of: PlanRow | Total) -> str:
    """In thousands or millions, since years of a fleet run to more digits than a column has room for."""
    if (usd := of.usd) is None:
        return MISSING
    unit, suffix = (1e6, "M") if usd.value >= 1e6 else (1e3, "k") if usd.value >= 1e4 else (1, "")
    value, low, high = (rounded(each / unit) for each in (usd.value, usd.low, usd.high))
    more = "+" * of.may_miss_targets
    return value + suffix + (more if low == high else f"\n({low}-{high}{more})")
