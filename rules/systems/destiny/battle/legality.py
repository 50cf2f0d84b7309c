"""Whether a move is legal. The forms, `apply` and the policy all ask here.

A form's fields say which choices are closed and why, and a command is checked against them.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.core.actions import Action, Choice, Command, Field, Refusal
from rules.systems.destiny import describe
from rules.systems.destiny.abilities import Ability, Mod
from rules.systems.destiny.battle import board, targeting
from rules.systems.destiny.battle.board import Square
from rules.systems.destiny.battle.state import Combatant, State, taken
from rules.systems.destiny.terms import Ailment

USE = "use:"
GUARD_DICE, GUARD_TICKS = 2, 8
# Of the actions that use no ability.
RECOVERIES = {"step": 2, "flip": 2, "guard": 3, "gather": 4, "flee": 2, "surrender": 4, "stir": 5}


class Approach(NamedTuple):
    """The square to act from, and how many squares the advance to it takes."""

    square: Square
    advance: int


def may_roll_initiative(state: State, it: Combatant) -> bool:
    return not state.begun and it.tick is None and it.present


def why_not_act(state: State, it: Combatant, key: str) -> str:
    """Why an action is not on offer at all."""
    if not state.is_up(it):
        return f"It is not {it.name}'s turn."
    if Ailment.SLEEP in it.ailments:
        return "" if key == "stir" else f"{it.name} is asleep, and can only stir."
    exists = it.block.ability(key.removeprefix(USE)) if key.startswith(USE) else key in RECOVERIES
    return "" if exists and key != "stir" else f"{it.name} cannot do that now."


def why_not_plain(state: State, it: Combatant, key: str) -> str:
    """For one of `RECOVERIES`."""
    if key == "gather" and it.focus >= it.most("focus"):
        return "Focus is full."
    if key == "flee" and not it.square.is_escape:
        return "Only from an Escape area."
    if key in ("step", "flip", "flee") and Ailment.BIND in it.ailments:
        return f"{it.name} is bound."
    if key == "step" and taken(state.combatants).issuperset(board.AROUND[it.square]):
        return "There is no free square to step to."
    return ""


def plain_form(state: State, it: Combatant, key: str) -> Action:
    far = "A step goes to a square that touches yours."
    fields = (square_field(state, board.AROUND[it.square], far),) if key == "step" else ()
    return Action(key, "", fields=fields, closed=why_not_plain(state, it, key))


def square_field(state: State, allowed: Collection[Square], reason: str) -> Field:
    """Every square is a choice, so that a wrong one is refused with its own reason."""
    closed = {square: "" if square in allowed else reason for square in board.SQUARES.values()}
    for each in state.present:
        if not each.square.is_escape:
            closed[each.square] = f"{each.name} is on that square."
    choices = tuple(Choice(it.key, it.name.capitalize(), "", why) for it, why in closed.items())
    return Field("square", "Square", "menu", choices, unknown="That square is off the board.")


def why_not_pay(it: Combatant, mp: int, focus: int) -> str:
    if mp > it.mp:
        return f"It takes {mp} mp and {it.name} has {it.mp}."
    if focus > it.focus:
        return f"It takes {focus} Focus and {it.name} has {it.focus}."
    return ""


def why_not_use(it: Combatant, ability: Ability) -> str:
    """Whatever the target."""
    if ability.owned and not it.left(ability):
        return "None left."
    if ability.sort == "spell" and Ailment.SILENCE in it.ailments:
        return f"{it.name} is silenced."
    art = ability.art
    if art.needs == "low" and it.hp > it.most("hp") // 2:
        return "Only at half hp or less."
    return why_not_pay(it, art.mp, art.focus)


def targets(user: Combatant, aim: str, everyone: Iterable[Combatant]) -> list[Combatant]:
    """Whom an ability with this aim is for, wherever they stand."""
    if aim == "self":
        return [user]
    side = (it for it in everyone if not it.hidden and (it.hero != user.hero) == (aim == "foe"))
    return [it for it in side if (it.can_be_revived if aim == "fallen" else not it.out)]


def approach(state: State, user: Combatant, ability: Ability, target: Combatant) -> Approach | str:
    """Or why one of the ability's `targets` cannot be reached."""
    art, way = ability.art, Approach(user.square, 0)
    if art.aim != "foe":
        return way
    if not target.square.is_ahead(user.square, user.facing):
        return f"{target.name} is not in front of {user.name}."
    if art.reach == "melee":
        if target.under("aloft"):
            return f"{target.name} is aloft, out of melee reach."
        path = board.charge(user.square, user.facing, target.square)
        if path is None or (path and not _can_advance(state, user, path)):
            return f"{target.name} is out of reach."
        way = Approach((user.square, *path)[-1], len(path))
    if art.needs == "behind" and not targeting.is_behind(way.square, target):
        return f"{ability.name} works only from behind."
    return way


