"""To train this: which GPU, how many, how long, how much?"""

from typing import Any, get_args

from gpusel.advisor.limits import Limits
from gpusel.advisor.prices.book import PriceBook
from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.ranking import ranking
from gpusel.advisor.training.text import notes, summary
from gpusel.api.arguments import Arguments
from gpusel.api.limits import limits
from gpusel.api.options.limits import LIMITS
from gpusel.api.options.money import OWNERSHIP, PRICES, PerGpu
from gpusel.api.options.option import File, Files, Gpus, ModelLike, Names, Number, Whole
from gpusel.api.options.software import SOFTWARE
from gpusel.api.options.training import TRAINING
from gpusel.api.prices import price_book
from gpusel.api.rulebook import rulebook
from gpusel.errors import FieldError
from gpusel.render.answers.train import TrainAnswer
from gpusel.specs.gpu import GPU
from gpusel.specs.price import Offer
from gpusel.specs.training import Fixed, Framework, Job

OPTIONS = TRAINING | LIMITS | PRICES | OWNERSHIP | SOFTWARE


def train(
    model: ModelLike,
    *,
    method: str | None = None,
    precision: str | None = None,
    tokens: Whole | float | None = None,
    epochs: Number | None = None,
    seq_len: Whole | None = None,
    lora_rank: Whole | None = None,
    goodput: Number | None = None,
    deadline_hours: Number | None = None,
    gpu: Gpus | None = None,
    vendor: Names | None = None,
    gpu_count: Whole | None = None,
    network_gbit_per_s: Number | None = None,
    framework: str | None = None,
    tp: Whole | None = None,
    pp: Whole | None = None,
    cp: Whole | None = None,
    ep: Whole | None = None,
    micro_batch: Whole | None = None,
    global_batch: Whole | None = None,
    sharding: str | None = None,
    recompute: str | None = None,
    objective: str | None = None,
    max_gpus: Whole | None = None,
    max_usd_per_hour: Number | None = None,
    budget_usd: Number | None = None,
    max_power_kw: Number | None = None,
    whole_nodes: bool | None = None,
    price_list: File | None = None,
    price: PerGpu | None = None,
    node_price_usd: PerGpu | None = None,
    node_kw: PerGpu | None = None,
    utilization: Number | None = None,
    electricity_usd_per_kwh: Number | None = None,
    pue: Number | None = None,
    discount_rate: Number | None = None,
    rack_usd_per_kw_month: Number | None = None,
    idle_power_share: Number | None = None,
    cooling_usd_per_node: PerGpu | None = None,
    network_usd_per_node: PerGpu | None = None,
    support_usd_per_node_year: PerGpu | None = None,
    resale_share: PerGpu | None = None,
    needs: Names | None = None,
    requirements: Files | None = None,
    team_experience: str | None = None,
    porting_usd: Number | None = None,
    years: Number | None = None,
    prefer_vendor: str | None = None,
    catalog: File | None = None,
) -> TrainAnswer:
    """To train or fine-tune a model: which GPU, how many, laid out how, for how long and at what cost.

    Each GPU gets a row, best first. Its cluster is `gpu_count` cards; or the cheapest that finishes `tokens`
    within `deadline_hours`; or, under objective `throughput`, the fastest within the limits; or else the
    fewest cards that fit. Whatever is left out of the layout and the batch is searched for.
    """
    arguments = Arguments(OPTIONS, locals())
    query, prices, rules = train_query(arguments), price_book(arguments), rulebook(arguments)
    found = ranking(query, arguments.gpus, prices, rules)
    running = {each.row.gpu for each in found.candidates if each.row.fits}
    priced = [gpu for gpu in arguments.gpus if gpu.id in running]
    return TrainAnswer(
        summary=summary(query, found),
        rows=[each.row for each in found.candidates],
        assumptions=_assumptions(arguments) | prices.assumptions | rules.assumptions,
        notes=notes(query, found) + (prices.notes(priced) if priced else []),
        too_close_to_call=found.too_close_to_call,
        _cautions=frozenset(caution for each in found.candidates for caution in each.cautions),
        _standings=found.standings,
        _ranked=found.ranked,
        _gpus={gpu.id: prices.pricing(gpu).gpu for gpu in arguments.gpus},
        _offers=[offer for gpu in priced for offer in _offers(prices, gpu)],
    )


def train_query(arguments: Arguments) -> TrainQuery:
    for word in ("deadline_hours", "epochs"):
        if arguments.given.get(word) and "tokens" not in arguments:
            raise FieldError((word,), "needs the size of the data; give tokens too, such as 1B")
    if "lora_rank" in arguments and arguments["method"] == "full":
        raise FieldError(("lora_rank",), "applies only to adapters; give method lora or qlora, or leave it out")
    # 4-bit training is built on FSDP.
    usual: tuple[Framework, ...] = ("fsdp",) if arguments["method"] == "qlora" else get_args(Framework)
    return TrainQuery(
        Job(arguments.model, *(arguments[word] for word in Job._fields[1:])),
        Fixed(*(arguments[word] for word in Fixed._fields)),
        (arguments["framework"],) if "framework" in arguments else usual,
        arguments["network_gbit_per_s"],
        arguments["gpu_count"],
        arguments["tokens"] and arguments["tokens"] * arguments["epochs"],
        arguments["goodput"],
        arguments["deadline_hours"],
        arguments["objective"],
        limits(arguments),
        arguments["epochs"],
    )


def _offers(prices: PriceBook, gpu: GPU) -> tuple[Offer, ...]:
    """Those behind its price, and behind its node's where that bears on the answer."""
    return (*prices.offers(gpu)[1], *(prices.purchase.listings(gpu) if prices.buys else ()))


def _assumptions(arguments: Arguments) -> dict[str, Any]:
    options = ["method", "precision", "seq_len"]
    options += ["lora_rank"] * (arguments["method"] != "full") + ["tokens", "epochs"] * ("tokens" in arguments)
    options += ["goodput", "deadline_hours", "gpu_count", "framework", *Fixed._fields, "network_gbit_per_s"]
    options += ["objective", *(word for word in Limits._fields if word in arguments)]
    return {"model": arguments.model.id} | arguments.understood(*options)
