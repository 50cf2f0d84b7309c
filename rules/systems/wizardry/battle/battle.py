"""The shared `Battle` shape, over this game's state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.art.figures import Drawn
from rules.core.actions import ONWARD, Action, Command, Refusal, Viewer
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes, Progress, View
from rules.core.combat.events import Joined
from rules.core.combat.forms import adding, ending
from rules.core.combat.referee import Referee
from rules.core.combat.tactics import Report, Standing
from rules.core.words import listed
from rules.dice import Dice
from rules.systems.wizardry.battle import (
    declaring,
    legality,
    offers,
    party_orders,
    roster,
    rounds,
    views,
)
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.narrator import WizardryNarrator
from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.battle.storage import STORAGE
from rules.systems.wizardry.battle.tools import WizardryTools
from rules.systems.wizardry.hero.choices import with_play
from rules.systems.wizardry.hero.hero import as_stored, hero_of
from rules.systems.wizardry.hero.numbers import block_of
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.policy import commands
from rules.systems.wizardry.profiles import Profile


@dataclass
class Battle(Referee[State, Combatant, Fight]):
    library: Library = field(repr=False)

    STORAGE = STORAGE
    NARRATOR = WizardryNarrator()

    @property
    def minutes(self) -> int:
        return self.state.round - 1

    @property
    def combatants(self) -> Sequence[Combatant]:
        return self.state.combatants

    @property
    def monsters(self) -> Mapping[str, Drawn]:
        return self.library.monsters

    def fight(self, dice: Dice) -> Fight:
        return Fight(self.state, dice, self.library)

    def played_out(self, fight: Fight) -> Progress:
        return Progress(Battle(fight.state(), self.library), tuple(fight.events))

    def view(self, viewer: Viewer) -> View:
        return self.illustrated(views.view(self.state, viewer))

    def directions(self, viewer: Viewer) -> Iterable[Action]:
        """Playing a round is timeless, so that a late change of mind does not get in its way."""
        if viewer.gm:
            state, waiting = self.state, listed(each.name for each in self.state.undecided)
            lines = (f"If you play it now, {waiting} will parry.",) if waiting else ()
            name = f"Play round {state.round}"
            yield Action(legality.round_key(state), name, ONWARD, lines=lines, timeless=True)
            yield adding(self.library.monsters.values())
            yield ending("escape")
        else:
            yield from party_orders.offers(self.state, viewer)

    def direct(self, fight: Fight, command: Command) -> None:
        if not command.by.gm:
            party_orders.give(fight, command)
        elif command.action == "end":
            rounds.end(fight, command.one("ending"))
        else:
            rounds.play(fight)

    def admit(
        self, fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]
    ) -> Refusal | None:
        if isinstance(newcomers := roster.add(fight, party, foes), Refusal):
            return newcomers
        for who in newcomers:
            fight.record(Joined(fight[who].who))
        roster.close_ranks(fight)
        return None

    def offers(self, it: Combatant, viewer: Viewer, draft: Command | None) -> Iterable[Action]:
        return offers.declarations(self.state, it, viewer, draft)

    def act(self, fight: Fight, it: Combatant, command: Command) -> Refusal | None:
        return declaring.declare(fight, it, command)

    def toolbox(self, fight: Fight, it: Combatant) -> WizardryTools:
        return WizardryTools(fight, it)

    def suggest(self, who: str = "") -> Command | None:
        return commands.suggest(self.state, who)

    def onward(self) -> Command | None:
        state = self.state
        return None if state.ending or state.undecided else Command(legality.round_key(state))

    def report(self) -> Report:
        state = self.state
        heroes = {it.id: _standing(it) for it in state.combatants if it.hero}
        return Report(state.ending == "victory", state.round - 1, heroes)

    def settle(self, who: str, character: Character) -> Character:
        """By what is left, since the GM may have changed a full number for this battle alone."""
        hero = hero_of(self.library, character)
        it, block = self.state.find(who), block_of(hero)
        if not (it and block):
            return character
        own, play = Profile(block, it.effects), hero.play
        used = play.used | {each.id: it.used.get(each.key, 0) for each in it.block.supplies}
        play = play.but(
            wounds=max(own.most_hp - it.hp, 0),
            mp_spent=max(own.most_mp - it.mp, 0),
            used={key: count for key, count in used.items() if count},
            effects=as_stored(it.effects),
        )
        return with_play(character, play)


def _standing(it: Combatant) -> Standing:
    supplies = [(each.name, it.left(each)) for each in it.block.supplies]
    points = {"hp": 0 if it.came_round else it.hp, "mp": it.mp}
    return Standing(it.came_round or it.out == "fallen", it.most_hp, points, {"supplies": supplies})
