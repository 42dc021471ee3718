"""What the panel says about each player, fight and threat, from one viewer's sight."""

from app.engine.battle.records import battle_for
from app.engine.battle.scenarios.catalogue import find_scenario
from app.engine.campaigns.fog_of_war.briefings import players
from app.engine.campaigns.fog_of_war.ground import place_name
from app.engine.campaigns.fog_of_war.records import Cause, FightStage, Phase
from app.engine.campaigns.fog_of_war.reports import has_report
from app.engine.campaigns.fog_of_war.settings import season_of
from app.engine.campaigns.fog_of_war.sight import SeenFight, Sight
from app.engine.campaigns.fog_of_war.spoils import still_busy
from app.engine.campaigns.names import name_of
from app.engine.service.campaign.fight_cards import to_fight, who_fights
from app.engine.service.campaign.fog_of_war.orders import ANSWER_ATTACK
from app.engine.service.campaign.fog_of_war.turn import defence_label, to_own_map, waiting_for
from app.engine.service.campaign.overlay import MapTone
from app.engine.service.campaign.parts import Card, Figure, Tray, Viewer
from app.engine.service.campaign.seating import present
from app.engine.service.offers import Go, Offer, ScreenId, badge_of
from app.engine.service.pages import Look
from app.engine.service.trust import seats_page
from app.engine.state import State

_CAUSES: dict[Cause | None, str] = {
    Cause.SWAP: "They marched on each other",
    Cause.DEFENCE: "A free defence",
    Cause.RUSH: "A rush",
}
_ROUNDS: dict[FightStage | None, str] = {
    FightStage.FIRST_CHOICES: "Round one",
    FightStage.SECOND_CHOICES: "Round two",
    FightStage.THIRD_CHOICES: "Round three",
    FightStage.SETTLEMENTS: "The last round",
}


def viewer_card(look: Look, sight: Sight) -> Viewer:
    season, own = season_of(sight.turn).title(), sight.own
    offer = Offer("View as", seats_page()) if look.shared else None
    if sight.viewer is None and sight.phase is Phase.OVER:
        return Viewer(name="Everyone", line="The fog has lifted", icon="sun", offer=offer)
    if sight.viewer is None:
        return Viewer(name="Everyone", line=f"{season}. No secrets show", icon="fog", offer=offer)
    if own is None:
        line, icon = f"{season}. Secrets show", "all-seeing-eye"
        return Viewer(name="The organiser", line=line, icon=icon, tone=MapTone.DANGER, offer=offer)
    badge = badge_of(look.state, own.warband)
    return Viewer(
        name=badge.name,
        line="For your eyes alone",
        icon=badge.emblem,
        colour=badge.colour,
        tone=MapTone.GOOD,
        figures=(
            Figure(str(own.points), "CP", "Campaign points pay for routes, rushes and trips."),
            Figure(f"+{own.income}", "a turn", "Your ground earns them each turn."),
            Figure(
                str(own.hatred), "Hatred", "The Fanatics hunt the warband with the most Hatred."
            ),
        ),
        offer=offer,
    )


def trays(look: Look, sight: Sight) -> tuple[Tray, ...]:
    found = []
    for warband in players(look.state):
        badge, (status, done) = badge_of(look.state, warband), _status(look.state, sight, warband)
        roster = Offer(badge.name, Go(ScreenId.ROSTER, warband))
        own_map = None if sight.phase is Phase.SET_UP else to_own_map(look, warband, "")
        waiting = present(waiting_for(look, sight, warband))
        found.append(
            Tray(badge=badge, status=status, done=done, waiting=waiting, offer=own_map or roster)
        )
    return tuple(found)


def _status(state: State, sight: Sight, warband: str) -> tuple[str, bool | None]:
    waiting = warband in sight.awaited
    match sight.phase:
        case Phase.ORDERS if waiting:
            return (
                f"Has yet to {'give orders' if warband in sight.statuses else 'choose a start'}",
                False,
            )
        case Phase.ORDERS:
            return "Orders sealed", True
        case Phase.FIGHTS:
            return ("Is asked in private", False) if waiting else ("Waits for the fights", None)
        case Phase.TRADING if has_report(state, warband):
            return "Has a report to read", False
        case Phase.TRADING:
            return (
                ("Has yet to explore", False)
                if warband in still_busy(state)
                else ("May trade", True)
            )
    return badge_of(state, warband).kind or "No list", None


def _title(state: State, fight: SeenFight) -> str:
    if fight.friendly:
        return "A friendly"
    return place_name(state, fight.place) if fight.place else _ROUNDS.get(fight.stage, "In the fog")


def fight_cards(look: Look, sight: Sight) -> tuple[Card, ...]:
    state, cards = look.state, []
    for fight in sight.fights:
        scenario = find_scenario(state, fight.scenario)
        what = scenario.name if scenario else "Scenario not rolled yet"
        stage = "The battle is on" if battle_for(state, fight.id) else _CAUSES.get(fight.cause, "")
        waits = "Carried over to the next turn" if fight.carried else "Waits for another fight"
        cards.append(
            Card(
                id=fight.id,
                place=fight.place or "?",
                title=_title(state, fight),
                sides=tuple(badge_of(state, side) for side in fight.sides),
                headline=who_fights(state, fight.sides, fight.defender),
                detail=". ".join(filter(None, (stage, what))) if fight.ready else waits,
                done=not fight.ready,
                offer=to_fight(look, "Open the fight", fight.id)
                if fight.ready
                else Offer("Open the fight", why_not=f"{waits}."),
            )
        )
    return tuple(cards)


def threat_cards(state: State, sight: Sight) -> tuple[Card, ...]:
    own, cards = sight.own, []
    if own is None or own.choice is None:
        return ()
    ratings = {row.warband: row.rating for row in sight.standings}
    for threat in (*own.choice.options, *own.choice.others):
        offered, where = threat in own.choice.options, place_name(state, threat.place)
        if not threat.path:
            detail = "No path leads there"
        elif not threat.price:
            detail = "Defend it for nothing" if offered else "You let it go"
        else:
            route = " › ".join(threat.path)
            detail = f"{'Rush' if offered else 'A rush costs'} {threat.price} CP, by {route}"
        label = defence_label(where, threat.price)
        cards.append(
            Card(
                id=threat.place,
                place=threat.place,
                title=where,
                sides=(badge_of(state, threat.attacker),),
                headline=f"{name_of(state, threat.attacker)}, rating {ratings[threat.attacker]}",
                detail=detail,
                done=not offered,
                offer=Offer(label, ANSWER_ATTACK(own.warband, threat.place)) if offered else None,
            )
        )
    return tuple(cards)
