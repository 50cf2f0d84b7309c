"""FFd20's first adventure on two phones, from the first scene to an ending, over a restart."""

import re
from collections import Counter
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.pages import UNREACHABLE, answered, check_page
from tests.visitor import guest

RESTART_AFTER = 8
# The GM's buttons that move the story on, and the players' that do something by themselves.
ONWARD = re.compile(r'name="action" value="(next|fight|spring|come-round)"')
DEEDS = '.tale form:has([name=action]:is([value^="try:"], [value=open], [value=head])) > button'
ODDS = re.compile(r"([\d.]+)%")
BALLOTS = ".tale button[name=option]:enabled"


@pytest.fixture
def tolerated():
    return list(UNREACHABLE)


def gm_reads_on(gm, table):
    """Until the players have something to do. The GM gives them each battle."""
    page = gm.get(table, htmx=True)
    while True:
        send = partial(gm.post, htmx=True, seen=page.value("seen"))
        if 'aria-label="Battle"' in page.text:
            send(f"{table}battle/act/", action="end", ending="victory")
            page = gm.post(f"{table}battle/finish/", htmx=True)
        elif found := ONWARD.search(page.text):
            page = send(f"{table}adventure/act/", action=found[1])
        else:
            return page


def caught_up(phone, visitor, table):
    seen = visitor.get(table, htmx=True).value("seen")
    expect(phone.locator("#stamp [name=seen]")).to_have_value(seen)


def least_tried(phone, selector, tried):
    """Taking each choice in turn leads out of every loop. Of rolls, the surest ends soonest."""
    buttons = phone.locator(f"{selector}:visible:not(.ask)")
    odds = {each.splitlines()[0]: ODDS.findall(each) for each in buttons.all_inner_texts()}
    sure = {label: -float(found[0]) for label, found in odds.items() if found}
    return min(odds, key=lambda label: sure.get(label, tried[label]), default="")


def tap(phone, label):
    with answered(phone):
        phone.locator(".tale button", has_text=label).first.click()


def players_move(phones, tried):
    """Whether they had a move. One of them does a deed, or else both vote."""
    for phone in phones:
        if label := least_tried(phone, DEEDS, tried):
            tried[label] += label != "Explore further"
            tap(phone, label)
            return True
    if label := least_tried(phones[0], BALLOTS, tried):
        tried[label] += 1
        for phone in phones:
            tap(phone, label)
    return bool(label)


def test_two_phones_play_the_first_adventure_over_a_restart(server, gm, phone):
    table = gm.post("/tables/run/", system="ffd20").location
    players, tried = [guest(gm, table, name) for name in ("Ada", "Bo")], Counter()
    free = re.findall(r'name="hero" value="(\w+)"', players[0].get(table).text)
    for player, hero in zip(players * 2, dict.fromkeys(free), strict=True):
        player.post(f"{table}claim/", hero=hero)
    phones = [phone(each, table, viewport={"width": 390, "height": 664}) for each in players]
    for each in phones:
        each.evaluate("window.neverReloaded = true")
    for moves in range(150):
        if 'class="finale"' in gm_reads_on(gm, table).text:
            break
        if moves == RESTART_AFTER:
            check_page(phones[0])
            server.stop()
            server.start()
        for each, player in zip(phones, players, strict=True):
            caught_up(each, player, table)
            assert each.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert players_move(phones, tried)
    assert moves > RESTART_AFTER
    for each in phones:
        expect(each.locator(".finale")).to_be_visible()
        assert each.evaluate("window.neverReloaded")


def test_a_new_steps_notes_come_into_the_gms_sight(gm, phone):
    table = gm.post("/tables/run/", system="ffd20").location
    laptop = phone(gm, table, viewport={"width": 1280, "height": 800})
    laptop.get_by_role("link", name="Export or delete").scroll_into_view_if_needed()
    expect(laptop.locator(".running-order > h3").first).not_to_be_in_viewport()
    gm_reads_on(gm, table)
    expect(laptop.locator(".running-order > h3", has_text="Lot 90")).to_be_in_viewport()
