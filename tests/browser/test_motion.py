"""Blows on the stage. The GM deals damage by hand, which needs no luck."""

from playwright.sync_api import expect

from tests.browser.battles import choose
from tests.browser.test_stage import ready_to_attack
from tests.visitor import act, sample_table

# Notes what pops, and counts the animations and the tones that are started.
WATCH = """() => {
    Object.assign(window, { popped: [], moves: 0, tones: 0 });
    new MutationObserver((changes) => {
        const added = changes.flatMap((each) => [...each.addedNodes]);
        popped.push(...added.filter((it) => it.matches?.(".pop")).map((it) => it.textContent));
    }).observe(document.body, { childList: true, subtree: true });
    const { animate } = Element.prototype, { start } = OscillatorNode.prototype;
    Element.prototype.animate = function (...given) {
        moves += 1;
        return animate.apply(this, given);
    };
    OscillatorNode.prototype.start = function (at) { tones += 1; start.call(this, at); };
}"""


def watching(phone, player, table, motion="no-preference"):
    page = phone(player, table, reduced_motion=motion)
    page.evaluate(WATCH)
    return page


def wound(gm, table, page, amount):
    act(gm, table, action="set:damage", who="goblin-1", amount=amount)
    expect(page.locator(".recent")).to_contain_text(f"takes {amount} damage")


def played(page):
    expect(page.locator(".sparks")).to_have_count(0)
    return page.evaluate("popped")


def test_only_what_happens_while_a_page_is_in_touch_is_played(phone, gm, table, player, tolerated):
    tolerated.append("ERR_INTERNET_DISCONNECTED")
    act(gm, table, action="set:damage", who="goblin-1", amount=1)
    page = watching(phone, player, table)
    wound(gm, table, page, 2)
    assert played(page) == ["2"]
    page.context.set_offline(True)
    act(gm, table, action="set:damage", who="goblin-1", amount=3)
    page.context.set_offline(False)
    expect(page.locator(".recent")).to_contain_text("takes 3 damage")
    wound(gm, table, page, 4)
    assert (played(page), page.evaluate("tones")) == (["2", "4"], 0)


def test_a_key_skips_to_the_truth(phone, gm, table, player):
    page = watching(phone, player, table)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    wound(gm, table, page, 99)
    expect(page.locator(".sparks .double")).to_have_count(1)
    page.keyboard.press("Shift")
    assert page.locator(".sparks").count() == 0
    expect(page.locator("[data-who=goblin-1].down")).not_to_have_css("opacity", "0")


def test_with_reduced_motion_the_number_shows_and_nothing_moves(phone, gm, table, player):
    page = watching(phone, player, table, "reduce")
    wound(gm, table, page, 99)
    assert (played(page), page.evaluate("moves")) == (["99"], 0)


def test_sound_stays_on_for_the_device_that_turned_it_on(phone, gm, table, player):
    page = phone(player, table)
    page.get_by_role("button", name="Sound", pressed=False).click()
    page.reload()
    expect(page.get_by_role("button", name="Sound", pressed=True)).to_be_visible()
    page.evaluate(WATCH)
    page.locator(".reel").click()
    wound(gm, table, page, 2)
    assert (played(page), page.evaluate("tones") > 0) == (["2"], True)


def test_a_guardian_appears_when_it_is_summoned(phone, gm):
    table = sample_table(gm, "ffviii")
    page = phone(ready_to_attack(gm, table, "ffviii"), table)
    form = choose(page, "GF")
    name = form.locator(".caption > b").text_content()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    if (target := form.locator("[data-aims]")).count():
        target.first.check()
    form.get_by_role("button", name="Summon").click()
    expect(page.locator(".sparks .deed")).to_have_text(name)
    page.clock.run_for(100)
    assert f"guardian-{name.lower()}.svg" in page.locator(".summoned img").get_attribute("src")
