"""The samples' warbands."""

import tomllib

import msgspec

from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import Value
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.hiring import hire
from app.engine.warbands.roster import model_count
from app.engine.warbands.trade import buy
from app.folders import bundled


class SampleWarrior(Value, frozen=True, kw_only=True):
    type_id: str
    name: str
    gear: tuple[str, ...] = ()
    models: int = 1


class Company(Value, frozen=True, kw_only=True):
    name: str
    list_id: str
    colour: str
    emblem: str
    recruits: tuple[SampleWarrior, ...]


class SampleWarbands(Value, frozen=True, kw_only=True):
    players: tuple[tuple[str, str, str], ...]
    companies: tuple[Company, ...]


def sample_warbands() -> SampleWarbands:
    text = bundled("samples.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), SampleWarbands)


def raise_company(play: Play, company: Company) -> str:
    warband = found_warband(play, company.name, colour=company.colour, emblem=company.emblem).id
    choose_list(play, warband, company.list_id)
    arrival = len(play.events)
    for recruit in company.recruits:
        warrior = hire(play, warband, recruit.type_id, recruit.models, recruit.name)
        for item in recruit.gear:
            buy(play, warband, item, warrior.id)
    # The ledger has every purchase; the chronicle needs one line.
    del play.events[arrival:]
    play.report(Happened(text=f"{company.name} mustered {model_count(play, warband)} warriors."))
    return warband
