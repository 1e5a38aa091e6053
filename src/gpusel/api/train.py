"""To train this: which GPU, how many, how long, how much?"""

from typing import Any

from gpusel.advisor.money.limits import Limits
from gpusel.advisor.training.advice import advise_training
from gpusel.advisor.training.query import TrainQuery
from gpusel.api.arguments import Arguments
from gpusel.api.constraints import limits_of, rulebook
from gpusel.api.options.limits import LIMITS
from gpusel.api.options.money import OWNERSHIP, PRICES, PerGpu
from gpusel.api.options.option import File, Files, Frame, Gpus, ModelLike, Names, Number, Whole
from gpusel.api.options.software import SOFTWARE
from gpusel.api.options.training import TRAINING
from gpusel.api.prices import price_book
from gpusel.errors import FieldError
from gpusel.render.answers.train import TrainAnswer, train_answer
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
    price_list: File | Frame | None = None,
    price: PerGpu | None = None,
    price_kind: str | None = None,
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
    query = train_query(arguments)
    return train_answer(advise_training(query), train_assumptions(arguments, query), arguments.as_typed)


def train_query(arguments: Arguments) -> TrainQuery:
    for option in ("deadline_hours", "epochs"):
        if arguments.given.get(option) and "tokens" not in arguments:
            raise FieldError((option,), "needs the size of the data; give `tokens` too, such as 1B")
    if "lora_rank" in arguments and arguments["method"] == "full":
        raise FieldError(
            ("lora_rank",), "applies only to adapters; give `method=lora` or `method=qlora`, or leave it out"
        )
    # 4-bit training is built on FSDP.
    usual: tuple[Framework, ...] = ("fsdp",) if arguments["method"] == "qlora" else ("megatron", "fsdp")
    return TrainQuery(
        job=Job(
            model=arguments.model,
            method=arguments["method"],
            precision=arguments["precision"],
            seq_len=arguments["seq_len"],
            lora_rank=arguments["lora_rank"],
            data_parallel_only=arguments["framework"] == "deepspeed",  # as trainers use its ZeRO
        ),
        gpus=tuple(arguments.gpus),
        fixed=Fixed(**{option: arguments[option] for option in Fixed._fields}),
        frameworks=(arguments["framework"],) if "framework" in arguments else usual,
        network_gbit_per_s=arguments["network_gbit_per_s"],
        gpu_count=arguments["gpu_count"],
        tokens=arguments["tokens"] and arguments["tokens"] * arguments["epochs"],
        epochs=arguments["epochs"],
        goodput=arguments["goodput"],
        deadline_hours=arguments["deadline_hours"],
        objective=arguments["objective"],
        limits=limits_of(arguments),
        prices=price_book(arguments),
        rules=rulebook(arguments),
    )


def train_assumptions(arguments: Arguments, query: TrainQuery) -> dict[str, Any]:
    options = ["method", "precision", "seq_len"]
    if query.job.method != "full":
        options.append("lora_rank")
    if query.tokens:
        options += ["tokens", "epochs"]
    options += ["goodput", "deadline_hours", "gpu_count", "framework", *Fixed._fields, "network_gbit_per_s"]
    options += ["objective", *(limit for limit in Limits._fields if limit in arguments)]
    assumed = {"model": query.job.model.id} | arguments.understood(*options)
    return assumed | query.prices.assumptions | query.rules.assumptions
