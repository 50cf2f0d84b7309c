"""Every address against every role, by GET and by POST."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from fftable.accounts.access import setup_secret
from fftable.campaigns import membership
from rules.grid.files import map_document
from tests.fftable.factories import AccountFactory, MembershipFactory
from tests.fftable.pages import Browser
from tests.fftable.tables import then_forgotten
from tests.fftable.workshop import writing
from tests.rules.adventures.making import END
from tests.rules.grid.samples import drawn

SIGNED_IN = {"stranger", "other guest", "removed", "player", "owner", "gm"}
EVERYONE = SIGNED_IN | {"anonymous"}
MEMBERS = {"player", "owner", "gm"}
KEEPERS = {"owner", "gm"}
SIGN_IN = "to the sign-in page"
# A POST carries a token and nothing else, so most forms are let in and then refused with a reason.
OK, ONWARD, REFUSED, STALE, FORBIDDEN, WRONG_METHOD = 200, 302, 422, 409, 403, 405


def to(roles, get, post, others=(404, 404)):
    return {role: (get, post) if role in roles else others for role in EVERYONE}


def signed_in(get, post):
    return to(SIGNED_IN, get, post, others=(get if get == WRONG_METHOD else SIGN_IN, SIGN_IN))


def gm_only(get, post):
    return to(MEMBERS, FORBIDDEN, FORBIDDEN) | {"gm": (get, post)}


def led(post):
    """For the GM, unless that is the app."""
    return to(MEMBERS, WRONG_METHOD, FORBIDDEN) | {"gm": (WRONG_METHOD, post)}


GM_UPLOADS = to(MEMBERS, WRONG_METHOD, FORBIDDEN, others=(WRONG_METHOD, 404))
GM_READS = to(MEMBERS, FORBIDDEN, WRONG_METHOD, others=(404, WRONG_METHOD)) | {
    "gm": (OK, WRONG_METHOD)
}
EXPECTED = {
    "healthz": to(EVERYONE, OK, OK),
    "arrived": to(EVERYONE, WRONG_METHOD, OK),
    "rules": to(EVERYONE, ONWARD, WRONG_METHOD),
    "reference": to(EVERYONE, OK, WRONG_METHOD),
    "glossary": to(EVERYONE, OK, WRONG_METHOD),
    "summons": to(EVERYONE, OK, WRONG_METHOD),
    "home": to(EVERYONE, OK, WRONG_METHOD),
    "game": to(EVERYONE, OK, WRONG_METHOD),
    "setup": to((), None, None),
    "sign-in": to(EVERYONE, OK, OK),
    "sign-out": to(EVERYONE, WRONG_METHOD, ONWARD),
    "sign-up": to({"stranger", "gm"}, ONWARD, ONWARD, others=(FORBIDDEN, FORBIDDEN)),
    "account": signed_in(OK, REFUSED),
    "change-password": signed_in(FORBIDDEN, FORBIDDEN)
    | dict.fromkeys(("stranger", "gm"), (OK, REFUSED)),
    "set-password": signed_in(OK, REFUSED) | dict.fromkeys(("stranger", "gm"), (ONWARD, ONWARD)),
    "delete-account": signed_in(OK, REFUSED),
    "open-accounts": signed_in(WRONG_METHOD, FORBIDDEN),
    "new-hero": signed_in(WRONG_METHOD, ONWARD),
    "import-hero": signed_in(WRONG_METHOD, ONWARD),
    "new-campaign": signed_in(WRONG_METHOD, ONWARD),
    "sample": signed_in(WRONG_METHOD, ONWARD),
    "join": to(MEMBERS, ONWARD, ONWARD, others=(OK, ONWARD)) | {"anonymous": (OK, REFUSED)},
    "rejoin": to(EVERYONE, OK, ONWARD) | {"player": (ONWARD, ONWARD), "gm": (OK, REFUSED)},
    "seat-request": gm_only(OK, REFUSED),
    "sheet": to(KEEPERS, OK, WRONG_METHOD),
    "track": to(KEEPERS, WRONG_METHOD, REFUSED),
    "roll-stat": to(KEEPERS, WRONG_METHOD, REFUSED),
    "builder": to(KEEPERS, OK, REFUSED),
    "look": to(KEEPERS, OK, ONWARD),
    "hero-figure": to(EVERYONE, OK, WRONG_METHOD),
    "tinted-figure": to(EVERYONE, OK, WRONG_METHOD),
    "corridor": to(EVERYONE, OK, WRONG_METHOD),
    "maze-pieces": to(EVERYONE, OK, WRONG_METHOD),
    "preview": to(KEEPERS, OK, WRONG_METHOD),
    "portrait": to(KEEPERS, WRONG_METHOD, ONWARD),
    "picture": to(EVERYONE, 404, WRONG_METHOD),
    "display-picture": to(EVERYONE, 404, WRONG_METHOD),
    "pictures": gm_only(OK, REFUSED),
    "journal-picture": to(MEMBERS, WRONG_METHOD, REFUSED, others=(WRONG_METHOD, 404)),
    "monster-picture": GM_UPLOADS | {"gm": (WRONG_METHOD, REFUSED)},
    "upload-backdrop": GM_UPLOADS | {"gm": (WRONG_METHOD, ONWARD)},
    "duplicate": to(KEEPERS, WRONG_METHOD, ONWARD),
    "export": to(KEEPERS, OK, WRONG_METHOD),
    "delete-hero": to({"owner"}, OK, ONWARD) | {"gm": (FORBIDDEN, FORBIDDEN)},
    "recently-deleted": signed_in(OK, ONWARD),
    "delete-campaign": gm_only(OK, ONWARD),
    "delete-plan": gm_only(WRONG_METHOD, ONWARD),
    "export-campaign": gm_only(OK, WRONG_METHOD),
    "delete-entry": gm_only(WRONG_METHOD, REFUSED),
    "move-campaign": gm_only(OK, WRONG_METHOD),
    "import-campaign": signed_in(WRONG_METHOD, ONWARD),
    "seats": to(MEMBERS, OK, REFUSED),
    "table": to(MEMBERS, OK, OK),
    "ticket": to(MEMBERS, OK, OK),
    "log": to(MEMBERS, OK, OK),
    "session": gm_only(WRONG_METHOD, STALE),
    "display": to(EVERYONE, OK, WRONG_METHOD),
    "display-ticket": to(EVERYONE, OK, WRONG_METHOD),
    "show-invitation": gm_only(WRONG_METHOD, REFUSED),
    "journal": to(MEMBERS, OK, OK),
    "new-note": to(MEMBERS, OK, REFUSED),
    "note": to(MEMBERS, OK, WRONG_METHOD, others=(404, WRONG_METHOD)),
    "note-history": to(MEMBERS, OK, WRONG_METHOD, others=(404, WRONG_METHOD)),
    "note-revision": to(MEMBERS, OK, ONWARD),
    "delete-note": to(MEMBERS, WRONG_METHOD, ONWARD),
    "bestiary": to(MEMBERS, OK, WRONG_METHOD, others=(404, WRONG_METHOD)),
    "edit-note": to(MEMBERS, OK, REFUSED),
    "wares": to(MEMBERS, FORBIDDEN, WRONG_METHOD, others=(404, WRONG_METHOD))
    | {"gm": (OK, WRONG_METHOD)},
    "stash": to(MEMBERS, OK, REFUSED),
    "odds": to(MEMBERS, OK, OK),
    "chat": to(MEMBERS, WRONG_METHOD, REFUSED),
    "whisper": to(MEMBERS, WRONG_METHOD, REFUSED),
    "hints": to(MEMBERS, WRONG_METHOD, REFUSED),
    "lend": to(MEMBERS, WRONG_METHOD, REFUSED),
    "mark-ally": gm_only(WRONG_METHOD, REFUSED),
    "import-ally": gm_only(WRONG_METHOD, REFUSED),
    "roll": to(MEMBERS, WRONG_METHOD, REFUSED),
    "answer": to(MEMBERS, WRONG_METHOD, REFUSED),
    "party": to(MEMBERS, WRONG_METHOD, REFUSED),
    "claim": to(MEMBERS, WRONG_METHOD, REFUSED),
    "build-here": to(MEMBERS, WRONG_METHOD, ONWARD),
    "leave": to(MEMBERS, OK, ONWARD),
    "act": to(MEMBERS, WRONG_METHOD, STALE),
    "clock": gm_only(WRONG_METHOD, STALE),
    "call": gm_only(WRONG_METHOD, REFUSED),
    "consent": gm_only(WRONG_METHOD, REFUSED),
    "reward": gm_only(WRONG_METHOD, REFUSED),
    "hand-out": gm_only(WRONG_METHOD, REFUSED),
    "take-back": gm_only(WRONG_METHOD, REFUSED),
    "consequence": gm_only(WRONG_METHOD, REFUSED),
    "general-store": gm_only(WRONG_METHOD, REFUSED),
    "remember": to(MEMBERS, WRONG_METHOD, REFUSED),
    "story": to(MEMBERS, OK, REFUSED),
    "person": gm_only(OK, ONWARD),
    "person-picture": gm_only(ONWARD, ONWARD),
    "house-rules": to(MEMBERS, OK, FORBIDDEN) | {"gm": (OK, REFUSED)},
    "workshop": gm_only(OK, REFUSED),
    "new-entry": gm_only(OK, OK),
    "edit-entry": gm_only(404, 404),
    "new-adventure": GM_UPLOADS | {"gm": (WRONG_METHOD, ONWARD)},
    "adventure": gm_only(OK, ONWARD),
    "read-adventure": GM_READS,
    "adventure-forecast": GM_READS,
    "adventure-odds": GM_READS,
    "preview-step": GM_READS,
    "edit-adventure": gm_only(OK, STALE),
    "new-person": gm_only(OK, STALE),
    "edit-person": gm_only(404, STALE),
    "edit-step": gm_only(OK, STALE),
    "scene-picture": GM_UPLOADS | {"gm": (WRONG_METHOD, REFUSED)},
    "export-pack": gm_only(OK, OK),
    "import-pack": gm_only(ONWARD, REFUSED),
    "table-reference": to(MEMBERS, OK, OK),
    "members": gm_only(OK, REFUSED),
    "backdrop": gm_only(ONWARD, ONWARD),
    "prepare": gm_only(OK, REFUSED),
    "plan": gm_only(OK, REFUSED),
    "maps": gm_only(OK, REFUSED),
    "choose-map": gm_only(OK, REFUSED),
    "map": gm_only(OK, REFUSED),
    "map-file": gm_only(OK, OK),
    "delete-map": gm_only(WRONG_METHOD, ONWARD),
    "forecast": gm_only(ONWARD, ONWARD),
    "suggestion": gm_only(ONWARD, ONWARD),
    "sample-battle": gm_only(OK, OK),
    "play": led(STALE),
    "carry-on": to(MEMBERS, WRONG_METHOD, STALE),
    "go-on-without": to(MEMBERS, WRONG_METHOD, STALE),
    "give-up": to(MEMBERS, WRONG_METHOD, STALE),
    "level-up": to(MEMBERS, WRONG_METHOD, REFUSED),
    "adventures": to(MEMBERS, FORBIDDEN, WRONG_METHOD, others=(404, WRONG_METHOD))
    | {"gm": (OK, WRONG_METHOD)},
    "start-adventure": led(REFUSED),
    "put-away": led(STALE),
    "play-step": to(MEMBERS, WRONG_METHOD, STALE),
    "step-without": to(MEMBERS, WRONG_METHOD, STALE),
    "undo-step": led(STALE),
    "improvise": gm_only(WRONG_METHOD, REFUSED),
    "play-adventure": signed_in(WRONG_METHOD, ONWARD),
    "run-adventure": signed_in(WRONG_METHOD, ONWARD),
    "autoplay": gm_only(WRONG_METHOD, REFUSED),
    "move-on": gm_only(WRONG_METHOD, ONWARD),
    "undo": led(STALE),
    "point": to(MEMBERS, WRONG_METHOD, STALE),
    "map-picture": to(EVERYONE, 404, WRONG_METHOD),
    "display-map-picture": to(EVERYONE, 404, WRONG_METHOD),
    "bring-in": gm_only(WRONG_METHOD, STALE),
    "finish": led(STALE),
}


def routes(patterns, prefix="/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield each.name, prefix + str(each.pattern)


ROUTES = list(routes(get_resolver().url_patterns))
# With every part but the secret filled in.
SECRET_LINKS = [re.sub(r"<slug:(?!secret)\w+>", "x", it) for _, it in ROUTES if ":secret>" in it]


@pytest.fixture
def roles(table, cid):
    AccountFactory(is_superuser=True)
    removed = Browser(MembershipFactory(campaign=table.campaign).user)
    membership.remove(table.seat_of(removed))
    return {
        "anonymous": Browser(),
        "stranger": cid,
        "other guest": Browser(MembershipFactory().user),
        "removed": removed,
        "player": table.bob,
        "owner": table.ann,
        "gm": table.gm,
    }


def address(table, route):
    seat = table.seat_of(table.bob)
    membership.issue_rejoin(seat)
    secrets = {"setup": setup_secret(), "join": table.campaign.invitation, "rejoin": seat.rejoin}
    values = {
        "code": table.kiera.code if route.startswith("/heroes/") else table.campaign.code,
        "secret": secrets.get(route.split("/")[1]),
        "key": table.plan().code if "/plan/" in route else "race",
        "system": "ffd20",
        "kind": "races",
        "table": "skill",
        "entry": "home-lore",
        "size": "small",
        "parts": table.kiera.sheet.figure.layers,
        "tint": "red",
        "drawing": "goblin",
        "name": "maze-brick",
        "look": "brick",
    }
    if route.startswith("/display/"):
        values["secret"] = "screen"
        membership.set_display(table.campaign, "screen")
    if "/maps/<" in route:
        values["key"] = table.campaign.maps.create(name="Yard", map=map_document(drawn("."))).code
    if "/people/" in route:
        values["key"] = table.campaign.people.create(name="Marta", face="bomb").key
    if "/workshop/adventures/<" in route:
        values |= {"entry": writing.stored(table.campaign, END).key, "key": "end"}
    if "/journal/" in route:
        note = table.campaign.notes.create(title="Clues", shared=True)
        earlier = note.revisions.create(shared=True, edited=note.edited, replaced=note.edited)
        values |= {"key": note.code, "version": earlier.code}
    return re.sub(r"<\w+:(\w+)>", lambda found: values[found[1]], route)


def answers(browser, url):
    cookies = {name: each.value for name, each in browser.client.cookies.items()}
    with then_forgotten():
        pages = browser.get(url), browser.post(url, htmx=False)
    browser.client.cookies.clear()
    browser.client.cookies.load(cookies)
    return tuple(SIGN_IN if "/sign-in/" in (it.leads_to or "") else it.status for it in pages)


@pytest.mark.parametrize(("name", "route"), ROUTES, ids=[route for _, route in ROUTES])
def test_each_role_gets_what_is_expected(table, roles, name, route):
    url = address(table, route)
    assert {role: answers(browser, url) for role, browser in roles.items()} == EXPECTED[name]


def test_no_expectation_is_for_an_address_that_is_gone():
    assert set(EXPECTED) == {name for name, _ in ROUTES}


def test_a_stranger_cannot_tell_a_table_from_no_table(table, cid):
    assert cid.get(table.url).html == cid.get("/table/000000000000/").html


def test_the_gm_of_another_table_is_a_stranger_here(table):
    other = Browser(MembershipFactory(user=AccountFactory(), is_gm=True).user)
    assert other.get(table.url).status == 404
    assert other.get(table.kiera.get_absolute_url()).status == 404


def test_a_gm_cannot_open_a_players_hero_who_has_left_the_table(table):
    table.ann.post(f"{table.url}party/", action="dismiss", hero=table.kiera.code)
    assert table.gm.get(table.kiera.get_absolute_url()).status == 404


def test_a_form_from_another_site_is_refused(table):
    browser = Browser(table.ann.user, csrf=True)
    assert browser.post(f"{table.url}chat/", text="Kupo").status == 403
    assert browser.send(browser.get(table.url).form("chat/"), text="Kupo").status == 200
