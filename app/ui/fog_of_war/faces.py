"""What the side panel's rows say, from one viewer's sight."""

from app.engine.aftermath.progress import unfinished
from app.engine.battle.scenarios.catalogue import find_scenario
from app.engine.campaigns.fog_of_war.briefings import players
from app.engine.campaigns.fog_of_war.ground import is_npc, place_name
from app.engine.campaigns.fog_of_war.records import Cause, Phase, Stage, Status
from app.engine.campaigns.fog_of_war.settings import season_of
from app.engine.campaigns.fog_of_war.sight import SeenFight, Sight
from app.engine.campaigns.fog_of_war.spoils import at_market, still_busy
from app.engine.campaigns.names import name_of, names_of
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.wording import counted, opposed
from app.ui import theme
from app.ui.campaign.banners import banner_of
from app.ui.campaign.fight_cards import FightFace
from app.ui.campaign.standings import StandingFace
from app.ui.campaign.trays import TrayFace
from app.ui.fog_of_war.viewer_card import Figure, ViewerFace

_CAUSES: dict[Cause | None, str] = {
    Cause.SWAP: "They marched on each other",
    Cause.DEFENCE: "A free defence",
    Cause.RUSH: "A rush",
}
_ROUNDS: dict[Stage | None, str] = {
    Stage.FIRST_CHOICES: "Round one",
    Stage.SECOND_CHOICES: "Round two",
    Stage.THIRD_CHOICES: "Round three",
    Stage.SETTLEMENTS: "The last round",
}


def viewer_face(state: State, sight: Sight) -> ViewerFace:
    season = season_of(sight.turn).title()
    if sight.viewer is None:
        return ViewerFace("Everyone", f"{season}. No secrets show", "fog")
    if sight.own is None:
        line = f"{season}. Secrets show"
        return ViewerFace("The games master", line, "all-seeing-eye", edge=theme.BLOOD_ON_DARK)
    own, badge = sight.own, banner_of(state, sight.own.warband)
    figures = (
        Figure(str(own.points), "CP", "Campaign points pay for routes, rushes and trips."),
        Figure(f"+{own.income}", "a turn", "Your ground earns them each turn."),
        Figure(str(own.hatred), "Hatred", "The Fanatics hunt the warband with the most Hatred."),
    )
    return ViewerFace(
        badge.name, "For your eyes alone", badge.emblem, badge.colour, theme.WYRDSTONE, figures
    )


def player_faces(state: State, sight: Sight) -> list[TrayFace]:
    busy = still_busy(state) if sight.phase is Phase.TRADING else ()
    shopping = at_market(state) if sight.phase is Phase.TRADING else ()
    faces = []
    for warband in players(state):
        waiting, arriving = warband in sight.awaited, warband not in sight.statuses
        if sight.phase is Phase.ORDERS:
            status = "Orders sealed"
            if waiting:
                status = "Has yet to choose a start" if arriving else "Has yet to give orders"
        elif sight.phase is Phase.FIGHTS:
            if not waiting:
                continue
            status = "Has a choice to make"
        elif sight.phase is Phase.TRADING:
            waiting = warband in (*busy, *shopping)
            status = "May trade" if unfinished(state, warband) else "Done"
            if waiting:
                status = "Has yet to explore" if warband in busy else "Has heroes at market"
        else:
            status = state.get(Warband, warband).list_name or "No list"
        faces.append(TrayFace(banner_of(state, warband), status, done=not waiting, compact=True))
    return faces


def who_fights(state: State, fight: SeenFight) -> str:
    attackers = [side for side in fight.sides if side != fight.defender]
    if fight.defender:
        return f"{names_of(state, attackers)} attack {name_of(state, fight.defender)}"
    return opposed([name_of(state, side) for side in attackers])


def fight_title(state: State, fight: SeenFight) -> str:
    if fight.friendly:
        return "A friendly"
    return place_name(state, fight.place) if fight.place else _ROUNDS.get(fight.stage, "In the fog")


def fight_faces(state: State, sight: Sight) -> list[FightFace]:
    """A warband's own panel has room only for its own fights."""
    faces = []
    for fight in sight.fights:
        if sight.own and sight.own.warband not in fight.sides:
            continue
        scenario = find_scenario(state, fight.scenario)
        what = scenario.name if scenario else "Scenario not rolled yet"
        detail = (_CAUSES.get(fight.cause, ""), what)
        waits = "Carried over to the next turn" if fight.carried else "Waits for another fight"
        faces.append(
            FightFace(
                id=fight.id,
                place=fight.place or "?",
                title=fight_title(state, fight),
                sides=tuple(banner_of(state, side) for side in fight.sides),
                headline=who_fights(state, fight),
                detail=". ".join(filter(None, detail)) if fight.ready else waits,
                done=not fight.ready,
            )
        )
    return faces


def threat_faces(state: State, sight: Sight) -> list[FightFace]:
    choice = sight.own.choice if sight.own else None
    ratings = {row.warband: row.rating for row in sight.standings}
    faces = []
    for threat in (*choice.options, *choice.others) if choice else ():
        offered = choice is not None and threat in choice.options
        if not threat.path:
            detail = "No path leads there"
        elif not threat.price:
            detail = "Defend it for nothing" if offered else "You let it go"
        else:
            route = " › ".join(threat.path)
            detail = f"{'Rush' if offered else 'A rush costs'} {threat.price} CP, by {route}"
        faces.append(
            FightFace(
                id=threat.place,
                place=threat.place,
                title=place_name(state, threat.place),
                sides=(banner_of(state, threat.attacker),),
                headline=f"{name_of(state, threat.attacker)}, rating {ratings[threat.attacker]}",
                detail=detail,
                done=not offered,
            )
        )
    return faces


def knows_all_points(sight: Sight) -> bool:
    return all(row.vp is not None for row in sight.standings)


def standing_faces(state: State, sight: Sight) -> list[StandingFace]:
    """By campaign points for one who knows them all, and otherwise by rating."""
    by_points = knows_all_points(sight)
    scores = [(row.vp if by_points else row.rating) or 0 for row in sight.standings]
    faces = []
    for row, score in zip(sight.standings, scores, strict=True):
        status, wins = sight.statuses.get(row.warband), sight.wins.get(row.warband, 0)
        notes = ["An NPC warband"] * is_npc(state, row.warband)
        notes += [f"Rating {row.rating}, {counted(wins, 'battle')} won"]
        if status is not Status.ACTIVE:
            notes.append(status.title() if status else "Not yet in the city")
        if secrets := sight.secrets.get(row.warband):
            notes.append(f"{secrets.points} CP, {counted(secrets.hatred, 'Hatred Point')}")
        faces.append(
            StandingFace(
                badge=banner_of(state, row.warband),
                place=scores.index(score) + 1,
                held=wins if not by_points else None if row.holds is None else len(row.holds),
                points=score,
                share=score / max(1, *scores),
                notes=tuple(notes),
                out=status not in (None, Status.ACTIVE),
                npc=is_npc(state, row.warband),
            )
        )
    return faces
