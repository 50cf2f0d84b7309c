"""The shared `Battle` shape, over this game's state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.art.figures import Drawn
from rules.core.actions import ONWARD, Action, Command, Refusal, Viewer
from rules.core.character.stored import Character
from rules.core.combat import forms
from rules.core.combat.battle import Foes, Progress, View
from rules.core.combat.events import Joined
from rules.core.combat.referee import Referee
from rules.core.combat.tactics import Report, Standing
from rules.dice import Dice
from rules.systems.ffviii.battle import events, order, roster, turns, views
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.narrator import Narrator
from rules.systems.ffviii.battle.offers import CommandMenu
from rules.systems.ffviii.battle.state import Combatant, State
from rules.systems.ffviii.battle.storage import STORAGE
from rules.systems.ffviii.battle.tools import Tools
from rules.systems.ffviii.hero.hero import hero_of
from rules.systems.ffviii.library import Library
from rules.systems.ffviii.policy.choice import suggest
from rules.systems.ffviii.rolls import THROW
from rules.systems.ffviii.terms import Menu

ROUNDS_IN_A_MINUTE = 10
INITIATIVE = "initiative"
_SKIP = Action("skip", "Skip this turn", forms.BATTLE)


@dataclass(slots=True)
class Battle(Referee[State, Combatant, Fight]):
    STORAGE = STORAGE
    NARRATOR = Narrator()

    library: Library = field(repr=False)

    @property
    def minutes(self) -> int:
        return -(-self.state.round // ROUNDS_IN_A_MINUTE)

    @property
    def combatants(self) -> Sequence[Combatant]:
        return self.state.combatants

    @property
    def monsters(self) -> Mapping[str, Drawn]:
        return self.library.monsters

    def fight(self, dice: Dice) -> Fight:
        return Fight(self.state, dice, self.library)

    def played_out(self, fight: Fight) -> Progress:
        order.run_on(fight)
        return Progress(Battle(fight.state(), self.library), tuple(fight.events))

    def view(self, viewer: Viewer) -> View:
        return self.illustrated(views.view(self.state, viewer))

    def directions(self, viewer: Viewer) -> Iterable[Action]:
        if viewer.gm:
            yield _SKIP if self.state.round else forms.beginning("Speed")
            yield from (forms.adding(self.library.monsters.values()), forms.ending("escape"))

    def direct(self, fight: Fight, command: Command) -> None:
        if command.action == "begin":
            order.begin(fight)
        elif command.action == "skip":
            fight.record(events.TurnLost(fight[fight.turn].who))
            order.end_turn(fight)
        else:
            order.finish(fight, command.one("ending"))

    def admit(
        self, fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]
    ) -> Refusal | None:
        if isinstance(newcomers := roster.enter(fight, party, foes), Refusal):
            return newcomers
        fight.events += (Joined(fight[who].who) for who in newcomers)
        return None

    def offers(self, it: Combatant, viewer: Viewer, draft: Command | None) -> Iterable[Action]:
        if views.rolls_for_order(self.state, it):
            name = f"Roll Speed {it.stats.speed.text} for turn order"
            yield Action(INITIATIVE, name, ONWARD, dice=THROW, timeless=True)
        if self.state.turn == it.id:
            yield from CommandMenu(self.state, it, viewer).all()

    def act(self, fight: Fight, it: Combatant, command: Command) -> Refusal | None:
        if command.action != INITIATIVE:
            return turns.perform(fight, it, command)
        if not views.rolls_for_order(self.state, it):
            return Refusal(f"{it.name} has no roll to make for turn order.")
        order.roll_initiative(fight, [it], fight.dice)
        return None

    def toolbox(self, fight: Fight, it: Combatant) -> Tools:
        return Tools(fight, it)

    def suggest(self, who: str = "") -> Command | None:
        return suggest(self.state, who)

    def onward(self) -> Command | None:
        return None if self.state.round or self.over else Command(forms.BEGIN)

    def report(self) -> Report:
        heroes = {it.id: _standing(self.state, it) for it in self.combatants if it.hero}
        return Report(self.state.ending == "victory", self.state.round, heroes)

    def settle(self, who: str, character: Character) -> Character:
        it = self.find(who)
        return roster.settle(self.state, it, hero_of(self.library, character)) if it else character


def _standing(state: State, it: Combatant) -> Standing:
    def left(menu: Menu, label: str) -> list[tuple[str, int]]:
        own = (each for each in it.block.moves if each.menu == menu)
        return [(label.format(each.name), it.left(each) or 0) for each in own]

    spells = [(f"{state.spells[key].name} in stock", count) for key, count in it.stock.items()]
    kit = {"spells": spells, "items": left(Menu.ITEM, "{}"), "summons": left(Menu.GF, "{} summons")}
    return Standing(not it.hp, it.most_hp, {"HP": it.hp}, kit)
