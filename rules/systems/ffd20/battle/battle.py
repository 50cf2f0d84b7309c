"""The shared `Battle` shape, over this game's state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.art import Figure
from rules.art.figures import Drawn
from rules.core.actions import Action, Command, Refusal, Viewer
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes, Progress, View
from rules.core.combat.referee import Referee
from rules.core.combat.tactics import Report, Standing
from rules.dice import Dice
from rules.systems.ffd20 import policy
from rules.systems.ffd20.battle import commands, direction, roster, turns, views
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.gm_tools import BattleTools
from rules.systems.ffd20.battle.mapped import standing, walking
from rules.systems.ffd20.battle.narrator import BattleNarrator
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.battle.storage import STORAGE
from rules.systems.ffd20.hero import numbers
from rules.systems.ffd20.hero.hero import hero_of
from rules.systems.ffd20.library import Library
from rules.systems.ffd20.terms import Usage

COMPANION = Figure("wolf")


@dataclass
class Battle(Referee[State, Combatant, Fight]):
    STORAGE = STORAGE
    NARRATOR = BattleNarrator()

    library: Library

    @property
    def minutes(self) -> int:
        return self.state.minutes

    @property
    def combatants(self) -> Sequence[Combatant]:
        return self.state.order

    @property
    def monsters(self) -> Mapping[str, Drawn]:
        return self.library.monsters

    def figure_of(self, it: Combatant) -> Figure:
        return COMPANION if it.friendly and not it.hero else super().figure_of(it)

    def fight(self, dice: Dice) -> Fight:
        return Fight(self.state, dice, self.library)

    def played_out(self, fight: Fight) -> Progress:
        turns.keep_moving(fight)
        standing.tidy(fight)
        return Progress(Battle(fight.state(), self.library), tuple(fight.events))

    def view(self, viewer: Viewer) -> View:
        return self.illustrated(views.view(self.state, viewer))

    def directions(self, viewer: Viewer) -> Iterable[Action]:
        return direction.offers(self.state, self.library) if viewer.gm else ()

    def direct(self, fight: Fight, command: Command) -> Refusal | None:
        return direction.perform(fight, command)

    def admit(
        self, fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]
    ) -> Refusal | None:
        return direction.bring_in(fight, party, foes)

    def offers(self, it: Combatant, viewer: Viewer, draft: Command | None) -> Iterable[Action]:
        return commands.available(self.state, it, viewer, draft)

    def action_of(self, command: Command) -> Action | None:
        """A walk is found without working out the odds of every power."""
        it = self.state.find(command.who)
        walks = walking.walks(self.state, it) if it and self.state.board else ()
        walk = next((each for each in walks if each.key == command.action), None)
        return walk.action() if walk else super().action_of(command)

    def act(self, fight: Fight, it: Combatant, command: Command) -> Refusal | None:
        return commands.act(fight, self.state, it, command)

    def toolbox(self, fight: Fight, it: Combatant) -> BattleTools:
        return BattleTools(fight, it)

    def suggest(self, who: str = "") -> Command | None:
        return policy.suggest(self.state, who)

    def onward(self) -> Command | None:
        return direction.onward(self.state)

    def report(self) -> Report:
        heroes = {each.id: _standing(each) for each in self.state.order if each.hero}
        return Report(self.state.ending == "victory", self.state.round, heroes)

    def renamed(self, names: Mapping[str, str]) -> Battle:
        return Battle(roster.renamed(self.state, names), self.library)

    def settle(self, who: str, character: Character) -> Character:
        """The hero keeps the hit points that are left, even if the two maximums differ."""
        it = self.state.find(who)
        if not it or not it.hero:
            return character
        hero = hero_of(character, self.library)
        most_hp = numbers.vitals(hero).most_hp or it.vitals.most_hp
        return hero.with_vitals(it.vitals.with_most_hp(most_hp))


def _standing(hero: Combatant) -> Standing:
    vitals = hero.vitals

    def left(usage: Usage) -> list[tuple[str, int]]:
        moves = (each for each in hero.block.moves if each.how.usage == usage)
        return [(each.name, each.uses_left(vitals.spent) or 0) for each in moves]

    points = {
        "hit points": max(vitals.hp, 0),
        "healing surges": vitals.surges,
        "action points": vitals.action_points,
    }
    kit = {"daily powers": left(Usage.DAILY), "items": left(Usage.CONSUMABLE)}
    return Standing(vitals.down, vitals.most_hp, points, kit)
