"""Where a file's own totals differ from what was read, and the likely cause."""

from collections.abc import Iterator, Sequence

from app.engine.exchange.rosters.draft import REMARK, Draft
from app.engine.state import State, Value
from app.engine.warbands.catching_up import total_paid, worth_of
from app.engine.warbands.profiles import ORDINARY_RATING, type_of, warrior_rating
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import counted_rating
from app.engine.wording import listed

_STALE = "The file's total may be out of date."


class Difference(Value, frozen=True, kw_only=True):
    key: str
    """Which total: "models", "rating", "cost" or "gold"."""
    stated: int
    found: int
    text: str
    cause: str
    fix: str = ""
    """A correction on offer, which the player takes by the key."""


def differences_in(
    state: State, draft: Draft, band: Warband, warriors: Sequence[Warrior]
) -> Iterator[Difference]:
    stated, gold = draft.stated, draft.gold or 0

    def cause(gap: int, suspects: dict[str, int], fallback: str = "") -> str:
        """The first suspect that would explain the whole gap."""
        if guilty := next((words for words, amount in suspects.items() if amount == gap), ""):
            return guilty
        if gap > 0 and not unknown and any(each.why != REMARK for each in draft.unread):
            return "Something under “Not understood” may be what is missing."
        return unknown or fallback or _STALE

    hirelings = [warrior for warrior in warriors if warrior.is_hireling]
    custom = listed([w.name for w in warriors if band.list_id and not w.type_id][:4] or [""])
    unknown = f"No type of ours is matched to {custom}." if custom else ""
    models = sum(warrior.count for warrior in warriors)
    if stated.models not in (None, models) and stated.models:
        suspects = {
            "The file does not count its hirelings.": -len(hirelings),
            "The file counts each group as one.": len(warriors) - models,
        }
        more = "A group's count may be missing." if stated.models > models else ""
        yield Difference(
            key="models",
            stated=stated.models,
            found=models,
            text=f"The file gives {stated.models} models, and {models} were read.",
            cause=cause(stated.models - models, suspects, more),
        )
    ratings = [warrior_rating(state, warrior) for warrior in warriors]
    rated = counted_rating(state, band.id, sum(ratings))
    if stated.rating is not None and stated.rating != rated:
        start = sum(kind.starting_xp for w in warriors if (kind := type_of(state, w)))
        suspects = {
            "The file leaves out the experience that heroes start with.": -start,
            "The file leaves out all experience.": -sum(w.xp * w.count for w in warriors),
            "The file counts a group's experience once, not for each model.": -sum(
                w.xp * (w.count - 1) for w in warriors
            ),
            "The file leaves out its hirelings.": -sum(warrior_rating(state, w) for w in hirelings),
            **{
                f"The file may leave out {w.name}.": -r
                for w, r in zip(warriors, ratings, strict=True)
            },
        }
        if stated.models:
            gap = ORDINARY_RATING * (stated.models - models)
            suspects[f"The models that differ count {ORDINARY_RATING} each."] = gap
        yield Difference(
            key="rating",
            stated=stated.rating,
            found=rated,
            text=f"The file gives a rating of {stated.rating}, and its warriors add up to {rated}.",
            cause=cause(stated.rating - rated, suspects),
            fix=f"Adjust to {stated.rating}",
        )
    spent = total_paid(band, warriors)
    stashed = spent - sum(map(worth_of, warriors))
    # Some totals take in the treasury, and some leave out the stash.
    if stated.cost is not None and stated.cost not in (spent, spent + gold, spent - stashed):
        found = (
            spent + gold if abs(stated.cost - spent - gold) < abs(stated.cost - spent) else spent
        )
        gear = [piece for warrior in warriors for piece in warrior.gear]
        unpriced = list(dict.fromkeys(g.name for g in gear if not g.paid and not g.fixed))[:4]
        suspects = {
            "The file leaves out the gear.": sum(w.cost * w.count for w in warriors) - found,
            "The file counts one model of each group.": sum(
                worth_of(w) // w.count for w in warriors
            )
            - found,
            **{f"The file may leave out {w.name}.": -worth_of(w) for w in warriors},
        }
        fallback = f"No price is known for {listed(unpriced)}." if unpriced else ""
        yield Difference(
            key="cost",
            stated=stated.cost,
            found=found,
            text=f"The file gives a total of {stated.cost} gc, and what was read comes to {found}.",
            cause=cause(
                stated.cost - found,
                suspects,
                fallback or "Its prices may differ from ours, or its total may be out of date.",
            ),
        )
    left = (stated.budget or 0) - (stated.cost or spent)
    if stated.budget and draft.gold is not None and left != gold and stated.cost != spent + gold:
        yield Difference(
            key="gold",
            stated=gold,
            found=left,
            text=f"The file gives a treasury of {gold} gc, and its {stated.budget} gc less what "
            f"was spent leave {left}.",
            cause="Gold won or lost since the founding would explain it. The treasury is kept.",
        )
