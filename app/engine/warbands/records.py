"""What a campaign stores about a warband. Totals such as gold and rating are computed.

A warrior carries his own copy of what his type gave him, so one typed in, imported or promoted
needs no list, and a changed list never alters him.
"""

from msgspec import field

from app.engine.content.effects import Bargain, Scar
from app.engine.content.flags import Bonus, Flag
from app.engine.content.items import Item
from app.engine.content.lists import HIRED, Rank
from app.engine.content.modifiers import RuleEntry
from app.engine.content.profile import Changes, Profile
from app.engine.lanes import Lane, warband_lane
from app.engine.state import Record, State, UnderWarbandId, Value, in_order

STASH = ""
"""In place of a warrior's id: gear that nobody carries."""


class Gear(Value, frozen=True, kw_only=True, omit_defaults=True):
    """One thing owned. A brace is two of these; a group's every model has the group's gear."""

    item: str = ""
    """Empty for something that the item table does not know."""
    name: str
    paid: int = 0
    """For one model."""
    upgrades: tuple[str, ...] = ()
    """Item ids, such as "gromril-weapon"."""
    fixed: bool = False
    """Part of the warrior, like the free dagger: never sold or handed over."""
    worth: int | None = None
    """What it sells for, where that is not half its price."""
    heirloom: bool = False
    half_price_for: str = ""
    """The `dice_name` of the recruit who had it at half price."""
    keepsake: bool = False
    """Never sold or handed over, though it can be lost."""
    untried: bool = False
    """Bought from a fence, and not yet carried into a battle. It may be a fake."""
    note: str = ""
    custom: Item | None = None
    """The rules of a player's own invention."""


class Warband(UnderWarbandId, frozen=True, kw_only=True, omit_defaults=True, tag="warband"):
    name: str
    player: str = ""
    colour: str
    emblem: str
    list_id: str = ""
    """Empty for a warband that is only a list of names."""
    list_name: str = ""
    variant: str = ""
    npc: bool = False
    battles: int = 0
    """Until the first, rare items on its list need no search."""
    stash: tuple[Gear, ...] = ()
    notes: str = ""
    rating_adjustment: int = 0
    """Added to the computed rating, by a correction or to match an imported file."""
    size_adjustment: int = 0
    rout_at: int | None = None
    """Overrides the rout threshold."""
    allowed: tuple[str, ...] = ()
    """The keys of the problems that the organiser has allowed."""


class Member(Value, frozen=True, kw_only=True):
    """One model. It keeps its number when others in its group die."""

    number: int = 1
    nickname: str = ""


