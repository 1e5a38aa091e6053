"""From a plan file and the flags to each workload's own arguments."""

import inspect
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from gpusel.advisor.plan.workload import hours_between_runs
from gpusel.api import recommend, train
from gpusel.api.arguments import Arguments
from gpusel.api.inventory import INVENTORY
from gpusel.api.options.limits import MAX_DEADLINE_HOURS
from gpusel.api.options.money import OWNERSHIP, PRICES
from gpusel.api.options.option import Option, Options, number
from gpusel.catalog import names
from gpusel.catalog.choices import one_of
from gpusel.catalog.daily_load import names_a_file
from gpusel.catalog.files import as_path
from gpusel.catalog.lookup import Catalog, load_catalog
from gpusel.catalog.plan_file import PlanFile, Setting, Settings, Workload
from gpusel.catalog.prices import list_names
from gpusel.errors import FieldError, GpuselError


def _keywords(function: Callable[..., Any], options: Options) -> Options:
    """A plan places workloads on cards, and so has no use for the price of a hosted API."""
    return {name: options[name] for name in inspect.signature(function).parameters if name != "api_price"}


TAKES = {"serve": _keywords(recommend.recommend, recommend.OPTIONS), "train": _keywords(train.train, train.OPTIONS)}

TASK_SPELLINGS = {
    "serving": "serve",
    "inference": "serve",
    "recommend": "serve",
    "training": "train",
    "fine-tune": "train",
}
_OF_THE_PLAN = {
    "task": Option(
        "serve or train. Left out, the workload's keys decide.", "NAME", one_of(*TAKES, aliases=TASK_SPELLINGS)
    ),
    "runs_per_year": Option("How often a job is run. Left out, once in all.", "N", number(0.01, 1e5)),
    "years": OWNERSHIP["years"]._replace(help="The horizon over which bills are added up; also of ownership."),
    "inventory": INVENTORY,
}
# Where both tasks have an option, serving's takes every value that training's does.
FILE_OPTIONS = {**TAKES["train"], **TAKES["serve"], **_OF_THE_PLAN}

# People write gpu_count for a service too, so it must not turn one into a training job.
_MARKS = {
    "train": TAKES["train"].keys() - TAKES["serve"].keys() - {"gpu_count"},
    "serve": TAKES["serve"].keys() - TAKES["train"].keys() - OWNERSHIP.keys(),
}
_TRAFFIC = {
    **dict.fromkeys(["requests_per_s", "peak_requests_per_s"], "rate"),
    **dict.fromkeys(["users", "think_time_s"], "users"),
    **dict.fromkeys(["requests", "deadline_hours"], "job"),
}
_SETS_TRAFFIC = ("requests_per_s", "peak_requests_per_s", "users", "requests")
# A shared option that only qualifies another passes over the workloads that lack the other.
_QUALIFIES = {
    "think_time_s": ("users",),
    "deadline_hours": ("requests", "tokens"),
    "runs_per_year": ("requests", "tokens"),
    "epochs": ("tokens",),
}
_BY_GPU = [option for option, each in (PRICES | OWNERSHIP).items() if each.repeatable]


class Resolved(NamedTuple):
    """A workload with all that applies to it."""

    plan: PlanFile
    workload: Workload
    task: str
    settings: Settings

    def value(self, option: str) -> Any:
        known = FILE_OPTIONS[option]
        return known.parse(self.settings[option].value) if option in self.settings else known.default

    @property
    def keywords(self) -> dict[str, Any]:
        given = {option: each.value for option, each in self.settings.items() if option in TAKES[self.task]}
        return given | ({"deadline_hours": self.default_deadline_hours} if self.default_deadline_hours else {})

    @property
    def default_deadline_hours(self) -> float | None:
        if "deadline_hours" in self.settings or not (runs := self.value("runs_per_year")):
            return None
        return min(hours_between_runs(runs), MAX_DEADLINE_HOURS)

    def is_own(self, option: str) -> bool:
        return option in self.workload.own and self.settings[option].key == self.workload.own[option].key

    @contextmanager
    def blaming(self, option: str | None = None) -> Iterator[None]:
        """Gives an error the line of its option: its own if it names one, else this, else the workload's."""
        try:
            yield
        except FieldError as error:
            named = len(error.path) == 1 and error.path[0] in FILE_OPTIONS
            raise self._error(*((str(error.path[0]), error.problem) if named else (option, str(error)))) from None
        except GpuselError as error:
            if option and option not in self.settings:
                raise
            raise self._error(option, str(error)) from None

    def _error(self, option: str | None, problem: str) -> GpuselError:
        if option is None or option not in self.settings:
            return self.plan.file.error((*self.workload.key, *([option] if option else [])), problem)
        whose = "" if self.is_own(option) or len(self.plan.workloads) == 1 else f" (for {self.workload.name})"
        return _at(self.plan, option, self.settings[option], problem + whose)


