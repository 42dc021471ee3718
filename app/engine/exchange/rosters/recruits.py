"""A file's warriors, turned into ours. The file is the authority; our lists only advise."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS
from app.engine.content.lists import HIRELINGS, WarbandList, WarriorType
from app.engine.content.profile import CHARACTERISTICS, Changes, Profile
from app.engine.exchange.rosters.abilities import Abilities
from app.engine.exchange.rosters.armoury import Armoury
from app.engine.exchange.rosters.descriptions import mount_rating
from app.engine.exchange.rosters.draft import Carried, DraftWarrior
from app.engine.exchange.rosters.matching import Glossary, Kind, Matcher
from app.engine.exchange.rosters.phrases import numbered
from app.engine.state import State
from app.engine.warbands.experience import track_of
from app.engine.warbands.gear import make_gear
from app.engine.warbands.hiring import of_type
from app.engine.warbands.profiles import (
    LARGE_RATING,
    NO_SAVE,
    ORDINARY_RATING,
    profile_of,
    save_of,
    with_profile,
)
from app.engine.warbands.records import Advance, Member, Rank, Warrior
from app.engine.warbands.roster import MOST_IN_GROUP
from app.engine.wording import listed

_HIRED = "hired:"
_CHANGE = re.compile(rf"[-+−]\d ?(?:{'|'.join(CHARACTERISTICS)})$", re.I)


@dataclass(frozen=True)
class Finding:
    """A warning. One with a `fix` offers a correction, which the player takes by its key."""

    text: str
    key: str = ""
    fix: str = ""


def _warrior_glossary(state: State, rules: WarbandList | None, *, hired_first: bool) -> Glossary:
    own = [(kind.id, kind.name) for kind in (rules.warriors if rules else ())]
    hired = [(_HIRED + kind.id, kind.name) for kind in HIRELINGS.read(state).hirelings]
    return Glossary([*hired, *own] if hired_first else [*own, *hired], "warriors")


class Recruiter:
    def __init__(
        self,
        state: State,
        warband: str,
        rules: WarbandList | None,
        matcher: Matcher,
        fixes: Collection[str],
        armoury: Armoury,
    ) -> None:
        self.findings: list[Finding] = []
        self._state, self._warband, self._rules = state, warband, rules
        self._matcher, self._fixes, self._armoury = matcher, fixes, armoury
        self._abilities = Abilities(state, matcher, armoury)
        self._own = Glossary(
            ((k.id, k.name) for k in (rules.warriors if rules else ())), "warriors"
        )
        self._anyone = {
            first: _warrior_glossary(state, rules, hired_first=first) for first in (False, True)
        }

    def recruit(self, draft: DraftWarrior, id_: str) -> list[Warrior]:
        """One warrior, or several where a row stands for more than one record can hold."""
        kind = self._kind(draft)
        rank = draft.rank or (kind.rank if kind else draft.likely_rank)
        rank = rank or (Rank.HENCHMAN if draft.count > 1 else Rank.HERO)
        draft = self._counted(draft, id_) if rank is Rank.HENCHMAN else draft
        nicknames = (*draft.nicknames, *[""] * draft.count)
        warrior = Warrior(
            id=id_,
            warband=self._warband,
            name=draft.name or draft.type_name,
            rank=rank,
            type_name=draft.type_name,
            members=tuple(Member(number=n + 1, nickname=nicknames[n]) for n in range(draft.count)),
            leader=draft.leader,
            misses=draft.misses,
            notes="\n".join((*draft.notes, *filter(None, draft.nicknames[draft.count :]))),
        )
        if kind:
            warrior = self._typed(warrior, kind)
        xp = warrior.xp if draft.xp is None else draft.xp
        cost = warrior.cost if draft.cost is None else draft.cost
        warrior = warrior.but(xp=xp, settled_xp=xp, cost=cost, paid=cost)
        if kind and xp < kind.starting_xp:
            text = f"has {xp} XP, where the list's {kind.name} starts with {kind.starting_xp}"
            if self._corrects(warrior, "xp", text, f"Give {kind.starting_xp} XP"):
                warrior = warrior.but(xp=kind.starting_xp)
            warrior = warrior.but(settled_xp=kind.starting_xp)
        warrior = self._abilities.given(self._armed(warrior, draft, kind), draft)
        warrior = self._rated(self._profiled(warrior, draft, kind), draft, kind)
        return self._split(self._saved(warrior, draft.save))

    def _corrects(self, warrior: Warrior, what: str, text: str, fix: str) -> bool:
        """Warn of a disagreement, and say whether the player has taken the correction."""
        key = f"{warrior.id}/{what}"
        self.findings.append(Finding(f"{warrior.name} {text}.", key, fix))
        return key in self._fixes

    def _counted(self, draft: DraftWarrior, id_: str) -> DraftWarrior:
        """A lone henchman called "Lads (3)" may be three."""
        name, figure = numbered(draft.name)
        if draft.count > 1 or len(figure) not in (1, 2) or int(figure) < 2:
            return draft
        key, heads = f"{id_}/count", int(figure)
        text = f"{draft.name} is one model, though its name may mean {heads}."
        self.findings.append(Finding(text, key, f"Make it {heads}"))
        return replace(draft, name=name, count=heads) if key in self._fixes else draft

    def _for_each(self, warrior: Warrior, lines: list[Carried]) -> list[Carried]:
        """Gear is listed for each model, but "3 Spears" for three men may be meant for all."""
        heads = warrior.count
        shared = [line for line in lines if heads > 1 and line.number and not line.number % heads]
        if not shared or (shared != lines and all(line.number == 2 for line in shared)):
            return lines
        what = listed([f"{line.number} {line.name}" for line in shared[:4]])
        text = f"has {what} on each of its {heads} models, where the file may mean in all"
        if not self._corrects(warrior, "shared", text, "Share them out"):
            return lines
        return [
            replace(ln, number=ln.number // heads) if ln.number % heads == 0 else ln for ln in lines
        ]

    def _kind(self, draft: DraftWarrior) -> WarriorType | None:
        hired = draft.rank in (Rank.HIRED_SWORD, Rank.DRAMATIS_PERSONA)
        glossary, written = self._anyone[hired], draft.type_name
        if not written:
            id_ = glossary.exact(draft.name)
        elif not hired and not glossary.sure(written) and self._own.containing(written):
            id_ = self._matcher.find(Kind.WARRIOR, written, self._own, short=True)
        else:
            id_ = self._matcher.find(Kind.WARRIOR, written, glossary, short=hired)
        if id_.startswith(_HIRED):
            return HIRELINGS.read(self._state).by_id[id_.removeprefix(_HIRED)]
        return self._rules.types.get(id_) if self._rules else None

    def _typed(self, warrior: Warrior, kind: WarriorType) -> Warrior:
        hireling = kind.rank in (Rank.HIRED_SWORD, Rank.DRAMATIS_PERSONA)
        promoted = (warrior.rank, kind.rank) == (Rank.HERO, Rank.HENCHMAN)
        if warrior.rank is not kind.rank and not promoted:
            was, ours = (rank.replace("-", " ") for rank in (warrior.rank, kind.rank))
            text = f"is a {was} in the file, and our lists make a {kind.name} a {ours}"
            if self._corrects(warrior, "rank", text, f"Make a {ours}"):
                warrior = warrior.but(rank=kind.rank)
        typed = of_type(self._state, warrior, kind)
        return typed if hireling == typed.is_hireling else typed.but(type_id="", upkeep=0)

    def _armed(self, warrior: Warrior, draft: DraftWarrior, kind: WarriorType | None) -> Warrior:
        gear = self._armoury.gear(self._for_each(warrior, self._armoury.priced(draft.gear)))
        included = [
            item for part in (kind.gear if kind else ()) for item in part.split("/")[0].split("+")
        ]
        if warrior.is_hireling and not gear:
            known = ITEMS.read(self._state).by_id
            gear = [make_gear(self._state, item) for item in included if item in known]
        free = Counter(["dagger", *included])
        for index, piece in enumerate(gear):
            if warrior.is_hireling or (free[piece.item] and not piece.upgrades):
                free[piece.item] -= 1
                gear[index] = piece.but(fixed=True, paid=0)
        return warrior.but(gear=tuple(gear))

    def _profiled(self, warrior: Warrior, draft: DraftWarrior, kind: WarriorType | None) -> Warrior:
        wanted, usual = draft.profile, profile_of(self._state, warrior)
        if wanted is None:
            changes = [
                n for n in (*draft.skills, *draft.rules, *draft.injuries) if _CHANGE.match(n)
            ]
            if usual is None:
                text = f"{warrior.name} has no profile. Enter one on the roster before fighting."
                self.findings.append(Finding(text))
            elif changes:
                text = (
                    f"{warrior.name} has the list's profile, without {listed(changes)}. Give the "
                    "profile in the file, or change it on the roster."
                )
                self.findings.append(Finding(text))
            return warrior
        if kind is None or usual is None:
            # The file's figures include his injuries, so the profile as hired is without them.
            exact = with_profile(self._state, warrior, wanted)
            hired = exact.but(profile=wanted.changed(exact.adjustments, floor=0))
            return with_profile(self._state, hired, wanted)
        earned = sum(kind.starting_xp < xp <= warrior.xp for xp in track_of(warrior))
        earned += warrior.rank is Rank.HERO and kind.rank is Rank.HENCHMAN
        raised = [
            Advance(name=f"+1 {name}", characteristic=name)
            for name in CHARACTERISTICS[1:]
            if isinstance(wanted.of(name), int) and isinstance(usual.of(name), int)
            for _ in range(wanted.figure(name) - usual.figure(name))
        ]
        advanced = warrior.but(advances=tuple(raised[: max(earned, draft.advances)]))
        exact = with_profile(self._state, advanced, wanted)
        explained = profile_of(self._state, advanced) or wanted
        if explained != wanted:
            theirs, ours = _unlike(wanted, explained), _unlike(explained, wanted)
            text = f"has {theirs}, where our list gives {ours}"
            if self._corrects(warrior, "profile", text, "Use the list's"):
                return advanced.but(adjustments=Changes())
        return exact

    def _rated(self, warrior: Warrior, draft: DraftWarrior, kind: WarriorType | None) -> Warrior:
        if draft.large and Flag.LARGE not in warrior.flags:
            warrior = warrior.but(flags=(*warrior.flags, Flag.LARGE))
        large = Flag.LARGE in warrior.flags
        usual = LARGE_RATING if large else ORDINARY_RATING
        usual = usual if warrior.base_rating is None else warrior.base_rating
        mounts = mount_rating(self._state, warrior)
        if draft.rating is None or draft.rating == usual + mounts:
            return warrior
        if kind or large or mounts:
            what = "a large creature" if large and usual == LARGE_RATING else "that kind"
            what += " with its mount" * bool(mounts)
            text = (
                f"is rated {draft.rating} before experience, where {what} counts {usual + mounts}"
            )
            if self._corrects(warrior, "rating", text, f"Rate at {usual + mounts}"):
                return warrior
        return warrior.but(base_rating=draft.rating - mounts)

    def _saved(self, warrior: Warrior, save: int | None) -> Warrior:
        usual = save_of(self._state, warrior) or 0
        if save is None or save == usual:
            return warrior
        if warrior.type_id or not save:
            said, ours = (f"a {roll}+ save" if roll else "no save" for roll in (save, usual))
            text = f"has {said} in the file, and {ours} by our rules"
            if self._corrects(warrior, "save", text, "Use ours"):
                return warrior
        # As a natural save it still follows the armour that he buys or loses later.
        natural = (warrior.but(natural_save=roll % NO_SAVE) for roll in range(NO_SAVE, 0, -1))
        fitting = (each for each in natural if (save_of(self._state, each) or 0) == save)
        return next(fitting, warrior.but(save_override=save))

    def _split(self, warrior: Warrior) -> list[Warrior]:
        parts = 1
        if warrior.rank is not Rank.HENCHMAN:
            parts = warrior.count
        elif warrior.count > MOST_IN_GROUP and Flag.ENDLESS_GROUP not in warrior.flags:
            groups = -(-warrior.count // MOST_IN_GROUP)
            text = f"is a group of {warrior.count}, and a group holds {MOST_IN_GROUP} at most"
            parts = groups if self._corrects(warrior, "group", text, f"Split into {groups}") else 1
        if parts == 1:
            return [warrior]
        return [_part(warrior, number, parts) for number in range(parts)]


def _part(warrior: Warrior, number: int, parts: int) -> Warrior:
    first, last = (-(-warrior.count * n // parts) for n in (number, number + 1))
    members = warrior.members[first:last]
    name = f"{warrior.name} {number + 1}"
    if warrior.rank is not Rank.HENCHMAN:
        name, members = members[0].nickname or name, (Member(),)
    members = tuple(member.but(number=index + 1) for index, member in enumerate(members))
    return warrior.but(id=f"{warrior.id}.{number:04}", name=name, members=members)


def _unlike(profile: Profile, other: Profile) -> str:
    names = (name for name in CHARACTERISTICS if profile.of(name) != other.of(name))
    return ", ".join(f"{name} {profile.of(name)}" for name in names)
