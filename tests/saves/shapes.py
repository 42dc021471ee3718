"""The shape of everything that a campaign file stores, free of Python's names."""

import msgspec
import msgspec.inspect as shape

from app.engine.content.library import RULE_FILES
from app.engine.content.lists import WarbandList
from app.engine.events import Event
from app.engine.exchange.rosters.matching import OTHER_NAMES
from app.engine.state import Record
from app.engine.store.kinds import every_kind


def stored_shapes():
    """By tag. A campaign also stores its own copy of each rule file."""
    kinds = {
        f"{base.__name__.lower()} {tag}": kind
        for base in (Record, Event)
        for kind in every_kind(base)
        if kind.__module__.startswith("app.") and (tag := kind.__struct_config__.tag).islower()
    }
    files = {name: file.kind for name, file in RULE_FILES.items() if file.kind is not WarbandList}
    del files[OTHER_NAMES.name]  # Read while importing a roster, and never stored.
    kinds |= {f"rules {name}": kind for name, kind in (files | {"list": WarbandList}).items()}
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
            return {f.encode_name: _field(kind, f, f"{path}.{f.name}", seen) for f in kind.fields}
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
    return type(kind).__name__.removesuffix("Type").lower()


def _field(owner, field, path, seen):
    """A default matters only where it is left out of the file."""
    inner = _shape(field.type, path, seen)
    if owner.cls.__struct_config__.omit_defaults and field.default is not msgspec.NODEFAULT:
        return {"is": inner, "default": field.default}
    return inner
