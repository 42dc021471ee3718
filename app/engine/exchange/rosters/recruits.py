"""A file's warriors, turned into ours. The file is the authority; our lists only advise."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS
from app.engine.content.lists import HIRED, HIRELINGS, Rank, WarbandList, WarriorType
from app.engine.content.profile import CHARACTERISTICS, Changes, Profile
from app.engine.exchange.rosters.abilities import Abilities
from app.engine.exchange.rosters.armoury import Armoury
from app.engine.exchange.rosters.draft import Carried, DraftWarrior
from app.engine.exchange.rosters.matching import Glossary, Kind, Match, Matcher
from app.engine.exchange.rosters.phrases import increase, numbered
from app.engine.state import State, Value
from app.engine.warbands.experience import advance_in, track_of
from app.engine.warbands.gear import make_gear
from app.engine.warbands.hiring import of_type
from app.engine.warbands.profiles import (
    LARGE_RATING,
    NO_SAVE,
    base_rating,
    mount_rating,
    profile_of,
    save_of,
    with_profile,
)
from app.engine.warbands.records import Member, Warrior
from app.engine.warbands.roster import MOST_IN_GROUP
from app.engine.warbands.trade import follower_type
from app.engine.wording import listed

_HIRED = "hired:"
_CHANGE = re.compile(rf"[-+−]\d ?(?:{'|'.join(CHARACTERISTICS)})$", re.I)


class Finding(Value, frozen=True):
    """A warning. One with a `fix` offers a correction, which the player takes by its key."""

    text: str
    key: str = ""
    fix: str = ""


def _warrior_glossary(state: State, rules: WarbandList | None, *, hired_first: bool) -> Glossary:
    own = [(kind.id, kind.name) for kind in (rules.warriors if rules else ())]
    hired = [(_HIRED + kind.id, kind.name) for kind in HIRELINGS.read(state).hirelings]
    first, then = (hired, own) if hired_first else (own, hired)
    # To the Dwarfs a "Dwarf Troll Slayer" is their own, though a Hired Sword has just that name.
    return Glossary(first, "warriors").backed_by(Glossary(then, "warriors"))


def _first_free(state: State) -> list[str]:
    return [item.id for item in ITEMS.read(state).by_id.values() if item.is_first_free]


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
        self._glossaries: dict[bool, Glossary] = {}

    def recruit(self, draft: DraftWarrior, id_: str) -> list[Warrior]:
        """One warrior, or several where a row stands for more than one record can hold."""
        kind = self._kind(draft)
        draft = _with_advances(draft)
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
        warrior = warrior.but(xp=xp, settled_xp=xp, extra_advances=draft.advances_due)
        if kind and xp < kind.starting_xp:
            text = f"has {xp} XP, where the list's {kind.name} starts with {kind.starting_xp}"
            if self._corrects(warrior, "xp", text, f"Give {kind.starting_xp} XP"):
                warrior = warrior.but(xp=kind.starting_xp)
            warrior = warrior.but(settled_xp=kind.starting_xp)
        warrior = self._costed(self._armed(warrior, draft, kind), draft, kind)
        warrior = self._abilities.given(warrior, draft)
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
        hired = (draft.rank or draft.likely_rank) in HIRED
        if hired not in self._glossaries:
            self._glossaries[hired] = _warrior_glossary(self._state, self._rules, hired_first=hired)
        glossary, written = self._glossaries[hired], draft.type_name or draft.name
        # A name may run on into a title, and warriors of one kind may be numbered.
        bare = re.sub(r",.*| #?\d+$| [A-H]$| I{1,3}$", "", written)
        written = bare if not glossary.exact(written) and glossary.exact(bare) else written
        id_ = glossary.exact(written)
        # Without a list, only a hireling's type is worth a question; a bare name may be just that.
        if id_ or ((self._rules or hired) and (draft.type_name or glossary.candidates(written))):
            id_ = self._matcher.find(Kind.WARRIOR, written, glossary)
        if (
            not id_
            and (item := self._armoury.item(written))
            and "follower" in item.tags
            and item.profile
        ):
            self._matcher.matches.pop(Match(Kind.WARRIOR, written, "", "").key, None)
            return follower_type(item, item.price if isinstance(item.price, int) else 0)
        if id_.startswith(_HIRED):
            return HIRELINGS.read(self._state).by_id[id_.removeprefix(_HIRED)]
        return self._rules.types.get(id_) if self._rules else None

    def _typed(self, warrior: Warrior, kind: WarriorType) -> Warrior:
        hireling = kind.rank in HIRED
        promoted = (warrior.rank, kind.rank, warrior.count) == (Rank.HERO, Rank.HENCHMAN, 1)
        if warrior.rank is not kind.rank and not promoted:
            was, ours = (rank.replace("-", " ") for rank in (warrior.rank, kind.rank))
            text = f"is a {was} in the file, and our lists make a {kind.name} a {ours}"
            if self._corrects(warrior, "rank", text, f"Make a {ours}"):
                warrior = warrior.but(rank=kind.rank)
        typed = of_type(self._state, warrior, kind)
        return typed if hireling == typed.is_hireling else typed.but(type_id="", upkeep=0)

    def _armed(self, warrior: Warrior, draft: DraftWarrior, kind: WarriorType | None) -> Warrior:
        lines = self._armoury.priced(draft.gear)
        # A roster tool leaves no doubt whether a number is for each model.
        if draft.cost is None and not draft.own_gear_unlisted:
            lines = self._for_each(warrior, lines)
        pieces = [(ln, piece) for ln in lines for piece in self._armoury.gear([ln], warrior.count)]
        choices = [part.split("/") for part in (kind.gear if kind else ())]
        has = Counter(piece.item for _, piece in pieces)
        included = [
            item
            for options in choices
            for item in max(options, key=lambda o: Counter(o.split("+")) <= has).split("+")
        ]
        known = ITEMS.read(self._state).by_id
        free, gear = Counter([*self._state.once(_first_free), *included]), []
        if draft.own_gear_unlisted or (warrior.is_hireling and not pieces):
            lacking = (Counter(included) - has).elements()
            pieces[:0] = [(Carried(""), make_gear(self._state, i)) for i in lacking if i in known]
        for line, piece in pieces:
            if warrior.is_hireling:
                piece = piece.but(fixed=True, paid=piece.paid if line.paid else 0)
            elif free[piece.item] and not piece.upgrades and not line.paid:
                free[piece.item] -= 1
                piece = piece.but(fixed=True, paid=0)
            if (item := self._armoury.item(piece.name)) and item.is_upgrade:
                text = f"{warrior.name} has a {item.name}, but the file does not say which weapon."
                self.findings.append(Finding(f"{text} Replace it on the roster."))
            gear.append(piece)
        heirloom = next((piece.item for piece in gear if piece.heirloom), "")
        return warrior.but(gear=tuple(gear), heirloom=heirloom)

    def _costed(self, warrior: Warrior, draft: DraftWarrior, kind: WarriorType | None) -> Warrior:
        """With the fee for one model that the file's figure comes to."""
        usual, heads, price = warrior.cost, warrior.count, draft.price
        gear = sum(piece.paid for piece in warrior.gear)
        if draft.cost is not None:
            return warrior.but(cost=draft.cost, paid=draft.cost)
        if price is None and draft.whole_price is not None:
            fee = max(0, round(draft.whole_price / heads) - gear)
        elif price is None or (
            kind and price in (usual * heads, usual + gear, (usual + gear) * heads)
        ):
            fee = usual
        elif kind and price % heads == 0 and price // heads >= usual:
            each = price // heads
            fee = min(each, max(0, each - gear), key=lambda fee: abs(fee - usual))
        else:
            fee = price
        if kind and fee != usual and usual:
            text = f"costs {fee} gc a model in the file, where our list gives {usual}"
            fee = usual if self._corrects(warrior, "cost", text, f"Price at {usual}") else fee
        return warrior.but(cost=fee, paid=fee)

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
            return warrior.but(advances=tuple(map(advance_in, filter(None, draft.advances))))
        if kind is None or usual is None:
            # The file's figures include his injuries, so the profile as hired is without them.
            exact = with_profile(self._state, warrior, wanted)
            hired = exact.but(profile=wanted.changed(exact.adjustments, floor=0))
            return with_profile(self._state, hired, wanted)
        earned = sum(kind.starting_xp < xp <= warrior.xp for xp in track_of(warrior))
        earned += warrior.rank is Rank.HERO and kind.rank is Rank.HENCHMAN
        raised = [
            advance_in(name)
            for name in CHARACTERISTICS[0 if "M" in draft.advances else 1 :]
            if isinstance(wanted.of(name), int) and isinstance(usual.of(name), int)
            for _ in range(wanted.figure(name) - usual.figure(name))
        ]
        advanced = warrior.but(advances=tuple(raised[: max(earned, len(draft.advances))]))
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
        large, usual = Flag.LARGE in warrior.flags, base_rating(warrior)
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


def _with_advances(draft: DraftWarrior) -> DraftWarrior:
    """With any "+1 WS" among its skills and rules taken for what it is."""
    raised = tuple(name for text in (*draft.skills, *draft.rules) for name in increase(text))
    return replace(
        draft,
        advances=draft.advances + raised,
        skills=tuple(text for text in draft.skills if not increase(text)),
        rules=tuple(text for text in draft.rules if not increase(text)),
    )


def _part(warrior: Warrior, number: int, parts: int) -> Warrior:
    first, last = (-(-warrior.count * n // parts) for n in (number, number + 1))
    members = warrior.members[first:last]
    name = f"{warrior.name} {number + 1}"
    if warrior.rank is not Rank.HENCHMAN:
        name, members = members[0].nickname or name, (Member(),)
        warrior = warrior.but(type_name=warrior.type_name or warrior.name)
    members = tuple(member.but(number=index + 1) for index, member in enumerate(members))
    return warrior.but(id=f"{warrior.id}.{number:04}", name=name, members=members)


def _unlike(profile: Profile, other: Profile) -> str:
    names = (name for name in CHARACTERISTICS if profile.of(name) != other.of(name))
    return ", ".join(f"{name} {profile.of(name)}" for name in names)
