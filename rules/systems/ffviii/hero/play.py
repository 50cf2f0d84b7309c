"""Between battles: rolls from the sheet, trackers, rest, and healing the party."""

from functools import partial

from rules.core import game
from rules.core.actions import Action, Command, Refusal, Viewer
from rules.core.character.belongings import EVERYONE, Remedy
from rules.core.character.stored import Changed, Character
from rules.core.clock import Rest
from rules.core.log import Rolled
from rules.dice import Dice, Wanted
from rules.systems.ffviii import rolls
from rules.systems.ffviii.hero import spending, trackers
from rules.systems.ffviii.hero.hero import Hero, hero_of
from rules.systems.ffviii.hero.sheet import sheet
from rules.systems.ffviii.library import Library
from rules.systems.ffviii.moves import Move


class Play(game.Play):
    def __init__(self, library: Library) -> None:
        self.library = library
        self.hero = partial(hero_of, library)

    def roll(self, character: Character, stat: str, dice: Dice) -> tuple[Rolled, ...]:
        """Open-ended, since the sheet knows no difficulty."""
        found = sheet(self.library, character).to_roll(stat)
        return (rolls.shown(found, rolls.action_roll(found.value, None, dice)),)

    def dice_for(self, character: Character, stat: str) -> tuple[Wanted, ...]:
        return rolls.THROW

    def trackers(self, character: Character, viewer: Viewer) -> tuple[Action, ...]:
        return trackers.offers(self.hero(character), viewer)

    def track(
        self, character: Character, command: Command, dice: Dice | None = None
    ) -> Changed | Refusal:
        return trackers.track(self.hero(character), command)

    def finish_rest(self, character: Character, rest: Rest) -> Character:
        """Stock is not restored: it comes only from drawing."""
        return self.hero(character).playing(wounds=0, summoned=False).character

    def revived(self, character: Character) -> Character:
        return self.hero(character).at_hp(1).character

    def remedies(self, character: Character) -> tuple[Remedy, ...]:
        hero = self.hero(character)
        return tuple(
            Remedy(
                key,
                move.name,
                f"{left} left",
                spending.without_one(hero, move).character,
                EVERYONE if move.art.aim == "allies" else 1,
            )
            for key, (move, left) in ({} if hero.unscored else _held(hero)).items()
        )

    def treated(self, patient: Character, giver: Character, key: str, dice: Dice) -> Character:
        hero, healer = self.hero(patient), self.hero(giver)
        points, share = spending.healing_of(healer, _held(healer)[key][0])
        if hero.hp:
            return hero.at_hp(hero.hp + points).character
        return hero.at_hp(max(hero.most_hp * share // 100, 1)).character if share else patient


def _held(hero: Hero) -> dict[str, tuple[Move, int]]:
    held = (*spending.spells_of(hero), *spending.items_of(hero))
    healing = ((it, left) for it, left in held if left and any(spending.healing_of(hero, it)))
    return {f"{it.menu}:{it.id}": (it, left) for it, left in healing if it.art.aim != "self"}
