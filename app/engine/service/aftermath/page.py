"""The post-battle screen: one warband's sequence, a step at a time."""

from msgspec.structs import replace

from app.engine.aftermath.progress import next_job, on_view, sequence_at_hand, under_way
from app.engine.aftermath.records import Aftermath, Boon, Job, Outcome, Step, Summary
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.names import name_of
from app.engine.service.aftermath.account import (
    Comparison,
    RollCard,
    comparison,
    last_action,
    opening_card,
    outcome_card,
)
from app.engine.service.aftermath.charts import ChartRow, ChartTable, tables_for
from app.engine.service.aftermath.commands import (
    FINISH_ON_PAPER,
    TAKE_STEP,
    is_private,
    next_waiting,
)
from app.engine.service.aftermath.results import short_form_page
from app.engine.service.aftermath.stage import NextJob, after_his_report, stage_of
from app.engine.service.aftermath.steps import (
    OPEN_STEPS,
    STEP_NAMES,
    StepMark,
    hides,
    is_covered,
    step_at_hand,
    step_marks,
)
from app.engine.service.campaign.page import order_of_play
from app.engine.service.offers import (
    Badge,
    Call,
    Go,
    Handover,
    Note,
    Offer,
    Page,
    ScreenId,
    badge_of,
)
from app.engine.service.pages import Look, page
from app.engine.service.questions import question_page, questions_for
from app.engine.service.roster.screen import Banner, banner_of
from app.engine.service.roster.warbands import death_form
from app.engine.service.seats import Player
from app.engine.service.trust import resting_seat
from app.engine.state import State, Value
from app.engine.warbands.records import Warband

_ROLLS = frozenset(Job) - {Job.KEEP_DICE, Job.RANSOM, Job.SEARCH, Job.RECRUIT}
"""The jobs that need no look at the warband's page first."""
_CHOICES = frozenset({Job.KEEP_DICE, Job.SALE, Job.RANSOM, Job.UPKEEP, Job.SEARCH})
_END_FOG_TURN: Call[object] = Call("end_fog_turn", {})


class SequenceTab(Value, frozen=True, kw_only=True):
    badge: Badge
    step: str
    """Empty once it is done."""
    offer: Offer


class AftermathPage(Page, frozen=True, kw_only=True):
    """Without a `badge` there has been no battle, and the title and note say so."""

    subject: str = ""
    """What to ask for to stay on this page."""
    badge: Badge | None = None
    own: bool = False
    """Whether the warband is the seat's own."""
    banner: Banner | None = None
    tabs: tuple[SequenceTab, ...] = ()
    steps: tuple[StepMark, ...] = ()
    cards: tuple[RollCard, ...] = ()
    stage: NextJob | None = None
    shopping: bool = False
    """Whether the roster and the market are open beside the stage."""
    summary: Comparison | None = None
    tables: tuple[ChartTable, ...] = ()
    boons: tuple[tuple[str, str], ...] = ()
    """What is carried forward: each name, with its rule."""
    extras: tuple[Offer, ...] = ()

    unread: tuple[RollCard, ...] = ()
    """The rolls on which the sequence ended, to be read above its summary."""

    decides: bool = False
    """Whether the green button makes a choice or ends the turn, as the key that rolls must not."""

    @property
    def latest(self) -> tuple[RollCard, ...]:
        """What the last action added, or how it all began."""
        return tuple(card for card in self.cards if card.fresh) or self.cards[-1:]

    @property
    def in_view(self) -> tuple[RollCard, ...]:
        """What a small screen has room for."""
        return self.unread if self.summary else self.latest

    @property
    def earlier(self) -> tuple[RollCard, ...]:
        """The rest, the newest first."""
        shown = self.in_view
        return tuple(card for card in reversed(self.cards) if card not in shown)

    @property
    def choosing(self) -> bool:
        """Whether the stage needs the room of the last roll."""
        return bool(self.stage and (self.stage.rows or self.stage.dice))

    @property
    def parts(self) -> dict[str, bool]:
        """Each part of the sequence, and whether it is at hand."""
        now = {step.part for step in self.steps if step.now}
        return {step.part: step.part in now for step in self.steps}

    @property
    def nearby(self) -> tuple[ChartRow, ...]:
        """The rows around the one that was rolled."""
        return next((table.nearby for table in self.tables if table.nearby), ())

    @property
    def tables_title(self) -> str:
        return "The whole table" if self.nearby else self.tables[0].title


