"""A search over every rule, and one rule's entry."""

from app.engine.content.modifiers import Support
from app.engine.exchange.reference.compiled import reference
from app.engine.exchange.reference.search import EntryKind, ReferenceEntry
from app.engine.service.offers import Offer, Page
from app.engine.service.pages import Look, page
from app.engine.service.seats import Public
from app.engine.state import NOBODY, State
from app.engine.wording import counted, listed

_MOST_FOUND = 30
_MOST_HOLDERS = 3
_ICONS = {
    EntryKind.ITEM: "battle-axe",
    EntryKind.SKILL: "round-star",
    EntryKind.RULE: "scroll-unfurled",
    EntryKind.SPELL: "spell-book",
    EntryKind.HIRELING: "two-coins",
    EntryKind.SCENARIO: "treasure-map",
    EntryKind.TABLE: "rolling-dices",
    EntryKind.RULING: "scales",
}
_SUPPORT = {
    Support.APPLIED: "Wyrdtable counts all of this rule.",
    Support.SHOWN: "Wyrdtable names this rule when it matters. The players apply it.",
    Support.TEXT: "",
}


class RulePage(Page, frozen=True, kw_only=True):
    """Its note says what kind of rule it is, and where it is found."""

    icon: str
    lines: tuple[str, ...]
    support: str


class ReferencePage(Page, frozen=True, kw_only=True):
    words: str
    found: tuple[Offer, ...]
    summary: str


def look_without_a_campaign() -> Look:
    return Look(Public(), State(), lambda battle=None, *, since_turn=0: ())


def _where(entry: ReferenceEntry) -> str:
    holders = [each for each in entry.found_in if each]
    if len(holders) > _MOST_HOLDERS:
        holders[2:] = [f"{len(holders) - 2} more"]
    return " · ".join(filter(None, (entry.kind.capitalize(), listed(holders))))


@page(anyone=True)
def reference_page(look: Look, words: str = "") -> ReferencePage:
    entries = reference(look.state).search(words[:200])
    if not words.strip():
        summary = f"{counted(len(entries), 'entry', 'entries')}. Spelling need not be exact."
    elif len(entries) > _MOST_FOUND:
        summary = f"The best {_MOST_FOUND} of {len(entries)}."
    else:
        summary = f"{len(entries)} found." if entries else "Nothing found. Try fewer words."
    return ReferencePage(
        title="Rules",
        words=words,
        summary=summary,
        found=tuple(
            Offer(each.name, rule_page(each.kind, each.id), _where(each), _ICONS[each.kind])
            for each in entries[:_MOST_FOUND]
        ),
    )


@page(anyone=True)
def rule_page(look: Look, kind: str, id_: str, holder: str = NOBODY) -> RulePage:
    """`holder` is the list, lore or hireling whose rule it is, where two give one id."""
    rules = reference(look.state)
    entry = rules.find(EntryKind(kind), id_, holder) if kind in _ICONS else None
    search = (Offer("Search the rules", reference_page(), icon="magnifying-glass"),)
    if entry is None:
        lines = ("The reference has no entry for this. It may be a player's own invention.",)
        return RulePage(title="No entry", icon="quill-ink", lines=lines, support="", offers=search)
    return RulePage(
        title=entry.name,
        note=_where(entry),
        icon=_ICONS[entry.kind],
        lines=tuple(entry.text.splitlines()),
        support=_SUPPORT[entry.support],
        offers=search,
    )
