"""What holds for every registered command and page, from every seat."""

import random

import msgspec
import msgspec.inspect as shape
import pytest

from app.engine.battle.checklist import Duty
from app.engine.battle.deck import Deck
from app.engine.battle.records import Battle, Progress
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fog_of_war import records as fog
from app.engine.campaigns.fog_of_war.sight import sight_of
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war import records as turf
from app.engine.city.records import City
from app.engine.dice.answers import Asked
from app.engine.events import Happened
from app.engine.lanes import CAMPAIGN_LANE, warband_lane
from app.engine.play import Calendar, Play, dice_key
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.campaign.turf_war.turn import DEAL_CAMPS
from app.engine.service.commands import COMMANDS, Call
from app.engine.service.offers import Address, Go, ScreenId
from app.engine.service.outcomes import Refusal, Refused
from app.engine.service.pages import PAGES
from app.engine.service.passwords import ORGANISER, password_of
from app.engine.service.questions import Pending, Replies
from app.engine.service.registry import NOT_YOURS
from app.engine.service.seats import AtTable, Organiser, Player, Public
from app.engine.service.service import carry_out
from app.engine.warbands.ledger import book
from app.engine.warbands.records import Warband
from tests.club import offers_in
from tests.engine.service.players import eight_warbands


def ours(registry):
    found = registry.complete().values()
    return [each for each in found if each.function.__module__.startswith("app.")]


def some(kind):
    """A value of the right type."""
    match kind:
        case shape.Metadata():
            return some(kind.type)
        case shape.UnionType():
            return some(kind.types[0])
        case shape.StructType() | shape.DataclassType():
            fields = {f.encode_name: some(f.type) for f in kind.fields if f.required}
            if getattr(kind, "array_like", False):
                return [kind.tag, *fields.values()]
            return fields | ({kind.tag_field: kind.tag} if getattr(kind, "tag", None) else {})
        case shape.EnumType():
            return next(iter(kind.cls))
        case shape.LiteralType():
            return kind.values[0]
        case shape.IntType():
            return kind.ge or 1
        case shape.TupleType():
            return [some(each) for each in kind.item_types]
    plain = {shape.StrType: "1", shape.BoolType: False, shape.DictType: {}, shape.BytesType: ""}
    return plain.get(type(kind), [])


def filled(entry, **given):
    fields = shape.type_info(entry.arguments).fields
    return {field.name: some(field.type) for field in fields if field.required} | given


def owners(state, record):
    """Worked out from the game, and not from the lanes that the service goes by."""
    if isinstance(record, Fight):
        return set(record.sides)
    if battle := state.find(Battle, getattr(record, "battle", "") or record.id):
        return set(battle.setup.sides)
    return {getattr(record, "warband", record.id)}


def with_something_of_every_kind(session):
    SAMPLES["battle"](session)
    (battle,), band = session.state.all(Battle), session.state.all(Warband)[0]
    duty = msgspec.convert(some(shape.type_info(Duty)) | {"id": "d", "battle": battle.id}, Duty)
    reward = msgspec.convert(some(shape.type_info(turf.Reward)), turf.Reward)
    session.do(Play.put_all, [duty, reward.but(id="r", warband=band.id)])


def test_every_command_is_refused_from_every_seat_that_may_not_send_it(club):
    night = club(with_something_of_every_kind)
    state, bands = night.state, [band.id for band in night.state.all(Warband)]
    (battle,) = state.all(Battle)
    for command in ours(COMMANDS):
        about = command.access.about
        assert not command.access.anyone, command.name
        for record in (state.all(about)[0], state.all(about)[-1]) if about else [None]:
            allowed = owners(state, record) if record else set()
            seats = [Public(), AtTable("none"), *(Player(b) for b in bands if b not in allowed)]
            if not (record and record.lane == battle.lane):
                seats.append(AtTable(battle.id))
            if command.access.private is True:
                seats.append(Organiser())
            args = filled(command, **({command.names[0]: record.id} if record else {}))
            for seat in seats:
                outcome = night.send(seat, Call(command.name, args))
                assert outcome == Refused(NOT_YOURS), (command.name, seat, outcome)
    assert night.state is state


SEED = "the seed of the dice"


