"""What a phone typed, ticked or uploaded, as the arguments of a command or an address."""

import base64
from typing import Any, NamedTuple

import msgspec
from starlette.datastructures import FormData, UploadFile

from app.engine.service.forms import Field, FieldKind, Form
from app.engine.service.offers import Call
from app.engine.service.outcomes import Refusal


class _Declared(NamedTuple):
    """Each control has one of these beside it, so that the host need not remember the form."""

    name: str
    kind: str
    was: bool | int | str | tuple[str, ...]
    title: str


def text_in(posted: FormData, name: str) -> str:
    value = posted.get(name, "")
    return value if isinstance(value, str) else ""


def texts_in(posted: FormData, name: str) -> tuple[str, ...]:
    return tuple(each for each in posted.getlist(name) if isinstance(each, str))


def number_in(text: str, title: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise Refusal(f"{title}: give a whole number.") from None


def _entered(posted: FormData, field: _Declared) -> Any:
    name = f"={field.name}"
    if isinstance(upload := posted.get(name), UploadFile):
        data = base64.b64encode(upload.file.read()).decode()
        return {"file_name": upload.filename or "", "data": data}
    match field.kind:
        case FieldKind.TICK:
            return name in posted
        case FieldKind.NUMBER:
            return number_in(text_in(posted, name), field.title)
        case FieldKind.SEVERAL:
            ticked = texts_in(posted, name)
            same = isinstance(field.was, tuple) and set(field.was) == set(ticked)
            return field.was if same else ticked
    return text_in(posted, name).replace("\r\n", "\n")


def filled(args: dict[str, Any], posted: FormData, *, changes_only: bool) -> dict[str, Any]:
    declared = [msgspec.json.decode(each, type=_Declared) for each in texts_in(posted, "field")]
    fields = (Field(name=d.name, kind=FieldKind.TEXT, title="", value=d.was) for d in declared)
    form = Form(call=Call("", args), fields=tuple(fields), submit="", changes_only=changes_only)
    try:
        return form.filled({each.name: _entered(posted, each) for each in declared}).args
    except (AttributeError, TypeError) as error:
        raise msgspec.ValidationError("A field lies inside one that is no table") from error
