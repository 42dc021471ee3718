"""Selling wyrdstone: one sale in each sequence."""

from app.engine.aftermath.progress import boons_of, has_roster, is_fit, unfinished
from app.engine.aftermath.records import Aftermath, Chart, Job, Step, Tone
from app.engine.aftermath.scene import Scene, doing, scene_in
from app.engine.aftermath.tables import TRADE
from app.engine.content.effects import BoonKind
from app.engine.content.flags import Flag
from app.engine.errors import Refusal
from app.engine.events import Topic
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.ledger import book, shards
from app.engine.warbands.profiles import flags_of
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import mouths_to_feed, warband_bonus, warriors_of
from app.engine.wording import counted


def price_column(state: State, warband: str) -> int:
    """Hirelings are not counted."""
    column = TRADE.read(state).column(mouths_to_feed(state, warband))
    fed = sum(boon.count for boon in boons_of(state, warband, BoonKind.PROVISIONS))
    return max(0, column - warband_bonus(state, warband).sale_bands - fed)


def wyrdstone_price(state: State, warband: str, number: int) -> int:
    return TRADE.read(state).price(number, price_column(state, warband))


def open_sale(state: State, warband: str) -> Aftermath | None:
    return next((each for each in unfinished(state, warband) if Job.SALE in each.jobs), None)


def sell_wyrdstone(play: Play, warband: str, number: int, times: int = 1, buyer: str = "") -> int:
    """Make the sequence's one sale, and return the gold. `times` multiplies the price."""
    name, held = play.get(Warband, warband).name, shards(play, warband)
    sequence = open_sale(play, warband)
    if not 0 < number <= held:
        raise Refusal(f"{name} has {counted(held, 'shard')}, and cannot sell {number}.")
    play.require(
        sequence or not has_roster(play, warband),
        f"{name} has no sale left: there is one in each round of trading.",
        rule="Selling wyrdstone",
    )
    with scene_in(play, warband, Step.SALE, sequence) as scene:
        TRADE.use(play)
        price = wyrdstone_price(play, warband, number) * times
        title = f"Sold {counted(number, 'shard')}{f' to {buyer}' if buyer else ''} for {price} gc"
        news = f"{name} s{title[1:]}."
        scene.headline(name, title, chart=Chart.PRICES, roll=number, news=news, topic=Topic.TAKINGS)
        with scene.rolling_for(Job.SALE):
            price += _cut_stones(scene, price)
        book(play, warband, f"Sold {counted(number, 'shard')}", gold=price, shards=-number)
        play.delete(*boons_of(play, warband, BoonKind.PROVISIONS))
        if sequence:
            scene.done(Job.SALE)
    return price


def hold_wyrdstone(play: Play, warband: str) -> None:
    with doing(play, warband, Job.SALE) as scene:
        scene.headline(scene.band.name, f"Kept {counted(shards(play, warband), 'shard')}")
        scene.done(Job.SALE)


def _cut_stones(scene: Scene, price: int) -> int:
    play, sequence = scene.play, scene.sequence
    for cutter in warriors_of(play, scene.warband):
        prompt = f"{cutter.name} may cut the stones: −2D6 gc on 1-2, +2D6 on 3-5, +3D6 on 6."
        if (
            Flag.STONE_CUTTER in flags_of(play, cutter)
            and (sequence is None or is_fit(sequence, cutter))
            and play.confirm(prompt, "Cut them", "Sell them as they are", by=scene.warband)
        ):
            face = scene.roll("D6", "How well are they cut?").total
            change = scene.roll("3D6" if face == 6 else "2D6", "By how much?").total
            change = change if face > 2 else -min(change, price)
            tone, way = (Tone.GOOD, "more") if change > 0 else (Tone.BAD, "less")
            scene.say(f"The cut stones fetch {abs(change)} gc {way}.", tone, topic=Topic.TAKINGS)
            return change
    return 0
