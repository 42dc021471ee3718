"""Fills in a command or a page that no offer leads to, as a drag, typed words or a file would."""

from contextlib import suppress

import msgspec

from app.engine.battle.alliances.levels import ALLIANCES
from app.engine.battle.records import Battle, Fighter
from app.engine.campaigns.turf_war.mission_deck import DECK
from app.engine.campaigns.turf_war.streets import held_by
from app.engine.city.records import City
from app.engine.dice.answers import AtRandom
from app.engine.exchange.rosters.preview import Choices
from app.engine.exchange.rosters.preview_page import Intake
from app.engine.exchange.rosters.reading import Upload
from app.engine.play import Play
from app.engine.service.battle.set_up import BattlePlan
from app.engine.service.commands import COMMANDS
from app.engine.service.offers import Address, Call, Go, Handover, ScreenId
from app.engine.service.outcomes import Refusal
from app.engine.service.pages import PAGES, Look
from app.engine.service.seats import Organiser, Player, sender_of
from app.engine.warbands.records import Warband, Warrior
from tests.engine.exchange.rosters import ravens

TRIES = 12


def players(state):
    return [band.id for band in state.all(Warband) if not band.npc]


def _ids(records):
    return [each.id for each in records]


def _likely(state, about, chance, hints):
    """Values that go together, by the name of the argument. A list is to be chosen from."""
    record = chance.choice(state.all(about)) if about and state.all(about) else None
    battle = record if about is Battle else state.find(Battle, getattr(record, "battle", ""))
    bands = list(battle.setup.sides) if battle else players(state)
    own = record.id if about is Warband and record else getattr(record, "warband", "")
    own = hints.get("warband") or own or chance.choice(bands)
    others = [band for band in bands if band != own]
    places = [*held_by(state, own)] * 20 + _ids(state.one(City).places)
    models = battle and _ids(state.where(Fighter, battle=battle.id))
    return record and (own if about is Warband else record.id), {
        "warband": own,
        "one": own,
        "other": models if about is Fighter else others,
        "rival": others,
        "against": tuple(others[:1]),
        "warrior_id": _ids(state.where(Warrior, warband=own)),
        "place": places,
        "street": places,
        "card": _ids(state.all(Fighter) if battle else DECK.read(state).missions),
        "column": _ids(ALLIANCES.read(state).columns),
        "list_id": "reikland",
        "file": "warbands/reikland",
        "plan": BattlePlan(sides=(own, *chance.sample(others, min(1, len(others))))),
        "upload": Upload(data=ravens.YAML.encode(), file_name="ravens.yaml"),
        "choices": Choices(),
        "arrival": Intake(),
        "handover": Handover(Player(own)),
        "screen": ScreenId.BATTLE,
        "subject": "",
        "reason": "It was entered wrongly.",
        "stands": ("The gold has been spent.",),
        "owned": 30,
        "progress": 0,
        **dict.fromkeys(("number", "crowns", "hero_xp", "henchman_xp"), 1),
    }


def _arguments(entry, state, chance, hints):
    subject, likely = _likely(state, entry.access.about, chance, hints)
    likely |= {entry.names[0]: subject} if entry.access.about else {}
    fields = msgspec.structs.fields(entry.arguments)
    wanted = (each.name for each in fields if each.required or each.name in hints)
    values = {name: hints.get(name, likely.get(name)) for name in wanted}
    return {n: chance.choice(v or [None]) if isinstance(v, list) else v for n, v in values.items()}


def _works(entry, look, args, chance):
    if not look.may((Call if entry.name in COMMANDS else Address)(entry.name, args)):
        return False
    with suppress(Refusal):
        if entry.name in PAGES:
            return bool(look.page(Address(entry.name, args)))
        play = Play(look.state, AtRandom(chance))
        play.sender = sender_of(play, look.seat)
        return bool(entry.function(play, **entry.checked(args)) or play.changes or play.events)
    return False


def _screen(entry, state, args):
    """Where a player would be."""
    package, subject = entry.function.__module__, args.get(entry.names[0]) if args else ""
    record = entry.access.about and state.find(entry.access.about, subject)
    if record and ".battle" in package and record.lane.id in _ids(state.all(Battle)):
        return Go(ScreenId.BATTLE, record.lane.id)
    for screen in (ScreenId.AFTERMATH, ScreenId.ROSTER):
        if f".{screen}" in package:
            return Go(screen, args.get("warband") or getattr(record, "warband", ""))
    return Go(ScreenId.CAMPAIGN)


def guess(name, state, history, chance, hints):
    """A seat, its screen and a target that goes through, or None. `hints` give some arguments."""
    entry = COMMANDS.get(name) or PAGES[name]
    if entry.access.about and not state.all(entry.access.about):
        return None
    tried = []
    for _ in range(TRIES):
        args = _arguments(entry, state, chance, hints)
        if None in args.values() or args in tried:
            continue
        tried.append(args)
        own = [Player(args["warband"])] if args.get("warband") in players(state) else []
        for seat in (*own, Organiser(), Organiser(secrets=True)):
            if _works(entry, Look(seat, state, history), args, chance):
                target = (Call if name in COMMANDS else Address)(name, args)
                return seat, _screen(entry, state, args), target
    return None
