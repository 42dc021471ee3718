"""The league: its table, its results, and the way into the next battle."""

from collections.abc import Iterator

from app.engine.aftermath.progress import steps_left, under_way
from app.engine.aftermath.records import Aftermath
from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Battle, battle_for
from app.engine.campaigns.fights.records import Fight, open_friendlies
from app.engine.campaigns.league.standings import (
    GameResult,
    LeaguePlace,
    LeaguePoints,
    close_round,
    league_table,
)
from app.engine.campaigns.modes import mode_of
from app.engine.content.setting import ChosenSetting
from app.engine.play import Calendar
from app.engine.service.campaign.fight_cards import own_fights, to_battle, to_fight, who_fights
from app.engine.service.campaign.overlay import MapTone
from app.engine.service.campaign.parts import Card, OrderOfPlay, Tray
from app.engine.service.campaign.seating import by_organiser, by_player, own_warband, present, sheet
from app.engine.service.commands import command
from app.engine.service.offers import Badge, Go, Offer, ScreenId, badge_of
from app.engine.service.pages import Look
from app.engine.state import State, Value
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import rating
from app.engine.wording import counted

__all__ = ["GameResult"]

COLUMNS = ("Played", "Won", "Drew", "Lost", "Rating", "Gold")
_RECENT = 5

CLOSE_ROUND = command(close_round)


class LeagueRow(Value, frozen=True, kw_only=True):
    badge: Badge
    place: int
    figures: tuple[int, ...]
    """One for each of `COLUMNS`."""
    recent: tuple[GameResult, ...]
    points: int
    offer: Offer

    @property
    def id(self) -> str:
        return self.badge.id

    @property
    def summary(self) -> str:
        """For a screen with no room for the columns."""
        figures = dict(zip(COLUMNS, self.figures, strict=True))
        return f"{figures['Played']} played · rating {figures['Rating']}"


class HonourRow(Value, frozen=True, kw_only=True):
    title: str
    name: str
    feat: str
    icon: str
    colour: str
    offer: Offer


class ResultSide(Value, frozen=True, kw_only=True):
    badge: Badge
    won: bool
    note: str


class ResultCard(Value, frozen=True, kw_only=True):
    id: str
    title: str
    when: str
    story: str
    sides: tuple[ResultSide, ...]
    """The winners first."""
    offer: Offer
    amend: Offer | None


class LeaguePart(Value, frozen=True, kw_only=True):
    title: str
    scoring: str
    tools: tuple[Offer, ...]
    rows: tuple[LeagueRow, ...]
    honours: tuple[HonourRow, ...]
    under_way: tuple[Offer, ...]
    played: str
    results: tuple[ResultCard, ...]
    earlier: int
    """How many results the page should list to show more, or 0 if there are no more."""
    muster: Offer


def may_choose_setting(state: State) -> bool:
    fought = any((state.all(Battle), state.all(BattleResult)))
    return not (fought or state.one(ChosenSetting).setting or mode_of(state).has_map)


def _card(look: Look, fight: Fight) -> Card:
    # It brings the post-battle rules, which a map's first paint does without.
    from app.engine.campaigns.fights.rules import fight_title

    state, title = look.state, fight_title(look.state, fight)
    battle = battle_for(state, fight.id)
    return Card(
        id=fight.id,
        place="–",
        title=title,
        sides=tuple(badge_of(state, side) for side in fight.sides),
        headline=who_fights(state, fight.sides, fight.defender),
        detail="The battle is on" if battle else "Carried over" if fight.carried else "Arranged",
        tone=MapTone.PLAIN if fight.carried else MapTone.DANGER,
        offer=Offer(title, to_battle(battle).to, icon="crossed-swords")
        if battle
        else Offer(title, to_fight(look, title, fight.id).to, icon="hourglass"),
    )


def _tray(look: Look, band: Warband) -> Tray:
    state, show = look.state, Go(ScreenId.AFTERMATH, band.id)
    sequence = under_way(state, band.id)
    left = steps_left(state, sequence) if sequence else ()
    step = left[0].replace("-", " ") if left else "the summary" if sequence else ""
    offer = Offer(f"{band.name}: {step}", show, icon="arm-sling")
    return Tray(
        badge=badge_of(state, band.id),
        status=f"After the battle: {step}" if step else "Ready to play",
        done=False if step else None,
        waiting=present([by_player(look, band.id, offer)]) if step else (),
        offer=Offer(band.name, Go(ScreenId.ROSTER, band.id)),
    )


def league_order_of_play(look: Look) -> OrderOfPlay:
    state = look.state
    warbands = tuple(_tray(look, band) for band in state.all(Warband))
    return OrderOfPlay(
        offers=present(_steps(look, warbands))[:1],
        warbands=warbands,
        fights=tuple(_card(look, fight) for fight in open_friendlies(state)),
    )


