"""What the fog adds to a fight's sheet. Only those who fight are told where it is."""

from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fog_of_war import battles
from app.engine.campaigns.fog_of_war.ground import place_name
from app.engine.campaigns.fog_of_war.place_rules import rule_in_words
from app.engine.campaigns.fog_of_war.records import FightStage
from app.engine.campaigns.fog_of_war.sight import sight_of
from app.engine.campaigns.names import names_of
from app.engine.play import Play
from app.engine.service.campaign.fight_cards import who_fights
from app.engine.service.campaign.fight_sheet import FightPage
from app.engine.service.commands import command
from app.engine.service.offers import Go, Offer, ScreenId
from app.engine.service.pages import Look
from app.engine.warbands.ledger import gold

_STAKES: dict[FightStage | None, str] = {
    FightStage.FIRST_CHOICES: (
        "Round one. The winner has its first choice. A loser tries its second."
    ),
    FightStage.SECOND_CHOICES: (
        "Round two. The winner has the place. A loser tries its third choice."
    ),
    FightStage.THIRD_CHOICES: (
        "Round three. The winner has the place. A loser goes to a settlement."
    ),
    FightStage.SETTLEMENTS: "The winner has the settlement. A loser moves on to another.",
}
_SMALL_CHANGE = 15
"""Gold that is not worth the green button."""


def spend_npc_gold(play: Play, fight: str) -> Go:
    return Go(ScreenId.AFTERMATH, battles.outfit_npcs(play, fight)[0])


SPEND_NPC_GOLD = command(spend_npc_gold, about=Fight, far_reaching=True)


def on_its_ground(look: Look, fight: Fight, plain: FightPage) -> FightPage:
    state = look.state
    seen = next(each for each in sight_of(state, look.viewer).fights if each.id == fight.id)
    where = f"At {place_name(state, seen.place)}." if seen.place else ""
    rule = rule_in_words(state, seen.place) if seen.place else ""
    if seen.place is None and not seen.friendly:
        rule = "If the place has a rule of its own, its players can read it on their maps."
    shown = plain.but(
        title=who_fights(state, fight.sides, fight.defender),
        note=f"{where} {_STAKES.get(seen.stage, '')}".strip(),
        scenario=plain.scenario.but(rule=rule),
        obvious=True,
    )
    npcs = battles.purses_to_spend(state, fight)
    if not (npcs and look.may(SPEND_NPC_GOLD(fight.id))):
        return shown
    spend = Offer("Spend the gold", SPEND_NPC_GOLD(fight.id))
    rich = any(gold(state, npc) > _SMALL_CHANGE for npc in npcs)
    return shown.but(
        warning=f"Whoever plays {names_of(state, npcs)} may spend its gold before the battle.",
        offers=(spend, *shown.offers) if rich else (*shown.offers, spend),
    )
