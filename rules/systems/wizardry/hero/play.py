"""What a hero does outside a battle."""

from rules.core.actions import Action, Command, Refusal, Viewer
from rules.core.character.belongings import Remedy
from rules.core.character.stored import Character
from rules.core.clock import Rest
from rules.core.log import Changed, Rolled
from rules.dice import Dice, Wanted
from rules.systems.wizardry.hero import remedies, sheet, trackers
from rules.systems.wizardry.hero.choices import with_play
from rules.systems.wizardry.hero.hero import hero_of
from rules.systems.wizardry.hero.numbers import status_of
from rules.systems.wizardry.library import Library


class WizardryPlay:
    def __init__(self, library: Library) -> None:
        self.library = library

    def roll(self, character: Character, stat: str, dice: Dice) -> tuple[Rolled, ...]:
        return sheet.roll(hero_of(self.library, character), stat, dice)

    def dice_for(self, character: Character, stat: str) -> tuple[Wanted, ...]:
        return sheet.dice_for(hero_of(self.library, character), stat)

    def trackers(self, character: Character, viewer: Viewer) -> tuple[Action, ...]:
        return trackers.trackers(hero_of(self.library, character))

    def track(
        self, character: Character, command: Command, dice: Dice | None = None
    ) -> Changed | Refusal:
        return trackers.track(hero_of(self.library, character), command)

    def begin_rest(self, character: Character, rest: Rest) -> Character:
        return character

    def finish_rest(self, character: Character, rest: Rest) -> Character:
        play = hero_of(self.library, character).play
        return with_play(character, play.but(wounds=0, mp_spent=0, effects=()))

    def revived(self, character: Character) -> Character:
        hero = hero_of(self.library, character)
        it = status_of(hero)
        return with_play(character, hero.play.but(wounds=it.most_hp - 1 if it else 0, effects=()))

    def remedies(self, character: Character) -> tuple[Remedy, ...]:
        return remedies.remedies(hero_of(self.library, character))

    def treated(self, patient: Character, giver: Character, key: str, dice: Dice) -> Character:
        return remedies.treated(hero_of(self.library, patient), hero_of(self.library, giver), key)
