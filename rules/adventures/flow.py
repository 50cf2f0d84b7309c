"""How a run moves through a step, and from one to the next."""

from typing import Any

from rules.adventures import changes, events, goods, health
from rules.adventures.maze import chests, finds, stairs
from rules.adventures.maze.rules import MazeRules
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Ending, Way
from rules.adventures.schema.steps import AnyStep, Combat, Dungeon, Lodging, Maze, Scene, Shop, Trap
from rules.adventures.steps.battle import BattleRules
from rules.adventures.steps.challenge import ChallengeRules
from rules.adventures.steps.dungeon import DungeonRules
from rules.adventures.steps.rest import RestRules
from rules.adventures.steps.rules import Departure, Finished, StepRules
from rules.adventures.steps.scene import SceneRules
from rules.adventures.steps.shop import ShopRules
from rules.adventures.steps.temple import TempleRules
from rules.adventures.steps.trap import TrapRules
from rules.adventures.steps.treasure import TreasureRules
from rules.core.pictures import is_picture

# The steps that can pass by themselves in a row.
MAX_PASSES = 2000

RULES: dict[str, StepRules[Any]] = {
    "scene": SceneRules(),
    "challenge": ChallengeRules(),
    "trap": TrapRules(),
    "shop": ShopRules(),
    "rest": RestRules(),
    "temple": TempleRules(),
    "battle": BattleRules(),
    "treasure": TreasureRules(),
    "dungeon": DungeonRules(),
    "maze": MazeRules(),
}


def rules_of(step: AnyStep) -> StepRules[Any]:
    temple = isinstance(step, Lodging) and step.place == "temple"
    return RULES["temple" if temple else step.kind]


def in_hand(at: Moment) -> tuple[StepRules[Any], object]:
    """The rules for what is on the table, and what they play: the step, or a battle's chest."""
    step = at.step
    if at.state.phase == "spoils" and isinstance(step, Combat):
        return RULES["treasure"], step.treasure
    return rules_of(step), step


def is_in_play(at: Moment) -> bool:
    return at.state.phase in ("playing", "spoils")


def why_closed(at: Moment, way: Way) -> str:
    return goods.why_not_afford(at, way.takes) if way.has_price else ""


def ways_on(at: Moment) -> list[tuple[int, Way]]:
    """By their places: the one way that is taken, or those to choose from, or none."""
    marks = at.marks
    ways = [it for it in at.step.ways_after(at.state.ending) if it[1].holds(marks)]
    first = next((it for it in ways if not why_closed(at, it[1])), None)
    if not first or not first[1].label:
        return [first] if first else []
    labelled = {way.label: (place, way) for place, way in reversed(ways) if way.label}
    return [each for each in ways if each in labelled.values()]


def _script(at: Moment, ending: Ending | None) -> tuple[int, ...]:
    lines, marks = list(enumerate(at.step.lines)), at.marks
    if ending == "fled" and all(line.on != ending for _, line in lines):
        ending = "lost"
    return tuple(place for place, line in lines if line.on == ending and line.holds(marks))


def read_on(play: Play) -> None:
    if play.state.script:
        line = play.step.lines[play.state.script[0]]
        play.set(script=play.state.script[1:])
        play.say(play.bring_on(line.who) if line.who else None, line.text)


def _is_silent(at: Moment, step: AnyStep) -> bool:
    shows = _script(at, None) or step.handout or step.cast
    return isinstance(step, Scene) and not shows and not any(way.label for way in step.ways)


def enter(play: Play, key: str) -> None:
    chests.leave(play)
    stairs.note_entry(play, key)
    state, step = play.state, play.adventure.step[key]
    ready = play.game.encounter(step.encounter) if isinstance(step, Combat) else None
    play.set(step=key, phase="opening", visits=state.visits | {key: state.visits.get(key, 0) + 1})
    play.set(script=(), spoken=None, present=(), ending=None, waits=False, result=None)
    play.set(votes={}, trial=None, fighting=False)
    play.set(backdrop=step.backdrop or (ready.backdrop if ready else state.backdrop))
    if _is_silent(play, step):
        return
    resumed = isinstance(step, Dungeon) and key in state.expeditions
    resumed |= isinstance(step, Maze) and key in state.visits
    play.set(scene=state.scene + 1, script=() if resumed else _script(play, None))
    if not isinstance(step, Trap):
        play.record(events.Arrived(step.title))
    health.come_round(play)
    keeper = step.keeper if isinstance(step, Shop | Lodging) else None
    for person in filter(None, (*step.cast, keeper)):
        play.bring_on(person)
    read_on(play)