def resolve(plan: PlanFile, flags: Mapping[str, Any]) -> list[Resolved]:
    """A flag overrides a workload's own option, which overrides a shared one."""
    for settings in (plan.shared, *(workload.own for workload in plan.workloads)):
        _check_values(plan, settings)
    given = {option: Setting(value, None) for option, value in flags.items()}
    tasks = [_task(plan, workload) for workload in plan.workloads]
    served = [each.own for each, task in zip(plan.workloads, tasks, strict=True) if task == "serve"]
    # A flag for a type of traffic that some workload has is meant for those; otherwise it replaces their traffic.
    replaces = _traffic_type(given) not in [_traffic_type(own) or _traffic_type(plan.shared) for own in served]
    found = [_resolved(plan, each, task, given, replaces) for each, task in zip(plan.workloads, tasks, strict=True)]
    for option, setting in (plan.shared | given).items():
        overridden = setting.key and (option in given or (option in _TRAFFIC and replaces and _traffic_type(given)))
        if not (overridden or any(option in each.settings for each in found)):
            raise _at(plan, option, setting, f"no workload can take it: {_who_takes(option)}")
    return [_with_paths(each, given) for each in found]


def workload_arguments(resolved: Resolved) -> Arguments:
    """With its names looked up, so that an unknown one gets its line."""
    with resolved.blaming():
        arguments = Arguments(TAKES[resolved.task], resolved.keywords)
        if "model" not in arguments:
            arguments.model  # noqa: B018 (it says what a model is)
    for option, looked_up in (("model", "model"), ("gpu" if "gpu" in arguments else "vendor", "gpus")):
        with resolved.blaming(option):
            getattr(arguments, looked_up)
    return arguments


def _at(plan: PlanFile, option: str, setting: Setting, problem: str) -> GpuselError:
    return plan.file.error(setting.key, problem) if setting.key else FieldError((option,), problem)


def _check_values(plan: PlanFile, settings: Settings) -> None:
    """Also those that are overridden: the file must be sound by itself."""
    for option, setting in settings.items():
        # A price list may be a file beside the plan, which the option's own parser would not find.
        is_file = option == "price_list" and isinstance(_beside(plan.folder, setting.value, {}), Path)
        if option == "daily_load":
            continue  # it is read from beside the plan, when its workload is
        try:
            FILE_OPTIONS[option].parse(Path(setting.value) if is_file else setting.value)
        except ValueError as error:
            raise _at(plan, option, setting, str(error)) from None


def _task(plan: PlanFile, workload: Workload) -> str:
    def marked(settings: Settings) -> list[str]:
        if "task" in settings:
            return [FILE_OPTIONS["task"].parse(settings["task"].value)]
        return list(dict.fromkeys(task for option in settings for task in _MARKS if option in _MARKS[task]))

    if own := marked(workload.own):
        return own[0]
    shared = marked(plan.shared)
    # Training options at the top are for the workloads that train; if none says that it does, for these.
    decides = "task" in plan.shared or not any("train" in marked(each.own) for each in plan.workloads)
    return shared[0] if shared and decides else "serve"


def _traffic_type(settings: Settings) -> str | None:
    return next((_TRAFFIC[option] for option in _SETS_TRAFFIC if option in settings), None)


