import pytest

from app.engine.campaigns.fog_of_war.alliances import bar_to_alliance, end_alliance, form_alliance
from app.engine.campaigns.fog_of_war.choices import answer_attack
from app.engine.campaigns.fog_of_war.departures import retire_warband
from app.engine.campaigns.fog_of_war.records import FogWarband, Pact, Status
from app.engine.campaigns.fog_of_war.sight import Sign, sight_of
from app.engine.content.lists import HIRELINGS, Rank
from app.engine.errors import Refusal
from app.engine.warbands.departures import remove_member
from app.engine.warbands.hiring import enrol
from app.engine.warbands.records import Departed, Gear, Warband, Warrior


def two(fog, one, other, hireling=""):
    fog.band("A", "17", list_id=one)
    fog.band("B", "4", list_id=other)
    if hireling:
        fog.at_random(enrol, "B", HIRELINGS.latest().by_id[hireling])


@pytest.mark.parametrize(
    ("one", "other", "hireling", "reason"),
    [
        ("reikland", "skaven", "", "Green"),
        ("cult-of-the-possessed", "carnival-of-chaos", "", "Possessed refuse"),
        ("cult-of-the-possessed", "marauders-of-chaos", "", "Possessed refuse"),
        ("dwarf-rangers", "shadow-warriors", "", "refuse"),
        ("dwarf-treasure-hunters", "reikland", "elf-ranger", "Elves in its ranks"),
        ("shadow-warriors", "reikland", "dwarf-troll-slayer", "Dwarfs in its ranks"),
        ("orcs-and-goblins", "undead", "", "Orcs refuse"),
        ("black-orcs", "tomb-guardians", "", "Orcs refuse"),
        ("black-orcs", "skaven", "dwarf-troll-slayer", "Orcs refuse"),
        ("sisters-of-sigmar", "witch-hunters", "", "refuse"),
        ("sisters-of-sigmar", "reikland", "warlock", "spell caster"),
        ("witch-hunters", "reikland", "warlock", "spell caster"),
        ("skaven", "dark-elves", "dwarf-troll-slayer", "refuse"),
        ("clan-pestilens", "undead", "dwarf-troll-slayer", "Skaven refuse"),
        ("pirates", "bretonnians", "", "Pirates"),
        ("hochland-bandits", "imperial-outriders", "", "Outriders"),
        ("outlaws-of-stirwood", "bretonnians", "", "Outlaws"),
        ("arabian-tomb-raiders", "imperial-outriders", "", "Raiders"),
        ("fanatics", "reikland", "", "nobody"),
    ],
)
def test_each_ban_works_both_ways(fog, one, other, hireling, reason):
    two(fog, one, other, hireling)
    for pair in ("AB", "BA"):
        with pytest.raises(Refusal, match=reason):
            fog.do(form_alliance, *pair, maps=False)


@pytest.mark.parametrize(
    ("one", "other", "hireling"),
    [
        ("dwarf-treasure-hunters", "reikland", ""),
        ("witch-hunters", "reikland", "bertha-bestraufrung"),
        ("forest-goblins", "undead", ""),
        ("skaven", "cult-of-the-possessed", ""),
    ],
)
def test_others_may_ally_and_prayers_are_no_spells(fog, one, other, hireling):
    two(fog, one, other, hireling)
    assert bar_to_alliance(fog.state, "A", "B") == ""


def test_an_alliance_is_checked_again_after_hiring_unless_the_ban_was_overridden(fog):
    two(fog, "witch-hunters", "reikland")
    fog.do(form_alliance, "A", "B", maps=True)
    fog.at_random(enrol, "B", HIRELINGS.latest().by_id["warlock"])
    fog.march()
    assert not fog.state.all(Pact)
    fog.override(form_alliance, "A", "B", maps=True)
    fog.end()
    assert fog.state.all(Pact)


def test_allies_who_meet_make_a_truce_and_the_holder_keeps_the_place(fog):
    fog.band("A", "18")
    fog.band("B", "17")
    fog.do(form_alliance, "A", "B", maps=False)
    fog.march(A="17")
    assert fog.result.truce and (fog.at("A"), fog.at("B")) == ("18", "17")