class Learnt(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A skill that a warrior has. Its id is empty if no table knows it."""

    id: str = ""
    name: str
    text: str = ""


class KnownSpell(Value, frozen=True, kw_only=True, omit_defaults=True):
    id: str = ""
    name: str
    difficulty: int = 0
    text: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.difficulty}+" if self.difficulty else self.name


class Injury(RuleEntry, frozen=True, kw_only=True, omit_defaults=True):
    """A lasting mark, good or bad."""

    id: str = ""
    name: str
    text: str = ""
    changes: Changes = Changes()
    flags: tuple[Flag, ...] = ()


class Advance(Value, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    """Such as "+1 WS" or "Step Aside"."""
    characteristic: str = ""
    """The one that it raises by 1, if any."""


class Warrior(Record, frozen=True, kw_only=True, omit_defaults=True, tag="warrior"):
    """A hero, a hireling, or a group of henchmen."""

    warband: str
    name: str
    rank: Rank
    type_id: str = ""
    """In the warband's list, or among the hirelings. Empty for a custom warrior."""
    type_name: str = ""
    former_type: str = ""
    """If play has made him another. He is then outside his type's limit."""
    members: tuple[Member, ...] = (Member(),)
    group: str = ""
    """The same on every part of a group whose models differ; see `groups.py`."""
    leader: bool = False
    cost: int = 0
    """The fee for one model, without gear."""
    paid: int = 0
    """What was paid of it, which comes back if he is dismissed before the first battle."""
    upkeep: int = 0
    hired_after: int = 0
    """How many battles the warband had fought when he joined."""
    promoted_from: str = ""
    """His group and his number in it, which unlike his id are the same at home and at the club."""

    profile: Profile | None = None
    """As hired. `profiles.profile_of` adds advances, injuries, gear and adjustments."""
    race: str = ""
    natural_save: int = 0
    flags: tuple[Flag, ...] = ()
    """His own. `profiles.flags_of` adds those of skills, gear and injuries."""
    hates: tuple[str, ...] = ()
    bonus: Bonus = Bonus()
    skill_lists: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()
    """The equipment lists that he uses."""
    lore: str = ""
    reminders: tuple[str, ...] = ()

    xp: int = 0
    settled_xp: int = 0
    """He has had every advance up to this much experience."""
    extra_advances: int = 0
    """Owed beyond the track, as on promotion."""
    advances: tuple[Advance, ...] = ()
    skills: tuple[Learnt, ...] = ()
    spells: tuple[KnownSpell, ...] = ()
    injuries: tuple[Injury, ...] = ()
    gear: tuple[Gear, ...] = ()
    heirloom: str = ""
    """The item without which he fights in shame."""
    misses: int = 0
    """Games that he must still sit out."""

    base_rating: int | None = None
    """For one model, before experience. Without it: 5, or 20 for a large creature."""
    adjustments: Changes = Changes()
    raised_maximums: Changes = Changes()
    save_override: int | None = None
    """0 is no save."""
    notes: str = ""
    flavour: str = ""
    """A line for his card."""
    icon: str = ""

    @property
    def count(self) -> int:
        return len(self.members)

    @property
    def is_hireling(self) -> bool:
        return self.rank in HIRED

    @property
    def kinds(self) -> tuple[str, ...]:
        """The words by which an item or a skill may be kept for the likes of him."""
        return self.type_id, self.race, *["caster"] * bool(self.lore or self.spells)

    def abreast_of(self, part: "Warrior") -> "Warrior":
        """As a part of the same group, with all that it has learnt."""
        return self.but(
            group=part.group, xp=part.xp, settled_xp=part.settled_xp, advances=part.advances
        )

    def has_skill(self, skill: str) -> bool:
        return any(known.id == skill for known in self.skills)

    def carries(self, item: str) -> bool:
        return any(gear.item == item for gear in self.gear)


class Portrait(Record, frozen=True, kw_only=True, tag="portrait"):
    """A small picture, apart from the warrior so that it is stored once. Its id is his."""

    picture: bytes

    @property
    def lane(self) -> None:
        return None


class Departed(Record, frozen=True, kw_only=True, tag="departed"):
    """Models that died or left, as they were then, so that a mistake can be put right."""

    warband: str
    warrior: Warrior
    turn: int
    battles: int = 0
    """How many the warband had fought."""
    reason: str
    dead: bool
    battle: str = ""
    """The battle after which it happened."""

    @property
    def lane(self) -> Lane:
        return warband_lane(self.warband)


def dice_name(state: State, id_: str) -> str:
    """What a warrior's dice are keyed by, since a newcomer has another id at home than at the club.

    Any other id stands for itself.
    """
    warrior = state.find(Warrior, id_)
    if warrior is None:
        return id_
    gone = (each.warrior for each in state.where(Departed, warband=warrior.warband))
    ever = (*state.where(Warrior, warband=warrior.warband), *gone)
    kind = warrior.former_type or warrior.type_id
    alike = {_hired_as(each) for each in ever if (each.former_type or each.type_id) == kind}
    name = f"{kind} {sorted(alike, key=in_order).index(_hired_as(warrior))}"
    return f"{name}-{warrior.promoted_from.rpartition('-')[2]}" if warrior.promoted_from else name


def _hired_as(warrior: Warrior) -> str:
    """The id that he or his group had at first, which no promotion or split changes."""
    return warrior.promoted_from.rpartition("-")[0] or warrior.group or warrior.id


class Find(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A rare item or a Dramatis Persona that a search has turned up, good for one purchase."""

    id: str
    name: str = ""
    price: int | None = None
    """What was rolled for the thing of this name."""


class Market(UnderWarbandId, frozen=True, kw_only=True, tag="market"):
    """The terms on which a warband trades just now. Its id is the warband's.

    The campaign and the post-battle sequence set these, and the roster's actions obey them.
    """

    closed: str = ""
    """Why it can neither buy, sell nor hire; empty when it can."""
    hiring_closed: str = ""
    veteran_xp: int = 0
    """What is left of the veteran pool."""
    found: tuple[Find, ...] = ()
    bargains: tuple[Bargain, ...] = ()
    """What the places where it trades this turn change."""

    def hire_fee(self, usual: int) -> int:
        """A Hired Sword's."""
        for bargain in self.bargains:
            usual = usual * bargain.hire_percent // 100
        return usual

    def has_found(self, id_: str) -> bool:
        return any(find.id == id_ for find in self.found)


class LedgerEntry(Record, frozen=True, kw_only=True, omit_defaults=True, tag="ledger-entry"):
    warband: str
    turn: int
    reason: str
    gold: int = 0
    shards: int = 0
    item_price: int = 0
    """Where gear was bought, what one piece cost."""
    item: str | None = None
    """Which it was, if it had no upgrade."""
    sold: Gear | None = None
    pieces: int = 0
    """How many of that gear were sold. It is negative where a sale is taken back."""
    dismissed: tuple[str, ...] = ()
    """The models whose fee it refunds, each as "warrior/number"."""
    takes_back: str | None = None
    """The entry that it reverses, in whole or in part."""


class UsedOnce(Record, frozen=True, kw_only=True, tag="used-once"):
    """An item that serves a warband once in a campaign has done so. Its id is "warband/item".

    A hireling who has said no is "warband/hireling/battles".
    """

    warband: str


class Provenance(UnderWarbandId, frozen=True, kw_only=True, tag="provenance"):
    """Its id is the warband's. Ids differ from campaign to campaign; keys travel with a roster."""

    key: str
    keys: dict[str, str] = field(default_factory=dict)
    """The key of each warrior, and of each of the departed, by id."""
    marks: dict[str, str] = field(default_factory=dict)
    """A digest of each part of the roster as it arrived."""


def injury_from(scar: Scar) -> Injury:
    """What a table's scar leaves on a warrior."""
    return Injury(
        id=scar.id, name=scar.name, text=scar.note, changes=scar.changes, flags=scar.flags
    )