@page(anyone=True)
def aftermath_page(look: Look, subject: str = "") -> AftermathPage:
    """The subject is a warband, a battle or a sequence. With none, whoever has something to do."""
    state, sequence = look.state, _sequence(look, subject)
    if sequence is None:
        return _no_battle(look)
    warband, hidden = sequence.warband, hides(look, sequence.warband)
    sequences = _one_sitting(state, sequence)
    told = [
        [o for o in state.where(Outcome, sequence=each.id) if not hidden or o.step in OPEN_STEPS]
        for each in sequences
    ]
    fresh = last_action([outcome for own in told for outcome in own])
    cards = [opening_card(state, sequences[0])]
    for each, own in zip(sequences, told, strict=True):
        cards += [opening_card(state, each)] if each.battle and each is not sequences[0] else []
        cards += (outcome_card(state, outcome, fresh=outcome in fresh) for outcome in own)
    stage = stage_of(look, sequence) if sequence.jobs else None
    before, after = (
        state.get(Summary, sequences[0].id).before,
        state.get(Summary, sequence.id).after,
    )
    paper = Offer("Done on paper…", done_on_paper_page(warband)) if sequence.jobs else None
    ended_on_a_roll = after and Step.RECRUITING not in sequence.terms.steps
    green = _question(look, sequence) or _green(look, sequence, stage)
    # A phone shows a table under the first roll alone.
    charted = fresh if look.shared else fresh[:1]
    to, job = green.to if green else None, next_job(state, sequence)
    return AftermathPage(
        title="After the battle" if sequence.battle else "Trading",
        note=sequence.title,
        lane=sequence.lane,
        offers=look.offers([green]),
        decides=(isinstance(to, Call) and job in _CHOICES)
        or (isinstance(to, Handover) and to.then == _END_FOG_TURN),
        subject=warband if sequence == _present(state, warband) else sequence.id,
        badge=badge_of(state, warband),
        own=warband == look.warband,
        banner=banner_of(look, warband),
        tabs=_tabs(look),
        steps=step_marks(look, sequences),
        cards=tuple(cards),
        unread=tuple(card for card in cards if card.fresh and ended_on_a_roll),
        stage=stage,
        shopping=not hidden and job is Job.RECRUIT,
        summary=comparison(state, warband, before, after, hidden=hidden) if after else None,
        tables=tuple(tables_for(state, sequence, charted, hidden=hidden)),
        boons=() if hidden else tuple((b.name, b.text) for b in state.where(Boon, warband=warband)),
        extras=look.offers([paper, Offer("Put a death right…", death_form(warband))]),
    )


def _no_battle(look: Look) -> AftermathPage:
    state = look.state
    league = not mode_of(state).has_map and len(state.all(Warband)) > 1
    record = Offer("Record a battle fought without it…", short_form_page())
    return AftermathPage(
        title="No wounds to bind",
        note="When a battle ends in the tracker, each warband with a roster is led through its "
        "injuries, experience, exploration and trade here.",
        offers=(_leave(look),),
        extras=(record,) if league and (look.is_organiser or isinstance(look.seat, Player)) else (),
    )


def _present(state: State, warband: str) -> Aftermath | None:
    """Its oldest open sequence, or else its latest."""
    own = on_view(state, warband=warband)
    return next((each for each in own if each.jobs), own[-1] if own else None)


def _sequence(look: Look, subject: str) -> Aftermath | None:
    state, own = look.state, look.warband
    named = (on_view(state, battle=subject) or on_view(state, id=subject)) if subject else []
    if named := [each for each in named if each.warband == own] or named:
        # A phone asks again with the same subject, and must get the same warband.
        first = next((each for each in named if each.jobs and look.shared), named[0])
        return _present(state, first.warband) if first.jobs else first
    if found := _present(state, subject) or _present(state, own):
        return found
    if own and not look.shared:
        return None
    return next_waiting(state, trade=True) or next(reversed(on_view(state)), None)


