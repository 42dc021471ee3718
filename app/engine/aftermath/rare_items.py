"""Between battles each fit hero has one search: for an item, a special character or a venture."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.engine.aftermath.exploration import read_maps
from app.engine.aftermath.progress import boons_of, searchers, unfinished, ventures_open
from app.engine.aftermath.records import Aftermath, AftermathSettings, Attempt, Job, Step, Tone
from app.engine.aftermath.resolving import resolve
from app.engine.aftermath.scene import (
    USUAL_FIGURE,
    Scene,
    bearing,
    characteristic,
    doing,
    scene_in,
)
from app.engine.aftermath.special_rules import RULES, Does, rules_between_battles, rules_in
from app.engine.battle.handover import BattleResult, enemies_felled
from app.engine.content.effects import BoonKind
from app.engine.content.lists import HIRELINGS, Hireling, Rank
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.equipment_lists import Outfitter
from app.engine.warbands.hirelings import hirelings_for, turned_away
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.paying import pay
from app.engine.warbands.prices import Quote, Stall, is_rare
from app.engine.warbands.profiles import profile_of
from app.engine.warbands.records import STASH, Find, Warband, Warrior, dice_name
from app.engine.warbands.roster import heroes_of, market_of, warriors_of
from app.engine.warbands.searches import rarity_trial
from app.engine.warbands.trade import buy
from app.engine.warbands.trials import Trial

_TO_STASH, _NOT_NOW = "yes", "no"


def rare_offers(state: State, warband: str) -> list[Quote]:
    """What the warband could look for, the easiest to find first."""
    offers = (offer for offer in Stall(state, warband).offers() if offer.rarity)
    return sorted(offers, key=lambda offer: (offer.rarity, offer.name))


def special_characters(state: State, warband: str) -> list[Hireling]:
    present = {warrior.type_id for warrior in warriors_of(state, warband) if warrior.is_hireling}
    famous = (h for h in hirelings_for(state, warband) if h.rank is Rank.DRAMATIS_PERSONA)
    return [h for h in famous if h.id not in present and not turned_away(state, warband, h)]


def search_trial(state: State, hero: Warrior, offer: Quote | None = None) -> Trial:
    """The hero's rarity roll: for anything, or for this item."""
    bonus = sum(rule.number for rule in rules_between_battles(state, hero, Does.RARITY))
    for rule in rules_between_battles(state, hero, Does.WELL_STOCKED):
        stash = state.get(Warband, hero.warband).stash
        stock = {(gear.item, gear.upgrades) for gear in stash if is_rare(state, gear)}
        bonus += len(stock) // max(1, rule.number)
    for expert, rule in rules_in(state, hero.warband, Does.EXPERTISE) if offer else ():
        bonus += expert.xp // max(1, rule.number) if offer and offer.item.id in rule.about else 0
    if offer and "cheaper-by-xp" in offer.item.tags:
        fought = [r for r in state.all(BattleResult) if hero.warband in r.setup.sides]
        bonus += enemies_felled(fought[-1])[hero.id] if fought else 0
    rarity, bonus = (offer.rarity, bonus + offer.search_bonus) if offer else (0, bonus)
    sought = (offer.item.id, offer.upgrade, *offer.item.tags) if offer else ()
    return rarity_trial(state, hero, rarity, modifier=bonus, sought=sought)


def search_bonus(state: State, hero: Warrior, offer: Quote | None = None) -> int:
    test = search_trial(state, hero, offer)
    return test.base - test.value


def search_odds(state: State, hero: Warrior, offer: Quote) -> float:
    return float(search_trial(state, hero, offer).chance)


def _highest_to_find(state: State, initiative: int) -> int:
    return initiative if state.one(AftermathSettings).found_on_initiative else initiative - 1


def character_odds(state: State, hero: Warrior) -> float:
    profile = profile_of(state, hero)
    return max(0, min(6, _highest_to_find(state, profile.I if profile else USUAL_FIGURE))) / 6


def _trading(state: State, warband: str) -> Aftermath | None:
    """A search that was passed over can still be made while the warband is recruiting."""
    sequences = unfinished(state, warband)
    return next((s for s in sequences if {Job.SEARCH, Job.RECRUIT} & set(s.jobs)), None)