def _hand_out(play: Play) -> None:
    if (handout := play.step.handout) and play.step.id not in play.state.handouts:
        play.set(handouts=(*play.state.handouts, play.step.id))
        play.record(events.HandedOut(handout.title))


def finish(play: Play, result: Finished, *, quietly: bool = False) -> None:
    """A step that ends `quietly` has none of its closing lines read."""
    rules, played = in_hand(play)
    step, ending = play.step, result.ending
    rules.close(play, played, ending)
    if play.state.phase == "spoils":
        play.set(phase="leaving", waits=False, votes={})
        return
    if ending and not quietly:
        play.record(events.StepEnded(step.title, ending))
    best = ending == next(iter(step.endings), None) or isinstance(step, Trap)
    recalled = (step.recap if best else "") or rules.recap(play, step, ending)
    if recalled and not quietly and (ending or play.state.visits[step.id] == 1):
        play.record(events.Recalled(recalled))
    changes.take(play, step.takes)
    changes.give(play, step.gives, step.id)
    health.come_round(play)
    if quietly:
        play.set(phase="closing", ending=ending, votes={})
    else:
        conclude(play, ending, waits=result.waits)


def conclude(play: Play, ending: Ending | None, *, waits: bool) -> None:
    """Reads the lines for an ending, which the GM may have put in the place of another."""
    play.set(phase="closing", ending=ending, votes={})
    script = _script(play, ending) if ending else ()
    play.set(script=script, waits=waits or bool(script))
    if ending and not waits:
        play.set(spoken=None)
    read_on(play)


def _next_phase(play: Play) -> None:
    """The last of a step's lines stays on show with whatever follows it."""
    if play.state.phase == "opening" and not play.state.script:
        play.set(phase="playing")
        _hand_out(play)
        if result := rules_of(play.step).begin(play, play.step):
            finish(play, result)
    if play.state.phase == "closing" and not play.state.script:
        step = play.step
        spoils = isinstance(step, Combat) and step.treasure and play.state.ending == "won"
        play.set(phase="spoils" if spoils and step.id not in play.state.chests else "leaving")


def depart(play: Play, by: Departure) -> None:
    way = by.way
    if way.recap:
        play.record(events.Recalled(way.recap))
    changes.take(play, way.takes)
    changes.give(play, way.gives, f"{play.step.id}:{by.source}")
    enter(play, way.to)


def end(play: Play, *, good: bool) -> None:
    chests.leave(play)
    play.set(phase="over", result="good" if good else "bad", script=(), votes={}, fighting=False)
    if not play.state.alone:
        finds.stash_all(play)
        play.record(events.Ended(play.adventure.name, good))


def settle(play: Play) -> None:
    """Goes on until there is something to look at or to do, and stops a loop that never has."""
    passed: set[tuple[str, frozenset[str]]] = set()
    _next_phase(play)
    while play.state.phase == "leaving" and not play.state.waits:
        if not (ways := ways_on(play)):
            end(play, good=play.step.ending == "good")
        elif ways[0][1].label:
            break
        elif (now := (play.step.id, play.marks)) in passed or len(passed) >= MAX_PASSES:
            play.set(phase="stuck")
            play.record(events.LoopStopped(play.step.title))
        else:
            passed.add(now)
            depart(play, Departure(ways[0][1], f"ways.{ways[0][0]}"))
            _next_phase(play)
    _note_pictures(play)


def _note_pictures(play: Play) -> None:
    state = play.state
    handouts = (play.adventure.step[key].handout for key in state.handouts)
    shown = [state.backdrop, *(it.figure.picture for it in state.present if it.figure)]
    shown += (each.picture or "" for each in handouts if each)
    play.set(pictures=tuple(dict.fromkeys((*state.pictures, *filter(is_picture, shown)))))
