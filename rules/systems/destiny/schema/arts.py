"""Things that take an action, and modifications of a weapon attack."""

from typing import Literal, Self, TypeAlias

from pydantic import Field, model_validator

from rules.core.content.entries import Strict
from rules.systems.destiny.schema.effects import Effect
from rules.systems.destiny.terms import Element

# Damage for 1, 2, 3, and 4 or more successes over the defender's.
Table: TypeAlias = tuple[int, int, int, int]
# Whom else of the target's side it takes in: its row, its column, the squares around it, or all.
Spread: TypeAlias = Literal["one", "row", "column", "around", "all"]

NO_DAMAGE: Table = (0, 0, 0, 0)


class Art(Strict):
    """One action: a spell, a technique, an Overdrive, an item's use or a monster's attack.

    `roll` is `attack` (against Defense, less Armour) or `magic` (against Ward, less Resistance).
    With `weapon` it is made with the hero's first weapon, and takes its reach, its pool and its
    table; `dice` and `damage` then add to those. Otherwise they add to the hero's own Attack or
    Magic, and for a monster they are the whole. A friend can be reached anywhere on the board.

    The pool is rolled once for each of `strikes`, and each target defends by itself. `hit`
    effects follow a hit, but those not aimed at the target happen at most once. `effect` happens
    last, hit or miss. `pierce` ignores Armour and Resistance. `needs` is `low` (the user is at
    half hp or less) or `behind` (the user is behind the target).
    """

    recovery: int = Field(ge=2, le=14)
    mp: int = Field(default=0, ge=0)
    focus: int = Field(default=0, ge=0)
    aim: Literal["foe", "friend", "fallen", "self"] = "foe"
    reach: Literal["melee", "ranged"] = "ranged"
    spread: Spread = "one"
    roll: Literal["attack", "magic", "none"] = "none"
    weapon: bool = False
    dice: int = 0
    strikes: int = Field(default=1, ge=1, le=4)
    damage: Table = NO_DAMAGE
    element: Element | None = None
    pierce: bool = False
    hit: tuple[Effect, ...] = ()
    effect: tuple[Effect, ...] = ()
    needs: Literal["nothing", "low", "behind"] = "nothing"

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        rolled = self.hit or self.dice or self.damage != NO_DAMAGE or self.strikes > 1
        faults = {
            "dice, damage, strikes and hit effects need a roll": self.roll == "none" and rolled,
            "only a foe is rolled against, so change `aim` or set `roll` to none": self.roll
            != "none"
            and self.aim != "foe",
            "a weapon art rolls attack": self.weapon and self.roll != "attack",
            "it does nothing yet: give it damage or an effect": not (
                self.weapon or any(self.damage) or self.hit or self.effect
            ),
        }
        if fault := next((text for text, found in faults.items() if found), None):
            raise ValueError(fault)
        return self


class Modification(Strict):
    """Changes one basic attack with any weapon. Its numbers add to the attack's own."""

    recovery: int = 0
    mp: int = Field(default=0, ge=0)
    focus: int = Field(default=0, ge=0)
    dice: int = 0
    strikes: int = Field(default=1, ge=1, le=3)
    damage: Table = NO_DAMAGE
    spread: Spread = "one"
    ranged: bool = False
    element: Element | None = None
    pierce: bool = False
    hit: tuple[Effect, ...] = ()
    effect: tuple[Effect, ...] = ()
