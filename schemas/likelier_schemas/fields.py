"""Strict fields: nothing is coerced, and every message reads "code: how to mend it".

A field is required unless it has a `default` or is `optional`.
"""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, TypedDict, Unpack

from marshmallow import Schema, ValidationError, fields, missing

_MOST_ERRORS = 100


class Options(TypedDict, total=False):
    default: Any
    optional: bool
    nullable: bool
    # The name under which the contract defines this field's type once.
    component: str


def invalid(code: str, detail: str) -> ValidationError:
    return ValidationError(f"{code}: {detail}")


def nearest(text: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    close = get_close_matches(text[:100].lower(), choices, 1)
    return (
        f'Did you mean "{close[0]}"?' if close else f"Choose from: {', '.join(choices) or 'none'}."
    )


class Object(Schema):
    def read(self, value: Any) -> dict[str, Any]:
        """As `load`, but a misspelt field is reported alone, with the likely spelling."""
        if type(value) is not dict:
            raise invalid("invalid_type", "Write a JSON object here.")
        if not value.keys() <= self.fields.keys():
            unknown = [key for key in value if key not in self.fields][:_MOST_ERRORS]
            advice = {key: nearest(key, self.fields) for key in unknown}
            raise ValidationError(
                {k: [f"unknown_field: No such field. {a}"] for k, a in advice.items()}
            )
        sent, defaults = _narrowed(type(self), frozenset(value))
        loaded: dict[str, Any] = defaults | sent.load(value)
        return loaded


@lru_cache(maxsize=512)
def _narrowed(schema: type[Object], keys: frozenset[str]) -> tuple[Object, dict[str, Any]]:
    """A schema of only the fields that were sent or are required, since each field costs time."""
    declared = schema._declared_fields
    defaults = {k: f.load_default for k, f in declared.items() if f.load_default is not missing}
    return schema(only=[k for k, f in declared.items() if k in keys or f.required]), defaults


class Field(fields.Field[Any]):
    """Any JSON value. Subclasses narrow it, and say how in `json_schema`."""

    default_error_messages = {  # noqa: RUF012
        "required": "required: This field is required. Add it.",
        "null": "invalid_type: This cannot be null. Give it a value, or leave it out.",
    }
    # The Python types of the JSON values that it takes.
    types: tuple[type, ...] = (object,)
    expected = "a value"

    def __init__(self, description: str = "", **options: Unpack[Options]) -> None:
        default = options.get("default", missing)
        super().__init__(
            required=default is missing and not options.get("optional"),
            load_default=default,
            allow_none=options.get("nullable", False),
        )
        self.description, self.component = description, options.get("component")

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        return self.read(value)

    def read(self, value: Any) -> Any:
        if type(value) not in self.types and object not in self.types:
            raise invalid("invalid_type", f"Write {self.expected} here.")
        return self.check(value)

    def check(self, value: Any) -> Any:
        return value

    def json_schema(self, describe: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        """`describe` gives the JSON Schema of an inner field or object."""
        return {}


class Number(Field):
    types = (float, int)
    expected, json_type = "a number", "number"

    def __init__(
        self,
        description: str = "",
        least: float | None = None,
        most: float | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(description, **options)
        self.least, self.most = least, most

    def check(self, value: float) -> float:
        if self.least is not None and value < self.least:
            raise invalid("out_of_range", f"Write at least {self.least:.15g}.")
        if self.most is not None and value > self.most:
            raise invalid("out_of_range", f"Write at most {self.most:.15g}.")
        return value

    def json_schema(self, describe: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        limits = {"minimum": self.least, "maximum": self.most}
        return {"type": self.json_type} | {k: v for k, v in limits.items() if v is not None}


class Share(Number):
    def __init__(self, description: str = "", **options: Unpack[Options]) -> None:
        super().__init__(description, 0, 1, **options)


class Integer(Number):
    expected, json_type = "a whole number", "integer"

    def check(self, value: float) -> int:
        if value != int(value):
            raise invalid("invalid_type", "Write a whole number here.")
        return int(super().check(value))


class Flag(Field):
    types, expected = (bool,), "true or false"

    def json_schema(self, describe: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        return {"type": "boolean"}


class Text(Field):
    types, expected = (str,), "a string"

    def json_schema(self, describe: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        return {"type": "string"}


class Choice(Text):
    def __init__(
        self, choices: Iterable[str], description: str = "", **options: Unpack[Options]
    ) -> None:
        super().__init__(description, **options)
        self.choices = list(choices)

    def check(self, value: str) -> str:
        if value not in self.choices:
            raise invalid("invalid_choice", f"No such choice. {nearest(value, self.choices)}")
        return value

    def json_schema(self, describe: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        return {"type": "string", "enum": self.choices}


class Nested(Field):
    types, expected = (dict,), "an object"

    def __init__(
        self, schema: type[Object], description: str = "", **options: Unpack[Options]
    ) -> None:
        super().__init__(description, **options)
        self.schema = schema()

    def check(self, value: Any) -> Any:
        return self.schema.read(value)

    def json_schema(self, describe: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        return describe(self.schema)


def _each(inner: Field, entries: Iterable[tuple[Any, Any]]) -> list[Any]:
    loaded, errors = [], {}
    for key, value in entries:
        try:
            loaded.append(None if value is None and inner.allow_none else inner.read(value))
        except ValidationError as error:
            errors[key] = error.messages
            if len(errors) == _MOST_ERRORS:
                break
    if errors:
        raise ValidationError(errors)
    return loaded


class List(Field):
    """`is_sound` passes a plainly valid list in bulk; any other is read item by item."""

    types, expected = (list,), "a list, even for one item,"

    def __init__(
        self,
        inner: Field,
        description: str = "",
        least: int = 0,
        most: int | None = None,
        is_sound: Callable[[list[Any]], bool] | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(description, **options)
        self.inner, self.least, self.most, self.is_sound = inner, least, most, is_sound

    def check(self, value: list[Any]) -> list[Any]:
        if len(value) < self.least:
            raise invalid("too_few", f"List at least {self.least}.")
        if self.most is not None and len(value) > self.most:
            raise invalid("too_large", f"List at most {self.most:,}.")
        if self.is_sound is None:
            return _each(self.inner, enumerate(value))
        if not self.is_sound(value):
            unsound = ((place, v) for place, v in enumerate(value) if not self.is_sound([v]))
            _each(self.inner, unsound)
        return value

    def json_schema(self, describe: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        limits = {"minItems": self.least, "maxItems": self.most}
        schema = {"type": "array", "items": describe(self.inner)}
        return schema | {key: limit for key, limit in limits.items() if limit}


class Pair(List):
    def __init__(self, inner: Field, description: str = "", **options: Unpack[Options]) -> None:
        super().__init__(inner, description, 2, 2, **options)


class Map(Field):
    """An object whose keys are the caller's names."""

    types, expected = (dict,), "an object"

    def __init__(self, inner: Field, description: str = "", **options: Unpack[Options]) -> None:
        super().__init__(description, **options)
        self.inner = inner

    def check(self, value: dict[str, Any]) -> dict[str, Any]:
        if isinstance(self.inner, ReadLater):
            return value
        return dict(zip(value, _each(self.inner, value.items()), strict=True))

    def json_schema(self, describe: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        return {"type": "object", "additionalProperties": describe(self.inner)}


class Either(Field):
    """The first alternative that takes the value's JSON type."""

    def __init__(
        self, alternatives: list[Field], description: str = "", **options: Unpack[Options]
    ) -> None:
        super().__init__(description, **options)
        self.alternatives = alternatives
        self.expected = " or ".join(dict.fromkeys(field.expected for field in alternatives))
        self._by_type = {kind: field for field in alternatives[::-1] for kind in field.types}
        self.types = tuple(self._by_type)

    def check(self, value: Any) -> Any:
        return self._by_type[type(value)].check(value)

    def json_schema(self, describe: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        return {"anyOf": [describe(field) for field in self.alternatives]}


class ReadLater(Field):
    """Documented here, and checked by the operation, which can do so in bulk or case by case."""

    def __init__(self, shape: Field, description: str = "", **options: Unpack[Options]) -> None:
        super().__init__(description, **options)
        self.shape = shape

    def json_schema(self, describe: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        return describe(self.shape)


class Named(Field):
    """An object whose `name` picks its schema, or the bare name for an object of defaults."""

    types, expected = (str, dict), "a name, or an object with a name,"

    def __init__(
        self, schemas: Iterable[type[Object]], description: str = "", **options: Unpack[Options]
    ) -> None:
        super().__init__(description, **options)
        objects = [schema() for schema in schemas]
        self.schemas: Mapping[str, Object] = {
            name: schema for schema in objects for name in _names(schema)
        }
        self._names, self._objects = Choice(self.schemas), objects
        self._bare = {
            name: schema.read({"name": name})
            for name, schema in self.schemas.items()
            if not schema.validate({"name": name})
        }

    def check(self, value: str | dict[str, Any]) -> dict[str, Any]:
        if isinstance(value, str):
            if self._names.check(value) in self._bare:
                return self._bare[value]
            value = {"name": value}
        try:
            name = self._names.deserialize(value.get("name", missing))
        except ValidationError as error:
            raise ValidationError({"name": error.messages}) from None
        return self.schemas[name].read(value)

    def json_schema(self, describe: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        return {"anyOf": [describe(Choice(self._bare)), *map(describe, self._objects)]}


def _names(schema: Object) -> list[str]:
    field = schema.fields["name"]
    assert isinstance(field, Choice)
    return field.choices
