"""Two histories that differ only in the GM's secrets give a player the same pages."""

import pytest

from fftable.campaigns.models import Call
from rules.systems.ffd20.terms import Until
from tests.fftable.tables import then_forgotten


def seen_by_ann(table):
    urls = (f"{table.url}?open=goblin-1", f"{table.url}log/")
    return [table.ann.get(url).without_tokens for url in urls]


def history(table, secret=None, hidden=None):
    """What Ann sees before a round, in it and after it, with the secret done at each point."""
    kiera, alek = table.kiera.code, table.alek.code
    pages = []

    def look():
        if secret:
            secret(table)
        pages.extend(seen_by_ann(table))

    with then_forgotten():
        table.prepare(seen={"goblin": 1}, hidden=hidden)
        if hidden:
            table.set("hidden-1", "initiative", 27)
        look()
        for who, place in ((kiera, 30), (alek, 25), ("goblin-1", 20)):
            table.set(who, "initiative", place)
        table.do(table.gm, "begin")
        shot = {"targets": "goblin-1", "faces": "11 1"}
        pages.append(table.act(table.ann, "use:longbow", kiera, **shot).without_tokens)
        table.do(table.ann, "end-turn", kiera)
        look()
        table.do(table.bob, "end-turn", alek)
        table.do(table.gm, "end-turn", "goblin-1")
        table.do(table.gm, "end", ending="victory")
        pages.extend(seen_by_ann(table))
    return pages


def roll_in_secret(table):
    table.gm.post(f"{table.url}roll/", expression="1d20", secret="on", htmx=False)


def change_and_undo(table):
    table.set("goblin-1", "will", 5)
    table.undo(htmx=False)


SECRETS = {
    "hit points": lambda it: it.set("goblin-1", "most_hp", 90),
    "a defence": lambda it: it.set("goblin-1", "ac", 11),
    "a roll": roll_in_secret,
    "a hidden newcomer": lambda it: it.do(it.gm, "add", monster="goblin", count=2, hidden="yes"),
    "an undone change": change_and_undo,
}
ON_THE_HIDDEN = {
    "nothing": None,
    "damage": lambda it: it.do(it.gm, "set:damage", "hidden-1", amount=3),
    "a condition": lambda it: it.do(
        it.gm, "set:condition", "hidden-1", condition="slowed", until=Until.SAVE.value
    ),
}


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_leaves_no_trace(table, secret):
    assert history(table, SECRETS[secret]) == history(table)


@pytest.mark.parametrize("secret", ON_THE_HIDDEN)
def test_a_hidden_monster_between_two_heroes_leaves_no_name_row_or_gap(table, secret):
    assert history(table, ON_THE_HIDDEN[secret], hidden={"goblin": 1}) == history(table)


def test_the_comparison_notices_what_is_not_a_secret(table):
    def wound(table):
        table.do(table.gm, "set:damage", "goblin-1", amount=1)

    assert history(table, wound) != history(table)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_wakes_no_player_and_makes_no_form_stale(battle, waking, secret):
    form = battle.ann.get(battle.url).form(action="end-turn")
    with waking() as woken:
        SECRETS[secret](battle)
    assert woken == {"Gwen"}
    assert battle.ann.send(form).status == 200


def test_a_hidden_monsters_own_turn_wakes_no_player(table, waking):
    table.prepare(seen={"goblin": 1}, hidden={"bomb": 1})
    table.begin("hidden-1", table.kiera.code, table.alek.code, "goblin-1")
    with waking() as woken:
        table.do(table.gm, "move", "hidden-1")
        table.do(table.gm, "end-turn", "hidden-1")
    assert woken == {"Gwen"}


def test_secret_rolls_do_not_push_lines_off_a_players_page(table):
    table.ann.post(f"{table.url}chat/", text="Kupo")
    before = seen_by_ann(table)
    for _ in range(41):
        roll_in_secret(table)
    assert seen_by_ann(table) == before


def test_guessing_at_a_hidden_monster_is_answered_as_if_it_were_not_there(battle):
    def guesses():
        shot = {"action": "use:longbow", "who": battle.kiera.code, "targets": "hidden-1"}
        pages = (
            battle.act(battle.ann, "set:damage", "hidden-1", amount=1),
            battle.act(battle.ann, **shot),
            battle.ann.get(battle.url, open="hidden-1", **shot),
        )
        return [page.without_tokens for page in pages]

    without = guesses()
    battle.do(battle.gm, "add", monster="bomb", count=1, hidden="yes")
    assert guesses() == without


def check(table, **call):
    with then_forgotten():
        table.gm.post(f"{table.url}call/", stat="skill.stealth", heroes=table.kiera.code, **call)
        # The same key both times, whatever the database would hand out.
        Call.objects.update(id=7)
        page = table.ann.get(table.url)
        answered = table.ann.send(page.form("answer/"), faces=10)
        return [page.without_tokens, answered.without_tokens, *seen_by_ann(table)]


@pytest.mark.parametrize(("shown", "other"), [("outcome", 20), ("nothing", 40)])
def test_a_secret_difficulty_leaves_no_trace(table, shown, other):
    plain = {"action": "plain", "shown": shown}
    assert check(table, dc=10, **plain) == check(table, dc=other, **plain)


@pytest.mark.parametrize(("shown", "other"), [("outcome", 1), ("nothing", 40)])
def test_an_opponents_secret_roll_leaves_no_trace(table, shown, other):
    opposed = {"action": "opposed", "shown": shown, "opponent": "a guard"}
    assert check(table, bonus=0, faces=3, **opposed) == check(
        table, bonus=other, faces=4, **opposed
    )


def test_the_gm_can_view_the_page_as_a_player(battle):
    battle.do(battle.gm, "add", monster="bomb", count=1, hidden="yes")
    page = battle.gm.get(battle.url, htmx=True, **{"as": battle.seat_of(battle.ann).pk})
    own = battle.ann.get(battle.url, htmx=True)
    assert "as Ann does" in page
    assert page.words.partition("Day 1")[2] == own.words.partition("Day 1")[2] != ""


def test_viewing_as_nobody_in_particular_shows_no_secret(battle):
    battle.do(battle.gm, "add", monster="bomb", count=1, hidden="yes")
    battle.ann.post(f"{battle.url}roll/", expression="1d20 pick a pocket", secret="on")
    page = battle.gm.get(battle.url, **{"as": "player"})
    assert not any(words in page for words in ("Bomb", "pick a pocket", "GM's tools"))


def test_a_player_cannot_view_the_page_as_anyone_else(battle):
    own = battle.bob.get(battle.url).without_tokens
    for other in (battle.gm, battle.ann):
        assert battle.bob.get(battle.url, **{"as": battle.seat_of(other).pk}).without_tokens == own
