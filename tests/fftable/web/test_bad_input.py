"""Each field of each kind of form in turn is left out or spoilt.

It is then refused with a reason and changes nothing, unless that field takes such a value.
"""

import re

import pytest
from django.apps import apps
from django.contrib import messages

from fftable.accounts.access import setup_path
from fftable.accounts.models import Host
from rules.core.combat.battle import Foes
from tests.fftable.factories import HeroFactory, alek, kiera
from tests.fftable.maps.drawing import hut
from tests.fftable.pages import Browser
from tests.fftable.tables import file_of, fresh, pick, then_forgotten, track, upload

MISSING, WITH_NUL, HUGE, LONG = BAD = ([], ["1\x00"], ["999999999"], ["9" * 5000])
UNSPOILT = ("token", "csrfmiddlewaretoken", "seen", "action", "who")

# By a field's name, or by its action or pick and its name.
FLAGS = {"ally", "keep", "secret", "next", "last_fact"}
OPTIONAL = FLAGS | {"hidden", "source", "element", "surge", "secrets", "setup", "ticks", "notes"}
OPTIONAL |= {"ready what", "roll label", "@name text", "personality text", "roll text", "die"}
OPTIONAL |= {"about", "met", "place", "others", "group", "reason", "harm", "speaker", "story"}
IMPROVISED = ("scene", "challenge", "trap", "shop", "rest", "battle", "treasure", "dungeon")
OPTIONAL |= {f"{each} backdrop" for each in IMPROVISED}
FREE_TEXT = FLAGS | {"name", "title", "label", "what", "notes", "text", "opponent", "about"}
FREE_TEXT |= {"reason", "harm", "speaker", "story"}
NUMBERS_IN_TEXT = {"@level text", "roll text"}
TAKES_5000 = FLAGS | {"notes"}


def filled_in(form):
    """Values that the form would mostly accept, so that the spoilt one is reached."""
    firsts = {name: choices[:1] for name, choices in form.choices.items()}
    typed = {name: values if any(values) else ["1"] for name, values in form.values.items()}
    kept = {name: form.values[name] for name in ("who", "seen") if name in form.values}
    pressed = [each for each in form.buttons if each[0] != "real"][:1]
    values = firsts | typed | kept | {name: [value] for name, value in pressed}
    return {name: it for name, it in values.items() if name != "real"}


def stored():
    models = (it for it in apps.get_models() if it.__module__.startswith("fftable."))
    kept = (it for it in models if it.__name__ not in ("Count", "Simulation", "Forecast"))
    return [list(each.objects.order_by("pk").values_list()) for each in kept]


def is_accepted(browser, url, values, before):
    with then_forgotten():
        page = browser.post(url, htmx=False, **values)
        notices = messages.get_messages(page.response.wsgi_request)
        explained = any(each.level == messages.ERROR for each in notices) or any(
            each in page.html for each in ('toast refused">', "errorlist", "finding problem")
        )
        if page.status in (200, 302) and not explained:
            return True
        assert (page.status in (200, 302, 409, 422), explained) == (True, True), (url, values)
        assert stored() == before, (url, values)
        return False


def should_take(values, name, bad):
    purpose = "".join(values.get("action") or values.get("pick") or ())
    keys = {re.sub(r"^d\d+:.*", "die", name), f"{purpose} {name}"}
    if bad == HUGE:
        return bool(keys & FREE_TEXT and not keys & NUMBERS_IN_TEXT)
    return bool(keys & (OPTIONAL if bad == MISSING else TAKES_5000))


def spoil(browser, url, values, names):
    before = stored()

    def takes(**changes):
        return is_accepted(browser, url, values | changes, before)

    is_sound = takes()
    for name in names:
        assert not takes(**{name: WITH_NUL}) or takes(**{name: ["1"]}), (url, name)
        for bad in (MISSING, HUGE, LONG):
            taken, expected = takes(**{name: bad}), should_take(values, name, bad)
            assert taken == expected if is_sound else taken <= expected, (url, values, name, bad)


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
    spoil(table.gm, f"{url}roll/", {"stat": "skill.arcana"}, ["stat"])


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
    spoil(table.bob, form.url, form.values, ["action"])


