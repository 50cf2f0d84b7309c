"""The shared `Battle` shape, over this game's state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.art.figures import Drawn
from rules.core.actions import Action, Command, Refusal, Viewer
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes, Progress, View
from rules.core.combat.events import TurnBegan
from rules.core.combat.referee import Referee
from rules.core.combat.tactics import Report, Standing
from rules.dice import Dice
from rules.systems.destiny.battle import direction, offers, track, turns, views
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.narrator import Narrator
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.battle.storage import STORAGE
from rules.systems.destiny.battle.tools import Tools
from rules.systems.destiny.hero import numbers
from rules.systems.destiny.hero.choices import with_play
from rules.systems.destiny.hero.hero import hero_of
from rules.systems.destiny.library import Library
from rules.systems.destiny.policy.choice import suggest

TICKS_IN_A_MINUTE = 60


@dataclass(slots=True)
class Battle(Referee[State, Combatant, Fight]):
    STORAGE = STORAGE
    NARRATOR = Narrator()

    library: Library

    @property
    def minutes(self) -> int:
        return max(self.state.now, 0) // TICKS_IN_A_MINUTE + 1 if self.state.begun else 0

    @property
    def combatants(self) -> Sequence[Combatant]:
        return self.state.combatants

    @property
    def monsters(self) -> Mapping[str, Drawn]:
        return self.library.monsters

    def fight(self, dice: Dice) -> Fight:
        return Fight(self.state, dice, self.library)

    def played_out(self, fight: Fight) -> Progress:
        track.run_on(fight)
        state, waiting = fight.state(), {(it.id, it.tick) for it in self.state.up}
        for it in state.up:
            if (it.id, it.tick) not in waiting:
                fight.record(TurnBegan(it.who))
        return Progress(Battle(state, self.library), tuple(fight.events))

    def view(self, viewer: Viewer) -> View:
        return self.illustrated(views.view(self.state, viewer))

    def directions(self, viewer: Viewer) -> Iterable[Action]:
        return direction.offers(self.state, self.library, viewer)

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

    def toolbox(self, fight: Fight, it: Combatant) -> Tools:
        return Tools(fight, it)

    def suggest(self, who: str = "") -> Command | None:
        return suggest(self.state, who)

    def onward(self) -> Command | None:
        return direction.onward(self.state)

    def report(self) -> Report:
        state = self.state
        heroes = {each.id: _standing(each) for each in state.combatants if each.hero}
        won = state.ending == "victory" or state.outlasted
        return Report(won, max(state.now - state.began, 0), heroes)

    def settle(self, who: str, character: Character) -> Character:
        """By what is left, since the GM may have changed a maximum for this battle alone."""
        it, hero = self.state.find(who), hero_of(self.library, replace(character, play={}))
        if not it or not hero.job:
            return character
        hp, mp = numbers.maximums(hero, hero.job)
        lost = {"wounds": max(hp - it.hp, 0), "mp_spent": max(mp - it.mp, 0)}
        play = {**lost, "used": it.used, "gil": it.gil, "dead": it.dead}
        if character.play == {key: value for key, value in play.items() if value}:
            return character
        return with_play(character, **play)


def _standing(it: Combatant) -> Standing:
    """The 1 hp that the defeated get up with is not counted."""
    down = it.out == "defeated"
    items = [(each.name, it.left(each)) for each in it.block.abilities if each.owned]
    points = {"hp": 0 if down else it.hp, "mp": it.mp}
    return Standing(down, it.most("hp"), points, {"items": items})
