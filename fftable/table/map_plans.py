"""What a combatant could do on the map, packed small, so that a preview needs no request.

`static/js/board-plans.js` unpacks it, and works out nothing for itself.
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from fftable.table.screen import Panel
from fftable.web.ground import squares_path
from fftable.web.offers import Offer
from rules.core.actions import Action
from rules.core.combat.map_view import Destination, MapView, Range, Way
from rules.grid.squares import square_name

Packed = dict[str, object]


@dataclass(frozen=True)
class Plan(Panel):
    NAME = "map_plan"
    who: str
    packed: Packed


def plan(view: MapView, who: str, offers: Iterable[Offer], sent: Set[str]) -> Plan:
    """A range comes with its form, so there are only those of the actions that are `sent`."""
    actions = {each.action.key: each.action for each in offers if not each.action.closed}
    plans = view.plans(who)
    ways = [each for each in plans.ways if each.action in actions]
    doors = actions["door"].fields[0].choices if "door" in actions else ()
    aimed = actions.keys() & sent
    approaches = (there for each in plans.ranges for _, there in each.approaches)
    routes = chain(approaches, *(each.destinations for each in ways))
    foes = sorted({foe for there in routes for foe in there.provokes})
    packed: Packed = {
        "ways": [_way(each, ways[:at], actions[each.action], foes) for at, each in enumerate(ways)],
        "ranges": list(_ranges((each for each in plans.ranges if each.action in aimed), foes)),
        "foes": foes,
        "doors": {each.value: each.closed for each in doors},
    }
    return Plan(who, packed)


def _way(way: Way, earlier: list[Way], action: Action, foes: list[str]) -> Packed:
    """One that `extends` another, as a run does a walk, has only the squares that it adds."""
    own = {each.to for each in way.destinations}
    usual = (each for each in earlier if not each.granted and each.destinations)
    base = next((it for it in usual if own > {each.to for each in it.destinations}), None)
    known = set(base.destinations if base else ())
    return {
        "action": way.action,
        "mover": way.mover,
        "name": action.name,
        "verb": action.button,
        "note": " ".join(action.lines) if base else "",
        "granted": way.granted,
        "free": way.free,
        "extends": base.action if base else "",
        "routes": _routes((each for each in way.destinations if each not in known), foes),
    }


def _routes(destinations: Iterable[Destination], foes: list[str]) -> list[object]:
    """In groups that start alike and run the same risks. Those provoked are places in `foes`."""
    groups: dict[tuple[object, ...], list[str]] = {}
    for each in destinations:
        provoked = tuple(map(foes.index, each.provokes))
        groups.setdefault((each.path[0], provoked, each.hazards), []).append(_steps(each))
    return [(*shared, " ".join(steps)) for shared, steps in groups.items()]


def _steps(there: Destination) -> str:
    """A step is its key on a telephone's keypad, and a leap is `(x,y)`.

    The cost follows a slash, unless it is the number of steps.
    """
    steps = [
        str(5 + (x - from_x) + 3 * (y - from_y))
        if max(abs(x - from_x), abs(y - from_y)) == 1
        else f"({square_name((x, y))})"
        for (from_x, from_y), (x, y) in pairwise(there.path)
    ]
    return "".join(steps) + (f"/{there.cost}" if there.cost != len(steps) or not steps else "")


def _ranges(ranges: Iterable[Range], foes: list[str]) -> Iterator[Mapping[str, object]]:
    """Most of a hero's powers reach alike, and those share an entry."""
    alike: dict[Range, list[str]] = {}
    for each in ranges:
        alike.setdefault(replace(each, action="", size=0, spares_allies=True), []).append(
            each.action
        )
    for each, actions in alike.items():
        yield {
            "actions": actions,
            "shape": each.shape,
            "near": squares_path(set(each.squares)),
            "far": squares_path(set(each.long)),
            "approaches": {value: _routes([there], foes) for value, there in each.approaches},
        }