def test_a_truce_over_an_empty_place_is_rolled_off(fog):
    fog.band("A", "18")
    fog.band("B", "29")
    fog.do(form_alliance, "A", "B", maps=False)
    fog.march(A="17", B="17", dice=[2, 6])
    assert (fog.at("A"), fog.holds("B")) == ("18", {"17", "29"})


def test_an_allys_ally_is_not_yours(fog):
    for name, place in zip("ABC", ("18", "3", "17"), strict=True):
        fog.band(name, place)
    fog.do(form_alliance, "A", "B", maps=True)
    fog.do(form_alliance, "B", "C", maps=True)
    assert {marker.warband for marker in sight_of(fog.state, "A").markers} == {"A", "B", ""}
    fog.march(A="17")
    assert set(fog.fight.sides) == {"A", "C"}


def test_a_guest_takes_nothing_until_the_alliance_ends(fog):
    fog.band("A", "18")
    fog.band("B", "39", "17")
    fog.do(form_alliance, "A", "B", maps=False)
    fog.march(A="17")
    assert (fog.at("A"), fog.holds("B")) == ("17", {"17", "39"})
    fog.end()
    assert (fog.points("A"), fog.points("B")) == (2, 1 + 2)
    fog.do(end_alliance, "A", "B")
    fog.march()
    fog.do(answer_attack, "B", "")
    assert fog.holds("A") == {"17", "18"}


@pytest.mark.parametrize("maps", [True, False])
def test_allies_see_each_others_maps_only_by_agreement(fog, maps):
    fog.band("A", "18")
    fog.band("B", "17", "3")
    fog.do(form_alliance, "A", "B", maps=maps)
    seen = {(m.place, m.sign) for m in sight_of(fog.state, "A").markers if m.warband != "A"}
    shared = {("17", Sign.PRIMARY), ("3", Sign.CONTROLLED)}
    assert seen == (shared if maps else {("17", Sign.OCCUPIED)})


def test_a_warband_retires_after_five_battles_and_its_ground_goes_neutral(fog):
    fog.band("A", "17", "18", list_id="reikland")
    fog.change("A", battles=4)
    with pytest.raises(Refusal, match="has fought 4"):
        fog.do(retire_warband, "A")
    fog.change("A", battles=5)
    fog.do(retire_warband, "A")
    assert (fog.holds("A"), fog.state.get(FogWarband, "A").status) == (set(), Status.RETIRED)


def test_a_warband_may_retire_with_half_its_founders_dead_rounded_up(fog):
    fog.band("A", "17", list_id="reikland", henchmen=4)
    (group,) = fog.state.where(Warrior, warband="A", rank=Rank.HENCHMAN)
    for number in (1, 2):
        fog.do(remove_member, group.id, number, "Killed")
    with pytest.raises(Refusal, match="lost 2 of 5"):
        fog.do(retire_warband, "A")
    fog.do(remove_member, group.id, 3, "Killed")
    fog.do(retire_warband, "A")


def test_a_hero_retires_at_ninety_experience_and_leaves_his_kit(fog):
    fog.band("A", "17", list_id="reikland", heroes=3)
    _, old, young = (fog.state.get(Warrior, hero) for hero in fog.heroes("A"))
    sword = Gear(item="sword", name="Sword", paid=10)
    fog.put(old.but(xp=90, settled_xp=90, gear=(sword,)), young.but(xp=89, settled_xp=89))
    fog.march()
    fog.end()
    assert old.id not in fog.heroes("A") and young.id in fog.heroes("A")
    assert fog.state.get(Warband, "A").stash == (sword,)
    assert not fog.state.all(Departed)[0].dead


def test_a_retiring_leader_hands_over_to_the_best_hero_left(fog):
    fog.band("A", "17", list_id="reikland", heroes=3)
    leader, _, veteran = (fog.state.get(Warrior, hero) for hero in fog.heroes("A"))
    fog.put(leader.but(xp=90, settled_xp=90), veteran.but(xp=1))
    fog.march()
    fog.end()
    assert fog.state.get(Warrior, veteran.id).leader
