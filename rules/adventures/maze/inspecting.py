"""What heroes make of a chest's trap, and how far the party can trust them.

A hero who fails the roll guesses, and nothing that a player sees tells a guess from the truth.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

from rules.adventures import events
from rules.adventures.maze.attempts import attempt, delving_of, roll_with_margin
from rules.adventures.moment import Moment, Play
from rules.adventures.state import MazeChest, Reading
from rules.core.log import LogLine
from rules.dice import Dice, RandomDice
from rules.dice.sources import draw

NO_TRAP = "none"
# Of a hundred chests.
TRAPPED_IN = 80
# A look that fails by more than this springs the trap.
_FUMBLE = 10


@dataclass(frozen=True, slots=True)
class _Turned:
    """Dice whose faces are moved round by a secret `shift`, so that a real one tells nothing."""

    dice: Dice
    shift: int

    def roll(self, sides: int) -> int:
        return (self.dice.roll(sides) + self.shift) % sides + 1

    def named(self, name: str) -> Dice:
        return _Turned(self.dice.named(name), self.shift)

    def uncounted(self, after: int = 0) -> None:
        self.dice.uncounted(after)

    @property
    def aside(self) -> Dice:
        return self.dice.aside


def trap_names(at: Moment, chest: MazeChest) -> dict[str, str]:
    return {NO_TRAP: "No trap"} | {it.id: it.name for it in delving_of(at).traps(chest.depth)}


def trap_of(at: Moment, chest: MazeChest) -> str:
    """One that the game has lost since is none."""
    return chest.trap if chest.trap in trap_names(at, chest) else NO_TRAP


def odds(at: Moment, chest: MazeChest, hero: str) -> tuple[Fraction, Fraction]:
    """That the hero sees it for what it is, and that they set off any trap that it has."""
    right, safe = (attempt(at, hero, "inspect", chest.depth, eased=it) for it in (0, _FUMBLE))
    return right.chance or Fraction(), 1 - (safe.chance or Fraction())


def look(play: Play, chest: MazeChest, hero: str, *, openly: bool) -> Reading | None:
    """None if it sets the trap off. Only a GM, who knows the trap, rolls `openly`."""
    secrets, names = RandomDice(f"{chest.seed}:{hero}"), trap_names(play, chest)
    guess, shift, trap = draw(secrets, list(names)), secrets.roll(600), trap_of(play, chest)
    dice = play.dice if openly else _Turned(play.dice, shift)
    well, badly, line = roll_with_margin(play, hero, "inspect", chest.depth, dice, _FUMBLE)
    name, named = play.party.name(hero), trap if well else guess
    sprung = badly and trap != NO_TRAP
    said = "and is clumsy about it!" if sprung else f"and says: {names[named].lower()}."
    rolls = tuple(replace(each, secret=True) for each in line.rolls)
    play.record(
        events.Told(LogLine(f"{name} inspects the chest, {said}", True, "act", rolls, line.text))
    )
    right, clumsy = odds(play, chest, hero)
    return None if sprung else Reading(named, float(right), float(clumsy))


def divine(play: Play, chest: MazeChest, hero: str) -> Reading:
    trap = trap_of(play, chest)
    seen = trap_names(play, chest)[trap].lower()
    play.tell(f"{play.party.name(hero)} sees through the lid: {seen}.", "good")
    return Reading(trap, 1, sure=True)


def felt(trap: str) -> Reading:
    """A trap that has been worked on, and has not gone off, was rightly named."""
    return Reading(trap, 1, sure=True)


def is_certain(chest: MazeChest) -> bool:
    return any(each.sure for each in chest.readings.values())


def likelihoods(at: Moment, chest: MazeChest) -> list[tuple[str, Fraction]]:
    """Each trap with its chance, by the readings alone, the likeliest first."""
    keys = list(trap_names(at, chest))
    sure = [each for each in chest.readings.values() if each.sure]

    def of_reading(it: Reading, key: str) -> Fraction:
        right, clumsy = (Fraction(each).limit_denominator() for each in (it.right, it.clumsy))
        return right * (it.trap == key) + (1 - right - clumsy * (key != NO_TRAP)) / len(keys)

    trapped = Fraction(TRAPPED_IN, 100)
    prior = {key: 1 - trapped if key == NO_TRAP else trapped / (len(keys) - 1) for key in keys}
    readings = sure[-1:] or chest.readings.values()
    weights = {key: prior[key] * prod(of_reading(it, key) for it in readings) for key in keys}
    # Readings can rule out everything once the GM has changed the trap.
    weights = weights if any(weights.values()) else prior
    total = sum(weights.values())
    return sorted(((key, each / total) for key, each in weights.items()), key=lambda it: -it[1])
