"""What an advisor has found out, as data. `render/wording` puts each into words, once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

RowT = TypeVar("RowT", bound=BaseModel)


class Finding:
    """`code` is `topic.name`: a module of `render/wording`, and a sentence in it that takes these values."""

    __slots__ = ("code", "values")

    def __init__(self, code: str, /, **values: Any) -> None:
        self.code = code
        self.values = values

    @property
    def topic(self) -> str:
        return self.code.partition(".")[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Finding) and (self.code, self.values) == (other.code, other.values)

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return f"Finding({self.code!r}, **{self.values!r})"


class Remark(NamedTuple):
    """A finding that holds for one GPU, and may be said of several at once."""

    gpu: str
    finding: Finding


@dataclass(frozen=True)
class Explained(Generic[RowT]):
    """A row with its figures, beside the findings that become its text fields."""

    row: RowT
    causes: Sequence[Finding] = ()  # `reason`: why its status is not ok
    reasons: Sequence[Finding] = ()
    cautions: Sequence[Finding] = ()  # more `reasons`, which other rows may share
    doubts: Sequence[Finding] = ()
    remedies: Sequence[Finding] = ()
