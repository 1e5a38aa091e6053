"""Safetensors headers from the Hub. Each is kept once it is read, so a slow model is finished by a later question."""

import json
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from gpusel.catalog.hf.deadline import in_time
from gpusel.catalog.hf.headers import Tensor, checked_tensor, collapsed


class Commit(NamedTuple):
    repo_id: str
    revision: str | None
    snapshot: Path  # the client's folder for it, which is named after its hash

    def fetch_headers(self, files: list[str], seconds: float) -> list[Tensor]:
        headers = in_time([partial(self._header, file) for file in files], seconds)
        return collapsed(tensor for header in headers for tensor in header)

    def saved_headers(self, files: list[str]) -> list[Tensor]:
        """Empty unless all of them were saved."""
        headers = [self._saved(file) for file in files]
        return collapsed(tensor for header in headers for tensor in header) if all(headers) else []

    def _header(self, file: str) -> list[Tensor]:
        from huggingface_hub import HfApi

        if saved := self._saved(file):
            return saved
        header = HfApi().parse_safetensors_file_metadata(self.repo_id, file, revision=self.revision)
        tensors = collapsed(checked_tensor(name, info.dtype, info.shape) for name, info in header.tensors.items())
        with suppress(OSError):  # a read-only cache only makes the next question slower
            self._cache_file(file).write_text(json.dumps(tensors), encoding="utf-8")
        return tensors

    def _saved(self, file: str) -> list[Tensor]:
        try:
            rows = json.loads(self._cache_file(file).read_bytes())
            return [checked_tensor(name, dtype, shape, copies) for name, dtype, shape, copies in rows]
        except (OSError, ValueError, TypeError):
            return []

    def _cache_file(self, file: str) -> Path:
        from huggingface_hub import cached_assets_path, constants

        folder = cached_assets_path("gpusel", self.repo_id, self.snapshot.name, assets_dir=constants.HF_ASSETS_CACHE)
        return folder / f"{quote(file, safe='')}.json"
