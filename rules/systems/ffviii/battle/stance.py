"""A combatant's numbers as they stand: with their parts for people, and summed for the rules."""

from dataclasses import dataclass
from functools import cached_property

from rules.core.stats import Part, Stat
from rules.systems.ffviii.deeds import TOUGHNESS, Deed
from rules.systems.ffviii.numbers import Numbers, total
from rules.systems.ffviii.schema import Traits
from rules.systems.ffviii.terms import BLINDNESS, OUT_OF_REACH, Attribute, Element, Status

_WARDS = {"physical": Status.PROTECT, "magic": Status.SHELL}
_BLIND, _FLYING = Part("Blind", -BLINDNESS), Part("Flying", OUT_OF_REACH)
# The statuses that change a roll or its damage. No other is seen in this module.
MODIFYING = frozenset((Status.SLEEP, Status.BLIND, *_WARDS.values()))


class Workings:
    """Each number with the parts that explain it. It may `parry` with that skill."""

    def __init__(
        self, numbers: Numbers, traits: Traits, parry: str, statuses: frozenset[str]
    ) -> None:
        self.numbers, self.traits, self.parry = numbers, traits, parry
        self.statuses = statuses & MODIFYING

    @cached_property
    def defence(self) -> Stat:
        return self.numbers.defence(self.parry, asleep=Status.SLEEP in self.statuses)

    @cached_property
    def magic_defence(self) -> Stat:
        return self.numbers.magic_defence()

    @cached_property
    def stats(self) -> tuple[Stat, ...]:
        return self.defence, self.magic_defence, *map(self.numbers.attribute, Attribute)

    @property
    def speed(self) -> Stat:
        return self.numbers.attribute(Attribute.SPEED)

    @cached_property
    def drawing(self) -> Stat:
        parts = self.numbers.action_value("drawing", Attribute.MAGIC)
        return Stat(parts, label="Draw Action Value")

    def action_value(self, deed: Deed) -> Stat:
        blind = deed.art.roll == "physical" and Status.BLIND in self.statuses
        return deed.action_value(self.numbers, *((_BLIND,) if blind else ()))

    def defence_against(self, deed: Deed) -> Stat:
        defence = self.magic_defence if deed.art.roll == "magic" else self.defence
        return defence.plus(_FLYING) if deed.close and self.traits.flying else defence


@dataclass(frozen=True, slots=True)
class Reach:
    """A rolled deed in someone's hands.

    `aim` is its Action Value, and `might` its damage before the margin and the target.
    """

    deed: Deed
    aim: int
    might: int
    power: int
    strikes: int
    pierce: bool


@dataclass(frozen=True, slots=True)
class Cover:
    """What one manner of attack meets. `mark` is the defence to beat, which is `called` that.

    Each of the `halves` adds or takes away half of the damage so far. A flier is `clear` of earth.
    """

    called: str
    mark: int
    toughness: tuple[str, int]
    halves: tuple[tuple[str, int], ...]
    clear: bool


class Stance:
    """The sums of some workings, each made once, and shared by all workings that add up alike.

    `deeds` are those of the block.
    """

    __slots__ = ("_covers", "_reaches", "_workings", "deeds", "drawing", "magic", "speed")

    def __init__(self, workings: Workings, deeds: tuple[Deed, ...]) -> None:
        self._workings, self.deeds = workings, deeds
        self.magic = total(workings.numbers.of(Attribute.MAGIC))
        self.speed, self.drawing = workings.speed.value, workings.drawing.value
        self._reaches: dict[str, Reach] = {}
        self._covers: dict[str, Cover] = {}

    def reach(self, deed: Deed) -> Reach:
        found = self._reaches.get(deed.key)
        if found is None or found.deed is not deed:
            found = self._reaches[deed.key] = _reach(self._workings, deed)
        return found

    def cover(self, deed: Deed) -> Cover:
        found = self._covers.get(deed.manner)
        if found is None:
            found = self._covers[deed.manner] = _cover(self._workings, deed)
        return found


def _reach(user: Workings, deed: Deed) -> Reach:
    aim, might, art = user.action_value(deed).value, total(deed.force(user.numbers)), deed.art
    return Reach(deed, aim, might, art.power, art.strikes, art.pierce)


def _cover(target: Workings, deed: Deed) -> Cover:
    art, traits, defence = deed.art, target.traits, target.defence_against(deed)
    attribute, ward = TOUGHNESS[art.roll], _WARDS[art.roll]
    toughness = f"Target's {attribute.capitalize()}", -total(target.numbers.of(attribute))
    halves = [(f"Weak to {art.element}", 1)] if art.element in traits.weak else []
    halves += [(f"Resists {art.element}", -1)] if art.element in traits.resists else []
    halves += [(ward.capitalize(), -1)] if ward in target.statuses else []
    clear = traits.flying and art.element == Element.EARTH
    return Cover(defence.label, defence.value, toughness, tuple(halves), clear)
