"""A browser is sent only the panels that it lacks, and ends up with the whole page."""

import re

import pytest

from fftable.web.digests import digest
from rules import systems
from tests.fftable.pages import Browser
from tests.fftable.tables import then_forgotten


def drawn(page):
    """The keys of the panels that came whole."""
    tags = re.findall(r"<\w+ [^<>]*\bdata-digest=[^<>]*>", page.sent)
    return {found[1] for tag in tags if (found := re.search(r' (?:id|data-key)="([^"]*)"', tag))}


def refresh(table, player):
    return player.get(table.url, htmx=True)


def with_folds(table, player, *unfolded):
    headers = {"HX-Request": "true", "X-Unfolded": " ".join(unfolded)}
    return player.client.get(table.url, headers=headers).text


def wound_the_goblin(table):
    table.do(table.gm, "set:damage", "goblin-1", amount=20)


def test_an_unchanged_table_sends_no_panel(battle):
    battle.gm.get(battle.url)
    assert "data-digest" not in refresh(battle, battle.gm).sent


def test_a_message_sends_its_own_line_and_no_earlier_one(table):
    table.ann.post(f"{table.url}chat/", text="First")
    table.bob.post(f"{table.url}chat/", text="Second")
    page = refresh(table, table.ann)
    assert ("First" in page.sent, "Second" in page.sent, "First" in page) == (False, True, True)


def test_the_answer_to_ones_own_message_is_that_line_alone(table):
    table.ann.get(table.url)
    assert table.ann.post(f"{table.url}chat/", text="Hello").sent.count("data-digest") == 1


def test_a_wound_sends_the_wounded_row_and_no_other(battle):
    battle.bob.get(battle.url)
    wound_the_goblin(battle)
    rows = {"goblin-1", battle.kiera.code, battle.alek.code}
    assert drawn(refresh(battle, battle.bob)) & {*rows, "party", "dice"} == {"goblin-1"}


def test_a_new_revision_does_not_send_the_gms_tools_again(battle):
    battle.gm.get(battle.url)
    wound_the_goblin(battle)
    page = refresh(battle, battle.gm)
    assert "gm" not in drawn(page)
    assert battle.gm.send(page.form(action="end"), ending="victory").status == 200


def test_a_held_form_can_say_the_same_thing_twice(table):
    page = table.ann.get(table.url)
    for _ in range(2):
        page = table.ann.send(page.form("chat/"), text="Again")
    assert page.words.count("Again") == 2


@pytest.mark.parametrize("system", systems.KEYS)
def test_updates_add_up_to_the_page_as_it_is_drawn_afresh(cid, system):
    url = cid.submit("/tables/sample/", system=system).path
    page = cid.get(url)
    for _ in range(5):
        form = next(iter(page.forms_with("battle/play/")), None) or page.form("battle/act/", who="")
        page = cid.send(form, **dict(form.buttons[:1] if "play/" in form.url else ()))
        assert page.status == 200
        whole = Browser(cid.user).get(url, htmx=True)
        assert cid.get(url, htmx=True).without_tokens == whole.without_tokens


def test_a_secret_changes_no_byte_of_an_update(battle):
    def update(secret):
        with then_forgotten():
            battle.ann.get(battle.url)
            if secret:
                battle.do(battle.gm, "add", monster="bomb", count=1, hidden="yes")
                battle.set("goblin-1", "ac", 11)
            battle.bob.post(f"{battle.url}chat/", text="Careful")
            return re.sub(r'(token" value=")[^"]*', r"\1", refresh(battle, battle.ann).sent)

    assert update(secret=True) == update(secret=False)


def test_a_folds_forms_are_sent_once_it_is_opened(table):
    assert "Build an ally" not in with_folds(table, table.gm, "change")
    assert "Build an ally" in with_folds(table, table.gm, "change", "allies")


def test_without_scripts_every_fold_comes_filled(table):
    assert table.gm.get(table.url).forms_with("build/", ally="yes")


def test_a_model_cannot_go_into_a_panel(table):
    with pytest.raises(ValueError, match="Campaign"):
        digest(table.campaign)
