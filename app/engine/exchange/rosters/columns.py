"""What a table's headings say that each column holds."""

import re
from collections.abc import Sequence
from functools import lru_cache

from app.engine.content.profile import CHARACTERISTICS
from app.engine.exchange.rosters.phrases import folded_key

CAPTIONS = {
    "name": "Name",
    "type": "Type",
    "count": "Count",
    "xp": "XP",
    "rank": "Rank",
    **{name: name for name in CHARACTERISTICS},
    "profile": "Whole profile",
    "save": "Save",
    "equipment": "Equipment",
    "skills": "Skills",
    "spells": "Spells",
    "injuries": "Injuries",
    "rules": "Special rules",
    "cost": "Cost",
    "hero": "Hero (yes or no)",
    "leader": "Leader (yes or no)",
    "large": "Large (yes or no)",
    "misses": "Games to miss",
    "nicknames": "Nicknames",
    "skilllists": "Skill lists",
    "baserating": "Base rating",
    "total": "Total cost",
    "notes": "Notes",
    "warband": "Warband's name",
    "list": "List",
    "player": "Player",
    "gold": "Treasury",
    "shards": "Wyrdstone",
    "stash": "Stash",
}
"""Every kind of column, as the player picks it."""
FACTS = ("warband", "list", "player", "gold", "shards", "stash")
"""About the whole warband. They may be columns, or lines above or below the table."""
REPEATABLE = ("equipment", "skills", "spells", "injuries", "rules", "notes")

_PROFILE_HEADINGS = (
    "m/mv ws bs s t w i a/att ld",
    "m cc ct f e pv i a cd",
    "b kg bf s w lp i a mw",
    "m ha hp f r h i a l/ld",
    "m ac ab fo/f r fe i a d",
    "sz/r/m ww us s wt/wy/odp zw/zyw/zy i a cp",
)
"""In English, French, German, Spanish, Italian and Polish. A German W is Toughness."""
_LANGUAGES = [
    {
        key: name
        for name, keys in zip(CHARACTERISTICS, line.split(), strict=True)
        for key in keys.split("/")
    }
    for line in _PROFILE_HEADINGS
]
_SPELLINGS = {
    "name": "warriorname heroname groupname modelname unitname charactername fighter character "
    "nom nombre nome imie nazwa",
    "type": "warriortype unittype modeltype trooptype herotype class kind typ tipo klasse",
    "either": "warrior model unit warriors units troop einheit krieger unite guerrier unidad "
    "guerrero unita modello jednostka postac",
    "hero": "ishero heroes heros",
    "rank": "role category herohenchman heroorhenchman",
    "leader": "isleader",
    "count": "number no nr num qty quantity models size groupsize amount headcount noofmodels "
    "numberofmodels quantite effectif anzahl anz cantidad numero quantita ilosc liczba",
    "xp": "exp experience experiencepoints totalxp totalexp totalexperience groupxp groupexp "
    "groupexperience currentxp erfahrung ep experiencia esperienza px doswiadczenie pd",
    "M": "move movement mouvement bewegung movimiento movimento szybkosc",
    "WS": "weaponskill kampfgeschick",
    "BS": "ballisticskill",
    "S": "str strength force starke fuerza forza sila",
    "T": "toughness endurance widerstand resistencia resistenza wytrzymalosc",
    "W": "wounds lebenspunkte heridas ferite zywotnosc",
    "I": "init initiative iniciativa iniziativa inicjatywa",
    "A": "attacks attaques attacken ataques attacchi ataki",
    "Ld": "leadership commandement moralwert liderazgo disciplina",
    "profile": "stats statline characteristics profil",
    "save": "sv armoursave armorsave as svg rw",
    "equipment": "gear items item weapons weapon armour armor wargear kit equipement misc "
    "weaponsandarmour weaponsarmour meleeweapons missileweapons rangedweapons melee ranged armes "
    "armure ausrustung waffen rustung equipo armas equipaggiamento armi ekwipunek wyposazenie "
    "bron mutations",
    "skills": "skill competences advances fertigkeiten fahigkeiten habilidades abilita "
    "umiejetnosci",
    "spells": "spell prayers magic sorts zauber hechizos incantesimi czary",
    "injuries": "injury seriousinjuries blessures verletzungen lesiones",
    "rules": "specialrules abilities skillsandinjuries skillsinjuries skillsinjuriesetc "
    "specialrulesandskills specialrulesskills sonderregeln reglesspeciales reglasespeciales",
    "skilllists": "skillsavailable",
    "nicknames": "members",
    "large": "largecreature",
    "cost": "price hirecost basecost unitcost costeach points pts cout prix kosten preis "
    "goldeinheit coste precio costo prezzo koszt cena",
    "total": "totalcost totalprice subtotal sum summe gesamt",
    "baserating": "",
    "misses": "missesgames gamestomiss absent",
    "notes": "note comment comments remarks notizen notas uwagi",
    "warband": "warbandname band bandenname",
    "list": "warbandlist warbandtype faction",
    "player": "playername spieler joueur jugador giocatore gracz",
    "gold": "treasury goldcrowns gc goldintreasury goldleft goldremaining remaininggold left "
    "leftover remaining unspent goldinstore tresorerie tesoro oro zloto goldkronen",
    "shards": "wyrdstone wyrdstones wyrdstoneshards shard shardsofwyrdstone malepierre",
    "stash": "storedequipment",
}
_COLUMNS = {
    spelling: column
    for column, others in _SPELLINGS.items()
    for spelling in (column.casefold(), *others.split())
}


@lru_cache(maxsize=4096)
def _key(cell: str) -> str:
    return folded_key(re.sub(r"\(.*\)", "", cell[:80]).replace("ł", "l"))


def column_of(cell: str) -> str:
    """By its heading alone, which does not settle a characteristic's initial."""
    if not cell.strip("# "):
        return "count" if "#" in cell else ""
    key = _key(cell)
    numbered = _COLUMNS.get(key.rstrip("0123456789"), "")
    return _COLUMNS.get(key) or (numbered if numbered in REPEATABLE else "")


def columns_of(cells: Sequence[str]) -> list[str]:
    """What each heading of a row names, or "", with initials read in the row's own language."""
    keys = [_key(cell) for cell in cells]
    initials = max(_LANGUAGES, key=lambda language: len(language.keys() & keys))
    return [initials.get(key) or column_of(cell) for key, cell in zip(keys, cells, strict=True)]


def profile_runs(cells: Sequence[str]) -> list[list[int]]:
    """The places of each whole run of characteristic headings in a row."""
    filled = [index for index, cell in enumerate(cells) if cell.strip()]
    if len(filled) < len(CHARACTERISTICS):
        return []
    named = columns_of([cells[index] for index in filled])
    width = len(CHARACTERISTICS)
    return [
        filled[start : start + width]
        for start in range(len(named))
        if tuple(named[start : start + width]) == CHARACTERISTICS
    ]
