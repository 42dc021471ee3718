"""A result and its post-battle steps, on phones alone."""

from app.engine.aftermath.progress import unfinished
from app.engine.aftermath.records import Job
from app.engine.campaigns.beginning import found_campaign
from app.engine.campaigns.records import ModeId
from app.engine.service.aftermath.commands import job_at_hand
from app.engine.service.aftermath.results import short_form_page
from app.engine.service.aftermath.searching import rare_search_page
from app.engine.service.offers import Go, ScreenId
from app.engine.service.seats import Organiser
from app.engine.warbands.mustering import Muster, Start
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import heroes_of

MOST_BYTES = 15 * 1024


def league(session):
    lists = {"Undead": "undead", "Verminkin": "skaven"}
    plans = [Muster(name=name, list_id=id_, start=Start.STARTER) for name, id_ in lists.items()]
    session.do(found_campaign, "Night", ModeId.LEAGUE, plans)


def test_a_player_records_a_battle_and_works_through_it_by_touch(hosted, phones, clients):
    game = hosted(league)
    own = game.seat("Undead").warband
    hero = heroes_of(game.state, own)[1]
    phone = phones.join(game, "Undead").go(Go(ScreenId.AFTERMATH))
    phone.tap("Record a battle").tap("Won").tap(hero.name)
    assert phone.flaws() == []
    phone.tap("Record the result").tap("No hero").sees("Waiting for Verminkin")
    rival = clients(game, "Verminkin")
    rival.tap("answer-", answer="yes")

    phone.sees("Victory").tap("Use my own dice").tap("Roll injury")
    phone.tap("[data-face='2']").tap("[data-face='2']").tap("Use these dice")
    phone.sees("Leg Wound", ".rolled").sees("22Leg Wound", ".rolled + .table-rows .lit")
    phone.sees("M3", ".profile .worse")
    own_dice, sizes, same = {}, [], clients(game, "Undead")
    for _ in range(25):
        if not unfinished(game.state, own):
            break
        assert phone.flaws() == []
        sizes.append(len(same.visit(Go(ScreenId.AFTERMATH)).html.encode()))
        own_dice[job_at_hand(game.state, own)] = "Use my own dice" in phone.words
        asked = phone.page.locator("#veil .row")
        phone.tap(asked.first if asked.count() else "#green")
    phone.sees("Leg wound", ".changes")
    assert own_dice[Job.EXPLORE] and own_dice[Job.SEARCH]
    assert not (own_dice[Job.SALE] or own_dice[Job.RECRUIT])
    for sheet in (short_form_page(), rare_search_page(hero.id)):
        sizes.append(len(same.visit(sheet).html.encode()))
    assert max(sizes) < MOST_BYTES, sizes


def test_a_result_asks_about_an_alliance_only_with_a_third_side(hosted, clients):
    game = hosted("turf-war")
    organiser, bands = clients(game, Organiser()), [band.id for band in game.state.all(Warband)]
    forms = (organiser.visit(short_form_page("", tuple(bands[:sides]))).words for sides in (2, 3))
    assert ["The alliance" in words for words in forms] == [False, True]
