"""YAML as people type it, as the library's nodes: every value is text, and knows its line."""

import re
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode
from yaml.composer import Composer

from app.engine.content.packs import MOST_BYTES, MOST_LEVELS
from app.engine.errors import FileError
from app.engine.exchange.rosters.limits import check_depth
from app.engine.exchange.rosters.phrases import folded_key, plain

_MOST_VALUES = 200_000
_PAIR = re.compile(r"(?P<lead> *(?:- +)?)(?P<key>\w[\w \-]{0,30}):(?P<gap> *)(?P<value>.*)")
_QUOTED = re.compile(r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?: +#.*)?""")
_CLOSED_BRACKETS = re.compile(r"[\[{].*[\]}](?: +#.*)?")
_HEADINGS = ("warband", "hero", "group")


class _Loader(Composer, yaml.CBaseLoader):
    """The fast parser, under a composer that counts what aliases stand for."""

    def __init__(self, text: str) -> None:
        yaml.CBaseLoader.__init__(self, text)
        Composer.__init__(self)
        self._depth = 0
        self._sizes: dict[Node, tuple[int, int, int]] = {}
        """Each finished node's values, characters and levels."""

    def compose_node(self, parent: Node | None, index: Any) -> Node:
        self._depth += 1
        check_depth(self._depth - 1)
        event: Any = self.peek_event()
        if isinstance(event, yaml.AliasEvent):
            if self.anchors.get(event.anchor) not in self._sizes:
                line = line_of(event)
                raise FileError(f"Line {line}: the alias *{event.anchor} stands for nothing.")
        elif event.anchor:
            self.anchors.pop(event.anchor, None)
        node = super().compose_node(parent, index)
        assert node is not None
        self._depth -= 1
        if node not in self._sizes:
            self._measure(node)
        return node

    def _measure(self, node: Node) -> None:
        inner = [self._sizes[each] for each in _inside(node)]
        values, characters, levels = zip((1, 0, 0), *inner, strict=True)
        own = len(node.value) if isinstance(node, ScalarNode) else 0
        self._sizes[node] = size = sum(values), sum(characters) + own, max(levels) + 1
        check_depth(size[2] - 1)
        if size[0] > _MOST_VALUES or size[1] > MOST_BYTES:
            raise FileError(
                f"Line {line_of(node)}: with its aliases written out, the YAML passes the limit "
                f"of {_MOST_VALUES:,} values or 10 MB."
            )


def _inside(node: Node) -> list[Node]:
    if isinstance(node, MappingNode):
        return [each for pair in node.value for each in pair]
    return [] if isinstance(node, ScalarNode) else list(node.value)


def line_of(node: Node | yaml.Event) -> int:
    return int(node.start_mark.line) + 1 if node.start_mark else 1


def pairs_of(node: Node) -> list[tuple[str, Node]]:
    """A mapping's keys as typed, and its values, with those that `<<` brings and it lacks."""
    pairs = [(plain(flat(k)), v) for k, v in node.value] if isinstance(node, MappingNode) else []
    own = [(key, value) for key, value in pairs if key != "<<"]
    for merged in (value for key, value in pairs if key == "<<"):
        for source in [merged] if isinstance(merged, MappingNode) else _inside(merged):
            keys = {folded_key(key) for key, _ in own}
            own += [(key, value) for key, value in pairs_of(source) if folded_key(key) not in keys]
    return own


def flat(node: Node, between: str = ", ") -> str:
    """Everything in it, as text."""
    if isinstance(node, ScalarNode):
        return str(node.value).strip()
    if isinstance(node, MappingNode):
        return between.join(f"{flat(key)}: {flat(value)}" for key, value in node.value)
    return between.join(flat(item, between) for item in node.value)


def parse_yaml(text: str) -> Node:
    try:
        documents = [node for node in yaml.compose_all(_mended(text), _Loader) if node.value]
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):
            check_depth(MOST_LEVELS + 1)
        raise FileError(_complaint(error, text)) from error
    except yaml.YAMLError as error:
        raise FileError("It holds a character that YAML does not allow.") from error
    if not documents:
        raise FileError("It is empty.")
    if documents[1:]:
        line = line_of(documents[1])
        raise FileError(f"Line {line}: a second roster begins. Keep one to a file.")
    root: Node = documents[0]
    return root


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
                heading = folded_key(pair["key"]) in _HEADINGS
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
