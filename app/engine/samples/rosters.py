"""The samples' four warbands. Each spends exactly its 500 gc."""

from typing import NamedTuple

from app.engine.events import Happened
from app.engine.play import Play
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.hiring import hire
from app.engine.warbands.roster import model_count
from app.engine.warbands.trade import buy


class SampleWarrior(NamedTuple):
    type_id: str
    name: str
    gear: str = ""
    models: int = 1


class Company(NamedTuple):
    name: str
    list_id: str
    colour: str
    emblem: str
    recruits: tuple[SampleWarrior, ...]


UNDEAD = Company(
    "Undead",
    "undead",
    "#77409A",
    "bat",
    (
        SampleWarrior("vampire", "Countess Ysolde", "sword light-armour shield"),
        SampleWarrior("necromancer", "Doctor Morbach", "sword"),
        SampleWarrior("dreg", "Crooked Jost", "axe bow"),
        SampleWarrior("dreg", "Old Mother Sallow", "halberd"),
        SampleWarrior("dreg", "Wormwit", "spear"),
        SampleWarrior("zombie", "Pallbearers", models=3),
        SampleWarrior("ghoul", "Gnawers", models=3),
        SampleWarrior("dire-wolf", "Gravehound"),
    ),
)
SHADOW_WARRIORS = Company(
    "Shadow Warriors",
    "shadow-warriors",
    "#16796F",
    "moon",
    (
        SampleWarrior("shadow-master", "Elarion Ashcloak", "sword long-bow shield"),
        SampleWarrior("shadow-walker", "Caelir Nightwind", "sword bow"),
        SampleWarrior("shadow-walker", "Saevel the Exile", "sword bow"),
        SampleWarrior("shadow-weaver", "Ithrene of the Dusk", "sword"),
        SampleWarrior("shadow-warrior", "Grey Bows", "bow", 3),
        SampleWarrior("shadow-novice", "Fledglings", "sword", 2),
    ),
)
SKAVEN = Company(
    "Skaven",
    "skaven",
    "#BC5F14",
    "rat",
    (
        SampleWarrior("assassin-adept", "Kreesh Drainlurker", "sword throwing-stars sling buckler"),
        SampleWarrior("eshin-sorcerer", "Fesk the Sly", "sword"),
        SampleWarrior("black-skaven", "Tik Halftail", "sword sling"),
        SampleWarrior("black-skaven", "Sniv One-Ear", "sword sling"),
        SampleWarrior("night-runner", "Chitt Quickfang", "spear sling"),
        SampleWarrior("night-runner", "Skab the Unlucky", "spear sling"),
        SampleWarrior("verminkin", "Gutter Slingers", "club sling", 5),
        SampleWarrior("giant-rat", "Biters", models=4),
    ),
)
REIKLANDERS = Company(
    "Reiklanders",
    "reikland",
    "#2F66A8",
    "eagle-emblem",
    (
        SampleWarrior("mercenary-captain", "Captain Gerwin Sturm", "sword buckler helmet"),
        SampleWarrior("champion", "Dieter Holzapfel", "sword"),
        SampleWarrior("champion", "Black Marta", "halberd"),
        SampleWarrior("youngblood", "Pim Aschen", "mace"),
        SampleWarrior("youngblood", "Little Mathis", "mace"),
        SampleWarrior("swordsman", "Bluecoats", "sword", 3),
        SampleWarrior("marksman", "River Bows", "bow", 2),
        SampleWarrior("warrior", "Dock Hands", "mace", 3),
    ),
)


def raise_company(play: Play, company: Company) -> str:
    warband = found_warband(play, company.name, colour=company.colour, emblem=company.emblem).id
    choose_list(play, warband, company.list_id)
    arrival = len(play.events)
    for recruit in company.recruits:
        warrior = hire(play, warband, recruit.type_id, recruit.models, recruit.name)
        for item in recruit.gear.split():
            buy(play, warband, item, warrior.id)
    # The ledger has every purchase; the chronicle needs one line.
    del play.events[arrival:]
    play.report(Happened(text=f"{company.name} mustered {model_count(play, warband)} warriors."))
    return warband
