"""A chest in a maze: it is inspected, and then disarmed, opened as it is, or left."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from rules.adventures import events, gear, goods
from rules.adventures.lots import ChestView, MazeChestView, Opinion
from rules.adventures.maze import finds, inspecting
from rules.adventures.maze.attempts import attempt, delving_of, roll_with_margin
from rules.adventures.maze.inspecting import NO_TRAP, TRAPPED_IN, trap_names
from rules.adventures.maze.means import by_magic, spend
from rules.adventures.moment import Moment, Play
from rules.adventures.state import Chest, Found, MazeChest
from rules.adventures.steps import treasure
from rules.core.actions import ONWARD, Action, Choice, Command, Field, Refusal, Viewer
from rules.core.character.purse import so_many
from rules.core.stats import percent
from rules.core.words import listed
from rules.dice import RandomDice
from rules.dice.sources import draw

INSPECT, DIVINE, DISARM, OPEN, LEAVE = (
    "chest-inspect", "chest-divine", "chest-disarm", "chest-open", "chest-leave",
)  # fmt: skip
SET_TRAP, MAKE_SAFE, SET_OFF = GM_KEYS = ("chest-set-trap", "chest-make-safe", "chest-set-off")
KEYS = (
    INSPECT, DIVINE, DISARM, OPEN, LEAVE, *GM_KEYS, treasure.TAKE, treasure.TAKE_AND_EQUIP,
    gear.EQUIP,
)  # fmt: skip
# A roll to disarm that fails by more than this springs the trap.
_SLIP = 3
# The policy looks again until it is so sure, while someone's look is worth that much.
_SURE, _WORTH_A_LOOK = 0.85, 0.45
# With less than this chance of the trap, another look is offered first.
_LIKELY = 0.6


class Upshot(NamedTuple):
    """What is left for the maze to do."""

    opened: bool = False
    alarm: bool = False
    teleport: bool = False


def _chest(at: Moment) -> MazeChest:
    assert at.state.maze_chest
    return at.state.maze_chest


def _update(play: Play, **changes: Any) -> None:
    play.set(maze_chest=replace(_chest(play), **changes))


def _filled(at: Moment, depth: int, place: str, seed: str, *, rich: bool) -> MazeChest:
    dice, rules = RandomDice(seed), delving_of(at)
    trap = draw(dice, rules.traps(depth)).id if dice.roll(100) <= TRAPPED_IN else NO_TRAP
    coin = at.game.adventuring.hoard(depth) * (dice.roll(6) + dice.roll(6)) * (1 + rich) // 7
    things = [rules.find(depth, dice) for _ in range(dice.roll(2) + rich)]
    plain = Counter(each.item for each in things if not each.guise)
    unknown = tuple(Found(it.item, it.guise, it.cursed, depth) for it in things if it.guise)
    return MazeChest(place, depth, seed, trap, Chest(coin, (), dict(plain)), unknown)


def discover(play: Play, depth: int, place: str, seed: str, *, rich: bool = False) -> None:
    """The one that was left at that place, or else a new one, which is the same after an undo."""
    leave(play)
    others = dict(play.state.left_chests)
    chest = others.pop(place, None) or _filled(play, depth, place, f"{seed}:{place}", rich=rich)
    play.set(maze_chest=chest, left_chests=others)
    play.tell("There is a chest here.", "act")


def leave(play: Play) -> None:
    """One that is shut can be come back to, and what is still in an open one is stashed."""
    if not (chest := play.state.maze_chest):
        return
    play.set(maze_chest=None)
    if not chest.open:
        play.set(left_chests=play.state.left_chests | {chest.place: chest})
        return
    for each in chest.contents.wares.items():
        goods.stash(play, *each)


def view(at: Moment, viewer: Viewer) -> MazeChestView | None:
    if not (chest := at.state.maze_chest):
        return None
    if chest.open:
        return MazeChestView(treasure.contents(at, chest.contents), (), "", "", chest.sprung, "")
    names, (likeliest, chance) = trap_names(at, chest), inspecting.likelihoods(at, chest)[0]
    opinions = tuple(
        Opinion(at.party.name(hero), names[it.trap], it.sure)
        for hero, it in chest.readings.items()
        if hero in at.party.heroes and it.trap in names
    )
    known = bool(chest.readings) and not chest.sprung
    warnings = {each.id: each.warning for each in delving_of(at).traps(chest.depth)}
    return MazeChestView(
        ChestView(open=False),
        () if chest.sprung else opinions,
        f"{names[likeliest]} ({percent(chance)})" if known else "",
        warnings.get(likeliest, "") if known else "",
        chest.sprung,
        _truth(at, chest) if viewer.gm else "",
    )


def _truth(at: Moment, chest: MazeChest) -> str:
    wares = at.game.inventory.wares()
    held = [at.money(chest.contents.coin)]
    held += (so_many(wares[key].name, count) for key, count in chest.contents.wares.items())
    held += (f"{each.guise} ({finds.truth(at, each)})" for each in chest.finds)
    return f"{trap_names(at, chest)[inspecting.trap_of(at, chest)]}. It holds {listed(held)}."


def actions(at: Moment, who: str, viewer: Viewer) -> Iterator[Action]:
    if not (chest := at.state.maze_chest):
        return
    if who or viewer.gm:
        onward = "Stash the rest and go on" if any(chest.contents.wares.values()) else "Go on"
        yield Action(LEAVE, onward if chest.open else "Leave it", ONWARD)
    if chest.open:
        yield from treasure.offers(at, chest.contents, who) if who else ()
    elif who in at.standing:
        yield from () if chest.sprung else _precautions(at, chest, who)
        yield Action(OPEN, "Open it" if chest.sprung else "Open it as it is", ONWARD)
    elif viewer.gm and not who and not chest.sprung:
        yield from _overrides(at, chest)


def _precautions(at: Moment, chest: MazeChest, who: str) -> Iterator[Action]:
    """They are the same whatever the trap is."""
    if not inspecting.is_certain(chest):
        if who not in chest.readings:
            look = attempt(at, who, "inspect", chest.depth)
            right, clumsy = inspecting.odds(at, chest, who)
            lines = (f"{percent(clumsy)} to set it off",) if clumsy else ()
            tags, stats = (percent(right),), (look.stat,)
            yield Action(INSPECT, "Inspect", "", tags, lines, stats, dice=look.dice, timeless=True)
        if means := by_magic(at, who, "inspect"):
            yield Action(DIVINE, "Inspect by magic", fields=(means,))
    work, names = attempt(at, who, "disarm", chest.depth), trap_names(at, chest)
    likely = [each for each in inspecting.likelihoods(at, chest) if each[0] != NO_TRAP]
    traps = tuple(
        Choice(key, f"{names[key]} ({percent(chance)})", ticked=key == likely[0][0])
        for key, chance in likely
    )
    slip = 1 - (attempt(at, who, "disarm", chest.depth, eased=_SLIP).chance or Fraction())
    yield Action(
        DISARM,
        "Disarm",
        tags=(percent(work.chance or Fraction()),),
        lines=(f"{percent(slip)} to slip. A wrong name springs it.",),
        stats=(work.stat,),
        fields=(Field("trap", "Trap", "menu", traps),),
        dice=work.dice,
    )


def _overrides(at: Moment, chest: MazeChest) -> Iterator[Action]:
    now = inspecting.trap_of(at, chest)
    traps = (Choice(key, name, ticked=key == now) for key, name in trap_names(at, chest).items())
    which = Field("trap", "Trap", "menu", tuple(traps))
    yield Action(SET_TRAP, "Change its trap", fields=(which,), button="Change it")
    yield Action(MAKE_SAFE, "Open it safely")
    if now != NO_TRAP and at.standing:
        whom = Field("hero", "On", "menu", tuple(Choice(k, at.party.name(k)) for k in at.standing))
        yield Action(SET_OFF, "Spring its trap", fields=(whom,), button="Spring it")


def apply(play: Play, command: Command) -> Upshot | Refusal:
    chest, hero, action = _chest(play), command.who, command.action
    if action == LEAVE:
        if not chest.open:
            play.tell("The party leaves the chest shut.", "quiet")
        leave(play)
    elif chest.open:
        left = treasure.take(play, chest.contents, command)
        if isinstance(left, Refusal):
            return left
        _update(play, contents=left)
    elif action in (INSPECT, DIVINE):
        return _inspect(play, command)
    elif action == DISARM:
        return _disarm(play, hero, command.one("trap"))
    elif action == SET_TRAP:
        _update(play, trap=command.one("trap"))
        name = trap_names(play, chest)[command.one("trap")]
        play.record(events.Directed(f"The GM changes the chest's trap: {name}"))
    elif action == MAKE_SAFE:
        return _open(play, "")
    else:
        return _spring(play, hero or command.one("hero"))
    return Upshot()


def _inspect(play: Play, command: Command) -> Upshot | Refusal:
    chest, hero = _chest(play), command.who
    if command.action == DIVINE:
        if refusal := spend(play, hero, command.one("means")):
            return refusal
        reading = inspecting.divine(play, chest, hero)
    elif not (looked := inspecting.look(play, chest, hero, openly=command.by.gm)):
        return _spring(play, hero)
    else:
        reading = looked
    _update(play, readings=chest.readings | {hero: reading})
    return Upshot()


def _disarm(play: Play, hero: str, named: str) -> Upshot:
    chest, name = _chest(play), play.party.name(hero)
    trap, names = inspecting.trap_of(play, chest), trap_names(play, chest)
    if trap != named:
        there = "there is no trap at all." if trap == NO_TRAP else "that is not the trap!"
        text = f"{name} sets to work on the {names[named].lower()}, but {there}"
        play.tell(text, "" if trap == NO_TRAP else "miss")
        return _spring(play, hero)
    well, badly, line = roll_with_margin(play, hero, "disarm", chest.depth, play.dice, _SLIP)
    play.record(events.Tried(hero, name, well, line))
    if well:
        play.tell(f"Click. {name} has disarmed the {names[trap].lower()}.", "good")
        return _open(play, hero)
    if badly:
        return _spring(play, hero)
    play.tell(f"The {names[trap].lower()} holds, but has not gone off.")
    _update(play, readings=chest.readings | {hero: inspecting.felt(trap)})
    return Upshot()


def _spring(play: Play, opener: str) -> Upshot:
    """It opens afterwards, unless the party has other things to think of."""
    chest, rules, standing = _chest(play), delving_of(play), play.standing
    trap = next((it for it in rules.traps(chest.depth) if it.id == chest.trap), None)
    if not trap:
        return _open(play, opener)
    play.tell(f"{trap.name}! {trap.text}", "miss")
    sprung = rules.spring(trap.id, chest.depth, opener, play.party.heroes, play.dice.aside)
    for each in sprung.heroes.items():
        play.put(*each)
    for line in sprung.lines:
        play.record(events.Told(line))
    for hero in (each for each in standing if each not in play.standing):
        play.record(events.Fell(hero, play.party.name(hero)))
    _update(play, trap=NO_TRAP, sprung=trap.name, readings={})
    if sprung.spoiled:
        _update(play, contents=replace(chest.contents, wares={}), finds=())
    if sprung.teleport:
        leave(play)
    if sprung.alarm or sprung.teleport or not play.standing:
        return Upshot(alarm=sprung.alarm, teleport=sprung.teleport)
    return _open(play, opener if opener in play.standing else "")


def _open(play: Play, hero: str) -> Upshot:
    chest, wares = _chest(play), play.game.inventory.wares()
    things = [so_many(wares[key].name, count) for key, count in chest.contents.wares.items()]
    things += (each.guise for each in chest.finds)
    name = play.party.name(hero) if hero else "The party"
    play.record(events.ChestOpened(hero, name, tuple(things)))
    goods.share(play, chest.contents.coin)
    for each in chest.finds:
        finds.add(play, each)
    _update(play, open=True, trap=NO_TRAP, finds=(), readings={})
    return Upshot(opened=True)


def best_at(at: Moment, action: str) -> list[str]:
    """Those on their feet, the fittest for it first: the most skilled, or else the toughest."""

    def fitness(hero: str) -> float:
        if action not in (INSPECT, DISARM):
            return at.health(hero).value
        return attempt(at, hero, "inspect" if action == INSPECT else "disarm", 1).stat.value

    return sorted(at.standing, key=fitness, reverse=True)


def in_order(at: Moment) -> tuple[str, ...]:
    """What can be done with a shut chest, the wisest first."""
    chest = _chest(at)
    trap, chance = inspecting.likelihoods(at, chest)[0]
    looks = (INSPECT, DIVINE)
    if not chest.readings:
        return (*looks, DISARM, OPEN)
    first, last = (OPEN, DISARM) if trap == NO_TRAP else (DISARM, OPEN)
    return (first, *looks, last) if chance >= _LIKELY else (*looks, first, last)


def suggest(at: Moment) -> Command:
    """By what the party has been told, and never by the trap itself."""
    chest, anyone = _chest(at), at.party.members[0]
    if chest.open:
        return treasure.wanted(at, chest.contents) or Command(LEAVE, anyone)
    if not at.standing:
        return Command(LEAVE, anyone)
    trap, chance = inspecting.likelihoods(at, chest)[0]
    if chance < _SURE and not chest.sprung:
        for hero in (each for each in best_at(at, INSPECT) if each not in chest.readings):
            if inspecting.odds(at, chest, hero)[0] >= _WORTH_A_LOOK or not chest.readings:
                return Command(INSPECT, hero)
        for hero in at.standing:
            means = by_magic(at, hero, "inspect")
            for each in (it for it in means.choices if not it.closed) if means else ():
                return Command(DIVINE, hero, (("means", each.value),))
    hero = best_at(at, DISARM)[0]
    if chest.sprung or trap == NO_TRAP or not attempt(at, hero, "disarm", chest.depth).chance:
        return Command(OPEN, best_at(at, OPEN)[0])
    return Command(DISARM, hero, (("trap", trap),))
