"""Powers, for heroes and monsters alike."""

from typing import Literal, Self, TypeAlias

from pydantic import Field, model_validator

from rules.core.content.entries import Entry, Id, Strict
from rules.systems.ffd20.schema.effects import (
    MOST_FOCUS,
    DiceText,
    Effect,
    Heal,
    Rider,
    Style,
    Trigger,
    When,
    rolls_dice,
)
from rules.systems.ffd20.terms import Ability, Cost, Defense, Element, Usage

Occasion: TypeAlias = Literal[
    "struck", "dodged", "defied", "ally-struck", "ally-falls", "bloodied", "provoked"
]
_AFTER_A_HIT = ("struck", "ally-struck", "ally-falls")
_NOT_KNOWN_BEFOREHAND = ("always", "critical", "target-weak")


class Attack(Strict):
    """A hero's attack names an `ability`. A monster's `bonus` is its whole attack bonus."""

    vs: Defense
    ability: Ability | None = None
    bonus: int = 0


class Damage(Strict):
    """`weapon` times the weapon's dice, or else `dice`; then `ability`'s modifier and `amount`.

    `plus` adds a second modifier, as a bonus. `pierce` ignores resistance.
    """

    weapon: int = 0
    dice: DiceText | None = None
    ability: Ability | None = None
    plus: Ability | None = None
    amount: int = 0
    element: Element = Element.PHYSICAL
    half_on_miss: bool = False
    pierce: bool = False


class Technique(Strict):
    """What a power does.

    `range`, `melee_range` and `burst` are in squares, which only a map measures. `targets` is the
    most that may be ticked, and 0 for a power with none. A `weapon` power uses the hero's first
    ranged weapon if its reach is ranged or area, and otherwise the first melee weapon.

    On a map, a burst against several foes catches all who are in it, and the user's own side too
    if it `hits_allies`. With `blast`, a close one is a square of that side, next to the user.

    Each of `strikes` attacks every target and rolls damage once. `hit` and `miss` effects follow
    each attack, but those not aimed at the target happen at most once. `effect` happens last,
    hit or miss, but not to a user who has fallen meanwhile.

    `uses` is per rest. A power that takes less than a standard action works once in a turn.
    Using a power of a `stance` ends the effects of the user's others of that stance.
    `charge` lets a daily power be used on a charge. `table` is what the engine cannot apply.

    `focus` is how much of the user's focus it spends. A power with an occasion `on` is a reaction:
    it takes no action, and is offered only when that happens on someone else's turn, once between
    its user's turns. A lone target of it is the foe or the ally concerned.
    """

    usage: Usage
    uses: int = Field(default=1, ge=1)
    recharge: int = Field(default=0, ge=0, le=6)
    action: Cost = Cost.STANDARD
    reach: Literal["melee", "ranged", "close", "area", "personal"]
    range: int = 0
    melee_range: int = Field(default=1, ge=1, le=5)
    burst: int = 0
    blast: bool = False
    hits_allies: bool = False
    tool: Literal["weapon", "implement", "none"] = "none"
    side: Literal["foe", "friend", "other-friend"] = "foe"
    targets: int = Field(default=1, ge=0)
    strikes: int = Field(default=1, ge=1, le=6)
    attack: Attack | None = None
    damage: Damage | None = None
    riders: tuple[Rider, ...] = ()
    hit: tuple[Effect, ...] = ()
    miss: tuple[Effect, ...] = ()
    effect: tuple[Effect, ...] = ()
    requires: Literal["nothing", "bloodied"] | When = "nothing"
    focus: int = Field(default=0, ge=0, le=MOST_FOCUS)
    on: Occasion | None = None
    stance: str = ""
    charge: bool = False
    table: str = ""

    @property
    def effects(self) -> tuple[Effect, ...]:
        return (*self.hit, *self.miss, *self.effect)

    @property
    def shoots(self) -> bool:
        return self.reach in ("ranged", "area")

    @property
    def spreads(self) -> bool:
        """Whether, on a map, its area decides whom it hits."""
        return self.reach in ("close", "area") and self.side == "foe" and self.targets > 1

    @property
    def spread_to_sides(self) -> int:
        """How far its effects on allies or foes reach on a map, if it has a limit of its own."""
        return self.burst if self.reach == "close" and not self.targets else 0

    @property
    def interrupts(self) -> bool:
        return any(each.do == "blunt" for each in self.effect)

    @property
    def revives(self) -> bool:
        return any(isinstance(each, Heal) and each.revive for each in self.effect)

    def is_style(self, style: Style) -> bool:
        return style in ("any", self.tool, "ranged" if self.shoots else self.reach)

    def suits(self, limit: Rider | Trigger) -> bool:
        """Whether it is of the style and the damage type that a rider or trigger asks for."""
        if limit.element and not (self.damage and self.damage.element is limit.element):
            return False
        return limit.only == "any" or self.is_style(limit.only)

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        aimed = self.attack or any(each.to == "target" for each in self.effects)
        faults = {
            "hit, miss, damage and riders need an attack": not self.attack
            and (self.hit or self.miss or self.damage or self.riders),
            # Otherwise the number of faces accepted would tell a player whether a roll hits.
            "hit and miss effects cannot roll dice": any(map(rolls_dice, self.hit + self.miss)),
            "set `targets` to 0 if nothing is aimed at a target, and otherwise to 1 or more": bool(
                aimed
            )
            != bool(self.targets),
            "to deal the weapon's dice, set `tool` to a weapon": self.damage
            and self.damage.weapon
            and self.tool != "weapon",
            "say what it recharges on in `recharge`, from 1 to 6": bool(self.recharge)
            != (self.usage is Usage.RECHARGE),
            "a ranged or area power needs a range, unless its weapon gives it": self.shoots
            and not self.range
            and self.tool != "weapon",
            "a close or area power needs a burst": self.reach in ("close", "area")
            and not self.burst,
            "a blast is a close power against several foes": self.blast
            and not (self.spreads and self.reach == "close"),
            "blunt goes in the `effect` of a reaction to a hit": any(
                each.do == "blunt" for each in self.hit + self.miss
            )
            or (self.interrupts and self.on not in _AFTER_A_HIT),
            "a reaction takes no action, so leave `action` as standard": self.on
            and self.action is not Cost.STANDARD,
            f"it cannot require {self.requires}": self.requires in _NOT_KNOWN_BEFOREHAND
            or (self.requires.startswith("target") and not self.targets),
            "it does nothing yet: give it damage or an effect": not (
                self.damage or self.effects or self.table
            ),
        }
        if fault := next((text for text, found in faults.items() if found), None):
            raise ValueError(fault)
        return self


class InnatePower(Technique):
    """A power that comes with a race, a class, a feat or a monster, and is not chosen."""

    id: Id
    name: str
    text: str = ""


class Power(Technique, Entry):
    """A power that a hero of one class may choose."""

    job: Id = Field(alias="class")
    level: int
