"""What a user's result ran on: from its file, else from the question's options, else an error."""

import os
import re
from collections.abc import Sized
from functools import cached_property
from typing import Any

from gpusel.api.arguments import Arguments
from gpusel.api.options.serving import ENGINES, SERVING
from gpusel.api.serving import check_length
from gpusel.catalog import names
from gpusel.catalog.engines import architecture_of, engines
from gpusel.catalog.results.result import Result, Unusable
from gpusel.engine.layout import layouts
from gpusel.errors import GpuselError
from gpusel.evidence.pilot.run import Run
from gpusel.specs.deployment import Layout, LayoutRequest, Setup
from gpusel.specs.gpu import GPU
from gpusel.specs.measurement import METRICS
from gpusel.specs.model import Model
from gpusel.text import plural, quoted

# How quantised checkpoints are usually named: Llama-3.3-70B-Instruct-FP8-dynamic.
_FORMAT_TAGS = {"fp8": "fp8", "nvfp4": "nvfp4", "mxfp4": "mxfp4", "int8": "int8", "bf16": "bf16"}
_FORMAT_TAGS |= dict.fromkeys(["int4", "awq", "w4a16"], "int4")
_TAG = re.compile(rf"[-_.]({'|'.join(_FORMAT_TAGS)})(?![a-z0-9])", re.IGNORECASE)


def single(value: Any) -> Any:
    """The value of an option that may be repeated, if it has just one."""
    if isinstance(value, str) or not isinstance(value, Sized):
        return value
    found = set(value)  # type: ignore[call-overload]
    return found.pop() if len(found) == 1 else None


def searches(arguments: Arguments) -> bool:
    """Whether the command finds a layout and a load to meet targets, rather than being given them."""
    return "max_tpot_ms" in arguments.options


def layout_options(arguments: Arguments) -> LayoutRequest:
    found = LayoutRequest(*(single(arguments.get(word)) for word in LayoutRequest._fields))
    return found._replace(gpu_count=None) if searches(arguments) else found  # there it counts a whole fleet


def _last_part(name: str) -> str:
    return name.rstrip("/").rpartition("/")[2]


