"""What all specs share: they are frozen, finite and strict about keys, and they fail with our own error."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NoReturn, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)

from gpusel.errors import FieldError, MissingKeyError
from gpusel.text import quoted
from gpusel.units import parse_count, parse_length, parse_number

K = TypeVar("K")
V = TypeVar("V")


class FrozenDict(dict[K, V]):
    """Specs are cached and shared between questions, so their mappings must not change either."""

    def _refuse(self, *_args: object, **_kwargs: object) -> NoReturn:
        raise TypeError("this mapping is read-only; use replace() to get a changed copy")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[K, V]]]:
        return FrozenDict, (dict(self),)


def _plain_text(text: str) -> str:
    if not text.isprintable():
        raise ValueError("must be one line, without control characters")
    return text


Frozen = Annotated[Mapping[K, V], AfterValidator(FrozenDict)]
Name = Annotated[str, Field(min_length=1, max_length=200, coerce_numbers_to_str=True), AfterValidator(_plain_text)]
Positive = Annotated[float, Field(gt=0, le=1e9), BeforeValidator(parse_number)]
Size = Annotated[int, Field(ge=1, le=2**24), BeforeValidator(parse_length)]
Count = Annotated[int, Field(ge=0, le=10**14), BeforeValidator(parse_count)]


class Spec(BaseModel):
    # defer_build: a command pays only for the schemas that it uses.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Entry(Spec):
    """A catalog entry, which users also build and vary in Python."""

    id: Name
    aliases: tuple[Name, ...] = ()

    @model_validator(mode="wrap")
    @classmethod
    def _fail_as_gpusel(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return handler(data)
        except ValidationError as error:
            raise first_problem(error, cls, data) from None

    def __hash__(self) -> int:
        # Entries key the engine's caches. Equality still compares every field.
        return hash(self.id)


def first_problem(error: ValidationError, spec: type[BaseModel], data: object) -> FieldError:
    """The most useful of pydantic's complaints: a misspelt key explains the missing one."""
    found = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    path = _keys_in(data, found["loc"], keep_last=found["type"] == "missing")
    if found["type"] == "extra_forbidden":
        return FieldError(path, unknown_key(str(path[-1]), _all_keys(spec)))
    if found["type"] == "missing":
        return MissingKeyError(path, "this key is required")
    if found["type"] == "value_error":
        return FieldError(path, str(found["ctx"]["error"]))
    return FieldError(path, f"{found['msg'].removeprefix('Input ')}, not {quoted(found['input'])}")


def unknown_key(key: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    near = get_close_matches(key[:100].lower(), [name for name in known if name != key], n=1)
    return "unknown key" + (f"; did you mean {near[0]}?" if near else "")


def _all_keys(spec: type[BaseModel]) -> set[str]:
    schema = spec.model_json_schema()
    return {key for part in [schema, *schema.get("$defs", {}).values()] for key in part.get("properties", ())}


def _keys_in(data: Any, location: tuple[str | int, ...], keep_last: bool) -> tuple[str | int, ...]:
    """Drops the steps that pydantic adds for unions, which users never wrote."""
    path = []
    for key in location[:-1] if keep_last else location:
        in_list = isinstance(data, list | tuple) and isinstance(key, int) and key < len(data)
        if in_list or (isinstance(data, Mapping) and key in data):
            path.append(key)
            data = data[key]
    return (*path, location[-1]) if keep_last else tuple(path)
