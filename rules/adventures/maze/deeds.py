"""What a party rolls for in a maze, and what comes of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil

from rules.adventures import events, health
from rules.adventures.maze import attempts, chests, commands, meetings, secrets, walking
from rules.adventures.maze.here import Here, delve_of, learn, look, move, spend_time, update
from rules.adventures.maze.state import Chore, Deed, LastRoll
from rules.adventures.moment import Play
from rules.adventures.steps.rules import Departure
from rules.core.actions import ONWARD, Action, Viewer
from rules.core.character.stored import Character
from rules.core.game import Game
from rules.core.log import LogLine, Rolled
from rules.core.stats import percent
from rules.dice import roll, under, wanted_for
from rules.grid.floors import Gate, side

# A deed's name, its minutes, and the noise that it makes: a search always, the rest by failing.
_TERMS: dict[Chore, tuple[str, int, int]] = {
    "search": ("Search", 5, meetings.LINGERING),
    "pick": ("Pick the lock", 5, meetings.SCRAPING),
    "force": ("Force the door", 1, meetings.CRASHING),
    "orient": ("Find your bearings", 5, meetings.LINGERING),
    "sneak": ("Sneak away", 0, 0),
    "dodge": ("Leap clear", 0, 0),
}
# The percentage of their hit points that a pit takes from each hero, and that a spring gives.
PIT, SPRING = 20, 30
# What each camp adds to the risk of the next, until the party has been to the city.
_SMOKE, _MOST_RISK = 25, 95
_WATCH = "The watch"


def lock_ahead(here: Here) -> Gate | None:
    """One that needs no key."""
    lock = here.known.lock(here.square, here.stand.facing)
    return lock if lock and not lock.key else None


def _tasks(here: Here, *, steering: bool) -> Iterator[Chore]:
    meeting = here.delve.meeting
    if here.delve.falling:
        yield "dodge"
    elif meeting and steering and meeting.surprise != "party":
        yield "sneak"
    elif not here.held_up:
        if lock_ahead(here):
            yield "pick"
            yield "force"
        if here.stand.lost:
            yield "orient"
        yield "search"


def _rollers(here: Here, viewer: Viewer) -> Sequence[str]:
    """Whoever leads can call on anyone."""
    return [each for each in here.at.standing if here.steers(viewer) or each in viewer.heroes]


def _warning(here: Here, task: Chore) -> str:
    if task == "sneak":
        return "If it fails, the party is caught off guard."
    if task == "dodge":
        return f"If it fails, everyone loses {PIT}% of their hit points."
    risk = meetings.chance(here, _TERMS[task][2])
    noise = f" {percent(risk)} to bring monsters" if risk else ""
    if task == "search":
        return f"This square and those beside it.{noise}{'.' if noise else ''}"
    return f"{noise.strip()} if it fails." if noise else "It only takes time."


def actions(here: Here, viewer: Viewer) -> Iterator[Action]:
    at, heroes = here.at, _rollers(here, viewer)
    for task in _tasks(here, steering=here.steers(viewer)) if heroes else ():
        hero, name = attempts.best(at, heroes, task), _TERMS[task][0]
        yield attempts.offer(at, hero, task, here.depth, task, name, _warning(here, task))


def attempt(play: Play, key: str, viewer: Viewer) -> Departure | None:
    here, task = Here(play), next(each for each in _TERMS if each == key)
    hero = attempts.best(play, _rollers(here, viewer), task)
    well = attempts.roll(play, hero, task, here.depth).succeeded
    spend_time(play, _TERMS[task][1])
    return _settle(play, task, well=well)


def _settle(play: Play, deed: Deed, *, well: bool) -> Departure | None:
    here = Here(play)
    update(play, roll=LastRoll(deed, well, here.stand, here.survey, here.delve.meeting))
    if deed == "dodge":
        return _land(play, well=well)
    if deed == "sneak":
        _sneak(play, well=well)
    elif deed == "camp":
        _sleep(play, well=well)
    else:
        if well:
            {"search": secrets.search, "orient": find_bearings}.get(deed, unlock)(play)
        if deed == "search" or not well:
            meetings.risk(play, _TERMS[deed][2])
    return None


def unlock(play: Play) -> None:
    here = Here(play)
    door = side(here.square, here.stand.facing)
    learn(play, tried=[door], opened=[door])
    play.tell("The door is open to the party.", "good")


def find_bearings(play: Play) -> None:
    move(play, lost=False)
    look(play)
    play.tell("The party knows where it is again.", "good")


def _sneak(play: Play, *, well: bool) -> None:
    """There is no slipping past a lair, only back out of it."""
    meeting = delve_of(play).meeting
    assert meeting
    if not well:
        update(play, meeting=replace(meeting, surprise="party"))
        play.tell("They have heard! The party is caught off guard.", "miss")
        return
    meetings.dismiss(play)
    play.tell("The party backs away." if meeting.lair else "The party slips away unseen.", "good")
    if meeting.lair or play.state.maze_chest:
        walking.fall_back(play)


def _land(play: Play, *, well: bool) -> Departure | None:
    """A pit leaves everyone a hit point."""
    shares = {it: ceil((play.health(it).most or 0) * PIT / 100) for it in play.standing}
    harm = {} if well else {k: min(n, play.health(k).value - 1) for k, n in shares.items()}
    for hero, points in harm.items():
        if points:
            health.hurt(play, hero, str(points), play.dice.aside)
    last = delve_of(play).roll
    update(play, falling=False, last="" if well else "fall", roll=last and replace(last, harm=harm))
    if well:
        play.tell("Everyone leaps clear.", "good")
    return walking.go_in(play)


# Saves working out every hero's numbers again for each page of each step.
@lru_cache(maxsize=32)
def _watch(game: Game, heroes: tuple[Character, ...]) -> int:
    rules = game.adventuring.delving
    return rules.camp_risk(heroes) if rules else 0


def camp_risk(here: Here) -> int:
    """In a hundred."""
    at = here.at
    risk = _watch(at.game, tuple(at.party.heroes[each] for each in at.standing))
    return min(risk + _SMOKE * here.delve.camps, _MOST_RISK) if here.delve.wandering else 0


def comforts(here: Here, closed: str) -> Iterator[Action]:
    if here.unspent("spring"):
        lines = (f"Everyone heals {SPRING}% of their hit points, and it runs dry.",)
        yield Action(commands.DRINK, "Drink from the spring", ONWARD, lines=lines, closed=closed)
    risk, dice = camp_risk(here), under(_WATCH, wanted_for("1d100"))
    unless = f", unless monsters come on {risk} or less. Each camp draws more" if risk else ""
    lines = (f"A night's rest{unless}.",)
    tags = (f"{100 - risk}%",)
    yield Action(commands.CAMP, "Make camp", ONWARD, tags, lines, dice=dice, closed=closed)


def drink(play: Play) -> None:
    learn(play, spent=[(Here(play).square, "spring")])
    play.tell("The party drinks the spring dry.", "good")
    for hero in play.standing:
        health.heal(play, hero, f"{SPRING}%")


def camp(play: Play) -> None:
    risk, thrown = camp_risk(Here(play)), roll("1d100", play.dice.named(_WATCH))
    well, hero = thrown.total > risk, play.standing[0]
    text = f"The party makes camp, and rolls {thrown.total}, needing more than {risk}."
    rolls = (Rolled(_WATCH, thrown.total, thrown.faces),)
    line = LogLine(text, True, "good" if well else "miss", rolls)
    play.record(events.Tried(hero, play.party.name(hero), well, line))
    update(play, boons={}, camps=delve_of(play).camps + 1)
    _settle(play, "camp", well=well)


def _sleep(play: Play, *, well: bool) -> None:
    night = play.game.RESTS[-1]
    if well:
        health.rest(play, night)
    else:
        spend_time(play, night.minutes // 2)
        meetings.call(play, "party")


def can_overrule(here: Here) -> bool:
    """A night that has been slept is for Undo to take back."""
    last = here.delve.roll
    return bool(last and not (last.deed == "camp" and last.well))


def overrule(play: Play) -> Departure | None:
    """The last roll goes the other way."""
    here, last = Here(play), delve_of(play).roll
    assert last
    if last.deed == "dodge":
        chests.leave(play)
    update(play, stands=here.delve.stands | {here.step.id: last.stand}, meeting=last.meeting)
    update(play, surveys=here.delve.surveys | {here.key: last.survey})
    play.tell(f"The GM rules that it {'fails' if last.well else 'succeeds'}.", "act")
    for hero in play.party.heroes:
        if points := last.harm.get(hero):
            health.heal(play, hero, str(points))
    return _settle(play, last.deed, well=not last.well)
