"""The closed set of things that a power, feature or trait can do. `do` names the kind."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from rules.core.content.entries import Strict
from rules.dice import parse
from rules.systems.ffd20.terms import Ability, Condition, Cost, Element, Until


def _within_limits(text: str) -> str:
    return parse(text).text


DiceText = Annotated[
    str, StringConstraints(pattern=r"^[1-9][0-9]*d[0-9]+$"), AfterValidator(_within_limits)
]


Style: TypeAlias = Literal["any", "melee", "ranged", "weapon", "implement"]

# A circumstance. `target-marked` and `target-quarry` mean by the user. `describe` words the rest.
When: TypeAlias = Literal[
    "always",
    "advantage",
    "charging",
    "airborne",
    "first-round",
    "lone-target",
    "out-of-turn",
    "critical",
    "new-element",
    "same-element",
    "self-bloodied",
    "self-healthy",
    "self-bolstered",
    "self-focused",
    "target-bloodied",
    "target-healthy",
    "target-down",
    "target-marked",
    "target-quarry",
    "target-hindered",
    "target-reeling",
    "target-suffering",
    "target-flanked",
    "target-weak",
]
MOST_FOCUS = 5


class Aimed(Strict):
    """`ally` is one ally or the user, chosen with the power; `allies` is the rest of the user's
    side that is still standing, and `party` is those and the user. `foes` is the other side, and
    `near` is those of them who are in melee with the user. It happens only `when` that holds."""

    to: Literal["target", "self", "ally", "allies", "party", "companion", "foes", "near"] = "target"
    when: When = "always"


class SaveEnds(Strict):
    """What follows an effect that a save ends, until a save ends that too: it `worsens` into one
    condition on a failed save, and leaves another `after` it on a successful one."""

    until: Until
    worsens: Condition | None = None
    after: Condition | None = None

    @model_validator(mode="after")
    def _is_saved_against(self) -> Self:
        if (self.worsens or self.after) and self.until is not Until.SAVE:
            raise ValueError('`worsens` and `after` need `until = "save"`')
        return self


class WithAmount(Aimed):
    """`plus` adds the user's modifier as a bonus: it does nothing unless it is positive."""

    amount: int = 0
    plus: Ability | None = None


class Inflict(Aimed, SaveEnds):
    """Prone takes no `until`: it lasts until its bearer stands up."""

    do: Literal["condition"]
    condition: Condition
    until: Until = Until.ENCOUNTER

    @model_validator(mode="after")
    def _prone_has_no_duration(self) -> Self:
        if self.condition is Condition.PRONE and self.until is not Until.ENCOUNTER:
            raise ValueError(
                "prone lasts until its bearer stands up, so leave `until` as the whole battle"
            )
        return self


class Modify(WithAmount):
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


class Ongoing(WithAmount, SaveEnds):
    """Damage at the start of each of the bearer's turns."""

    do: Literal["ongoing"]
    element: Element = Element.PHYSICAL
    until: Until = Until.SAVE


class Regenerate(WithAmount):
    """Healing at the start of each of the bearer's turns, while it has hit points left."""

    do: Literal["regenerate"]
    until: Until


class Resist(WithAmount):
    """Less (or for `vulnerable` more) damage of one type, or of every type if none is given."""

    do: Literal["resist", "vulnerable"]
    element: Element | None = None
    until: Until


class Thorns(WithAmount):
    """Damage to whoever hits the bearer with a melee attack."""

    do: Literal["thorns"]
    element: Element = Element.PHYSICAL
    until: Until


class Immune(Aimed):
    """These conditions cannot be given to the bearer."""

    do: Literal["immune"]
    conditions: tuple[Condition, ...] = Field(min_length=1)
    until: Until


class Focus(WithAmount):
    """Points that build up to `MOST_FOCUS`, for powers to spend and riders to count."""

    do: Literal["focus"]
    until: Until = Until.ENCOUNTER


