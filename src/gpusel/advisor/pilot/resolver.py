"""What a user's result ran on: from its file, else from the question's options, else an error."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from gpusel.advisor.pilot.assumptions import Assumptions, RunDefaults, parsed
from gpusel.advisor.pilot.deployment import deployment_of
from gpusel.advisor.pilot.run import PilotRun, RunFile
from gpusel.catalog import names
from gpusel.catalog.choices import parse_engine, parse_kv_precision, parse_load, parse_precision
from gpusel.catalog.engines import architecture_of, engines
from gpusel.catalog.files import PathLike, as_path
from gpusel.catalog.results import read_results
from gpusel.catalog.results.result import Result, Results, Unusable
from gpusel.engine.support import real_cache, with_real_cache
from gpusel.errors import GpuselError
from gpusel.specs.deployment import (
    Setup,
)
from gpusel.specs.gpu import GPU
from gpusel.specs.measurement import METRICS
from gpusel.specs.model import Model, check_length
from gpusel.specs.precision import Precision
from gpusel.specs.workload import Lengths
from gpusel.text import quoted

# How quantised checkpoints are usually named: Llama-3.3-70B-Instruct-FP8-dynamic.
_FORMAT_TAGS = {"fp8": "fp8", "nvfp4": "nvfp4", "mxfp4": "mxfp4", "int8": "int8", "bf16": "bf16", "fp4": "fp4"}
_FORMAT_TAGS |= dict.fromkeys(["int4", "awq", "w4a16"], "int4")
_TAG = re.compile(rf"[-_.]({'|'.join(_FORMAT_TAGS)})(?![a-z0-9])", re.IGNORECASE)
_RELEASE_DATE = re.compile(r"-\d{4}$")  # DeepSeek-R1-0528


def read_runs(paths: Sequence[PathLike], defaults: RunDefaults) -> list[RunFile]:
    """A file that is named twice counts once."""
    files = []
    for path in {as_path(path).absolute(): path for path in paths}.values():
        results = read_results(path)
        resolver = _Resolver(defaults, results)
        resolved = [result if isinstance(result, Unusable) else resolver.run(result) for result in results.results]
        runs = [run for run in resolved if isinstance(run, PilotRun)]
        unusable = [result for result in resolved if isinstance(result, Unusable)]
        if not runs:
            raise GpuselError(f"{unusable[0].where}: {unusable[0].reason}. The file has no result that can be used")
        files.append(RunFile(results.name, runs, list(resolver.assumptions.made), unusable, results.ignored_columns))
    return files


def _last_part(name: str) -> str:
    return name.rstrip("/").rpartition("/")[2]


class _Resolver:
    """For the results of one file."""

    def __init__(self, defaults: RunDefaults, file: Results) -> None:
        self.defaults, self.is_survey = defaults, file.is_survey
        self.assumptions = Assumptions(defaults, file.how_to_add)

    def run(self, result: Result) -> PilotRun | Unusable:
        assumed_before = dict(self.assumptions.made)
        try:
            run = self._run(result)
            if isinstance(run, PilotRun):
                run.check()
        except GpuselError as error:
            if not self.is_survey:
                raise GpuselError(f"{result.where}: {error}") from None
            self.assumptions.made = assumed_before
            return Unusable(result.where, str(error).rstrip(".?"))
        if isinstance(run, Unusable):
            return run
        if not run.measured:
            return Unusable(result.where, "under its load, its figures say nothing about the deployment")
        return run.as_it_ran()

    def _run(self, result: Result) -> PilotRun | Unusable:
        if (model := self._model(result)) is None:
            name = quoted(result.names["model"])
            return Unusable(result.where, f"model {name} is not in the catalog; write it as it is given to `model`")
        gpu, load = self._gpu(result), parsed("load", parse_load, result.load)
        if result.requests_per_s and load != "steady":
            raise GpuselError(f"requests_per_s sets the load by itself; leave out load {load}")
        if not (result.concurrency or result.requests_per_s or load == "saturated"):
            raise GpuselError("no concurrency is given; give it, or requests_per_s, or load saturated")
        lengths = _checked(result.lengths)
        check_length(model, result.lengths.input_tokens, "input_tokens")
        engine = self._named(result, "engine", parse_engine, self.defaults.engine)
        setup = Setup(
            model,
            gpu,
            architecture_of(gpu),
            engines()[engine],
            self._precision(result, model, gpu),
            "bf16",
            self.defaults.memory_utilization,
            self.defaults.network_gbit_per_s,
            tuning=self.defaults.tuning,
        )
        usual_cache = real_cache(setup, self.defaults.kv_precision)
        setup = with_real_cache(setup, self._named(result, "kv_precision", _cache_format, usual_cache))
        reported = {metric: value for metric in METRICS if (value := getattr(result, metric))}
        return PilotRun(
            result.where,
            deployment_of(self.assumptions, result, setup),
            lengths,
            load,
            result.concurrency,
            result.requests_per_s,
            reported,
            result.cautions,
        )

    def _named(self, result: Result, option: str, parse: Callable[[str], Any], fallback: str | None) -> Any:
        if option in result.names:
            return parsed(option, parse, result.names[option])
        return self.assumptions.assume(option, fallback)

    def _precision(self, result: Result, model: Model, gpu: GPU) -> Precision:
        stated, tagged = result.names.get("precision"), _tagged_format(result)
        if (stated or tagged or "").lower() == "fp4":
            # Each vendor has its own, unless the model comes in one.
            vendors = "mxfp4" if gpu.vendor == "amd" else "nvfp4"
            flavour = next((name for name in (tagged, model.precision) if name in ("mxfp4", "nvfp4")), vendors)
            precision: Precision = self.assumptions.assume("precision", flavour)
        else:
            usual = tagged or self.defaults.precision or model.precision
            precision = self._named(result, "precision", parse_precision, usual)
        return precision

    def _gpu(self, result: Result) -> GPU:
        named = self.defaults.gpus
        if not (name := result.names.get("gpu")):
            found: GPU = self.assumptions.assume("gpu", named[0] if len(named) == 1 else None)
            return found
        # A variant built in Python may keep its id, but the result was measured on the real card.
        if names.spelling(name) not in self.defaults.catalog.gpu_names:
            for gpu in named:
                if names.spelling(gpu.id) == names.spelling(name):
                    return gpu
        return self.defaults.catalog.gpu(name)

    @cached_property
    def _asked_model(self) -> dict[str, Model]:
        """Under each name that a file might call it."""
        model = self.defaults.model
        if model is None:
            return {}
        known = [model.id, model.hub_id, *model.aliases, self.defaults.model_as_typed]
        return {names.spelling(name): model for name in known if name}

    @cached_property
    def _without_owner(self) -> dict[str, str]:
        return {_last_part(name): id_ for name, id_ in self.defaults.catalog.model_names.items()}

    def _model(self, result: Result) -> Model | None:
        """A file's names are never looked up on the Hub, or on the disk."""
        name = result.names.get("model") or result.served_as or ""
        if model := self._asked_model.get(names.spelling(name)):
            return model
        catalog = self.defaults.catalog
        if id_ := catalog.model_names.get(names.spelling(name)):
            return catalog.model(id_)
        untagged = _TAG.split(_last_part(name))[0]
        releases = (names.spelling(untagged), names.spelling(_RELEASE_DATE.sub("", untagged)))
        if id_ := next(filter(None, map(self._without_owner.get, releases)), None):
            model = catalog.model(id_)
        elif "model" in result.names:
            return None
        found: Model = self.assumptions.assume("model", model or self.defaults.model)
        return found


def _checked(lengths: Lengths) -> Lengths:
    if lengths.cached_input_tokens > lengths.input_tokens:
        raise GpuselError("cached_input_tokens cannot exceed input_tokens")
    if lengths.shared_prefix_tokens >= lengths.input_tokens:
        raise GpuselError("shared_prefix_tokens must be less than input_tokens")
    return lengths._replace(cached_input_tokens=max(lengths.cached_input_tokens, lengths.shared_prefix_tokens))


def _tagged_format(result: Result) -> str | None:
    found = _TAG.search(_last_part(result.served_as or result.names.get("model", "")))
    return _FORMAT_TAGS[found[1].lower()] if found else None


def _cache_format(text: str) -> Any:
    """Engines name the flavour too, as in fp8_e4m3."""
    return parse_kv_precision("fp8" if text.lower().startswith("fp8") else text)
