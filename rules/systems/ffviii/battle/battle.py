"""The shared `Battle` shape, over this game's state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules.core.actions import ONWARD, Action, Command, Refusal, Viewer
from rules.core.activity import Snapshot
from rules.core.character.stored import Character
from rules.core.combat.battle import NO_SIDES, Foes, Progress, View
from rules.core.combat.events import BattleOpened
from rules.core.combat.referee import Referee
from rules.core.combat.tactics import Report
from rules.core.combat.working_state import with_names
from rules.core.content.entries import Encounter
from rules.dice import Dice
from rules.systems.ffviii import staging
from rules.systems.ffviii.battle import direction, order, roster, turns, views
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.narrator import Narrator
from rules.systems.ffviii.battle.offers import CommandMenu
from rules.systems.ffviii.battle.state import Combatant, State
from rules.systems.ffviii.battle.storage import STORAGE
from rules.systems.ffviii.battle.tools import Tools
from rules.systems.ffviii.policy.choice import suggest
from rules.systems.ffviii.rolls import THROW
from rules.systems.ffviii.switches import SUMMONS, is_harsh
from rules.systems.ffviii.terms import Surprise

ROUNDS_IN_A_MINUTE = 10
INITIATIVE = "initiative"


class Battle(Referee[State, Combatant, Fight]):
    STORAGE = STORAGE
    NARRATOR = Narrator()

    @property
    def minutes(self) -> int:
        return -(-self.state.round // ROUNDS_IN_A_MINUTE)

    @property
    def combatants(self) -> Sequence[Combatant]:
        return self.state.combatants

    def fight(self, dice: Dice) -> Fight:
        return Fight(self.state, dice)

    def played_out(self, fight: Fight) -> Progress:
        return _played_out(fight)

    def view(self, viewer: Viewer) -> View:
        return views.view(self.state, viewer)

    def directions(self, viewer: Viewer) -> Iterable[Action]:
        return direction.offers(self.state) if viewer.gm else ()

    def direct(self, fight: Fight, command: Command) -> None:
        direction.perform(fight, command)

    def admit(
        self, fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]
    ) -> Refusal | None:
        return direction.bring_in(fight, party, foes)

    def offers(self, it: Combatant, viewer: Viewer, draft: Command | None) -> Iterable[Action]:
        if views.rolls_for_order(self.state, it):
            name = f"Roll Speed {it.workings.speed.text} for turn order"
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

    def report(self) -> Report:
        return staging.report(self.state)

    def renamed(self, names: Mapping[str, str]) -> Battle:
        return Battle(replace(self.state, combatants=with_names(self.combatants, names)))

    def settle(self, who: str, character: Character) -> Character:
        it = self.find(who)
        return roster.settle(self.state, it, character) if it else character


def read_battle(snapshot: Snapshot) -> Battle:
    return Battle(STORAGE.read(snapshot))


def start(
    party: Mapping[str, Character],
    foes: Sequence[Foes],
    dice: Dice,
    ready: Encounter | None = None,
    setup: str = "",
) -> Progress | Refusal:
    if not (party and foes):
        return NO_SIDES
    if setup and setup not in set(Surprise):
        return Refusal(f"There is no set-up “{setup}”.")
    house = next(iter(party.values())).house
    state = State(harsh=is_harsh(house), fresh_summons=SUMMONS.one(house) == "battle")
    fight = Fight(state, dice)
    if isinstance(refusal := roster.enter(fight, party, foes), Refusal):
        return refusal
    in_sight = (each.who for each in fight.all.values() if each.present and not each.hero)
    fight.record(BattleOpened(tuple(in_sight)))
    if setup:
        order.spring(fight, Surprise(setup))
    return _played_out(fight)


def _played_out(fight: Fight) -> Progress:
    order.run_on(fight)
    return Progress(Battle(fight.state()), tuple(fight.events))
