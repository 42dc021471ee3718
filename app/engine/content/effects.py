"""The one language of effects: what an entry of a table, deck, spell or scenario names with `do`.

An effect befalls a warband, and perhaps one of its models. `battle/interpreter.py` follows the
branches. A battle carries out what concerns the table, and hands the rest on to the post-battle
sequence.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple

from app.engine.content.flags import Flag
from app.engine.content.items import ItemKind
from app.engine.content.modifiers import IMPOSSIBLE, Characteristic, Inches, Modifier, Need
from app.engine.content.profile import Changes, Profile, check_dice
from app.engine.state import Value

Span = Annotated[str, Meta(pattern=r"^[0-9]{1,3}(-[0-9]{1,3})?$")]
"""A roll such as "22", or a span of rolls such as "11-15"."""
Amount = str
"""A number, or dice such as "2D6x5"."""
_AMOUNTS = {"dice", "count", "games", "times", "worth", "price", "shards", "measure", "rounds"}


def covers(span: str, roll: int) -> bool:
    low, _, high = span.partition("-")
    return int(low) <= roll <= int(high or low)


class _Effect(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="do"):
    def __post_init__(self) -> None:
        for name in _AMOUNTS.intersection(self.__struct_fields__):
            check_dice(getattr(self, name), name)


class Gold(_Effect, frozen=True, kw_only=True, tag="gold"):
    dice: Amount
    per_xp: bool = False
    """For each of the warrior's XP, after a battle. Such a loss stops at an empty treasury."""


class Steal(_Effect, frozen=True, kw_only=True, tag="steal"):
    """A shard from one of the battle's enemies, picked by a die."""


class MoreSearches(_Effect, frozen=True, kw_only=True, tag="searches"):
    count: Amount = "1"


class Resell(_Effect, frozen=True, kw_only=True, tag="resell"):
    """A buyer bids for a rare item of the stash."""

    percents: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(min_length=2, max_length=20)]
    """Of its base price, for each face of a die."""


class Pilfer(_Effect, frozen=True, kw_only=True, tag="pilfer"):
    """An item of the player's choice: a rare one by beating its rarity on 2D6."""

    needs: Need = 2
    """For a common one."""
    failed: "Effects" = ()


class Become(_Effect, frozen=True, kw_only=True, tag="become"):
    """The warrior takes another type of his list, and keeps his profile and experience."""

    type: str


class Shards(_Effect, frozen=True, kw_only=True, tag="shards"):
    dice: Amount = "1"


class FindItem(_Effect, frozen=True, kw_only=True, tag="item"):
    id: str
    count: Amount = "1"
    upgrade: str = ""
    unsaleable: bool = False


class Treasure(_Effect, frozen=True, kw_only=True, tag="treasure"):
    """An item that no market lists. It sells for `worth`.

    `name`, `text` and `base` make one that `items.toml` does not have.
    """

    id: str
    name: str = ""
    text: str = ""
    base: str = ""
    worth: Amount = "0"


class FindArtefact(_Effect, frozen=True, kw_only=True, tag="artefact"):
    pass


class Bless(_Effect, frozen=True, kw_only=True, tag="bless"):
    note: str


class BoonKind(StrEnum):
    SPARE_DIE = "spare-die"
    EXTRA_DIE = "extra-die"
    PROVISIONS = "provisions"
    REROLL = "reroll"
    SHIFT = "shift"
    LASTING_REROLL = "lasting-reroll"
    SURE_FIND = "sure-find"
    NEXT_BATTLE = "next-battle"
    HATED = "hated"
    HEIRS_LORE = "heirs-lore"


class GainBoon(_Effect, frozen=True, kw_only=True, tag="boon"):
    kind: BoonKind
    name: str
    text: str = ""
    count: Amount = "1"


class Recruit(_Effect, frozen=True, kw_only=True, tag="recruit"):
    type: str
    count: Amount = "1"


class Volunteer(_Effect, frozen=True, kw_only=True, tag="volunteer"):
    """One more model for a group of this race, at the price of his gear alone."""

    race: str


