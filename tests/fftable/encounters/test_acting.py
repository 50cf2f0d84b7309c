import pytest

from fftable.activities.models import Step
from tests.fftable.pages import Browser
from tests.fftable.tables import gauge


def shoot(battle, player, faces="11 6", **more):
    values = {"targets": "goblin-1", "faces": faces} | more
    return battle.act(player, "use:longbow", battle.kiera.code, **values)


def test_the_sources_attack_an_eleven_makes_21_and_hits_the_ogre_savage(table):
    table.prepare(seen={"ogre-savage": 1})
    table.begin(table.kiera.code, table.alek.code, "ogre-savage-1")
    before = table.hit_points("ogre-savage-1")
    form = table.ann.get(table.url).form(action="use:longbow")
    assert "21" in table.ann.send(form, faces="11 6")
    assert before - table.hit_points("ogre-savage-1") == 6 + 4


def test_an_action_works_as_a_plain_form(battle):
    form = battle.ann.get(battle.url).form(action="end-turn")
    page = battle.ann.submit(form.url, **form.values)
    assert (page.path, "Alek's turn" in page) == (battle.url, True)


def test_an_action_wakes_everyone(battle, waking):
    with waking() as woken:
        battle.do(battle.ann, "end-turn", battle.kiera.code)
    assert woken == {"Gwen", "Ann", "Bob"}


def test_only_the_player_whose_turn_it_is_is_offered_actions(battle):
    assert "Your move" in battle.ann.get(battle.url)
    assert not battle.bob.get(battle.url).forms_with("battle/")


def test_a_player_cannot_act_for_another_hero(battle):
    page = shoot(battle, battle.bob)
    assert (page.status, "You do not play Kiera." in page) == (422, True)
    assert battle.hit_points("goblin-1") == 32


def test_a_player_cannot_act_out_of_turn(battle):
    assert "It is not Alek's turn." in battle.act(battle.bob, "end-turn", battle.alek.code)


def test_a_player_cannot_do_what_is_the_gms(battle):
    steps = Step.objects.count()
    for action, who in (
        ("set:damage", "goblin-1"),
        ("set:damage", battle.alek.code),
        ("set:number", battle.kiera.code),
        ("set:scan", "goblin-1"),
        ("end", ""),
    ):
        values = {"amount": 5, "number": "action_points", "value": 5, "ending": "victory"}
        assert battle.act(battle.ann, action, who, **values).status == 422
    assert Step.objects.count() == steps


def test_the_gm_can_act_for_anyone(battle):
    shoot(battle, battle.gm)
    assert battle.hit_points("goblin-1") == 32 - 10


def test_a_face_with_no_box_refuses_the_whole_action(battle):
    page = shoot(battle, battle.ann, "", real="shown", **{"d20:To hit": ["11", "12"]})
    assert ("do not fit" in page, battle.hit_points("goblin-1")) == (True, 32)
    assert page.form(action="use:longbow").values["d20:To hit"] == ["11"]


def test_asking_for_the_boxes_does_nothing_else(battle):
    assert "d20:To hit" not in battle.ann.get(battle.url).html
    form = shoot(battle, battle.ann, "", real="ask", htmx=False).form(action="use:longbow")
    assert (form.values["d20:To hit"], battle.hit_points("goblin-1")) == ([""], 32)


def test_a_player_is_told_that_damage_was_not_needed_after_a_miss(battle):
    assert "Real dice not needed: Damage (6)." in shoot(battle, battle.ann, "2 6")


def test_a_player_has_the_odds_only_once_the_gm_shows_the_numbers(battle):
    """+10 against AC 15 hits on a 5 or more."""
    assert "80% to hit" in battle.gm.get(battle.url)
    assert "% to hit" not in battle.ann.get(battle.url)
    battle.do(battle.gm, "set:scan", "goblin-1")
    assert "80% to hit" in battle.ann.get(battle.url)


