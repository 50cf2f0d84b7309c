"""“Previously…”"""

import pytest

from fftable.memory import facts, recaps
from fftable.memory.drafting import draft
from fftable.memory.models import Fact
from rules.core import phrases
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh, pick


def upcoming(table):
    return recaps.upcoming(recaps.of(table.campaign))[0]


def session(table, action):
    seen = fresh(table.campaign).session
    return table.gm.post(f"{table.url}session/", action=action, seen=seen, title="Dusk")


def test_facts_are_told_in_order_and_gains_are_summed():
    noted = [
        ("scene", "Smoke rose from the mill", 0),
        ("met", "Marta", 0),
        ("met", "Old Tom", 0),
        ("open", "The bell", 0),
        ("won", "three Goblins", 0),
        ("down", "Kiera", 0),
        ("coin", "", 700),
        ("item", "Potion", 1),
        ("level", "Alek", 2),
        ("gained", "Marta's key", 0),
        ("done", "The bell", 0),
        ("coin", "", 500),
        ("item", "Potion", 2),
        ("level", "Kiera", 2),
    ]
    assert draft([Fact(kind=a, words=b, number=c) for a, b, c in noted], "gil") == (
        "Smoke rose from the mill. The party met Marta and Old Tom. Then they defeated three "
        "Goblins. Kiera was struck down. The party obtained Marta's key. Then they completed the "
        "quest “The bell”.\n\nAlong the way the party picked up 1,200 gil and three Potions. "
        "Alek and Kiera reached level 2."
    )


@pytest.mark.parametrize(
    ("one", "two"),
    [
        ("Silver Wolf", "Silver Wolves"),
        ("Goblin Chief", "Goblin Chiefs"),
        ("Highwayman", "Highwaymen"),
        ("Wicker Man", "Wicker Men"),
        ("Thief", "Thieves"),
        ("Tonberry", "Tonberries"),
        ("Hedge Witch", "Hedge Witches"),
        ("Sorceress of the Last Hour", "Sorceresses of the Last Hour"),
        ("Dagger +1", "Daggers +1"),
        ("Genji gloves", "Genji gloves"),
    ],
)
def test_plurals(one, two):
    assert phrases.some(one, 2) == f"two {two}"


def test_a_battle_is_told_without_its_hidden_monster(table):
    table.prepare(seen={"goblin": 2}, hidden={"bomb": 1})
    table.do(table.gm, "end", ending="victory")
    table.gm.post(f"{table.url}battle/finish/", action="hand-out", coin=10)
    assert upcoming(table) == (
        "The party defeated two Goblins.\n\nAlong the way the party picked up 10 gil."
    )


def test_what_is_undone_is_not_told(table):
    table.gm.post(f"{table.url}reward/", action="milestone", heroes=table.kiera.code)
    assert upcoming(table) == "Kiera reached level 9."
    code = table.campaign.changes.get().code
    table.gm.post(f"{table.url}take-back/", action="take-back", change=code)
    assert upcoming(table) == ""


def test_a_level_taken_in_the_builder_is_told_until_it_is_undone(table):
    pick(table.ann, table.kiera, "@advance", "9")
    assert upcoming(table) == "Kiera reached level 9."
    pick(table.ann, table.kiera, "@undo")
    assert upcoming(table) == ""


def test_the_gms_version_and_what_came_after_open_the_next_session_on_every_screen(table):
    table.campaign.display = "tv"
    table.campaign.save()
    facts.tell(table.campaign, "It rained.")
    form = table.gm.get(table.url).form(recap="save")
    facts.tell(table.campaign, "The bridge fell.")
    table.gm.send(form, story="It poured.", recap="save")
    assert "It poured." not in table.ann.get(table.url)
    session(table, "begin-session")
    for page in (table.ann.get(table.url), Browser().get("/display/tv/")):
        assert "Previously… It poured. The bridge fell." in page
    table.gm.post(f"{table.url}remember/", recap="put-away")
    assert "It poured." not in table.ann.get(table.url)
    assert upcoming(table) == ""


def test_a_recap_that_is_too_long_is_given_back(table):
    page = table.gm.post(f"{table.url}remember/", recap="save", story="x" * 4001)
    assert "A recap takes 4,000 characters" in page
    assert "x" * 4001 in page


def test_a_meeting_that_a_scene_tells_is_not_told_twice():
    met = [Fact(kind="met", words=name) for name in ("Oda", "Od")]
    scene = Fact(kind="scene", words="Oda woke the party.")
    assert draft([*met, scene], "gil") == "The party met Od. Oda woke the party."
