"""What a warband takes from its ground in a turn without a battle."""

from app.engine.campaigns.fog_of_war.ground import is_npc, occupied_by, worth
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.points import add_hatred
from app.engine.campaigns.fog_of_war.trips import fit_to_travel, shoppers_of
from app.engine.campaigns.names import name_of
from app.engine.play import Play
from app.engine.warbands.ledger import book
from app.engine.wording import counted


def loot(play: Play, warband: str) -> None:
    looters = sum(h.id not in shoppers_of(play, warband) for h in fit_to_travel(play, warband))
    value = sum(worth(play, place, warband) for place in occupied_by(play, warband))
    if not looters and shoppers_of(play, warband):
        return
    book(play, warband, "Looting", gold=looters * value)
    haul = f"{looters * value} gc: {counted(looters, 'hero', 'heroes')} on ground worth {value}"
    text = f"{name_of(play, warband)} looted {haul if looters * value else 'in vain'}."
    if not is_npc(play, warband):
        add_hatred(play, warband, 1)
        text += " The Fanatics will remember it."
    tell(play, Deed.LOOTED, text, warband)
