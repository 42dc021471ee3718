"""What the Barracks, the Tavern, the Pumphouse and the Mansion give those who hold them."""

from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.records import Phase, Pin, Reward
from app.engine.campaigns.turf_war.sewers import explore_sewers, sewer_chance
from app.engine.campaigns.turf_war.streets import phrase_of, require_phase
from app.engine.city.records import City, Place, Special
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Calendar, Play
from app.engine.state import NOBODY, State
from app.engine.warbands.ledger import book

STRONGROOM_TURNS = 3

_FINDS = {Special.BARRACKS: "222", Special.TAVERN: "111"}
"""The exploration results that stand for them: the Smithy and the Tavern."""

DEEDS = {
    Special.BARRACKS: "Search the Barracks",
    Special.TAVERN: "Search the Tavern",
    Special.PUMPHOUSE: "Look into the sewers",
    Special.MANSION: "Force the strongroom",
}


def _rewarding(state: State) -> list[Place]:
    return [place for place in state.one(City).places if place.special in DEEDS]


def _reward(place: Place, warband: str) -> Reward:
    """Its id makes it once a campaign."""
    assert place.special
    if place.special is Special.PUMPHOUSE:
        return sewer_chance(warband, place.id)
    return Reward(id=place.id, street=place.id, special=place.special, warband=warband)


def reward_is_spent(state: State, place: Place, warband: str = NOBODY) -> bool:
    return place.special in DEEDS and state.find(Reward, _reward(place, warband).id) is not None


def turns_held(state: State, pin: Pin) -> int:
    """The turn ends at which it has held its street, the turn of capture being the first."""
    calendar = state.one(Calendar)
    return calendar.turn - pin.since + (calendar.phase in (Phase.TRADING, Phase.OVER))


def rewards_due(state: State) -> tuple[Reward, ...]:
    return state.where(Reward, rolled=False)


def earn_rewards(play: Play) -> None:
    """As trading begins."""
    for place in _rewarding(play):
        for pin in play.where(Pin, street=place.id, holds=True):
            locked = place.special is Special.MANSION and turns_held(play, pin) < STRONGROOM_TURNS
            if not locked and not reward_is_spent(play, place, pin.warband):
                play.put(_reward(place, pin.warband))


def roll_reward(play: Play, reward_id: str) -> None:
    from app.engine.aftermath.exploration import visit
    from app.engine.battle.scenarios.chest import open_chest
    from app.engine.warbands.trade import stash_items

    require_phase(play, Phase.TRADING)
    reward = play.get(Reward, reward_id)
    warband, where = reward.warband, phrase_of(play, reward.street)
    if reward.rolled:
        raise Refusal(f"There is nothing more to find in {where}.")
    play.put(reward.but(rolled=True))
    if reward.special is Special.PUMPHOUSE:
        explore_sewers(play, warband, reward.street)
    elif reward.special is Special.MANSION:
        play.report(Happened(text=f"{name_of(play, warband)} forced the strongroom in {where}."))
        loot = open_chest(play, warband)
        book(play, warband, f"The strongroom in {where}", gold=loot.gold, shards=loot.shards)
        stash_items(play, warband, loot.items)
    else:
        play.report(Happened(text=f"{name_of(play, warband)} searched {where} before anyone else."))
        visit(play, warband, _FINDS[reward.special])


def note_paper_rewards(play: Play) -> None:
    """Ask what a paper campaign has already paid out, and how far its strongroom has come."""
    if play.turn == 1:
        return
    holders = {pin.street: pin for pin in play.all(Pin)}
    unsure = []
    for place in _rewarding(play):
        if place.id in holders and place.special is not Special.MANSION:
            play.put(_reward(place, holders[place.id].warband).but(rolled=True))
        elif place.special is not Special.PUMPHOUSE:
            unsure.append(place)
    options = [Option(place.id, place.title) for place in unsure]
    looted = play.pick("Which of these have already been looted?", options)
    for place in unsure:
        if place.id in looted:
            play.put(_reward(place, NOBODY).but(rolled=True))
        elif pin := holders.get(place.id):
            prompt = f"For how many turns has {name_of(play, pin.warband)} held {place.phrase}?"
            turns = play.number(prompt, 1, min(STRONGROOM_TURNS - 1, play.turn - 1))
            play.put(pin.but(since=play.turn - turns))
