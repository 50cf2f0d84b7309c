import pytest

from fftable.characters.creating import MAX_HEROES
from fftable.characters.models import MAX_RECORD
from rules import systems
from tests.fftable.factories import AccountFactory, HeroFactory, alek, kiera
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh, pick

GAME = systems.game("ffd20")
SPOILT = {
    "race": "tonberry",
    "class": "mime",
    "racial_bonus": "luck",
    "abilities": {"method": "wished", "scores": {"str": 99, "luck": 3}},
    "increases": {"5": ["str", "str"]},
    "skills": ["juggling", "arcana", "arcana"],
    "feats": ["cheat"],
    "powers": ["ultima", "fire", "dia"],
    "equipment": [{"item": "excalibur"}, {"item": "rope", "enhancement": 9}],
    "alignment": "hungry",
}
DRAFTS = {
    "empty": {},
    "partial": {"choices": {"race": "hume", "powers": ["fire"]}},
    "spoilt": {"choices": SPOILT},
    "of another class": {"like": alek(**{"class": "knight"})},
    "complete": {"like": GAME.sample_party(1)[0]},
}
both_ways = pytest.mark.parametrize("htmx", [True, False], ids=["htmx", "plain"])


def picks(player, hero, *codes):
    for code in codes:
        page = pick(player, hero, code, htmx=False)
        assert page.status in (200, 302), page


def preview(player, hero, code, **more):
    return player.get(f"{hero.builder_url('race')}preview/", pick=code, **more)


def test_a_new_hero_opens_at_the_first_step(cid):
    assert cid.submit("/heroes/new/", system="ffd20").form(pick="race:hume")


def test_one_person_has_only_so_many_heroes(cid):
    HeroFactory.create_batch(MAX_HEROES, owner=cid.user)
    assert "which is the limit" in cid.submit("/heroes/new/", system="ffd20")


@pytest.mark.parametrize("kind", DRAFTS)
def test_all_nine_steps_and_the_sheet_open(cid, kind):
    hero = HeroFactory(owner=cid.user, **DRAFTS[kind])
    urls = [*(hero.builder_url(step.key) for step in GAME.builder.STEPS), hero.get_absolute_url()]
    assert [cid.get(url, htmx=htmx).status for url in urls for htmx in (True, False)] == [200] * 20


def test_there_is_no_tenth_step(cid, draft):
    assert cid.get(draft.builder_url("limit-breaks")).status == 404


def test_with_htmx_a_pick_is_saved_and_answered_with_the_new_sheet(cid, draft):
    page = cid.send(cid.get(draft.builder_url()).form(pick="race:elezen"), pick="race:elezen")
    assert "Speed 7" in page
    assert fresh(draft).choices == {"race": "elezen"}


def test_without_htmx_a_pick_is_saved_and_leads_back_to_its_step(cid, draft):
    page = cid.submit(draft.builder_url("class"), pick="class:bard")
    assert (page.path, "Level 1 bard" in page) == (draft.builder_url("class"), True)


def test_the_steps_go_in_any_order(cid, draft):
    picks(cid, draft, "alignment:good", "buy:rope", "power:fira", "skill:arcana")
    picks(cid, draft, "method:standard-array", "class:black-mage", "race:lalafell")
    assert fresh(draft).sheet.unready == ""


@both_ways
@pytest.mark.parametrize(
    ("code", "text", "reason"),
    [
        ("race:tonberry", "", "There is no race “tonberry”."),
        ("power:dia", "", "Dia belongs to the white mage, not the black mage."),
        ("skill:arcana", "", "Arcana is trained already."),
        ("score:int:18", "", "Intelligence 18 costs 7 more points and you have 0 left."),
        ("increase:8:str", "", "A level 6 hero has no increase at level 8."),
        ("sell:0:longsword", "", "no longer in the pack"),
        ("roll", "6 6 6", "take 24 faces, and 3 were given"),
        ("@level", "11", "FFd20 has levels 1 to 10."),
        ("@name", "n" * 81, "A name can have 80 characters, and this has 81."),
        ("@win", "", "not one of the builder's choices"),
    ],
)
def test_a_forged_pick_is_refused_with_its_reason(cid, code, text, reason, htmx):
    hero = HeroFactory(owner=cid.user, like=alek())
    page = pick(cid, hero, code, text, htmx=htmx)
    assert (page.status, reason in page) == (422, True)
    assert (fresh(hero).character, fresh(hero).earlier) == (hero.character, [])


