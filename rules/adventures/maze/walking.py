"""Stepping and turning, and what the party walks into."""

from collections.abc import Iterator
from dataclasses import replace

from rules.adventures import changes, goods
from rules.adventures.maze import chests, commands, meetings, scenery, secrets, viewing
from rules.adventures.maze.here import Here, delve_of, learn, look, move, spend_time, update
from rules.adventures.maze.knowledge import RISKY, Path, Route, way_onward
from rules.adventures.maze.views import Motion
from rules.adventures.moment import Play
from rules.adventures.steps.rules import Departure
from rules.core.actions import ONWARD, Action, Command, Refusal, Viewer
from rules.core.words import with_article
from rules.dice.sources import draw
from rules.grid.floors import FACINGS, Facing, Gate, ahead, between, turned
from rules.grid.squares import square_name

# The steps of one command to explore.
MOST_EXPLORED = 24
_TURNS: dict[str, tuple[int, Motion]] = {
    commands.LEFT: (-1, "left"),
    commands.RIGHT: (1, "right"),
    commands.AROUND: (2, "around"),
}
LOST = "The party is lost. It must find its bearings first."


def _why_blocked(here: Here, facing: Facing) -> str:
    if here.known.lets_through(here.square, facing):
        return ""
    lock = here.known.lock(here.square, facing)
    return _lock_words(here, lock) if lock else "A wall is in the way."


def _lock_words(here: Here, lock: Gate) -> str:
    if not lock.key:
        return "The door is locked."
    if name := here.key_name(lock.key):
        return f"The door is locked, and only the {name.removeprefix('The ')} will open it."
    return "The door is sealed, and has no keyhole."


def way_to_explore(here: Here) -> Route | None:
    route = None if here.stand.lost else way_onward(here.known, here.square)
    return route if route and route.cost < RISKY else None


def actions(here: Here, closed: str) -> Iterator[Action]:
    """`closed` is why the viewer may not steer."""
    facing = here.stand.facing
    yield Action(commands.FORWARD, "Forward", ONWARD, closed=closed or _why_blocked(here, facing))
    behind = closed or _why_blocked(here, turned(facing, 2))
    yield Action(commands.BACK, "Step back", ONWARD, closed=behind)
    for key in _TURNS:
        yield Action(key, f"Turn {key}", ONWARD, closed=closed)
    closed = closed or (LOST if here.stand.lost else "")
    fields = (commands.SQUARE,)
    yield Action(commands.WALK, "Walk to a square", ONWARD, (), (), (), fields, "Walk", (), closed)
    done = "" if closed or way_to_explore(here) else "No open way is left."
    yield Action(commands.EXPLORE, "Explore", ONWARD, closed=closed or done)
    if (home := here.home) and home.path:
        tags = (f"{len(home.path)} steps" if home.path[1:] else "1 step",)
        yield Action(commands.HOME, "Back to the stairs up", ONWARD, tags, closed=closed)


def apply(play: Play, command: Command) -> Departure | Refusal | None:
    here, action = Here(play), command.action
    if action in _TURNS:
        quarters, motion = _TURNS[action]
        move(play, facing=turned(here.stand.facing, quarters))
        update(play, last=motion)
        look(play)
        return None
    if action in commands.MOVES:
        backwards = action == commands.BACK
        return _step(play, turned(here.stand.facing, 2 * backwards), backwards=backwards)
    if action == commands.EXPLORE:
        return _explore(play)
    goal = here.floor.entrance if action == commands.HOME else commands.square_in(command.one("to"))
    if isinstance(goal, Refusal):
        return goal
    if goal == here.square:
        return Refusal("The party is there already.")
    if not (route := here.known.nearest(here.square, lambda it: it == goal)):
        return Refusal(f"The party knows no way to {square_name(goal)}.")
    return _follow(play, route.path)


def _has_stopped(play: Play, since: int) -> bool:
    return any(each.for_players() for each in play.events[since:]) or Here(play).held_up


def _follow(play: Play, path: Path) -> Departure | None:
    """Until something happens."""
    since = len(play.events)
    for count, facing in enumerate(path, 1):
        move(play, facing=facing)
        if (way := _step(play, facing, passing=count < len(path))) or _has_stopped(play, since):
            return way
    return None


def _explore(play: Play) -> Departure | None:
    """It also stops once stairs or a place come into sight."""

    def sights(here: Here) -> int:
        return len(here.known.seen & {here.floor.stairs, *here.known.places})

    since, steps, before = len(play.events), 0, sights(Here(play))
    while steps < MOST_EXPLORED and (route := way_to_explore(Here(play))):
        steps += len(route.path)
        way = _follow(play, route.path)
        if way or _has_stopped(play, since) or sights(Here(play)) > before:
            return way
    return None


def _step(
    play: Play, facing: Facing, *, backwards: bool = False, passing: bool = False
) -> Departure | None:
    """A party that is `passing` does not stop for a chest that it has left before."""
    here = Here(play)
    crossed = between(here.map, here.square, facing)
    if isinstance(crossed, Gate) and not _gets_through(play, crossed):
        update(play, last="bump")
        look(play)
        return None
    update(play, last="back" if backwards else "forward" if crossed == "open" else "door")
    move(play, at=ahead(here.square, facing), behind=here.square)
    spend_time(play, 1)
    new = Here(play).square not in here.known.walked
    _tricks(play, from_the_dark="dark" in here.features)
    if not (way := arrive(play, passing=passing)):
        _stir(play, new=new)
    return way


