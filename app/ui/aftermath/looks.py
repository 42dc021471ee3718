"""The names, icons and inks of the steps and of what happens in them."""

from app.engine.aftermath.records import Step, Tone
from app.ui import theme

STEP_NAMES = {
    Step.INJURIES: "Injuries",
    Step.EXPERIENCE: "Experience",
    Step.ADVANCES: "Advances",
    Step.EXPLORATION: "Exploration",
    Step.SALE: "Wyrdstone",
    Step.UPKEEP: "Upkeep",
    Step.RARE_ITEMS: "Rare items",
    Step.RECRUITING: "Recruiting",
}

STEP_ICONS = {
    Step.INJURIES: "arm-sling",
    Step.EXPERIENCE: "round-star",
    Step.ADVANCES: "upgrade",
    Step.EXPLORATION: "lantern-flame",
    Step.SALE: "crystal-growth",
    Step.UPKEEP: "two-coins",
    Step.RARE_ITEMS: "magnifying-glass",
    Step.RECRUITING: "three-friends",
}

INK_ON_CARD = {
    Tone.PLAIN: theme.CARD_TEXT,
    Tone.GOOD: theme.WYRDSTONE_ON_CARD,
    Tone.BAD: theme.BLOOD,
    Tone.FATAL: theme.BLOOD,
}
