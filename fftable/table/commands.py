"""A combatant's turn as a menu of commands, and the attack that it last used."""

from dataclasses import dataclass, replace

from django.http import HttpRequest

from fftable.table.screen import Fold, Panel, Screen
from fftable.web.offers import Offer
from rules.art.icons import icon_for
from rules.core.actions import (
    ANY_TIME,
    ATTACK_MENU,
    ITEM_MENU,
    MORE_MENU,
    MOVE_MENU,
    ONWARD,
    Action,
    Command,
)
from rules.core.combat.battle import Battle, Row, View
from rules.core.combat.map_view import MapView

_FIRST, _LAST = ("React", "Limit", ATTACK_MENU), (ITEM_MENU, MOVE_MENU, MORE_MENU, "Other")
_ICONS = {
    "React": "guard",
    "Powers": "magic",
    "GF": "summon",
    "Other": "more",
    "Overdrive": "limit",
}
# On a map, every move changes each attack's odds against each foe.
_CROWD = 10
_SESSION_KEY, _MOST_REMEMBERED = "last-used", 50


@dataclass(frozen=True)
class Submenu:
    """One command. Without a `fold` its forms come whole, so an attack waits only in a crowd."""

    name: str
    icon: str
    fold: Fold | None
    offers: list[Offer]
    closed: bool
    open: bool


@dataclass(frozen=True)
class Turn(Panel):
    """What a combatant can do now, for whoever controls it.

    `again` is what it last aimed at someone. `playable` is whether the app can play it for the GM.
    """

    NAME = "battle_turn"
    row: Row
    again: Action | None
    menus: list[Submenu]
    onward: list[Offer]
    playable: bool

    @property
    def sent(self) -> set[str]:
        """The keys of the actions whose forms it holds."""
        return {each.action.key for menu in self.menus for each in menu.offers}


def turn(view: View, row: Row, offers: list[Offer], screen: Screen, *, may_play: bool) -> Turn:
    listed = [each for each in offers if each.action.group not in (ANY_TIME, ONWARD)]
    onward = [each for each in offers if each.action.group == ONWARD]
    if row.acting and not row.hero and len(onward) == 1:
        listed = [replace(each, may_end_turn=True) for each in listed]
    usable = (each.action for each in listed if not each.action.closed)
    again = next((each for each in usable if each.key == screen.last_used.get(row.id)), None)
    by_name: dict[str, list[Offer]] = {}
    for each in listed:
        by_name.setdefault(each.action.menu or each.action.group, []).append(each)
    names = sorted(by_name, key=_position)
    contested = len({each.hero for each in view.rows if not each.down}) > 1
    at_hand = {*_FIRST, *([again.menu or again.group] if again else ())}
    if _is_crowded(view, row):
        at_hand.remove(ATTACK_MENU)
    return Turn(
        row=row,
        again=again,
        menus=[
            _menu(name, by_name[name], screen, whole=name in at_hand, alone=len(names) == 1)
            for name in names
        ],
        onward=onward,
        playable=may_play and contested and bool(names) and (row.acting or row.poised),
    )


def _is_crowded(view: View, row: Row) -> bool:
    foes = sum(each.hero != row.hero and not each.down for each in view.rows)
    return isinstance(view, MapView) and foes >= _CROWD


def _position(name: str) -> int:
    if name in _FIRST:
        return _FIRST.index(name) - len(_FIRST)
    return _LAST.index(name) + 1 if name in _LAST else 0


def _menu(name: str, offers: list[Offer], screen: Screen, *, whole: bool, alone: bool) -> Submenu:
    drafted = any(each.open for each in offers)
    fold = None if whole or alone else screen.fold(f"{offers[0].who} {name}")
    if fold and drafted:
        fold = replace(fold, wanted=True)
    return Submenu(
        name=name,
        icon=_ICONS.get(name) or icon_for(name) or "skill",
        fold=fold,
        offers=[] if fold and not fold.wanted else offers,
        closed=all(each.action.closed for each in offers),
        open=drafted or alone,
    )


def last_used(request: HttpRequest) -> dict[str, str]:
    """The key of an action, by who took it from this browser."""
    return dict(request.session.get(_SESSION_KEY, ()))


def remember(request: HttpRequest, command: Command, battle: Battle) -> None:
    """Only what was aimed at the other side is worth a place at the top of the menu."""
    known = last_used(request)
    if not command.values or known.get(command.who) == command.action:
        return
    sides = {row.id: row.hero for row in battle.view(command.by).rows}
    side = sides.get(command.who)
    # On a map a target may come after the way of reaching it, as in `charge:goblin-1`.
    if any(sides.get(value.rpartition(":")[2], side) != side for _, value in command.values):
        known.pop(command.who, None)
        latest = [*known.items(), (command.who, command.action)]
        request.session[_SESSION_KEY] = latest[-_MOST_REMEMBERED:]
