"""The layers that draft tokens for speculative decoding."""

import math
from functools import lru_cache

from gpusel.engine.arrays import Values
from gpusel.engine.roots import largest_where
from gpusel.errors import FieldError
from gpusel.specs.base import FrozenDict
from gpusel.specs.deployment import USUAL_DRAFT_TOKENS, DeploymentRequest, Speculative
from gpusel.specs.feed_forward import Dense
from gpusel.specs.mixers import GroupedAttention, Mixer
from gpusel.specs.model import LayerGroup, Model
from gpusel.specs.precision import Precision
from gpusel.text import plural

# Assumed: an EAGLE-3 head is trained apart from its model, and its config is not read.
_EAGLE_WIDTH_FACTOR = 3  # of the hidden size
_EAGLE_HIDDEN_STATES = 3  # that it fuses


@lru_cache(maxsize=64)
def draft_model(model: Model, method: Speculative) -> Model | None:
    """The draft layers alone. They share the model's token table and head."""
    if method == "none":
        return None
    # A draft layer attends as the model's last layer with a KV cache does, but to every token.
    hidden, groups = model.hidden_size, list(reversed(model.layers))
    attending = next((group for group in groups if group.mixer and group.mixer.caches()), groups[0])
    mixer = attending.mixer
    if isinstance(mixer, GroupedAttention):
        mixer = mixer.model_copy(update={"shares_cache": False, "window": None})

    if method == "eagle3":
        layer = LayerGroup(
            count=1,
            mixer=mixer,
            feed_forward=Dense(width=_EAGLE_WIDTH_FACTOR * hidden),
            side_matrices=((hidden, _EAGLE_HIDDEN_STATES * hidden),),
        )
        return model.replace(layers=[layer], precision="bf16", tower_parameters=0, other_parameters=None)
    return model.replace(layers=[_mtp_layers(model, attending, mixer)], tower_parameters=0, other_parameters=None)


def _mtp_layers(model: Model, attending: LayerGroup, mixer: Mixer | None) -> LayerGroup:
    """As the model describes them, or else with its commonest feed-forward part, in the same formats."""
    hidden = model.hidden_size
    joining = (hidden, 2 * hidden)  # the last hidden state with the next token's embedding
    if model.mtp_layer:
        changes = {"count": model.mtp_layers, "side_matrices": (*model.mtp_layer.side_matrices, joining)}
        return model.mtp_layer.model_copy(update=changes)
    with_feed_forward = [group for group in reversed(model.layers) if group.feed_forward]
    feeding = max(with_feed_forward, key=lambda group: group.count, default=attending)
    layer = LayerGroup(count=model.mtp_layers, mixer=mixer, feed_forward=feeding.feed_forward, side_matrices=(joining,))
    names = {name for matrix in layer.matrices(hidden) for name in (matrix.name, matrix.role)}
    storage = {name: stored for name, stored in {**feeding.storage, **attending.storage}.items() if name in names}
    return layer.model_copy(update={"storage": FrozenDict(storage)})


def draft_precision(method: Speculative, precision: Precision) -> Precision:
    return "bf16" if method == "eagle3" else precision


def check_acceptance(request: DeploymentRequest) -> None:
    drafts, accepted = request.draft_tokens, request.accepted_tokens
    if drafts and accepted and accepted > drafts + 1:
        problem = f"{plural(drafts, 'draft')} and the model's own token make at most {drafts + 1} in a step"
        raise FieldError(("accepted_tokens",), f"{problem}, not {accepted:g}")


def accepted_tokens(acceptance: Values, draft_tokens: Values) -> Values:
    """Made in a step: the model's own token, and its drafts up to the first rejected one."""
    return (1 - acceptance ** (draft_tokens + 1)) / (1 - acceptance)


def acceptance_of(tokens: float, draft_tokens: int) -> float:
    """The chance for each draft that makes so many tokens in a step."""
    return largest_where(lambda chance: accepted_tokens(chance, draft_tokens) <= tokens, 1e-4, 1 - 1e-6, 1e-6)


def drafts_for(tokens: float | None) -> int:
    """Where only the tokens made in a step are known, the usual number of drafts, or as many as they need."""
    return max(USUAL_DRAFT_TOKENS, math.ceil((tokens or 1) - 1))