class Favour(_Effect, frozen=True, kw_only=True, tag="favour"):
    hireling: str = ""
    """Left out, it is any Hired Sword who would serve the warband."""


class Experience(_Effect, frozen=True, kw_only=True, tag="xp"):
    dice: Amount = "1"


class ShareExperience(_Effect, frozen=True, kw_only=True, tag="share-xp"):
    dice: Amount


class Teach(_Effect, frozen=True, kw_only=True, tag="teach"):
    skills: str
    raises: Characteristic | None = None


class Scar(_Effect, frozen=True, kw_only=True, tag="scar"):
    id: str
    name: str
    note: str = ""
    changes: Changes = Changes()
    flags: tuple[Flag, ...] = ()

    @property
    def welcome(self) -> bool:
        """Whether it does its bearer only good."""
        changes = astuple(self.changes)
        useful = max(changes) > 0 or bool(self.flags)
        return useful and min(changes) >= 0 and {Flag.FEAR, Flag.IMMUNE_FEAR} >= set(self.flags)


class Miss(_Effect, frozen=True, kw_only=True, tag="miss"):
    games: Amount = "1"


class Die(_Effect, frozen=True, kw_only=True, tag="die"):
    how: str = "died of wounds"


class Leave(_Effect, frozen=True, kw_only=True, tag="leave"):
    how: str
    dead: bool = False
    """Dead, with no body for anyone to find."""


class Rob(_Effect, frozen=True, kw_only=True, tag="rob"):
    only: tuple[ItemKind, ...] = ()
    """Kinds of item. Empty is everything that can be carried off."""


class Lose(_Effect, frozen=True, kw_only=True, tag="lose"):
    items: tuple[str, ...]


class Hate(_Effect, frozen=True, kw_only=True, tag="hate"):
    whom: Literal["attacker", "leader", "warband", "kind"]


class Injure(_Effect, frozen=True, kw_only=True, tag="injure"):
    times: Amount = "1"
    reroll: tuple[str, ...] = ()
    highest: Annotated[int, Meta(ge=11, le=66)] = 66


class Capture(_Effect, frozen=True, kw_only=True, tag="capture"):
    price: Amount


class Rot(_Effect, frozen=True, kw_only=True, tag="rot"):
    pass


class Feed(_Effect, frozen=True, kw_only=True, tag="feed"):
    shards: Amount


class Duel(_Effect, frozen=True, kw_only=True, tag="duel"):
    won: "Effects"
    lost: "Effects"


class Plague(_Effect, frozen=True, kw_only=True, tag="plague"):
    """Every living model of the warband risks infection."""

    reroll: tuple[str, ...] = ("robbed", "bitter-enmity", "captured", "sold-to-the-pits")


class Mercenary(_Effect, frozen=True, kw_only=True, tag="mercenary"):
    """A hireling who helped unasked, and wants his pay."""

    hireling: str


