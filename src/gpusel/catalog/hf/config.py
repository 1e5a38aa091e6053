"""One section of a config, read key by key as its transformers class would read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from gpusel.errors import FieldError
from gpusel.specs.model import MAX_LAYERS
from gpusel.text import quoted
from gpusel.units import parse_count

MAX_SIZE = 2**24
MAX_ITEMS = 4 * MAX_LAYERS

T = TypeVar("T")


@dataclass(frozen=True)
class Config:
    """Every accessor checks its value, and fails with the key's place in the file."""

    data: Mapping[str, Any]
    path: tuple[str, ...] = ()
    defaults: Mapping[str, Any] = field(default_factory=dict)
    spellings: Mapping[str, list[str]] = field(default_factory=dict)  # other names for a key; they outrank it
    defaulted: dict[str, int] = field(default_factory=dict)  # the sizes that were taken from `defaults`

    def error(self, key: str, problem: str) -> FieldError:
        return FieldError((*self.path, self._spelt(key)), problem)

    def with_defaults(self, **defaults: Any) -> "Config":
        return replace(self, defaults={**self.defaults, **defaults})

    def overlaid(self, other: "Config") -> "Config":
        """With the keys of another section in place of its own."""
        return replace(self, data={**self.data, **other.data})

    def has(self, key: str) -> bool:
        """Whether the file itself gives it a value."""
        return self.data.get(self._spelt(key)) is not None

    def get(self, key: str) -> Any:
        """Unchecked. A null in the file stays None: only a missing key takes its default."""
        return self.data.get(self._spelt(key), self.defaults.get(key))

    def size(self, key: str, maximum: int = MAX_SIZE) -> int:
        return self.count(key, minimum=1, maximum=maximum)

    def count(self, key: str, minimum: int = 0, maximum: int = MAX_SIZE) -> int:
        value = self.get(key)
        stated = self._spelt(key) in self.data
        if value is None:
            raise self.error(key, "needs a number, not null" if stated else "this key is required")
        number = self._whole(key, value, minimum, maximum)
        if not stated and number:
            self.defaulted[key] = number
        return number

    def optional(self, key: str, maximum: int = MAX_SIZE) -> int | None:
        """A size that null or 0 switches off."""
        return None if self.get(key) is None else self.count(key, maximum=maximum) or None

    def flag(self, key: str) -> bool:
        value = self.get(key)
        if isinstance(value, str) and value.strip().lower() in ("true", "false"):
            return value.strip().lower() == "true"
        if value not in (None, True, False):
            raise self.error(key, f"should be true or false, not {quoted(value)}")
        return bool(value)

    def text(self, key: str) -> str:
        value = self.get(key)
        if not isinstance(value, str | None):
            raise self.error(key, f"should be text, not {quoted(value)}")
        return (value or "").strip()

    def items(self, key: str) -> list[Any]:
        value = self.get(key)
        if isinstance(value, str) and key.endswith("_pattern"):  # a letter for each layer
            return list(value.strip())
        if isinstance(value, str) and key.endswith("_enum"):  # numbers between commas
            return [item for item in value.split(",") if item.strip()]
        if not isinstance(value, list | None):
            raise self.error(key, f"should be a list, not {quoted(value)}")
        return value or []

    def counts(self, key: str, minimum: int = 0, maximum: int = MAX_SIZE) -> list[int]:
        return [self._whole(key, item, minimum, maximum) for item in self._few(key, self.items(key))]

    def texts(self, key: str) -> list[str]:
        found = [self.get(key)] if isinstance(self.get(key), str) else self.items(key)
        if not all(isinstance(item, str) for item in found):
            raise self.error(key, "should be a list of names")
        return found

    def section(self, key: str) -> "Config":
        """Empty if it is missing or null."""
        value = self.get(key)
        if not isinstance(value, dict | None):
            raise self.error(key, f"should be an object in braces, not {quoted(value)}")
        return Config(value or {}, (*self.path, key))

    def sections(self, key: str) -> dict[str, "Config"]:
        """The sections inside a section, by name."""
        outer = self.section(key)
        return {name: outer.section(name) for name in self._few(key, list(outer.data))}

    def choice(self, key: str, name: object, choices: Mapping[Any, T]) -> T:
        if not isinstance(name, str | int) or name not in choices:
            known = ", ".join(map(str, choices))
            raise self.error(key, f"gpusel cannot count {quoted(name)}; here it knows {known}")
        return choices[name]

    def per_layer(self, key: str, choices: Mapping[Any, T], spare: bool = False) -> list[T] | None:
        """A list with an item for each layer. `spare` allows more, as for multi-token prediction."""
        listed, layers = self.items(key), self.layers
        if listed and (len(listed) < layers or (len(listed) > layers and not spare)):
            raise self.error(key, f"lists {len(listed):,} layers, but num_hidden_layers is {layers}")
        return [self.choice(key, name, choices) for name in listed[:layers]] or None

    @property
    def hidden(self) -> int:
        return self.size("hidden_size")

    @property
    def layers(self) -> int:
        return self.size("num_hidden_layers", maximum=MAX_LAYERS)

    def _few(self, key: str, items: list[T]) -> list[T]:
        if len(items) > MAX_ITEMS:
            raise self.error(key, f"has more than the limit of {MAX_ITEMS:,} items")
        return items

    def _spelt(self, key: str) -> str:
        return next((name for name in self.spellings.get(key, ()) if self.data.get(name) is not None), key)

    def _whole(self, key: str, value: object, minimum: int, maximum: int) -> int:
        try:
            number = parse_count(value)
        except ValueError:
            raise self.error(key, f"should be a whole number, not {quoted(value)}") from None
        if isinstance(value, str) and not value.strip().isdecimal():  # is 32k 32,000 or 32,768?
            raise self.error(key, f"should be a plain whole number, not {quoted(value)}")
        if not minimum <= number <= maximum:
            raise self.error(key, f"should be from {minimum} to the limit of {maximum:,}, not {quoted(value)}")
        return number
