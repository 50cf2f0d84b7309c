"""No page asks the database more often as the log, the party, the members or the foes grow."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from fftable.campaigns import log, membership
from tests.fftable.factories import GuestFactory, MembershipFactory, PartyMemberFactory, alek, kiera
from tests.fftable.tables import then_forgotten


def grow(table):
    for _ in range(3):
        table.place(table.seat(GuestFactory()), alek())
        table.place(table.ann, kiera())
        table.place(table.gm, kiera(), lent=True)
        elsewhere = MembershipFactory(user=table.ann.user).campaign
        PartyMemberFactory(campaign=elsewhere, hero__owner=table.ann.user)
    for number in range(50):
        log.announce(table.campaign, f"Line {number}")


def everyone(table):
    return [place.hero for place in table.campaign.party_members.all()]


def call(table):
    codes = [hero.code for hero in everyone(table)]
    check = {"stat": "skill.arcana", "dc": 15, "shown": "all", "heroes": codes}
    table.gm.post(f"{table.url}call/", action="plain", htmx=False, **check)


def fight(table):
    heroes = everyone(table)
    table.prepare(seen={"goblin": len(heroes)}, hidden={"bomb": len(heroes) // 2}, heroes=heroes)
    table.set(table.kiera.code, "initiative", 99)
    table.do(table.gm, "begin")


def televise(table):
    fight(table)
    membership.set_display(table.campaign, "screen")


def rest(table):
    table.gm.post(f"{table.url}clock/", action="rest:short", seen="day 1, 08:00", htmx=False)


def attack(table):
    return table.act(table.ann, "use:longbow", table.kiera.code, targets="goblin-1", faces="11 3")


def finish_rest(table):
    return table.gm.post(f"{table.url}clock/", action="finish", seen="day 1, 08:00")


CASES = {
    "home": (call, lambda it: it.ann.get("/")),
    "a player's table": (call, lambda it: it.ann.get(it.url)),
    "the GM's table": (call, lambda it: it.gm.get(it.url)),
    "a player's battle": (fight, lambda it: it.ann.get(it.url)),
    "the GM's battle": (fight, lambda it: it.gm.get(it.url, open="goblin-1")),
    "the log": (call, lambda it: it.log(it.ann)),
    "the display": (televise, lambda it: it.ann.get("/display/screen/")),
    "the members": (call, lambda it: it.gm.get(f"{it.url}members/")),
    "preparing": (call, lambda it: it.gm.get(f"{it.url}battle/prepare/")),
    "the builder": (call, lambda it: it.ann.post(it.kiera.builder_url(), pick="feat:ox-blooded")),
    "the sheet": (call, lambda it: it.ann.get(it.kiera.get_absolute_url())),
    "an attack": (fight, attack),
    "a secret change": (fight, lambda it: it.act(it.gm, "set:damage", "hidden-1", amount=1)),
    "a victory": (fight, lambda it: it.act(it.gm, "end", ending="victory")),
    "a rest": (rest, finish_rest),
}


def count(table, arrange, request):
    with then_forgotten():
        arrange(table)
        with CaptureQueriesContext(connection) as queries:
            assert request(table).status == 200
    return len(queries)


@pytest.mark.parametrize("case", CASES)
def test_queries_do_not_grow(table, case):
    few = count(table, *CASES[case])
    grow(table)
    assert count(table, *CASES[case]) == few
