"""What is picked in a form stays picked while the choices around it come and go."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import press, unfold
from tests.visitor import act

MORPH = """async ([before, picked, after]) => {
  const { morph } = await import(new URL("morph.js", document.querySelector("[src*=page]").src));
  const [old, fresh] = [before, after].map((innerHTML) =>
    Object.assign(document.createElement("form"), { innerHTML }));
  document.body.append(old);
  const chosen = old.querySelector(`[value="${picked}"]`);
  chosen[chosen.matches("option") ? "selected" : "checked"] = true;
  morph(old, fresh);
  return [...new FormData(old).values()];
}"""


def menu(values):
    return f"<select name=who>{''.join(f'<option value={it}>{it}' for it in values)}</select>"


def shelves(values):
    groups = (f"<optgroup label={it}><option value={it}>{it}</optgroup>" for it in values)
    return f"<select name=who>{''.join(groups)}</select>"


def ticks(values):
    return "".join(f"<label><input type=checkbox name=who value={it}>{it}</label>" for it in values)


@pytest.mark.parametrize("form", [menu, shelves, ticks])
def test_a_pick_survives_others_leaving_joining_and_moving(phone, form):
    page = phone()
    for after in ("acd", "xabcd", "dcba", "ca"):
        assert page.evaluate(MORPH, [form("abcd"), "c", form(after)]) == ["c"], after


def test_loot_for_a_hero_who_leaves_goes_to_nobody_else(gm, table, phone, tolerated):
    tolerated.append("422")
    act(gm, table, action="end", ending="victory")
    gm.post(f"{table}battle/finish/")
    page = phone(gm, f"{table}stash/")
    loot = unfold(page, "Loot")
    rows = [loot.locator(f"[name=to-{row}]") for row in (1, 2)]
    loot.get_by_label("Item 1").fill("potion")
    page.keyboard.press("Tab")
    (leaver,), (stayer,) = (each.select_option(index=at) for at, each in enumerate(rows, 1))
    gm.post(f"{table}party/", action="dismiss", hero=leaver)
    expect(rows[0].locator("option:checked")).to_contain_text("(no longer there)")
    expect(rows[1]).to_have_value(stayer)
    press(page, "Hand out")
    expect(page.locator("#notice")).to_contain_text("That hero has left the party.")
    rows[0].select_option(stayer)
    press(page, "Hand out")
    expect(page.locator("#notice")).to_contain_text(": Potion.")
    expect(rows[0]).not_to_contain_text("no longer")
