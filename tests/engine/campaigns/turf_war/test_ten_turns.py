import tomllib
from pathlib import Path

from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.chat_orders import CHAT
from app.engine.campaigns.turf_war.missions import tick_mission
from app.engine.campaigns.turf_war.mode import MODE
from app.engine.campaigns.turf_war.records import Order, Phase
from app.engine.campaigns.turf_war.rewards import rewards_due, roll_reward
from app.engine.campaigns.turf_war.streets import phase_of
from app.engine.warbands.records import Warband
from tests.engine.campaigns.turf_war.war import War


def test_a_recorded_campaign_replays_to_its_final_standings():
    record = tomllib.loads(Path(__file__).with_name("ten_turns.toml").read_text(encoding="utf-8"))
    war = War(missions=True)
    band = {warband.name: warband.id for warband in war.state.all(Warband)}
    for turn in record["turns"]:
        for name, (card, *target) in turn.get("missions", {}).items():
            war.assign(band[name], card, *(band.get(each, each) for each in target))
        paste = CHAT.read(war.state, "\n".join(turn["orders"]))
        assert not paste.skipped
        war.do(CHAT.give_all, paste.orders)
        lapsed = {order.id for order in war.state.all(Order) if order.lapsed}
        assert lapsed == {band[name] for name in turn.get("refused", ())}
        war.pin()
        for street, winner in turn.get("fights", {}).items():
            war.win(street, *([] if winner == "draw" else [band[winner]]))
        for name in turn.get("feats", ()):
            war.do(tick_mission, band[name])
        war.trade(replies=turn.get("razing", ()))
        for reward, known in zip(rewards_due(war.state), turn.get("rewards", ()), strict=True):
            war.do(roll_reward, reward.id, **known)
        war.next_turn()

    assert phase_of(war.state) is Phase.OVER
    assert record["final"] == [
        {
            "warband": name_of(war.state, row.warband),
            "holds": [int(street) for street in row.holds],
            "vp": row.vp,
            "pins": row.pins_owned,
            "gold": row.gold,
        }
        for row in MODE.view(war.state, None).standings
    ]
