"""The last step. The hiring and buying themselves are the roster's."""

from app.engine.aftermath.records import Job
from app.engine.aftermath.scene import doing
from app.engine.aftermath.tables import TRADE
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.warbands.roster import market_of, places_filled, size_limit


def roll_veterans(play: Play, warband: str) -> None:
    with doing(play, warband, Job.VETERANS) as scene:
        pool = scene.roll(TRADE.use(play).veterans, "Veterans looking for work").total
        text = "Recruits to seasoned groups may have this much experience between them."
        scene.headline(scene.band.name, f"Veterans worth {pool} XP", text)
        play.put(market_of(play, warband).but(veteran_xp=pool))
        scene.done(Job.VETERANS)


def finish_recruiting(play: Play, warband: str) -> None:
    """End the sequence. An advance that is still due stays on the roster."""
    with doing(play, warband, Job.RECRUIT) as scene:
        name, limit = scene.band.name, size_limit(play, warband)
        play.report(Edited(text=f"{name} finished “{scene.current.title}”."))
        filled = places_filled(play, warband)
        play.require(
            limit is None or filled <= limit,
            f"{name} has {filled} warriors and room for {limit}. Dismiss some first.",
            rule="Warband size",
        )
        scene.update(jobs=())
