"""Learning spells, prayers and runes."""

from collections.abc import Iterable
from functools import partial

from app.engine.content.flags import Flag
from app.engine.content.spells import LORES, Lore, Spell
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Happened, Topic
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.gear import proves_fake, take_gear
from app.engine.warbands.profiles import flags_of, is_wizard, item_of
from app.engine.warbands.records import KnownSpell, UsedOnce, Warrior
from app.engine.warbands.roster import leader_of


def known(spell: Spell) -> KnownSpell:
    return KnownSpell(id=spell.id, name=spell.name, difficulty=spell.difficulty, text=spell.text)


def spell_rules(state: State, spell: KnownSpell, own_lore: str) -> tuple[Lore, Spell] | None:
    """Two lores may share an id, so the words that he learnt decide, and then his own lore."""
    lores = LORES.read(state).lores if spell.id else ()
    found = [(lore, each) for lore in lores for each in lore.spells if each.id == spell.id]
    unlike = [(not spell.text or s.text != spell.text, lore.id != own_lore) for lore, s in found]
    return found[unlike.index(min(unlike))] if found else None


def easier(spell: KnownSpell) -> KnownSpell:
    return spell.but(difficulty=max(spell.difficulty - 1, 0))


def learn_spell(play: Play, warrior_id: str, lore: str = "", *, first: bool = False) -> KnownSpell:
    """Roll a spell of his own lore, or of another. One that he knows may get easier instead.

    Among his `first` spells a repeat is simply rolled again.
    """
    warrior = play.get(Warrior, warrior_id)
    book = LORES.use(play).by_id.get(lore or warrior.lore)
    rolled = book.on_the_die(warrior.type_id) if book else ()
    if book is None or not rolled:
        raise Refusal(f"{warrior.name} has no list of spells to learn from.")
    teachable = _teachable(play, warrior, book.id) or {spell.id for spell in rolled}
    has = {spell.id: spell for spell in warrior.spells}
    while True:
        roll = play.roll(f"D{len(rolled)}", f"{warrior.name}: {book.name}", by=warrior.warband)
        spell = rolled[roll.total - 1]
        if spell.id not in teachable:
            continue
        if spell.id not in has:
            learnt = known(spell)
            play.put(warrior.but(spells=(*warrior.spells, learnt), lore=warrior.lore or book.id))
            play.report(
                Happened(
                    warband=warrior.warband,
                    text=f"{warrior.name} learnt {spell.name}.",
                    topic=Topic.ADVANCE,
                    warrior=warrior.id,
                )
            )
            return learnt
        old = has[spell.id]
        if teachable <= has.keys() or (
            not first
            and old.difficulty > 0
            and play.confirm(
                f"{warrior.name} already knows {spell.name}.",
                f"Lower its difficulty to {old.difficulty - 1}",
                "Roll again",
                by=warrior.warband,
            )
        ):
            eased = easier(old)
            play.put(warrior.but(spells=tuple(eased if s == old else s for s in warrior.spells)))
            play.report(
                Happened(
                    warband=warrior.warband,
                    text=f"{warrior.name} now casts {spell.name} more easily.",
                    topic=Topic.ADVANCE,
                    warrior=warrior.id,
                )
            )
            return eased


def study_tome(play: Play, warrior_id: str, index: int) -> None:
    """Use up a book of magic for one spell: of its lore or, from Lesser Magic's, of his own."""
    warrior = play.get(Warrior, warrior_id)
    book = take_gear(play, warrior.warband, warrior_id, index)[0]
    tome = item_of(play, book)
    wizard, lores = is_wizard(play, warrior), LORES.use(play).by_id
    play.report(Happened(warband=warrior.warband, text=f"{warrior.name} studied the {tome.name}."))
    play.require(
        wizard or Flag.READS_MAGIC in flags_of(play, warrior),
        f"{warrior.name} is no wizard, and has no Arcane Lore.",
        rule=tome.name,
    )
    with play.rolling_for("fake", tome.id):
        if proves_fake(book, partial(play.roll, by=warrior.warband)):
            text = f"The {tome.name} of {warrior.name} was a fake, and taught him nothing."
            play.report(Happened(warband=warrior.warband, text=text))
            return
    if "once-a-campaign" in tome.tags:
        used = UsedOnce(id=f"{warrior.warband}/{tome.id}", warband=warrior.warband)
        reason = f"The warband has studied a {tome.name} before, and may only once in a campaign."
        play.require(not play.find(UsedOnce, used.id), reason, rule=tome.name)
        play.put(used)
    offered = dict.fromkeys([tome.lore, warrior.lore if wizard and "own-lore" in tome.tags else ""])
    options = [Option(lore, lores[lore].name) for lore in offered if lore in lores]
    learn_spell(play, warrior_id, play.choose("From which lore?", options, by=warrior.warband))


def _teachable(play: Play, warrior: Warrior, lore: str) -> set[str]:
    """An apprentice learns only what his master knows. Empty is no limit."""
    master = leader_of(play, warrior.warband)
    if (
        master is None
        or Flag.TEACHES not in flags_of(play, master)
        or master.id == warrior.id
        or master.lore != lore
    ):
        return set()
    knows, spells = {s.id for s in master.spells}, LORES.read(play).by_id[lore].spells
    return {s.in_place_of or s.id for s in spells if s.id in knows and not s.given}


def choose_lore(play: Play, warrior_id: str, offered: Iterable[str]) -> None:
    warrior, lores = play.get(Warrior, warrior_id), LORES.use(play).by_id
    if options := [Option(lore, lores[lore].name) for lore in offered if lore in lores]:
        prompt = f"Which lore does {warrior.name} study?"
        play.put(warrior.but(lore=play.choose(prompt, options, by=warrior.warband)))


def first_spells(play: Play, warrior_id: str, count: int, *, chosen: int = 0) -> None:
    """His starting spells: `count` by the die, after any that are `chosen`."""
    warrior = play.get(Warrior, warrior_id)
    book = LORES.use(play).by_id.get(warrior.lore)
    if book is None:
        return
    rolled = book.on_the_die(warrior.type_id)
    picks = tuple(spell.id for spell in rolled) if count >= len(rolled) else ()
    if chosen and not picks:
        options = [Option(s.id, s.name, f"Difficulty {s.difficulty}") for s in rolled]
        prompt = f"Which spell does {warrior.name} choose?"
        picks = play.pick(prompt, options, least=chosen, most=chosen, by=warrior.warband)
    if spells := tuple(known(s) for s in book.spells if s.given or s.id in picks):
        play.put(warrior.but(spells=spells))
    for _ in range(count if count < len(rolled) else 0):
        learn_spell(play, warrior_id, first=True)
