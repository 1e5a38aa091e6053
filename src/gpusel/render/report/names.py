"""Products as their makers name them, in place of the ids that commands take."""

import re
from collections.abc import Iterable

from gpusel.catalog.lookup import built_in_catalog
from gpusel.catalog.models import built_in_model_names
from gpusel.render.wording.notes import without_tags
from gpusel.specs.gpu import GPU

# An id is left alone inside a path, a file's name, an option's value or backticks.
_TOKEN = re.compile(r"`[^`\n]*`|(?:[\w#=/\\-]|\.(?=\w))+")
_TRIMMINGS = re.compile(r"^(?:NVIDIA(?: GeForce)?|AMD(?: Instinct| Radeon)?) | \(.*\)$")
_SIZE = re.compile(r"\d+b")


class ProductNames:
    def __init__(self, gpus: Iterable[GPU]) -> None:
        """`gpus` adds a user's own to the catalog's."""
        self._gpus = {gpu.id: gpu.name or gpu.id for gpu in built_in_catalog().gpus()}
        for gpu in gpus:
            # Of two GPUs with one name, only the id tells which is meant.
            if gpu.name and gpu.name not in self._gpus.values() and _looks_like_an_id(gpu.id):
                self._gpus[gpu.id] = gpu.name

    def __call__(self, text: str) -> str:
        return _TOKEN.sub(lambda token: self._name(token[0]), without_tags(text))

    def short(self, text: str) -> str:
        """Without the maker or a remark in brackets, for a picture."""
        return _TOKEN.sub(lambda token: _TRIMMINGS.sub("", self._name(token[0])), text)

    def _name(self, token: str) -> str:
        # A sentence gives its first id a capital. In `B200` that is already a name.
        id_ = token if token.isupper() else token[:1].lower() + token[1:]
        if token in self._gpus or id_ in self._gpus:
            return self._gpus.get(token) or self._gpus[id_]
        return _model_name(id_) if id_ in built_in_model_names() else token


def _looks_like_an_id(text: str) -> bool:
    """An id such as `mine` or `8` also turns up in sentences."""
    return not text.isalpha() and any(character.isalpha() for character in text)


def _model_name(id_: str) -> str:
    """The parts of the id, spelt as in the name of the checkpoint."""
    checkpoint = built_in_model_names()[id_][-1].rpartition("/")[2]
    if checkpoint == id_:
        return id_
    spelling = {part.lower(): part for part in checkpoint.split("-")}
    parts = [part.upper() if _SIZE.fullmatch(part) else spelling.get(part, part) for part in id_.split("-")]
    name = " ".join(parts)
    return name[:1].upper() + name[1:]
