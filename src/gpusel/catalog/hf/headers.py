"""The names and shapes of a checkpoint's tensors, from the headers of its safetensors files. Never the weights."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from gpusel.catalog.files import open_bytes, read_text, unreadable
from gpusel.errors import GpuselError
from gpusel.units import MIB

INDEX = "model.safetensors.index.json"
ONE_FILE = "model.safetensors"
MAX_INDEX_BYTES = 128 * MIB  # it names every expert's every scale
MAX_FILES = 4096

_MAX_HEADER_BYTES = 100_000_000  # the format's own limit
_EXPERT_NUMBER = re.compile(r"(?<=experts\.)\d+(?=\.)")
_DTYPE_BITS = re.compile(r"[A-Z]+(\d{1,2})(?:_\w+)?")
_SHARD = re.compile(r"-\d+-of-(\d+)\.safetensors$")


class Tensor(NamedTuple):
    name: str
    dtype: str  # as safetensors spells it: BF16, F8_E4M3, I32
    shape: tuple[int, ...]
    copies: int = 1  # the first routed expert stands for all that are alike

    @property
    def elements(self) -> int:
        return math.prod(self.shape) * self.copies

    @property
    def bits(self) -> int:
        found = _DTYPE_BITS.fullmatch(self.dtype)
        return int(found[1]) if found else 8  # BOOL


def collapsed(tensors: Iterable[Tensor]) -> list[Tensor]:
    """A large mixture of experts has half a million tensors, of a few thousand sorts."""
    alike: Counter[tuple[str, str, tuple[int, ...]]] = Counter()
    for tensor in tensors:
        alike[_EXPERT_NUMBER.sub("0", tensor.name), tensor.dtype, tensor.shape] += tensor.copies
    return [Tensor(name, dtype, shape, copies) for (name, dtype, shape), copies in alike.items()]


def indexed_files(index: Path, name: str) -> list[str]:
    """`name` is what messages call the index."""
    try:
        files = sorted(set(json.loads(read_text(index, MAX_INDEX_BYTES))["weight_map"].values()))
        is_plain = all(file.endswith(".safetensors") and ".." not in file and file[0] not in "/\\" for file in files)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise GpuselError(f"{name} is damaged; download it again") from None
    if not is_plain or len(files) > MAX_FILES:
        raise GpuselError(f"{name} should name at most {MAX_FILES:,} safetensors files, all in its own folder")
    return files


def read_folder(folder: Path) -> list[Tensor]:
    """Empty if it has no safetensors."""
    return collapsed(tensor for file in _weight_files(folder) for tensor in _read_file(file))


def _weight_files(folder: Path) -> list[Path]:
    """Some folders hold the weights twice, in two layouts, so the usual names come first."""
    if (folder / ONE_FILE).is_file():
        return [folder / ONE_FILE]
    files = sorted(file for file in folder.glob("[!.]*.safetensors") if not file.name.startswith("adapter"))
    if files and (folder / INDEX).is_file():
        return [folder / name for name in indexed_files(folder / INDEX, str(folder / INDEX))]
    files = [file for file in files if file.name.startswith("model")] or files
    shards = [found for file in files if (found := _SHARD.search(file.name))]
    if shards and len(shards) < int(shards[0][1]):
        raise GpuselError(f"{folder} has {len(shards)} of its {int(shards[0][1])} safetensors files; download the rest")
    return files


def _read_file(file: Path) -> list[Tensor]:
    if not file.is_file():
        raise GpuselError(f"{file} is missing; download it")
    try:
        with open_bytes(file) as stream:
            start = stream.read(8)
            if start == b"version ":
                raise GpuselError(f"{file} is a Git LFS pointer, not the file itself; run `git lfs pull`")
            length = int.from_bytes(start, "little")
            header = json.loads(stream.read(length) if length <= _MAX_HEADER_BYTES else b"")
        header.pop("__metadata__", None)
        return [checked_tensor(name, entry["dtype"], entry["shape"]) for name, entry in header.items()]
    except GpuselError:
        raise
    except OSError as error:
        raise unreadable(file, error) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise GpuselError(f"{file} does not start with a safetensors header; download it again") from None


def checked_tensor(name: str, dtype: Any, shape: Any, copies: Any = 1) -> Tensor:
    if not (
        isinstance(dtype, str) and len(shape) <= 8 and all(type(side) is int and 0 <= side < 2**48 for side in shape)
    ):
        raise ValueError(f"{name} has no shape")
    return Tensor(name, dtype, tuple(shape), int(copies))
