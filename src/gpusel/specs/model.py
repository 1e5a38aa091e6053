"""A model as groups of layers. Every figure about it is counted from this shape."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from gpusel.errors import FieldError, GpuselError
from gpusel.specs.base import Count, Entry, Frozen, FrozenDict, Name, Size, Spec
from gpusel.specs.feed_forward import Experts, FeedForward
from gpusel.specs.mixers import Mixer
from gpusel.specs.parts import Cache, Matrix
from gpusel.specs.precision import BITS, KvPrecision, Precision, WeightFormat, usual_format
from gpusel.text import quoted, rounded
from gpusel.units import GIB, parse_length

MAX_LAYERS = 2048
MAX_CONTEXT = 2**27
MAX_PARAMETERS = 10**14
_HEADLESS = ("latent", "compressed")  # one cached vector serves every head

Feature = Literal["dense", "moe", "latent", "window", "sparse", "recurrent"]
Caveat = Annotated[str, Field(min_length=1, max_length=400, pattern=r"^\P{C}*$")]


class LayerGroup(Spec):
    """Layers of one shape, wherever they stand in the model."""

    count: Annotated[int, Field(ge=1, le=MAX_LAYERS, description="Layers of this shape.")]
    mixer: Mixer | None = Field(default=None, description="Attention or a recurrent state, chosen by `kind`.")
    feed_forward: FeedForward | None = Field(default=None, description="A dense MLP or experts, chosen by `kind`.")
    side_matrices: Annotated[tuple[tuple[Size, Size], ...], Field(max_length=32)] = Field(
        default=(),
        description="[outputs, inputs] of any small matrices besides: 16-bit, and copied to every GPU.",
    )
    vector_parameters: Count | None = Field(
        default=None, description="Norms and biases in one layer; left out, one norm for each part."
    )
    storage: Frozen[str, WeightFormat] = Field(
        default_factory=FrozenDict,
        description="The checkpoint's quantised matrices, by role (experts) or by name (mlp.down).",
    )

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not (self.mixer or self.feed_forward):
            raise ValueError("a layer needs a mixer or a feed_forward part")
        names = [matrix.name for matrix in self.matrices(1)] if self.storage else []
        known = [*dict.fromkeys(name.partition(".")[0] for name in names), *names]
        for key in self.storage:
            if key not in known:
                raise ValueError(f"storage names {quoted(key)}, but these layers have {', '.join(known)}")
        return self

    @property
    def blocks(self) -> int:
        """The mixer and the feed-forward part, or only one of them."""
        return 2 if self.mixer and self.feed_forward else 1

    def matrices(self, hidden: int) -> list[Matrix]:
        """Of one layer."""
        found = [matrix for part in (self.mixer, self.feed_forward) if part for matrix in part.matrices(hidden)]
        # Like a router, these steer the layer's work: they are small, and neither quantised nor sharded.
        return found + [
            Matrix(f"router.side_{n}", outputs, inputs, max_shards=1)
            for n, (outputs, inputs) in enumerate(self.side_matrices)
        ]

    def vectors(self, hidden: int) -> int:
        """Parameters of one layer that lie outside its matrices."""
        biases = self.feed_forward.bias_parameters(hidden) if isinstance(self.feed_forward, Experts) else 0
        if self.vector_parameters is not None:
            return biases + self.vector_parameters
        return biases + hidden * self.blocks


class HostTables(Spec):
    """Lookup tables that an engine can keep in host memory, since a token reads only a few rows."""

    rows: Count = Field(description="Of all the tables together.")
    width: Size = Field(description="Values in a row.")
    storage: WeightFormat = Field(default=usual_format("bf16"), description="Whatever the model's precision.")

    @property
    def parameters(self) -> int:
        return self.rows * self.width

    @property
    def stored_bytes(self) -> float:
        return self.rows * self.storage.matrix_bytes(1, self.width)


class Model(Entry):
    """A decoder-only language model."""

    hub_id: Name | None = Field(default=None, description="The Hugging Face checkpoint to launch.")
    hub_revision: Name | None = Field(default=None, description="Its branch, tag or commit; left out, main.")
    hidden_size: Size = Field(description="Width of the residual stream.")
    vocab_size: Size = Field(description="Rows of the token table.")
    max_context: Annotated[int, Field(ge=1, le=MAX_CONTEXT), BeforeValidator(parse_length)] | None = Field(
        default=None, description="The longest sequence, in tokens; left out, there is no limit."
    )
    tied_embeddings: bool = Field(default=False, description="The output head is the token table itself.")
    embedding_size: Size | None = Field(default=None, description="Width of the token table; left out, hidden_size.")
    layers: Annotated[
        tuple[LayerGroup, ...],
        Field(min_length=1, max_length=MAX_LAYERS, description="One group for each shape of layer."),
    ]
    other_parameters: Count | None = Field(
        default=None, description="Text parameters outside layers and embeddings; left out, a final norm."
    )
    host_tables: HostTables | None = Field(default=None, description="N-gram tables, apart from other_parameters.")
    tower_parameters: Count = Field(default=0, description="Vision and audio encoders, with their projectors.")
    mtp_layers: Annotated[int, Field(ge=0, le=16)] = Field(
        default=0, description="Multi-token prediction layers, which are loaded only to speculate."
    )
    mtp_layer: LayerGroup | None = Field(default=None, description="One of them, if it is unlike the model's own.")
    precision: Precision = Field(default="bf16", description="The checkpoint's own; if mixed, that of most weights.")
    head_storage: WeightFormat | None = Field(default=None, description="The output head's format, if quantised.")
    measured_weight_bytes: Count | None = Field(
        default=None,
        description="The weights' real size in the checkpoint's own precision; overrides the count.",
    )
    kv_precision: KvPrecision | None = Field(default=None, description="The cache that the checkpoint asks for.")
    inferred: Literal["layers", "weights"] | None = Field(
        default=None,
        description="What was inferred from an unknown architecture's tensors. With `weights`, its cache is unknown.",
    )
    caveats: tuple[Caveat, ...] = Field(default=(), max_length=20, description="What was left out or estimated.")

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.layer_count > MAX_LAYERS:
            raise FieldError(("layers",), f"{self.layer_count:,} layers are past the limit of {MAX_LAYERS:,}")
        if self.parameters > MAX_PARAMETERS:
            raise FieldError((), f"{self.parameters:.1e} parameters are past the limit of {MAX_PARAMETERS:.0e}")
        if self.caches and not any(cache.stored for _, cache in self.caches):
            raise FieldError(("layers",), "every attention has shares_cache, so there is no cache to share")
        # Under a bit a parameter, or over eight bytes, is a slip of the unit.
        measured = self.measured_weight_bytes
        if measured and not 1 / 8 <= measured / self.parameters <= 8:
            problem = f"{self.parameters:,} parameters cannot take {measured:,} bytes; give the size in bytes"
            raise FieldError(("measured_weight_bytes",), problem)
        return self

    def __repr__(self) -> str:
        size = f"{self.parameters / 1e9:,.2f}B parameters"
        return f"<Model {self.id}: {size}, {self.layer_count} layers, {self.kind}, {self.precision}>"

    __str__ = __repr__

    def replace(self, **changes: Any) -> "Model":
        """A validated copy with some fields changed. With another size or precision it is no longer the same
        checkpoint, so `hub_id`, a measured size and the list of quantised matrices go, unless given anew."""
        return self._with(changes).without_leftovers_of(self)

    def _with(self, changes: dict[str, Any]) -> "Model":
        return Model.model_validate({name: getattr(self, name) for name in Model.model_fields} | changes)

    def without_leftovers_of(self, original: "Model") -> "Model":
        if (self.parameters, self.precision) == (original.parameters, original.precision):
            return self
        names = ["hub_id", "hub_revision", "measured_weight_bytes"]
        if self.precision != original.precision:
            names.append("head_storage")
        changes: dict[str, Any] = {name: None for name in names if getattr(self, name) == getattr(original, name)}
        same_storage = [group.storage for group in self.layers] == [group.storage for group in original.layers]
        if self.precision != original.precision and same_storage:
            changes["layers"] = [group.model_copy(update={"storage": FrozenDict()}) for group in self.layers]
        return self._with(changes)

    def to_dict(self) -> dict[str, Any]:
        """The entry as a catalog file holds it: plain data, without the keys that are at their defaults."""
        entry = self.model_dump(mode="json", exclude_defaults=True)
        groups = list(zip(self.layers, entry["layers"], strict=True))
        if self.mtp_layer:
            groups.append((self.mtp_layer, entry["mtp_layer"]))
        for group, written in groups:
            for key, part in (("mixer", group.mixer), ("feed_forward", group.feed_forward)):
                if part:
                    written[key] = {"kind": part.kind, **written[key]}
        return entry

    @cached_property
    def layer_count(self) -> int:
        return sum(group.count for group in self.layers)

    @cached_property
    def head(self) -> Matrix:
        """The output matrix. The token table has the same size, and is the same tensor when tied."""
        return Matrix("head.out", self.vocab_size, self.embedding_size or self.hidden_size)

    @cached_property
    def embedding_parameters(self) -> int:
        return self.head.parameters * (1 if self.tied_embeddings else 2)

    @cached_property
    def text_parameters(self) -> int:
        hidden = self.hidden_size
        in_layers = sum(
            group.count * (sum(matrix.parameters for matrix in group.matrices(hidden)) + group.vectors(hidden))
            for group in self.layers
        )
        other = hidden if self.other_parameters is None else self.other_parameters
        return in_layers + self.embedding_parameters + other + self.host_parameters

    @property
    def host_parameters(self) -> int:
        return self.host_tables.parameters if self.host_tables else 0

    @property
    def host_bytes(self) -> int:
        """The part of the weights that an engine can keep in host memory."""
        return round(self.host_tables.stored_bytes) if self.host_tables else 0

    @property
    def parameters(self) -> int:
        return self.text_parameters + self.tower_parameters

    @cached_property
    def active_parameters(self) -> int:
        """Text parameters less the experts that a token does not visit. Lookup tables count in full."""
        return self.text_parameters - sum(
            group.count * group.feed_forward.idle_parameters(self.hidden_size)
            for group in self.layers
            if group.feed_forward
        )

    @cached_property
    def experts(self) -> Experts | None:
        """The routed experts of the commonest kind of expert layer."""
        groups = sorted(self.layers, key=lambda group: -group.count)
        return next((g.feed_forward for g in groups if isinstance(g.feed_forward, Experts)), None)

    @cached_property
    def caches(self) -> tuple[tuple[int, Cache], ...]:
        """Each kind of cache, after the number of layers that have it."""
        return tuple((g.count, cache) for g in self.layers if g.mixer for cache in g.mixer.caches())

    @cached_property
    def state_bytes(self) -> int:
        """Recurrent state of one sequence."""
        return sum(group.count * group.mixer.state_bytes for group in self.layers if group.mixer)

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        """The types of layer that decide its speed."""
        has: dict[Feature, bool] = {
            "dense": self.experts is None,
            "moe": self.experts is not None,
            "latent": any(group.mixer and group.mixer.kind in _HEADLESS for group in self.layers),
            "window": any(cache.window < MAX_CONTEXT for _, cache in self.caches),
            "sparse": any(cache.read_limit < MAX_CONTEXT for _, cache in self.caches),
            "recurrent": self.state_bytes > 0,
        }
        return tuple(feature for feature in has if has[feature])

    @cached_property
    def kind(self) -> str:
        """Its features as one label: `dense`, `moe`, `moe+latent`, `dense+window`, ..."""
        return "unknown" if self.inferred == "weights" else "+".join(self.features)

    def kv_cache_bytes(self, tokens: int) -> int:
        """What one request of this length keeps over all layers, at 16 bits. Recurrent state is apart."""
        values = 0.0
        for layers, cache in self.caches:
            if cache.stored:
                values += layers * cache.heads * cache.values * cache.entries(tokens)
        return round(2 * values)

    def declares_formats(self, precision: Precision) -> bool:
        """Whether the formats are the checkpoint's own, and not the usual ones of a precision."""
        return precision == self.precision and any(group.storage for group in self.layers)

    def stored_matrices(self, precision: Precision) -> Iterator[tuple[int, Matrix, WeightFormat]]:
        """Each layer matrix in its format, after the number of layers that have it.

        The checkpoint's own precision keeps its own list of quantised matrices. Any other applies to every
        layer matrix but the routers.
        """
        own_list = self.declares_formats(precision)
        wide = usual_format(precision if BITS[precision] == 16 else "bf16")
        for group in self.layers:
            for matrix in group.matrices(self.hidden_size):
                if own_list:
                    stored = group.storage.get(matrix.name) or group.storage.get(matrix.role, wide)
                else:
                    stored = wide if matrix.role == "router" else usual_format(precision)
                yield group.count, matrix, stored

    def head_format(self, precision: Precision) -> WeightFormat:
        if self.head_storage and precision == self.precision:
            return self.head_storage
        return usual_format("bf16")

    def weight_bytes(self, precision: Precision | None = None) -> int:
        """All the weights as stored, scales included; by default in the checkpoint's own precision."""
        precision = precision or self.precision
        if self.measured_weight_bytes and precision == self.precision:
            return self.measured_weight_bytes
        head = (1, self.head, self.head_format(precision))
        in_matrices, matrix_bytes = 0, 0.0
        for layers, matrix, stored in (*self.stored_matrices(precision), head):
            in_matrices += layers * matrix.parameters
            matrix_bytes += layers * matrix.copies * stored.matrix_bytes(matrix.outputs, matrix.inputs)
        return round(matrix_bytes + 2 * (self.parameters - in_matrices - self.host_parameters)) + self.host_bytes


def check_length(model: Model, tokens: int, what: str) -> None:
    if model.max_context and tokens > model.max_context:
        raise GpuselError(
            f"{what} is {tokens:,}, beyond {model.id}'s limit of {model.max_context:,} tokens; shorten it, "
            "or raise max_context in a catalog entry if you extend the model"
        )


def check_speed_can_be_told(model: Model) -> None:
    if model.inferred == "weights":
        raise GpuselError(
            f"{model.id} has {rounded(model.weight_bytes() / GIB)} GiB of weights, but its layers and its cache cannot "
            "be told, so gpusel predicts no speed. `gpusel fit` gives the fewest GPUs that hold those weights; for "
            "more, describe its layers in a `catalog` file."
        )
