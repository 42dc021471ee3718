"""What is stored about a battle under way."""

from enum import StrEnum

from app.engine.battle.handover import BattleSetup, ModelRef
from app.engine.battle.rules import BattleRules
from app.engine.content.lists import Rank
from app.engine.content.profile import Profile
from app.engine.lanes import Lane, battle_lane
from app.engine.state import NOBODY, Record, State, UnderBattleId
from app.engine.warbands.records import Warrior

USUAL_HEALTH = 10
USUAL_BRAVERY = 4
CREATURES = NOBODY
"""The warband of a model that fights for no side."""


class Stage(StrEnum):
    SET_UP = "set-up"
    OPENING = "opening"
    PLAYING = "playing"
    CLOSING = "closing"

    @property
    def between_rounds(self) -> bool:
        return self in (Stage.SET_UP, Stage.CLOSING)


class Battle(UnderBattleId, frozen=True, kw_only=True, tag="battle"):
    setup: BattleSetup
    rules: BattleRules
    effects: tuple[str, ...] = ()
    """The table effects that are switched on now."""
    twist: str = ""
    round: int = 0
    clock: int = 0
    """The round as table effects count it: without empty rounds, and halved if so agreed."""
    played: int = 0
    """Finished rounds in which somebody acted."""
    order: tuple[str, ...]
    """The warbands, in the order in which they go."""
    limit: int = 0
    """The last round, if the players have set one of their own."""


class BattleRecord(Record, frozen=True, kw_only=True):
    """A record of one battle. Every kind that subclasses this is deleted with its battle."""

    battle: str

    @property
    def lane(self) -> Lane:
        return battle_lane(self.battle)


class Remark(StrEnum):
    """What is special about the activation under way."""

    NONE = ""
    STOOD_UP = "stood-up"
    TURNED_OVER = "turned-over"
    FREE_ACTION = "free-action"
    RESUMED = "resumed"
    LAST_CALL = "last-call"


class Progress(UnderBattleId, frozen=True, kw_only=True, omit_defaults=True, tag="progress"):
    """How far the round has come. Its id is the battle's. Kept small: each card rewrites it."""

    stage: Stage = Stage.SET_UP
    side: str = NOBODY
    """The warband whose turn it is, where sides take turns."""
    active: str = NOBODY
    """The fighter who is acting."""
    remark: Remark = Remark.NONE
    drawn: int = 0
    waiting: tuple[str, ...] = ()
    """Free action cards that lie face up."""
    held: tuple[tuple[str, str], ...] = ()
    """Free action cards, each with the fighter who holds it."""
    interrupted: tuple[str, ...] = ()
    """The fighters whose activations wait for free actions to finish, the latest last."""


class WyrdcryProfile(Record, frozen=True, kw_only=True, tag="wyrdcry-profile"):
    """A warrior's figures as last typed, kept for his next battle. Its id is the warrior's."""

    health: int = USUAL_HEALTH
    bravery: int = USUAL_BRAVERY

    @property
    def lane(self) -> None:
        return None


class Side(BattleRecord, frozen=True, kw_only=True, tag="side"):
    warband: str
    name: str
    colour: str
    emblem: str
    rating: int = 0
    routed: bool = False
    sitting_out: tuple[str, ...] = ()
    """The warriors for whom this battle is one of the games that they must miss."""


class Condition(StrEnum):
    STANDING = "standing"
    KNOCKED_DOWN = "knocked down"
    STUNNED = "stunned"
    OUT = "out of action"


class Presence(StrEnum):
    ON_TABLE = "on the table"
    RESERVE = "in reserve"
    """Fielded, but not yet arrived."""
    ABSENT = "absent"
    """Misses this battle, and counts for nothing in it."""
    LEFT = "left the table"
    """Gone unharmed, as the scenario asks or with a routed warband."""
    FLED = "fled"
    """Counts as a loss for the rout test, but takes no injury roll."""


