"""At a table, a finished hero changes by levelling and retraining, or with the GM's consent."""

import pytest

from tests.fftable.archive.moving import exported, imported
from tests.fftable.characters.building import attempt, do, finished, other_class, seated
from tests.fftable.tables import fresh, pick, track

REFUSED = "needs the GM's consent"
SWAP = ("drop-power:sleepga", "power:comet")


def allow(table, player, hero):
    do(player, hero, "@ask")
    table.gm.send(table.gm.get(table.url).form(answer="allow"), answer="allow")


def fight(table):
    table.prepare(seen={"goblin": 1})
    table.begin(table.kiera.code, table.alek.code, "goblin-1")
    table.end_battle()


def test_a_change_of_class_is_refused_with_the_reason(system):
    table, hero = seated(system)
    assert REFUSED in attempt(table.ann, hero, other_class(hero))
    assert fresh(hero).character == hero.character


def test_the_gm_needs_no_consent_and_the_table_is_told(table):
    do(table.gm, table.alek, *SWAP)
    assert "Alek is changed by the GM: dropping Sleepga." in table.log(table.ann)


def test_a_hero_at_no_table_needs_no_consent(cid, system):
    hero = finished(cid, system)
    assert attempt(cid, hero, other_class(hero)).status == 200


@pytest.mark.parametrize(
    ("system", "codes"),
    [
        ("ffd20", ["beliefs Crystals", "buy:rope", "stow:0:{first}"]),
        ("destiny", ["story Crystals", "sell:{first}", "goal:sorcerer-black-sun"]),
        ("wizardry", ["rank:front", "sell:{first}"]),
        ("ffviii", ["story Crystals", "sell:{first}", "unjunction:{junction}"]),
    ],
)
def test_name_story_shopping_and_what_is_in_use_are_free(system, codes):
    table, hero = seated(system)
    hero.become(hero.game.inventory.with_coin(hero.character, 100)).save()
    first = next(iter(hero.choices["equipment"]))
    first = first["item"] if system == "ffd20" else first
    junction = next(iter(hero.choices.get("junctions", ())), "")
    for code in ("@name Bea", *codes):
        before = fresh(hero).character
        do(table.ann, hero, code.format(first=first, junction=junction))
        assert fresh(hero).character != before, code


def test_a_new_levels_choices_can_be_made_undone_and_made_again(system):
    table, hero = seated(system, 3)
    do(table.gm, hero, "@advance 4")
    do(table.ann, hero, "@recommend", "@undo", "@redo")
    assert fresh(hero).game.builder.build_of(fresh(hero).character) != hero.game.builder.build_of(
        hero.character
    )


def test_a_new_point_can_be_moved_and_an_old_one_cannot():
    table, hero = seated("ffviii")
    do(table.ann, hero, "@advance 2", "attribute:speed:more", "attribute:speed:fewer")
    assert REFUSED in attempt(table.ann, hero, "attribute:speed:fewer")


def test_lowering_a_level_to_trim_old_points_takes_consent():
    table, hero = seated("ffviii", 2)
    do(table.ann, hero, "@level 1")
    assert REFUSED in attempt(table.ann, hero, "trim:attributes")
    assert REFUSED in attempt(table.ann, hero, "@recommend")


def test_lowering_a_level_does_not_hand_back_an_issue_that_has_been_cast():
    table, hero = seated("ffviii", 3)
    do(table.ann, hero, "@advance 4", "spell:bio")
    track(table.ann, hero, "stock", spell="bio", count=1)
    do(table.ann, hero, "@level 3")
    assert "Some Bio has been cast" in attempt(table.ann, hero, "drop-spell:bio")


def test_a_problem_that_the_gms_rule_made_can_be_fixed():
    table, hero = seated("wizardry")
    table.switch("attribute-points", "10")
    assert fresh(hero).sheet.problems
    do(table.ann, hero, "trim")
    assert not fresh(hero).sheet.problems


def test_retraining_is_free_once_a_level(table):
    do(table.bob, table.alek, "retrain:power:sleepga:comet", "undo-retraining")
    do(table.bob, table.alek, "retrain:power:sleepga:toad")
    fight(table)
    assert REFUSED in attempt(table.bob, table.alek, "undo-retraining")
    assert REFUSED in attempt(table.bob, table.alek, "@undo")