class Ware(Value, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    count: Amount = "1"
    price: Annotated[int, Meta(ge=0)] | None = None
    """In place of the shop's share of the base price."""
    plus: Amount = "0"
    """Dice that are added to the price."""
    brace: bool = False
    name: str = ""
    text: str = ""
    base: str = ""
    """These three make an item that no market lists, as for a treasure."""

    def __post_init__(self) -> None:
        check_dice(self.count, "count")
        check_dice(self.plus, "plus")


class Shop(_Effect, frozen=True, kw_only=True, tag="shop"):
    """Goods for sale, this once."""

    seller: str
    wares: tuple[Ware, ...]
    percent: Annotated[int, Meta(ge=0, le=1000)] = 100
    """Of the base price, rounded down."""
    either: bool = False
    """Only one of the wares may be bought."""
    fakes: bool = False
    """Each may break after the first battle in which it is carried."""


class Hits(_Effect, frozen=True, kw_only=True, tag="hits"):
    count: Amount = "1"
    strength: (
        Annotated[int, Meta(ge=1, le=10)]
        | Literal["own", "causers", "causers-toughness", "experience"]
    ) = 3
    """By "experience", the gap between the causer's and the model's strikes whoever has less."""
    saves: bool = True
    """Whether armour helps."""
    save: int = 0
    """On top of Strength's modifier. Plus helps the model."""
    wounds_on: Need = IMPOSSIBLE
    per_attack: bool = False
    """`count` for each of the causer's Attacks."""
    aimed: bool = False
    """Each must hit by the causer's Ballistic Skill."""
    ws: Annotated[int, Meta(ge=0, le=10)] = 0
    """Or by this Weapon Skill."""
    injury: int = 0
    stuns_from: Need = 3
    leaps: Inches = 0
    """After a wound, it strikes the next model within this distance on 4+, at 1 less Strength."""


class Wound(_Effect, frozen=True, kw_only=True, tag="wound"):
    """One Wound, with no roll to wound and no armour save."""

    aimed: bool = False
    """The causer must first hit in close combat."""
    wards: bool = True
    """Whether saves other than armour help."""
    then: "Effects" = ()
    """If the Wound is lost."""


class Fall(_Effect, frozen=True, kw_only=True, tag="fall"):
    inches: Inches = 0
    """Left out, the players are asked."""


class InjuryRoll(_Effect, frozen=True, kw_only=True, tag="injury-roll"):
    """Knocked down, stunned or out of action, whatever Wounds are left."""

    modifier: int = 0
    at_worst_stunned: bool = False


class Heal(_Effect, frozen=True, kw_only=True, tag="heal"):
    wounds: Annotated[int, Meta(ge=0)] | Literal["all"] = 0
    stands: bool = False
    """It gets up, even from out of action."""


class Summon(_Effect, frozen=True, kw_only=True, tag="summon"):
    """Creatures that fight for the model's warband until the battle ends."""

    name: str
    count: Amount = "1"
    profile: Profile
    flags: tuple[Flag, ...] = ()


class Dispel(_Effect, frozen=True, kw_only=True, tag="dispel"):
    """Every spell in force ends. Prayers and runes do not."""


class Contest(_Effect, frozen=True, kw_only=True, tag="contest"):
    """The causer's roll against the model's Leadership."""

    dice: Amount = "D6"
    opposed: bool = False
    """Each adds the dice to his own Leadership, and the causer must do better, not just as well."""
    then: "Effects"


class IfKind(_Effect, frozen=True, kw_only=True, tag="if-kind"):
    kinds: tuple[str, ...]
    """Any of the words by which a modifier can single out a model."""
    then: "Effects" = ()
    otherwise: "Effects" = ()


Ending = Literal[
    "stunned", "causer-down", "causer-stunned", "causer-out", "causer-wounded", "causer-casts"
]


class Fell(_Effect, frozen=True, kw_only=True, tag="fell"):
    """A model that is worse off already stays so."""

    condition: Literal["knocked down", "stunned", "out of action"] = "knocked down"


class LeaveTable(_Effect, frozen=True, kw_only=True, tag="leave-table"):
    lost: bool = False
    """It counts as a loss for the rout test."""


class Lasting(_Effect, frozen=True, kw_only=True, tag="lasting"):
    """What holds for one model for a while. With only a text, it is a reminder."""

    name: str = ""
    """If it is not the name of what caused it."""
    text: str
    changes: Changes = Changes()
    flags: tuple[Flag, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    rounds: Amount = "0"
    """This round is the first. 0 is no limit."""
    until: Literal["ended", "this-turn", "next-turn", "after-next-turn", "causers-next-turn"] = (
        "ended"
    )
    ends_if: tuple[Ending, ...] = ()
    sole: bool = False
    """Its causer can keep it on only one model."""
    stacks: bool = False
    wastes: bool = False
    """A model whose Toughness it would take to 0 goes out of action."""
    sets: Changes = Changes()
    at_least: Changes = Changes()
    halves: tuple[Characteristic, ...] = ()
    doubles: tuple[Characteristic, ...] = ()
    raises: Annotated[int, Meta(ge=0, le=9)] = 0
    """How many characteristics of the causer's choice gain 1."""
    raises_per_xp: Annotated[int, Meta(ge=0)] = 0
    """One more for this much of the model's experience. These six become `changes` as it begins."""
    each_round: "Effects" = ()
    """Falls due as each later round opens."""


class End(_Effect, frozen=True, kw_only=True, tag="end"):
    """What caused it is over, with all that it left on any model."""

    here: bool = False
    """Only for this model."""
    name: str = ""
    """Only what has this name."""


class OnModels(_Effect, frozen=True, kw_only=True, tag="models"):
    """What follows happens to each of some models on the table."""

    who: Literal["random", "several", "rivals", "one", "hero", "ticked", "all", "causer"]
    """One of the warband, D6 of anyone, or a hero of each side, by the dice; else as `ask`ed."""
    ask: str = "Who is it?"
    among: Literal["warbands", "anyone", "friends", "enemies"] = "warbands"
    """The first leaves out creatures that belong to nobody. The last two are the causer's."""
    only: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    """Both hold special rules, or any other word by which a modifier can single out a model."""
    others: bool = False
    """Not the model whom the effects befell so far."""
    fallen: bool = False
    """Those out of action, in place of those in play."""
    then: "Effects"


class Afterwards(_Effect, frozen=True, kw_only=True, tag="afterwards"):
    """What follows waits for the post-battle sequence, where the text is shown."""

    text: str = ""
    then: "Effects" = ()


class Say(_Effect, frozen=True, kw_only=True, tag="say"):
    """Told after the model's name, if it befalls one. The total of `measure` replaces {}."""

    text: str
    measure: Amount = "0"


class Row(Value, frozen=True, kw_only=True):
    on: Span
    text: str = ""
    then: "Effects" = ()


class RollOn(_Effect, frozen=True, kw_only=True, tag="roll"):
    purpose: str
    dice: Amount = "D6"
    rows: tuple[Row, ...] = ()
    pays: int = 0
    """Gold for each pip."""
    double: "Effects" = ()
    """In place of everything else, when all the dice match."""


class Chance(_Effect, frozen=True, kw_only=True, tag="chance"):
    of: str
    needs: int
    then: "Effects"


class Check(_Effect, frozen=True, kw_only=True, tag="test"):
    of: Characteristic
    modifier: int = 0
    passed: "Effects" = ()
    failed: "Effects" = ()
    fumble_on: Annotated[int, Meta(ge=0, le=6)] = 0
    fumbled: "Effects" = ()
    """In place of both, when the one die shows `fumble_on`."""


class Repeat(_Effect, frozen=True, kw_only=True, tag="repeat"):
    times: Amount
    then: "Effects"


class IfScarred(_Effect, frozen=True, kw_only=True, tag="if-scarred"):
    id: str
    then: "Effects"
    otherwise: "Effects" = ()


class Way(Value, frozen=True, kw_only=True):
    label: str
    then: "Effects" = ()


class Choose(_Effect, frozen=True, kw_only=True, tag="choose"):
    prompt: str
    ways: Annotated[tuple[Way, ...], Meta(min_length=1)]


class IfCarrying(_Effect, frozen=True, kw_only=True, tag="if-carrying"):
    id: str
    then: "Effects"
    otherwise: "Effects" = ()


class Case(Value, frozen=True, kw_only=True):
    flags: tuple[Flag, ...] = ()
    kinds: tuple[str, ...] = ()
    """Warband lists, by their ids or their traits."""
    then: "Effects"


class ByWarband(_Effect, frozen=True, kw_only=True, tag="by-warband"):
    cases: tuple[Case, ...]
    otherwise: "Effects" = ()


class OnHero(_Effect, frozen=True, kw_only=True, tag="hero"):
    """What follows happens to a hero of the player's choice."""

    prompt: str
    optional: bool = False
    anyone: bool = False
    """Also a hero who stayed behind."""
    others: bool = False
    """Not the warrior whom the effects befell so far."""
    at_random: bool = False
    then: "Effects"


class OnWarrior(_Effect, frozen=True, kw_only=True, tag="warrior"):
    """What follows happens to a hero or to henchmen, but never to a hireling."""

    prompt: str
    who: Literal["least-xp", "ticked"]
    """One model of the least experienced, or a random hero or group of those ticked."""
    then: "Effects"
    henchmen: "Effects" = ()
    """In place of `then`, for a group."""


class Casualties(_Effect, frozen=True, kw_only=True, tag="casualties"):
    """Each model that is still standing rolls a die, and on `up_to` or less an injury."""

    up_to: Annotated[int, Meta(ge=1, le=6)]


class NoExploring(_Effect, frozen=True, kw_only=True, tag="no-exploring"):
    """The warband does not explore after this battle."""


class OnLeader(_Effect, frozen=True, kw_only=True, tag="leader"):
    then: "Effects"


class Rolls(_Effect, frozen=True, kw_only=True, tag="rolls"):
    """Several D6 on one table."""

    purpose: str
    number: Annotated[int, Meta(ge=0, le=20)] = 0
    """0 is one for each hero at home."""
    keep: Literal["each", "highest", "chosen"] = "each"
    rows: tuple[Row, ...]


class Visit(_Effect, frozen=True, kw_only=True, tag="visit"):
    result: Annotated[str, Meta(pattern=r"^[1-6]{2,6}$")]
    """Of the exploration table, such as "222"."""


class Explore(_Effect, frozen=True, kw_only=True, tag="explore"):
    rerolls: Annotated[int, Meta(ge=0)] = 0


class Loot(_Effect, frozen=True, kw_only=True, tag="loot"):
    pass


class Chest(_Effect, frozen=True, kw_only=True, tag="chest"):
    pass


class Recover(_Effect, frozen=True, kw_only=True, tag="recover"):
    """Each warrior who must miss a game may be spared it."""

    needs: Annotated[int, Meta(ge=1, le=6)] = 1
    race: str = ""


class Bargain(_Effect, frozen=True, kw_only=True, tag="bargain"):
    """How this turn's trade differs."""

    rare_bonus: int = 0
    rare_percent: Annotated[int, Meta(ge=0, le=1000)] = 100
    hire_percent: Annotated[int, Meta(ge=0, le=1000)] = 100
    """Of a Hired Sword's fee."""
    search_test: Characteristic | None = None
    """A hero who fails it loses his search."""
    base_priced: tuple[str, ...] = ()
    """The ids or tags of rare items whose price has no dice."""


class Tunnel(_Effect, frozen=True, kw_only=True, tag="tunnel"):
    exit: Annotated[int, Meta(ge=0, le=3)] = 0
    """Which of the map's sewer exits, from 1. With 0 the player chooses."""


class Astray(_Effect, frozen=True, kw_only=True, tag="astray"):
    """The warband misses its next move."""


class LoseGround(_Effect, frozen=True, kw_only=True, tag="lose-ground"):
    count: Amount = "1"


OnMap = Rolls | Visit | Explore | Loot | Chest | Recover | Bargain | Tunnel | Astray | LoseGround
"""Only the rule of a place on the Fog of War map can name these."""
_Goods = (
    Gold | Shards | FindItem | Treasure | FindArtefact | Bless | GainBoon | Shop | Steal | Resell
)
_People = Recruit | Volunteer | Favour | Become
Gain = _Goods | _People | Experience | ShareExperience | Teach | Feed | MoreSearches
Loss = Scar | Miss | Die | Leave | Rob | Lose | Hate | Capture | Rot
Harming = Hits | Wound | Fall | InjuryRoll | Fell
InBattle = (Harming | Heal | LeaveTable | Lasting | End | OnModels) | (
    Summon | Dispel | Contest | IfKind
)
Branch = Say | RollOn | Chance | Check | Repeat | IfScarred | IfCarrying | Choose | ByWarband
_Picking = OnHero | OnLeader | OnWarrior
Effect = (Gain | Loss | InBattle | Branch | OnMap | _Picking) | (
    Injure | Duel | Plague | Casualties | NoExploring | Mercenary | Pilfer | Afterwards
)
Effects = tuple[Effect, ...]


def effects_within(data: object) -> Iterator[_Effect]:
    """Every effect anywhere in a table, sub-rolls included."""
    if isinstance(data, _Effect):
        yield data
    for part in (
        astuple(data) if isinstance(data, Value) else data if isinstance(data, tuple) else ()
    ):
        yield from effects_within(part)
