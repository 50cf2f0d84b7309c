"""The shared `Battle` shape, over this game's state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules.core.actions import Action, Command, Refusal, Viewer
from rules.core.character.stored import Character
from rules.core.combat.battle import NO_SIDES, Foes, Progress, View
from rules.core.combat.referee import Referee, read_state
from rules.core.combat.tactics import Report
from rules.core.combat.working_state import opening, with_names
from rules.core.content.entries import Encounter
from rules.core.content.packs import per_pack
from rules.dice import Dice, Faces
from rules.systems.destiny import cards, staging
from rules.systems.destiny.battle import (
    direction,
    offers,
    overrides,
    roster,
    track,
    turns,
    views,
)
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.hero import numbers
from rules.systems.destiny.hero.choices import with_play
from rules.systems.destiny.hero.hero import Hero
from rules.systems.destiny.policy.choice import suggest
from rules.systems.destiny.schema.entries import Scenario, Story

TICKS_IN_A_MINUTE = 60


class Battle(Referee[State, Combatant, Fight]):
    __slots__ = ()

    @property
    def minutes(self) -> int:
        return max(self.state.now, 0) // TICKS_IN_A_MINUTE + 1 if self.state.begun else 0

    @property
    def combatants(self) -> Sequence[Combatant]:
        return self.state.combatants

    def fight(self, dice: Dice) -> Fight:
        return Fight(self.state, dice)

    def played_out(self, fight: Fight) -> Progress:
        track.run_on(fight)
        return Progress(Battle(fight.state()), tuple(fight.events))

    def view(self, viewer: Viewer) -> View:
        return views.view(self.state, viewer)

    def directions(self, viewer: Viewer) -> Iterable[Action]:
        return direction.offers(self.state, viewer)

    def direct(self, fight: Fight, command: Command) -> Refusal | None:
        return direction.perform(fight, self.state, command)

    def admit(
        self, fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]
    ) -> Refusal | None:
        return direction.bring_in(fight, party, foes)

    def offers(self, it: Combatant, viewer: Viewer, draft: Command | None) -> Iterable[Action]:
        return offers.offers(self.state, it, viewer, draft)

    def act(self, fight: Fight, it: Combatant, command: Command) -> Refusal | None:
        return turns.take(fight, self.state, it, command)

    def tools(self, it: Combatant, viewer: Viewer) -> Iterable[Action]:
        return overrides.offers(self.state, it, viewer)

    def override(self, fight: Fight, it: Combatant, command: Command) -> Refusal | None:
        return overrides.perform(fight, self.state, it, command)

    def suggest(self, who: str = "") -> Command | None:
        return suggest(self.state, who)

    def report(self) -> Report:
        return staging.report(self.state)

    def renamed(self, names: Mapping[str, str]) -> Battle:
        return Battle(replace(self.state, combatants=with_names(self.combatants, names)))

    def settle(self, who: str, character: Character) -> Character:
        """By what is left, since the GM may have changed a maximum for this battle alone."""
        it, most = self.state.find(who), _maximums(replace(character, play={}))
        if not it or not most:
            return character
        wounds, spent = max(most[0] - it.hp, 0), max(most[1] - it.mp, 0)
        play = {
            "wounds": wounds,
            "mp_spent": spent,
            "used": it.used,
            "gil": it.gil,
            "dead": it.dead,
        }
        if character.play == {key: value for key, value in play.items() if value}:
            return character
        return with_play(character, **play)


@per_pack(128)
def _maximums(character: Character) -> tuple[int, int] | None:
    """Of hp and mp. They do not depend on play, so they are remembered from step to step."""
    hero = Hero(character)
    return numbers.maximums(hero, hero.job) if hero.job else None


def read_battle(text: str) -> Battle:
    return Battle(read_state(State, text))


def start(
    party: Mapping[str, Character],
    foes: Sequence[Foes],
    dice: Dice,
    ready: Encounter | None = None,
    setup: str = "",
) -> Progress | Refusal:
    scenario = ready if isinstance(ready, Scenario) else None
    setup = setup or (scenario.setup if scenario else "normal")
    if setup not in cards.SETUPS:
        return Refusal(f"There is no set-up “{setup}”.")
    if not party or not foes:
        return NO_SIDES
    return _set_up(tuple(party.items()), tuple(foes), scenario.events if scenario else (), setup)


@per_pack(4)
def _set_up(
    party: tuple[tuple[str, Character], ...],
    foes: tuple[Foes, ...],
    stories: tuple[Story, ...],
    setup: str,
) -> Progress | Refusal:
    """Nothing is rolled until initiative, so every run of a simulation starts from one state."""
    fight = Fight(State(version=1, setup=setup), Faces())
    if isinstance(found := roster.add(fight, dict(party), foes), Refusal):
        return found
    for story in stories:
        track.schedule(fight, story)
    seen = [each.name for each in fight.present if not each.hero]
    fight.announce(opening(seen), "round")
    return Progress(Battle(fight.state()), tuple(fight.events))