def test_point_buy_stops_at_twenty_two_points(cid, draft):
    picks(cid, draft, "method:point-buy", "score:str:18", "score:con:14", "score:dex:11")
    picks(cid, draft, "score:dex:10")
    assert pick(cid, draft, "score:con:15").status == 422


def test_the_shop_stops_at_a_hundred_gil(cid, draft):
    picks(cid, draft, "buy:plate-armor", "buy:scale-armor")
    assert "Longsword costs 15 gil and you have 5 left." in pick(cid, draft, "buy:longsword")


def test_a_closed_option_says_why_and_cannot_be_pressed(cid, draft):
    picks(cid, draft, "class:black-mage", "power:fire", "power:blizzard")
    page = cid.get(draft.builder_url("powers"))
    assert "this hero has 2 at-will powers" in page
    assert not page.forms_with(pick="power:thunder")


def test_refused_text_is_kept_in_its_field(cid, draft):
    assert pick(cid, draft, "@name", "n" * 81).form(pick="@name", text="n" * 81)


def test_details_are_saved_as_typed(cid, draft):
    pick(cid, draft, "beliefs", "Crystals\r\nnever lie.", step="details")
    assert fresh(draft).choices == {"beliefs": "Crystals\nnever lie."}


def test_an_early_change_keeps_later_choices_as_problems_with_a_fix(cid, draft):
    picks(cid, draft, "class:black-mage", "power:fira")
    page = pick(cid, draft, "class:knight")
    assert "Fira belongs to the black mage, not the knight." in page
    assert "Problem." not in cid.send(page.form(pick="drop-power:fira"), pick="drop-power:fira")


def test_a_power_that_is_missing_is_named_and_survives_editing(cid):
    hero = HeroFactory(owner=cid.user, like=alek(powers=["homebrew-flare"]))
    picks(cid, hero, "power:fire", "buy:rope", "alignment:good")
    pick(cid, hero, "@name", "Alexander")
    assert "There is no power “homebrew-flare”." in cid.get(hero.get_absolute_url())
    assert fresh(hero).choices["powers"] == ["homebrew-flare", "fire"]


@both_ways
def test_a_preview_shows_what_would_change_and_changes_nothing(cid, htmx):
    hero = HeroFactory(owner=cid.user, like=kiera())
    page = preview(cid, hero, "race:hume", htmx=htmx)
    assert "Speed 7 → 6" in page
    assert "Dexterity 17 → 15" in page
    assert fresh(hero).character == hero.character


def test_a_preview_warns_of_new_problems(cid):
    hero = HeroFactory(owner=cid.user, like=alek())
    assert "Fire belongs to the black mage, not the knight." in preview(cid, hero, "class:knight")


def test_a_preview_of_a_closed_pick_says_why(cid, draft):
    assert "There is no race “tonberry”." in preview(cid, draft, "race:tonberry")


def test_a_preview_of_a_roll_puts_nothing_on_record(cid, draft):
    preview(cid, draft, "roll")
    assert (fresh(draft).record, fresh(draft).choices) == ([], {})


def test_undo_goes_back_one_change_at_a_time(cid, draft):
    states = []
    for code, text in (("race:hume", ""), ("@name", "Bartz"), ("@level", "4"), ("@recommend", "")):
        states.append(fresh(draft).character)
        pick(cid, draft, code, text, htmx=False)
    for state in reversed(states):
        picks(cid, draft, "@undo")
        assert fresh(draft).character == state
    assert "There is nothing to undo." in pick(cid, draft, "@undo")


def test_a_pick_that_changes_nothing_is_not_a_step_to_undo(cid, draft):
    picks(cid, draft, "race:hume", "race:hume", "@undo")
    assert fresh(draft).choices == {}


