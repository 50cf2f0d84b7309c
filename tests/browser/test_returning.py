"""A player comes back on a new phone, and awkward names keep to their place on it."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.pages import press
from tests.visitor import Visitor, act, guest, sample_table

LEFT_EDGE = """(line, word) => {
  const text = [...line.childNodes].find((node) => node.data?.includes(word));
  const range = new Range();
  range.setStart(text, text.data.indexOf(word));
  range.setEnd(text, text.data.indexOf(word) + word.length);
  return range.getBoundingClientRect().left;
}"""

# With every menu open: the long names that pass the screen's edge, and are not clipped on purpose.
PAST_THE_EDGE = """() => {
  for (const menu of document.querySelectorAll("details")) {
    Object.assign(menu, { name: "", open: true });
  }
  const clipped = (it) =>
    it && (getComputedStyle(it).overflowX !== "visible" || clipped(it.parentElement));
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const found = [];
  while (texts.nextNode()) {
    const range = new Range();
    range.selectNode(texts.currentNode);
    const { left, right } = range.getBoundingClientRect();
    const holder = texts.currentNode.parentElement;
    if ((left < 0 || right > innerWidth) && !clipped(holder)) found.push(holder.outerHTML);
  }
  return found;
}"""


def too_wide(page, path):
    assert page.goto(path).ok
    return page.evaluate(PAST_THE_EDGE)


def invitation_to(gm, table):
    link = re.search(r'value="(http[^"]*/join/[^"]*)"', gm.get(f"{table}members/").text)[1]
    return urlsplit(link).path


@pytest.mark.parametrize("scripts", [True, False])
def test_the_gm_lets_a_player_back_in_with_one_tap(phone, gm, table, player, scripts):
    screen = phone(gm, table)
    new = phone(None, invitation_to(gm, table), java_script_enabled=scripts)
    new.get_by_role("button", name="I am Ada").click()
    expect(new.get_by_role("heading", name="Waiting for the GM")).to_be_visible()
    press(screen, "Let Ada in")
    expect(new).to_have_title(re.compile("Your move"))


def test_the_welcome_leaves_in_sight_the_name_that_it_points_to(phone, gm, table, player):
    new = phone(None, invitation_to(gm, table))
    new.get_by_role("button", name="I am Ada").click()
    press(phone(gm, table), "Let Ada in")
    welcome = new.locator(".toast", has_text="tap your name at the top").bounding_box()
    name = new.locator(".masthead .me").bounding_box()
    assert welcome["y"] >= name["y"] + name["height"]


def test_a_number_stays_after_a_right_to_left_name(phone, gm, table):
    guest(gm, table, "علی")
    gm.post(f"{table}session/", action="begin-session", seen=0, title="علی: 77")
    line = phone(gm, f"{table}#log").locator(".log .event", has_text="77").first
    assert line.evaluate(LEFT_EDGE, "علی") < line.evaluate(LEFT_EDGE, "77")


@pytest.mark.parametrize("game", ["ffd20", "destiny", "wizardry", "ffviii"])
def test_long_unbroken_names_fit_a_phone(phone, gm, game):
    table = sample_table(gm, game)
    gm.post(f"{table}members/", action="rename", name="W" * 80)
    ada = guest(gm, table, "W" * 40)
    hero = ada.get(table).value("hero")
    ada.post(f"{table}claim/", hero=hero)
    sheet = f"/heroes/{hero}/"
    ada.post(f"{sheet}build/numbers/", pick="@name", text="M" * 80)
    gm.post(f"{table}session/", action="begin-session", seen=0, title="S" * 80)
    gm.post(f"{table}journal/new/", title="J" * 120, text="J" * 200, shared="on")
    ada.post(f"{table}chat/", text="C" * 200)
    stranger, invitation = Visitor(gm.port), invitation_to(gm, table)
    stranger.post(invitation, seat=stranger.get(invitation).value("seat"))
    shared = [table + each for each in ("", "stash/", "journal/", "log/", "rules/", "leave/")]
    own = ["/", sheet, f"{sheet}build/numbers/", f"{sheet}delete/", "/account/delete/"]
    paths = {
        gm: [table, sheet, *(table + it for it in ("members/", "stash/", "delete/"))],
        ada: shared + own,
        stranger: [invitation],
        None: [invitation],
    }
    pages = {who: phone(who) for who in paths}
    found = [(path, too_wide(pages[who], path)) for who in paths for path in paths[who]]
    act(gm, table, action="end", ending="victory")
    gm.post(f"{table}battle/finish/", seen=gm.get(table).value("seen"))
    found += [(table, too_wide(pages[who], table)) for who in (gm, ada)]
    assert [each for each in found if each[1]] == []
