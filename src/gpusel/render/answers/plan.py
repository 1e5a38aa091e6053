"""The answer of `plan`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gpusel.advisor.plan.decision import PlanAdvice
from gpusel.advisor.plan.rows import PlanRow, PoolRow, Total
from gpusel.advisor.plan.workload import WorkloadResult, advice_on
from gpusel.advisor.recommend.advice import FleetAdvice
from gpusel.advisor.training.advice import TrainAdvice
from gpusel.render.answer import Answer, as_settings
from gpusel.render.answers.recommend import RecommendAnswer, recommend_answer
from gpusel.render.answers.train import TrainAnswer, train_answer
from gpusel.render.blocks import Block, Bullets, Paragraph
from gpusel.render.cells import grouped
from gpusel.render.screen import MAX_ROWS, Part, one_screen
from gpusel.render.tables.plan import details_table, pools_table, totals_table, workloads_table
from gpusel.render.wording import worded
from gpusel.render.wording.notes import Note, notes_of, reasons_by_gpu
from gpusel.render.wording.plan import rejections, summary, why
from gpusel.render.wording.prices import price_notes
from gpusel.specs.finding import Finding
from gpusel.specs.results import Rejection
from gpusel.text import by_text, listed

if TYPE_CHECKING:
    from gpusel.catalog.files import PathLike
    from gpusel.render.plots.picture import Picture
    from gpusel.render.report.page import Report

OwnAnswer = RecommendAnswer | TrainAnswer

_WORKLOADS_ON_A_SCREEN = 6
_MOST_NAMED = 3
_CUTS = (
    ("unmet", 4),
    ("notes", 2),
    ("why", 2),
    ("notes", 1),
    ("unmet", 2),
    ("totals", 0),
    ("why", 0),
    ("notes", 0),
    ("unmet", 0),
)
_KEY = (
    "A service is billed throughout, and a job for its runs unless its cards are kept. Workloads on one pool divide "
    "its bill by the card-hours that they work. GPUs and kW are for the busiest hour."
)


@dataclass(frozen=True, repr=False, kw_only=True)
class PlanAnswer(Answer[PlanRow]):
    _row_type = PlanRow

    mix: Total | None  # the plan that the rows describe; None when a workload cannot be placed
    purchase_usd: float | None  # of the servers to buy; None without a plan, or without a node's price
    pools: list[PoolRow]
    single_gpu: str | None  # the best single GPU type
    single_kinds: list[Total]  # every type that runs all the workloads within the limits, best first
    rejected: list[Rejection]  # and why each of the others does not
    too_close_to_call: list[str]  # those of them that our error cannot tell from the best
    ranked_by: str  # cost, power, gpu-count, or shortfall where the objectives do not add up
    saving_usd: float | None  # by the plan against the best single GPU type, over the horizon
    saving_within_error: bool | None  # of the cheapest mix, whether or not it is the plan
    _on_their_gpus: Mapping[str, OwnAnswer]  # by workload: for the fleet that it was given, or why it has none
    _advice: PlanAdvice
    _as_typed: Mapping[str, Any]  # the arguments, for a report to repeat

    def report(self, path: "PathLike") -> None:
        """Writes the decision as one self-contained HTML page."""
        self._report().write(path)

    def _report(self) -> "Report":
        from gpusel.render.report.plan import Own, plan_report

        own = {name: Own(answer, answer._advice) for name, answer in self._on_their_gpus.items()}
        return plan_report(self, self._advice, own, self._as_typed)

    def _pictures(self) -> "Sequence[Picture]":
        from gpusel.render.plots.plan import picture_makers

        return [make() for make in picture_makers(self._advice, self.assumptions["years"])]

    @cached_property
    def _answers(self) -> dict[str, OwnAnswer]:
        """Each workload's, as if it were asked alone."""
        assumed = self.assumptions["workloads"]
        return {each.name: _own_answer(each.advice, assumed[each.name]) for each in self._advice.workloads}

    @property
    def _answered(self) -> bool:
        return self.mix is not None

    def _body(self) -> Iterator[Block]:
        advice, years = self._advice, self.assumptions["years"]
        if advice.is_own_answer:
            yield from self._on_their_gpus[self.rows[0].workload]._body()
            return
        if advice.plan:
            yield pools_table(self.pools)
            yield workloads_table(self.rows, years)
            yield details_table([row for row in self.rows if row.gpu])
        if self.mix:
            yield totals_table(advice, years)
            may_miss = any(total.may_miss_targets for total in (self.mix, *self.single_kinds))
            floor = " With a +, the slow end of the range misses the targets on any number of GPUs."
            yield Paragraph(_KEY + (floor if may_miss else ""))
        yield Bullets("Why", list(why(advice)))
        yield self._unmet()
        if self.mix or advice.shortages:
            yield self._rejected()

    def _screen(self) -> list[Block]:
        advice, years = self._advice, self.assumptions["years"]
        if advice.is_own_answer:
            return replace(self._on_their_gpus[self.rows[0].workload], summary=self.summary, notes=self.notes)._screen()
        largest = sorted(self.rows, key=lambda row: (row.gpu is not None, -(row.usd.value if row.usd else 0)))
        rows = [row for row in self.rows if row in largest[:_WORKLOADS_ON_A_SCREEN]] if advice.plan else []
        pools = sorted(self.pools, key=lambda pool: -pool.added)[:MAX_ROWS]
        on_their_files = tuple(
            worded(remark) for each in advice.workloads for remark in each.asked.query.prices.remarks
        )
        parts: dict[str, Part] = {
            "summary": Paragraph(self.summary, lead=True),
            "pools": pools_table([pool for pool in self.pools if pool in pools]),
            "workloads": workloads_table(rows, years),
            "totals": totals_table(advice, years, MAX_ROWS),
            "why": Bullets("Why", list(why(advice))),
            "unmet": self._rejected() if advice.shortages else self._unmet(),
            "notes": Bullets("Notes", sorted(self.notes, key=lambda note: not note.endswith(on_their_files))),
        }
        hidden = {"workload": len(self.rows) - len(rows) if rows else 0, "pool": len(self.pools) - len(pools)}
        return one_screen(parts, _CUTS, hidden, self.notes)

    def _rejected(self) -> Bullets:
        return Bullets(
            "GPU types that cannot run everything", grouped((each.gpu, each.reason) for each in self.rejected)
        )

    def _unmet(self) -> Bullets:
        unmet = [workload for workload in self._advice.workloads if not workload.bookings]
        reasons = [
            f"{workload.name}, on {line}" if len(unmet) > 1 else line
            for workload in unmet
            for line in grouped(reasons_by_gpu(workload.ruled_out).items())
        ]
        return Bullets(f"Why no GPU can run {listed((each.name for each in unmet), most=_MOST_NAMED)}", reasons)

    def _blocks(self) -> list[Block]:
        """What all the workloads assume is said once, and the rest under each one's name."""
        overall = dict(self.assumptions)
        own = overall.pop("workloads")
        first, *others = own.values()
        common = {
            option: value for option, value in first.items() if all(each.get(option, ...) == value for each in others)
        }
        rest = {name: {option: each[option] for option in each if option not in common} for name, each in own.items()}
        blocks = Answer._blocks(replace(self, assumptions=common | overall))
        return [*blocks, Bullets("", [f"{name}: {as_settings(each)}" for name, each in rest.items() if each])]