@pytest.mark.parametrize("kind", DRAFTS)
def test_choosing_the_rest_makes_any_draft_fit_to_finish(cid, kind):
    hero = HeroFactory(owner=cid.user, **DRAFTS[kind])
    picks(cid, hero, "@recommend")
    assert pick(cid, hero, "@finish").leads_to == hero.get_absolute_url()


def test_choosing_the_rest_keeps_what_was_chosen(cid, draft):
    picks(cid, draft, "race:moogle", "class:dragoon")
    assert "Level 1 moogle dragoon" in pick(cid, draft, "@recommend")


@both_ways
def test_finishing_fixes_the_level_that_the_hero_began_at(cid, htmx):
    hero = HeroFactory(owner=cid.user, like=kiera(), began_at=None)
    assert pick(cid, hero, "@finish", step="finish", htmx=htmx).leads_to == hero.get_absolute_url()
    pick(cid, hero, "@level", "9")
    pick(cid, hero, "@finish")
    assert fresh(hero).began_at == 8


def test_an_empty_draft_cannot_be_finished(cid, draft):
    page = pick(cid, draft, "@finish")
    assert page.status == 422
    assert "cannot be finished yet. This hero still needs a race, a class and ability" in page


def test_a_hero_with_a_problem_cannot_be_finished(cid):
    hero = HeroFactory(owner=cid.user, like=kiera(feats=["cheat"]), began_at=None)
    assert "cannot be finished yet. There is no feat “cheat”." in pick(cid, hero, "@finish")
    assert fresh(hero).began_at is None


def test_the_table_hears_of_a_finished_heros_new_level(table):
    pick(table.ann, table.kiera, "@level", "9")
    assert "Kiera is now level 9." in table.log(table.bob)


def test_the_gm_sees_every_roll_for_scores_and_who_made_it(table):
    hero = table.place(table.ann, kiera(), began_at=None)
    pick(table.ann, hero, "roll", "6541" * 6)
    pick(table.ann, hero, "roll")
    for page in (table.gm.get(hero.get_absolute_url()), table.log(table.gm)):
        assert "typed in from real dice: 15, 15, 15, 15, 15 and 15." in page
        assert "rolled by the app" in page
    assert "Ability scores" not in table.log(table.bob)


def test_neither_undo_nor_a_copy_takes_a_roll_off_the_record(cid, draft):
    picks(cid, draft, "roll", "@undo", "roll")
    cid.post(f"{draft.get_absolute_url()}duplicate/")
    assert [len(hero.record) for hero in cid.user.heroes.all()] == [2, 2]


def test_rolls_that_are_too_good_are_flagged_for_the_gm_and_not_refused(table):
    hero = table.place(table.ann, kiera(), began_at=None)
    assert pick(table.ann, hero, "roll", "6" * 24).status == 200
    assert "Worth a look" in table.gm.get(table.url)
    assert "Worth a look" not in table.bob.get(table.url)


def test_a_full_record_takes_no_more_rolls(cid):
    hero = HeroFactory(owner=cid.user, record=["A roll."] * MAX_RECORD)
    page = pick(cid, hero, "roll")
    assert (page.status, fresh(hero).choices) == (422, {})
    assert not page.forms_with(pick="@undo")


def test_a_heap_of_problems_is_folded_so_that_the_step_stays_in_sight(table):
    hero = HeroFactory(owner=table.ann.user, choices=SPOILT)
    page = table.ann.get(hero.builder_url("race"))
    assert f"{len(hero.sheet.problems) - 2} more problems" in page
    assert all(each.message in page for each in hero.sheet.problems)


@pytest.mark.django_db
def test_the_shop_is_searched_across_its_shelves_by_parts_of_words():
    buyer = Browser(AccountFactory())
    start = buyer.submit("/heroes/new/", system="ffd20").path
    page = buyer.get(f"{start.partition('build/')[0]}build/equipment/", look="DOWN phœn")
    assert page.links("^buy:") == ["buy:phoenix-down"]
