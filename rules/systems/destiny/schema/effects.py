"""The closed set of things that a node, spell, item or monster can do. `do` names the kind."""

from typing import Annotated, Literal, Self, TypeAlias, final

from pydantic import Field, model_validator

from rules.core.content.entries import Strict
from rules.systems.destiny.terms import Ailment, Element


class Aimed(Strict):
    """`allies` is the rest of the user's side on the board, and `party` is those and the user.

    Among `hit` effects, `row` is the lowest row of the table on which this one happens.
    """

    to: Literal["target", "self", "allies", "party"] = "target"
    row: int = Field(default=1, ge=1, le=4)


@final
class Afflict(Aimed):
    """`potency` is the pool that the sufferer's Ward must beat to shake it off.

    That roll follows each of its actions, or for poison each dose.
    """

    do: Literal["ailment"]
    ailment: Ailment
    potency: int = Field(ge=1, le=12)


@final
class Boost(Aimed):
    """A change to a stat for some ticks. The same power renews it, and different ones add.

    `attack` and `magic` are dice, and `damage` and `power` add to weapon and spell damage.
    `recovery` adds ticks to every action, so a negative amount hastens. `regen` heals that much
    after each of the bearer's actions.
    """

    do: Literal["boost"]
    stat: Literal[
        "attack", "magic", "damage", "power", "defense", "ward", "armour", "resistance",
        "quickness", "recovery", "regen",
    ]  # fmt: skip
    amount: int
    ticks: int = Field(ge=1)


@final
class Imbue(Aimed):
    """A spell on a blade: the bearer's weapon attacks take the element and deal `amount` more.

    They also inflict `ailment`, if one is given, at potency 3 from the second row. A new one
    replaces the old.
    """

    do: Literal["imbue"]
    element: Element | None = None
    ailment: Ailment | None = None
    amount: int = 0
    ticks: int = Field(ge=1)


@final
class Stance(Aimed):
    """For some ticks: `cover` sends single-target Attack rolls at the bearer to the user instead;
    `reflect` turns the next offensive spell aimed at the bearer back on its caster; `aloft` puts
    the bearer out of reach of melee; `reraise` brings the bearer back once with a quarter of its
    hp; `barrier` stops the next hit."""

    do: Literal["cover", "reflect", "aloft", "reraise", "barrier"]
    ticks: int = Field(ge=1)


@final
class Amount(Aimed):
    """`heal`, `mp` and `focus` give that much; a negative `mp` or `focus` takes it away. `revive`
    brings back the defeated with that much hp. `damage` needs no roll and passes Armour and
    Resistance. `pay` costs hp but never the last one. `delay` moves the token on by that many
    ticks, or back if negative, though never onto the present. `push` moves it that many free
    squares away from the user, or if negative toward, stopping short of the user's column. `steal`
    gains the user that much gil, while the target has any."""

    do: Literal["heal", "mp", "focus", "revive", "damage", "pay", "delay", "push", "steal"]
    amount: int


@final
class Cure(Aimed):
    """With no ailments listed, all of them."""

    do: Literal["cure"]
    ailments: tuple[Ailment, ...] = ()


@final
class Plain(Aimed):
    """`drain` heals the user by half the damage of this hit. `spin` turns the recipient round.
    `scan` shows the players a monster's numbers. `dispel` ends its helpful boosts, stances and
    blade magic. `halve` takes half the hp that it has left (a boss loses an eighth). `counter`
    makes the user strike the target at once with their first weapon, wherever it stands, at no
    Recovery. `fall` defeats the recipient."""

    do: Literal["drain", "spin", "scan", "dispel", "halve", "counter", "fall"]


TimedEffect: TypeAlias = Boost | Imbue | Stance
Effect: TypeAlias = Annotated[
    Afflict | Boost | Imbue | Stance | Amount | Cure | Plain, Field(discriminator="do")
]

_UNTARGETED = ("battle-start", "cast", "step", "item", "ally-falls", "low", "shake-off", "guard")


class Trigger(Strict):
    """Effects that happen by themselves, at most once for each action of anyone's.

    After the owner's own roll, with its target: `hit`, `great-hit` (the third row or better),
    `behind-hit`, `weak-hit` (an element that the target is weak to), `miss` and `defeat`.
    After a roll against the owner, with the attacker as the target: `struck` (hit by Attack),
    `dodged` (missed by it), `great-defence` (beating a melee Attack by 2 successes or more),
    `spell-struck` and `warded`. `heal` is healing someone else, who is the target.
    With no target: `battle-start`, `cast`, `step`, `item`, `guard`, `ally-falls`, `shake-off`, and
    `low` (first dropping to a quarter of hp in a battle).
    """

    on: Literal[
        "hit", "great-hit", "behind-hit", "weak-hit", "miss", "defeat",
        "struck", "dodged", "great-defence", "spell-struck", "warded", "heal",
        "battle-start", "cast", "step", "item", "guard", "ally-falls", "shake-off", "low",
    ]  # fmt: skip
    effects: tuple[Effect, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _has_someone_to_affect(self) -> Self:
        if self.on in _UNTARGETED and any(each.to == "target" for each in self.effects):
            raise ValueError(f"{self.on} has no target, so each effect needs a `to`")
        return self