class Heal(WithAmount):
    """`spend` uses one of the recipient's surges, if any is left; `free` heals as much without.

    `revive` works on the dead too.
    """

    do: Literal["heal"]
    surge: Literal["none", "spend", "free"] = "none"
    dice: DiceText | None = None
    revive: bool = False


class TempHp(WithAmount):
    do: Literal["temp-hp"]


class Harm(WithAmount):
    """Damage with no roll. `pierce` ignores resistance."""

    do: Literal["damage"]
    element: Element = Element.PHYSICAL
    pierce: bool = False


class Pay(WithAmount):
    """Hit points given up, past any resistance or temporary hit points, but never the last one.

    `gravity` takes half of those that are left, up to the amount.
    """

    do: Literal["pay", "gravity"]


class Steal(WithAmount):
    """The user gains this much gil."""

    do: Literal["steal"]


class Cleanse(Aimed):
    """Ends these conditions, and all ongoing damage if `ongoing`."""

    do: Literal["cleanse"]
    conditions: tuple[Condition, ...] = ()
    ongoing: bool = False


class ExtraAction(Aimed):
    """One more action: now for the user, and for anyone else on their next turn."""

    do: Literal["action"]
    action: Cost


class Recover(Aimed):
    """Gives back the use of the last spent power of this usage, other than the one being used."""

    do: Literal["recover"]
    usage: Literal["encounter", "daily", "recharge"] = "encounter"


class ReduceDamage(WithAmount):
    """Takes back damage of the hit that a reaction answers: the amount, and a `share` of it.

    `all` undoes the effects that the hit left, too.
    """

    do: Literal["blunt"]
    share: Literal["none", "half", "all"] = "none"


class ForcedMove(Aimed):
    """With no map, this is announced and the table applies it.

    The user says where a foe teleports to, and anyone else chooses for themselves.
    """

    do: Literal["push", "pull", "slide", "shift", "teleport"]
    squares: int


class NoDetails(Aimed):
    """`drain` heals the user by half the damage of this hit. `save` grants a saving throw against
    each effect that one can end. `scan` shows the players a monster's numbers. `dispel` ends the
    recipient's bonuses, resistances, regeneration and thorns. `fall` drops it to 0 hit points.
    `strike` offers it a free basic attack."""

    do: Literal["drain", "save", "scan", "dispel", "fall", "strike"]


class Rider(Strict):
    """More attack or damage in some circumstance, for attacks of one style or damage type.

    Its damage counts on a hit only, and `once_per_turn` is used up by the first hit with damage.
    A `critical` one's dice are rolled, not set at their most. `per_focus` multiplies its numbers
    by the user's focus.
    """

    when: When
    name: str = ""
    only: Style = "any"
    element: Element | None = None
    attack: int = 0
    damage: int = 0
    plus: Ability | None = None
    dice: DiceText | None = None
    once_per_turn: bool = False
    per_focus: bool = False

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        if self.attack and self.when in ("critical", "target-weak"):
            raise ValueError(f"{self.when} cannot add to the attack roll")
        # Otherwise the number of faces accepted would tell a player a monster's weakness.
        if self.dice and (self.when == "target-weak" or self.per_focus):
            raise ValueError("target-weak and per_focus cannot add dice")
        return self


Timed: TypeAlias = Inflict | Modify | Ongoing | Regenerate | Resist | Thorns | Immune | Focus
Instant: TypeAlias = (
    Heal
    | TempHp
    | Harm
    | Pay
    | Steal
    | Cleanse
    | ExtraAction
    | Recover
    | ReduceDamage
    | ForcedMove
    | NoDetails
)
Simple: TypeAlias = Annotated[Timed | Instant, Field(discriminator="do")]

UNTARGETED = (
    *("bloodied", "falls", "saved", "second-wind", "action-point"),
    *("battle-start", "turn-start", "turn-end", "kill"),
)


