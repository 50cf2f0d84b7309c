from tests.fftable.tables import fresh, gauge, pick, track


def test_the_sheet_follows_the_battle_as_it_goes(battle):
    battle.do(battle.gm, "set:damage", battle.kiera.code, amount=40)
    assert "21 /61 bloodied" in battle.ann.get(battle.kiera.get_absolute_url())


def test_a_hero_brings_their_wounds_into_the_battle(table):
    track(table.ann, table.kiera, "damage", amount=11)
    table.prepare(seen={"goblin": 1})
    assert table.hit_points(table.kiera.code) == 50


def test_the_results_stay_on_the_sheets(battle):
    battle.do(battle.gm, "set:damage", battle.kiera.code, amount=40)
    battle.do(battle.ann, "second-wind", battle.kiera.code)
    battle.do(battle.ann, "action-point", battle.kiera.code)
    battle.end_battle()
    left = [gauge(battle.kiera, key) for key in ("hp", "surges", "action_points")]
    assert left == [61 - 40 + 15, 8 - 1, 0]


def test_the_last_foe_falling_offers_the_gm_a_victory(battle):
    page = battle.act(battle.gm, "set:damage", "goblin-1", amount=32)
    battle.gm.send(page.form(action="victory"))
    assert "Victory!" in battle.ann.get(battle.url)


def test_every_second_battle_earns_an_action_point(table):
    points = []
    for _ in range(2):
        table.prepare(seen={"goblin": 1})
        table.do(table.gm, "begin")
        table.end_battle()
        points.append(gauge(table.kiera, "action_points"))
    assert points == [1, 2]


def test_a_battle_must_end_before_it_is_finished(battle):
    assert "End the battle first." in battle.gm.post(f"{battle.url}battle/finish/")


def test_finishing_it_frees_the_table_and_the_sheets(battle):
    assert "Prepare a battle" in battle.end_battle()
    assert track(battle.ann, battle.kiera, "damage", amount=1).status == 200


def test_a_form_from_a_battle_that_is_finished_does_nothing(battle):
    form = battle.gm.get(battle.url, open=battle.kiera.code).form(action="set:damage")
    battle.end_battle()
    assert (battle.gm.send(form, amount=5).status, gauge(battle.kiera, "hp")) == (409, 61)


def test_a_battle_keeps_the_numbers_that_it_started_with(battle):
    pick(battle.ann, battle.kiera, "class:")
    battle.do(battle.ann, "use:longbow", battle.kiera.code, targets="goblin-1", faces="11 6")
    assert battle.hit_points("goblin-1") == 32 - 10
    battle.end_battle()
    assert fresh(battle.kiera).choices["class"] == "archer"


def test_the_summary_names_the_item_that_was_used(fight):
    fight.do(fight.gm, **fight.turn_to_drink(fight.vivi))
    while fight.held(fight.vivi).items[fight.potion] == 2:
        fight.do(fight.gm, **fight.next_move())
    page = fight.act(fight.gm, "end", ending="over")
    assert f"{fight.potion_name} −1" in page.words.partition("What it cost")[2].partition("Zell")[0]


def test_the_summary_names_the_daily_power_that_was_spent(battle):
    battle.do(battle.ann, "end-turn", battle.kiera.code)
    battle.do(battle.bob, "use:sleepga", battle.alek.code, targets="goblin-1")
    assert "Alek Sleepga −1" in battle.act(battle.gm, "end", ending="over")