def _can_advance(state: State, user: Combatant, path: tuple[Square, ...]) -> bool:
    return Ailment.BIND not in user.ailments and taken(state.combatants).isdisjoint(path)


@dataclass(frozen=True)
class Attempt:
    """An ability with the modification, Focus and target that a command or its draft has chosen."""

    state: State
    user: Combatant
    plain: Ability
    command: Command

    @property
    def mods(self) -> tuple[Mod, ...]:
        return self.user.block.mods if self.plain.sort == "attack" else ()

    @cached_property
    def ability(self) -> Ability:
        return self.user.block.modified.get((self.plain.id, self.command.one("mod")), self.plain)

    @property
    def focus(self) -> int:
        """The dice bought, out of what the ability's own cost leaves."""
        bought = self.command.number("focus") if self.plain.pool else 0
        return max(min(bought, self.user.focus - self.ability.art.focus), 0)

    @cached_property
    def targets(self) -> list[Combatant]:
        return targets(self.user, self.plain.art.aim, self.state.combatants)

    @cached_property
    def ways(self) -> dict[str, Approach]:
        """To each target that is in reach."""
        return {who: way for who, way in self._approaches.items() if isinstance(way, Approach)}

    @cached_property
    def _approaches(self) -> dict[str, Approach | str]:
        return {it.id: approach(self.state, self.user, self.ability, it) for it in self.targets}

    @property
    def aimed(self) -> str:
        """The target that was chosen, or else the only one in reach."""
        if self.command.one("target") in self.ways:
            return self.command.one("target")
        return next(iter(self.ways)) if len(self.ways) == 1 else ""

    def form(self) -> Action:
        closed = why_not_use(self.user, self.plain) or self._why_nobody()
        fields = () if closed else tuple(self._fields())
        return Action(USE + self.plain.id, self.plain.name, fields=fields, closed=closed)

    def refusal(self) -> Refusal | None:
        """A modification or Focus is refused where the form has no field for it, too."""
        user, art, command = self.user, self.ability.art, self.command
        if refusal := self.form().refusal(command):
            return refusal
        if command.many("mod") and not self.mods:
            return Refusal("Only a basic attack can be modified, and only by a node that is held.")
        if self.plain.pool and command.many("focus") not in ((), (str(self.focus),)):
            unpaid = why_not_pay(user, art.mp, art.focus + max(command.number("focus"), 0))
            return Refusal(unpaid or f"{user.name} has no Focus to buy dice with.")
        return None

    def _why_nobody(self) -> str:
        """An attack stays open while a modification could give it the reach."""
        paid = (self._with(mod) for mod in self.mods if not why_not_use(self.user, self._with(mod)))
        ways = (
            approach(self.state, self.user, ability, it) for ability in paid for it in self.targets
        )
        if self.ways or any(isinstance(way, Approach) for way in ways):
            return ""
        if self.plain.art.aim == "foe":
            return "Nobody is in reach, facing this way."
        return "There is nobody to use it on."

    def _with(self, mod: Mod) -> Ability:
        return self.user.block.modified[self.plain.id, mod.id]

    def _fields(self) -> Iterator[Field]:
        if self.plain.art.aim != "self":
            yield Field("target", "Target", "pick", tuple(map(self._target, self.targets)))
        if self.mods:
            mods = (Choice("", "None", ticked=True), *map(self._mod, self.mods))
            one = "An attack takes one modification."
            yield Field("mod", "Modification", "pick", mods, least=0, too_many=one)
        if self.plain.pool and (spare := self.user.focus - self.plain.art.focus):
            dice = (Choice("0", "None"), *map(self._bought, range(1, spare + 1)))
            yield Field("focus", "Buy dice with Focus", "menu", dice, least=0)

    def _target(self, it: Combatant) -> Choice:
        way = self._approaches[it.id]
        return Choice(it.id, it.name, closed=way if isinstance(way, str) else "")

    def _mod(self, mod: Mod) -> Choice:
        return Choice(mod.id, mod.name, mod.summary, why_not_use(self.user, self._with(mod)))

    def _bought(self, count: int) -> Choice:
        closed = why_not_pay(self.user, 0, self.ability.art.focus + count)
        return Choice(str(count), describe.dice(count), closed=closed)
