"""What a warband may do with an enemy hero whom it has captured."""

from collections.abc import Callable, Iterator
from functools import partial

from app.engine.aftermath.at_home import is_at_home
from app.engine.aftermath.deaths import belongings, press_gang, strike_off
from app.engine.aftermath.experience import give_xp
from app.engine.aftermath.injury_table import rolls_as_hero
from app.engine.aftermath.progress import battle_of, captives_of, enemies, ever_of
from app.engine.aftermath.records import Captive, Job, Tone
from app.engine.aftermath.recruits import gain_warriors
from app.engine.aftermath.scene import Scene, as_option, doing, led
from app.engine.aftermath.special_rules import RULES, CaptiveFate, CaptureRule
from app.engine.battle.handover import BattleResult, ModelRef
from app.engine.content.effects import Effects
from app.engine.content.flags import Flag
from app.engine.dice.questions import THE_TABLE, Option
from app.engine.errors import Refusal
from app.engine.events import Topic
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.groups import set_apart
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.profiles import flags_of
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import heroes_of, warband_flags, warriors_of
from app.engine.warbands.trade import receive

PIT_PURSE = 50
PIT_XP = 2
USUAL_RANSOM = 30
MOST_RANSOM = 999
RELEASE = "exchange"

Resolve = Callable[[Scene, Effects], None]
"""Carries out a fate's effects. It is handed in, since a capture is itself an effect."""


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


def taken_alive(scene: Scene, number: int, resolve: Resolve) -> bool:
    """Whether an enemy's rule makes a captive of this fallen model, whose fate then follows."""
    play, warrior = scene.play, scene.warrior
    name = scene.about(warrior, number).name if warrior else ""
    for captor, rule, known in _captors(scene, number) if warrior else ():
        doubts = [f"Did {captor.name} fell {name}?"] * (not known) + [rule.asks.replace("{}", name)]
        if not all(
            play.confirm(f"{rule.name}. {each}", "Yes", "No", by=scene.warband)
            for each in doubts
            if each
        ):
            continue
        purpose = f"{rule.name}: is {name} captured? {rule.needs}+"
        if rule.needs > 1 and scene.roll("D6", purpose).total < rule.needs:
            continue
        scene.headline(name, "Captured", f"{rule.name}: {captor.name} took {name} alive.")
        captive = set_apart(play, scene.warrior_id, number)
        held = Captive(
            id=captive.id,
            warband=scene.warband,
            captors=captor.warband,
            taken_in=scene.current.battle,
            slave_price=rule.price if rolls_as_hero(captive) else rule.henchman_price,
            ransom=USUAL_RANSOM,
            taken_by=captor.id,
            rule=rule.name,
        )
        _take(scene.about(captive), held, resolve)
        return True
    return False


def _captors(scene: Scene, number: int) -> Iterator[tuple[Warrior, CaptureRule, bool]]:
    """Those who may have caught the model, and whether the battle's record says who felled it."""
    play, result = scene.play, battle_of(scene.play, scene.sequence)
    blow = result.casualties.get((scene.warrior_id, number)) if result else None
    if result is None or blow is None:
        return
    victim = play.get(Warrior, scene.warrior_id)
    kinds = {victim.race, victim.rank, victim.type_id, *flags_of(play, victim)}
    rules = [
        r for r in RULES.read(play).captures if kinds >= {*r.only} and kinds.isdisjoint(r.without)
    ]
    for foe in enemies(play, scene.sequence):
        suspects = {
            model.warrior for model in ([blow.by] if blow.by else result.side(foe.id).fielded)
        }
        for captor in (w for w in ever_of(play, foe.id).values() if w.id in suspects):
            yield from ((captor, r, bool(blow.by)) for r in rules if r.of.include(play, captor))


def _take(scene: Scene, held: Captive, resolve: Resolve) -> None:
    if is_at_home(scene.play, scene.warband):
        _hold(scene, held)
    else:
        _decide(scene, held, resolve, may_wait=True)


def capture(scene: Scene, slave_price: str, resolve: Resolve) -> None:
    if hero := scene.warrior:
        captors = enemy_of(scene, f"Who holds {hero.name}?")
        held = Captive(
            id=hero.id,
            warband=scene.warband,
            captors=captors.id if captors else NOBODY,
            taken_in=scene.sequence.battle if scene.sequence else "",
            slave_price=slave_price,
            ransom=USUAL_RANSOM,
        )
        _take(scene, held, resolve)


def settle_captive(play: Play, warband: str, resolve: Resolve) -> None:
    """The fate of a hero who was held until his warband had sold its wyrdstone."""
    with doing(play, warband, Job.RANSOM) as scene:
        held, hero = captives_of(play, warband)[0]
        scene.headline(hero.name, "Held to ransom")
        set_free(play, held)
        with scene.rolling_for(Job.RANSOM, hero.id):
            _decide(scene.about(hero), held, resolve, may_wait=False)