def change_secrets(play, rival, way):
    """Make one of two twins, alike but for one warband's secrets and the order of the decks."""
    chance = random.Random(way)
    for deck in play.all(Deck):
        drawn = play.get(Progress, deck.id).drawn
        rest = chance.sample(deck.order[drawn:], len(deck.order) - drawn)
        play.put(deck.but(order=(*deck.order[:drawn], *rest)))
    if mission := play.find(turf.Mission, rival):
        others = [each for each in play.all(turf.Mission) if each.id != rival]
        play.put(others[way].but(id=rival, progress=way, first_turn=mission.first_turn))
        if play.one(Calendar).phase == turf.Phase.ORDERS:
            play.put(turf.Order(id=rival, place=("14", "30")[way], sealed=True))
    if band := play.find(fog.FogWarband, rival):
        far = _far_from_everyone(play)[way]
        play.delete(*play.where(fog.Holding, warband=rival))
        play.put_all([band.but(at=far, hatred=way), fog.Holding(id=far, warband=rival)])
        play.put(fog.Order(id=rival, move=("", far)[way]))
        play.put(fog.PointsEntry(id="x", warband=rival, turn=1, points=3 + 9 * way, reason="x"))
        book(play, rival, f"Loot {way}", gold=7 + 400 * way)
    play.report(Happened(text=f"A secret, told way {way}.", audience=(rival,)))


def _far_from_everyone(state):
    players = [band.id for band in state.all(Warband) if not band.npc]
    seen = msgspec.json.encode([sight_of(state, each) for each in players], enc_hook=repr).decode()
    held = {each.id for each in state.all(fog.Holding)}
    places = (each.id for each in state.one(City).places)
    return [id_ for id_ in places if id_ not in held and f'"{id_}"' not in seen]


def awaiting_orders(session):
    eight_warbands(ModeId.TURF_WAR)(session)
    session.do(DEAL_CAMPS.function)


def page_or_refusal(look, address):
    try:
        return look.page(address)
    except Refusal as refusal:
        return refusal.reason


def refusal_of(look, call):
    command = COMMANDS.named(call.command)
    args = command.checked(call.args)
    lane = command.lane(look.state, look.seat, args)
    if lane is None or ".house_rules" in command.function.__module__:
        return None
    pending = Pending(id="x", call=call, sender=look.seat, within=lane)
    try:
        carry_out(Play(look.state, Replies(pending)), pending)
    except Refusal as refusal:
        return refusal.reason
    except Asked:
        pass
    return None


def addresses(state, rival, seat):
    subjects = {"", rival, getattr(seat, "warband", ""), *(each.id for each in state.all(Battle))}
    yield from (Go(screen, each).address for screen in ScreenId for each in sorted(subjects))
    for source in ours(PAGES):
        about, first = source.access.about, source.names[:1]
        records = state.all(about) if about else ()
        own = [r for r in records if rival in owners(state, r)][:1] + list(records[:1])
        named = {"warband": [rival], "fight": [each.id for each in state.all(Fight)][:2]}
        ids = [record.id for record in own] or (named.get(first[0], []) if first else [])
        yield Address(source.name, filled(source))
        yield from (Address(source.name, filled(source, **{first[0]: id_})) for id_ in ids)


@pytest.mark.parametrize(
    "build", [awaiting_orders, SAMPLES["battle"], SAMPLES["fog"]], ids=["orders", "battle", "fog"]
)
def test_no_page_refusal_or_undo_label_differs_with_what_a_seat_may_not_know(club, build):
    twins = club(build, SEED), club(build, SEED)
    state = twins[0].state
    other, *_, rival = (band.id for band in state.all(Warband) if not band.npc)
    for way, twin in enumerate(twins):
        twin.service.session.do(change_secrets, rival, way)
    own = [twin.page(Player(rival), Go(ScreenId.CHRONICLE)) for twin in twins]
    assert own[0] != own[1]

    passwords = [password_of(state, each) for each in (rival, ORGANISER)]
    tables = [AtTable(battle.id) for battle in state.all(Battle)]
    for seat in (Public(), Organiser(), Player(other), *tables):
        looks = [twin.service.look(seat, shared=not isinstance(seat, Player)) for twin in twins]
        # The organiser writes the files that warbands go home in, and each holds its own dice.
        never_shown = [SEED, *passwords, *[dice_key(state, rival)] * (seat != Organiser())]
        waiting, done, tried = list(addresses(state, rival, seat)), set(), {}
        for address in waiting:
            if (key := msgspec.json.encode(address)) in done:
                continue
            done.add(key)
            one, two = (page_or_refusal(look, address) for look in looks)
            assert one == two, (seat, address)
            assert not any(secret in repr(one) for secret in never_shown), (seat, address)
            for target in (offer.to for offer in offers_in(one)):
                name = getattr(target, "page", None) or getattr(target, "command", "")
                tried[name] = tried.get(name, 0) + 1
                if isinstance(target, Address) and tried[name] <= 2:
                    waiting.append(target)
                elif isinstance(target, Call) and tried[name] <= 2:
                    assert refusal_of(looks[0], target) == refusal_of(looks[1], target), target
        for lane in (CAMPAIGN_LANE, *map(warband_lane, (rival, other))):
            assert len({twin.service.undoable(seat, lane) for twin in twins}) == 1
