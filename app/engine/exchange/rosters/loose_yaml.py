"""YAML as people type it: every value is text, and each part knows its line."""

import re
from dataclasses import dataclass, field

import yaml

from app.engine.errors import FileError
from app.engine.exchange.rosters.limits import MOST_BYTES, MOST_LEVELS, check_depth
from app.engine.exchange.rosters.phrases import key_of, plain

_MOST_VALUES = 200_000
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PAIR = re.compile(r"(?P<lead> *(?:- +)?)(?P<key>\w[\w \-]{0,30}):(?P<gap> *)(?P<value>.*)")
_QUOTED = re.compile(r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?: +#.*)?""")
_CLOSED_BRACKETS = re.compile(r"[\[{].*[\]}](?: +#.*)?")
_HEADINGS = ("warband", "hero", "group")


@dataclass
class Node:
    """Text, a list (`items`) or a mapping (`items` alternate between keys and values)."""

    line: int
    text: str = ""
    items: list["Node"] = field(default_factory=list)
    is_mapping: bool = False
    values: int = 1
    characters: int = 0
    depth: int = 0
    """These three count what aliases stand for."""

    def fields(self) -> dict[str, tuple[str, "Node"]]:
        """A mapping's keys as typed and its values, by folded key."""
        found: dict[str, tuple[str, Node]] = {}
        merged: dict[str, tuple[str, Node]] = {}
        pairs = zip(self.items[::2], self.items[1::2], strict=True) if self.is_mapping else ()
        for key, value in pairs:
            if key.text == "<<":
                for source in [value] if value.is_mapping else value.items:
                    merged = source.fields() | merged
                continue
            name = key_of(key.text)
            if name in found and found[name][1].flat() != value.flat():
                raise FileError(
                    f"Line {key.line}: “{plain(key.text)[:40]}” was already given on line "
                    f"{found[name][1].line}. Remove one, or begin a new warrior with a dash."
                )
            found[name] = plain(key.text), value
        return merged | found

    def flat(self, between: str = ", ") -> str:
        """Everything in it, as text."""
        if self.is_mapping:
            pairs = zip(self.items[::2], self.items[1::2], strict=True)
            return between.join(f"{key.flat()}: {value.flat()}" for key, value in pairs)
        return between.join(item.flat(between) for item in self.items) or self.text.strip()


def parse_yaml(text: str) -> Node:
    root = Node(1)
    open_nodes: list[tuple[Node, str | None]] = [(root, None)]
    anchors: dict[str | None, Node] = {}
    try:
        for event in yaml.parse(_mended(text), _LOADER):
            line = event.start_mark.line + 1 if event.start_mark else 1
            if isinstance(event, yaml.CollectionStartEvent):
                mapping = isinstance(event, yaml.MappingStartEvent)
                open_nodes.append((Node(line, is_mapping=mapping, depth=1), event.anchor))
                check_depth(len(open_nodes) - 1)
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                node, anchor = open_nodes.pop()
            elif isinstance(event, yaml.ScalarEvent):
                node, anchor = Node(line, event.value, characters=len(event.value)), event.anchor
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    raise FileError(f"Line {line}: the alias *{event.anchor} stands for nothing.")
                node, anchor = anchors[event.anchor], None
            else:
                continue
            anchors[anchor] = node
            _add(open_nodes[-1][0], node, line)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):
            check_depth(MOST_LEVELS + 1)
        raise FileError(_complaint(error, text)) from error
    except yaml.YAMLError as error:
        raise FileError("It holds a character that YAML does not allow.") from error
    documents = [node for node in root.items if node.items or node.text]
    if len(documents) > 1:
        raise FileError(f"Line {documents[1].line}: a second roster begins. Keep one to a file.")
    return documents[0] if documents else root


def _add(parent: Node, node: Node, line: int) -> None:
    parent.items.append(node)
    parent.values += node.values
    parent.characters += node.characters
    parent.depth = max(parent.depth, node.depth + 1)
    check_depth(node.depth)
    if parent.values > _MOST_VALUES or parent.characters > MOST_BYTES:
        raise FileError(
            f"Line {line}: with its aliases written out, the YAML passes the limit of "
            f"{_MOST_VALUES:,} values or 10 MB."
        )


def _complaint(error: yaml.MarkedYAMLError, text: str) -> str:
    mark = error.problem_mark or error.context_mark
    line = mark.line + 1 if mark else 1
    if line > text.rstrip().count("\n") + 1 or "end of stream" in str(error.problem):
        begun = error.context_mark.line + 1 if error.context_mark else line
        return f"It is cut short, or what begins on line {begun} is never closed."
    return f"Line {line}: the YAML cannot be read ({error.problem}). Check its indent and colon."


def _mended(text: str) -> str:
    """Quote the values whose meaning is plain, but which YAML would refuse or cut off."""
    lines = []
    block: int | None = None
    for line in text.replace("\u00a0", " ").split("\n"):
        line = line.expandtabs(2).rstrip()
        indent = len(line) - len(line.lstrip())
        if block is not None and (not line or indent > block):
            lines.append(line)
            continue
        block = None
        if pair := _PAIR.fullmatch(line):
            value = pair["value"]
            if re.fullmatch(r"[|>][-+\d]*(?: +#.*)?", value):
                block = len(pair["lead"])
            elif value and (pair["gap"] or not value.startswith("/")):
                heading = key_of(pair["key"]) in _HEADINGS
                line = f"{pair['lead']}{pair['key']}: {_value(value, heading)}"
        lines.append(line)
    return "\n".join(lines) + "\n"


def _value(value: str, heading: bool) -> str:
    if (value.startswith("#") and not heading) or _QUOTED.fullmatch(value):
        return value
    if re.match(r"&[\w-]+(?: |$)|\*[\w-]+$", value):
        return value
    if value[0] in "[{" and not heading:
        unfinished = value.count(value[0]) > value.count("]" if value[0] == "[" else "}")
        if unfinished or _CLOSED_BRACKETS.fullmatch(value):
            return value
    if value[0] in "\"'" and value.count(value[0]) == 1:
        return value
    words = value.partition(" #")[0].rstrip()
    if heading and not words.endswith(("]", ")")):
        # In "Ghoul #2 (Ghoul) [0XP]" the sign is part of the name.
        whole = re.match(r".*?[)\]](?= +#|$)", value)
        words = whole[0] if whole else words
    elif numbered := re.match(r"(?:[^#]|#\d)*#\d[^#]*", value):
        words = words if heading else numbered[0].rstrip()
    if re.search(r": |:$| #", words) or words[0] in "\"'[]{}*&!%@`|>?-,#":
        return "'" + words.replace("'", "''") + "'"
    return value