def pay_ransom(play: Play, warband: str) -> None:
    """At the price that was agreed when he was taken, so the captors need not be asked again."""
    with doing(play, warband, Job.RANSOM) as scene:
        held, hero = captives_of(play, warband)[0]
        if not can_pay(play, held):
            raise Refusal(f"No ransom that the treasury can pay has been agreed for {hero.name}.")
        scene.headline(hero.name, "Held to ransom")
        set_free(play, held)
        with scene.rolling_for(Job.RANSOM, hero.id):
            _pay(scene.about(hero), held, held.ransom)


def can_pay(state: State, held: Captive) -> bool:
    return held.agreed and held.ransom <= gold(state, held.warband)


def set_free(play: Play, held: Captive) -> None:
    hero = play.get(Warrior, held.id)
    if is_at_home(play, held.warband):
        raise Refusal(f"The captors of {hero.name} decide his fate, at the club.")
    play.delete(held)
    play.put(hero.but(misses=max(0, hero.misses - 1)))


def _hold(scene: Scene, held: Captive) -> None:
    """He has a game to miss for as long as he is held."""
    hero = scene.play.get(Warrior, held.id)
    scene.play.put_all([held, hero.but(misses=hero.misses + 1)])
    scene.say(
        f"{hero.name} is held captive until {scene.band.name} has traded.",
        Tone.BAD,
        topic=Topic.FATE,
    )


def _decide(scene: Scene, held: Captive, resolve: Resolve, *, may_wait: bool) -> None:
    play, price = scene.play, held.slave_price
    captive, captors = play.get(Warrior, held.id), play.find(Warband, held.captors)
    theirs = scene.on_behalf_of(captors.id) if captors else None
    rule = next((each for each in RULES.read(play).captures if each.name == held.rule), None)
    if rule and theirs and held.taken_by:
        _reward(theirs, held, rule, captive)
        held = held.but(taken_by=None)
    if rule and rule.must_sell:
        _forced_sale(scene, held, theirs, may_wait=may_wait)
        return
    flags = warband_flags(play, captors.id) if captors else frozenset()
    fates: dict[Option, Callable[[], None]] = {}
    if may_wait or gold(play, scene.warband) > 0:
        option = Option(
            "ransom", "Ransom", "At a price that the players agree. The gear comes back."
        )
        fates[option] = lambda: _ransom(scene, held, may_wait=may_wait)
    if may_wait:
        option = Option(
            "hold", "Hold him", f"Decide once {scene.band.name} has sold its wyrdstone."
        )
        fates[option] = lambda: _hold(scene, held)
    fates[Option(RELEASE, "Exchange or release", "The gear comes back.")] = lambda: scene.say(
        f"{captive.name} was captured, and handed back.", Tone.GOOD, topic=Topic.FATE
    )
    if Flag.PIT_FIGHTS_CAPTIVES not in flags:
        option = Option("sell", "Sell to slavers", f"For {price} gc. The captors keep the gear.")
        fates[option] = lambda: _sell(scene, captive, theirs, price)
    if theirs:
        own = _own_fates(scene, captive, theirs)
        fates = {} if any(fate.no_mercy for fate in own) else fates
        fates |= _special_fates(scene, held, theirs, flags)
        fates = {o: way for o, way in fates.items() if all(o.id != fate.id for fate in own)}
        fates |= {
            Option(f.id, f.name, f.text): partial(_meet, scene, theirs, f, resolve) for f in own
        }
    who = captors.name if captors else "the captors"
    prompt = f"{captive.name} is captured. What do {who} decide?"
    chosen = play.choose(prompt, list(fates), by=held.captors if captors else THE_TABLE)
    next(fate for option, fate in fates.items() if option.id == chosen)()


def _reward(theirs: Scene, held: Captive, rule: CaptureRule, captive: Warrior) -> None:
    play = theirs.play
    if bounty := captive.cost * rule.bounty_percent // 100:
        theirs.gain_gold(bounty)
    captor, result = (
        play.find(Warrior, held.taken_by or NOBODY),
        play.find(BattleResult, held.taken_in),
    )
    won = captor and result and theirs.warband in result.winners
    if captor and won and (xp := theirs.roll(rule.victory_xp, f"{rule.name}: XP").total):
        give_xp(theirs.about(captor), xp, rule.name)


