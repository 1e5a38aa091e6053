"""The command line that asks a question again."""

import os
import shlex
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import version
from typing import Any

from gpusel.catalog import names
from gpusel.catalog.lookup import CATALOG_VARIABLE, Catalog, load_catalog
from gpusel.errors import GpuselError
from gpusel.render.blocks import Command, Paragraph
from gpusel.render.report.elements import Section
from gpusel.render.report.pinned import GpuPrices, pin_download
from gpusel.specs.gpu import GPU
from gpusel.specs.hosted import ApiPrice
from gpusel.specs.model import Model
from gpusel.text import listed, quoted

_ARGUMENT = "path"
_SWITCHES = ("whole_nodes", "autoscale")


def reproduce(
    command: str, as_typed: Mapping[str, Any], prices: GpuPrices = (), api_price: ApiPrice | None = None
) -> Section:
    """`prices` and `api_price` are those that were used, since a download will have changed by then."""
    pinned = pin_download(as_typed, prices, api_price)
    line = _CommandLine(pinned.arguments)
    text = shlex.join(["gpusel", command, *line.argv()])
    if line.lost:
        about = (
            f"This command does not reproduce the answer as it stands: {listed(line.lost)} came from Python and "
            "cannot be put on a command line. Fill in what is in capitals; a GPU or a model of your own goes in a "
            "file given to --catalog."
        )
    else:
        about = f"With gpusel {version('gpusel')}, and any files that it names unchanged, this gives the same figures."
    return Section("To reproduce this", [Paragraph(about), *pinned.blocks, Command("", text)], "small")


class _CommandLine:
    def __init__(self, as_typed: Mapping[str, Any]) -> None:
        # Whoever repeats the question will not have this environment.
        inherited = os.environ.get(CATALOG_VARIABLE)
        self.as_typed = {**as_typed} | ({"catalog": inherited} if inherited and "catalog" not in as_typed else {})
        self.lost: dict[str, None] = {}

    def argv(self) -> Iterator[str]:
        for option, value in self.as_typed.items():
            flag = "--" + option.replace("_", "-")
            if option in _SWITCHES or isinstance(value, bool):
                yield from self._switch(option, flag, value)
                continue
            for text in self._texts(option, value):
                if option == _ARGUMENT:
                    yield f"./{text}" if text.startswith("-") else text
                else:
                    yield from [f"{flag}={text}"] if text.startswith("-") else [flag, text]

    def _switch(self, option: str, flag: str, value: Any) -> list[str]:
        if str(value).strip().lower() in ("true", "yes", "on"):
            return [flag]
        if _ARGUMENT in self.as_typed:  # no flag turns off what a plan file turns on
            self.lost[f"{option}=False"] = None
        return []

    def _texts(self, option: str, value: Any) -> list[str]:
        """One for each time that the flag is given."""
        if isinstance(value, GPU | Model):
            return [self._id(value)]
        if isinstance(value, os.PathLike):
            # A bare name would be read as one of the catalog's, or as a price list's.
            path = os.fspath(value)
            return self._texts(option, path if "/" in path or "." in path else f"./{path}")
        if hasattr(value, "columns") or (option == _ARGUMENT and isinstance(value, Mapping)):
            return [self._lose(f"the data given as {option}", "file")]
        if isinstance(value, Mapping):
            return [f"{self._texts(option, gpu)[0]}={self._texts(option, each)[0]}" for gpu, each in value.items()]
        if isinstance(value, Iterator):  # answering the question used it up
            return [self._lose(f"the iterator given as {option}", option)]
        if isinstance(value, Iterable) and not isinstance(value, str):
            texts = [text for each in value for text in self._texts(option, each)]
            return [",".join(texts)] if option == "daily_load" else texts
        text = str(value)
        return [text if text.isprintable() else self._lose(quoted(text), option)]

    def _id(self, entry: GPU | Model) -> str:
        kind = "GPU" if isinstance(entry, GPU) else "model"
        try:
            in_catalog = _is_in(load_catalog(self.as_typed.get("catalog")), entry)
        except GpuselError:  # the file has gone since
            in_catalog = False
        return entry.id if in_catalog else self._lose(f"the {kind} {quoted(entry.id)}", kind)

    def _lose(self, what: str, option: str) -> str:
        self.lost[what] = None
        return f"YOUR_{option.upper()}"


def _is_in(catalog: Catalog, entry: GPU | Model) -> bool:
    if isinstance(entry, GPU):
        return entry in catalog.gpus()
    return names.spelling(entry.id) in catalog.model_names and catalog.model(entry.id) == entry