def can_search(state: State, hero: Warrior) -> bool:
    sequence = _trading(state, hero.warband)
    return sequence is not None and hero in searchers(state, sequence)


def spend_search(play: Play, hero_id: str) -> Aftermath | None:
    """Use up a hero's search. Returns the sequence that it belonged to."""
    hero = play.get(Warrior, hero_id)
    sequence = _trading(play, hero.warband)
    play.require(
        can_search(play, hero),
        f"{hero.name} cannot search now. A hero who did not go out of action has one search "
        "after each battle.",
        rule="Rare items",
    )
    return play.put(sequence.but(searched=(*sequence.searched, hero_id))) if sequence else None


@contextmanager
def _searching(play: Play, hero: Warrior) -> Iterator[Scene]:
    """The dice are the hero's, whatever he looks for. The organiser may allow him more searches."""
    sequence = spend_search(play, hero.id)
    nth = str(sequence.searched.count(hero.id) if sequence else 0)
    with (
        scene_in(play, hero.warband, Step.RARE_ITEMS, sequence) as scene,
        scene.rolling_for(Job.SEARCH, dice_name(play, hero.id), nth),
    ):
        yield scene.about(hero)


def search(play: Play, warband: str, hero_id: str, item_id: str, brace: bool = False) -> bool:
    """Look for a rare item, and offer to buy it. Returns whether it was found."""
    hero, stall = play.get(Warrior, hero_id), Stall(play, warband)
    offer = stall.quote(item_id, brace=brace)
    if hero.warband != warband or not offer.rarity:
        raise Refusal(f"{hero.name} need not search for {offer.name} for this warband.")
    play.require(not offer.barred, offer.barred, rule="The warband's list")
    with _searching(play, hero) as scene:
        if not _finds(scene, hero, offer):
            if offer.item.id in RULES.read(play).paid_on_failure:
                wasted = scene.roll(offer.price, f"The price of {offer.name}").total
                wasted = min(wasted, max(0, gold(play, warband)))
                book(play, warband, f"A fruitless search for {offer.name}", gold=-wasted)
                scene.say(f"The attempt costs {wasted} gc all the same.", Tone.BAD)
            return False
        _offer_to_buy(scene, hero, stall, offer)
    return True


def _finds(scene: Scene, hero: Warrior, offer: Quote) -> bool:
    play = scene.play
    for risk in (b.search_test for b in market_of(play, scene.warband).bargains if b.search_test):
        scene.headline(hero.name, "Dangerous streets", "He must keep his wits about him to search.")
        if not scene.test(risk).passed:
            return False
    for boon in boons_of(play, scene.warband, BoonKind.SURE_FIND):
        prompt = f"{boon.name}: find {offer.name} without a roll?"
        if play.confirm(prompt, "Use it", "Keep it, and roll", by=scene.warband):
            play.delete(boon)
            scene.headline(hero.name, f"Found {offer.name}", f"{boon.name} leads straight to it.")
            return True
    test = search_trial(play, hero, offer)
    verdict = test.take(play, f"{hero.name} looks for {offer.name}", throw=scene.roll)
    bonus = offer.rarity - verdict.needed
    score = verdict.excuse or (f"{verdict.total} {bonus:+}" if bonus else str(verdict.total))
    title = f"Found {offer.name}" if verdict.passed else f"No {offer.name} to be had"
    scene.headline(
        hero.name, title, f"{score} against a rarity of {offer.rarity}.{bearing(test.tally)}"
    )
    return verdict.passed


