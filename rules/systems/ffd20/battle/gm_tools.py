"""What can be done to one combatant at any time: by the GM, and the plain part by its player."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from rules.core.actions import AMOUNT, Action, Command, Field, Refusal, Viewer, menu
from rules.core.combat.events import HP, NumberSet, Removed
from rules.core.combat.forms import set_to, tool
from rules.core.combat.gm_tools import Settable, Tools
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import (
    active_effects,
    economy,
    effects,
    events,
    hit_points,
    modifiers,
    openings,
)
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import gm_tools as map_tools
from rules.systems.ffd20.battle.state import ActiveEffect, Combatant
from rules.systems.ffd20.schema.effects import Lingering, Modify, Ongoing
from rules.systems.ffd20.terms import Condition, Cost, Defense, Element, Until
from rules.systems.ffd20.vitals import NUMBERS

_MOST = 9999
_BLOCK_NUMBERS = {
    "most_hp": Settable("Maximum hit points", 1, _MOST),
    "initiative": Settable("Initiative", -_MOST, _MOST),
    "speed": Settable("Speed", -_MOST, _MOST),
} | {each.value: Settable(each.label, -_MOST, _MOST) for each in Defense}
_DURATIONS = {
    Until.SAVE: "Save ends",
    Until.TARGET_END: "End of its next turn",
    Until.TARGET_START: "Start of its next turn",
    Until.USER_END: "End of the source's next turn",
    Until.USER_START: "Start of the source's next turn",
    Until.ENCOUNTER: "End of the battle",
}
_UNTIL = menu("until", "Until", {key.value: label for key, label in _DURATIONS.items()})
_ELEMENTS = {each.value: each.capitalize() for each in Element}
_TYPE = replace(menu("element", "Type", {"": "Plain: as typed"} | _ELEMENTS), least=0)
_ELEMENT = menu("element", "Type", _ELEMENTS)
_CONDITION = menu("condition", "Condition", {it.value: it.capitalize() for it in Condition})
_STATS = get_args(Modify.model_fields["stat"].annotation)
_STAT = menu("stat", "To", {each: describe.stat_name(each) for each in _STATS})
_BONUS = Field("amount", "Bonus or penalty", "number", least=-99, most=99)


class BattleTools(Tools[Combatant]):
    fight: Fight

    def own_offers(self, viewer: Viewer) -> Iterator[Action]:
        gone = f"{self.it.name} is {self.it.vitals.status}." if self.it.vitals.dead else ""
        yield tool("damage", "Take damage", AMOUNT, _TYPE, timeless=True)
        yield tool("heal", "Heal", AMOUNT, timeless=True, closed=gone)
        yield tool("temp", "Temporary hit points", AMOUNT, timeless=True, closed=gone)
        if viewer.gm:
            yield from self._gm_offers(gone)

    def _gm_offers(self, gone: str) -> Iterator[Action]:
        it, everyone = self.it, self.fight.all.values()
        # A hidden source would be named in an effect that players can read.
        others = {each.id: each.name for each in everyone if not (each.hidden or each.id == it.id)}
        source = replace(menu("source", "Source", {"": "Nobody else"} | others), least=0)
        yield tool("condition", "Add a condition", _CONDITION, _UNTIL, source, closed=gone)
        yield tool("modifier", "Add a bonus or penalty", _BONUS, _STAT, _UNTIL, source, closed=gone)
        yield tool("ongoing", "Add ongoing damage", AMOUNT, _ELEMENT, closed=gone)
        if held := {str(at): describe.brief(e.effect, e.name) for at, e in enumerate(it.effects)}:
            yield tool("end", "End an effect", menu("effect", "Effect", held))
        if it.spent_names:
            yield tool("restore", "Give a power back", menu("power", "Power", it.spent_names))
        if self.fight.board:
            yield map_tools.PLACE
        else:
            yield tool("row", f"Put it in the {'front' if it.behind else 'back'} row", closed=gone)
        if self.fight.round:
            yield tool("cut-in", "Give it an action now", closed=gone)

    def perform_own(self, key: str, command: Command) -> Refusal | None:
        fight, who, amount = self.fight, self.it.id, command.number("amount")
        match key:
            case "damage":
                element = command.one("element")
                effects.harm(fight, who, amount, Element(element) if element else None)
            case "heal":
                hit_points.heal(fight, who, amount)
            case "temp":
                hit_points.bolster(fight, who, amount)
            case "modifier" if not amount:
                return Refusal("A bonus or penalty cannot be 0.")
            case "condition" | "modifier" | "ongoing":
                source = command.one("source") if key != "ongoing" else ""
                new = ActiveEffect(active_effects.GM, _lingering(key, command), source or who)
                active_effects.attach(fight, who, new)
            case "end":
                chosen = self.it.effects[command.number("effect")]
                fight.end_effects(who, lambda each: each is chosen)
            case "restore":
                self._restore(command.one("power"))
            case "place":
                return map_tools.place(fight, self.it, command)
            case "row":
                fight.change_row(who)
            case "cut-in":
                self._cut_in()
        return None

    def _restore(self, power: str) -> None:
        it = self.it
        self.fight.put(replace(it, vitals=it.vitals.regaining_once(power)))
        self.fight.record(
            events.PowerRegained(it.who, it.spent_names[power], it.secret, by_gm=True)
        )

    def _cut_in(self) -> None:
        fight, it = self.fight, self.it
        if it.cutting_in or it.id == fight.turn:
            fight.put(economy.gain(it, Cost.STANDARD))
        else:
            fight.put(replace(it, budget=(Cost.STANDARD,), acted=0, cutting_in=True))
        fight.record(events.CutIn(it.who))

    def numbers(self) -> dict[str, Settable]:
        own = {
            key: Settable(label, *self.it.vitals.span_of(key))
            for key, label in NUMBERS.items()
            if self.it.hero or key not in ("surges", "failures")
        }
        return own | _BLOCK_NUMBERS

    def put_number(self, key: str, value: int) -> None:
        fight, it = self.fight, self.it
        if key in NUMBERS:
            hit_points.put_vitals(fight, it.id, it.vitals.with_number(key, value))
            self._forget_hits(hp=key == HP, temp=key == "temp")
        elif key == "most_hp":
            vitals = it.vitals.with_most_hp(value)
            if vitals.hp != it.vitals.hp:
                fight.record(NumberSet(it.who, HP, NUMBERS[HP], vitals.hp))
            hit_points.put_vitals(fight, it.id, vitals)
        elif key == "initiative":
            fight.put(replace(it, initiative=value, tie=None))
            fight.sort()
        else:
            fight.put(
                _showing_speed(it, value)
                if key == "speed"
                else _showing_defense(it, Defense(key), value)
            )

    def _forget_hits(self, *, hp: bool, temp: bool) -> None:
        """The GM's number stands: no interrupt adds to it what an earlier hit took."""
        openings.revise(self.fight, self.it.id, lambda it: it.less(it.dealt * hp, it.dealt * temp))

    def remove(self) -> None:
        """A companion leaves with its hero. What waits for their turns ends, or it never would."""
        fight = self.fight
        leaving = {it.id: it for it in fight.all.values() if self.it.id in (it.id, it.master)}
        for each in leaving.values():
            fight.record(Removed(each.who))
        for who in leaving:
            fight.removed += fight.all.pop(who).spoils
            active_effects.release(fight, who)
        for bearer in fight.all:
            fight.end_effects(bearer, lambda it: it.waits_for_user and it.source in leaving)


def _lingering(key: str, command: Command) -> Lingering:
    amount = command.number("amount")
    if key == "ongoing":
        return Ongoing(do="ongoing", amount=amount, element=Element(command.one("element")))
    until = Until(command.one("until"))
    if key == "modifier":
        chosen = {"stat": command.one("stat"), "amount": amount, "until": until}
        return Modify.model_validate({"do": "modifier", "untyped": True} | chosen)
    return active_effects.condition(Condition(command.one("condition")), until)


def _showing_speed(it: Combatant, value: int) -> Combatant:
    """The GM sets the number that shows, with whatever effects add to it just now."""
    added = modifiers.total_of(modifiers.effects_on(it, "speed"))
    return replace(it, block=replace(it.block, speed=set_to(it.block.speed, value - added)))


def _showing_defense(it: Combatant, which: Defense, value: int) -> Combatant:
    own = it.block.defense(which)
    new = set_to(own, value - (modifiers.defense(it, which).value - own.value))
    defenses = tuple(new if each is which else it.block.defense(each) for each in Defense)
    return replace(it, block=replace(it.block, defenses=defenses))
