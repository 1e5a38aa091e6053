"""From a name to a GPU or a model, with a user's catalog laid over the built-in one."""

import os
import re
from functools import cache, cached_property, lru_cache
from typing import Any

from gpusel.catalog import names
from gpusel.catalog.files import PathLike, Stamp, as_path, stamp
from gpusel.catalog.gpus import built_in_gpu, built_in_gpu_names
from gpusel.catalog.models import built_in_model, built_in_model_names
from gpusel.catalog.yaml_file import YamlFile
from gpusel.errors import GpuselError
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.text import quoted

CATALOG_VARIABLE = "GPUSEL_CATALOG"

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*(@.*)?", re.ASCII)
_HUB_PAGE = re.compile(r"https://(?:huggingface\.co|hf\.co)/([^/]+/[^/]+)(?:/tree/(.+))?")


class Catalog:
    def __init__(
        self,
        own_gpus: dict[str, GPU] | None = None,
        own_models: dict[str, Model] | None = None,
        file: YamlFile | None = None,
    ) -> None:
        self.own_gpus = own_gpus or {}
        self.own_models = own_models or {}
        self.file = file

    @cached_property
    def gpu_names(self) -> dict[str, str]:
        own = {id_: gpu.aliases for id_, gpu in self.own_gpus.items()}
        return names.index(built_in_gpu_names()) | names.index(own)

    @cached_property
    def model_names(self) -> dict[str, str]:
        own = {id_: model.aliases for id_, model in self.own_models.items()}
        return names.index(built_in_model_names()) | names.index(own)

    def gpus(self) -> list[GPU]:
        return [self.own_gpus.get(id_) or built_in_gpu(id_) for id_ in built_in_gpu_names() | self.own_gpus]

    def models(self) -> list[Model]:
        ids = built_in_model_names() | self.own_models
        return [self.own_models.get(id_) or built_in_model(id_) for id_ in ids]

    def gpu(self, name: str | GPU) -> GPU:
        if isinstance(name, GPU):
            return name
        if not isinstance(name, str):
            raise GpuselError(f"{quoted(name)} is not a GPU; give a name such as h200, or a gpusel.GPU")
        id_ = self.gpu_names.get(names.spelling(name))
        if id_ is None:
            raise names.unknown("GPU", name, self.gpu_names, "`gpusel gpus` lists them.")
        return self.own_gpus.get(id_) or built_in_gpu(id_)

    def model(self, name: PathLike | Model) -> Model:
        """A catalog name wins over a folder of the same name; `./name` means the folder."""
        if isinstance(name, Model):
            return name
        if isinstance(name, str) and (id_ := self.model_names.get(names.spelling(name))):
            return self.own_models.get(id_) or built_in_model(id_)
        return self._outside_model(name)

    def _outside_model(self, name: Any) -> Model:
        from gpusel.catalog import hf

        text = os.fspath(name) if isinstance(name, os.PathLike) else name
        if not isinstance(text, str):
            raise GpuselError(f"{quoted(name)} is not a model; give a name, a config.json or a gpusel.Model")
        hub_id = text.rstrip("/")
        if page := _HUB_PAGE.fullmatch(hub_id):
            hub_id = page[1] if page[2] in (None, "main") else f"{page[1]}@{page[2]}"
        is_file = text is not name or text.endswith(".json") or (text and os.path.exists(as_path(text)))  # noqa: PTH110
        if not is_file and _HUB_ID.fullmatch(hub_id):
            return self.model(hub_id) if names.spelling(hub_id) in self.model_names else hf.read_hub(hub_id)
        if is_file or "/" in text or "\\" in text:
            return hf.read_config(text)
        advice = "`gpusel models` lists them; a config.json or a Hugging Face id (org/name) works too."
        raise names.unknown("model", text, self.model_names, advice)


def load_catalog(path: PathLike | None = None) -> Catalog:
    if path:
        return _with_user_file(stamp(path))
    if not (named := os.environ.get(CATALOG_VARIABLE)):
        return built_in_catalog()
    try:
        return _with_user_file(stamp(named))
    except GpuselError as error:
        raise GpuselError(f"{error} ({CATALOG_VARIABLE} names this file)") from None


@cache
def built_in_catalog() -> Catalog:
    return Catalog()


@lru_cache(maxsize=8)
def _with_user_file(stamped: Stamp) -> Catalog:
    from gpusel.catalog.user_catalog import read_user_catalog

    return Catalog(*read_user_catalog(stamped.file))
