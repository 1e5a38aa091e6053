"""`estimate`."""

from collections.abc import Iterable, Iterator

from gpusel.advisor.serving.cautions import doubt_notes, placement_notes, prefix_note
from gpusel.advisor.serving.estimate import EstimateRow, at_concurrency, at_rate, summary, verdict
from gpusel.advisor.serving.placement import Placement, place, remedies
from gpusel.api.arguments import Arguments
from gpusel.api.options.money import PRICES, PerGpu
from gpusel.api.options.option import File, Files, Gpus, ModelLike, Names, Number, Option, Whole, switch
from gpusel.api.options.serving import SERVING
from gpusel.api.pilot import PILOT, pilot
from gpusel.api.prices import price_book
from gpusel.api.serving import layout_request, lengths_and_context, serving_assumptions, setup_for
from gpusel.errors import FieldError
from gpusel.evidence.pilot.corrections import Pilot
from gpusel.evidence.serving.replica import Replica
from gpusel.render.answers.estimate import EstimateAnswer
from gpusel.specs.price import Price
from gpusel.specs.workload import Lengths

OPTIONS = SERVING | PRICES | PILOT | {"explain": Option("Show where a step's time goes.", "", switch, False)}

_LOAD_NOTES = {
    "saturated": "Under saturated load TTFT depends on the length of the queue, so none is given.",
    "batch": "TTFT is the mean over the batch, and throughput includes the prefill.",
}


def estimate(
    model: ModelLike,
    *,
    gpu: Gpus | None = None,
    vendor: Names | None = None,
    precision: str | None = None,
    kv_precision: str | None = None,
    engine: str | None = None,
    input_tokens: Whole | None = None,
    output_tokens: Whole | None = None,
    cached_input_tokens: Whole | None = None,
    context: Whole | None = None,
    load: str | None = None,
    concurrency: Whole | Iterable[Whole] | None = None,
    requests_per_s: Number | None = None,
    gpu_count: Whole | None = None,
    tp: Whole | None = None,
    pp: Whole | None = None,
    ep: Whole | None = None,
    attention_dp: Whole | None = None,
    memory_utilization: Number | None = None,
    network_gbit_per_s: Number | None = None,
    price_list: File | None = None,
    price: PerGpu | None = None,
    measurements: Files | None = None,
    catalog: File | None = None,
    explain: bool | None = None,
) -> EstimateAnswer:
    """TTFT, TPOT, throughput, bottleneck and cost of one replica, each as a range."""
    arguments = Arguments(OPTIONS, locals())
    if "requests_per_s" in arguments and ("concurrency" in arguments or arguments["load"] != "steady"):
        raise FieldError(("requests_per_s",), "sets the load by itself; leave out concurrency and load")
    lengths, tokens = lengths_and_context(arguments)
    request, prices, own_results = layout_request(arguments), price_book(arguments), pilot(arguments)
    placements = [place(setup_for(arguments, each), request, tokens) for each in arguments.gpus]
    rows: list[EstimateRow] = []
    for placement in placements:
        if placement.fits:
            rows += _rows(arguments, placement, lengths, own_results, prices.price(placement.setup.gpu))
        else:
            rows.append(EstimateRow(**verdict(placement), remedies=remedies(placement, request, tokens)))
    fitting = [each.setup for each in placements if each.fits]
    options = (
        "input_tokens",
        "output_tokens",
        "cached_input_tokens",
        "load",
        "requests_per_s",
        "network_gbit_per_s",
    )
    return EstimateAnswer(
        summary=summary(arguments.model.id, rows),
        rows=rows,
        assumptions=serving_assumptions(arguments, tokens, *options) | prices.assumptions,
        notes=[
            *own_results.notes(fitting),
            *_load_notes(arguments["load"], rows),
            *prefix_note(lengths),
            *_part_cards(placements),
            *doubt_notes(((row.gpu, row.doubts) for row in rows), len(fitting)),
            *placement_notes(placements, tokens),
            *(prices.notes([setup.gpu for setup in fitting]) if fitting else ()),
        ],
        _explain=arguments["explain"],
        _setups=fitting,
    )


def _rows(
    arguments: Arguments, placement: Placement, lengths: Lengths, own_results: Pilot, price: Price | None
) -> Iterator[EstimateRow]:
    for concurrency in arguments["concurrency"] or [None]:
        correction = own_results.correction(placement.setup, concurrency)
        replica = Replica(placement.setup, placement.layout, lengths, correction)
        if "requests_per_s" in arguments:
            yield at_rate(placement, replica, price, arguments["requests_per_s"])
        else:
            yield at_concurrency(placement, replica, price, arguments["load"], concurrency)


def _part_cards(placements: list[Placement]) -> Iterator[str]:
    for each in placements:
        if each.fits and (replicas := each.setup.gpu.devices_per_card // each.layout.devices) > 1:
            yield f"{each.setup.gpu.id}: this is one of a card's {replicas} replicas, at its share of the price."


def _load_notes(load: str, rows: list[EstimateRow]) -> Iterator[str]:
    if load in _LOAD_NOTES:
        yield _LOAD_NOTES[load]
    if full := {row.gpu: row.running for row in rows if row.running and row.running < (row.concurrency or 0)}:
        counts = ", ".join(f"{running} on {gpu}" for gpu, running in full.items())
        yield f"The cache or the engine's batch is full: only {counts} run at once, and the rest wait."
