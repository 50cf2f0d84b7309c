"""The closed set of things that a power, feature or trait can do. `do` names the kind."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from rules.dice import parse
from rules.shapes.content import Strict
from rules.systems.ffd20.terms import Ability, Condition, Cost, Element, Until


def _within_limits(text: str) -> str:
    return parse(text).text


DiceText = Annotated[
    str, StringConstraints(pattern=r"^[1-9][0-9]*d[0-9]+$"), AfterValidator(_within_limits)
]


class Aimed(Strict):
    """`ally` is one ally or the user, chosen with the power; `allies` is the rest of the user's
    side that is still standing, and `party` is those and the user."""

    to: Literal["target", "self", "ally", "allies", "party"] = "target"


class Measured(Aimed):
    """`plus` adds the user's modifier as a bonus: it does nothing unless it is positive."""

    amount: int = 0
    plus: Ability | None = None


class Inflict(Aimed):
    """Prone takes no `until`: it lasts until its bearer stands up."""

    do: Literal["condition"]
    condition: Condition
    until: Until = Until.ENCOUNTER

    @model_validator(mode="after")
    def _prone_has_no_duration(self) -> Self:
        if self.condition is Condition.PRONE and self.until is not Until.ENCOUNTER:
            raise ValueError("prone takes no `until`")
        return self


class Modify(Measured):
    """A power bonus, or a penalty if negative.

    `once` ends an attack or damage modifier with the bearer's next attack. Applying it again adds
    to it, up to `stacks` times its amount. `untyped` lets it add to other power bonuses.
    """

    do: Literal["modifier"]
    stat: Literal[
        "attack", "damage", "defenses", "ac", "fortitude", "reflex", "will", "saves", "speed"
    ]
    until: Until
    once: bool = False
    stacks: int = 1
    untyped: bool = False


class Ongoing(Measured):
    """Damage at the start of each of the bearer's turns."""

    do: Literal["ongoing"]
    element: Element = Element.PHYSICAL
    until: Until = Until.SAVE


class Regenerate(Measured):
    """Healing at the start of each of the bearer's turns, while it has hit points left."""

    do: Literal["regenerate"]
    until: Until


class Resist(Measured):
    """Less (or for `vulnerable` more) damage of one type, or of every type if none is given."""

    do: Literal["resist", "vulnerable"]
    element: Element | None = None
    until: Until


class Thorns(Measured):
    """Damage to whoever hits the bearer with a melee attack."""

    do: Literal["thorns"]
    element: Element = Element.PHYSICAL
    until: Until


class Heal(Measured):
    """`spend` uses one of the recipient's surges, if any is left; `free` heals as much without."""

    do: Literal["heal"]
    surge: Literal["none", "spend", "free"] = "none"
    dice: DiceText | None = None


class Bolster(Measured):
    do: Literal["temp-hp"]


class Harm(Measured):
    """Damage with no roll."""

    do: Literal["damage"]
    element: Element = Element.PHYSICAL


class Pay(Measured):
    """Hit points given up, past any resistance or temporary hit points, but never the last one."""

    do: Literal["pay"]


class Steal(Measured):
    """The user gains this much gil."""

    do: Literal["steal"]


class Cleanse(Aimed):
    """Ends these conditions, and all ongoing damage if `ongoing`."""

    do: Literal["cleanse"]
    conditions: tuple[Condition, ...] = ()
    ongoing: bool = False


class Hasten(Aimed):
    """One more action: now for the user, and for anyone else on their next turn."""

    do: Literal["action"]
    action: Cost


class Shove(Aimed):
    """There is no map, so this is announced and the table applies it."""

    do: Literal["push", "pull", "slide", "shift"]
    squares: int


class Plain(Aimed):
    """`drain` heals the user by half the damage of this hit. `save` grants a saving throw against
    each effect that one can end. `scan` shows the players a monster's numbers. `dispel` ends the
    recipient's bonuses, resistances, regeneration and thorns. `fall` drops it to 0 hit points."""

    do: Literal["drain", "save", "scan", "dispel", "fall"]


Lingering: TypeAlias = Inflict | Modify | Ongoing | Regenerate | Resist | Thorns
Instant: TypeAlias = Heal | Bolster | Harm | Pay | Steal | Cleanse | Hasten | Shove | Plain
Effect: TypeAlias = Annotated[Lingering | Instant, Field(discriminator="do")]

Style: TypeAlias = Literal["any", "melee", "ranged", "weapon", "implement"]


class Rider(Strict):
    """More attack or damage in some circumstance.

    `target-marked` and `target-quarry` mean by the user. `target-hindered` is slowed, immobilized,
    restrained or prone, and `target-suffering` is taking ongoing damage. `new-element` is a damage
    type, not physical, that differs from that of the user's last such attack in this battle.

    Its damage counts on a hit only, and `once_per_turn` is used up by the first hit with damage.
    """

    when: Literal[
        "always",
        "advantage",
        "charging",
        "airborne",
        "first-round",
        "lone-target",
        "new-element",
        "self-bloodied",
        "target-bloodied",
        "target-marked",
        "target-quarry",
        "target-hindered",
        "target-suffering",
    ]
    only: Style = "any"
    attack: int = 0
    damage: int = 0
    plus: Ability | None = None
    dice: DiceText | None = None
    once_per_turn: bool = False


UNTARGETED = ("bloodied", "second-wind", "action-point", "battle-start", "turn-start", "kill")


class Trigger(Strict):
    """Effects that happen by themselves.

    `attack`, `hit`, `critical`, `miss` and `kill` follow the owner's own attacks, of the style
    `only`. `struck` is being hit by such an attack and `dodged` being missed by one; `defied` is a
    foe that the owner marked attacking without including the owner. For those three the target is
    the attacker. `bloodied` is the first time in a battle, and is the only one that works while
    the owner can take no actions.
    """

    on: Literal[
        "attack",
        "hit",
        "critical",
        "miss",
        "struck",
        "dodged",
        "defied",
        "kill",
        "bloodied",
        "second-wind",
        "action-point",
        "battle-start",
        "turn-start",
    ]
    only: Style = "any"
    effects: tuple[Effect, ...]

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        if any(each.to == "ally" or rolls_dice(each) for each in self.effects):
            raise ValueError("a trigger cannot choose an ally or roll dice")
        if self.on in UNTARGETED and any(each.to == "target" for each in self.effects):
            raise ValueError(f"{self.on} has no target, so each effect needs a `to`")
        return self


def rolls_dice(effect: Effect) -> bool:
    return (isinstance(effect, Heal) and effect.dice is not None) or effect.do == "save"
