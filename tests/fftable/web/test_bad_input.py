"""Each field of each kind of form in turn is left out or spoilt. None may give a server error."""

import pytest

from fftable.accounts.access import setup_path
from fftable.accounts.models import Host
from rules.core.combat.battle import Foes
from tests.fftable.factories import HeroFactory, alek, kiera
from tests.fftable.pages import Browser
from tests.fftable.tables import file_of, fresh, pick, then_forgotten, track, upload

BAD = ([], ["1\x00"], ["999999999"], ["9" * 5000])
UNSPOILT = ("token", "csrfmiddlewaretoken", "seen", "action", "who")


def filled_in(form):
    """Values that the form would mostly accept, so that the spoilt one is reached."""
    firsts = {name: choices[:1] for name, choices in form.choices.items()}
    typed = {name: values if any(values) else ["1"] for name, values in form.values.items()}
    kept = {name: form.values[name] for name in ("who", "seen", "faces") if name in form.values}
    return firsts | typed | kept | {name: [value] for name, value in form.buttons[:1]}


def spoil(browser, url, values, names):
    for name in names:
        for bad in BAD:
            with then_forgotten():
                page = browser.post(url, htmx=False, **values | {name: bad})
            assert page.status < 500, (url, name, bad)


def spoil_forms(browser, page, to=""):
    kinds = {}
    for form in page.forms_with(to):
        values = filled_in(form)
        if form.method == "post" and "sign-out" not in form.url:
            kinds.setdefault((form.url, *sorted(values)), values)
    assert kinds
    for (url, *_), values in kinds.items():
        spoil(browser, url, values, [name for name in values if name not in UNSPOILT])


def test_the_forms_of_the_first_page(cid):
    spoil_forms(cid, cid.get("/"))


def test_the_forms_of_accounts(cid, table):
    Host.objects.create(accounts_open=True)
    spoil_forms(cid, cid.get("/account/"))
    spoil_forms(cid, cid.get("/account/password/"))
    for each in (cid, table.ann):
        spoil_forms(each, each.get("/account/delete/"))
    for url in (setup_path(), "/sign-up/", "/sign-in/", f"/join/{table.campaign.invitation}/"):
        browser = Browser()
        spoil_forms(browser, browser.get(url))


def test_the_forms_of_the_sheet(table):
    url = table.alek.get_absolute_url()
    spoil_forms(table.gm, table.gm.get(url))
    spoil(table.gm, f"{url}roll/", {"stat": "skill.arcana"}, ["stat", "faces"])


def test_the_forms_of_the_table(table):
    HeroFactory(owner=table.gm.user, like=kiera())
    spoil_forms(table.gm, table.gm.get(table.url))
    spoil(table.ann, f"{table.url}claim/", {}, ["hero"])


def test_the_forms_of_the_members_page(table):
    spoil_forms(table.gm, table.gm.get(f"{table.url}members/"))


def test_the_form_that_answers_a_check(table):
    call = {"stat": "skill.arcana", "dc": 15, "shown": "all", "heroes": table.alek.code}
    table.gm.post(f"{table.url}call/", action="plain", **call)
    form = table.bob.get(table.url).form("answer/")
    spoil(table.bob, form.url, form.values, ["action", "who", "faces"])


def test_the_form_that_prepares_a_battle(table):
    values = {"heroes": table.kiera.code, "plan": table.plan().code, "ready": ""}
    spoil(table.gm, f"{table.url}battle/prepare/", values, [*values, "make"])


def test_the_forms_of_the_encounter_builder(table):
    url = table.plan(Foes("goblin", 2)).get_absolute_url()
    spoil_forms(table.gm, table.gm.get(url), "/plan/")


def test_the_forms_of_a_battle(battle):
    battle.place(battle.ann, alek())
    page = battle.gm.get(battle.url, open="goblin-1")
    spoil_forms(battle.gm, page, "battle/")
    attack = page.form(action="use:longbow")
    spoil(battle.gm, attack.url, filled_in(attack), UNSPOILT)


def test_every_verb_of_the_builder(cid):
    hero = HeroFactory(owner=cid.user, like=kiera())
    for code in ("@name", "@level", "roll", "personality"):
        spoil(cid, hero.builder_url("race"), {"pick": code}, ["text"])
    verbs = "race: class: bonus: method: score:str: increase: increase:4: clear-increases: skill:"
    for verb in f"{verbs} drop-feat: power: buy: sell: enchant-1:0: alignment: @".split():
        for bad in ("\x00", "9" * 5000):
            assert pick(cid, hero, verb + bad, htmx=False).status < 500


def test_every_query(battle):
    attack = {"action": "use:longbow", "who": battle.kiera.code, "targets": "goblin-1"}
    queries = {
        battle.url: attack | {"ticks": "cover", "open": "goblin-1", "as": ""},
        f"{battle.url}log/": {"page": 1},
        f"{battle.url}odds/": {"expression": "1d20"},
        battle.kiera.get_absolute_url(): {"action": "gm:adjust", "value": 1},
        f"{battle.kiera.builder_url('race')}preview/": {"pick": "race:hume"},
        "/rules/ffd20/races/": {"q": "elezen", "origin": "house"},
        "/sign-in/": {"next": "/"},
    }
    for url, query in queries.items():
        for name in query:
            for bad in BAD:
                assert battle.gm.get(url, **query | {name: bad}).status == 200, (url, name, bad)


@pytest.mark.parametrize("url", ["/table/%00/", "/heroes/%00/", "/join/%00/", "/rules/ffd20/%00/"])
def test_a_nul_in_an_address_is_not_found(cid, url):
    assert cid.get(url).status == 404


@pytest.mark.parametrize("roll", ["999999999*999999999*999999999*999999999", "1d999999", "1/0"])
def test_rolls_with_extreme_totals(table, roll):
    assert table.ann.post(f"{table.url}roll/", expression=roll).status < 500
    assert table.ann.get(f"{table.url}odds/", expression=roll).status == 200


def test_a_number_pushed_past_what_a_hero_can_hold_never_breaks_the_sheet(cid):
    upload(cid, file_of(kiera(), play={"wounds": 999_999_999}))
    hero = cid.user.heroes.get()
    assert track(cid, hero, "damage", amount=9999).status < 500
    assert cid.get(hero.get_absolute_url()).status == 200


def test_a_number_pushed_past_what_a_hero_can_hold_never_breaks_the_table(table):
    table.kiera.play = {"action_points": 999_999_999, "encounters": 999_999_999}
    table.kiera.save()
    table.prepare(seen={"goblin": 1})
    table.do(table.gm, "begin")
    assert table.act(table.gm, "end", ending="victory").status < 500
    assert fresh(table.kiera).sheet
