"""The saves of two roster tools, Mordheim Roster Builder and the French Mordheim roster app.

Both name things by ids of their own, which `tables/roster-tools.toml` puts into English.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from app.engine.content.lists import Rank
from app.engine.content.profile import CHARACTERISTICS
from app.engine.exchange.rosters import phrases, words
from app.engine.exchange.rosters.draft import Carried, Draft, DraftWarrior, Totals, Unread
from app.engine.exchange.rosters.limits import (
    MOST_IN_A_FILE,
    MOST_OF_AN_ITEM,
    MOST_XP,
    check_models,
)
from app.engine.exchange.rosters.matching import TOOL_NAMES
from app.engine.exchange.rosters.phrases import at, quoted
from app.engine.exchange.rosters.selections import Part
from app.engine.warbands.paying import MOST_GOLD

_FRENCH_PROFILE = ("M", "CC", "CT", "F", "E", "PV", "I", "A", "Cd")
_FRENCH_SKILL_LISTS = {"tir": "shooting", "erudition": "academic", "academique": "academic"}
_HISTORY = "The other tool's history and settings stay behind."


def _english(section: str, *ids: str, otherwise: str = "") -> str:
    """By the first id that the table knows."""
    names = TOOL_NAMES.latest().get(section, {})
    keys = (key for id_ in ids for key in (id_, unicodedata.normalize("NFKC", id_).casefold()))
    return next(
        (names[key] for key in keys if key in names), otherwise or ids[-1].replace("_", " ")
    )


def _left_behind(part: Part, place: str, what: dict[str, str]) -> Iterator[Unread]:
    for key, name in what.items():
        if part.holds(key):
            yield Unread(place, name, _HISTORY)


def _fallen(names: Iterable[str]) -> tuple[str, ...]:
    listed = ", ".join(names)
    return (f"Fallen: {listed}",) if listed else ()


def is_builder_save(top: Part) -> bool:
    return top.has("wb") and top.has("models")


def read_builder_save(top: Part) -> Draft:
    band, stash = top.text("wb"), top.part("stash")
    models, hired, famous = (top.parts(key) for key in ("models", "hired", "dp"))
    check_models(len(models) + len(hired) + len(famous))
    warriors = []
    for model in models:
        unit = model.text("uid_def")
        kind = _english("builder-warriors", f"{band}/{unit}", unit)
        leads = model.holds("uid") and model.text("uid") == top.text("leaderUid")
        warriors.append(
            _builder_warrior(model, kind, Rank.HERO if model.holds("promoted") else None, leads)
        )
    for rank, records in ((Rank.HIRED_SWORD, hired), (Rank.DRAMATIS_PERSONA, famous)):
        for record in records:
            # Two who are hired together have one entry.
            for kind in _english("builder-hirelings", record.text("key")).split(" & "):
                warriors.append(_builder_warrior(record, kind, rank, leads=False))
    # Its treasury still holds the price of all that the warband owns.
    treasury = stash.number("gold", MOST_GOLD, -MOST_GOLD) if stash.text("gold") else None
    in_hand = top.number("goldNow", MOST_GOLD, -MOST_GOLD) if top.text("goldNow") else None
    budget = top.number("budget", MOST_GOLD) or None if treasury is None else treasury
    subtype, mark = top.text("subtype"), top.text("mark")
    dead = (gone.part("m").name() or gone.text("uid_def") for gone in top.parts("fallen"))
    campaign = top.part("campaign")
    return Draft(
        source="Mordheim Roster Builder",
        name=top.name(),
        list_name=_english("builder-lists", f"{band}/{subtype}", band),
        options=(subtype,) if subtype else (),
        gold=in_hand,
        shards=stash.number("wyrd", MOST_GOLD),
        stated=Totals(budget=budget if in_hand is None else None),
        spends_budget=in_hand is None,
        stash=tuple(
            Carried(_builder_item(item.name()), item.number("qty", MOST_OF_AN_ITEM) or 1)
            for item in stash.parts("items")
        ),
        warriors=tuple(warriors),
        notes=(*_fallen(dead), *filter(None, [top.part("house").text("notes")])),
        unread=(
            *_left_behind(campaign, "The campaign", {"log": "Chronicle", "districts": "Districts"}),
            *_left_behind(top, "The campaign", {"ledger": "Ledger"}),
            *(
                [
                    Unread(
                        "The warband", f"Mark: {mark}", "Give the mark to its bearer on the roster."
                    )
                ]
                * bool(mark)
            ),
        ),
    )


def _builder_item(name: str) -> str:
    bare = name.replace(" (1. gratis)", "")
    return _english("builder-items", name, bare, otherwise=bare)


def _builder_gear(model: Part) -> list[Carried]:
    common, rare = model.part("eq"), model.part("rare")
    numbers = {name: common.number(name, MOST_OF_AN_ITEM) for name in common.names()}
    gear = []
    for name in rare.names():
        held = rare.part(name)
        item, paid = _builder_item(name), held.number("paid", MOST_GOLD) or None
        known = words.item_called(item)
        weapons = [each.text("on") for each in (held, *held.parts("also"))]
        if known and known.is_upgrade and all(numbers.get(weapon) for weapon in weapons):
            for weapon in weapons:
                numbers[weapon] -= 1
                gear.append(Carried(_builder_item(weapon), upgrades=(item,)))
        else:
            gear.append(Carried(item, held.number("q", MOST_OF_AN_ITEM) or 1, paid))
    plain = [Carried(_builder_item(name), number) for name, number in numbers.items() if number > 0]
    return [*plain, *gear, *(Carried(_builder_item(name)) for name in model.texts("mut"))]


def _builder_warrior(model: Part, kind: str, rank: Rank | None, leads: bool) -> DraftWarrior:
    raised, name = model.part("adv"), model.name()
    injuries = [
        _english("builder-injuries", hurt.text("code"), otherwise=hurt.name())
        for hurt in model.parts("inj")
    ]
    spells = []
    for spell in model.parts("spells"):
        title = re.sub(r"(?i) ?\((?:\d+|auto)\)$", "", spell.name())
        easier = spell.number("red", 9)
        spells.append(title + f" (-{easier})" * bool(easier))
    captive = ("Held captive",) if model.holds("captive") else ()
    return DraftWarrior(
        name=name,
        type_name=kind,
        rank=rank,
        leader=leads,
        count=model.number("qty", MOST_IN_A_FILE) or 1,
        nicknames=tuple(model.texts("names")),
        xp=model.number("exp", MOST_XP),
        advances=tuple(c for c in CHARACTERISTICS for _ in range(raised.number(c, 10))),
        misses=model.number("miss", 99) or len(captive),
        gear=tuple(_builder_gear(model)),
        own_gear_unlisted=True,
        skills=tuple(model.texts("skills")),
        spells=tuple(spells),
        injuries=tuple(filter(None, injuries)),
        skill_lists=tuple(model.texts("promoCats")),
        notes=(*captive, *filter(None, [model.text("opt")])),
    )


def is_french_save(top: Part) -> bool:
    return top.has("bande_id") and top.has("membres")


def read_french_save(top: Part) -> Draft:
    band, tribe, members = top.text("bande_id"), top.text("tribu"), top.parts("membres")
    check_models(len(members))
    unread = list(_left_behind(top, "The campaign", {"historique_batailles": "Battles"}))
    unread += (
        Unread("The warband", e.name("label"), _HISTORY) for e in top.parts("effets_persistants")
    )
    living = [member for member in members if member.text("statut") != "mort"]
    dead = (
        m.name("nom_perso") or m.text("profil_id") for m in members if m.text("statut") == "mort"
    )
    leader, stash, warriors = top.text("leader_instance_id"), _french_gear(top, "stock", 1)[0], []
    for member in living:
        with at(quoted(member.name("nom_perso") or member.text("profil_id"))):
            warrior, spare = _french_warrior(member, band, leader)
        warriors.append(warrior)
        stash += spare
    with at("The reserve"):
        stash += phrases.carried(top.text("equipement_reserve"))
    return Draft(
        source="Mordheim roster app",
        name=top.name("nom_bande"),
        list_name=_english("french-lists", f"{band}/{tribe}", band),
        options=(tribe,) if tribe else (),
        gold=top.number("tresorerie", MOST_GOLD, -MOST_GOLD),
        shards=top.number("wyrdstone", MOST_GOLD),
        stash=tuple(stash),
        warriors=tuple(warriors),
        notes=_fallen(dead),
        warnings=("The file gives no treasury.",) * phrases.is_blank(top.text("tresorerie")),
        unread=tuple(unread),
    )


def _french_gear(holder: Part, key: str, heads: int) -> tuple[list[Carried], list[Carried]]:
    """What each model has, and the odd pieces that do not go round. It lists every piece."""
    pieces = holder.parts(key)
    names = [_english("french-items", p.text("item_id"), otherwise=p.name("nom")) for p in pieces]
    prices = {name: p.number("cout", MOST_GOLD) for name, p in zip(names, pieces, strict=True)}
    shares = {name: divmod(number, heads) for name, number in Counter(names).items()}
    each, spare = (
        [Carried(name, share[side], prices[name]) for name, share in shares.items() if share[side]]
        for side in (0, 1)
    )
    return each, spare


def _french_injuries(member: Part) -> Iterator[str]:
    for record in member.parts("blessures_graves"):
        effects = record.parts("effets")
        if not effects and not record.holds("soignee"):
            yield record.name("nom") or record.text("description")[:200]
        for effect in (effect for effect in effects if not effect.holds("traitee")):
            ids = effect.text("sous_jet_id"), effect.text("resultat_id")
            yield _english("french-injuries", *ids, otherwise=effect.name("nom"))


def _french_warrior(member: Part, band: str, leader: str) -> tuple[DraftWarrior, list[Carried]]:
    custom, hireling = member.part("profil_custom"), member.text("franc_tireur_id")
    rank = Rank.HERO if member.holds("promu_heros") else None
    if hireling:
        kind, rank = _english("french-hirelings", hireling), None
    elif custom.holds("nom"):
        kind, rank = custom.name("nom"), Rank.HIRED_SWORD
    else:
        kind = _english(
            "french-warriors", f"{band}/{member.text('profil_id')}", member.text("profil_id")
        )
    fixed, rolled = member.part("stats_actuels"), member.part("stats_variables")
    figures = (rolled.text(name) or fixed.text(name) for name in _FRENCH_PROFILE)
    profile, notes = phrases.read_profile(dict(zip(CHARACTERISTICS, figures, strict=True)))
    count = member.number("taille_groupe", MOST_IN_A_FILE) or 1
    gear, spare = _french_gear(member, "inventaire", count)
    if not member.holds("inventaire"):
        gear = list(phrases.carried(member.text("equipement")))
    away = member.number("blesse_tour_total", 99) - member.number("blesse_tour_actuel", 99)
    mark = member.text("marque")

    def abilities(key: str) -> tuple[str, ...]:
        return tuple(
            _english("french-skills", f"{band}/{id_}", id_) for id_ in member.texts(key) if id_
        )

    warrior = DraftWarrior(
        name=member.name("nom_perso"),
        type_name=kind,
        rank=rank,
        likely_rank=Rank.HIRED_SWORD if hireling else None,
        leader=bool(leader) and member.text("instance_id") == leader,
        count=count,
        xp=member.number("xp", MOST_XP),
        profile=profile,
        advances=tuple("" for each in member.parts("historique_avancees") if each.holds("stat")),
        large=member.holds("grande_cible"),
        cost=member.number("cout_recrutement", MOST_GOLD)
        or custom.number("cout", MOST_GOLD)
        or None,
        misses=max(away, 1) if member.text("statut") == "blesse" else 0,
        gear=tuple(gear),
        own_gear_unlisted=True,
        skills=abilities("competences_acquises"),
        spells=abilities("sorts_connus"),
        injuries=tuple(filter(None, _french_injuries(member))),
        skill_lists=tuple(
            _FRENCH_SKILL_LISTS.get(name, name)
            for name in member.texts("acces_competences_override")
        ),
        notes=(
            *notes,
            *member.texts("regles_speciales_notes"),
            *filter(None, [member.text("notes"), mark and f"Mark: {mark}"]),
        ),
    )
    return warrior, spare
