"""What a warband may do with an enemy hero whom it has captured."""

from collections.abc import Callable

from app.engine.aftermath.deaths import belongings, press_gang, strike_off
from app.engine.aftermath.experience import give_xp
from app.engine.aftermath.progress import battle_of, enemies
from app.engine.aftermath.records import Tone
from app.engine.aftermath.recruits import ZOMBIE, gain_warriors
from app.engine.aftermath.scene import Scene, as_option, led
from app.engine.battle.handover import ModelRef
from app.engine.content.flags import Flag
from app.engine.dice.questions import Option
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import heroes_of, warband_flags
from app.engine.warbands.trade import receive

PIT_PURSE = 50
PIT_XP = 2
USUAL_RANSOM = 30


def attacker_of(scene: Scene) -> ModelRef | None:
    result = battle_of(scene.play, scene.sequence)
    blows = result.takedowns if result else ()
    return next((blow.by for blow in blows if blow.victim.warrior == scene.warrior_id), None)


def enemy_of(scene: Scene, prompt: str) -> Warband | None:
    """The warband that felled the warrior. The players say which, if nobody noted it."""
    foes, attacker = enemies(scene.play, scene.sequence), attacker_of(scene)
    foes = [foe for foe in foes if attacker and foe.id == attacker.warband] or foes
    if not foes:
        return None
    chosen = scene.play.choose(prompt, [Option(foe.id, foe.name) for foe in foes])
    return scene.play.get(Warband, chosen)


def capture(scene: Scene, price: str) -> None:
    play, captive = scene.play, scene.warrior
    if captive is None:
        return
    captors = enemy_of(scene, f"Who holds {captive.name}?")
    theirs = scene.on_behalf_of(captors.id) if captors else None
    flags = warband_flags(play, captors.id) if captors else frozenset()
    fates: dict[Option, Callable[[], None]] = {
        Option("ransom", "Ransom", "At a price that the players agree. The gear comes back."): (
            lambda: _ransom(scene, captive, captors)
        ),
        Option("exchange", "Exchange or release", "The gear comes back."): (
            lambda: scene.say(
                f"{captive.name} was captured, and handed back.", Tone.GOOD, news=True
            )
        ),
    }
    if Flag.PIT_FIGHTS_CAPTIVES not in flags:
        option = Option("sell", "Sell to slavers", f"For {price} gc. The captors keep the gear.")
        fates[option] = lambda: _sell(scene, captive, theirs, price)
    if theirs:
        fates |= _special_fates(scene, captive, theirs, flags)
    who = captors.name if captors else "the captors"
    prompt = f"{captive.name} is captured. What do {who} decide?"
    chosen = play.choose(prompt, list(fates), by=captors.id if captors else "")
    next(fate for option, fate in fates.items() if option.id == chosen)()


def _special_fates(
    scene: Scene, captive: Warrior, theirs: Scene, flags: frozenset[Flag]
) -> dict[Option, Callable[[], None]]:
    def zombie() -> None:
        _keep_gear(scene, captive, theirs, "was captured, killed and raised as a Zombie")
        gain_warriors(theirs, ZOMBIE, 1)

    def sacrifice() -> None:
        _keep_gear(scene, captive, theirs, "was captured and sacrificed")
        give_xp(led(theirs), 1)

    def press() -> None:
        _keep_gear(scene, captive, theirs, "was captured and carried aboard", dead=False)
        press_gang(theirs, captive, battle_of(scene.play, scene.sequence))

    fates: dict[Option, Callable[[], None]] = {}
    if Flag.AS_UNDEAD in flags:
        fates[Option("zombie", "Make a Zombie", "The captors keep the gear.")] = zombie
    if flags & {Flag.AS_POSSESSED, Flag.SACRIFICES_CAPTIVES}:
        fates[Option("sacrifice", "Sacrifice", "+1 XP for their leader, and the gear.")] = sacrifice
    if Flag.PRESS_GANG in flags and captive.race == "human":
        fates[Option("press", "Press into the crew", "As Crew, or else as a Swabbie.")] = press
    if Flag.PIT_FIGHTS_CAPTIVES in flags and heroes_of(scene.play, theirs.warband):
        option = Option("pit", "Fight in the pit", f"For {PIT_PURSE} gc, the gear and {PIT_XP} XP.")
        fates[option] = lambda: _pit(scene, captive, theirs)
    return fates


def _ransom(scene: Scene, captive: Warrior, captors: Warband | None) -> None:
    play, purse = scene.play, max(0, gold(scene.play, scene.warband))
    prompt = f"How many gold crowns does {scene.band.name} pay for {captive.name}?"
    price = play.number(prompt, 0, purse, suggested=min(purse, USUAL_RANSOM), by=scene.warband)
    book(play, scene.warband, f"Ransom for {captive.name}", gold=-price)
    if captors:
        book(play, captors.id, f"Ransom for {captive.name}", gold=price)
    scene.say(f"{captive.name} was ransomed for {price} gc, gear and all.", Tone.BAD)


def _sell(scene: Scene, captive: Warrior, theirs: Scene | None, price: str) -> None:
    _keep_gear(scene, captive, theirs, "was captured and sold to slavers", dead=False)
    if theirs:
        theirs.gain_gold(theirs.roll(price, f"The slavers pay {price} gc").total)


def _pit(scene: Scene, captive: Warrior, theirs: Scene) -> None:
    play = scene.play
    options = [as_option(theirs, hero) for hero in heroes_of(play, theirs.warband)]
    chosen = play.choose(f"Who fights {captive.name}?", options, by=theirs.warband)
    champion = play.get(Warrior, chosen)
    if play.confirm("Fight the duel on the table. Who won?", captive.name, champion.name):
        scene.say(f"{captive.name} beat {champion.name} and walked free.", Tone.GOOD, news=True)
    else:
        _keep_gear(scene, captive, theirs, f"fell in the pit to {champion.name}")
        theirs.gain_gold(PIT_PURSE)
        give_xp(theirs.about(champion), PIT_XP)


def _keep_gear(
    scene: Scene, captive: Warrior, theirs: Scene | None, how: str, *, dead: bool = True
) -> None:
    gear = belongings(scene.play, captive)
    strike_off(scene, None, how, dead=dead)
    if theirs and gear:
        receive(scene.play, theirs.warband, *gear)
        scene.say(f"{theirs.band.name} kept {', '.join(each.name for each in gear)}.", Tone.BAD)
