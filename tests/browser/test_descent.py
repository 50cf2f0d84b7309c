"""One person with four heroes and no GM goes down into a maze and back, on a phone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.battles import choose
from tests.browser.pages import answered, check_page, press, type_dice, unfold
from tests.browser.seeded import seeded_server
from tests.browser.test_stage import FITS
from tests.visitor import act, owner, sample_table

PACK = Path(__file__).with_name("descent.toml")


@pytest.fixture
def server(tmp_path):
    with seeded_server(tmp_path) as running:
        yield running
    assert "Traceback" not in running.output


def in_the_city(player):
    table = sample_table(player, "wizardry")
    act(player, table, action="end", ending="victory")
    player.post(f"{table}battle/finish/", seen=player.get(table).value("seen"))
    asked = player.upload(f"{table}workshop/import/", PACK.read_bytes())
    player.post(f"{table}workshop/import/", seen=asked.value("seen"), pack=asked.value("pack"))
    player.post(f"{table}members/", action="app-gm")
    for hero in dict.fromkeys(re.findall(r'name="hero" value="(\w+)"', player.get(table).text)):
        player.post(f"{table}claim/", hero=hero)
    player.post(f"{table}adventure/start/", adventure="descent")
    return table


def roll_a_one(page, form, button):
    type_dice(page, form, 1)
    press(page, button, form)


def win_the_fight(page):
    """The seed has the rat fall in the first round."""
    for _ in range(4):
        press(page, "Declare", choose(page, "Attack"))
    expect(page.locator("#battle h2")).to_have_text("Victory!")
    press(page, "Take the spoils")


def purse(page):
    return int(re.search(r"\d+", page.locator(".purse b").first.inner_text())[0])


def test_a_party_leaves_the_city_delves_and_comes_home(server, phone):
    player = owner(server)
    page = phone(player, in_the_city(player), viewport={"width": 390, "height": 664})
    news = page.locator(".speech")
    press(page, "Into the maze")
    expect(page.locator(".maze-bearing")).to_contain_text("East at 0,0")

    roll_a_one(page, page.locator(".maze-deed[data-key=search]"), "Search")
    expect(news).to_contain_text("A secret door!")
    press(page, "Step forward")
    press(page, "Fight")
    win_the_fight(page)

    press(page, "Wick inspects it")
    expect(page.locator(".loot-verdict")).to_contain_text("Wick says")
    # Wick may have guessed, and the canary never does.
    press(page, "Canary")
    expect(page.locator(".loot-verdict")).to_contain_text("(100%)")
    assert page.evaluate(FITS)
    check_page(page)
    roll_a_one(page, page.locator(".loot-move", has_text="Wick disarms"), "Wick disarms")
    expect(news).to_contain_text("Wick has disarmed the")
    expect(page.locator(".purse")).to_contain_text("Found:")
    press(page, re.compile("go on", re.IGNORECASE))

    press(page, "Step back")
    press(page, "Leave the maze")
    press(page, "The market")
    before, counter = purse(page), unfold(page.locator(".tale"), re.compile("^Sell$"))
    with answered(page):
        counter.get_by_text("Shield, 25 gold").first.click()
        counter.get_by_role("button", name="Sell what is ticked").click()
    expect(news).to_contain_text("Brannoch sells Shield for 25 gold.")
    assert (purse(page) - before, page.evaluate(FITS)) == (25, True)
    press(page, "Leave the market")

    press(page, "The inn")
    press(page, "Stay the night (20 gold)")
    expect(news).to_contain_text("The party finishes its night at the inn.")