class Trigger(Strict):
    """Effects that happen by themselves, or only `once` in a battle.

    `attack`, `hit`, `critical`, `miss` and `kill` follow the owner's own attacks, of the style
    `only` and the damage type `element`. `struck` is being hit by such an attack and `dodged` being
    missed by one; `defied` is a foe that the owner marked attacking without including the owner;
    `ally-struck` and `ally-falls` are such an attack hitting or felling an ally. For those five the
    target is the attacker. `heal` follows a power that heals, and its target is whoever was healed.

    `bloodied` is the first time in a battle, and `falls` is dropping to 0 hit points, once for
    each action of anyone's. Those two alone work while the owner can take no actions.
    """

    on: Literal[
        "attack",
        "hit",
        "critical",
        "miss",
        "struck",
        "dodged",
        "defied",
        "ally-struck",
        "ally-falls",
        "heal",
        "kill",
        "bloodied",
        "falls",
        "saved",
        "second-wind",
        "action-point",
        "battle-start",
        "turn-start",
        "turn-end",
    ]
    name: str = ""
    only: Style = "any"
    element: Element | None = None
    once: bool = False
    effects: tuple[Simple, ...]

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        if any(each.to == "ally" or rolls_dice(each) for each in self.effects):
            raise ValueError("a trigger cannot choose an ally or roll dice")
        if any(each.do == "blunt" or sustained(each) for each in self.effects):
            raise ValueError("only a power can blunt an attack or be sustained")
        if self.on in UNTARGETED and any(each.to == "target" for each in self.effects):
            raise ValueError(f"{self.on} has no target, so each effect needs a `to`")
        return self


class GrantRider(Aimed):
    """Lends its bearer a rider."""

    do: Literal["rider"]
    rider: Rider
    until: Until


class GrantTrigger(Aimed):
    """Lends its bearer a trigger, in whose effects `self` is the bearer. It may be a curse."""

    do: Literal["trigger"]
    trigger: Trigger
    until: Until


class Zone(Aimed):
    """Squares whose `effects` befall whoever enters them or starts a turn there, once in a turn.

    A `zone` spreads `size` squares from where the power is aimed, or with no size fills its area.
    An `aura` spreads from its bearer, and goes with it. A `wall` is a line of `size` squares,
    which if it is `solid` stops movement and sight. `name` is for a monster's own aura.
    """

    do: Literal["zone", "aura", "wall"]
    to: Literal["self"] = "self"
    name: str = ""
    size: int = Field(default=0, ge=0, le=10)
    until: Until = Until.ENCOUNTER
    affects: Literal["foes", "allies", "all"] = "foes"
    effects: tuple[Simple, ...] = ()
    difficult: bool = False
    solid: bool = False

    @property
    def harmful(self) -> bool:
        return bool(self.effects) and self.affects != "allies"

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        if any(it.to != "target" or rolls_dice(it) or it.do == "blunt" for it in self.effects):
            raise ValueError("its effects are on whoever is in it, and cannot roll dice or blunt")
        if any(map(sustained, self.effects)):
            raise ValueError("it can be sustained itself, but its effects cannot")
        if self.do != "zone" and not self.size:
            raise ValueError("an aura or a wall needs a size")
        if self.solid and (self.do != "wall" or self.effects or self.difficult):
            raise ValueError("only a wall can be solid, and then it does nothing else")
        if not (self.effects or self.difficult or self.solid):
            raise ValueError("it does nothing yet: give it an effect, or make it difficult")
        return self


Lingering: TypeAlias = Timed | GrantRider | GrantTrigger | Zone
Effect: TypeAlias = Annotated[Lingering | Instant, Field(discriminator="do")]


_FIXED_RECIPIENTS = {"blunt": "victim", "drain": "self", "steal": "self"}


def recipient(effect: Effect) -> str:
    return _FIXED_RECIPIENTS.get(effect.do, effect.to)


def rolls_dice(effect: Effect) -> bool:
    return (isinstance(effect, Heal) and effect.dice is not None) or effect.do == "save"


def sustained(effect: Effect) -> bool:
    return isinstance(effect, Lingering) and effect.until is Until.SUSTAINED