class Describer:
    """For the results of one file."""

    def __init__(self, arguments: Arguments, how_to_add: str) -> None:
        self.arguments, self.how_to_add = arguments, how_to_add
        self.assumed: dict[str, None] = {}  # in order, and once each

    def run(self, result: Result) -> Run | Unusable:
        try:
            found = self._run(result)
        except GpuselError as error:
            raise GpuselError(f"{result.where}: {error}") from None
        if isinstance(found, Run):
            found.check()
            if not found.measured:
                return Unusable(result.where, "under its load, its figures say nothing about the deployment")
        return found

    def _run(self, result: Result) -> Run | Unusable:
        if (model := self._model(result)) is None:
            name = quoted(result.names["model"])
            return Unusable(result.where, f"model {name} is not in the catalog; write it as it is given to --model")
        gpu, load = self._gpu(result), _parsed("load", result.load)
        if result.requests_per_s and load != "steady":
            raise GpuselError(f"requests_per_s sets the load by itself; leave out load {load}")
        if not (result.concurrency or result.requests_per_s or load == "saturated"):
            raise GpuselError("no concurrency is given; give it, or requests_per_s, or load saturated")
        if result.lengths.cached_input_tokens > result.lengths.input_tokens:
            raise GpuselError("cached_input_tokens cannot exceed input_tokens")
        check_length(model, result.lengths.input_tokens, "input_tokens")
        engine = self._word(result, "engine", self.arguments["engine"] if self.arguments["engine"] in ENGINES else None)
        setup = Setup(
            model,
            gpu,
            architecture_of(gpu),
            engines()[engine],
            self._word(result, "precision", _tagged_format(result) or self.arguments["precision"] or model.precision),
            self._word(result, "kv_precision", self.arguments["kv_precision"]),
            self.arguments["memory_utilization"],
            self.arguments["network_gbit_per_s"],
        )
        reported = {metric: value for metric in METRICS if (value := getattr(result, metric))}
        layout = self._layout(result.layout, setup)
        return Run(
            result.where,
            setup,
            layout,
            result.lengths,
            load,
            result.concurrency,
            result.requests_per_s,
            reported,
            result.cautions,
        )

    def _assume(self, word: str, value: Any) -> Any:
        if value is None:
            raise GpuselError(f"it does not say which {word} ran; {self.how_to_add.format(word)}, or give one --{word}")
        self.assumed[f"{word} {getattr(value, 'id', value)}"] = None
        return value

    def _word(self, result: Result, word: str, fallback: str | None) -> Any:
        return _parsed(word, result.names[word]) if word in result.names else self._assume(word, fallback)

    def _gpu(self, result: Result) -> GPU:
        named = self.arguments.gpus if "gpu" in self.arguments else []
        if not (name := result.names.get("gpu")):
            found: GPU = self._assume("gpu", single(named))
            return found
        # A variant built in Python may keep its id, but the result was measured on the real card.
        if names.spelling(name) not in self.arguments.catalog.gpu_names:
            for gpu in named:
                if names.spelling(gpu.id) == names.spelling(name):
                    return gpu
        return self.arguments.catalog.gpu(name)

    @cached_property
    def _asked_model(self) -> dict[str, Model]:
        """Under each name that a file might call it."""
        if "model" not in self.arguments:
            return {}
        model, typed = self.arguments.model, self.arguments["model"]
        known = [model.id, model.hub_id, *model.aliases, None if isinstance(typed, Model) else os.fspath(typed)]
        return {names.spelling(name): model for name in known if name}

    @cached_property
    def _without_owner(self) -> dict[str, str]:
        return {_last_part(name): id_ for name, id_ in self.arguments.catalog.model_names.items()}

    def _model(self, result: Result) -> Model | None:
        """A file's names are never looked up on the Hub, or on the disk."""
        name = result.names.get("model") or result.served_as or ""
        if model := self._asked_model.get(names.spelling(name)):
            return model
        catalog = self.arguments.catalog
        if id_ := catalog.model_names.get(names.spelling(name)):
            return catalog.model(id_)
        if id_ := self._without_owner.get(names.spelling(_TAG.split(_last_part(name))[0])):
            model = catalog.model(id_)
        elif "model" in result.names:
            return None
        found: Model = self._assume("model", model or (self.arguments.model if "model" in self.arguments else None))
        return found

    def _layout(self, stated: LayoutRequest, setup: Setup) -> Layout:
        options = layout_options(self.arguments)
        unsaid = not (stated.tp or stated.gpu_count)
        if unsaid and not (options.tp or options.gpu_count):
            self._assume("tp", None)
        if unsaid or (stated.tp and stated.tp == options.tp and setup.model in self._asked_model.values()):
            for word, value in options._asdict().items():
                if value and not getattr(stated, word) and (unsaid or word != "gpu_count"):
                    stated = stated._replace(**{word: self._assume(word, value)})
        if not stated.tp:
            found = layouts(setup.model, setup.gpu, stated)[-1]
            self._assume("tp", found.tp)
            return found
        found = layouts(setup.model, setup.gpu, stated._replace(gpu_count=None, pp=stated.pp or 1))[0]
        if stated.gpu_count not in (None, cards := setup.gpu.cards(found.devices)):
            raise GpuselError(
                f"gpu_count is {stated.gpu_count}, but {found} takes {plural(cards, 'card')}; give pp, or the figures "
                "of one replica"
            )
        return found


def _tagged_format(result: Result) -> str | None:
    found = _TAG.search(_last_part(result.served_as or result.names.get("model", "")))
    return _FORMAT_TAGS[found[1].lower()] if found else None


def _parsed(word: str, text: str) -> Any:
    try:
        return SERVING[word].parse("fp8" if word == "kv_precision" and text.lower().startswith("fp8") else text)
    except ValueError as error:
        raise GpuselError(f"{word}: {error}") from None
