"""Warbands and finished battles for the tests of the post-battle sequence."""

import random

from app.engine.aftermath.progress import next_job, under_way
from app.engine.aftermath.records import Outcome, Terms
from app.engine.aftermath.sequence import begin_aftermath
from app.engine.aftermath.short_form import models_of
from app.engine.battle.handover import BattleResult, BattleSetup, ModelRef, SideResult, Takedown
from app.engine.content.lists import HIRELINGS
from app.engine.dice.answers import AtRandom, Script
from app.engine.warbands.experience import with_skill
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.gear import make_gear
from app.engine.warbands.hiring import enrol
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.profiles import list_of, profile_of, skill_table
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import warriors_of


class Band:
    """A warband with 100 gc, whose warriors are looked up by name or type as they stand now."""

    def __init__(self, game, list_id="reikland", *types, variant=""):
        self.game = game
        name = f"{list_id} {len(game.state.all(Warband)) + 1}"
        self.id = game.do(found_warband, name).id
        variant = variant or ("hung" if list_id == "marauders-of-chaos" else "")
        game.do(choose_list, self.id, list_id, variant=variant)
        self.give(gold=100 - self.gold)
        self.rules = list_of(game.state, self.id)
        self.add(self.rules.leader, name="leader")
        for each in types:
            self.add(each)

    def add(self, type_id, count=1, *, name="", **fields):
        kind = self.rules.types.get(type_id) or HIRELINGS.latest().by_id[type_id]
        warrior = self.game.at_random(enrol, self.id, kind, count, name or type_id, roll=False)
        self.game.put(warrior.but(**fields))
        return self[warrior.name]

    def __getitem__(self, name):
        return next((w for w in warriors_of(self.game.state, self.id) if w.name == name), None)

    def change(self, name, /, **fields):
        self.game.put(self[name].but(**fields))

    def arm(self, name, *items):
        gear = tuple(make_gear(self.game.state, item) for item in items)
        self.change(name, gear=self[name].gear + gear)

    def teach(self, name, skill):
        self.game.put(with_skill(self[name], skill_table(self.game.state, self[name])[skill]))

    def give(self, **amounts):
        self.game.do(book, self.id, "For the test", **amounts)

    def model(self, name, number=1):
        return ModelRef(warband=self.id, warrior=self[name].id, number=number, name=name)

    def profile(self, name):
        return profile_of(self.game.state, self[name])

    def count(self, type_id):
        return sum(
            w.count for w in self.game.state.where(Warrior, warband=self.id, type_id=type_id)
        )

    @property
    def gold(self):
        return gold(self.game.state, self.id)

    @property
    def shards(self):
        return shards(self.game.state, self.id)

    @property
    def stash(self):
        return [gear.item for gear in self.game.state.get(Warband, self.id).stash]

    @property
    def sequence(self):
        return under_way(self.game.state, self.id)

    @property
    def job(self):
        return next_job(self.game.state, self.sequence) if self.sequence else None

    def do(self, action, *args, **kwargs):
        return self.game.do(action, self.id, *args, **kwargs)

    def skip_to(self, job):
        jobs = self.sequence.jobs
        self.game.put(self.sequence.but(jobs=jobs[jobs.index(job) :]))


def fight(
    ours, theirs, *, won=False, out=(), by=None, felled=(), terms=None, ratings=(0, 0), **own
):
    """End a battle. `out` names our fallen, all felled `by` one of theirs; `own` amends our side.

    `felled` pairs one of ours with a model of theirs that he took out of action.
    """
    game = ours.game
    models = [ours.model(each) if isinstance(each, str) else each for each in out]
    takedowns = [Takedown(victim=model, by=theirs.model(by) if by else None) for model in models]
    takedowns += [Takedown(victim=victim, by=ours.model(name)) for name, victim in felled]
    sides = [
        SideResult(warband=band.id, rating=rating, fielded=tuple(models_of(game.state, band.id)))
        for band, rating in zip((ours, theirs), ratings, strict=True)
    ]

    def end(play):
        result = BattleResult(
            id=play.new_id(),
            setup=BattleSetup(title="The fight", sides=(ours.id, theirs.id)),
            turn=play.turn,
            winners=() if won is None else (ours.id if won else theirs.id,),
            sides=(sides[0].but(**own), sides[1]),
            takedowns=tuple(takedowns),
        )
        begin_aftermath(play, result, terms or Terms())
        return result

    return game.do(end)


def titles(game):
    return [outcome.title for outcome in game.state.all(Outcome)]


class Loaded(AtRandom):
    """Known dice first; every later die and every answer is left to chance."""

    def __init__(self, faces):
        super().__init__(random.Random(1))
        self._script = Script(faces)

    def faces(self, question):
        return self._script.faces(question)
