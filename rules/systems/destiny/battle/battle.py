"""The shared `Battle` shape, over this game's state."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter

from rules.dice import Dice
from rules.shapes.actions import Action, Command, Refusal, Viewer
from rules.shapes.battle import NO_SIDES, NOT_THERE, OVER, Foes, Progress, View
from rules.shapes.character import Character
from rules.shapes.content import Encounter
from rules.shapes.words import listed
from rules.systems.destiny.battle import (
    attacks,
    direction,
    offers,
    overrides,
    roster,
    track,
    turns,
    views,
)
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.state import State
from rules.systems.destiny.hero.choices import with_play
from rules.systems.destiny.hero.sheet import sheet
from rules.systems.destiny.schema.entries import Scenario

TICKS_IN_A_MINUTE = 60


@dataclass(frozen=True, slots=True)
class Battle:
    state: State

    @property
    def minutes(self) -> int:
        return max(self.state.now, 0) // TICKS_IN_A_MINUTE + 1 if self.state.begun else 0

    @property
    def heroes(self) -> frozenset[str]:
        return frozenset(each.id for each in self.state.combatants if each.hero)

    def view(self, viewer: Viewer) -> View:
        return views.view(self.state, viewer)

    def actions(self, who: str, viewer: Viewer, draft: Command | None = None) -> tuple[Action, ...]:
        state, it = self.state, self.state.find(who)
        if state.ending:
            return ()
        if not who:
            return tuple(direction.offers(state, viewer))
        if not it or not it.answers_to(viewer):
            return ()
        return (*offers.offers(state, it, viewer, draft), *overrides.offers(state, it, viewer))

    def apply(self, command: Command, dice: Dice) -> Progress | Refusal:
        state, fight = self.state, Fight(self.state, dice)
        if state.ending:
            return OVER
        if not command.who:
            return direction.perform(fight, state, command) or _progress(fight)
        it = state.find(command.who)
        if not it or not it.seen_by(command.by):
            return NOT_THERE
        if not it.answers_to(command.by):
            return Refusal(f"You do not play {it.name}.")
        overriding = command.action.startswith(overrides.PREFIX)
        if found := (overrides.refusal if overriding else turns.refusal)(state, it, command):
            return found
        (overrides.perform if overriding else turns.perform)(fight, state, it.id, command)
        return _progress(fight)

    def joined(self, party: Mapping[str, Character], dice: Dice) -> Progress | Refusal:
        fight = Fight(self.state, dice)
        return (
            OVER if self.state.ending else direction.bring_in(fight, party, ()) or _progress(fight)
        )

    def settle(self, who: str, character: Character) -> Character:
        """By what is left, since the GM may have changed a maximum for this battle alone."""
        it, found = self.state.find(who), sheet(character)
        if not it or found.lacks:
            return character
        hp, mp, _ = found.gauges
        wounds, spent = max((hp.most or 0) - it.hp, 0), max((mp.most or 0) - it.mp, 0)
        return with_play(
            character, wounds=wounds, mp_spent=spent, used=it.used, gil=it.gil, dead=it.dead
        )

    def to_json(self) -> str:
        return _adapter().dump_json(self.state, exclude_defaults=True).decode()


@cache
def _adapter() -> TypeAdapter[State]:
    return TypeAdapter(State)


def read_battle(text: str) -> Battle:
    return Battle(_adapter().validate_json(text))


def start(
    party: Mapping[str, Character], foes: Sequence[Foes], dice: Dice, ready: Encounter | None = None
) -> Progress | Refusal:
    scenario = ready if isinstance(ready, Scenario) else None
    fight = Fight(State(version=1, setup=scenario.setup if scenario else "normal"), dice)
    if not party or not foes:
        return NO_SIDES
    if found := roster.refusal(fight, party, foes):
        return found
    roster.add(fight, party, foes)
    for story in scenario.events if scenario else ():
        track.schedule(fight, story)
    seen = [each.name for each in fight.present if not each.hero]
    fight.announce(f"A battle with {listed(seen)}!" if seen else "Something is near.", "round")
    return _progress(fight)


def _progress(fight: Fight) -> Progress:
    attacks.strike_back(fight)
    track.run_on(fight)
    return Progress(Battle(fight.state()), tuple(fight.events))
