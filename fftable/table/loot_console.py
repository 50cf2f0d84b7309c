"""What can be done with a shut chest in a maze and with finds, by the fittest hero first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from fftable.table.screen import Fold, Screen
from fftable.web.offers import Offer
from rules.adventures import gear
from rules.adventures.lots import FindView, MazeChestView
from rules.adventures.maze import attempts, chests, finds
from rules.adventures.maze.views import MazeView
from rules.adventures.moment import Moment
from rules.adventures.views import RunView
from rules.art import Figure
from rules.art.icons import icon_for
from rules.core.actions import Action, Field, Viewer

# These have places of their own in the window.
PLACED = (
    chests.INSPECT, chests.DIVINE, chests.DISARM, chests.OPEN, chests.LEAVE,
    *(each for each in finds.KEYS if each != finds.UNCURSE),
)  # fmt: skip


@dataclass(frozen=True)
class Move:
    """One tap. It sends its `values`, and whatever is chosen from its `menu`."""

    offer: Offer
    label: str
    figure: Figure | None = None
    note: str = ""
    odds: str = ""
    values: tuple[tuple[str, str], ...] = ()
    menu: Field | None = None


@dataclass(frozen=True)
class ShutChest:
    """`moves` are for the fittest of the viewer's heroes, and `others` for the rest.

    Those are sent only when their `fold` is opened, and without any there is none.
    """

    view: MazeChestView
    moves: list[Move]
    others: list[Move]
    fold: Fold | None


@dataclass(frozen=True)
class FindRow:
    """`takers` are heroes' ids, names and gains, any of whom may do the `taking`."""

    view: FindView
    icon: str
    note: str
    moves: list[Move]
    taking: Action | None
    takers: list[tuple[str, str, int]]


def chest_of(view: RunView) -> MazeChestView | None:
    """Not while monsters stand in the way."""
    return view.body.chest if isinstance(view.body, MazeView) and not view.body.sight.foes else None


def _move(at: Moment, screen: Screen, hero: str, action: Action, label: str) -> Move:
    (offer,) = screen.offers([action], hero)
    return Move(offer, label, at.sheet(hero).figure if hero else None)


def _by_magic(at: Moment, screen: Screen, hero: str, action: Action) -> Iterator[Move]:
    for each in (it for it in action.fields[-1].choices if not it.closed):
        move = _move(at, screen, hero, action, f"{at.party.name(hero)}: {each.label}")
        yield replace(move, note=each.note, odds="Sure", values=(("means", each.value),))


def _at_a_chest(at: Moment, screen: Screen, hero: str, action: Action) -> Iterator[Move]:
    if action.key == chests.DIVINE:
        yield from _by_magic(at, screen, hero, action)
        return
    deed = {chests.INSPECT: "inspects it", chests.DISARM: "disarms"}.get(action.key)
    label = f"{at.party.name(hero)} {deed or action.name.replace('Open', 'opens')}"
    move = _move(at, screen, hero, action, label)
    menu = next(iter(move.offer.action.fields), None)
    yield replace(move, note=" ".join(action.lines), odds="".join(action.tags), menu=menu)


def shut_chest(at: Moment, view: RunView, viewer: Viewer, screen: Screen) -> ShutChest | None:
    if not (chest := chest_of(view)) or chest.open:
        return None
    own = {
        hero: {each.key: each for each in chests.actions(at, hero, viewer)}
        for hero in at.standing
        if viewer.gm or hero in viewer.heroes
    }
    moves, others = list[Move](), list[Move]()
    for key in chests.in_order(at):
        able = (hero for hero in chests.best_at(at, key) if key in own.get(hero, ()))
        found = [move for hero in able for move in _at_a_chest(at, screen, hero, own[hero][key])]
        moves, others = [*moves, *found[:1]], [*others, *found[1:]]
    fold = screen.fold("chest-others")
    return ShutChest(chest, moves, others * fold.wanted, fold if others else None)


def _open_to(action: Action | None, find: FindView) -> bool:
    choices = action.fields[0].choices if action else ()
    return any(each.value == find.key and not each.closed for each in choices)


def _moves(
    at: Moment, screen: Screen, find: FindView, own: dict[str, dict[str, Action]]
) -> Iterator[Move]:
    def able(key: str) -> list[str]:
        return [hero for hero, actions in own.items() if _open_to(actions.get(key), find)]

    if students := able(finds.STUDY):
        hero = attempts.best(at, students, "identify")
        study = own[hero][finds.STUDY]
        chance = next(it.chance for it in study.fields[0].choices if it.value == find.key)
        move = _move(at, screen, hero, study, f"{at.party.name(hero)} studies it")
        asked = screen.draft and screen.draft.one("find") == find.key
        yield replace(move, odds=chance, offer=move.offer if asked else Offer(study, hero))
    for hero in able(finds.DIVINE)[:1]:
        yield from _by_magic(at, screen, hero, own[hero][finds.DIVINE])
    for key in (finds.STASH, finds.REVEAL):
        yield from (Move(Offer(own[it][key], it), own[it][key].name) for it in able(key)[:1])


def _row(at: Moment, screen: Screen, find: FindView, own: dict[str, dict[str, Action]]) -> FindRow:
    moves = [
        replace(it, values=(*it.values, ("find", find.key))) for it in _moves(at, screen, find, own)
    ]
    key = finds.TRY_ON if not find.lot else finds.WEAR if find.lot.gear else finds.TAKE
    able = [hero for hero, actions in own.items() if _open_to(actions.get(key), find)]
    gains, note = dict.fromkeys(able, 0), find.truth
    if find.lot:
        takers = [each for each in gear.takers(at, find.lot.key) if each[0] in able]
        gains = {hero: it.sign for hero, it in takers}
        note = next((f"{at.party.name(hero)}: {it}" for hero, it in takers if str(it)), "")
    return FindRow(
        find,
        icon_for(find.guise) or "item",
        note,
        moves,
        own[able[0]][key] if able else None,
        [(hero, at.party.name(hero), gain) for hero, gain in gains.items()],
    )


def find_rows(at: Moment, view: RunView, viewer: Viewer, screen: Screen) -> list[FindRow]:
    if not view.finds:
        return []
    heroes = (each for each in ("", *at.party.heroes) if viewer.gm or each in viewer.heroes)
    own = {hero: {it.key: it for it in finds.actions(at, hero, viewer)} for hero in heroes}
    return [_row(at, screen, each, own) for each in view.finds]
