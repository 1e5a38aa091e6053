"""`compare` with a model: each GPU's best deployment, found as `recommend` finds it."""

import dataclasses

from gpusel.advisor.compare import CompareRow
from gpusel.advisor.prices.book import PriceBook
from gpusel.advisor.recommend.rows import RecommendRow
from gpusel.advisor.recommend.verdict import ranking
from gpusel.api import fleets
from gpusel.api.arguments import Arguments
from gpusel.api.pilot import pilot
from gpusel.api.serving import serving_assumptions
from gpusel.render.answers.compare import CompareAnswer
from gpusel.render.answers.recommend import summary
from gpusel.text import Note

_DEPLOYMENT = [name for name in CompareRow.model_fields if name in RecommendRow.model_fields]


def on_model(answer: CompareAnswer, arguments: Arguments, prices: PriceBook) -> CompareAnswer:
    query, own_results = fleets.one_replica_query(arguments), pilot(arguments)
    options = fleets.options(arguments, prices, own_results)
    found = ranking(options, query)
    added = {row.gpu: {name: getattr(row, name) for name in _DEPLOYMENT} for row in found.rows}
    added |= {each.gpu: {"reason": each.reason} for each in found.rejected}
    # There are no launch commands here for the notes on them to refer to.
    notes = [note for note in found.notes if Note.of(note).topic != "launch"]
    return dataclasses.replace(
        answer,
        summary=summary(arguments.model.id, found, query),
        rows=[CompareRow(**dict(row) | added[row.gpu]) for row in answer.rows],
        assumptions=serving_assumptions(arguments, query.context, *query.lengths._fields)
        | query.targets._asdict()
        | answer.assumptions,
        notes=[*own_results.notes([option.setup for option in options]), *notes, *answer.notes],
        _fleets=found.fleets,
    )
