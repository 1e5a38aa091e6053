"""The part of a layer that works on each token alone: a dense MLP, or experts."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gpusel.specs.base import Size, Spec
from gpusel.specs.parts import Matrix


def _mlp(role: str, hidden: int, width: int, gated: bool, copies: int = 1) -> list[Matrix]:
    gate = [Matrix(f"{role}.gate", width, hidden, copies)] if gated else []
    return [*gate, Matrix(f"{role}.up", width, hidden, copies), Matrix(f"{role}.down", hidden, width, copies)]


class Dense(Spec):
    kind: Literal["dense"] = "dense"
    width: Size
    gated: bool = Field(True, description="Three matrices rather than two.")

    def matrices(self, hidden: int) -> list[Matrix]:
        return _mlp("mlp", hidden, self.width, self.gated)

    def idle_parameters(self, hidden: int) -> int:
        return 0


class Experts(Spec):
    kind: Literal["experts"] = "experts"
    experts: Size
    active: Size = Field(description="Routed experts that one token visits.")
    width: Size
    shared_width: Size | None = Field(None, description="Of all the always-active experts together.")
    gated: bool = True

    @model_validator(mode="after")
    def _enough_experts(self) -> Self:
        if self.active > self.experts:
            raise ValueError(f"a token cannot visit {self.active} of {self.experts} experts")
        return self

    def matrices(self, hidden: int) -> list[Matrix]:
        shared = _mlp("shared_expert", hidden, self.shared_width, self.gated) if self.shared_width else []
        router = Matrix("router.gate", self.experts, hidden, max_shards=1)
        return [router, *_mlp("experts", hidden, self.width, self.gated, self.experts), *shared]

    def idle_parameters(self, hidden: int) -> int:
        """Those of the experts that a token does not visit."""
        routed = sum(matrix.parameters for matrix in self.matrices(hidden) if matrix.role == "experts")
        return routed // self.experts * (self.experts - self.active)


FeedForward = Annotated[Dense | Experts, Field(discriminator="kind")]