@pytest.mark.parametrize("settler", ["a battle", "a milestone", "advancing"])
def test_a_levels_pick_is_settled_by(table, settler):
    do(table.bob, table.alek, "power:quake", "drop-power:quake", "power:bio")
    if settler == "a battle":
        fight(table)
    elif settler == "a milestone":
        table.gm.post(f"{table.url}reward/", action="milestone", heroes=table.alek.code)
    else:
        do(table.bob, table.alek, "@advance 7")
    assert REFUSED in attempt(table.bob, table.alek, "drop-power:bio")


@pytest.mark.parametrize("htmx", [True, False], ids=["htmx", "plain"])
def test_asking_and_granting_take_one_tap_each_and_are_logged(table, htmx):
    refused = pick(table.bob, table.alek, SWAP[0], step="powers", htmx=htmx)
    table.bob.send(refused.form(pick="@ask", text="dropping Sleepga"), pick="@ask", htmx=htmx)
    page = table.gm.get(table.url)
    assert "May Alek be changed? The player asks for: dropping Sleepga" in page
    table.gm.send(page.form(answer="allow"), answer="allow", htmx=htmx)
    do(table.bob, table.alek, *SWAP)
    log = table.log(table.ann)
    for line in ("Bob asks to change Alek", "The GM consents", "Alek is changed: taking Comet."):
        assert line in log


def test_a_refusal_for_want_of_consent_is_shown_once(table):
    refused = pick(table.bob, table.alek, SWAP[0], step="powers", htmx=True)
    assert refused.words.count(f"Sleepga {REFUSED}") == 1


def test_asking_wakes_the_gms_page(table, waking):
    with waking() as woken:
        do(table.bob, table.alek, "@ask")
    assert "Gwen" in woken


def test_a_declined_request_allows_nothing(table):
    do(table.bob, table.alek, "@ask")
    table.gm.post(f"{table.url}consent/", hero=table.alek.code, answer="decline")
    assert REFUSED in attempt(table.bob, table.alek, SWAP[0])


def test_a_player_cannot_consent(table):
    do(table.bob, table.alek, "@ask")
    assert "Only the GM" in attempt(table.bob, table.alek, "@consent")
    assert (
        table.bob.post(f"{table.url}consent/", hero=table.alek.code, answer="allow").status == 403
    )


@pytest.mark.parametrize("ender", ["the player", "the GM", "a battle"])
def test_consent_is_ended_by(table, ender):
    allow(table, table.bob, table.alek)
    do(table.bob, table.alek, *SWAP)
    if ender == "a battle":
        fight(table)
    elif ender == "the GM":
        table.gm.send(table.gm.get(table.url).form(answer="end"), answer="end")
    else:
        do(table.bob, table.alek, "@end-consent")
    assert REFUSED in attempt(table.bob, table.alek, "drop-power:comet")


def test_a_draft_that_has_fought_is_finished(table):
    do(table.gm, table.alek, "@draft")
    fight(table)
    assert REFUSED in attempt(table.bob, table.alek, SWAP[0])


def test_a_player_cannot_undo_the_gms_change(table):
    do(table.gm, table.alek, *SWAP)
    assert REFUSED in attempt(table.bob, table.alek, "@undo")


def test_the_gm_is_told_of_a_hero_changed_while_off_the_table(table):
    table.bob.post(f"{table.url}party/", action="dismiss", hero=table.alek.code)
    do(table.bob, table.alek, *SWAP)
    table.bob.post(f"{table.url}party/", action="bring", hero=table.alek.code)
    assert "Was changed after being finished, away from any table." in table.log(table.gm)


def test_consent_and_undo_travel_in_a_campaign_file(table, cid):
    do(table.bob, table.alek, "power:quake", "@advance 7", "@name Lek", "@undo", "@ask A new race")
    copy = (
        imported(cid, exported(table.gm, table.campaign)).party_members.get(hero__name="Alek").hero
    )
    for field in ("past", "earlier", "settled", "consent", "wish"):
        assert getattr(copy, field) == getattr(fresh(table.alek), field), field
        assert getattr(copy, field), field
