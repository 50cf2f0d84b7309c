"""A party that keeps a monster alive gains only so much by it."""

import pytest

from rules.core.actions import ANY_TIME, GM
from rules.core.combat.battle import Foes
from rules.systems.ffviii.schema import Limit
from rules.systems.ffviii.terms import Status
from tests.rules.ffviii.battle.table import PLAYER, Table, ann
from tests.rules.ffviii.game import LIBRARY

FIRST, SECOND = "caterchipillar-1", "caterchipillar-2"


def facing(count=1, **choices):
    return Table(ann(**choices), [Foes("caterchipillar", count, known=True)])


def drawn(table, times):
    for _ in range(times):
        table.until("ann").act("draw-cast:cure", target="bob")
    return table


def test_stocking_and_casting_by_any_hero_share_three_draws():
    table = drawn(facing(), 2).act("draw:stock", target=f"{FIRST}:blizzard")
    assert table.heard == [
        "Bob draws 3 Blizzard from Caterchipillar.",
        "Caterchipillar has no magic left to draw.",
    ]


def test_a_dry_monster_gives_nothing_to_stock_or_to_cast():
    table = drawn(facing(), 3)
    reason = table.refused("draw:stock", target=f"{FIRST}:cure")
    assert reason == "No foe in sight has any magic left to draw."
    assert table.refused("draw-cast:cure", target="bob") == "Bob cannot do that now."


def test_a_failed_draw_uses_none_up():
    table = facing().act("draw:stock", 1, 9, target=f"{FIRST}:cure")
    assert table[FIRST].draws_left == 3


def test_a_boss_gives_six():
    assert Table(foes=[Foes("elvoret")])["elvoret-1"].draws_left == 6


def test_the_next_of_its_kind_is_drawn_from_once_one_is_dry():
    table = drawn(facing(2), 4)
    assert [row.effects for row in table.battle.view(PLAYER).rows[2:]] == [
        ("Drawn dry",),
        ("Holds Cure and Blizzard (2 draws)",),
    ]
    choices = table.offer("draw:stock", PLAYER).fields[0].choices
    assert [each.value for each in choices] == [f"{SECOND}:cure", f"{SECOND}:blizzard"]


def test_a_dry_monster_is_named_while_another_can_be_drawn_from():
    table = drawn(facing(), 3).do("add", monster="grat", count=1).until("ann")
    reason = table.refused("draw:stock", target=f"{FIRST}:cure")
    assert reason == "Caterchipillar has no magic left to draw."


def test_a_healing_limit_break_works_twice_in_each_battle():
    table = facing(limit="lucky-spin")
    for _ in range(2):
        table.set("ann", "hp", 1).act("limit:lucky-spin").until("ann")
    table.set("ann", "hp", 1)
    assert table.refused("limit:lucky-spin") == "Lucky Spin is spent for this battle."
    assert Table(table.settled()).offer("limit:lucky-spin").tags == ("×2",)


@pytest.mark.parametrize(
    ("effect", "uses"),
    [
        ({"do": "heal", "amount": 5, "to": "self"}, 2),
        ({"do": "status", "status": Status.REGEN, "turns": 2, "to": "self"}, 2),
        ({"do": "drain", "percent": 50}, None),
    ],
)
def test_so_does_a_home_made_one_that_heals_as_it_attacks(effect, uses):
    art = {"roll": "magic", "power": 1, "effects": (effect,)}
    assert Limit(id="own", name="Own", origin="house", text="Ours.", art=art).uses == uses


def gains(table, action, monster):
    """Whether it leaves the party with more hit points or spells, and the monster unhurt."""
    for who in ("ann", "bob"):
        table.set(who, "hp", 1)
    if table.turn != "ann":
        table.do("set:turn", "ann")
    offer = next((it for it in table.battle.actions("ann", GM) if it.key == action), None)
    if not offer or offer.closed:
        return False
    choices = [it.value for field in offer.fields for it in field.choices if not it.closed]
    stock = table["ann"].stock
    table.set(monster, "hp", 9999).act(action, **({"target": choices[0]} if choices else {}))
    more = any(count > stock.get(key, 0) for key, count in table["ann"].stock.items())
    return (more or table["ann"].hp + table["bob"].hp > 2) and not table.lost(monster)


@pytest.mark.parametrize("limit", LIBRARY.limits)
def test_no_command_goes_on_giving_while_a_monster_is_kept_alive(limit):
    kit = {key: 1 for key, it in LIBRARY.items.items() if it.kind == "consumable"}
    hero = {"guardian": "carbuncle", "limit": limit, "equipment": kit}
    table = facing(play={"stock": {"cure": 2, "curaga": 2}}, **hero).set(FIRST, "most-hp", 9999)
    start = table.set("ann", "hp", 1).battle
    gifts = {}
    for action in (it.key for it in start.actions("ann", GM) if it.group != ANY_TIME):
        table.battle = start
        gifts[action] = next((n for n in range(5) if not gains(table, action, FIRST)), "no end")
    assert {action: times for action, times in gifts.items() if times} == {
        "draw:stock": 3,
        "draw-cast:cure": 3,
        "magic:cure": 2,
        "magic:curaga": 2,
        "gf:carbuncle": 1,
        "item:potion": 1,
        "item:mega-potion": 1,
    } | ({"limit:lucky-spin": 2} if limit == "lucky-spin" else {})
