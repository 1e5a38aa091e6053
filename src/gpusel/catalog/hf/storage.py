"""Applies a checkpoint's quantisation to each matrix, and groups the layers that end up alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from gpusel.catalog.hf.blocks import Layer
from gpusel.catalog.hf.match_budget import MatchBudget
from gpusel.catalog.hf.module_names import ModuleNames
from gpusel.catalog.hf.patterns import Patterns
from gpusel.catalog.hf.schemes import FormatRule, Scheme
from gpusel.specs.model import LayerGroup
from gpusel.specs.parts import Matrix
from gpusel.specs.precision import Precision, WeightFormat, usual_format

Stored = tuple[tuple[str, WeightFormat], ...]

# Published checkpoints keep these and the routers wide, and seldom say so.
_ALWAYS_WIDE = ("indexer.weights", "indexer.pool", "attention.pool")


def _merged(rules: list[FormatRule]) -> Iterator[FormatRule]:
    """Neighbours that agree become one rule, since some tools write a rule for every module."""
    for (everywhere, stored), alike in groupby(rules, key=lambda rule: (rule.modules is None, rule.stored)):
        yield FormatRule(None if everywhere else [name for rule in alike for name in rule.modules or ()], stored)


class Storage:
    def __init__(self, scheme: Scheme, names: ModuleNames) -> None:
        self.budget = MatchBudget()
        self.names = names
        self.covers_head = scheme.covers_head
        self.everywhere = any(rule.modules is None for rule in scheme.rules)
        self.skipped = [name for rule in scheme.rules if not rule.stored for name in rule.modules or ()]
        self.rules = [
            (None if modules is None else Patterns(modules, self.budget, scheme.substrings), stored)
            for modules, stored in _merged(scheme.rules)
            if modules != []
        ]

    def _format(self, spellings: list[str], by_default: bool = True) -> WeightFormat | None:
        for patterns, stored in self.rules:
            applies = any(map(patterns.match, spellings)) if patterns else by_default
            if applies:
                return stored
        return None

    def head(self) -> WeightFormat | None:
        return self._format(self.names.head, self.covers_head)

    def reaches_towers(self) -> bool:
        """Whether it covers every linear layer, and skips nothing that sounds like a tower."""
        return self.everywhere and not any("vis" in name for name in self.skipped)

    def of_layer(self, matrices: list[Matrix], index: int) -> Stored:
        """By role where a role's matrices agree, and otherwise by name."""
        latent = any(matrix.name == "attention.q_down" for matrix in matrices)
        roles: dict[str, dict[str, WeightFormat | None]] = {}
        for matrix in matrices:
            wide = matrix.role == "router" or matrix.name in _ALWAYS_WIDE
            spellings = [] if wide else self.names.of(matrix, index, latent)
            stored = self._format(spellings) if spellings else None
            roles.setdefault(matrix.role, {})[matrix.name] = stored
        found: dict[str, WeightFormat | None] = {}
        for role, formats in roles.items():
            first, *rest = formats.values()
            found |= {role: first} if all(other is first for other in rest) else formats
        return tuple((key, stored) for key, stored in found.items() if stored)


def layer_group(layer: Layer, hidden: int, count: int = 1, stored: Stored = ()) -> LayerGroup:
    usual_vectors = 2 * hidden if layer.mixer and layer.feed_forward else hidden
    return LayerGroup(
        count=count,
        mixer=layer.mixer,
        feed_forward=layer.feed_forward,
        side_matrices=layer.side_matrices,
        vector_parameters=None if layer.vectors == usual_vectors else layer.vectors,
        storage=dict(stored),
    )


def layer_groups(layers: Sequence[Layer], hidden: int, storage: Storage | None) -> list[LayerGroup]:
    """In order of first appearance."""
    matrices = {layer: layer_group(layer, hidden).matrices(hidden) for layer in set(layers)} if storage else {}
    alike = Counter(
        (layer, storage.of_layer(matrices[layer], index) if storage else ()) for index, layer in enumerate(layers)
    )
    return [layer_group(layer, hidden, count, stored) for (layer, stored), count in alike.items()]


def mtp_group(layer: Layer, index: int, hidden: int, storage: Storage | None) -> LayerGroup:
    """It names its 16-bit matrices too, since a list with nothing in it would mean the model's own precision."""
    if storage is None:
        return layer_group(layer, hidden)
    matrices = layer_group(layer, hidden).matrices(hidden)
    wide = {matrix.role: usual_format("bf16") for matrix in matrices}
    return layer_group(layer, hidden, stored=tuple((wide | dict(storage.of_layer(matrices, index))).items()))


def main_precision(groups: list[LayerGroup], hidden: int) -> Precision | None:
    """That of most of the quantised weights, if there are any."""
    weights: Counter[Precision] = Counter()
    for group in groups:
        for matrix in group.matrices(hidden):
            if stored := group.storage.get(matrix.name) or group.storage.get(matrix.role):
                weights[stored.precision] += group.count * matrix.parameters
    return weights.most_common(1)[0][0] if weights else None
