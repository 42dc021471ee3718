"""The last step: veterans, and better prices. The hiring and buying are the roster's."""

from app.engine.aftermath.progress import is_fit
from app.engine.aftermath.records import Aftermath, Attempt, Job
from app.engine.aftermath.scene import doing
from app.engine.aftermath.special_rules import Does, rules_between_battles, rules_in
from app.engine.aftermath.succession import settle_rivalries
from app.engine.aftermath.summary import ledger_of
from app.engine.aftermath.tables import TRADE
from app.engine.content.flags import Flag
from app.engine.dice.expressions import parse_dice
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.ledger import book
from app.engine.warbands.prices import full_price, sale_price
from app.engine.warbands.profiles import flags_of
from app.engine.warbands.records import STASH, LedgerEntry, Warband, Warrior, dice_name
from app.engine.warbands.roster import market_of, places_filled, size_limit, warriors_of
from app.engine.warbands.trade import sell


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
        settle_rivalries(scene)
        filled = places_filled(play, warband)
        play.require(
            limit is None or filled <= limit,
            f"{name} has {filled} warriors and room for {limit}. Dismiss some first.",
            rule="Warband size",
        )
        scene.update(jobs=())


def hagglers(state: State, sequence: Aftermath) -> list[Warrior]:
    """Those who can still beat down one price in this sequence."""
    found = rules_in(state, sequence.warband, Does.HAGGLES)
    able = (w for w, rule in found if not (rule.standing and w.id in sequence.out))
    done = {attempt.warrior for attempt in sequence.haggled}
    return [warrior for warrior in able if not warrior.misses and warrior.id not in done]


def purchases(state: State, sequence: Aftermath) -> list[LedgerEntry]:
    """The items bought since the sequence began that nobody has haggled over."""
    done = {attempt.what for attempt in sequence.haggled}
    return [e for e in ledger_of(state, sequence) if e.item_price > 1 and e.id not in done]


def haggle(play: Play, warband: str, warrior_id: str) -> None:
    """Take 2D6 gc off one item already bought in this sequence, down to 1 gc."""
    with doing(play, warband, Job.RECRUIT) as scene:
        sequence, haggler = scene.current, play.get(Warrior, warrior_id)
        if haggler not in hagglers(play, sequence):
            raise Refusal(f"{haggler.name} cannot haggle now.")
        rules = rules_between_battles(play, haggler, Does.HAGGLES)
        bought = {
            entry.id: entry
            for entry in purchases(play, sequence)
            if any(entry.item in rule.about or not rule.about for rule in rules)
        }
        if not bought:
            what = "something" if not all(r.about for r in rules) else "one of his wares"
            raise Refusal(f"Buy {what} first. Haggling then wins part of its price back.")
        options = [
            Option(id_, entry.reason, f"{entry.item_price} gc") for id_, entry in bought.items()
        ]
        entry = bought[play.choose("Which price is beaten down?", options, by=warband)]
        with scene.rolling_for("haggle", dice_name(play, warrior_id)):
            saved = min(scene.roll("2D6", f"{haggler.name} haggles").total, entry.item_price - 1)
        scene.headline(haggler.name, f"Haggled {saved} gc off", f"{entry.reason}.")
        book(play, warband, f"Haggling: {entry.reason}", gold=saved)
        scene.update(haggled=(*sequence.haggled, Attempt(warrior=warrior_id, what=entry.id)))


def merchant_of(state: State, sequence: Aftermath) -> Warrior | None:
    warriors = warriors_of(state, sequence.warband)
    traders = (w for w in warriors if Flag.MERCHANT in flags_of(state, w) and is_fit(sequence, w))
    return next(traders, None)


def sell_through_merchant(play: Play, warband: str) -> None:
    """One item from the stash fetches 2D6 gc more, up to its full price."""
    with doing(play, warband, Job.RECRUIT) as scene:
        merchant, stash = merchant_of(play, scene.current), play.get(Warband, warband).stash
        if merchant is None or not stash:
            raise Refusal("That takes a Merchant who is fit, and something in the stash.")
        options = [
            Option(str(place), gear.name, f"{sale_price(play, warband, gear)} gc without him")
            for place, gear in enumerate(stash)
        ]
        place = int(play.choose(f"What does {merchant.name} sell?", options, by=warband))
        gear = stash[place]
        usual = sale_price(play, warband, gear)
        most = max(usual, parse_dice(full_price(play, warband, gear)).plus * (gear.worth is None))
        in_stock = sum(other.item == gear.item for other in stash)
        with scene.rolling_for("merchant", gear.item, str(in_stock)):
            price = min(most, usual + scene.roll("2D6", f"{merchant.name} finds a buyer").total)
        scene.headline(merchant.name, f"Sold {gear.name} for {price} gc")
        sell(play, warband, STASH, place, price=price)
