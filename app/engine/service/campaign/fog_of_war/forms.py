"""A player's private forms: shoppers, standing orders, and several attackers."""

from itertools import groupby

from app.engine.campaigns.fog_of_war.choices import group_attackers
from app.engine.campaigns.fog_of_war.ground import phase_of, place_name, playing_band
from app.engine.campaigns.fog_of_war.known_maps import known_map
from app.engine.campaigns.fog_of_war.legal_orders import ANY_PRICE, BUDGETS, DEFENCES
from app.engine.campaigns.fog_of_war.meetings import MOST_UNMIXED
from app.engine.campaigns.fog_of_war.orders import give_order, set_stance
from app.engine.campaigns.fog_of_war.points import points_of
from app.engine.campaigns.fog_of_war.records import Grouping, Matter, Phase, Stance
from app.engine.campaigns.fog_of_war.sight import Sign, sight_of
from app.engine.campaigns.fog_of_war.spoils import send_explorers
from app.engine.campaigns.fog_of_war.stones import appraise, bar_to_appraisal
from app.engine.campaigns.fog_of_war.trips import fit_to_travel, ways_to_market
from app.engine.campaigns.names import name_of
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.campaign.fog_of_war.orders import order_of
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Field, FieldKind, Form, form
from app.engine.service.offers import Offer
from app.engine.service.pages import Look, page
from app.engine.state import State
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import heroes_of, rating

_RISK = " (an enemy may turn them away)"
_ASK = Option("", "Ask me")


def send_shoppers(play: Play, warband: str, market: str, heroes: tuple[str, ...]) -> None:
    """With the orders, the trip becomes part of them. Later it replaces the heroes' exploring."""
    if not heroes:
        raise Refusal("Tick at least one hero.")
    if phase_of(play) is Phase.ORDERS:
        give_order(play, order_of(play, warband).but(shoppers=heroes, market=market))
    else:
        send_explorers(play, warband, heroes, market)


def keep_shoppers_home(play: Play, warband: str) -> None:
    give_order(play, order_of(play, warband).but(shoppers=()))


def give_standing_orders(play: Play, warband: str, defend: str, rush: str, grouping: str) -> None:
    """An empty choice means "ask me"."""
    affordable = rush == "" or (rush.isascii() and rush.isdecimal() and len(rush) < 4)
    if defend not in DEFENCES or not affordable or grouping not in ("", *Grouping):
        raise Refusal("Those are not standing orders that a warband can have.")
    stance = Stance(
        defend=DEFENCES[defend],
        rush_budget=int(rush) if rush else None,
        grouping=Grouping(grouping) if grouping else None,
    )
    set_stance(play, warband, stance)


def face_attackers(play: Play, warband: str, fights: dict[str, str]) -> None:
    """`fights` has the number of the fight in which each attacker is met."""

    def number(attacker: str) -> tuple[int, str]:
        return len(fights[attacker]), fights[attacker]

    waves = [list(wave) for _, wave in groupby(sorted(fights, key=number), number)]
    group_attackers(play, warband, waves)


def appraisers(state: State, warband: str) -> list[Warrior]:
    return [hero for hero in heroes_of(state, warband) if not bar_to_appraisal(state, hero)]


def appraise_shard(play: Play, warband: str) -> None:
    options = [Option(hero.id, hero.name) for hero in appraisers(play, warband)]
    appraise(play, play.choose("Who gives up his search for it?", options, by=warband))


SEND_SHOPPERS = command(send_shoppers, about=Warband, private=True, occasion=["warband"])
KEEP_SHOPPERS_HOME = command(keep_shoppers_home, about=Warband, private=True)
GIVE_STANDING_ORDERS = command(give_standing_orders, about=Warband, private=True)
FACE_ATTACKERS = command(face_attackers, about=Warband, private=True, far_reaching=True)
APPRAISE_SHARD = command(appraise_shard, about=Warband, private=True)


