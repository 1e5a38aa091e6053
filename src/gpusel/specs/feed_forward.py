"""The part of a layer that works on each token alone: a dense MLP, or experts."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gpusel.specs.base import Size, Spec
from gpusel.specs.parts import Matrix


def _mlp(role: str, hidden: int, width: int, gated: bool, copies: int = 1) -> list[Matrix]:
    gate = [Matrix(f"{role}.gate", width, hidden, copies)] if gated else []
    return [*gate, Matrix(f"{role}.up", width, hidden, copies), Matrix(f"{role}.down", hidden, width, copies)]


class Dense(Spec):
    """One MLP that every token passes through."""

    kind: Literal["dense"] = "dense"
    width: Size = Field(description="The intermediate size.")
    gated: bool = Field(default=True, description="Three matrices rather than two.")

    def matrices(self, hidden: int) -> list[Matrix]:
        return _mlp("mlp", hidden, self.width, self.gated)

    def idle_parameters(self, hidden: int) -> int:
        return 0


class Experts(Spec):
    """Many MLPs, of which a router picks a few for each token."""

    kind: Literal["experts"] = "experts"
    experts: Size = Field(description="Routed experts in one layer.")
    active: Size = Field(description="Routed experts that one token visits.")
    width: Size = Field(description="The intermediate size of one routed expert.")
    shared_width: Size | None = Field(default=None, description="Of all the always-active experts together.")
    latent_size: Size | None = Field(
        default=None, description="Routed experts work at this size, between a projection in and one out."
    )
    gated: bool = Field(default=True, description="Three matrices for each expert rather than two.")
    biased: bool = Field(default=False, description="The routed experts' matrices have biases.")

    @model_validator(mode="after")
    def _enough_experts(self) -> Self:
        if self.active > self.experts:
            raise ValueError(f"a token cannot visit {self.active} of {self.experts} experts")
        return self

    def matrices(self, hidden: int) -> list[Matrix]:
        found = [Matrix("router.gate", self.experts, hidden, max_shards=1), *self._routed(hidden)]
        if self.shared_width:
            found += _mlp("shared_expert", hidden, self.shared_width, self.gated)
        if self.latent_size:
            found.append(Matrix("shared_expert.latent_in", self.latent_size, hidden, max_shards=1))
            found.append(Matrix("shared_expert.latent_out", hidden, self.latent_size, max_shards=1))
        return found

    def bias_parameters(self, hidden: int) -> int:
        return sum(matrix.outputs * matrix.copies for matrix in self._routed(hidden)) if self.biased else 0

    def idle_parameters(self, hidden: int) -> int:
        """Those of the experts that a token does not visit."""
        routed = sum(matrix.parameters for matrix in self._routed(hidden)) + self.bias_parameters(hidden)
        return routed // self.experts * (self.experts - self.active)

    def _routed(self, hidden: int) -> list[Matrix]:
        return _mlp("experts", self.latent_size or hidden, self.width, self.gated, self.experts)


FeedForward = Annotated[Dense | Experts, Field(discriminator="kind")]