def _one_sitting(state: State, sequence: Aftermath) -> tuple[Aftermath, ...]:
    """The sequence, after those that were finished while it waited. They read as one."""
    earlier = (
        each
        for each in on_view(state, warband=sequence.warband)
        if int(each.id) < int(sequence.id) < state.get(Summary, each.id).closed_at
    )
    return (*earlier, sequence)


def _tabs(look: Look) -> tuple[SequenceTab, ...]:
    state = look.state
    return tuple(
        SequenceTab(
            badge=badge_of(state, band.id),
            step=STEP_NAMES[step] if (step := step_at_hand(look, band.id)) else "",
            offer=Offer(band.name, Go(ScreenId.AFTERMATH, band.id)),
        )
        for band in state.all(Warband)
        if on_view(state, warband=band.id)
    )


def _question(look: Look, sequence: Aftermath) -> Offer | None:
    """A roll that was left unfinished comes before anything else."""
    for asking in questions_for(look, sequence.lane):
        if asking.question:
            return Offer("Answer the question", question_page(asking.id), asking.title)
        if look.shared:
            handover = Handover(resting_seat(look.state), then=question_page(asking.id))
            return Offer(f"Ask {asking.who or 'the table'}", handover)
        return Offer(asking.title, question_page(asking.id))
    return None


def _green(look: Look, sequence: Aftermath, stage: NextJob | None) -> Offer | None:
    if stage:
        return stage.move
    state = look.state
    if under_way(state, sequence.warband):
        return Offer("Carry on", Go(ScreenId.AFTERMATH, sequence.warband))
    others = look.shared or look.is_organiser
    # Where trade is secret, the laptop goes round once, and not again for whoever left his open.
    trade = not (sequence.battle or is_private(state, sequence.warband))
    waiting = next_waiting(state, trade=trade) if others else None
    if waiting:
        return _turn_to(look, waiting)
    if look.is_organiser and mode_of(state).trading_can_begin(state):
        return Offer("Begin trading", Call("begin_fog_trading", {"pass_on": look.shared}))
    return _end_the_turn(look) or _leave(look)


def _end_the_turn(look: Look) -> Offer | None:
    """In the fog, from the last player's summary, since the public map has nothing to show."""
    if not (look.shared and isinstance(look.seat, Player)):
        return None
    resting = resting_seat(look.state)
    offers = order_of_play(look.seated(resting)).offers
    ending = next((each for each in offers if each.to == _END_FOG_TURN), None)
    return Offer(ending.label, Handover(resting, then=_END_FOG_TURN)) if ending else None


def _turn_to(look: Look, sequence: Aftermath) -> Offer | None:
    """The next warband's first step, if it is only a roll, so that no press only turns a page."""
    state, warband = look.state, sequence.warband
    name, there = name_of(state, warband), Go(ScreenId.AFTERMATH, warband)
    if look.shared and (is_covered(look, sequence) or mode_of(state).has_report(state, warband)):
        return after_his_report(look, warband, f"Pass to {name}")
    if look.shared and look.seat != resting_seat(state):
        return Offer("Next warband", Handover(resting_seat(state), then=there), name)
    move, job = stage_of(look, sequence).move, next_job(state, sequence)
    if move and isinstance(move.to, Call) and move.to.command == TAKE_STEP.name and job in _ROLLS:
        return replace(move, label=f"{move.label}: {name}", to=move.to.given(show=True))
    return Offer("Next warband", there, name)


def _leave(look: Look) -> Offer:
    label = "To the map" if mode_of(look.state).has_map else "To the league"
    resting, there = resting_seat(look.state), Go(ScreenId.CAMPAIGN)
    handed = look.shared and isinstance(look.seat, Player)
    return Offer(label, Handover(resting, then=there) if handed else there)


@page(about=Warband)
def done_on_paper_page(look: Look, warband: str) -> Note:
    record = sequence_at_hand(look.state, warband)
    return Note(
        title="Done on paper?",
        text=f"The rest of “{record.title}” is closed with nothing rolled, awarded or paid. "
        "Bring the roster up to date yourself.",
        offers=(Offer("Close it", FINISH_ON_PAPER(warband)),),
        lane=record.lane,
    )
