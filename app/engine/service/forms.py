"""A form asks for the arguments that a command lacks, and takes its fields from their types."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from typing import Any, TypeVar

import msgspec
import msgspec.inspect as shape

from app.engine.dice.questions import Option
from app.engine.service.commands import COMMANDS, Call
from app.engine.service.offers import Offer, Page
from app.engine.state import Value

Entered = bool | int | str | tuple[str, ...]
_LARGEST = 99_999
_Particular = TypeVar("_Particular", bound="Form")


class FieldKind(StrEnum):
    TICK = "tick"
    NUMBER = "number"
    TEXT = "text"
    PROSE = "prose"
    CHOICE = "choice"
    SEVERAL = "several"


class Field(Value, frozen=True, kw_only=True):
    name: str
    """An argument, or with dots a field inside one."""
    kind: FieldKind
    title: str
    value: Entered
    description: str = ""
    section: str = ""
    least: int = 0
    most: int = _LARGEST
    options: tuple[Option, ...] = ()


class Form(Page, frozen=True, kw_only=True):
    """Its offers are further buttons beside `submit`."""

    call: Call[Any]
    fields: tuple[Field, ...]
    submit: str
    changes_only: bool = False
    """Send only the fields that were changed, so that an edit made elsewhere meanwhile stands."""
    danger: bool = False
    tabs: bool = False
    """Show one section at a time."""

    def into(self, kind: type[_Particular], *more: Field, **own: Any) -> _Particular:
        """As a form of a more particular type, with `more` fields and that type's `own` parts."""
        parts = msgspec.structs.asdict(self.but(fields=(*self.fields, *more)))
        return kind(**parts, **own)

    def filled(self, entered: Mapping[str, Entered]) -> Call[Any]:
        args: dict[str, Any] = msgspec.to_builtins(self.call.args)
        for field in self.fields:
            value = entered.get(field.name, field.value)
            if self.changes_only and value == field.value:
                continue
            *outer, name = field.name.split(".")
            inside = args
            for each in outer:
                inside = inside.setdefault(each, {})
            inside[name] = value
        return Call(self.call.command, args)


@dataclass(frozen=True)
class Ask:
    """What a form adds to an argument's type. A struct stands for all of its titled fields."""

    name: str
    title: str = ""
    value: object = None
    """By default the call's, or else the argument's own default."""
    options: Iterable[Option] | None = None
    description: str = ""
    section: str = ""
    least: int | None = None
    most: int | None = None
    prose: bool = False


def form(
    call: Call[Any],
    title: str,
    asks: Iterable[Ask],
    *,
    submit: str,
    note: str = "",
    changes_only: bool = False,
    danger: bool = False,
    offers: tuple[Offer, ...] = (),
) -> Form:
    arguments = shape.type_info(COMMANDS.named(call.command).arguments)
    fields = tuple(
        field
        for ask in asks
        for field in _fields(ask, *_found(arguments, call.args, ask.name.split(".")))
    )
    return Form(
        title=title,
        note=note,
        offers=offers,
        call=call,
        fields=fields,
        submit=submit,
        changes_only=changes_only,
        danger=danger,
    )


def fields_of(value: msgspec.Struct, name: str, section: str = "") -> tuple[Field, ...]:
    """A struct's titled fields, for a command that takes only their changes, as a table."""
    return tuple(_fields(Ask(name, section=section), shape.type_info(type(value)), value))


def fields_in(value: msgspec.Struct, name: str, asks: Iterable[Ask]) -> tuple[Field, ...]:
    """The same for chosen fields, which need have no titles of their own."""
    kind = shape.type_info(type(value))
    return tuple(
        field
        for ask in asks
        for field in _fields(
            replace(ask, name=f"{name}.{ask.name}"), *_found(kind, value, ask.name.split("."))
        )
    )


def _bare(kind: shape.Type) -> tuple[shape.Type, Mapping[str, str]]:
    """Without its annotations and its "not given", and with the words that it was annotated by."""
    if isinstance(kind, shape.Metadata):
        inner, words = _bare(kind.type)
        return inner, {**words, **(kind.extra_json_schema or {})}
    if isinstance(kind, shape.UnionType):
        if any(isinstance(each, shape.StrType) for each in kind.types):
            return shape.StrType(), {}  # A price, say, may be a number or dice.
        return _bare(next(each for each in kind.types if not isinstance(each, shape.NoneType)))
    return kind, {}


def _found(kind: shape.Type, value: object, path: Sequence[str]) -> tuple[shape.Type, object]:
    for name in path:
        struct, _ = _bare(kind)
        assert isinstance(struct, shape.StructType)
        field = next(each for each in struct.fields if each.name == name)
        inner = value.get(name) if isinstance(value, dict) else getattr(value, name, None)
        kind, value = field.type, field.default if inner is None else inner
    return kind, value


def _fields(ask: Ask, annotated: shape.Type, given: object) -> Iterator[Field]:
    kind, words = _bare(annotated)
    value = given if ask.value is None else ask.value
    if isinstance(kind, shape.StructType):
        for each in kind.fields:
            if "title" in _bare(each.type)[1]:
                inner = Ask(f"{ask.name}.{each.name}", section=ask.section)
                yield from _fields(inner, *_found(kind, value, [each.name]))
        return
    ask = replace(
        ask,
        title=ask.title or words.get("title", ""),
        description=ask.description or words.get("description", ""),
    )
    if field := _field(ask, kind, value.value if isinstance(value, Enum) else value):
        yield field


def _field(ask: Ask, kind: shape.Type, value: object) -> Field | None:
    """None for a type that no one control can edit."""
    several = isinstance(kind, shape.CollectionType)
    inner = _bare(kind.item_type)[0] if isinstance(kind, shape.CollectionType) else kind
    options = _options_of(inner) if ask.options is None else tuple(ask.options)
    field = Field(
        name=ask.name,
        kind=FieldKind.PROSE if ask.prose else FieldKind.TEXT,
        title=ask.title,
        value=str(value) if isinstance(value, str | int) else "",
        description=ask.description,
        section=ask.section,
        options=options,
    )
    if several and (options or ask.options is not None):
        ticked = tuple(map(str, value)) if isinstance(value, Iterable) else ()
        return field.but(kind=FieldKind.SEVERAL, value=ticked)
    if options:
        offered = any(option.id == value for option in options)
        return field.but(kind=FieldKind.CHOICE, value=value if offered else options[0].id)
    if isinstance(kind, shape.BoolType):
        return field.but(kind=FieldKind.TICK, value=value is True)
    if isinstance(kind, shape.IntType):
        least = next(each for each in (ask.least, kind.ge, 0) if each is not None)
        most = next(each for each in (ask.most, kind.le, _LARGEST) if each is not None)
        number = value if isinstance(value, int) else max(least, min(0, most))
        least, most = min(least, number), max(most, number)
        return field.but(kind=FieldKind.NUMBER, value=number, least=least, most=most)
    return field if isinstance(kind, shape.StrType) else None


def _options_of(kind: shape.Type) -> tuple[Option, ...]:
    if isinstance(kind, shape.EnumType):
        return tuple(Option(m.value, m.name.replace("_", " ").capitalize()) for m in kind.cls)
    if isinstance(kind, shape.LiteralType):
        return tuple(Option(str(v), str(v).replace("-", " ").capitalize()) for v in kind.values)
    return ()