def _offer_to_buy(scene: Scene, hero: Warrior, stall: Stall, found: Quote) -> None:
    play, offer = scene.play, found
    if found.item.is_upgrade:
        weapons = {each.item.id: each for each in stall.weapons_for(found.item)}
        options = [Option(id_, each.name, f"{each.price} gc") for id_, each in weapons.items()]
        offer = weapons[play.choose(f"{found.name}: which weapon?", options, by=scene.warband)]
    price = scene.roll(offer.price, f"The price of {offer.name}").total
    if "cheaper-by-xp" in offer.item.tags:
        price = max(0, price - hero.xp)
    for bargain in market_of(play, scene.warband).bargains:
        price = price * bargain.rare_percent // 100
    purse = gold(play, scene.warband)
    prompt = f"{offer.name} costs {price} gc, and the treasury holds {purse}."
    options = [
        *(Option(h.id, f"Buy it for {h.name}", h.type_name) for h in _takers(play, hero, offer)),
        Option(_TO_STASH, "Buy it for the stash"),
        Option(_NOT_NOW, "Not now"),
    ]
    taker = play.choose(prompt, options, by=scene.warband) if price <= purse else _NOT_NOW
    if taker != _NOT_NOW:
        wanted = scene.warband, offer.item.id, STASH if taker == _TO_STASH else taker
        buy(play, *wanted, brace=offer.brace, upgrade=offer.upgrade, price=price, found=True)
        scene.say(
            f"{scene.band.name} bought the {offer.name} for {price} gc.", Tone.GOOD, news=True
        )
        read_maps(scene)
    else:
        _keep_on_offer(scene, Find(id=found.item.id, name=offer.name, price=price))
        scene.say(f"It costs {price} gc. The market holds it until this trading ends.")


def _takers(state: State, finder: Warrior, offer: Quote) -> Iterator[Warrior]:
    """The heroes who may use it, its finder first. An animal joins the roster instead."""
    heroes = (
        ()
        if offer.item.profile and "follower" in offer.item.tags
        else heroes_of(state, finder.warband)
    )
    for hero in sorted(heroes, key=lambda hero: hero.id != finder.id):
        stall = Stall(state, hero.warband, hero)
        barred = stall.quote(offer.item.id, brace=offer.brace, upgrade=offer.upgrade).barred
        if not (barred or Outfitter(state, hero).objection(offer.item)):
            yield hero


def _keep_on_offer(scene: Scene, find: Find) -> None:
    market = market_of(scene.play, scene.warband)
    scene.play.put(market.but(found=(*market.found, find)))


def seek_character(play: Play, warband: str, hero_id: str, hireling_id: str) -> bool:
    """Look for a Dramatis Persona: a D6 under the hero's Initiative finds them."""
    hero, sought = play.get(Warrior, hero_id), HIRELINGS.use(play).by_id.get(hireling_id)
    if sought is None:
        raise Refusal(f"This campaign has no special character {hireling_id!r}.")
    if hero.warband != warband:
        raise Refusal(f"{hero.name} searches only for his own warband.")
    willing = sought in special_characters(play, warband)
    play.require(
        willing, f"{sought.name} will not join this warband now.", rule="Special characters"
    )
    with _searching(play, hero) as scene:
        initiative = characteristic(scene, "I")
        needs = _highest_to_find(play, initiative)
        face = scene.roll("D6", f"{hero.name} asks after {sought.name}: {needs} or less").total
        title = f"Found {sought.name}" if face <= needs else f"No trace of {sought.name}"
        scene.headline(hero.name, title, f"{face} against an Initiative of {initiative}.")
        if face > needs:
            return False
        _keep_on_offer(scene, Find(id=hireling_id))
        until = "the next battle" if sought.comes_if_outrated_by else "this trading ends"
        scene.say(f"{sought.name} can be hired in the market until {until}.", Tone.GOOD)
    return True


def go_on_venture(play: Play, warband: str, hero_id: str, venture_id: str) -> None:
    with doing(play, warband, Job.SEARCH) as scene:
        sequence = scene.current
        wanted = (hero_id, venture_id)
        found = [(h, v) for h, v in ventures_open(play, sequence) if (h.id, v.id) == wanted]
        if not found:
            raise Refusal(f"{play.get(Warrior, hero_id).name} cannot try that now.")
        hero, venture = found[0]
        spent = () if venture.free else (hero_id,)
        tried = Attempt(warrior=hero_id, what=venture_id)
        scene.update(searched=(*sequence.searched, *spent), ventures=(*sequence.ventures, tried))
        scene.headline(hero.name, venture.name, venture.text)
        if venture.price:
            pay(play, warband, venture.price, venture.name)
        again = map(str, range(sequence.ventures.count(tried)))
        with scene.rolling_for("venture", dice_name(play, hero_id), venture_id, *again):
            resolve(scene.about(hero), venture.then)


def end_searches(play: Play, warband: str) -> None:
    with doing(play, warband, Job.SEARCH) as scene:
        play.report(Edited(text=f"{scene.band.name} stopped searching."))
        scene.done(Job.SEARCH)