def plan_answer(
    advice: PlanAdvice,
    findings: Sequence[Finding],
    years: float,
    assumptions: Mapping[str, dict[str, Any]],
    as_typed: Mapping[str, Any],
) -> PlanAnswer:
    """`assumptions` are each workload's, by its name."""
    chosen = {option.workload: option.booking for option in advice.options}
    answers = {}
    for workload in advice.workloads:
        if advice.is_own_answer or not workload.bookings:
            answers[workload.name] = _own_answer(workload.advice, assumptions[workload.name])
        elif workload in chosen:
            answers[workload.name] = _own_answer(advice_on(chosen[workload]), assumptions[workload.name])
    text = summary(advice, years, answers[advice.rows[0].workload].summary if advice.is_own_answer else "")
    if not advice.is_own_answer:
        text = " ".join([*_looser_targets(answers), text, *_refusals(answers)])
    purchases = [pool.purchase_usd for pool in advice.pools]
    inventory = {"inventory": dict(advice.sharing.inventory)} if advice.sharing.inventory else {}
    return PlanAnswer(
        summary=text,
        rows=[_with_text(row, answers.get(row.workload), text) for row in advice.rows],
        mix=advice.mix,
        purchase_usd=sum(filter(None, purchases), 0.0) if advice.mix and None not in purchases else None,
        pools=list(advice.pools),
        single_gpu=advice.single_types[0].gpus[0] if advice.single_types else None,
        single_kinds=list(advice.single_types),
        rejected=list(rejections(advice)),
        too_close_to_call=list(advice.too_close),
        ranked_by=advice.basis,
        saving_usd=advice.saving_usd,
        saving_within_error=advice.within_error,
        assumptions={"years": years, **inventory, "workloads": dict(assumptions)},
        notes=[*notes_of(findings), *_workload_notes(advice, answers)],
        _on_their_gpus=answers,
        _advice=advice,
        _as_typed=as_typed,
    )


