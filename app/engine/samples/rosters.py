"""The samples' four warbands. Each spends exactly its 500 gc."""

from typing import NamedTuple

from app.engine.events import Happened
from app.engine.play import Play
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.hiring import hire
from app.engine.warbands.roster import model_count
from app.engine.warbands.trade import buy


class Recruit(NamedTuple):
    type_id: str
    name: str
    gear: str = ""
    models: int = 1


class Company(NamedTuple):
    name: str
    list_id: str
    colour: str
    emblem: str
    recruits: tuple[Recruit, ...]


UNDEAD = Company(
    "Undead",
    "undead",
    "#77409A",
    "bat",
    (
        Recruit("vampire", "Countess Ysolde", "sword light-armour shield"),
        Recruit("necromancer", "Doctor Morbach", "sword"),
        Recruit("dreg", "Crooked Jost", "axe bow"),
        Recruit("dreg", "Old Mother Sallow", "halberd"),
        Recruit("dreg", "Wormwit", "spear"),
        Recruit("zombie", "Pallbearers", models=3),
        Recruit("ghoul", "Gnawers", models=3),
        Recruit("dire-wolf", "Gravehound"),
    ),
)
SHADOW_WARRIORS = Company(
    "Shadow Warriors",
    "shadow-warriors",
    "#16796F",
    "moon",
    (
        Recruit("shadow-master", "Elarion Ashcloak", "sword long-bow shield"),
        Recruit("shadow-walker", "Caelir Nightwind", "sword bow"),
        Recruit("shadow-walker", "Saevel the Exile", "sword bow"),
        Recruit("shadow-weaver", "Ithrene of the Dusk", "sword"),
        Recruit("shadow-warrior", "Grey Bows", "bow", 3),
        Recruit("shadow-novice", "Fledglings", "sword", 2),
    ),
)
SKAVEN = Company(
    "Skaven",
    "skaven",
    "#BC5F14",
    "rat",
    (
        Recruit("assassin-adept", "Kreesh Drainlurker", "sword throwing-stars sling buckler"),
        Recruit("eshin-sorcerer", "Fesk the Sly", "sword"),
        Recruit("black-skaven", "Tik Halftail", "sword sling"),
        Recruit("black-skaven", "Sniv One-Ear", "sword sling"),
        Recruit("night-runner", "Chitt Quickfang", "spear sling"),
        Recruit("night-runner", "Skab the Unlucky", "spear sling"),
        Recruit("verminkin", "Gutter Slingers", "club sling", 5),
        Recruit("giant-rat", "Biters", models=4),
    ),
)
REIKLANDERS = Company(
    "Reiklanders",
    "reikland",
    "#2F66A8",
    "eagle-emblem",
    (
        Recruit("mercenary-captain", "Captain Gerwin Sturm", "sword buckler helmet"),
        Recruit("champion", "Dieter Holzapfel", "sword"),
        Recruit("champion", "Black Marta", "halberd"),
        Recruit("youngblood", "Pim Aschen", "mace"),
        Recruit("youngblood", "Little Mathis", "mace"),
        Recruit("swordsman", "Bluecoats", "sword", 3),
        Recruit("marksman", "River Bows", "bow", 2),
        Recruit("warrior", "Dock Hands", "mace", 3),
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
