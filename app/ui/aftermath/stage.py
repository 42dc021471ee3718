"""What is to be done next in a sequence, with the controls for the choices that it has."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.experience import earnings
from app.engine.aftermath.exploration import keep_dice, pool_of
from app.engine.aftermath.guide import Move, next_move, sale_of, shards_to_spare
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.injury_table import rolls_as_hero
from app.engine.aftermath.progress import (
    battle_of,
    next_job,
    searchers,
    ventures_open,
    waiting_casualties,
)
from app.engine.aftermath.rare_items import go_on_venture, search_bonus
from app.engine.aftermath.records import STEP_OF, Aftermath, Job
from app.engine.aftermath.recruiting import haggle, hagglers, merchant_of, sell_through_merchant
from app.engine.aftermath.scene import bearing
from app.engine.aftermath.tables import TRADE
from app.engine.aftermath.truce import awaited, companions
from app.engine.aftermath.upkeep import bills, settle_upkeep
from app.engine.aftermath.wyrdstone import sale_price
from app.engine.campaigns.modes import mode_of
from app.engine.warbands.experience import advances_due
from app.engine.warbands.ledger import shards
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import market_of, warriors_of
from app.engine.wording import counted, listed
from app.ui import theme
from app.ui.aftermath.dice_tray import DiceTray
from app.ui.aftermath.looks import STEP_ICONS
from app.ui.aftermath.searching import SearchSheet
from app.ui.aftermath.tiles import WarriorTile
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Segments
from app.ui.kit.labels import Label, Line, tip
from app.ui.kit.layouts import clear, column, row
from app.ui.kit.panels import Panel, Picture

Part = QWidget | QLayout | None

_WORDS = {
    Job.MUTINY: (
        "An unholy alliance",
        "The warband fought beside its sworn enemies, and resents it.",
    ),
    Job.SUSPICION: ("An uneasy alliance", "The heroes did not trust their allies."),
    Job.AFTER_EFFECTS: (
        "Count the cost",
        "Doses used up, drugs wearing off, and whatever else befell.",
    ),
    Job.RANSOM: (
        "A hero is held captive",
        "The captors wait no longer: pay them, or leave it to them.",
    ),
    Job.HEIR: ("The leader is gone", "Command passes by Leadership, and then by experience."),
    Job.VETERANS: (
        "Who is looking for work?",
        "Roll 2D6. Recruits to seasoned groups share that much XP.",
    ),
    None: ("Nothing is left to do", "Finish, to see how the warband has fared."),
}


class Stage(Panel):
    move_changed = Signal()

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._icon = Picture(theme.WYRDSTONE, "arm-sling", 40)
        self._title = Line("", theme.names(24))
        self._advice = Label("", theme.body(16), theme.MUTED, wrap=True)
        self._controls = column(gap=6)
        self.move_now: Callable[[], Move] | None = None
        self.hides_the_rolls = False
        """Whether the roster will stand where the next roll would be shown."""
        words = column(self._title, self._advice, 7, self._controls, gap=0)
        layout = row(column(4, self._icon, None), (words, 1), gap=14, margin=(16, 10, 16, 12))
        super().__init__(layout, edge=theme.EDGE)

    def show_sequence(self, sequence: Aftermath) -> None:
        state, job = self._desk.state, next_job(self._desk.state, sequence)
        move = next_move(state, sequence)
        self.move_now = lambda: move
        self.hides_the_rolls = job in (Job.VETERANS, Job.RECRUIT)
        builders = {
            Job.INJURY: self._injuries,
            Job.EXPERIENCE: self._experience,
            Job.ADVANCE: self._advances,
            Job.EXPLORE: self._exploration,
            Job.KEEP_DICE: self._dice,
            Job.SALE: self._sale,
            Job.UPKEEP: self._upkeep,
            Job.SEARCH: self._searches,
            Job.RECRUIT: self._recruiting,
        }
        title, advice, part = builders[job](sequence) if job in builders else (*_WORDS[job], None)
        self._icon.show_as(theme.WYRDSTONE, STEP_ICONS[STEP_OF[job]] if job else "laurels")
        self._title.setText(title)
        self._advice.setText(advice)
        clear(self._controls)
        if part is not None:
            self._controls.addLayout(column(part))

    def _button(self, text: str, icon: str, action: Callable[..., object], *args: object) -> Button:
        return Button(text, partial(self._act, action, *args), icon=icon)

    def _act(self, action: Callable[..., object], *args: object) -> None:
        self._desk.act(action, *args, show_dice=self.hides_the_rolls)

    def _offer_wares(self, hero: Warrior) -> None:
        self._desk.show_sheet(SearchSheet(self._desk, hero))

    def _injuries(self, sequence: Aftermath) -> tuple[str, str, Part]:
        waiting = waiting_casualties(self._desk.state, sequence)
        result = battle_of(self._desk.state, sequence)
        blows = {blow.victim.warrior: blow.by for blow in result.takedowns} if result else {}
        buttons = []
        for warrior, numbers in waiting:
            by = blows.get(warrior.id)
            note = f"Felled by {by.name}" if by else warrior.type_name
            note = note if warrior.count == 1 else f"{len(numbers)} of {warrior.count} fell"
            roll = partial(self._act, roll_injury, warrior.warband, warrior.id)
            buttons.append(WarriorTile(self._desk.state, warrior, note, "rolling-dices", roll))
        first = waiting[0][0]
        dice = "a D66" if rolls_as_hero(first) else "a D6 for each model"
        return "Who was carried off the field?", f"Next is {first.name}: {dice}.", _grid(buttons)

    def _experience(self, sequence: Aftermath) -> tuple[str, str, Part]:
        earned = earnings(self._desk.state, sequence)
        gains = [f"{warrior.name} +{sum(xp for _, xp in why)}" for warrior, why in earned]
        return "What the survivors learnt", " · ".join(gains) or "Nobody gains experience.", None

    def _advances(self, sequence: Aftermath) -> tuple[str, str, Part]:
        due = [w for w in warriors_of(self._desk.state, sequence.warband) if advances_due(w)]
        buttons = [
            WarriorTile(
                self._desk.state,
                warrior,
                f"{warrior.xp} XP · {counted(advances_due(warrior), 'advance')}",
                "rolling-dices",
                partial(self._act, roll_advance, warrior.id),
            )
            for warrior in due
        ]
        return "Advances are due", f"Next is {due[0].name}: 2D6.", _grid(buttons)

    def _exploration(self, sequence: Aftermath) -> tuple[str, str, Part]:
        state = self._desk.state
        if others := companions(state, sequence):
            names = listed([state.get(Warband, other.warband).name for other in others])
            late = [state.get(Warband, id_) for id_ in awaited(state, sequence)]
            advice = (
                f"Under the truce, this warband explores with {names} and shares what is found."
            )
            go = [
                Button(f"See to {b.name}", partial(self._desk.go, "aftermath", b.id)) for b in late
            ]
            return "Into the ruins together", advice, _grid(go) if go else None
        pool = pool_of(state, sequence)
        sources = [
            counted(len(pool.heroes), "fit hero", "fit heroes"),
            *(["1 for the victory"] if pool.won else []),
            *([f"{pool.extra} from special rules"] if pool.extra else []),
        ]
        helps = [
            *([f"{counted(pool.spare, 'spare die', 'spare dice')}"] if pool.spare else []),
            *([counted(pool.rerolls, "re-roll")] if pool.rerolls else []),
            *([f"{counted(pool.shifts, 'die', 'dice')} to turn by 1"] if pool.shifts else []),
        ]
        advice = f"{counted(pool.dice, 'die', 'dice')}: {listed(sources)}."
        advice += f" With {listed(helps)}." if helps else ""
        return "Into the ruins", advice + bearing(pool.rules), None

    def _dice(self, sequence: Aftermath) -> tuple[str, str, Part]:
        search = sequence.search
        if search is None:
            return "", "", None
        tray = DiceTray(self._desk, sequence.warband, search)
        self.move_now = lambda: Move(
            "Keep these dice", keep_dice, (sequence.warband, tuple(tray.kept))
        )
        advice = [
            f"Keep {search.keep}; the best are chosen." if search.keep < len(search.faces) else "",
            f"{counted(search.rerolls, 're-roll')} left." if search.rerolls else "",
            f"{counted(search.shifts, 'die', 'dice')} may be turned by 1." if search.shifts else "",
        ]
        return "The exploration dice", " ".join(filter(None, advice)) or "These are final.", tray

    def _sale(self, sequence: Aftermath) -> tuple[str, str, Part]:
        state, warband = self._desk.state, sequence.warband
        held, most = shards(state, warband), len(TRADE.read(state).wyrdstone)
        lots = range(min(held, most) + 1)
        captions = [f"{n}: {sale_price(state, warband, n)} gc" if n else "None" for n in lots]
        moves, best = (
            [sale_of(warband, n) for n in lots],
            min(shards_to_spare(state, warband), most),
        )
        if buyer := mode_of(state).buyer(state, warband):
            best = len(moves)
            moves.append(Move(buyer.caption, buyer.sell))
            captions.append("The buyer")
        choice = Segments(captions, best, height=34)
        choice.chosen.connect(self.move_changed)
        self.move_now = lambda: moves[choice.current]
        owed = [f"{bill} to {bill.warrior.name}" for bill in bills(state, warband)]
        advice = f"One sale, of any of the {counted(held, 'shard')}. The rest keep."
        advice += f" Upkeep comes next: {listed(owed)}." if owed else ""
        if buyer:
            return "A buyer is waiting", buyer.offer, row(choice, None)
        return "How much wyrdstone is sold?", advice, row(choice, None)

    def _upkeep(self, sequence: Aftermath) -> tuple[str, str, Part]:
        rows = []
        for bill in bills(self._desk.state, sequence.warband):
            settle = (settle_upkeep, sequence.warband, bill.warrior.id)
            pay = self._button(f"Pay {bill}", "two-coins", *settle, True)
            refuse = self._button("Do not pay", "", *settle, False)
            rows.append(row((Line(bill.warrior.name, theme.bold(18)), 1), pay, refuse))
        return "Upkeep is due", "A hireling who goes unpaid leaves.", column(*rows, gap=4)

    def _searches(self, sequence: Aftermath) -> tuple[str, str, Part]:
        state, buttons = self._desk.state, []
        for hero in searchers(state, sequence):
            bonus = search_bonus(state, hero)
            note = f"{bonus:+} to find items" if bonus else hero.type_name
            ask = partial(self._offer_wares, hero)
            buttons.append(WarriorTile(state, hero, note, "magnifying-glass", ask))
        for hero, venture in ventures_open(state, sequence):
            go = partial(self._act, go_on_venture, sequence.warband, hero.id, venture.id)
            buttons.append(WarriorTile(state, hero, venture.name, "rolling-dices", go))
            buttons[-1].setToolTip(tip(venture.text))
        advice = "Each hero who was not felled may look for one rare item or special character."
        return "Who goes to market?", advice, _grid(buttons)

    def _recruiting(self, sequence: Aftermath) -> tuple[str, str, Part]:
        state, warband = self._desk.state, sequence.warband
        market = market_of(state, warband)
        advice = market.hiring_closed or "Hire, buy and hand out gear, then finish."
        if market.veteran_xp:
            advice += f" Veterans worth {market.veteran_xp} XP will join seasoned groups."
        buttons = [
            self._button(f"Haggle: {warrior.name}", "scales", haggle, warband, warrior.id)
            for warrior in hagglers(state, sequence)
        ]
        if merchant := merchant_of(state, sequence):
            caption = f"Sell through {merchant.name}"
            buttons.append(self._button(caption, "two-coins", sell_through_merchant, warband))
        return "Recruit and re-equip", advice, _grid(buttons) if buttons else None


def _grid(buttons: Sequence[QWidget]) -> QGridLayout:
    grid, across = QGridLayout(), 3 if len(buttons) <= 9 else 4
    grid.setSpacing(6)
    for place, button in enumerate(buttons):
        grid.addWidget(button, *divmod(place, across))
    for place in range(across):
        grid.setColumnStretch(place, 1)
    return grid
