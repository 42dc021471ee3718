"""The built-in rules that a list, a warrior, an item, a skill or an injury can name."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec.structs import astuple

from app.engine.state import Value


class Flag(StrEnum):
    """`tables/special-rules.toml` has the words for each."""

    # In battle
    ANIMAL = "animal"
    ANIMOSITY = "animosity"
    AQUATIC = "aquatic"
    AUTO_PASS_LD = "auto-pass-ld"
    COLD_BLOODED = "cold-blooded"
    DAEMON = "daemon"
    FEAR = "fear"
    FRENZY = "frenzy"
    HALF_FOR_ROUT = "half-for-rout"
    HARD_HEAD = "hard-head"
    HARD_TO_KILL = "hard-to-kill"
    IGNORED_FOR_ROUT = "ignored-for-rout"
    IMMUNE_FEAR = "immune-fear"
    IMMUNE_POISON = "immune-poison"
    IMMUNE_PSYCHOLOGY = "immune-psychology"
    KEEN_SIGHT = "keen-sight"
    LARGE = "large"
    NO_ALL_ALONE = "no-all-alone"
    NO_PAIN = "no-pain"
    NO_ROUT_LD = "no-rout-ld"
    NO_RUN = "no-run"
    STUPIDITY = "stupidity"
    TAKES_COMMAND = "takes-command"
    UNLIVING = "unliving"
    VEHICLE = "vehicle"

    # A warrior's own way of fighting, which its modifiers count
    BITE = "bite"
    BLESSED_SIGHT = "blessed-sight"
    CLOUD_OF_FLIES = "cloud-of-flies"
    CRACK_SHOT = "crack-shot"
    DEADLY_HANDS = "deadly-hands"
    DEADLY_TOUCH = "deadly-touch"
    ELUSIVE = "elusive"
    EXTRA_ATTACK = "extra-attack"
    NUMBING_BITE = "numbing-bite"
    OPEN_HAND = "open-hand"
    PERFECT_KILLER = "perfect-killer"
    RAPID_THROWER = "rapid-thrower"
    SLAVERING_CHARGE = "slavering-charge"
    STEADY_AIM = "steady-aim"
    SWASHBUCKLING_PARRY = "swashbuckling-parry"
    SWORDSMAN = "swordsman"
    TRAMPLE = "trample"

    # On the roster
    ANY_MELEE = "any-melee"
    ANY_MISSILE = "any-missile"
    BOW_REQUIRED = "bow-required"
    ENDLESS_GROUP = "endless-group"
    KEEPS_GIFTS = "keeps-gifts"
    LOST_HEIRLOOM = "lost-heirloom"
    MIXED_GEAR = "mixed-gear"
    MUTATION_REQUIRED = "mutation-required"
    NEVER_LEADER = "never-leader"
    NEVER_RETURNS = "never-returns"
    NEVER_TWICE_RUNNING = "never-twice-running"
    NO_ACADEMIC = "no-academic"
    NO_ARMOUR = "no-armour"
    NO_EQUIPMENT = "no-equipment"
    NO_GUNS = "no-guns"
    NO_HEAVY_ARMOUR = "no-heavy-armour"
    NO_MISSILE = "no-missile"
    NO_MOUNT = "no-mount"
    NO_POISON = "no-poison"
    NO_WEAPONS = "no-weapons"
    NOT_HIRED = "not-hired"
    ONE_ARMED = "one-armed"
    READS_MAGIC = "reads-magic"
    TEACHES = "teaches"
    SECOND_WEAPON = "second-weapon"
    TWO_PLACES = "two-places"
    UNSLOWED_BY_ARMOUR = "unslowed-by-armour"

    # A warrior's, after a battle
    ADDICTED = "addicted"
    AUGUR = "augur"
    BANDITRY = "banditry"
    BEAR_GUARD = "bear-guard"
    BEST_OF_THREE_RARITY = "best-of-three-rarity"
    BREWS_POISON = "brews-poison"
    ETERNAL = "eternal"
    EATS_DOUBLE = "eats-double"
    EATS_HALF = "eats-half"
    HAGGLE = "haggle"
    HUCKSTER = "huckster"
    INJURED_ONLY_BY_FIRE = "injured-only-by-fire"
    LOOTER = "looter"
    MERCHANT = "merchant"
    NO_INJURY_ROLL = "no-injury-roll"
    NO_PROMOTION = "no-promotion"
    NO_RARE_SEARCH = "no-rare-search"
    NO_XP = "no-xp"
    OLD_BATTLE_WOUND = "old-battle-wound"
    ONE_BATTLE = "one-battle"
    PAID_IN_WYRDSTONE = "paid-in-wyrdstone"
    PILFERS = "pilfers"
    PROMOTION_KILLS = "promotion-kills"
    SLOW_ADVANCE = "slow-advance"
    STONE_CUTTER = "stone-cutter"
    UNSTABLE = "unstable"
    WANDERS_OFF = "wanders-off"

    # A whole warband's
    AS_POSSESSED = "as-possessed"
    AS_SIGMARITES = "as-sigmarites"
    AS_SKAVEN = "as-skaven"
    AS_UNDEAD = "as-undead"
    BOWS_ONLY = "bows-only"
    ENDS_WITHOUT_HEIR = "ends-without-heir"
    EYE_OF_THE_GODS = "eye-of-the-gods"
    FENCES = "fences"
    HEIR_LEARNS_MAGIC = "heir-learns-magic"
    HEIRLOOM = "heirloom"
    LEADER_FIRST = "leader-first"
    LEADER_REPLACEABLE = "leader-replaceable"
    MUST_RIDE = "must-ride"
    PIT_FIGHTS_CAPTIVES = "pit-fights-captives"
    PRESS_GANG = "press-gang"
    SACRIFICES_CAPTIVES = "sacrifices-captives"


class Bonus(Value, frozen=True, kw_only=True, omit_defaults=True):
    """The figures by which a list, a warrior, an item or a skill bends the campaign rules."""

    size_limit: int = 0
    rarity: int = 0
    """On the bearer's own searches."""
    warband_rarity: int = 0
    """On every hero's searches. Only the best among the warriors counts."""
    exploration_dice: int = 0
    exploration_rerolls: int = 0
    exploration_shifts: int = 0
    """How many exploration dice may go up or down by 1."""
    shards: int = 0
    """Extra wyrdstone from each exploration."""
    sale_bands: int = 0
    """Wyrdstone sells as for a warband this many size bands smaller."""
    injury_rerolls: int = 0
    free_followers: int = 0
    """Bought animals that stay outside the size limit."""


_NO_BONUS = Bonus()


def total_bonus(bonuses: Iterable[Bonus]) -> Bonus:
    some = [astuple(bonus) for bonus in bonuses if bonus != _NO_BONUS]
    sums = map(sum, zip(*some, strict=True))
    return Bonus(**dict(zip(Bonus.__struct_fields__, sums, strict=False)))
