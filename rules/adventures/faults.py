"""What is wrong with an adventure that can be read, by step and field."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from rules.adventures.maze import faults as of_mazes
from rules.adventures.schema.adventure import Adventure
from rules.adventures.schema.parts import Approach, Conditional, Ending, Gain, Passage
from rules.adventures.schema.steps import (
    AnyStep,
    Challenge,
    Combat,
    Dungeon,
    Lodging,
    Maze,
    Shop,
    Trap,
    hoard_of,
)
from rules.core.combat.battle import Foes, why_no_room
from rules.core.combat.deployment import MapCombat
from rules.core.content.entries import Reference
from rules.core.game import Game
from rules.core.words import listed
from rules.grid.layout import layout_of
from rules.grid.paths import routes
from rules.grid.squares import square_name

# A field of a step, and what is wrong with it.
_Objection: TypeAlias = tuple[str, str]
# A field, the ids that it gives, what they are ids of, and those that exist.
_Mention: TypeAlias = tuple[str, Iterable[str | None], str, Collection[str]]


@dataclass(frozen=True, slots=True)
class Fault:
    """`step` is an id, or empty for the adventure as a whole. Places in a list count from 1."""

    step: str
    field: str
    message: str

    def __str__(self) -> str:
        return f"{f'step {self.step}, ' if self.step else ''}{self.field}: {self.message}."


def faults(game: Game, adventure: Adventure) -> list[Fault]:
    """An adventure with none can be played to an end."""
    found = [Fault("", *each) for each in _of_the_whole(game, adventure)]
    reached = adventure.reached_from(adventure.steps[0].id)
    ending = adventure.leading_to({it.id for it in adventure.steps if _stops(adventure, it)})
    for step in adventure.steps:
        objections = [*of_step(game, adventure, step), *_dead_ends(step)]
        if step.id not in reached:
            objections.append(("id", "no way leads to this step from the start"))
        elif step.id not in ending:
            objections.append(("ways", "they only lead round a loop that cannot end"))
        found += (Fault(step.id, *each) for each in objections)
    return found


def _stops(adventure: Adventure, step: AnyStep) -> bool:
    """A dead end and a way to nowhere are faults of their own, and no loops."""
    leads = adventure.leads[step.id]
    if not leads or any(each not in adventure.step for each in leads):
        return True
    return bool(step.ending) and any(_can_strand(step, it) for it in step.endings or (None,))


def _of_the_whole(game: Game, adventure: Adventure) -> Iterator[_Objection]:
    if adventure.level > game.MAX_LEVEL:
        yield "level", f"{game.NAME} has levels 1 to {game.MAX_LEVEL}, not {adventure.level}"
    things = [each.id for each in (*adventure.key_items, *adventure.quests)]
    groups = {
        "steps": [each.id for each in adventure.steps],
        "cast": [each.id for each in adventure.cast],
        "key_items, quests and flags": [*things, *adventure.flags],
    }
    for field, ids in groups.items():
        yield from ((field, f"two have the id “{k}”") for k, n in Counter(ids).items() if n > 1)


def of_step(game: Game, adventure: Adventure, step: AnyStep) -> Iterator[_Objection]:
    """Whatever does not concern where it leads or is led to from."""
    for field, ids, noun, known in (*_of_the_game(game, step), *_own(adventure, step)):
        yield from ((field, f"there is no {noun} “{it}”") for it in ids if it and it not in known)
    for field, part in _conditionals(step):
        for name, marks in (("needs", part.needs), ("unless", part.unless)):
            never = (each for each in marks if each not in adventure.attainable)
            yield from ((f"{field}.{name}", f"no step sets or gives “{it}”") for it in never)
    named = {"lines": [it.on for it in step.lines], "ways": [it.on for it in step.ways]}
    for field, endings in named.items():
        for at, each in enumerate(endings, 1):
            if each and each not in step.ENDINGS:
                ends = f"ends as {listed(step.ENDINGS, 'or')}" if step.ENDINGS else "has no endings"
                yield f"{field}.{at}.on", f"a {step.kind} {ends}"
    for field, change in step.changes():
        if isinstance(change, Gain) and (change.level or 1) > game.MAX_LEVEL:
            yield f"{field}.level", f"{game.NAME} has levels 1 to {game.MAX_LEVEL}"
    yield from _of_its_kind(game, step)
    if isinstance(step, Maze):
        yield from of_mazes.objections(game, adventure, step)


def references(game: Game, adventure: Adventure) -> Iterator[Reference]:
    """To the game's other entries."""
    for step in adventure.steps:
        for field, ids, _, known in _of_the_game(game, step):
            yield f"adventure {adventure.id}", f"step {step.id}, {field}", ids, known