def _forced_sale(scene: Scene, held: Captive, theirs: Scene | None, *, may_wait: bool) -> None:
    """His own warband has the first refusal, and may sell its wyrdstone before it pays."""
    play, captive = scene.play, scene.play.get(Warrior, held.id)
    price = (theirs or scene).roll(held.slave_price, f"The price of {captive.name}").total
    short = price > gold(play, scene.warband)
    prompt = f"{captive.name} must be sold, for {price} gc."
    buy = "Buy him back after selling wyrdstone" if short else "Buy him back"
    if (short and not may_wait) or not play.confirm(prompt, buy, "Let him go", by=scene.warband):
        _sell(scene, captive, theirs, str(price))
    elif short:
        _hold(scene, held.but(slave_price=str(price), ransom=price, agreed=True))
    else:
        _pay(scene, held, price)


def _own_fates(scene: Scene, captive: Warrior, theirs: Scene) -> list[CaptiveFate]:
    captors = warriors_of(scene.play, theirs.warband)
    return [
        fate
        for fate in RULES.read(scene.play).fates
        if captive.race in (fate.races or [captive.race])
        and any(fate.of.include(scene.play, warrior) for warrior in captors)
    ]


def _meet(scene: Scene, theirs: Scene, fate: CaptiveFate, resolve: Resolve) -> None:
    captive = scene.play.get(Warrior, scene.warrior_id)
    purpose = f"Does {captive.name} escape? {fate.escapes_on} or less"
    if fate.escapes_on and theirs.roll("D6", purpose).total <= fate.escapes_on:
        scene.say(f"{captive.name} escaped, gear and all.", Tone.GOOD, topic=Topic.FEAT)
        resolve(scene, fate.escaped)
    else:
        _keep_gear(scene, captive, theirs, fate.how, dead=fate.dead)
    resolve(led(theirs), fate.then)


def _special_fates(
    scene: Scene, held: Captive, theirs: Scene, flags: frozenset[Flag]
) -> dict[Option, Callable[[], None]]:
    captive, cast = scene.play.get(Warrior, held.id), RULES.read(scene.play).cast

    def zombie() -> None:
        _keep_gear(scene, captive, theirs, "was captured, killed and raised as a Zombie")
        gain_warriors(theirs, cast.zombie, 1)

    def sacrifice() -> None:
        _keep_gear(scene, captive, theirs, "was captured and sacrificed")
        give_xp(led(theirs), 1)

    def press() -> None:
        _keep_gear(scene, captive, theirs, "was captured and carried aboard", dead=False)
        press_gang(theirs, captive, scene.play.find(BattleResult, held.taken_in))

    fates: dict[Option, Callable[[], None]] = {}
    if Flag.AS_UNDEAD in flags:
        fates[Option("zombie", "Make a Zombie", "The captors keep the gear.")] = zombie
    if flags & {Flag.AS_POSSESSED, Flag.SACRIFICES_CAPTIVES}:
        fates[Option("sacrifice", "Sacrifice", "+1 XP for their leader, and the gear.")] = sacrifice
    if Flag.PRESS_GANG in flags and captive.race == cast.pressed_race:
        fates[Option("press", "Press into the crew", "As Crew, or else as a Swabbie.")] = press
    if Flag.PIT_FIGHTS_CAPTIVES in flags and heroes_of(scene.play, theirs.warband):
        option = Option("pit", "Fight in the pit", f"For {PIT_PURSE} gc, the gear and {PIT_XP} XP.")
        fates[option] = lambda: _pit(scene, captive, theirs)
    return fates


def _ransom(scene: Scene, held: Captive, *, may_wait: bool) -> None:
    """A price beyond the treasury waits for the sale of wyrdstone."""
    play, purse = scene.play, max(0, gold(scene.play, scene.warband))
    # The captors are at the table, and in some campaigns must not learn the treasury.
    prompt = f"What is the ransom for {scene.name}?"
    price = play.number(prompt, 0, MOST_RANSOM, suggested=held.ransom, by=scene.warband)
    while price > purse and not may_wait:
        prompt = f"{scene.band.name} cannot pay {price} gc. What is the ransom for {scene.name}?"
        price = play.number(prompt, 0, price - 1, suggested=price // 2, by=scene.warband)
    if price > purse:
        scene.say(f"The ransom is {price} gc, which is more than the treasury holds.")
        _hold(scene, held.but(ransom=price, agreed=True))
    else:
        _pay(scene, held, price)


def _pay(scene: Scene, held: Captive, price: int) -> None:
    play = scene.play
    book(play, scene.warband, f"Ransom for {scene.name}", gold=-price)
    if play.find(Warband, held.captors):
        book(play, held.captors, f"Ransom for {scene.name}", gold=price)
    scene.say(
        f"{scene.name} was ransomed for {price} gc, gear and all.", Tone.BAD, topic=Topic.FATE
    )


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
        scene.say(
            f"{captive.name} beat {champion.name} and walked free.", Tone.GOOD, topic=Topic.FEAT
        )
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
