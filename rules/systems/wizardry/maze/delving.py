"""The game's part in the maze."""

from collections.abc import Mapping, Sequence

from rules.core.actions import Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.delving import ChestTrap, Delving, Find, Means, Sprung, Task
from rules.dice import Dice
from rules.systems.wizardry import maze_words
from rules.systems.wizardry.hero import knacks, maze_skills
from rules.systems.wizardry.hero.choices import with_play
from rules.systems.wizardry.hero.hero import as_stored, hero_of
from rules.systems.wizardry.hero.numbers import status_of
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.maze import finds, traps, wanderers
from rules.systems.wizardry.terms import depth_penalty

CAMP_RISK, LEAST_CAMP_RISK = 40, 10
# Noticing takes no effort, and so it seldom works.
_IN_PASSING = -4


class WizardryDelving(Delving):
    def __init__(self, library: Library) -> None:
        self.library = library

    def stat(self, task: Task) -> str:
        return f"maze.{task}"

    def number(self, task: Task, depth: int) -> int:
        return depth_penalty(depth) + (_IN_PASSING if task == "notice" else 0)

    def means(self, character: Character) -> Sequence[Means]:
        hero = hero_of(self.library, character)
        it = status_of(hero)
        return [knacks.means(hero, it, *each) for each in knacks.sources(hero)] if it else ()

    def use(self, character: Character, key: str) -> Character | Refusal:
        hero = hero_of(self.library, character)
        if not (it := status_of(hero)):
            return Refusal(f"{character.called} needs a race and a class first.")
        play = knacks.paid_for(hero, it, key)
        return play if isinstance(play, Refusal) else with_play(character, play)

    def wanderers(
        self,
        depth: int,
        party: Sequence[Character],
        dice: Dice,
        among: Sequence[str] = (),
        lair: bool = False,
    ) -> tuple[Foes, ...]:
        kinds = [self.library.monsters[key] for key in among]
        kinds = kinds or wanderers.native(self.library, depth)
        return wanderers.line_up(kinds, depth, len(party), dice, lair=lair)

    def traps(self, depth: int) -> Sequence[ChestTrap]:
        return [
            ChestTrap(it.id, it.name, it.text, maze_words.of_trap(it, depth, self.library.effects))
            for it in self.library.traps.values()
            if it.depth <= depth
        ]

    def spring(
        self, trap: str, depth: int, opener: str, heroes: Mapping[str, Character], dice: Dice
    ) -> Sprung:
        party = {key: hero_of(self.library, it) for key, it in heroes.items()}
        return traps.spring(self.library.traps[trap], depth, opener, party, dice.aside)

    def find(self, depth: int, dice: Dice) -> Find:
        item = finds.rolled(self.library, depth, dice)
        return Find(item.id, item.guise, item.cursed)

    def camp_risk(self, heroes: Sequence[Character]) -> int:
        party = (hero_of(self.library, each) for each in heroes)
        awake = (hero for hero in party if (it := status_of(hero)) and it.hp)
        watch = max((maze_skills.stat(hero, "watch").value for hero in awake), default=0)
        return min(max(CAMP_RISK - watch, LEAST_CAMP_RISK), 100)

    def ailments(self, character: Character) -> Sequence[str]:
        held = hero_of(self.library, character).effects
        return list(dict.fromkeys(it.effect.name for it in held if it.effect.save))

    def cured(self, character: Character) -> Character:
        hero = hero_of(self.library, character)
        helpful = as_stored(it for it in hero.effects if not it.effect.save)
        return with_play(character, hero.play.but(effects=helpful))

    def curses(self, character: Character) -> Sequence[str]:
        return [it.id for it in hero_of(self.library, character).stuck]

    def uncursed(self, character: Character) -> Character:
        return with_play(character, hero_of(self.library, character).play.but(cursed=()))
