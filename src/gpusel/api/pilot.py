"""From `measurements` to a pilot."""

import os
from collections.abc import Sized
from typing import Any

from gpusel.advisor.pilot.blend import Focus
from gpusel.advisor.pilot.corrections import Pilot
from gpusel.advisor.pilot.run import RunFile
from gpusel.api.arguments import Arguments
from gpusel.catalog.choices import ENGINES
from gpusel.specs.deployment import DeploymentRequest, LayoutRequest
from gpusel.specs.model import Model
from gpusel.specs.workload import Lengths

_LIMITS = ("max_num_seqs", "max_num_batched_tokens")


def pilot(arguments: Arguments, focus: Focus, layout: LayoutRequest) -> Pilot:
    """`layout` is what a result is taken to have run on, where it does not say."""
    if not arguments["measurements"]:
        return Pilot()
    return Pilot(run_files(arguments, layout), focus)


def run_files(arguments: Arguments, layout: LayoutRequest) -> list[RunFile]:
    # Most questions do without the readers.
    from gpusel.advisor.pilot.assumptions import RunDefaults
    from gpusel.advisor.pilot.resolver import read_runs

    as_typed = arguments["model"]
    defaults = RunDefaults(
        catalog=arguments.catalog,
        model=arguments.model if "model" in arguments else None,
        model_as_typed=None if isinstance(as_typed, Model | None) else os.fspath(as_typed),
        gpus=arguments.gpus if "gpu" in arguments else [],
        engine=arguments["engine"] if arguments["engine"] in ENGINES else None,
        precision=arguments["precision"],
        kv_precision=arguments["kv_precision"],
        memory_utilization=arguments["memory_utilization"],
        network_gbit_per_s=arguments["network_gbit_per_s"],
        layout=layout,
        deployment=DeploymentRequest.of(arguments.given),
        speculative=arguments["speculative"],
        tuning=arguments["tuning"],
        limits={option: arguments[option] for option in _LIMITS if option in arguments},
    )
    return read_runs(arguments["measurements"], defaults)


def pilot_at_load(arguments: Arguments, layout: LayoutRequest, lengths: Lengths, has_one_layout: bool = True) -> Pilot:
    """For a question that gives its load, rather than searching for one."""
    if not arguments["measurements"]:
        return Pilot()
    input_tokens, output_tokens = single(lengths.input_tokens), single(lengths.output_tokens)
    requests_per_s, load = arguments["requests_per_s"], arguments["load"]
    concurrency = None
    if "concurrency" in arguments:
        concurrency = single(arguments["concurrency"])
    elif not requests_per_s and load != "saturated":
        concurrency = 1
    focus = Focus(
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        cached_input_tokens=single(lengths.cached_input_tokens) or 0,
        load=load,
        concurrency=concurrency,
        requests_per_s=requests_per_s,
        layout_request=layout if has_one_layout else None,
        context=arguments["context"] or (input_tokens or 0) + (output_tokens or 0),
        deployment=DeploymentRequest.of(arguments.given),
    )
    return pilot(arguments, focus, layout)


def single(value: Any) -> Any:
    """The value of an option that may be repeated, if it has just one."""
    if isinstance(value, str) or not isinstance(value, Sized):
        return value
    distinct = set(value)  # type: ignore[call-overload]
    return distinct.pop() if len(distinct) == 1 else None
