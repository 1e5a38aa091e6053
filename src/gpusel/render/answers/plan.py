"""The answer of `plan`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from gpusel.advisor.plan.decision import PlanAdvice, PlanRow, Total
from gpusel.advisor.training.advice import TrainAdvice
from gpusel.render.answer import Answer, as_plain_data, in_brief
from gpusel.render.answers.recommend import RecommendAnswer, recommend_answer
from gpusel.render.answers.train import TrainAnswer, train_answer
from gpusel.render.blocks import Block, Bullets, Paragraph, Table
from gpusel.render.cells import MISSING, figure, grouped, money, whole
from gpusel.render.wording.notes import Note, notes_of, reasons_by_gpu
from gpusel.render.wording.plan import rejections, summary
from gpusel.render.wording.prices import price_notes
from gpusel.specs.finding import Finding
from gpusel.specs.results import Rejection
from gpusel.text import by_text, in_years, listed, rounded

if TYPE_CHECKING:
    from gpusel.catalog.files import PathLike

TYPES_SHOWN = 5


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
    _advice: PlanAdvice
    _as_typed: Mapping[str, Any]  # the arguments, for a report to repeat

    def report(self, path: "PathLike") -> None:
        """Writes the decision as one self-contained HTML page."""
        from gpusel.render.report.plan import plan_report

        plan_report(self, self._advice, self._answers, self._as_typed).write(path)

    @property
    def _answered(self) -> bool:
        return self.mix is not None

    def _body(self) -> Iterator[Block]:
        if self._advice.is_own_answer:
            yield from self._answers[self.rows[0].workload]._body()
            return
        over = f"$ over\n{in_years(self.assumptions['years'])}"
        header = ["Workload", "Best GPU", "$/month,\nor $/run", over]
        yield Table(header, [_workload(row) for row in self.rows], text_columns=(0, 1))
        if self.mix:
            yield self._totals(self.mix, over)
            key = (
                "Brackets hold the ranges that our error allows. A service is billed throughout, and a job for its "
                "runs, unless its cards are owned or committed. GPUs and kW are with every workload running at once."
            )
            if any(total.may_miss_targets for total in (self.mix, *self.single_kinds[:TYPES_SHOWN])):
                key += " With a +, the slow end of the range misses the targets on any number of GPUs."
            yield Paragraph(key)
            yield Bullets("Cannot be the only GPU type", grouped((each.gpu, each.reason) for each in self.rejected))
        yield Bullets("Too close to call", list(self._close_calls()))
        for workload in self._advice.workloads:
            if not workload.bookings:
                reasons = reasons_by_gpu(workload.advice.ruled_out)
                yield Bullets(f"Why no GPU meets {workload.name}", grouped(reasons.items()))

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
        common = {
            option: value for option, value in first.items() if all(each.get(option, ...) == value for each in others)
        }
        rest = {name: {option: each[option] for option in each if option not in common} for name, each in own.items()}
        blocks = Answer._blocks(replace(self, assumptions={"years": self.assumptions["years"]} | common))
        return [*blocks, Bullets("", [f"{name}: {_assumed(each)}" for name, each in rest.items() if each])]

    def _totals(self, mix: Total, over: str) -> Table:
        totals = {"the mix": mix} if len(mix.gpus) > 1 else {}
        totals |= {f"all on {each.gpus[0]}": each for each in self.single_kinds[:TYPES_SHOWN]}
        columns = {
            "GPUs": [whole(each.gpu_count) for each in totals.values()],
            "kW": [figure(each.power_kw) for each in totals.values()],
            "$ to buy": [money(each.purchase_usd) for each in totals.values()],
            over: [_bill(each) for each in totals.values()],
            "Behind\nthe best": [self._behind(each, mix) for each in totals.values()],
        }
        columns = {name: cells for name, cells in columns.items() if set(cells) != {MISSING}}
        title = "Together"
        if len(self.single_kinds) > TYPES_SHOWN:
            title += f" (the first {TYPES_SHOWN} GPU types; --json has all)"
        return Table(["Fleet", *columns], list(zip(totals, *columns.values(), strict=True)), title)

    def _behind(self, total: Total, mix: Total) -> str:
        if self.ranked_by == "shortfall":
            return MISSING if total.shortfall is None else f"{total.shortfall:.0%}"
        own, best = (
            {"cost": each.usd and each.usd.value, "power": each.kwh, "gpu-count": each.gpu_count}[self.ranked_by]
            for each in (total, mix)
        )
        return f"{own / best - 1:.0%}" if own and best else MISSING


def plan_answer(
    advice: PlanAdvice,
    findings: Sequence[Finding],
    years: float,
    assumptions: Mapping[str, dict[str, Any]],
    as_typed: Mapping[str, Any],
) -> PlanAnswer:
    """`assumptions` are each workload's, by its name."""
    answers: dict[str, RecommendAnswer | TrainAnswer] = {}
    for workload in advice.workloads:
        if isinstance(workload.advice, TrainAdvice):
            answers[workload.name] = train_answer(workload.advice, assumptions[workload.name])
        else:
            answers[workload.name] = recommend_answer(workload.advice, assumptions[workload.name], as_typed)
    rows = [row if row.gpu else row.model_copy(update={"reason": answers[row.workload].summary}) for row in advice.rows]
    return PlanAnswer(
        summary=summary(advice, years, answers[rows[0].workload].summary),
        rows=rows,
        mix=advice.mix,
        single_gpu=advice.single_types[0].gpus[0] if advice.single_types else None,
        single_kinds=advice.single_types,
        rejected=list(rejections(advice)),
        too_close_to_call=list(advice.too_close),
        ranked_by=advice.basis,
        saving_usd=advice.saving_usd,
        saving_within_error=advice.within_error,
        assumptions={"years": years, "workloads": dict(assumptions)},
        notes=[*notes_of(findings), *_workload_notes(advice, answers)],
        _answers=answers,
        _advice=advice,
        _as_typed=as_typed,
    )


def _workload_notes(advice: PlanAdvice, answers: Mapping[str, Answer[Any]]) -> Iterator[str]:
    """A note that all the workloads have is given once, and names none."""
    said = []
    for workload, row in zip(advice.workloads, advice.rows, strict=True):
        gpus = {gpu.id: gpu for gpu in workload.asked.gpus}
        if row.gpu and len(advice.rows) > 1:
            gpus = {gpu: gpus[gpu] for gpu in (row.gpu, row.single_gpu) if gpu}
        # The prices are noted afresh for those GPUs, and only a workload that is alone has its command printed.
        left_out = ("prices",) if advice.is_own_answer else ("prices", "launch")
        notes = [*notes_of(workload.notes), *map(Note.of, answers[workload.name].notes)]
        kept = [note.only_for(gpus) for note in notes if note.topic not in left_out]
        kept += price_notes(workload.asked.query.prices, [gpu for gpu in gpus.values() if workload.booking(gpu.id)])
        said += [(workload.name, note) for note in kept if note]
    for text, names in by_text(said).items():
        yield text if len(names) == len(advice.rows) else f"{listed(names)}: {text}"


def _assumed(options: Mapping[str, Any]) -> str:
    return ", ".join(f"{option}={in_brief(value)}" for option, value in as_plain_data(options).items())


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
    more = "+" if of.may_miss_targets else ""
    return value + suffix + (more if low == high else f"\n({low}-{high}{more})")
