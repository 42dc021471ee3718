"""What a street adds to its fight's sheet."""

from app.engine.aftermath.progress import unfinished
from app.engine.battle.records import battle_for
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.turf_war.scenarios import street_note, table_in_words
from app.engine.city.records import City
from app.engine.service.campaign.fight_cards import who_fights
from app.engine.service.campaign.fight_sheet import CHOOSE_SCENARIO, ROLL_SCENARIO, FightPage
from app.engine.service.campaign.seating import own_warband
from app.engine.service.offers import Go, Offer, ScreenId
from app.engine.service.pages import Look


def on_its_ground(look: Look, fight: Fight, plain: FightPage) -> FightPage:
    state, begun = look.state, battle_for(look.state, fight.id)
    rule = state.one(City).place(fight.place).reminder if street_note(state, fight) else ""
    table = "" if fight.scenario else table_in_words(state, fight)
    shown = plain.but(
        note=who_fights(state, fight.sides, fight.defender),
        scenario=plain.scenario.but(
            rule="\n".join(filter(None, (table, rule))),
            offers=() if begun else (Offer("Change", CHOOSE_SCENARIO(fight.id)),),
        ),
    )
    if not fight.scenario:
        roll = Offer("Roll the scenario", ROLL_SCENARIO(fight.id))
        return shown.but(offers=(roll,), obvious=True, turns=None)
    trading = [side for side in fight.sides if any(not s.battle for s in unfinished(state, side))]
    if begun or not trading:
        return shown
    own = [side for side in trading if own_warband(look) in ("", side)]
    return shown.but(
        offers=(*shown.offers, *(Offer("Trade first", Go(ScreenId.AFTERMATH, s)) for s in own[:1])),
    )