def test_the_odds_follow_what_is_ticked(battle):
    ticked = {"action": "use:longbow", "who": battle.kiera.code, "ticks": "cover"}
    assert "70% to hit" in battle.gm.get(battle.url, htmx=True, **ticked)


def test_a_double_tap_ends_one_turn(battle):
    form = battle.gm.get(battle.url).form(action="end-turn")
    pages = [battle.gm.send(form) for _ in range(2)]
    assert [(page.status, "Alek's turn" in page) for page in pages] == [(200, True)] * 2


def test_a_stale_form_gets_the_fresh_page_with_what_was_typed(battle):
    form = battle.ann.get(battle.url).form(action="use:longbow")
    battle.do(battle.gm, "set:damage", battle.alek.code, amount=4)
    page = battle.ann.send(form, faces="11 6", ticks="cover")
    assert (page.status, "has moved on" in page, "40 /44" in page) == (409, True, True)
    assert battle.hit_points("goblin-1") == 32
    battle.ann.send(page.form(action="use:longbow", ticks="cover"))
    assert battle.hit_points("goblin-1") == 32 - 10


def test_end_turn_on_a_page_from_two_turns_ago_ends_nobody_elses(battle):
    form = battle.ann.get(battle.url).form(action="end-turn")
    for who in (battle.kiera.code, battle.alek.code):
        battle.do(battle.gm, "end-turn", who)
    page = battle.ann.send(form)
    assert (page.status, "Goblin's turn" in page) == (409, True)


def test_end_turn_on_a_page_from_a_round_ago_does_not_end_the_new_turn(battle):
    form = battle.ann.get(battle.url).form(action="end-turn")
    for who in (battle.kiera.code, battle.alek.code, "goblin-1"):
        battle.do(battle.gm, "end-turn", who)
    page = battle.ann.send(form)
    assert (page.status, "Kiera's turn" in page) == (409, True)


def test_chat_and_free_rolls_make_no_form_stale(battle):
    form = battle.ann.get(battle.url).form(action="end-turn")
    battle.bob.post(f"{battle.url}chat/", text="Hurry up")
    battle.bob.post(f"{battle.url}roll/", expression="1d20")
    assert battle.ann.send(form).status == 200


def test_two_players_can_roll_initiative_at_the_same_moment(table):
    table.prepare(seen={"goblin": 1})
    forms = {it: it.get(table.url).form(action="initiative") for it in (table.ann, table.bob)}
    assert [player.send(form).status for player, form in forms.items()] == [200, 200]


def test_plain_damage_from_two_windows_adds_up_and_a_repeat_does_not(battle):
    battle.set("goblin-1", "hp", 30)
    windows = battle.gm, Browser(battle.gm.user)
    forms = [it.get(battle.url, open="goblin-1").form(action="set:damage") for it in windows]
    for at, amount in ((0, 7), (1, 5), (0, 7)):
        assert windows[at].send(forms[at], amount=amount).status == 200
    assert battle.hit_points("goblin-1") == 18
    assert battle.log(battle.gm).words.count("Goblin takes") == 2


@pytest.mark.parametrize(("action", "hp"), [("set:damage", 61 - 10 - 3), ("set:heal", 61 - 10 + 3)])
def test_a_players_plain_damage_and_healing_are_never_stale(battle, action, hp):
    form = battle.ann.get(battle.url, open=battle.kiera.code).form(action=action)
    battle.do(battle.gm, "set:damage", battle.kiera.code, amount=10)
    battle.ann.send(form, amount=3)
    assert gauge(battle.kiera, "hp") == hp


def test_three_goblins_are_the_same_three_when_the_page_is_opened_again(table):
    table.prepare(seen={"goblin": 3})
    table.do(table.gm, "set:damage", "goblin-2", amount=5)
    table.gm.get("/")
    page = Browser(table.gm.user).get(table.url)
    for name, hp in (("Goblin 1", 32), ("Goblin 2", 27), ("Goblin 3", 32)):
        assert f"{name} , foe HP {hp} /32" in page