def _approaches(step: AnyStep) -> dict[str, tuple[Approach, ...]]:
    if isinstance(step, Trap):
        return {"notice": step.notice, "disarm": step.disarm}
    return {"skills": step.skills} if isinstance(step, Challenge) else {}


def _line_ups(step: Combat) -> dict[str, tuple[Foes, ...]]:
    sized = {f"line_ups.{at}.foes": each.foes for at, each in enumerate(step.line_ups, 1)}
    return {"foes": step.foes, **sized}


def _of_the_game(game: Game, step: AnyStep) -> Iterator[_Mention]:
    rules = game.adventuring
    items = {f"{field}.items": change.items for field, change in step.changes()}
    items["items"] = hoard.items if (hoard := hoard_of(step)) else ()
    items["stock"] = tuple(each.item for each in step.stock) if isinstance(step, Shop) else ()
    yield from ((k, ids, "item", game.inventory.wares()) for k, ids in items.items() if ids)
    for field, approaches in _approaches(step).items():
        yield field, [each.skill for each in approaches], "skill", rules.skills
    if isinstance(step, Trap):
        yield "save", [step.save], "skill", rules.skills
        yield "attack", [step.attack], "defence", rules.DEFENCES
    if isinstance(step, Combat):
        yield "encounter", [step.encounter], "encounter", [it.id for it in game.encounters()]
        for field, foes in _line_ups(step).items():
            yield field, [each.monster for each in foes], "monster", rules.monsters
    if isinstance(step, Maze):
        guards = [monster for each in of_mazes.lairs(step) for monster, _ in each.foes]
        yield "wanderers", step.wanderers, "monster", rules.monsters
        yield "map.features", guards, "monster", rules.monsters


def _own(adventure: Adventure, step: AnyStep) -> Iterator[_Mention]:
    cast, keys = adventure.person, [each.id for each in adventure.key_items]
    yield "cast", step.cast, "speaker", cast
    yield from ((f"lines.{n}.who", [it.who], "speaker", cast) for n, it in enumerate(step.lines, 1))
    if isinstance(step, Shop | Lodging):
        yield "keeper", [step.keeper], "speaker", cast
    yield "next", [step.next], "step", adventure.step
    for field, way in step.stairways.items() if isinstance(step, Maze) else ():
        yield field, [way.to], "step", adventure.step
    for field, part in _conditionals(step):
        if isinstance(part, Passage):
            yield f"{field}.to", [part.to], "step", adventure.step
    for field, change in step.changes():
        quests = (*change.quests, *(change.done if isinstance(change, Gain) else ()))
        yield f"{field}.key_items", change.key_items, "key item", keys
        yield field, quests, "quest", [each.id for each in adventure.quests]
    if hoard := hoard_of(step):
        yield "key_items", hoard.key_items, "key item", keys


def _conditionals(step: AnyStep) -> Iterator[tuple[str, Conditional]]:
    lists: dict[str, tuple[Conditional, ...]] = {"lines": step.lines, "ways": step.ways}
    lists |= _approaches(step)
    lists |= {"stock": step.stock} if isinstance(step, Shop) else {}
    lists |= {"squares": step.squares, "locks": step.locks} if isinstance(step, Dungeon) else {}
    lists |= {"squares": step.squares} if isinstance(step, Maze) else {}
    for field, parts in lists.items():
        yield from ((f"{field}.{at}", each) for at, each in enumerate(parts, 1))


