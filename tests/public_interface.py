"""What a program can depend on, as plain data.

At a release, save it: `python tests/public_interface.py > tests/fixtures/released/VERSION.json`.
"""

import inspect
import json
import sys
from pathlib import Path

import gpusel
from gpusel.cli.build import build_command
from gpusel.cli.commands import COMMANDS

PLAN = Path(__file__).parent / "fixtures" / "version_1" / "plan.yaml"
PAIR = ["h200", "mi300x"]
# Between them these fill every nested object of every answer.
QUESTIONS = {
    "list_gpus": lambda: gpusel.list_gpus(),
    "list_models": lambda: gpusel.list_models(),
    "compare": lambda: gpusel.compare(*PAIR, model="llama-8b"),
    "fit": lambda: gpusel.fit("llama-8b", gpu=PAIR),
    "estimate": lambda: gpusel.estimate("llama-8b", gpu=PAIR, requests_per_s=1),
    "recommend": lambda: gpusel.recommend("llama-8b", gpu=[*PAIR, "mi250x"], precision="fp8", requests_per_s=1),
    "recommend a job": lambda: gpusel.recommend("llama-8b", gpu=PAIR, requests=1000, deadline_hours=5),
    "train": lambda: gpusel.train("llama-8b", gpu=PAIR, method="lora", tokens="1B"),
    "plan": lambda: gpusel.plan(PLAN),
    "tco": lambda: gpusel.tco(*PAIR, model="llama-8b"),
    "stack": lambda: gpusel.stack(needs="tensorrt-llm", gpu=PAIR),
    "roofline": lambda: gpusel.roofline(intensity=10, gpu=PAIR),
    "accuracy": lambda: gpusel.accuracy(),
}
KEYED_BY_GPU = ("benchmark_commands",)


def key_paths(data, path=""):
    if isinstance(data, list):
        for item in data:
            yield from key_paths(item, path)
    elif isinstance(data, dict) and not path.endswith(KEYED_BY_GPU):
        for key, value in data.items():
            yield f"{path}.{key}"
            yield from key_paths(value, f"{path}.{key}")


def parameters(function):
    """A parameter that can be given by position must also keep its position."""
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        by_position = parameter.kind is not parameter.KEYWORD_ONLY
        yield f"{position}:{parameter.name}" if by_position else parameter.name


def members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("gpusel")]
    names = {name for base in ours for name in vars(base)} | set(getattr(cls, "model_fields", ()))
    return [name for name in names if not name.startswith(("_", "model_"))]


def interface():
    names = {"gpusel": gpusel.__all__, "commands": list(COMMANDS)}
    for name in gpusel.__all__:
        public = getattr(gpusel, name)
        names[name] = members(public) if inspect.isclass(public) else parameters(public)
    for command in COMMANDS:
        options = [param for param in build_command(command).params if param.param_type_name == "option"]
        names[f"gpusel {command}"] = [flag for option in options for flag in option.opts]
    for name, ask in QUESTIONS.items():
        answer = ask()
        names[f"JSON of {name}"] = key_paths(answer.to_dict())
        names[f"answer of {name}"] = [member for member in dir(answer) if not member.startswith("_")]
    names["columns of sweep"] = gpusel.sweep("llama-8b", gpu="h200")
    return {what: sorted(set(found)) for what, found in names.items()}


if __name__ == "__main__":
    lines = [f"{json.dumps(what)}: {json.dumps(found)}" for what, found in interface().items()]
    sys.stdout.write("{\n" + ",\n".join(lines) + "\n}\n")
