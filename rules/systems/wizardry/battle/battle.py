"""The shared `Battle` shape, over this game's state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules.core.actions import Action, Command, Refusal, Viewer
from rules.core.activity import Snapshot
from rules.core.character.lenient import read
from rules.core.character.stored import Character
from rules.core.combat.battle import NO_SIDES, Foes, Progress, View
from rules.core.combat.referee import Referee
from rules.core.combat.tactics import Report, Standing
from rules.core.combat.working_state import opening, with_names
from rules.core.content.entries import Encounter
from rules.core.content.packs import per_pack
from rules.dice import Dice, Faces
from rules.systems.wizardry.battle import (
    declaring,
    direction,
    offers,
    overrides,
    roster,
    rounds,
    views,
)
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.battle.storage import STORAGE
from rules.systems.wizardry.hero.choices import Play, with_play
from rules.systems.wizardry.hero.hero import as_held
from rules.systems.wizardry.hero.numbers import Fettle, block_of
from rules.systems.wizardry.policy import commands
from rules.systems.wizardry.staging import AMBUSH, AMBUSHED


class Battle(Referee[State, Combatant, Fight]):
    STORAGE = STORAGE

    @property
    def minutes(self) -> int:
        return self.state.round - 1

    @property
    def combatants(self) -> Sequence[Combatant]:
        return self.state.combatants

    def fight(self, dice: Dice) -> Fight:
        return Fight(self.state, dice)

    def played_out(self, fight: Fight) -> Progress:
        return Progress(Battle(fight.state()), tuple(fight.events))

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
        return offers.declarations(self.state, it, viewer, draft=draft)

    def act(self, fight: Fight, it: Combatant, command: Command) -> Refusal | None:
        return declaring.declare(fight, it, command)

    def tools(self, it: Combatant, viewer: Viewer) -> Iterable[Action]:
        return overrides.offers(it, viewer)

    def override(self, fight: Fight, it: Combatant, command: Command) -> Refusal | None:
        return overrides.perform(fight, it, command)

    def suggest(self, who: str = "") -> Command | None:
        return commands.suggest(self.state, who)

    def report(self) -> Report:
        state = self.state
        heroes = {it.id: _standing(it) for it in state.combatants if it.hero}
        return Report(state.ending == "victory", state.round - 1, heroes)

    def renamed(self, names: Mapping[str, str]) -> Battle:
        return Battle(replace(self.state, combatants=with_names(self.combatants, names)))

    def settle(self, who: str, character: Character) -> Character:
        """By what is left, since the GM may have changed a full number for this battle alone."""
        it, block = self.state.find(who), block_of(character)
        if not (it and block):
            return character
        own, play = Fettle(block, it.lasting, 0, 0), read(Play, character.play)
        used = play.used | {deed.id: it.used.get(deed.key, 0) for deed in it.block.supplies}
        play = play.but(
            wounds=max(own.most_hp - it.hp, 0),
            mp_spent=max(own.most_mp - it.mp, 0),
            used={key: count for key, count in used.items() if count},
            effects=as_held(it.lasting),
        )
        return with_play(character, play)


def _standing(it: Combatant) -> Standing:
    supplies = [(each.name, it.left(each)) for each in it.block.supplies]
    points = {"hp": 0 if it.came_round else it.hp, "mp": it.mp}
    return Standing(it.came_round or it.out == "fallen", points, {"supplies": supplies})


def read_battle(snapshot: Snapshot) -> Battle:
    return Battle(STORAGE.read(snapshot))


def start(
    party: Mapping[str, Character],
    foes: Sequence[Foes],
    dice: Dice,
    ready: Encounter | None = None,
    setup: str = "",
) -> Progress | Refusal:
    return _opening(tuple(party.items()), tuple(foes), setup)


@per_pack(16)
def _opening(
    heroes: tuple[tuple[str, Character], ...], foes: tuple[Foes, ...], setup: str
) -> Progress | Refusal:
    """Nothing is rolled before the first round, so a line-up always opens in the same way."""
    party = dict(heroes)
    if not party or not foes:
        return NO_SIDES
    if setup not in ("", AMBUSH, AMBUSHED):
        return Refusal(f"There is no set-up “{setup}”. Use {AMBUSH} or {AMBUSHED}.")
    fight = Fight(State(heroes[0][1].house), Faces())
    if isinstance(found := roster.add(fight, party, foes), Refusal):
        return found
    fight.announce(opening(_groups(fight.side(hero=False))), "round")
    roster.close_ranks(fight)
    if setup:
        roster.surprise(fight, hero=setup == AMBUSHED)
    if not fight.side(hero=True):
        rounds.conclude(fight)
    return Progress(Battle(fight.state()), tuple(fight.events))


def _groups(monsters: list[Combatant]) -> Iterable[str]:
    for kind in dict.fromkeys(each.kind for each in monsters):
        first, *rest = (each for each in monsters if each.kind == kind)
        yield f"{len(rest) + 1} {first.block.plural}" if rest else f"1 {first.name}"
