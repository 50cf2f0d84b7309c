"""What a hero does outside a battle."""

from rules.core import game
from rules.core.actions import Action, Command, Refusal, Viewer
from rules.core.character.belongings import Remedy
from rules.core.character.stored import Changed, Character
from rules.core.character.tracking import NOT_ON_THE_SHEET, announced
from rules.core.clock import Rest
from rules.core.combat.referee import unoffered
from rules.core.log import Rolled
from rules.dice import Dice, Wanted
from rules.systems.wizardry.hero import camp, sheet, trackers
from rules.systems.wizardry.hero.choices import with_play
from rules.systems.wizardry.hero.hero import hero_of
from rules.systems.wizardry.hero.numbers import status_of
from rules.systems.wizardry.library import Library


class WizardryPlay(game.Play):
    def __init__(self, library: Library) -> None:
        self.library = library

    def roll(self, character: Character, stat: str, dice: Dice) -> tuple[Rolled, ...]:
        return sheet.roll(hero_of(self.library, character), stat, dice)

    def dice_for(self, character: Character, stat: str) -> tuple[Wanted, ...]:
        return sheet.dice_for(hero_of(self.library, character), stat)

    def trackers(self, character: Character, viewer: Viewer) -> tuple[Action, ...]:
        hero = hero_of(self.library, character)
        it = status_of(hero)
        return tuple(trackers.offers(hero, it)) if it else ()

    def track(
        self, character: Character, command: Command, dice: Dice | None = None
    ) -> Changed | Refusal:
        hero = hero_of(self.library, character)
        if not (it := status_of(hero)):
            return Refusal(NOT_ON_THE_SHEET)
        if refusal := unoffered(trackers.offers(hero, it), command, NOT_ON_THE_SHEET):
            return refusal
        if ability := it.abilities.get(command.action):
            result = camp.used(hero, it, ability, command)
        else:
            result = trackers.tracked(hero, it, command)
        if isinstance(result, Refusal):
            return result
        play, words = result
        return announced(with_play(character, play), words)

    def finish_rest(self, character: Character, rest: Rest) -> Character:
        play = hero_of(self.library, character).play
        return with_play(character, play.but(wounds=0, mp_spent=0, effects=(), knacks={}))

    def revived(self, character: Character) -> Character:
        hero = hero_of(self.library, character)
        it = status_of(hero)
        return with_play(character, hero.play.but(wounds=it.most_hp - 1 if it else 0, effects=()))

    def remedies(self, character: Character) -> tuple[Remedy, ...]:
        hero = hero_of(self.library, character)
        if not (it := status_of(hero)):
            return ()
        for_others = (each for each in camp.at_hand(hero, it) if each.art.aim != "self")
        return tuple(camp.remedy(hero, it, each) for each in for_others if each.rules.cost <= it.mp)

    def treated(self, patient: Character, giver: Character, key: str, dice: Dice) -> Character:
        hero = hero_of(self.library, patient)
        it, healer = status_of(hero), status_of(hero_of(self.library, giver))
        if not (it and healer) or (healer.abilities[key].art.does == "revive") == bool(it.hp):
            return patient
        return with_play(patient, camp.received(hero, hero.play, it, healer.abilities[key]))