def _looser_targets(answers: Mapping[str, OwnAnswer]) -> list[str]:
    """Where a slightly looser target would shrink a fleet severalfold, that matters more than the plan."""
    serving = {name: own._advice for name, own in answers.items() if isinstance(own, RecommendAnswer)}
    return [f"{name}: {worded(each.looser_target)}" for name, each in serving.items() if each.looser_target][:1]


def _refusals(answers: Mapping[str, OwnAnswer]) -> Iterator[str]:
    for name, own in answers.items():
        if isinstance(own, RecommendAnswer) and own.best and (refusals := own._advice.fleets[0].refusals):
            yield f"{name}: {worded(refusals)}"


def _own_answer(advice: FleetAdvice | TrainAdvice, assumptions: dict[str, Any]) -> OwnAnswer:
    if isinstance(advice, TrainAdvice):
        return train_answer(advice, assumptions)
    return recommend_answer(advice, assumptions, {})


def _with_text(row: PlanRow, own: OwnAnswer | None, plans_summary: str) -> PlanRow:
    if row.gpu is None or own is None:
        return row.model_copy(update={"reason": own.summary if own else plans_summary})
    return row.model_copy(update={"command": own[row.gpu].command}) if isinstance(own, RecommendAnswer) else row


def _workload_notes(advice: PlanAdvice, answers: Mapping[str, OwnAnswer]) -> Iterator[str]:
    """A note that all the workloads have is given once, and names none."""
    said, priced = [], []
    for workload, row in zip(advice.workloads, advice.rows, strict=True):
        gpus = [
            gpu for gpu in workload.asked.gpus if gpu.id == row.gpu or row.gpu is None or not advice.sharing.applies
        ]
        # The prices are noted afresh for those GPUs, and only a workload that is alone has its command printed.
        left_out = ("prices",) if advice.is_own_answer else ("prices", "launch")
        own = answers[workload.name].notes if workload.name in answers else []
        notes = [*notes_of(workload.notes), *map(Note.of, own)]
        kept = [note.only_for([gpu.id for gpu in gpus]) for note in notes if note.topic not in left_out]
        said += [(workload.name, note) for note in kept if note]
        priced += [(workload.name, note) for note in _price_notes(advice, workload)]
    for text, names in by_text([*priced, *said] if advice.sharing.applies else [*said, *priced]).items():
        yield text if len(names) == len(advice.rows) else f"{listed(names, most=_MOST_NAMED)}: {text}"


def _price_notes(advice: PlanAdvice, workload: WorkloadResult) -> list[Note]:
    """Of the GPUs that are added, where there is a plan."""
    gpus = workload.asked.gpus
    if advice.sharing.applies and advice.plan:
        added = {pool.gpu for pool in advice.pools if pool.added}
        return price_notes(workload.asked.query.prices, [gpu for gpu in gpus if gpu.id in added])
    return price_notes(workload.asked.query.prices, [gpu for gpu in gpus if workload.booking(gpu.id)])
