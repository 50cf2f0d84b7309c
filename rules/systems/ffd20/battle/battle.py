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
from rules.systems.ffd20.battle import (
    deeds,
    direction,
    log,
    offers,
    overrides,
    roster,
    turns,
    views,
)
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import State
from rules.systems.ffd20.hero import numbers
from rules.systems.ffd20.hero.choices import with_vitals
from rules.systems.ffd20.hero.hero import hero_of

ROUNDS_IN_A_MINUTE = 10


@dataclass(frozen=True, slots=True)
class Battle:
    state: State

    @property
    def minutes(self) -> int:
        return -(-self.state.round // ROUNDS_IN_A_MINUTE)

    @property
    def heroes(self) -> frozenset[str]:
        return frozenset(each.id for each in self.state.order if each.is_hero)

    def view(self, viewer: Viewer) -> View:
        return views.view(self.state, viewer)

    def actions(self, who: str, viewer: Viewer, draft: Command | None = None) -> tuple[Action, ...]:
        state, it = self.state, self.state.find(who)
        if state.ending:
            return ()
        if not who:
            return tuple(direction.offers(state)) if viewer.gm else ()
        if not it or not it.answers_to(viewer):
            return ()
        return (*offers.offers(state, it, viewer, draft), *overrides.offers(state, it, viewer))

    def apply(self, command: Command, dice: Dice) -> Progress | Refusal:
        fight = Fight(self.state, dice)
        if self.state.ending:
            return OVER
        if not command.who:
            return direction.perform(fight, self.state, command) or _progress(fight)
        it = self.state.find(command.who)
        if not it or not it.seen_by(command.by):
            return NOT_THERE
        if not it.answers_to(command.by):
            return Refusal(f"You do not play {it.name}.")
        if command.action.startswith(overrides.PREFIX):
            refusal, perform = overrides.refusal, overrides.perform
        else:
            refusal, perform = deeds.refusal, deeds.perform
        if found := refusal(self.state, it, command):
            return found
        perform(fight, it.id, command)
        return _progress(fight)

    def joined(self, party: Mapping[str, Character], dice: Dice) -> Progress | Refusal:
        if self.state.ending:
            return OVER
        fight = Fight(self.state, dice)
        return direction.bring_in(fight, party, ()) or _progress(fight)

    def settle(self, who: str, character: Character) -> Character:
        """The hero keeps the hit points that are left, even if the two maximums differ."""
        it = self.state.find(who)
        if not it or not it.is_hero:
            return character
        most_hp = numbers.vitals(hero_of(character)).most_hp or it.vitals.most_hp
        return with_vitals(character, it.vitals.with_most_hp(most_hp))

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
    fight = Fight(State(version=1), dice)
    if not party or not foes:
        return NO_SIDES
    if found := roster.refusal(fight, party, foes):
        return found
    roster.add(fight, party, foes)
    seen = [each.name for each in fight.all.values() if not (each.friendly or each.hidden)]
    fight.announce(f"A battle with {listed(seen)}!" if seen else "Something is near.", "round")
    return _progress(fight)


def _progress(fight: Fight) -> Progress:
    turns.keep_moving(fight)
    return Progress(Battle(fight.state()), log.events(fight.lines))