class Fighter(BattleRecord, frozen=True, kw_only=True, omit_defaults=True, tag="fighter"):
    """One model."""

    name: str
    warband: str = CREATURES
    warrior: str = NOBODY
    """If it is on a roster."""
    number: int = 1
    type_name: str = ""
    nicknamed: bool = False
    rank: Rank = Rank.HENCHMAN
    hero_card: bool = False
    """Whether it takes the heroes' free action or the henchmen's."""
    leader: bool = False
    profile: Profile | None = None
    flags: tuple[str, ...] = ()
    """Special rules, by the ids that the warband lists use."""
    save: int = 0
    """The armour of a model that is on no roster: 4 is 4+."""
    body: Warrior | None = None
    """And its gear and skills."""
    source: str = ""
    """The table effect that brought it."""
    condition: Condition = Condition.STANDING
    presence: Presence = Presence.ON_TABLE
    note: str = ""
    """Why it is absent."""
    reminder: str = ""
    """What has befallen it until the round ends, such as a failed Animosity test."""
    opponent: str = NOBODY
    grip: str = ""
    """Whom it last fought in the combat helper, and with what."""
    damage: int = 0
    """Wounds lost, or in Wyrdcry damage points taken."""
    health: int = USUAL_HEALTH
    bravery: int = USUAL_BRAVERY
    """This and Health are for Wyrdcry."""
    taken_by: str = NOBODY
    out_in_round: int = 0

    @property
    def in_play(self) -> bool:
        return self.presence is Presence.ON_TABLE and self.condition is not Condition.OUT

    @property
    def took_part(self) -> bool:
        return self.presence not in (Presence.RESERVE, Presence.ABSENT)

    @property
    def lost(self) -> bool:
        return self.condition is Condition.OUT or self.presence is Presence.FLED

    @property
    def state(self) -> Condition | Presence:
        """Its condition, unless where it is matters more."""
        here = self.presence is Presence.ON_TABLE or self.condition is Condition.OUT
        return self.condition if here else self.presence

    @property
    def wounds(self) -> int:
        return self.profile.W if self.profile else 1

    @property
    def wounds_left(self) -> int:
        return max(0, self.wounds - self.damage)

    @property
    def caption(self) -> str:
        """What kind of model it is, with the number that a nickname would hide."""
        kind = self.type_name or self.rank.replace("-", " ").capitalize()
        return f"{kind} {self.number}" if self.nicknamed else kind

    @property
    def model(self) -> ModelRef:
        warband = self.warband if self.warrior else NOBODY
        return ModelRef(warband=warband, warrior=self.warrior, number=self.number, name=self.name)


class Mustered(BattleRecord, frozen=True, kw_only=True, omit_defaults=True, tag="mustered"):
    """A warrior as he took the field, so that later changes to the roster stay out of it."""

    warrior: Warrior
    rolled: tuple[tuple[str, int], ...] = ()
    """The D3 of each of his rules that adds one to a characteristic."""


def mustered_id(battle: str, warrior: str) -> str:
    return f"{battle}/{warrior}"


def warrior_of(state: State, fighter: Fighter) -> Warrior | None:
    """With the gear and skills that he brought to the battle."""
    mustered = state.find(Mustered, mustered_id(fighter.battle, fighter.warrior))
    return mustered.warrior if mustered else fighter.body or state.find(Warrior, fighter.warrior)


def side_id(battle: str, warband: str) -> str:
    return f"{battle}/{warband}"


def side_of(state: State, battle: str, warband: str) -> Side:
    return state.get(Side, side_id(battle, warband))


def sides_of(state: State, battle: str) -> tuple[Side, ...]:
    return tuple(side_of(state, battle, band) for band in state.get(Battle, battle).setup.sides)


def sides_fighting(state: State, battle: str) -> tuple[Side, ...]:
    """The sides that have not routed, in the order in which they go."""
    sides = (side_of(state, battle, band) for band in state.get(Battle, battle).order)
    return tuple(side for side in sides if not side.routed)


def fighters_of(state: State, battle: str, warband: str | None = None) -> tuple[Fighter, ...]:
    """Everyone in a battle, or one warband's models, or the `CREATURES`."""
    if warband is None:
        return state.where(Fighter, battle=battle)
    return tuple([f for f in state.where(Fighter, warband=warband) if f.battle == battle])


def in_play(state: State, battle: str, warband: str | None = None) -> tuple[Fighter, ...]:
    return tuple(fighter for fighter in fighters_of(state, battle, warband) if fighter.in_play)


def fielded_by(state: State, battle: str, warband: str) -> list[Fighter]:
    """The models of its roster that a warband brought, wherever they are now."""
    everyone = fighters_of(state, battle, warband)
    return [f for f in everyone if f.warrior and f.presence is not Presence.ABSENT]


def battle_for(state: State, fight: str) -> Battle | None:
    """The open battle that a campaign started for one of its fights."""
    return next((battle for battle in state.all(Battle) if battle.setup.fight == fight), None)


def battles_of(state: State, warband: str) -> list[Battle]:
    """The open battles in which it has a side."""
    return [battle for battle in state.all(Battle) if warband in battle.setup.sides]


def reserves(state: State, battle: str, warband: str) -> list[Fighter]:
    return [f for f in fighters_of(state, battle, warband) if f.presence is Presence.RESERVE]