def _resolved(plan: PlanFile, workload: Workload, task: str, flags: Settings, replaces: bool) -> Resolved:
    takes = {*TAKES[task], *_OF_THE_PLAN}
    for option, setting in workload.own.items():
        if option not in takes:
            doing = "trains" if task == "train" else "serves"
            raise _at(plan, option, setting, f"{workload.name} {doing}, and {_who_takes(option)}")
    shared, own, flags = (
        {option: setting for option, setting in level.items() if option in takes}
        for level in (plan.shared, workload.own, flags)
    )
    if task == "serve" and _traffic_type(flags) and replaces:
        shared, own = (_of_type(level, _traffic_type(flags)) for level in (shared, own))
    if task == "serve" and (traffic := _traffic_type(own) or _traffic_type(shared)):
        flags = _of_type(flags, traffic)
        if _traffic_type(own):
            shared = _of_type(shared, traffic)
    merged = shared | own | flags
    method = FILE_OPTIONS["method"].parse(merged["method"].value) if "method" in merged else "full"
    for option in list(merged):
        lacks = merged.keys().isdisjoint(_QUALIFIES.get(option, [option])) or (
            option == "lora_rank" and method == "full"
        )
        if lacks and option not in own:
            del merged[option]
        elif lacks and option == "runs_per_year":
            raise _at(plan, option, own[option], _who_takes(option))
    return Resolved(plan, workload, task, merged)


def _of_type(settings: Settings, traffic: str | None) -> Settings:
    return {option: setting for option, setting in settings.items() if _TRAFFIC.get(option, traffic) == traffic}


def _who_takes(option: str) -> str:
    if option in _QUALIFIES:
        return f"`{option}` is for a workload with {' or '.join(f'`{other}`' for other in _QUALIFIES[option])}"
    if option == "lora_rank":
        return "`lora_rank` is for training with `method` lora or qlora"
    if option == "gpu_count":
        return "`gpu_count` is for training (task: train); a service is sized by its traffic, within `max_gpus`"
    if option in _TRAFFIC:
        return f"`{option}` is for serving, with no other type of traffic"
    return f"`{option}` is for {'serving' if option in TAKES['serve'] else 'training (task: train)'}"


def _with_paths(found: Resolved, flags: Settings) -> Resolved:
    """Paths are made relative to the file, and figures by GPU are gathered from all three levels."""
    settings, folder = dict(found.settings), found.plan.folder
    with found.blaming("catalog"):
        given = settings.get("catalog")
        catalog = load_catalog(given and (folder / as_path(given.value) if given.key else given.value))
    known = {"model": catalog.model_names, "price_list": names.index(dict.fromkeys(list_names(), ()))}
    for option, setting in found.settings.items():
        with found.blaming(option):
            is_path = names_a_file(setting.value) if option == "daily_load" else FILE_OPTIONS[option].is_path
            if is_path and setting.key:
                settings[option] = setting._replace(value=_beside(folder, setting.value, known.get(option)))
        levels = [level[option].value for level in (found.plan.shared, found.workload.own, flags) if option in level]
        if option in _BY_GPU and len(levels) > 1:
            settings[option] = setting._replace(value=_gathered(option, levels, catalog))
    return found._replace(settings=settings)


def _beside(folder: Path, value: Any, known: Mapping[str, str] | None) -> Any:
    """`known` are the names that the option takes in place of a path. They win, as they do in a flag."""
    if isinstance(value, list):
        return [_beside(folder, each, known) for each in value]
    if not isinstance(value, str) or not value or (known and names.spelling(value) in known):
        return value
    path = folder / os.path.expanduser(value)  # noqa: PTH111 (pathlib's raises for an unknown user)
    is_file = value.startswith((".", "~")) or value.lower().endswith((".json", ".csv", ".yaml", ".yml", ".tsv"))
    # What is left may be a Hub id or a misspelt name. A file in the working folder must not answer for it.
    return path if known is None or is_file or os.path.exists(path) or os.path.exists(value) else value  # noqa: PTH110


def _gathered(option: str, levels: list[Any], catalog: Catalog) -> list[Any]:
    """`--price h200=2` changes one of the file's prices, and leaves the others."""
    found: dict[Any, list[Any]] = {}
    for level in levels:
        own: dict[Any, list[Any]] = {}
        for name, value in FILE_OPTIONS[option].parse(level):
            id_ = catalog.gpu_names.get(names.spelling(name), name) if isinstance(name, str) else name and name.id
            own.setdefault(id_, []).append(value if name is None else {name: value})
        found = own if None in own else found | own
    return [each for values in found.values() for each in values]
