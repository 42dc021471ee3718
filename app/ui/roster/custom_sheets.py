"""Warriors and items of the players' own invention."""

from functools import partial

from app.engine.content.items import Item, ItemKind
from app.engine.errors import Refusal
from app.engine.warbands.editing import add_custom_warrior
from app.engine.warbands.paying import MOST_GOLD
from app.engine.warbands.records import Rank, Warrior
from app.engine.warbands.roster import MOST_MODELS
from app.engine.warbands.trade import buy_custom
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.forms import drop_down, field, number_box, text_box, tick_box
from app.ui.kit.layouts import holding, row
from app.ui.kit.sheets import Sheet
from app.ui.roster.paged_sheet import RANKS, ProfileForm, advice

_KINDS = {
    ItemKind.MISC: "Equipment",
    ItemKind.MELEE: "Close combat weapon",
    ItemKind.MISSILE: "Missile weapon",
    ItemKind.ARMOUR: "Armour",
}


class CustomWarriorSheet(Sheet):
    def __init__(self, desk: Desk, warband: str) -> None:
        super().__init__("A custom warrior", width=620)
        self._desk, self._warband = desk, warband
        self._name, self._type = text_box(), text_box(hint="Such as Rat Catcher")
        self._rank = drop_down(RANKS)
        self._count, self._cost = number_box(1, 1, MOST_MODELS), number_box(0, 0, MOST_GOLD)
        self._profile = ProfileForm(None)
        self.body.addLayout(row(field("Name", self._name), field("Type", self._type)))
        figures = (field("Rank", self._rank), field("Models", self._count))
        self.body.addLayout(row(*figures, field("Fee for each, gc", self._cost)))
        self.body.addWidget(self._profile)
        self.body.addWidget(advice("The profile is optional."))
        self.first_focus = self._name
        self._count.valueChanged.connect(self._counted)
        self.add_button("Add the warrior", self._add, Look.GREEN)

    def _counted(self, count: int) -> None:
        if count > 1:
            self._rank.setCurrentIndex(self._rank.findData(Rank.HENCHMAN.value))

    def _add(self) -> None:
        try:
            profile = self._profile.profile()
        except Refusal as refusal:
            self.complain(refusal.reason)
            return
        add = partial(
            add_custom_warrior,
            type_name=self._type.text(),
            count=self._count.value(),
            profile=profile,
            cost=self._cost.value(),
        )
        rank = Rank(self._rank.currentData())
        self._desk.act(add, self._warband, self._name.text(), rank, then=lambda _: self.dismiss())


class CustomItemSheet(Sheet):
    def __init__(self, desk: Desk, warband: str, owner: str) -> None:
        warrior = desk.state.find(Warrior, owner)
        super().__init__(
            "A custom item", f"For {warrior.name if warrior else 'the stash'}.", width=620
        )
        self._desk, self._warband, self._owner = desk, warband, owner
        self._name, self._text = text_box(), text_box(hint="What it does")
        self._kind = drop_down((kind.value, label) for kind, label in _KINDS.items())
        self._price = number_box(0, 0, MOST_GOLD)
        self._bonus, self._pierce = number_box(0, -9, 9), number_box(0, -6, 6)
        self._two_hands = tick_box("Two-handed")
        self._range, self._strength = number_box(12, 1, 99), number_box(3, 0, 10)
        self._strength.setSpecialValueText("The user's")
        self._save, self._save_bonus = number_box(6, 1, 6), number_box(0, 0, 5)
        self._save.setSpecialValueText("None")
        pierce = field("Change to the target's save", self._pierce)
        self._lines = {
            ItemKind.MELEE: holding(
                row(field("Strength bonus", self._bonus), pierce, self._two_hands)
            ),
            ItemKind.MISSILE: holding(
                row(field("Range", self._range), field("Strength", self._strength))
            ),
            ItemKind.ARMOUR: holding(
                row(field("Saves on", self._save), field("Improves the save by", self._save_bonus))
            ),
        }
        basics = (field("Kind", self._kind), field("Price for each, gc", self._price))
        self.body.addLayout(row((field("Name", self._name), 1), *basics))
        self.body.addLayout(field("Rules", self._text))
        for line in self._lines.values():
            self.body.addWidget(line)
        self._kind.setMinimumWidth(180)
        self._kind.currentIndexChanged.connect(self._show_figures)
        self._show_figures()
        self.first_focus = self._name
        self.add_button("Add the item", self._add, Look.GREEN)

    def _show_figures(self) -> None:
        for kind, line in self._lines.items():
            line.setVisible(kind == self._kind.currentData())

    def _add(self) -> None:
        kind, save = ItemKind(self._kind.currentData()), self._save.value()
        figures: dict[ItemKind, dict[str, object]] = {
            ItemKind.MELEE: {
                "strength_bonus": self._bonus.value(),
                "save_modifier": self._pierce.value(),
                "hands": 1 + self._two_hands.isChecked(),
            },
            ItemKind.MISSILE: {
                "range": str(self._range.value()),
                "strength": self._strength.value(),
            },
            ItemKind.ARMOUR: {
                "save": save if save > 1 else 0,
                "save_bonus": self._save_bonus.value(),
            },
        }
        name, text, price = self._name.text(), self._text.text().strip(), self._price.value()
        item = Item(id="", name=name, kind=kind, text=text, price=price).but(
            **figures.get(kind, {})
        )
        self._desk.act(buy_custom, self._warband, item, self._owner, then=lambda _: self.dismiss())
