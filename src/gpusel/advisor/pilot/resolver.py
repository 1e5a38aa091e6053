"""What a user's result ran on: from its file, else from the question's options, else an error."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from gpusel.advisor.pilot.run import Assumed, PilotRun, RunFile
from gpusel.catalog import names
from gpusel.catalog.choices import parse_engine, parse_kv_precision, parse_load, parse_precision, parse_speculative
from gpusel.catalog.engines import architecture_of, engines
from gpusel.catalog.files import PathLike, as_path
from gpusel.catalog.lookup import Catalog
from gpusel.catalog.results import read_results
from gpusel.catalog.results.result import Result, Results, Unusable
from gpusel.engine.drafting import check_acceptance, drafts_for
from gpusel.engine.layout import layouts
from gpusel.engine.support import real_cache, with_real_cache
from gpusel.errors import GpuselError
from gpusel.specs.deployment import (
    NOTHING_FIXED,
    Deployment,
    DeploymentRequest,
    Layout,
    LayoutRequest,
    Pool,
    Setup,
    Speculative,
    Tuning,
)
from gpusel.specs.gpu import GPU
from gpusel.specs.measurement import METRICS
from gpusel.specs.model import Model, check_length
from gpusel.specs.precision import KvPrecision, Precision
from gpusel.specs.workload import Lengths
from gpusel.text import plural, quoted

# How quantised checkpoints are usually named: Llama-3.3-70B-Instruct-FP8-dynamic.
_FORMAT_TAGS = {"fp8": "fp8", "nvfp4": "nvfp4", "mxfp4": "mxfp4", "int8": "int8", "bf16": "bf16", "fp4": "fp4"}
_FORMAT_TAGS |= dict.fromkeys(["int4", "awq", "w4a16"], "int4")
_TAG = re.compile(rf"[-_.]({'|'.join(_FORMAT_TAGS)})(?![a-z0-9])", re.IGNORECASE)
_RELEASE_DATE = re.compile(r"-\d{4}$")  # DeepSeek-R1-0528


class RunDefaults(NamedTuple):
    """What the question says, for the results that do not."""

    catalog: Catalog
    model: Model | None
    model_as_typed: str | None
    gpus: Sequence[GPU]  # those that were named
    engine: str | None
    precision: Precision | None
    kv_precision: KvPrecision | None
    memory_utilization: float
    network_gbit_per_s: float
    layout: LayoutRequest
    deployment: DeploymentRequest
    speculative: Speculative | None
    tuning: Tuning
    max_num_seqs: int | None
    max_num_batched_tokens: int | None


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
        files.append(RunFile(results.name, runs, list(resolver.assumed), unusable, results.ignored_columns))
    return files


def _last_part(name: str) -> str:
    return name.rstrip("/").rpartition("/")[2]


class _Resolver:
    """For the results of one file."""

    def __init__(self, defaults: RunDefaults, file: Results) -> None:
        self.defaults, self.how_to_add, self.is_survey = defaults, file.how_to_add, file.is_survey
        self.assumed: dict[Assumed, None] = {}  # in order, and once each

    def run(self, result: Result) -> PilotRun | Unusable:
        assumed_before = dict(self.assumed)
        try:
            run = self._run(result)
            if isinstance(run, PilotRun):
                run.check()
        except GpuselError as error:
            if not self.is_survey:
                raise GpuselError(f"{result.where}: {error}") from None
            self.assumed = assumed_before
            return Unusable(result.where, str(error).rstrip(".?"))
        if isinstance(run, Unusable):
            return run
        if not run.measured:
            return Unusable(result.where, "under its load, its figures say nothing about the deployment")
        return run.as_it_ran()

    def _run(self, result: Result) -> PilotRun | Unusable:
        if (model := self._model(result)) is None:
            name = quoted(result.names["model"])
            return Unusable(result.where, f"model {name} is not in the catalog; write it as it is given to --model")
        gpu, load = self._gpu(result), _parsed("load", parse_load, result.load)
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
            max_num_seqs=result.limits.get("max_num_seqs", self.defaults.max_num_seqs),
            max_num_batched_tokens=result.limits.get("max_num_batched_tokens", self.defaults.max_num_batched_tokens),
            tuning=self.defaults.tuning,
        )
        usual_cache = real_cache(setup, self.defaults.kv_precision)
        setup = with_real_cache(setup, self._named(result, "kv_precision", _cache_format, usual_cache))
        reported = {metric: value for metric in METRICS if (value := getattr(result, metric))}
        return PilotRun(
            result.where,
            self._deployment(result, setup),
            lengths,
            load,
            result.concurrency,
            result.requests_per_s,
            reported,
            result.cautions,
        )

    def _assume(self, option: str, value: Any) -> Any:
        if value is None:
            raise GpuselError(
                f"it does not say which {option} ran; {self.how_to_add.format(option)}, or give one --{option}"
            )
        self.assumed[Assumed(option, getattr(value, "id", value))] = None
        return value

    def _named(self, result: Result, option: str, parse: Callable[[str], Any], fallback: str | None) -> Any:
        if option in result.names:
            return _parsed(option, parse, result.names[option])
        return self._assume(option, fallback)

    def _precision(self, result: Result, model: Model, gpu: GPU) -> Precision:
        stated, tagged = result.names.get("precision"), _tagged_format(result)
        if (stated or tagged or "").lower() == "fp4":
            # Each vendor has its own, unless the model comes in one.
            vendors = "mxfp4" if gpu.vendor == "amd" else "nvfp4"
            flavour = next((name for name in (tagged, model.precision) if name in ("mxfp4", "nvfp4")), vendors)
            precision: Precision = self._assume("precision", flavour)
        else:
            usual = tagged or self.defaults.precision or model.precision
            precision = self._named(result, "precision", parse_precision, usual)
        return precision

    def _gpu(self, result: Result) -> GPU:
        named = self.defaults.gpus
        if not (name := result.names.get("gpu")):
            found: GPU = self._assume("gpu", named[0] if len(named) == 1 else None)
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
        found: Model = self._assume("model", model or self.defaults.model)
        return found

    def _deployment(self, result: Result, setup: Setup) -> Deployment:
        asked, method = result.deployment, result.names.get("speculative")
        if not (result.layout.tp or result.layout.gpu_count) and asked == NOTHING_FIXED and not method:
            asked, method = self._assumed_deployment(), self.defaults.speculative
        check_acceptance(asked)
        setup = setup._replace(speculative=self._speculative(method, asked, setup.model))
        if asked.prefill and result.load == "batch":
            raise GpuselError("load batch is for one pool; with a prefill pool give steady or saturated")

        pools = []
        if asked.prefill:
            if not asked.prefill.tp:
                raise GpuselError(f"it does not say which prefill_tp ran; {self.how_to_add.format('prefill_tp')}")
            layout = layouts(setup.model, setup.gpu, asked.prefill._replace(pp=1))[0]
            pools.append(Pool("prefill", layout, asked.prefill_replicas or 1))
        replicas, stated = asked.replicas or 1, result.layout
        if stated.gpu_count:
            cards = stated.gpu_count - setup.gpu.cards(sum(pool.devices for pool in pools))
            stated = stated._replace(gpu_count=max(cards // replicas, 1))
        pools.append(Pool("decode" if pools else "both", self._layout(stated, setup), replicas))

        drafts = 0
        if setup.speculative != "none":
            drafts = asked.draft_tokens or self._assume("draft_tokens", drafts_for(asked.accepted_tokens))
        return Deployment(setup, tuple(pools), drafts, asked.accepted_tokens)

    def _assumed_deployment(self) -> DeploymentRequest:
        asked = self.defaults.deployment
        prefill_tp = asked.prefill and asked.prefill.tp
        for option, value in (("replicas", asked.replicas), ("prefill_tp", prefill_tp)):
            if value:
                self._assume(option, value)
        if self.defaults.speculative:
            self._assume("speculative", self.defaults.speculative)
        return asked

    def _speculative(self, named: str | None, asked: DeploymentRequest, model: Model) -> Speculative:
        method: Speculative = "none"
        if named:
            method = _parsed("speculative", parse_speculative, named)
        elif asked.draft_tokens or (asked.accepted_tokens or 1) > 1:
            method = self._assume("speculative", "mtp" if model.mtp_layers else "eagle3")
        if method == "mtp" and not model.mtp_layers:
            raise GpuselError(f"speculative: {model.id} has no MTP layers; give eagle3 if a draft model ran")
        return method

    def _layout(self, stated: LayoutRequest, setup: Setup) -> Layout:
        options = self.defaults.layout
        unsaid = not (stated.tp or stated.gpu_count)
        if unsaid and not (options.tp or options.gpu_count):
            self._assume("tp", None)
        if unsaid or (stated.tp and stated.tp == options.tp and setup.model in self._asked_model.values()):
            for option, value in options._asdict().items():
                if value and not getattr(stated, option) and (unsaid or option != "gpu_count"):
                    stated = stated._replace(**{option: self._assume(option, value)})
        if not stated.tp:
            found = layouts(setup.model, setup.gpu, stated)[-1]
            self._assume("tp", found.tp)
            return found
        found = layouts(setup.model, setup.gpu, stated._replace(gpu_count=None, pp=stated.pp or 1))[0]
        if stated.gpu_count not in (None, cards := setup.gpu.cards(found.devices)):
            raise GpuselError(
                f"gpu_count is {stated.gpu_count} for one replica, but {found} takes {plural(cards, 'card')}; "
                "give pp or replicas"
            )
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


def _parsed(option: str, parse: Callable[[str], Any], text: str) -> Any:
    try:
        return parse(text)
    except ValueError as error:
        raise GpuselError(f"{option}: {error}") from None