def _steps(look: Look, warbands: tuple[Tray, ...]) -> Iterator[Offer | None]:
    state, own = look.state, own_warband(look)
    if len(warbands) < 2:
        yield Offer("Muster warbands", Go(ScreenId.ROSTER))
    for battle in reversed(state.all(Battle)):
        if look.shared or look.is_organiser or own in battle.setup.sides:
            yield to_battle(battle)
    for offer in (offer for tray in warbands for offer in tray.waiting):
        yield Offer("After the battle", offer.to, icon=offer.icon)
    for fight in own_fights(look, open_friendlies(state)):
        if not fight.carried:
            yield to_fight(look, "Next battle", fight.id)
    yield _for_any_player(look, Offer("Next battle", sheet("new_battle_page")))


def _for_any_player(look: Look, offer: Offer) -> Offer | None:
    return offer if own_warband(look) else by_organiser(look, offer)


def league_part(look: Look, play: OrderOfPlay, most: int) -> LeaguePart:
    state = look.state
    turn, scale = state.one(Calendar).turn, state.one(LeaguePoints)
    results, most = state.all(BattleResult), max(1, most)
    idle = "" if state.where(BattleResult, turn=turn) else "No battle has been fought this round."
    setting = Offer("Choose a setting", sheet("league_setting_page"), icon="treasure-map")
    tools = (
        by_organiser(look, setting) if may_choose_setting(state) else None,
        _for_any_player(
            look, Offer("Start a battle", sheet("new_battle_page"), "", "crossed-swords")
        ),
        _for_any_player(look, Offer("Record a result", sheet("short_form_page"), "", "quill-ink")),
        by_organiser(look, Offer("Close the round", CLOSE_ROUND(), "", "hourglass", why_not=idle)),
        by_organiser(look, Offer("Organiser", sheet("organiser_page"), icon="gavel")),
    )
    where = f"{chosen.name} · " if (chosen := state.one(ChosenSetting)).setting else ""
    cards = (card.offer for card in play.fights)
    return LeaguePart(
        title=f"Round {turn}",
        scoring=f"{where}Win {scale.win} · draw {scale.draw} · loss {scale.loss}",
        tools=present(tools),
        rows=tuple(_row(state, *each) for each in enumerate(league_table(state), 1)),
        honours=tuple(_honours(state)) if results else (),
        under_way=present((*cards, *(offer for tray in play.warbands for offer in tray.waiting))),
        played=counted(len(results), "battle"),
        results=tuple(_result(look, result) for result in results[: -most - 1 : -1]),
        earlier=2 * most if len(results) > most else 0,
        muster=Offer("Muster a warband", Go(ScreenId.ROSTER), icon="flying-flag"),
    )


def _row(state: State, place: int, placing: LeaguePlace) -> LeagueRow:
    badge, form = badge_of(state, placing.warband), placing.form
    counts = (form.count(verdict) for verdict in GameResult)
    return LeagueRow(
        badge=badge,
        place=place,
        figures=(len(form), *counts, rating(state, badge.id), gold(state, badge.id)),
        recent=form[-_RECENT:],
        points=placing.points,
        offer=Offer(badge.name, Go(ScreenId.ROSTER, badge.id)),
    )


def _honours(state: State) -> Iterator[HonourRow]:
    # These rules are heavy, and a map campaign's first paint never needs them.
    from app.engine.campaigns.league.standings import honours
    from app.engine.service.roster.icons import warrior_icon

    for title, hero, feat in honours(state):
        yield HonourRow(
            title=title,
            name=hero.name,
            feat=feat,
            icon=warrior_icon(state, hero),
            colour=state.get(Warband, hero.warband).colour,
            offer=Offer(f"{title}: {hero.name}", Go(ScreenId.ROSTER, hero.id)),
        )


def _result(look: Look, result: BattleResult) -> ResultCard:
    state, sides = look.state, []
    for side in sorted(result.sides, key=lambda side: side.warband not in result.winners):
        if state.find(Warband, side.warband):
            down = sum(blow.victim.warband == side.warband for blow in result.takedowns)
            note = f"{'routed, ' if side.routed else ''}{down} out"
            won = side.warband in result.winners
            sides.append(ResultSide(badge=badge_of(state, side.warband), won=won, note=note))
    kept = state.where(Aftermath, battle=result.id)
    report = Go(ScreenId.AFTERMATH if kept else ScreenId.CHRONICLE, result.id)
    return ResultCard(
        id=result.id,
        title=result.setup.title,
        when=f"{'' if result.winners else 'Drawn · '}Round {result.turn}",
        story=result.story,
        sides=tuple(sides),
        offer=Offer(result.setup.title, report),
        amend=by_organiser(look, Offer("Amend", sheet("amend_page", battle=result.id))),
    )
