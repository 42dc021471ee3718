"""How a roster file differs from the campaign's copy of its warband."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from app.engine.campaigns.modes import mode_of
from app.engine.content.profile import CHARACTERISTICS
from app.engine.exchange.rosters.preview import FOREIGN
from app.engine.exchange.rosters.roster_file import (
    STASH,
    TREASURY,
    RosterFile,
    key_of_warband,
    pack_roster,
    standing_alone,
)
from app.engine.state import State
from app.engine.warbands.profiles import profile_of, save_of
from app.engine.warbands.records import Portrait, Provenance, Warband, Warrior
from app.engine.warbands.roster import rating, warband_called


def likely_original(state: State, roster: RosterFile) -> Warband | None:
    """The campaign's warband of which this is probably a newer copy."""
    theirs, namesake = roster.warband, warband_called(state, roster.warband.name)
    kin = [band for band in state.all(Warband) if key_of_warband(state, band.id) == theirs.id]
    return kin[0] if kin and namesake not in kin else namesake


def awaiting_roster(state: State) -> Warband | None:
    """The one player's warband that has been named but has no warriors, if there is just one."""
    empty = [
        band
        for band in state.where(Warband, npc=False)
        if not state.where(Warrior, warband=band.id)
    ]
    return empty[0] if len(empty) == 1 else None


def aligned(state: State, roster: RosterFile, warband: str) -> RosterFile:
    """The file with the keys of the campaign's copy, where names show who is who."""
    ours = pack_roster(state, warband)
    if roster.warband.id == ours.warband.id:
        return roster
    unpaired: dict[str, list[Warrior]] = {}
    for warrior in ours.warriors:
        unpaired.setdefault(warrior.name.casefold(), []).append(warrior)
    pairs = {
        w.id: twins.pop(0) for w in roster.warriors if (twins := unpaired.get(w.name.casefold()))
    }
    foreign, salt = roster.warband.id == FOREIGN, repr((ours.marks(), len(ours.departed)))

    def key(id_: str) -> str:
        if id_ in pairs:
            return pairs[id_].id
        return hashlib.sha256(f"{salt}/{id_}".encode()).hexdigest()[:12] if foreign else id_

    if foreign:
        # Other tools know nothing of portraits, flavour lines or nicknames, so ours stay.
        roster = roster.but(warriors=tuple(_adorned(w, pairs.get(w.id)) for w in roster.warriors))
    roster = roster.renamed(ours.warband.id, key)
    if foreign:
        staying = {warrior.id for warrior in roster.warriors}
        band = roster.warband.but(notes=roster.warband.notes or ours.warband.notes)
        return roster.but(
            warband=band, portraits=tuple(p for p in ours.portraits if p.id in staying)
        )
    return roster


def _adorned(warrior: Warrior, old: Warrior | None) -> Warrior:
    if old is None:
        return warrior
    keeps_members = old.count == warrior.count and not any(m.nickname for m in warrior.members)
    return warrior.but(
        flavour=old.flavour,
        icon=old.icon,
        notes=warrior.notes or old.notes,
        hired_after=old.hired_after,
        members=old.members if keeps_members else warrior.members,
    )


def changed_meanwhile(state: State, roster: RosterFile, warband: str) -> list[str]:
    """The parts of the campaign's copy that have changed since the file's copy parted from it."""
    ours, origin = pack_roster(state, warband), state.find(Provenance, warband)
    now, related = ours.marks(), roster.warband.id == ours.warband.id
    starts = [roster.based_on if related else {}, origin.marks if origin else {}]
    if related and not any(starts):
        starts = [roster.marks()]
    gaps = [[p for p in start | now if start.get(p) != now.get(p)] for start in starts if start]
    theirs = roster.marks()
    lost = [part for part in min(gaps, key=len, default=[]) if theirs.get(part) != now.get(part)]
    secret = () if mode_of(state).open_treasuries else (TREASURY, STASH)
    lost = [part for part in lost if part not in secret]
    everyone = (*roster.warriors, *(gone.warrior for gone in ours.departed), *ours.warriors)
    names = {warrior.id: warrior.name for warrior in everyone}
    return [names.get(part, part) for part in lost if part in names or part in now]


def differences(state: State, roster: RosterFile, warband: str) -> list[str]:
    """A sentence for each thing that an update would change."""
    old, new = pack_roster(state, warband), aligned(state, roster, warband)
    then, now = standing_alone(state, old), standing_alone(state, new)
    key, were, are = old.warband.id, old.warband, new.warband
    figures = {
        "List": (were.list_name or "none", are.list_name or "none"),
        "Gold": (old.gold, new.gold),
        "Wyrdstone": (old.shards, new.shards),
        "Rating": (rating(then, key), rating(now, key)),
        "Size adjustment": (were.size_adjustment, are.size_adjustment),
        "Rout threshold": (were.rout_at or "usual", are.rout_at or "usual"),
    }
    if not mode_of(state).open_treasuries:
        del figures["Gold"], figures["Wyrdstone"]
        are = are.but(stash=were.stash)
    lines = [f"{what} {was} → {is_}." for what, (was, is_) in figures.items() if was != is_]
    if stash := list(_traded((g.name for g in were.stash), (g.name for g in are.stash))):
        lines.append(f"The stash {'; '.join(stash)}.")
    if were.notes != are.notes:
        lines.append("The warband's notes change.")
    before = {warrior.id: warrior for warrior in old.warriors}
    fates = {gone.warrior.id: gone.reason for gone in new.departed}
    for warrior in new.warriors:
        if (earlier := before.pop(warrior.id, None)) is None:
            what = f"{warrior.count} × " * (warrior.count > 1) + warrior.type_name
            lines.append(f"{warrior.name}{f' ({what})' if what else ''} joins.")
        elif changes := list(_changes(then, earlier, now, warrior)):
            lines.append(f"{warrior.name}: {'; '.join(changes)}.")
    for warrior in before.values():
        fate = f" ({fates[warrior.id]})" if warrior.id in fates else ""
        lines.append(f"{warrior.name} leaves the roster{fate}.")
    return lines


def _changes(then: State, old: Warrior, now: State, new: Warrior) -> Iterator[str]:
    def figures(state: State, warrior: Warrior) -> dict[str, object]:
        profile, save = profile_of(state, warrior), save_of(state, warrior)
        return {
            "name": warrior.name,
            "type": warrior.type_name or "none",
            "rank": "leader" if warrior.leader else warrior.rank.replace("-", " "),
            "models": warrior.count,
            "XP": warrior.xp,
            **{name: profile.of(name) if profile else "–" for name in CHARACTERISTICS},
            "save": f"{save}+" if save else "none",
            "games to miss": warrior.misses,
        }

    def belongings(warrior: Warrior) -> list[str]:
        return [
            *(each.name for each in warrior.gear),
            *(each.name for each in warrior.skills),
            *(each.name for each in warrior.spells),
            *(each.name for each in warrior.injuries),
        ]

    before = figures(then, old)
    changes = [
        f"{what} {before[what]} → {v}" for what, v in figures(now, new).items() if v != before[what]
    ]
    changes += _traded(belongings(old), belongings(new))
    if then.find(Portrait, old.id) != now.find(Portrait, new.id):
        changes.append("another portrait")
    yield from changes or (["small details"] if old != new else [])


def _traded(before: Iterable[str], after: Iterable[str]) -> Iterator[str]:
    had, has = Counter(before), Counter(after)
    for verb, names in (("gains", has - had), ("loses", had - has)):
        if names:
            yield f"{verb} {', '.join(n if c == 1 else f'{n} ×{c}' for n, c in names.items())}"
