"""Two players and six NPCs play the start and two more turns, by the green button."""

from app.engine.campaigns.fog_of_war.ground import held_by
from app.engine.campaigns.fog_of_war.orders import legal_moves
from app.engine.campaigns.fog_of_war.records import Arrival, FogWarband, Order
from app.engine.campaigns.records import ModeId, TurnEnd
from app.engine.exchange.checking import campaign_problems
from app.engine.play import Calendar
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import Warband
from tests.ui.fog_of_war.hands import click_place, drag, pins_shown

MOST_CLICKS = 300


def two_players(session):
    for name, list_id in (("Gallows Ravens", "reikland"), ("Ashen Stags", "middenheim")):
        session.do(muster, Muster(name=name, list_id=list_id, start=Start.STARTER))


def play_to_the_next_turn(laptop):
    """The first player of each fight wins it, and every question gets its first answer."""
    turn = laptop.state.one(Calendar).turn
    for _ in range(MOST_CLICKS):
        if laptop.state.one(Calendar).turn > turn:
            return
        if laptop.sheet is None:
            laptop.take_next_step()
        elif hasattr(laptop.sheet, "uncover"):
            laptop.click(laptop.sheet.uncover)
        elif "Played without" in " ".join(w.accessibleName() for w in laptop.visible()):
            laptop.click(next(w for w in laptop.visible() if w.accessibleName().endswith(" won")))
        elif hasattr(laptop.sheet, "search"):
            laptop.click(laptop.sheet.options[0])
        else:
            sheet = laptop.sheet
            for key in ("Return", "1", "Return", "2", "Return"):
                if laptop.sheet is sheet:
                    laptop.press(key)
    raise AssertionError(f"stuck at “{laptop.next_step}”: {laptop.words()}")


def test_the_start_and_two_turns_for_two_players_and_six_npcs(laptop):
    laptop.begin(ModeId.FOG_OF_WAR, two_players)
    laptop.take_next_step()
    laptop.click("Let the fog fall")
    ravens, stags = (warband.id for warband in laptop.state.where(Warband, npc=False))
    assert len(laptop.state.where(Warband, npc=True)) == 6

    laptop.take_next_step()
    laptop.click("Show my map")
    click_place(laptop, "30")
    click_place(laptop, "42")
    assert laptop.state.get(Arrival, ravens).choices == ("42", "41", "48")
    laptop.take_next_step()
    laptop.click("Show my map")
    laptop.take_next_step()
    laptop.click("Start from Brigandsburg")
    laptop.take_next_step()
    assert laptop.next_step == "Carry out the orders"
    play_to_the_next_turn(laptop)
    assert all(
        band.battles and held_by(laptop.state, band.id) for band in laptop.state.all(FogWarband)
    )

    for _ in range(2):
        laptop.take_next_step()
        for warband in (ravens, stags):
            laptop.click("Show my map")
            at, goal = (
                laptop.state.get(FogWarband, warband).at,
                legal_moves(laptop.state, warband)[-1],
            )
            assert [p for p, pins in pins_shown(laptop).items() if "PRIMARY" in pins] == [at]
            drag(laptop, at, goal)
            assert laptop.state.get(Order, warband).move == goal
            laptop.take_next_step()
        play_to_the_next_turn(laptop)

    laptop.restart()
    assert [end.turn for end in laptop.state.all(TurnEnd)] == [1, 2, 3]
    assert laptop.next_step == "Orders for Gallows Ravens" and not pins_shown(laptop)
    assert not campaign_problems(laptop.desk.service.session)
