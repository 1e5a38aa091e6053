"""`train`: a cluster for each GPU, in order."""

from collections.abc import Sequence
from typing import NamedTuple

from gpusel.advisor.money.candidate import RuledOut
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.money.ranking import Ranking, in_order, rank
from gpusel.advisor.training.checks import check_cluster, check_job
from gpusel.advisor.training.choice import Choice, choose_size
from gpusel.advisor.training.cluster import Cluster
from gpusel.advisor.training.notes import training_notes
from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.reasons import rule_case
from gpusel.advisor.training.row import TrainRow, cluster_row, too_big_row, unsupported_row
from gpusel.advisor.training.search import Search
from gpusel.errors import GpuselError
from gpusel.specs.finding import Explained, Finding
from gpusel.specs.gpu import GPU
from gpusel.specs.training import MAX_TRAINING_GPUS


class TrainAdvice(NamedTuple):
    query: TrainQuery
    ranking: Ranking[Cluster]  # of those that qualify
    rows: Sequence[Explained[TrainRow]]  # theirs, and then the other GPUs'
    notes: Sequence[Finding]

    @property
    def ruled_out(self) -> list[RuledOut]:
        return [RuledOut(out.row.gpu, out.causes) for out in self.rows if out.row.status != "ok"]

    @property
    def compared(self) -> int:
        """How many GPUs were ranked against each other."""
        return len(self.ranking.candidates) - len(self.ranking.lacking)

    @property
    def lacking(self) -> list[str]:
        """The GPUs that were not, for want of a figure."""
        return [*self.ranking.lacking, *(out.gpu for out in self.ruled_out if out.lacks_a_figure)]


def advise_training(query: TrainQuery) -> TrainAdvice:
    check_job(query.job, query.fixed)
    pricings = [query.prices.pricing(gpu, query.limits, query.rules) for gpu in query.gpus]
    refusals = {pricing.gpu.id: error for pricing in pricings if (error := _refusal(query, pricing))}
    # A count that suits only the odd card of two devices is a slip, not a request for that card.
    if len(refusals) > len(pricings) / 2:
        raise next(iter(refusals.values()))

    choices: dict[Cluster, Choice] = {}  # for each cluster that fits
    failures: list[Explained[TrainRow]] = []
    for pricing in pricings:
        if refusal := refusals.get(pricing.gpu.id):
            failures.append(unsupported_row(pricing, [Finding("training.illegal", problem=str(refusal))]))
        elif blocks := query.rules.blocks(rule_case(query, pricing.gpu)):
            failures.append(unsupported_row(pricing, blocks))
        else:
            search, choice = _on_best_quote(query, pricing.gpu)
            run = choice.run
            if run is None:
                failures.append(unsupported_row(pricing, [Finding("training.no_size")]))
            elif run.fits:
                choices[Cluster(query, search.pricing, run)] = choice
            else:
                failures.append(too_big_row(Cluster(query, search.pricing, run), search))

    qualifying = [cluster for cluster in choices if not cluster.misses]
    overloaded = in_order([cluster for cluster in choices if cluster.misses], query.objective)
    ranking = rank(qualifying, query.objective, query.rules.prefer_vendor)
    rows = [
        *(cluster_row(ok, choices[ok], ranking) for ok in ranking.candidates),
        *(cluster_row(cluster, choices[cluster]) for cluster in overloaded),
        *sorted(failures, key=_failure_order),
    ]
    notes = training_notes(query, ranking, choices, [explained.row for explained in rows if explained.row.fits])
    return TrainAdvice(query, ranking, rows, [*ranking.notes, *notes])


def _given_cards(query: TrainQuery, pricing: Pricing) -> int | None:
    return query.gpu_count and min(pricing.billed_cards(query.gpu_count), MAX_TRAINING_GPUS)


def _on_best_quote(query: TrainQuery, gpu: GPU) -> tuple[Search, Choice]:
    """A quote's minimum can make it dearer for a small cluster than a higher rate without one."""
    searches = [Search(query, pricing) for pricing in query.prices.pricings(gpu, query.limits, query.rules)]
    choices = {search: _choice(search) for search in searches}

    def merit(search: Search) -> tuple[bool, bool, float, float]:
        run = choices[search].run
        if run is None or not run.fits:
            return True, True, 0, 0
        cluster = Cluster(query, search.pricing, run)
        if query.gpu_count:  # a larger cluster is not what was asked for, unless it costs less by the hour
            return False, bool(cluster.misses), cluster.usd_per_hour or 0, cluster.cost
        return False, bool(cluster.misses), cluster.score(query.objective), cluster.cost

    best = min(searches, key=merit) if len(searches) > 1 else searches[0]
    return best, choices[best]


def _choice(search: Search) -> Choice:
    query, pricing = search.query, search.pricing
    if cards := _given_cards(query, pricing):
        return Choice(search.at(cards))
    return choose_size(search, query.limits.max_cards(pricing, is_job=bool(query.tokens)))


def _failure_order(failure: Explained[TrainRow]) -> tuple[bool, bool, int, str]:
    row = failure.row
    return row.status == "unsupported", row.price is None, row.gpu_count or 0, row.gpu


def _refusal(query: TrainQuery, pricing: Pricing) -> GpuselError | None:
    try:
        check_cluster(query.job, query.fixed, pricing.gpu, _given_cards(query, pricing))
    except GpuselError as error:
        return error
    return None
