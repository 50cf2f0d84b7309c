import re

import pytest

from rules import systems
from tests.fftable.tables import fresh


def link(gm, url):
    return gm.post(f"{url}members/", action="display").links("^/display/")[0]


@pytest.mark.parametrize("system", systems.KEYS)
def test_it_shows_each_games_battle_with_nothing_to_press(cid, anyone, system):
    table = cid.submit("/tables/sample/", system=system).path
    page = anyone.get(link(cid, table), htmx=True)
    assert "Order of battle" in page
    assert all(hero.name in page for hero in cid.user.heroes.all())
    assert not re.search(r"<(form|input|select)\b|<a [^>]*href|hx-(get|post)", page.html)
    # The display's stylesheet hides a map's zoom buttons.
    buttons = page.html.count("<button") - page.html.count("data-map-zoom")
    assert (buttons, page.html.count('id="sound"')) == (1, 1)
    assert table.split("/")[2] not in page.html


def test_it_keeps_every_secret_even_in_the_gms_own_browser(table, anyone):
    url = link(table.gm, table.url)
    table.prepare(seen={"goblin": 1})
    before = anyone.get(url)
    table.do(table.gm, "add", monster="bomb", count=1, hidden="yes")
    table.ann.post(f"{table.url}roll/", expression="1d20", secret="on")
    table.ann.post(f"{table.url}whisper/", hearer=table.seat_of(table.gm).pk, whisper="Psst")
    assert table.gm.get(url).html == before.html
    assert ("Goblin" in before, "HP 61" in before, "HP 32" in before) == (True, True, False)


def test_there_is_no_link_until_the_gm_makes_one_and_none_once_revoked(table, anyone):
    assert fresh(table.campaign).display == ""
    old, new = link(table.gm, table.url), link(table.gm, table.url)
    assert (anyone.get(old).status, anyone.get(new).status) == (404, 200)
    table.manage("no-display")
    assert (anyone.get(new).status, anyone.get(f"{new}ticket/").status) == (404, 404)


def test_the_joining_code_shows_only_while_the_gm_asks_for_it(table, anyone):
    url = link(table.gm, table.url)
    shown = ["Join the table" in anyone.get(url)]
    for answer in ("yes", "no"):
        table.gm.send(table.gm.get(table.url).form("invitation/", shown=answer), shown=answer)
        shown.append("Join the table" in anyone.get(url))
    assert shown == [False, True, False]


def test_a_player_cannot_put_the_joining_code_on_it(table):
    link(table.gm, table.url)
    table.ann.post(f"{table.url}invitation/", shown="yes")
    assert not fresh(table.campaign).invitation_shown


@pytest.mark.parametrize("change", ["renew", "revoke", "display"])
def test_changing_either_link_takes_the_joining_code_away(table, change):
    link(table.gm, table.url)
    table.gm.post(f"{table.url}invitation/", shown="yes")
    table.manage(change)
    assert not fresh(table.campaign).invitation_shown


def test_between_battles_it_shows_a_figure_for_each_hero(table, anyone):
    assert anyone.get(link(table.gm, table.url)).html.count('class="actor hero"') == 2
