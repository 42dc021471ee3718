"""Any request may be sent to any campaign. It is answered or refused, and breaks nothing."""

import random
from contextlib import suppress

import msgspec.inspect as shape
import pytest

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.commands import COMMANDS, Call
from app.engine.service.offers import Address
from app.engine.service.outcomes import Refusal
from app.engine.service.pages import PAGES
from app.engine.service.seats import Organiser, Player
from tests.engine.service.campaign.campaigns import founded, laid_out, three_in_the_fog, turf_war

CAMPAIGNS = {
    "turf war": turf_war(),
    "fights": SAMPLES["turf-war"],
    "fog": laid_out(three_in_the_fog()),
    **{f"new {mode}": founded(mode) for mode in ModeId},
}


def requests(registry, ids, chance):
    def value(kind):
        match kind:
            case shape.StrType():
                return chance.choice(ids)
            case shape.IntType():
                return chance.randint(-1, 3)
            case shape.BoolType():
                return chance.random() < 0.5
            case shape.EnumType():
                return chance.choice(list(kind.cls))
            case shape.CollectionType():
                return [value(kind.item_type) for _ in range(chance.randint(0, 2))]
            case shape.DictType():
                return {chance.choice(ids): value(kind.value_type)}
        return None

    own = [e for e in registry.complete().values() if ".campaign" in e.function.__module__]
    for entry in sorted(own, key=lambda each: each.name) * 3:
        fields = shape.type_info(entry.arguments).fields
        yield entry.name, {field.name: value(field.type) for field in fields}


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_any_request_of_any_mode_is_answered_or_refused(club, name):
    night, chance = club(CAMPAIGNS[name]), random.Random(name)
    mode = night.state.one(Campaign).mode
    bands = [row.warband for row in mode_of(night.state).present(night.state, None)]
    ids, seats = [*bands, *bands, "", "14", "17", "?"], [Organiser(secrets=True), Player(bands[0])]
    for page, args in requests(PAGES, ids, chance):
        for seat in seats:
            with suppress(Refusal):
                night.page(seat, Address(page, args))
    for command, args in requests(COMMANDS, ids, chance):
        night.send(seats[0], Call(command, args))
        assert not list(mode_of(night.state).problems(night.state)), (command, args)
    foreign = {ModeId.TURF_WAR: ("fog-",), ModeId.FOG_OF_WAR: ("turf-",)}.get(
        mode, ("fog-", "turf-")
    )
    assert not [tag for (tag, _), _ in night.state.encoded() if tag.startswith(foreign)]
