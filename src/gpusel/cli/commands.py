"""The commands. Their flags come from the library functions' keywords, so the two cannot drift apart."""

from typing import NamedTuple


class Subcommand(NamedTuple):
    function: str  # module.function under gpusel.api; the module has the OPTIONS
    summary: str
    example: str
    argument: str | None = None  # the parameter given without a flag
    plots: bool = False
    reports: bool = False
    is_long: bool = False  # so that the terminal shows one screen of it, unless told --all


COMMANDS = {
    "gpus": Subcommand("browse.list_gpus", "List the GPUs in the catalog.", "--vendor amd"),
    "models": Subcommand("browse.list_models", "List the built-in models.", "--format csv"),
    "show": Subcommand("browse.show", "Show a GPU with its sources, or a model.", "mi325x", "name"),
    "prices": Subcommand(
        "offers.prices", "Who offers each GPU, and at what price?", "h200 mi300x", "gpus", is_long=True
    ),
    "compare": Subcommand(
        "compare.compare", "How do these GPUs differ?", "h200 mi325x --model llama-70b", "gpus", plots=True
    ),
    "fit": Subcommand(
        "fit.fit",
        "On how many of each GPU does a model load?",
        "--model llama-405b --precision fp8",
        plots=True,
    ),
    "estimate": Subcommand(
        "estimate.estimate",
        "How fast is this deployment?",
        "--model llama-70b --precision fp8 --gpu h200 --concurrency 32",
        plots=True,
    ),
    "simulate": Subcommand(
        "simulate.simulate",
        "How does it behave under my traffic?",
        "--model llama-8b --gpu h100 --requests-per-s 5 --input-tokens-p99 8k",
        plots=True,
    ),
    "recommend": Subcommand(
        "recommend.recommend",
        "To serve this: which GPU, how many, and why?",
        "--model llama-70b --precision fp8 --requests-per-s 20",
        plots=True,
        reports=True,
        is_long=True,
    ),
    "train": Subcommand(
        "train.train",
        "To train this: which GPU, how long, how much?",
        "--model llama-70b --method lora --tokens 1B",
        plots=True,
        reports=True,
        is_long=True,
    ),
    "plan": Subcommand(
        "plan.plan",
        "For several workloads: one GPU type, or a mix?",
        "examples/serve_and_train.yaml",
        "path",
        plots=True,
        reports=True,
        is_long=True,
    ),
    "tco": Subcommand(
        "tco.tco",
        "Buy, commit or rent?",
        "h200 mi325x --gpu-count 64 --years 3",
        "gpus",
        plots=True,
        reports=True,
        is_long=True,
    ),
    "stack": Subcommand("stack.stack", "Will my software run there?", "--needs tensorrt-llm --needs vllm", "paths"),
    "roofline": Subcommand(
        "roofline.roofline",
        "What does any other kernel reach?",
        "--intensity 12 --precision fp64",
        plots=True,
    ),
    "accuracy": Subcommand("accuracy.accuracy", "How far can the predictions be trusted?", "--format markdown"),
}
