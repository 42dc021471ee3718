"""No rule that bears on the time between battles is passed over in silence."""

import re

from app.engine.aftermath.experience import award_experience
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.not_counted import FOES_ROLL_OF, ROLL_OF
from app.engine.aftermath.records import STEP_OF, Aftermath, Due, Job, Outcome
from app.engine.content.items import Item
from app.engine.content.lists import WarbandList, WarriorType
from app.engine.content.modifiers import RollKind
from app.engine.content.skills import Skill, SpecialRule
from app.engine.service.aftermath.stage import stage_of
from app.engine.service.pages import Look
from app.engine.service.seats import Player
from app.engine.warbands.records import Gear, Learnt, Warband
from tests.engine.aftermath.field import Band, fight
from tests.engine.content.test_every_entry import APP, ONLY_NAMED, TERMS, entries, id_of
from tests.game import Game

_BETWEEN = re.compile(
    r"after (a|the|each) (battle|defeat|victory)|between battles|explor|shard|wyrdstone|\bgc\b"
    r"|\bXP\b|experience|advance|search|\brar(e|ity)\b|upkeep|serious injur|capti|captur|promot"
    r"|is lost|\bdies\b|\bhire[sd]?\b|price|sells?\b|\bsold|did not fall|veteran|\bbuy|\bfee\b",
    re.IGNORECASE,
)
_FIGURES = (
    *("bonus", "flags", "lost_on", "comes_on", "accepts", "partner", "retinue", "lore", "won_by"),
    *("mutations", "market", "takes_place_of", "familiar", "tags", *TERMS),
)
_ROLLS = {*ONLY_NAMED, RollKind.EXPLORATION, RollKind.RARITY}
_JOBS = (
    *(Job.INJURY, Job.EXPERIENCE, Job.ADVANCE, Job.EXPLORE),
    *(Job.SALE, Job.UPKEEP, Job.SEARCH, Job.RECRUIT),
)
AT_THE_TABLE = {"master-of-finances", "bribery", "honing", "magic-gourd"}
UNDER_THEIR_LISTS_NAME = {"caravan-merchant"}


def test_every_entry_that_speaks_of_that_time_has_a_rule_for_it_or_is_named_at_a_step():
    steps = (APP / "resources/tables/after-battle-rules.toml").read_text("utf-8")

    def accounted_for(entry):
        blank = dict(
            zip(entry.__struct_fields__[::-1], entry.__struct_defaults__[::-1], strict=False)
        )
        return (
            isinstance(entry, SpecialRule)
            or f'"{id_of(entry)}"' in steps
            or any(_ROLLS.intersection(each.rolls) for each in entry.modifiers)
            or any(getattr(entry, name) != blank[name] for name in _FIGURES if name in blank)
        )

    def words(entry):
        return " ".join((getattr(entry, "text", ""), *getattr(entry, "reminders", ())))

    kinds = (Item, Skill, SpecialRule, WarriorType, WarbandList)
    speaking = [e for e, _ in entries() if isinstance(e, kinds) and _BETWEEN.search(words(e))]
    silent = {id_of(entry) for entry in speaking if not accounted_for(entry)}
    assert silent == AT_THE_TABLE | UNDER_THEIR_LISTS_NAME


def bearing(warrior, entry, holder, modifier):
    """The warrior with that entry, as its modifier wants him."""
    kind = entry if isinstance(entry, WarriorType) else holder
    if isinstance(kind, WarriorType):
        warrior = warrior.but(type_id=kind.id, rank=kind.rank)
    if isinstance(entry, Skill):
        return warrior.but(skills=(Learnt(id=entry.id, name=entry.name),))
    if isinstance(entry, Item):
        return warrior.but(gear=(Gear(item=entry.id, name=entry.name),))
    rank = type(warrior.rank)("henchman") if "henchman" in modifier.when else warrior.rank
    return warrior.but(rank=rank, leader="leader" in modifier.when)


def test_all_that_is_left_out_is_shown_at_its_step_in_both_warbands():
    game = Game()
    us, them = Band(game, "middenheim", "champion"), Band(game, "middenheim", "champion")
    fight(us, them, out=["champion"], felled=[("leader", them.model("champion"))])
    us.give(shards=1)
    us.change("champion", extra_advances=1)
    game.put(Due(id="due", warband=us.id, warrior=us["champion"].id))
    at = {ROLL_OF[STEP_OF[job]]: (us, job) for job in _JOBS}
    at |= {FOES_ROLL_OF[STEP_OF[job]]: (them, job) for job in _JOBS[:2]}
    seen = set()
    for entry, holder in entries():
        for modifier in (each for each in entry.modifiers if each.left_out):
            for roll in at.keys() & set(modifier.rolls):
                band, job = at[roll]
                list_id = holder.id if isinstance(holder, WarbandList) else "middenheim"
                sequence = band.sequence.but(jobs=(job,), out=())
                state = game.state.having(
                    [
                        bearing(us["champion"], entry, holder, modifier),
                        game.state.get(Warband, us.id).but(list_id=list_id),
                        sequence,
                    ]
                )
                look = Look(Player(band.id), state, lambda *_, **__: [], False)
                stage = stage_of(look, state.get(Aftermath, sequence.id))
                assert modifier.left_out in stage.not_counted, (entry.name, roll)
                seen.add(roll)
    assert seen == at.keys()


def test_a_roll_that_is_made_without_a_look_at_its_step_names_them_in_its_account():
    game = Game()
    us = Band(game, "reikland", "black-orc-overseer")
    them = Band(game, "skaven", "ogre-slave-master")
    fight(us, them, out=["leader"])
    us.do(roll_injury, dice=[4, 4])
    us.do(award_experience)
    injury, experience = (
        " ".join(line.text for line in outcome.lines) for outcome in game.state.all(Outcome)
    )
    assert "Not counted: Ogre Slave Master (" in injury
    assert "Not counted: Black Orc Overseer (" in experience
