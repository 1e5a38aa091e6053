"""A model by its Hugging Face id, through huggingface_hub's token, cache and offline mode. Never weights."""

import re
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache, partial

from gpusel.catalog.hf.json_file import MAX_CONFIG_BYTES, read_object
from gpusel.catalog.hf.reader import ADAPTER_CONFIG, CONFIG, QUANT_CONFIG, ConfigSource, build_model, refuse_adapter
from gpusel.errors import GpuselError
from gpusel.specs.model import Model
from gpusel.text import quoted
from gpusel.units import MIB

DEADLINE_S = 6.0  # for each file, whatever HF_HUB_ETAG_TIMEOUT says

_REPO_ID = re.compile(r"(?!.*(--|\.\.))(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}(?<![.-])", re.ASCII)
_USE_A_FILE = "or give the path of a config.json"
_UNCHECKED = f"Could not check the Hub for an {QUANT_CONFIG}; if there is one, the weights are smaller."


@lru_cache(maxsize=64)
def read_hub(repo_id: str) -> Model:
    """Asks the Hub once in a process, and falls back on the cache when it does not answer."""
    if not _REPO_ID.fullmatch(repo_id):
        raise GpuselError(f"{quoted(repo_id)} is not a Hugging Face id; write it like Qwen/Qwen3-8B")
    repo = _Repo(repo_id)
    config = repo.source(CONFIG)
    if not config:
        if not repo.failure and (adapter := repo.source(ADAPTER_CONFIG)):
            refuse_adapter(adapter)
        raise repo.error()
    quant_file = None if config.data.get("quantization_config") else repo.source(QUANT_CONFIG)
    model = build_model(repo_id, config, quant_file, hub_id=repo_id)
    return model.replace(caveats=(*model.caveats, _UNCHECKED)) if QUANT_CONFIG in repo.unknown else model


def _in_time(job: Callable[[], str]) -> str:
    """The library's own waits follow the environment and it retries, so the deadline is kept from outside."""
    outcome: Future[str] = Future()

    def run() -> None:
        try:
            outcome.set_result(job())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()  # a pool's thread would hold up the exit
    return outcome.result(DEADLINE_S)


def _status(error: Exception | None) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


class _Repo:
    def __init__(self, repo_id: str) -> None:
        self.id = repo_id
        self.failure: Exception | None = None  # after the first, only the cache is asked
        self.unknown: set[str] = set()  # files that may or may not exist

    def source(self, file: str) -> ConfigSource | None:
        path, name = self._path(file), f"{self.id}/{file}"
        return ConfigSource(name, read_object(path, name)) if path else None

    def _path(self, file: str) -> str | None:
        import huggingface_hub as hub
        from huggingface_hub.errors import RemoteEntryNotFoundError

        if not self.failure:
            try:
                return _in_time(partial(self._download, file))
            except RemoteEntryNotFoundError:
                return None
            except GpuselError:
                raise
            except Exception as error:  # the HTTP library's errors differ between versions of the client
                if file != CONFIG and _status(error) == 404:  # a mirror may not say what is missing
                    return None
                self.failure = error
        cached = hub.try_to_load_from_cache(self.id, file)
        if cached is None:
            self.unknown.add(file)
        return cached if isinstance(cached, str) else None

    def _download(self, file: str) -> str:
        import huggingface_hub as hub

        if file == CONFIG:  # unlike a download, this fails at once when there is no network
            size = hub.get_hf_file_metadata(hub.hf_hub_url(self.id, file), timeout=DEADLINE_S).size
            if (size or 0) > MAX_CONFIG_BYTES:
                raise GpuselError(f"{self.id}/{file} is larger than the limit of {MAX_CONFIG_BYTES // MIB} MiB")
        return hub.hf_hub_download(self.id, file)

    def error(self) -> GpuselError:
        from huggingface_hub import errors

        failure, status = self.failure, _status(self.failure)
        if failure is None:
            problem = f"has no {CONFIG}. For a GGUF or other conversion, give the model that it was made from"
        elif isinstance(failure, errors.GatedRepoError):
            problem = f"is gated. Accept its terms on its Hub page and set HF_TOKEN, {_USE_A_FILE}"
        elif isinstance(failure, errors.RepositoryNotFoundError) or status == 404:
            problem = "was not found on the Hugging Face Hub. Check the spelling; if it is private, set HF_TOKEN"
        elif isinstance(failure, errors.OfflineModeIsEnabled):
            problem = f"is not in the cache, and offline mode is on. Unset HF_HUB_OFFLINE, {_USE_A_FILE}"
        elif status in (401, 403):
            problem = f"was refused by the Hub (HTTP {status}). Check the spelling and HF_TOKEN, {_USE_A_FILE}"
        elif isinstance(failure, OSError) and failure.filename:
            problem = f"could not be saved to {failure.filename} ({failure.strerror}). Check HF_HOME"
        else:
            reason = f"HTTP {status}" if status else type(failure).__name__
            problem = f"is not in the cache, and the Hub is unreachable ({reason}). Try again, {_USE_A_FILE}"
        return GpuselError(f"{self.id} {problem}.")
