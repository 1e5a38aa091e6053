"""A config.json on disk, under any name, or the folder that holds one."""

import os
from functools import lru_cache
from pathlib import Path

from gpusel.catalog.files import PathLike, Stamp, stamp
from gpusel.catalog.hf.headers import Tensor, read_folder
from gpusel.catalog.hf.json_file import read_object
from gpusel.catalog.hf.quantisation import GIVE_THE_ORIGINAL
from gpusel.catalog.hf.reader import ADAPTER_CONFIG, CONFIG, QUANT_CONFIG, ConfigSource, build_model, refuse_adapter
from gpusel.errors import GpuselError
from gpusel.specs.model import Model

_PARAMS = "params.json"
_WEIGHTS = (".safetensors", ".bin", ".pt", ".pth", ".onnx")


def read_config(path: PathLike) -> Model:
    """The same object each time, until the config or the files beside it change."""
    file, quant_file = _locate(stamp(path))
    return _read(file, quant_file, _version(file), _version(quant_file), _weights_version(file))


def _weights_version(file: str) -> object:
    """The folder's, which changes when a file arrives in it. A config under another name stands alone."""
    return _version(file.removesuffix(CONFIG) or ".") if os.path.basename(file) == CONFIG else None  # noqa: PTH119


def _version(file: str) -> tuple[int, int, int] | None:
    """As `stamp`, but cheap for a file that is missing."""
    try:
        status = os.stat(file)  # noqa: PTH116 (pathlib would double the time of a repeat call)
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=256)
def _locate(given: Stamp) -> tuple[str, str]:
    path = given.file
    if path.suffix.lower() == ".gguf" or (not (path / CONFIG).exists() and any(path.glob("*.gguf"))):
        raise GpuselError(f"{path} holds weights in GGUF, whose formats gpusel does not size. {GIVE_THE_ORIGINAL}")
    if not (path / CONFIG).exists() and (path / _PARAMS).is_file():
        path /= _PARAMS  # so that the message names it
    if path.suffix.lower() in _WEIGHTS and not path.is_dir():
        raise GpuselError(f"{path} holds weights; give the model's {CONFIG}, or the folder that has it")
    file = path / CONFIG if path.is_dir() else path
    return str(file), str(file.with_name(QUANT_CONFIG))


def _source(file: Path) -> ConfigSource:
    if not file.is_file():  # opening a pipe with no writer would wait for ever
        raise GpuselError(f"{file} is not a regular file; save the config to one first")
    return ConfigSource(str(file), read_object(file, str(file)))


@lru_cache(maxsize=256)
def _read(config: str, quant_config: str, version: object, quant_version: object, weights_version: object) -> Model:
    file = Path(config)
    if version is None:
        if _version(str(adapter := file.with_name(ADAPTER_CONFIG))):
            refuse_adapter(_source(adapter))
        raise GpuselError(f"{file.parent} has no readable {CONFIG}; give the model's own folder, or the file")
    if file.name == QUANT_CONFIG:
        raise GpuselError(f"{file} gives only the quantisation; give the {CONFIG} beside it, or their folder")
    source = _source(file)
    quant_file = _source(Path(quant_config)) if quant_version else None

    def headers(*, needed: bool) -> list[Tensor]:
        return read_folder(file.parent) if weights_version else []

    return build_model(_label(file), source, quant_file, headers)


def _label(file: Path) -> str:
    folder = file.parent.resolve()
    name = folder.name if file.name == CONFIG else file.stem
    if file.name == CONFIG and folder.parent.name == "snapshots":  # the Hub's cache names these by commit
        name = folder.parent.parent.name.rpartition("--")[2]
    return "".join(filter(str.isprintable, name)).strip()[:200] or "model"
