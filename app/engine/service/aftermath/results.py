"""The short form for a battle that was played without the tracker, and the one that amends it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any

from app.engine.aftermath.progress import on_view
from app.engine.aftermath.short_form import BattleReport, models_of
from app.engine.battle.alliances.levels import Level
from app.engine.battle.handover import BattleResult, BattleSetup, ModelRef, Takedown
from app.engine.battle.scenarios.catalogue import scenario_names
from app.engine.campaigns.fights.amending import Amendment, amend_result
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.rules import battle_setup, side_options
from app.engine.campaigns.fights.settling import ask_killer, report_battle
from app.engine.campaigns.fights.starting import waiting_fight
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.names import name_of
from app.engine.content.flags import Flag
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.commands import command
from app.engine.service.forms import Entered, Field, FieldKind, Form
from app.engine.service.offers import Address, Badge, Go, Note, Offer, ScreenId, badge_of
from app.engine.service.pages import Look, page
from app.engine.service.registry import NOT_YOURS
from app.engine.state import NOBODY, State, Value
from app.engine.warbands.profiles import flags_of
from app.engine.warbands.records import Warband, Warrior
from app.engine.wording import listed


class Fared(StrEnum):
    WON = "won"
    HELD = "held"
    ROUTED = "routed"


_FARED = (
    Option(Fared.WON, "Won"),
    Option(Fared.HELD, "Did not win"),
    Option(Fared.ROUTED, "Routed"),
)
_UNKNOWN = Option(NOBODY, "Someone unknown")
_AS_BEFORE = "as-before"
"""A killer who is no model of a side, such as a creature."""


class ModelFields(Value, frozen=True, kw_only=True):
    """The fields of one model. The title of `out` is his name, and its description his type."""

    out: Field
    by: Field
    absent: Field | None = None

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.out, self.by, *filter(None, [self.absent])


class SideSheet(Value, frozen=True, kw_only=True):
    badge: Badge
    fared: Field
    ally: Field | None = None
    models: tuple[ModelFields, ...]

    @property
    def fields(self) -> tuple[Field, ...]:
        own = (field for model in self.models for field in model.fields)
        return self.fared, *filter(None, [self.ally]), *own


class ResultForm(Form, frozen=True, kw_only=True):
    """Its `fields` are all of those below, for whatever draws it as a plain form."""

    head: tuple[Field, ...]
    sides: tuple[SideSheet, ...]
    alliance: Field | None = None
    choices: tuple[tuple[Offer, bool], ...] = ()
    """Each warband that could be added or taken out, and whether it is in."""

    def following(self, fared: Mapping[str, str], changed: str) -> dict[str, str]:
        """How the sides fared, by warband, once the other of two has followed a change."""
        others = [side for side in fared if side != changed]
        if len(others) == 1 and fared[changed] == fared[others[0]] == Fared.WON:
            return {**fared, others[0]: Fared.HELD}
        return _completed(fared)

    @property
    def may_have_alliance(self) -> bool:
        return any(side.ally for side in self.sides)

    def has_alliance(self, entered: Mapping[str, Entered]) -> bool:
        won = [side for side in self.sides if entered.get(side.fared.name) == Fared.WON]
        return len(won) > 1 or any(side.ally and entered.get(side.ally.name) for side in self.sides)

    def outcome(self, fared: Mapping[str, str]) -> str:
        won = [side.badge.name for side in self.sides if fared[side.badge.id] == Fared.WON]
        return f"Won by {listed(won)}" if won else "Nobody won: a draw"


def _completed(fared: Mapping[str, str]) -> dict[str, str]:
    """Between two sides, one's rout is the other's win."""
    if sorted(fared.values()) != [Fared.HELD, Fared.ROUTED]:
        return dict(fared)
    return {side: Fared.WON if how == Fared.HELD else how for side, how in fared.items()}


def _key(model: ModelRef) -> str:
    return f"{model.warrior}/{model.number}"


def _named(models: Mapping[str, ModelRef], key: str) -> ModelRef:
    if key not in models:
        raise Refusal("One of those models took no part in this battle.")
    return models[key]


def _setup(state: State, fight: str, sides: Sequence[str]) -> BattleSetup:
    if fight:
        return battle_setup(state, waiting_fight(state, fight))
    return BattleSetup(title="", sides=tuple(dict.fromkeys(sides)))


def record_battle(
    play: Play,
    warband: str,
    fight: str = "",
    sides: tuple[str, ...] = (),
    title: str | None = None,
    scenario: str | None = None,
    story: str = "",
    alliance: str = "",
    fared: dict[str, Fared] | None = None,
    allies: dict[str, str] | None = None,
    out: dict[str, bool] | None = None,
    by: dict[str, str] | None = None,
    absent: dict[str, bool] | None = None,
    ask_killers: bool = False,
) -> Go | None:
    """`warband` is the side that gives it. With no fight, it is a friendly or a league game."""
    named = play.find(Fight, fight)
    if warband not in (named.sides if named else () if fight else sides):
        raise Refusal(NOT_YOURS if sides or fight else "Choose the warbands that fought.")
    setup = _setup(play, fight, sides)
    setup = setup.but(
        title=setup.title if title is None else title,
        scenario=setup.scenario if scenario is None else scenario,
    )
    models = {_key(m): m for side in setup.sides for m in models_of(play, side, setup.absent)}
    verdicts = _completed({**dict.fromkeys(setup.sides, Fared.HELD), **(fared or {})})
    report = BattleReport(
        setup=setup,
        winners=tuple(side for side, how in verdicts.items() if how == Fared.WON),
        routed=tuple(side for side, how in verdicts.items() if how == Fared.ROUTED),
        takedowns=tuple(_blows(play, models, _ticked(out), by or {}, ask_killers)),
        absent=tuple(_named(models, key) for key in _ticked(absent)),
        allies=tuple(pair for pair in (allies or {}).items() if pair[1]),
        alliance=alliance,
        story=story,
    )
    result = report_battle(play, report)
    return Go(ScreenId.AFTERMATH, result.id) if on_view(play, battle=result.id) else None


def _ticked(ticks: Mapping[str, bool] | None) -> list[str]:
    return [key for key, ticked in (ticks or {}).items() if ticked]


def _blows(
    play: Play, models: Mapping[str, ModelRef], out: Iterable[str], by: Mapping[str, str], ask: bool
) -> Iterator[Takedown]:
    """A phone has no room for a list of killers under each model, so it has them asked for."""
    for key in out:
        victim = _named(models, key)
        if ask and key not in by:
            yield Takedown(victim=victim, by=ask_killer(play, victim, models.values()))
        else:
            yield Takedown(victim=victim, by=_named(models, by[key]) if by.get(key) else None)


def amend_battle(
    play: Play,
    battle: str,
    reason: str = "",
    fared: dict[str, Fared] | None = None,
    out: dict[str, bool] | None = None,
    by: dict[str, str] | None = None,
    ask_killers: bool = False,
) -> Address[Note] | None:
    """Only what is given changes."""
    result, by = play.get(BattleResult, battle), by or {}
    models = {_key(model): model for side in result.sides for model in side.fielded}
    were = {_key(blow.victim): blow for blow in result.casualties.values()}
    down = _ticked({**dict.fromkeys(were, True), **(out or {})})
    won = {**dict.fromkeys(result.winners, Fared.WON), **(fared or {})}
    changed = [key for key in down if key not in were or by.get(key, _AS_BEFORE) != _AS_BEFORE]
    amendment = Amendment(
        winners=tuple(side for side, how in won.items() if how is Fared.WON),
        fell=tuple(_blows(play, models, changed, by, ask_killers)),
        stood=tuple(blow for key, blow in were.items() if key not in down),
    )
    stands = amend_result(play, battle, amendment, reason).stands
    return amended_page(stands) if stands else None


RECORD_BATTLE = command(
    record_battle, about=Warband, occasion=["warband", "fight"], far_reaching=True
)
AMEND_BATTLE = command(amend_battle)


def _choice(name: str, title: str, options: Iterable[Option], value: str = "") -> Field:
    return Field(name=name, kind=FieldKind.CHOICE, title=title, value=value, options=tuple(options))


def _text(name: str, title: str, hint: str) -> Field:
    return Field(name=name, kind=FieldKind.TEXT, title=title, value="", description=hint)


def _model_line(
    state: State, model: ModelRef, killers: tuple[Option, ...], blow: Takedown | None = None
) -> ModelFields:
    warrior, key, killer = state.find(Warrior, model.warrior), _key(model), ""
    if blow and blow.by:
        killer = _key(blow.by)
        if all(option.id != killer for option in killers):
            killer, killers = _AS_BEFORE, (*killers, Option(_AS_BEFORE, blow.by.name))
    out = Field(
        name=f"out.{key}",
        kind=FieldKind.TICK,
        title=model.name,
        value=blow is not None,
        description=warrior.type_name if warrior else "",
    )
    return ModelFields(
        out=out, by=_choice(f"by.{key}", f"Who felled {model.name}", killers, killer)
    )


def _killers(fielded: Mapping[str, Sequence[ModelRef]], side: str) -> tuple[Option, ...]:
    foes = (model for other, own in fielded.items() if other != side for model in own)
    return _UNKNOWN, *(Option(_key(model), model.name) for model in foes)


def _fared(state: State, side: str, options: Sequence[Option], value: Fared) -> Field:
    return _choice(f"fared.{side}", f"How {name_of(state, side)} fared", options, value.value)


def _side_sheet(state: State, fielded: Mapping[str, Sequence[ModelRef]], side: str) -> SideSheet:
    killers, lines = _killers(fielded, side), []
    for model in fielded[side]:
        line = _model_line(state, model, killers)
        if Flag.OLD_BATTLE_WOUND in flags_of(state, state.get(Warrior, model.warrior)):
            title, name = "Old wound: sat out", f"absent.{_key(model)}"
            line = line.but(absent=Field(name=name, kind=FieldKind.TICK, title=title, value=False))
        lines.append(line)
    others = side_options(state, (other for other in fielded if other != side))
    allies = [Option("", "Ended with no ally, or with its fellow winners")]
    allies += (Option(other.id, f"Ended allied with {other.label}") for other in others)
    ally = _choice(f"allies.{side}", f"The ally of {name_of(state, side)}", allies)
    return SideSheet(
        badge=badge_of(state, side),
        fared=_fared(state, side, _FARED, Fared.HELD),
        ally=ally if len(others) > 1 else None,
        models=tuple(lines),
    )


def _result_form(head: Sequence[Field], sides: Sequence[SideSheet], **rest: Any) -> ResultForm:
    fields = [*head, *(f.but(section=side.badge.name) for side in sides for f in side.fields)]
    fields += filter(None, [rest.get("alliance")])
    return ResultForm(
        head=tuple(head), sides=tuple(sides), fields=tuple(fields), changes_only=True, **rest
    )


@page(anyone=True)
def short_form_page(
    look: Look, fight: str = "", sides: tuple[str, ...] | None = None
) -> ResultForm:
    """For the organiser, or a player who fought. With no fight, the players pick the sides."""
    state, own = look.state, look.warband
    named, bands = state.find(Fight, fight), [band.id for band in state.all(Warband)]
    if not (look.is_organiser or (own and (not fight or (named and own in named.sides)))):
        raise Refusal(NOT_YOURS)
    first = [side for side in dict.fromkeys([own, *bands]) if side in bands][:2]
    picked = [side for side in (first if sides is None else (own, *sides)) if side in bands]
    setup = _setup(state, fight, picked)
    fielded = {side: models_of(state, side, setup.absent) for side in setup.sides}
    scenarios = [Option("", "None"), *(Option(*each) for each in scenario_names(state))]
    head = [
        _text("title", "Name of the battle", "Named after its sides, if left empty"),
        _choice("scenario", "Scenario", scenarios, setup.scenario),
        _text("story", "The story", "A line for the chronicle, if you like"),
    ]
    levels = [Option("", "As the table says"), *(Option(e.value, e.label) for e in Level)]
    others = [] if fight or len(bands) < 3 else [band for band in bands if band != own]
    giver = own or next(iter((*setup.sides, *bands)), "")
    return _result_form(
        head[bool(fight) :],
        [_side_sheet(state, fielded, side) for side in setup.sides],
        title=setup.title or "Record a battle",
        call=RECORD_BATTLE(giver, fight, () if fight else setup.sides, ask_killers=not look.shared),
        submit="Record the result",
        alliance=_choice("alliance", "The alliance", levels),
        choices=tuple((_toggle(state, setup.sides, band), band in setup.sides) for band in others),
    )


def _toggle(state: State, sides: tuple[str, ...], warband: str) -> Offer:
    band = state.get(Warband, warband)
    then = (
        tuple(side for side in sides if side != warband) if warband in sides else (*sides, warband)
    )
    return Offer(band.name, short_form_page("", then), icon=band.emblem, colour=band.colour)


@page()
def amend_page(look: Look, battle: str) -> ResultForm:
    state = look.state
    if all(known.id != battle for known in mode_of(state).battles_known(state, look.viewer)):
        raise Refusal(NOT_YOURS)
    result, sides = state.get(BattleResult, battle), []
    fielded = {side.warband: side.fielded for side in result.sides}
    for side, models in fielded.items():
        killers, how = _killers(fielded, side), Fared.WON if side in result.winners else Fared.HELD
        lines = (_model_line(state, m, killers, result.casualties.get(m.key)) for m in models)
        fared = _fared(state, side, _FARED[:2], how)
        sides.append(SideSheet(badge=badge_of(state, side), fared=fared, models=tuple(lines)))
    return _result_form(
        [_text("reason", "Reason", "It goes in the chronicle")],
        sides,
        title=f"Amend: {result.setup.title}",
        note="What has been played since then stands. New injuries wait under After the battle.",
        call=AMEND_BATTLE(battle, ask_killers=not look.shared),
        submit="Amend the result",
    )


@page()
def amended_page(look: Look, stands: tuple[str, ...]) -> Note:
    note = "These were not taken back."
    return Note(title="The result is amended", note=note, text="\n\n".join(stands))