def depends_on(step: AnyStep) -> list[str]:
    """The flags, key items and quests that change what the step shows."""
    parts = (part for _, part in _conditionals(step))
    return list(dict.fromkeys(mark for each in parts for mark in (*each.needs, *each.unless)))


def _always_one(parts: Iterable[Conditional]) -> bool:
    """Whether one of them holds, however the flags stand."""
    terms = {(each.needs, each.unless) for each in parts}
    either = (needs for needs, unless in terms if len(needs) == 1 and not unless)
    return ((), ()) in terms or any(((), each) in terms for each in either)


def _can_strand(step: AnyStep, ending: Ending | None) -> bool:
    return not _always_one(way for _, way in step.ways_after(ending) if not way.has_price)


def _dead_ends(step: AnyStep) -> Iterator[_Objection]:
    if isinstance(step, Maze) and step.stairways:
        return
    doors = (it for it in step.squares if it.again) if isinstance(step, Dungeon | Maze) else ()
    if step.ending or _always_one(each for each in doors if each.label and not each.has_price):
        return
    if stranded := [each for each in step.endings or (None,) if _can_strand(step, each)]:
        when = f" after {listed((f'“{it}”' for it in stranded), 'or')}" if step.endings else ""
        advice = "Give it a way with no condition or price, or make it an ending"
        yield "ways", f"it can be a dead end{when}. {advice}"


def _of_its_kind(game: Game, step: AnyStep) -> Iterator[_Objection]:
    for field, approaches in _approaches(step).items():
        if not _always_one(approaches):
            yield field, "one of them must need no flag"
    if isinstance(step, Trap) and bool(step.attack) == bool(step.save):
        yield "attack", "a trap has either an attack or a save"
    if isinstance(step, Trap | Challenge) and step.number is not None:
        least, most = game.adventuring.NUMBERS
        if not least <= step.number <= most:
            yield "number", f"in {game.NAME} it can be from {least} to {most}"
    if isinstance(step, Shop) and not (step.stock or step.market):
        yield "stock", "a shop needs something to sell, unless it is a market"
    if isinstance(step, Shop) and len({it.item for it in step.stock}) < len(step.stock):
        yield "stock", "an item is listed twice"
    if isinstance(step, Combat):
        yield from _of_a_battle(game, step)
    if isinstance(step, Dungeon):
        yield from _of_a_dungeon(step)


def _of_a_battle(game: Game, step: Combat) -> Iterator[_Objection]:
    staging = game.combat.STAGING
    if not (step.encounter or step.foes):
        yield "foes", "a battle needs foes or an encounter"
    if step.setup and step.setup not in (each.value for each in staging.setups):
        yield "setup", f"there is no set-up “{step.setup}”"
    if step.map and not isinstance(game.combat, MapCombat):
        yield "map", f"{game.NAME} has no battles on maps"
    for field, foes in _line_ups(step).items():
        if crowded := why_no_room(4, foes):
            yield field, crowded.reason.rstrip(".")
        for each in foes:
            if each.count < 1:
                yield field, f"{each.monster} needs a count of 1 or more"
            if each.place not in ("", *(it.value for it in staging.places)):
                yield field, f"there is no place “{each.place}”"
            blocked = map(step.map.read.why_not_stand, each.at) if step.map else ()
            yield from ((field, reason.rstrip(".")) for reason in blocked if reason)


def _of_a_dungeon(step: Dungeon) -> Iterator[_Objection]:
    on = step.map.read
    if not on.start:
        yield "map.start", "the party needs a square to start on"
        return
    walkable = {it.to for it in routes(layout_of(on, (it.at for it in on.doors)), on.start[0])}
    for at, spot in enumerate(step.squares, 1):
        if walkable.isdisjoint(spot.squares):
            yield f"squares.{at}.at", f"the party cannot walk to {square_name(spot.at)}"
    for at, lock in enumerate(step.locks, 1):
        if lock.door not in (each.at for each in step.map.doors):
            yield f"locks.{at}.door", "the map has no door there"
