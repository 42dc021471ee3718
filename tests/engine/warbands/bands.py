"""A warband to test on."""

from app.engine.content.lists import list_index
from app.engine.warbands import hirelings, hiring, ledger, trade
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.legality import roster_problems
from app.engine.warbands.records import Find, Warband, Warrior
from app.engine.warbands.roster import market_of

ALL_LISTS = [entry.id for entry in list_index() if entry.grade != "house"]


def hire_found(play, warband, hireling):
    """As after a search that has turned him up."""
    play.put(market_of(play, warband).but(found=(Find(id=hireling),)))
    return hirelings.hire_hireling(play, warband, hireling)


class Band:
    def __init__(self, game, list_id="reikland", *, rich=False, variant="norse"):
        self.game = game
        self.id = game.do(found_warband, f"Band {len(game.state.all(Warband))}").id
        variant = variant if list_id == "marauders-of-chaos" else ""
        game.do(choose_list, self.id, list_id, variant=variant)
        if rich:
            game.do(ledger.book, self.id, "A windfall", gold=10_000)

    @property
    def record(self):
        return self.game.state.get(Warband, self.id)

    @property
    def gold(self):
        return ledger.gold(self.game.state, self.id)

    @property
    def problems(self):
        return [problem.text for problem in roster_problems(self.game.state, self.id)]

    def keys(self, warrior):
        """The kinds of problem that one warrior has."""
        problems = roster_problems(self.game.state, self.id)
        return [p.key.split("/")[1] for p in problems if p.warrior == warrior]

    def __getitem__(self, warrior):
        return self.game.state.get(Warrior, warrior)

    def ask(self, query, warrior=None):
        return query(self.game.state, self[warrior] if warrior else self.id)

    def hire(self, type_id, count=1, name=""):
        return self.game.at_random(hiring.hire, self.id, type_id, count, name).id

    def hireling(self, hireling, *, found=False, **kwargs):
        hire = hire_found if found else hirelings.hire_hireling
        return self.game.at_random(hire, self.id, hireling, **kwargs).id

    def buy(self, warrior, *items, **kwargs):
        """Returns what it cost."""
        before = self.gold
        for item in items:
            self.game.do(trade.buy, self.id, item, warrior, **kwargs)
        return before - self.gold

    def change(self, warrior, **fields):
        self.game.put(self[warrior].but(**fields))

    def fight(self):
        self.game.put(self.record.but(battles=self.record.battles + 1))