@page(about=Warband, private=True)
def trip_form(look: Look, warband: str) -> Form:
    state = look.state
    ways, heroes = ways_to_market(state, known_map(state, warband)), fit_to_travel(state, warband)
    if not ways:
        raise Refusal("No settlement can be reached through your own or allied locations.")
    if not heroes:
        raise Refusal("The warband has no hero who can go.")
    risky = {m.place for m in sight_of(state, warband).markers if m.sign is Sign.OCCUPIED}
    markets = (
        Option(p, f"{place_name(state, p)}, by {' › '.join(ways[p])}{_RISK * (p in risky)}")
        for p in sorted(ways, key=lambda place: place in risky)
    )
    order = order_of(state, warband)
    planned = order.shoppers if phase_of(state) is Phase.ORDERS else ()
    fit = [Option(hero.id, f"{hero.name}, {hero.type_name}") for hero in heroes]
    return form(
        SEND_SHOPPERS.begun(warband=warband),
        "Send heroes to a settlement",
        (
            Ask("market", "Settlement", order.market, markets),
            Ask("heroes", "Who goes", planned or (heroes[0].id,), fit),
        ),
        submit="Send them",
        note=f"Each hero costs 1 CP, of your {points_of(state, warband)}, and has one rare search "
        "in place of looting or exploring. One hero is enough to recruit.",
        offers=(Offer("Send nobody", KEEP_SHOPPERS_HOME(warband)),) if planned else (),
    )


@page(about=Warband, private=True)
def stance_form(look: Look, warband: str) -> Form:
    stance = playing_band(look.state, warband).stance
    defend = next(key for key, value in DEFENCES.items() if value is stance.defend)
    defences = _ASK, Option("defend", "Defend the most valuable"), Option("yield", "Let it go")
    rushes = (
        _ASK,
        Option("0", "Never rush"),
        *(Option(str(n), f"Rush if it costs {n} CP or less") for n in BUDGETS),
        Option(str(ANY_PRICE), "Rush at any price"),
    )
    groupings = (
        _ASK,
        Option(Grouping.TOGETHER.value, "Fight them all at once"),
        Option(Grouping.IN_TURN.value, "One by one, the strongest first"),
    )
    budget = "" if stance.rush_budget is None else str(stance.rush_budget)
    return form(
        GIVE_STANDING_ORDERS.begun(warband=warband),
        "Standing orders",
        (
            Ask("defend", "When a Defendable location is attacked", defend, defences),
            Ask("rush", "When a Controlled location is attacked", budget, rushes),
            Ask(
                "grouping", "When several warbands attack at once", stance.grouping or "", groupings
            ),
        ),
        submit="Keep these",
        note="They hold from turn to turn, so that the turn does not stop to ask you.",
    )


@page(about=Warband, private=True)
def attackers_form(look: Look, warband: str) -> Form:
    state = look.state
    choice = sight_of(state, warband).secrets[warband].choice
    if choice is None or choice.matter is not Matter.GROUPING:
        raise Refusal(f"{name_of(state, warband)} has no such choice to make now.")
    numbers = tuple(Option(str(n), f"Fight {n}") for n in range(1, len(choice.attackers) + 1))
    note = "Between fights nobody heals or advances, but you explore once for each."
    if len(numbers) > MOST_UNMIXED:
        note += " Attackers with the same number are fought together."
    together = FACE_ATTACKERS(warband, dict.fromkeys(choice.attackers, "1"))
    return Form(
        title="Several attackers",
        note=note,
        offers=(Offer("All at once", together),),
        call=FACE_ATTACKERS(warband, {}),
        fields=tuple(
            Field(
                name=f"fights.{attacker}",
                kind=FieldKind.CHOICE,
                title=f"{name_of(state, attacker)}, rating {rating(state, attacker)}",
                value=number.id,
                options=numbers,
            )
            for attacker, number in zip(choice.attackers, numbers, strict=True)
        ),
        submit="In this order",
    )