def test_the_form_that_prepares_a_battle(table):
    heroes = {"heroes": table.kiera.code}
    for start in ({"plan": table.plan().code}, {"ready": "the-toll-bridge"}):
        spoil(table.gm, f"{table.url}battle/prepare/", heroes | start, [*heroes, *start])
    spoil(table.gm, f"{table.url}battle/prepare/", {"make": "the-toll-bridge"}, ["make"])


def test_the_forms_of_the_encounter_builder(table):
    url = table.plan(Foes("goblin", 2)).get_absolute_url()
    spoil_forms(table.gm, table.gm.get(url), "/plan/")


def test_the_forms_of_the_map_editor(table):
    url = table.gm.post(hut(table), action="encounter").leads_to
    for sent in (
        {"action": "draw", "tool": "monster", "monster": "goblin", "points": "250,450"},
        {"action": "resize", "width": "8", "height": "8", "anchor": "all round"},
        {"action": "align", "across": "6", "left": "0", "top": "0"},
    ):
        spoil(table.gm, url, sent, list(sent)[1:])


def test_the_forms_of_a_battle(battle):
    battle.place(battle.ann, alek())
    page = battle.gm.get(battle.url, open="goblin-1")
    spoil_forms(battle.gm, page, "battle/")
    attack = page.form(action="use:longbow")
    spoil(battle.gm, attack.url, filled_in(attack), ["seen", "action", "who"])


def test_every_verb_of_the_builder(cid):
    hero = HeroFactory(owner=cid.user, like=kiera())
    for code in ("@name", "@level", "roll", "personality"):
        spoil(
            cid,
            hero.builder_url("race"),
            {"pick": code, "text": {"@level": "4", "roll": ""}.get(code, "Kiera")},
            ["text"],
        )
    before = fresh(hero).choices
    verbs = "race: class: bonus: method: score:str: increase: increase:4: skill:"
    for verb in f"{verbs} power: buy: sell: enchant-1:0: alignment: @".split():
        for bad in ("?\x00", "9" * 5000):
            assert pick(cid, hero, verb + bad, htmx=False).status == 422, verb
    assert fresh(hero).choices == before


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


@pytest.mark.parametrize(("roll", "cause"), [("1d999999", "1,000 sides"), ("1/0", "zero")])
def test_a_roll_that_cannot_be_made_says_why(table, roll, cause):
    page = table.ann.post(f"{table.url}roll/", expression=roll)
    assert (page.status, cause in page) == (422, True)
    assert cause in table.ann.get(f"{table.url}odds/", expression=roll)


def test_a_huge_total_is_exact(table):
    page = table.ann.post(f"{table.url}roll/", expression="999999999*999999999*999999999")
    assert str(999_999_999**3) in page


def test_a_number_pushed_past_what_a_hero_can_hold_never_breaks_the_sheet(cid):
    upload(cid, file_of(kiera(), play={"wounds": 999_999_999}))
    hero = cid.user.heroes.get()
    assert track(cid, hero, "damage", amount=9999).status == 422
    assert fresh(hero).play["wounds"] == 999_999_999
    assert cid.get(hero.get_absolute_url()).status == 200


def test_a_number_pushed_past_what_a_hero_can_hold_never_breaks_the_table(table):
    table.kiera.play = {"action_points": 999_999_999, "encounters": 999_999_999}
    table.kiera.save()
    table.prepare(seen={"goblin": 1})
    table.do(table.gm, "begin")
    assert table.act(table.gm, "end", ending="victory").status == 422
    assert fresh(table.kiera).play["encounters"] == 999_999_999
