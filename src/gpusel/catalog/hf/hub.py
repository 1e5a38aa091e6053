"""A model by its Hugging Face id, through huggingface_hub's token, cache and offline mode. Never weights."""

import re
from functools import lru_cache, partial
from pathlib import Path

from gpusel.catalog.hf.deadline import deadline_s, in_time
from gpusel.catalog.hf.headers import INDEX, ONE_FILE, Tensor, indexed_files, read_folder
from gpusel.catalog.hf.hub_headers import Commit
from gpusel.catalog.hf.json_file import MAX_CONFIG_BYTES, read_object
from gpusel.catalog.hf.reader import ADAPTER_CONFIG, CONFIG, QUANT_CONFIG, ConfigSource, build_model, refuse_adapter
from gpusel.errors import GpuselError
from gpusel.specs.model import Model
from gpusel.text import quoted
from gpusel.units import MIB

_REPO_ID = re.compile(r"(?!.*(--|\.\.))(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}(?<![.-])", re.ASCII)
_REVISION = re.compile(r"(?!.*\.\.)\w[\w.+/-]{0,99}(?<![./])", re.ASCII)
_NEEDED_DEADLINES = 20  # for all the headers of an unknown architecture, which may have hundreds of files
_USE_A_FILE = "or give the path of a config.json"
_UNCHECKED = f"Could not check the Hub for an {QUANT_CONFIG}; if there is one, the weights are smaller."


@lru_cache(maxsize=64)
def read_hub(name: str) -> Model:
    """By ORG/NAME or ORG/NAME@REVISION. Asks the Hub once in a process, and the cache when it does not answer."""
    repo_id, at, revision = name.partition("@")
    if not _REPO_ID.fullmatch(repo_id) or (at and not _REVISION.fullmatch(revision)):
        raise GpuselError(f"{quoted(name)} is not a Hugging Face id; write it like Qwen/Qwen3-8B or Qwen/Qwen3-8B@main")
    repo = _Repo(repo_id, revision or None)
    config = repo.source(CONFIG)
    if not config:
        if not repo.failure and (adapter := repo.source(ADAPTER_CONFIG)):
            refuse_adapter(adapter)
        raise repo.error()
    quant_file = None if config.data.get("quantization_config") else repo.source(QUANT_CONFIG)
    model = build_model(name[:200], config, quant_file, repo.headers)
    unchecked = (_UNCHECKED,) if QUANT_CONFIG in repo.unknown and not model.inferred else ()
    return model.replace(hub_id=repo_id, hub_revision=repo.revision, caveats=(*model.caveats, *unchecked))


def _status(error: Exception | None) -> int | None:
    """The client may wrap an HTTP error in one about its cache."""
    responses = (getattr(each, "response", None) for each in (error, error and error.__cause__))
    return next((response.status_code for response in responses if response is not None), None)


class _Repo:
    def __init__(self, repo_id: str, revision: str | None) -> None:
        self.id = repo_id
        self.revision = revision
        self.snapshot = Path()  # the cache's folder for the commit that gave the config
        self.failure: Exception | None = None  # after the first, only the cache is asked
        self.unknown: set[str] = set()  # files that may or may not exist

    def source(self, file: str) -> ConfigSource | None:
        path, name = self._path(file), f"{self.id}/{file}"
        if path and file == CONFIG:
            self.snapshot = Path(path).parent
        return ConfigSource(name, read_object(path, name)) if path else None

    def headers(self, *, needed: bool) -> list[Tensor]:
        seconds = deadline_s() * (_NEEDED_DEADLINES if needed else 1)
        index = self._path(INDEX, seconds)
        files = indexed_files(Path(index), f"{self.id}/{INDEX}") if index else [ONE_FILE]
        commit = Commit(self.id, self.revision, self.snapshot)
        if not self.failure:
            try:
                return commit.fetch_headers(files, seconds)
            except Exception as error:
                if not index and _status(error) == 404:  # its weights are in another format
                    return []
                self.failure = error
        if cached := commit.saved_headers(files) or read_folder(self.snapshot):
            return cached
        raise GpuselError(
            f"{self.id} has an unknown architecture, so its safetensors are needed. It {self._problem()}."
        )

    def _path(self, file: str, seconds: float | None = None) -> str | None:
        import huggingface_hub as hub
        from huggingface_hub.errors import RemoteEntryNotFoundError

        if not self.failure:
            try:
                return in_time([partial(self._download, file)], seconds or deadline_s())[0]
            except RemoteEntryNotFoundError:
                return None
            except GpuselError:
                raise
            except Exception as error:  # the HTTP library's errors differ between versions of the client
                if file != CONFIG and _status(error) == 404:  # a mirror may not say what is missing
                    return None
                self.failure = error
        cached = hub.try_to_load_from_cache(self.id, file, revision=self.revision)
        if cached is None:
            self.unknown.add(file)
        return cached if isinstance(cached, str) else None

    def _download(self, file: str) -> str:
        import huggingface_hub as hub

        if file == CONFIG:  # unlike a download, this fails at once when there is no network
            url = hub.hf_hub_url(self.id, file, revision=self.revision)
            size = hub.get_hf_file_metadata(url, timeout=deadline_s()).size
            if (size or 0) > MAX_CONFIG_BYTES:
                raise GpuselError(f"{self.id}/{file} is larger than the limit of {MAX_CONFIG_BYTES // MIB} MiB")
        return hub.hf_hub_download(self.id, file, revision=self.revision)

    def error(self) -> GpuselError:
        return GpuselError(f"{self.id} {self._problem()}.")

    def _problem(self) -> str:
        from huggingface_hub import errors

        failure, status = self.failure, _status(self.failure)
        if failure is None:
            problem = f"has no {CONFIG}. For a GGUF or other conversion, give the model that it was made from"
        elif isinstance(failure, errors.GatedRepoError):
            problem = f"is gated. Accept its terms on its Hub page and set HF_TOKEN, {_USE_A_FILE}"
        elif isinstance(failure, errors.RevisionNotFoundError):
            problem = f"has no branch, tag or commit {quoted(self.revision)}. Check the spelling after the @"
        elif isinstance(failure, errors.RepositoryNotFoundError) or status == 404:
            problem = "was not found on the Hugging Face Hub. Check the spelling; if it is private, set HF_TOKEN"
        elif isinstance(failure, errors.OfflineModeIsEnabled):
            problem = f"is not in the cache, and offline mode is on. Unset HF_HUB_OFFLINE, {_USE_A_FILE}"
        elif status in (401, 403):
            problem = f"was refused by the Hub (HTTP {status}). Check the spelling and HF_TOKEN, {_USE_A_FILE}"
        elif status == 429:
            problem = f"was refused by the Hub's rate limit (HTTP 429). Wait a few minutes, set HF_TOKEN, {_USE_A_FILE}"
        elif isinstance(failure, errors.SafetensorsParsingError):
            problem = "has a damaged safetensors header"
        elif "Timeout" in type(failure).__name__:
            problem = (
                "is not in the cache, and the Hub is unreachable (no answer in time). Raise HF_HUB_ETAG_TIMEOUT "
                f"above {deadline_s():g} seconds, {_USE_A_FILE}"
            )
        elif isinstance(failure, OSError) and failure.filename:
            problem = f"could not be saved to {failure.filename} ({failure.strerror}). Check HF_HOME"
        else:
            reason = f"HTTP {status}" if status else type(failure).__name__
            problem = f"is not in the cache, and the Hub is unreachable ({reason}). Try again, {_USE_A_FILE}"
        return problem
