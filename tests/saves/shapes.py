"""The shape of everything that a campaign file stores, free of Python's names."""

import sys
from functools import cache
from typing import get_origin

import msgspec
import msgspec.inspect as shape

from app.engine.content.library import RULE_FILES
from app.engine.content.lists import WarbandList
from app.engine.events import Event
from app.engine.exchange.rosters.matching import OTHER_NAMES
from app.engine.state import Record
from app.engine.store.kinds import every_kind


def stored_kinds():
    """By tag. A campaign also stores its own copy of each rule file."""
    kinds = {
        f"{base.__name__.lower()} {tag}": kind
        for base in (Record, Event)
        for kind in every_kind(base)
        if kind.__module__.startswith("app.") and (tag := kind.__struct_config__.tag).islower()
    }
    files = {name: file.kind for name, file in RULE_FILES.items() if file.kind is not WarbandList}
    del files[OTHER_NAMES.name]  # Read while importing a roster, and never stored.
    return kinds | {f"rules {name}": kind for name, kind in (files | {"list": WarbandList}).items()}


def shapes_of(kinds):
    nested = {}
    shapes = {name: _shape(shape.type_info(kinds[name]), name, nested) for name in sorted(kinds)}
    return msgspec.json.decode(msgspec.json.encode(shapes))


def _shape(kind, path, seen):
    """A struct or enum is spelt out where it first appears, and named by that place later."""
    match kind:
        case shape.Metadata():
            return _shape(kind.type, path, seen)
        case shape.StructType() | shape.EnumType() if seen.setdefault(kind.cls, path) != path:
            return f"as {seen[kind.cls]}"
        case shape.StructType():
            fields = (*_tag_field(kind).values(), *kind.fields)
            return {f.encode_name: _field(kind, f, f"{path}.{f.name}", seen) for f in fields}
        case shape.EnumType():
            return [member.value for member in kind.cls]
        case shape.LiteralType():
            return list(kind.values)
        case shape.UnionType():
            return {"either": [_shape(each, path, seen) for each in kind.types]}
        case shape.TupleType():
            return {"row": [_shape(t, f"{path}.{i}", seen) for i, t in enumerate(kind.item_types)]}
        case shape.CollectionType():
            return {"many": _shape(kind.item_type, path, seen)}
        case shape.DictType():
            return {"table": _shape(kind.value_type, path, seen)}
    return _plain(kind)


def _config(kind):
    return (get_origin(kind.cls) or kind.cls).__struct_config__


def _plain(kind):
    return type(kind).__name__.removesuffix("Type").lower()


def _field(owner, field, path, seen):
    """A default matters only where it is left out of the file."""
    inner = _shape(field.type, path, seen)
    if _config(owner).omit_defaults and field.default is not msgspec.NODEFAULT:
        return {"is": inner, "default": field.default}
    return inner


_WRAPPERS = ("either", "row", "many", "table")


def misreadings(shapes, kinds):
    """By name, why something stored in these shapes would not be read the same by these kinds."""
    places = {}
    for name, old in shapes.items():
        _note_places(old, name, places)
    now = dict(zip(kinds, shape.multi_type_info(kinds.values()), strict=True))
    met = {}
    # Effects hold effects, so the walk goes through every kind of them before it turns back.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 3000))

    def of(old, kind):
        pair = old if isinstance(old, str) else id(old), id(kind)
        if pair not in met:
            met[pair] = []  # A kind may hold itself.
            met[pair] = sorted(set(_faults(old, kind, places, of)))
        return met[pair]

    found = {
        name: [name + fault for fault in (of(old, now[name]) if name in now else [" is gone"])]
        for name, old in shapes.items()
    }
    return {name: faults for name, faults in found.items() if faults}


def _form(old):
    if isinstance(old, dict):
        return next(iter(old)) if len(old) == 1 and next(iter(old)) in _WRAPPERS else "struct"
    return "values" if isinstance(old, list) else old


def _split(field):
    """A field's shape, and the default that was left out of the file."""
    if isinstance(field, dict) and field.keys() == {"is", "default"}:
        return field["is"], field["default"]
    return field, msgspec.NODEFAULT


def _place(path):
    """A place is named by Python's name for a field, and a shape by the file's."""
    return path.replace("-", "").replace("_", "")


def _note_places(old, path, places):
    form = _form(old)
    if form in ("struct", "values"):
        places.setdefault(_place(path), []).append(old)
    if form == "struct":
        inside = [(_split(field)[0], f"{path}.{name}") for name, field in old.items()]
    elif form == "row":
        inside = [(each, f"{path}.{i}") for i, each in enumerate(old[form])]
    elif form == "either":
        inside = [(each, path) for each in old[form]]
    else:
        inside = [(old[form], path)] if form in _WRAPPERS else []
    for each, place in inside:
        _note_places(each, place, places)


def _faults(old, kind, places, of):
    form = _form(old)
    if form.startswith("as "):
        return min((of(each, kind) for each in places[_place(form[3:])]), key=len)
    if form == "either":
        return [fault for each in old[form] for fault in of(each, kind)]
    match form, kind:
        case _, shape.Metadata():
            return of(old, kind.type)
        case _, shape.UnionType():
            return min((of(old, each) for each in kind.types), key=len)
        case "struct", shape.StructType():
            return _field_faults(old, kind, of)
        case "values", shape.EnumType() | shape.LiteralType():
            return [f" has lost {value!r}" for value in old if value not in _shape(kind, "", {})]
        case "values", shape.StrType() if all(isinstance(value, str) for value in old):
            return []
        case "row", shape.TupleType() if len(old[form]) == len(kind.item_types):
            return [f for pair in zip(old[form], kind.item_types, strict=True) for f in of(*pair)]
        case "many", shape.CollectionType():
            return of(old[form], kind.item_type)
        case "table", shape.DictType():
            return of(old[form], kind.value_type)
    return [] if old == _plain(kind) else [" is of another type"]


def _field_faults(old, kind, of):
    fields = {field.encode_name: field for field in kind.fields} | _tag_field(kind)
    for name, field in fields.items():
        if field.required and name not in old:
            yield f".{name} is new, and has no default"
    for name, stored in old.items():
        inner, default = _split(stored)
        if name not in fields:
            yield f".{name} is gone"
            continue
        yield from (f".{name}{fault}" for fault in of(inner, fields[name].type))
        if default is not msgspec.NODEFAULT and default != _default(fields[name]):
            yield f".{name} has another default"


def _tag_field(kind):
    """The tag tells the members of a union apart. Format 1's shapes do not give it."""
    return _tag_as_field(kind.tag_field, kind.tag) if kind.tag else {}


@cache
def _tag_as_field(name, tag):
    return {name: shape.Field(name, name, shape.LiteralType((tag,)), required=False)}


def _default(field):
    if field.default is msgspec.NODEFAULT:
        return field.default
    return msgspec.json.decode(msgspec.json.encode(field.default))