def _gets_through(play: Play, gate: Gate) -> bool:
    here = Here(play)
    if gate.kind == "one-way" and gate.at not in here.survey.tried:
        play.tell("The door swings shut behind the party. On this side it is a blank wall.")
    learn(play, tried=[gate.at])
    if gate.kind != "locked" or gate.at in here.survey.opened:
        return True
    if gate.key not in here.known.keys:
        play.tell(_lock_words(here, gate))
        return False
    learn(play, opened=[gate.at])
    name = here.key_name(gate.key).removeprefix("The ")
    play.tell(f"The {name} opens the door." if name else "The seal gives way.", "good")
    return True


def _tricks(play: Play, *, from_the_dark: bool) -> None:
    """What can make a party lose its bearings."""
    here = Here(play)
    if (teleporter := here.features.get("teleporter")) and teleporter.to:
        look(play)
        learn(play, found=[(here.square, "teleporter")], spent=[(here.square, "teleporter")])
        play.tell(teleporter.text or "The air folds, and the party is somewhere else.", "act")
        lost = teleporter.to not in here.known.walked
        move(play, at=teleporter.to, behind=teleporter.to, lost=lost)
        update(play, last="fall")
        here = Here(play)
    if spinner := here.features.get("spinner"):
        if (here.square, "spinner") not in here.survey.found:
            look(play)
            learn(play, found=[(here.square, "spinner")])
            play.tell(spinner.text or "The floor spins underfoot. Which way was north?", "act")
            move(play, lost=True)
        move(play, facing=draw(play.dice.aside, FACINGS))
    dark = here.features.get("dark")
    if dark and not from_the_dark and here.square not in here.known.walked:
        play.tell(dark.text or "A darkness that no light can pierce swallows the party.", "act")
        move(play, lost=True)


def arrive(play: Play, *, passing: bool = False) -> Departure | None:
    """Whatever is on the party's square, but for the tricks that move it."""
    here = Here(play)
    marked = here.known.sign(here.square) in ("message", "spring", "place", "pit", "lair")
    by_stairs = here.square in (here.floor.entrance, here.floor.stairs)
    if here.stand.lost and (by_stairs or (marked and here.square in here.known.seen)):
        move(play, lost=False)
        play.tell("A landmark! The party knows where it is again.", "good")
    look(play)
    _pick_up(play)
    if pit := here.features.get("pit"):
        learn(play, found=[(here.square, "pit")])
        if not here.has("float"):
            update(play, falling=True)
            play.tell(pit.text or "The floor gives way: a pit!", "act")
            return None
        if (here.square, "pit") not in here.survey.found:
            play.tell("The party drifts over a pit.")
    return go_in(play, passing=passing)


def _pick_up(play: Play) -> None:
    here = Here(play)
    if message := here.unspent("message"):
        learn(play, spent=[(here.square, "message")])
        play.tell(message.text)
    if (spring := here.unspent("spring")) and (here.square, "spring") not in here.survey.found:
        learn(play, found=[(here.square, "spring")])
        play.tell(spring.text or "A spring bubbles up here, enough for one good drink.", "good")
    if key := here.unspent("key"):
        learn(play, spent=[(here.square, "key")])
        if any(key.key == each.id for each in play.adventure.key_items):
            changes.hold(play, [key.key], held=True)
            return
        if not here.generated:
            update(play, keys=tuple(dict.fromkeys((*here.delve.keys, key.key))))
        name = key.text or with_article(here.key_name(key.key) or "key")
        play.tell(f"The party finds {name.rstrip('.')}.", "good")


def go_in(play: Play, *, passing: bool = False) -> Departure | None:
    """A square that starts a step does so for a party that comes from outside it."""
    here = Here(play)
    for place, spot, squares in here.live:
        behind = here.stand.behind
        if here.square not in squares or (behind in squares and behind != here.square):
            continue
        if spot.has_price and (reason := goods.why_not_afford(play, spot.takes)):
            play.tell(reason)
            if spot.bars:
                fall_back(play)
            return None
        learn(play, met=[place])
        move(play, spot=place)
        # A step with no backdrop of its own takes place where the party stands.
        play.set(backdrop=scenery.corridor(viewing.view(Here(play), Viewer())).name)
        return Departure(spot, f"squares.{place}")
    linger(play, passing=passing)
    return None


def linger(play: Play, *, passing: bool = False) -> None:
    """A lair's monsters, or else a chest."""
    here = Here(play)
    left = here.place in play.state.left_chests
    if here.unspent("fight"):
        meetings.rouse(play)
    elif not (left and passing) and (left or here.unspent("chest")):
        find_chest(play)


def find_chest(play: Play) -> None:
    """A square has one at most."""
    here = Here(play)
    if (here.square, "chest") not in here.survey.spent and not play.state.maze_chest:
        learn(play, found=[(here.square, "chest")])
        rich = "fight" in here.features
        chests.discover(play, here.depth, here.place, here.delve.seed, rich=rich)


def _stir(play: Play, *, new: bool) -> None:
    """What the party notices in passing, and what notices it."""
    if Here(play).held_up:
        return
    if new:
        secrets.notice(play)
    if calm := delve_of(play).calm:
        update(play, calm=calm - 1)
    else:
        meetings.risk(play, meetings.NEW_GROUND if new else meetings.KNOWN_GROUND)


def fall_back(play: Play) -> None:
    """To the square that the party came from, unless a one-way door has shut behind it."""
    here = Here(play)
    chests.leave(play)
    for facing in FACINGS:
        behind = ahead(here.square, facing)
        if behind == here.stand.behind and here.known.lets_through(here.square, facing):
            stand = replace(here.stand, at=behind, facing=turned(facing, 2))
            update(play, stands=here.delve.stands | {here.step.id: stand}, last="back")
    look(play)
