"""A battle, which is an activity of its own. The step calls for it, and is told how it ended."""

from collections import Counter
from collections.abc import Iterator

from rules.adventures import events, health
from rules.adventures.fights import fight_of
from rules.adventures.moment import Moment, Play
from rules.adventures.recap import so_named
from rules.adventures.schema.parts import Ending
from rules.adventures.schema.steps import Combat
from rules.adventures.steps.rules import StepRules
from rules.adventures.steps.treasure import TreasureRules
from rules.adventures.views import BattleView
from rules.core.actions import ONWARD, Action, Command, Viewer
from rules.core.content.listings import line_up
from rules.core.words import listed

FIGHT = "fight"
_DEEDS = {"won": "defeated", "lost": "fell before", "fled": "ran from"}


class BattleRules(StepRules[Combat]):
    def view(self, at: Moment, step: Combat, viewer: Viewer) -> BattleView | None:
        return None if at.state.ending else BattleView(at.state.fighting)

    def facts(self, at: Moment, step: Combat) -> Iterator[str]:
        fight = fight_of(at, step)
        yield f"For this party: {line_up(fight.foes, at.game.adventuring.monsters)}"
        if fight.vigour < 1:
            yield f"They start with {float(fight.vigour):.0%} of their hit points."
        if step.treasure:
            yield from TreasureRules().facts(at, step.treasure)

    def actions(self, at: Moment, step: Combat, who: str, viewer: Viewer) -> Iterator[Action]:
        if not (who or at.state.fighting):
            yield Action(FIGHT, "To battle!", ONWARD)

    def apply(self, play: Play, step: Combat, command: Command) -> None:
        play.set(fighting=True)
        play.record(events.BattleCalled(step.title))

    def close(self, play: Play, step: Combat, ending: Ending | None) -> None:
        if not play.state.fighting:
            return
        play.set(fighting=False)
        for hero in play.party.heroes:
            if play.belongings(hero).fallen:
                play.record(events.Fell(hero, play.party.name(hero)))
        health.come_round(play)
        if step.breather:
            health.breathe(play)

    def recap(self, at: Moment, step: Combat, ending: Ending | None) -> str:
        """Hidden monsters are left out, since they may never have appeared."""
        foes, monsters = Counter[str](), at.game.adventuring.monsters
        for each in fight_of(at, step).foes:
            foes[each.monster] += 0 if each.hidden else each.count
        names = listed(so_named(monsters[k], n) for k, n in (+foes).items()) or "an ambush"
        return f"The party {_DEEDS[ending or 'won']} {names}."

    def suggest(self, at: Moment, step: Combat) -> Command:
        return Command(FIGHT)
