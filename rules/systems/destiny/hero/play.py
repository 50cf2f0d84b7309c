"""Between battles: rolls from the sheet, hp, mp, items, gil and rest."""

from functools import partial

from rules.core import game
from rules.core.actions import Action, Choice, Command, Field, Refusal, Viewer
from rules.core.amounts import heals
from rules.core.character.belongings import MAX_COIN, Remedy
from rules.core.character.heroes import one_more
from rules.core.character.stored import Changed, Character
from rules.core.character.tracking import (
    HEAL,
    NOT_ON_THE_SHEET,
    TAKE_DAMAGE,
    announced,
    gains_or_spends,
    signed_amount,
    takes,
)
from rules.core.clock import Rest
from rules.core.combat.referee import unoffered
from rules.core.log import Rolled
from rules.dice import Dice, Wanted
from rules.systems.destiny import pools
from rules.systems.destiny.hero import remedies
from rules.systems.destiny.hero.choices import with_play
from rules.systems.destiny.hero.hero import Hero, hero_of
from rules.systems.destiny.hero.sheet import sheet
from rules.systems.destiny.library import Library

_CHANGE = signed_amount("Gained (or spent, with a minus)")


class Play(game.Play):
    def __init__(self, library: Library) -> None:
        self.hero = partial(hero_of, library)

    def roll(self, character: Character, stat: str, dice: Dice) -> tuple[Rolled, ...]:
        return (pools.rolled(sheet(self.hero(character)).to_roll(stat), dice),)

    def dice_for(self, character: Character, stat: str) -> tuple[Wanted, ...]:
        pool = sheet(self.hero(character)).to_roll(stat)
        return (Wanted(pool.label, 6, pools.count(pool)),)

    def trackers(self, character: Character, viewer: Viewer) -> tuple[Action, ...]:
        return _trackers(self.hero(character), viewer)

    def track(
        self, character: Character, command: Command, dice: Dice | None = None
    ) -> Changed | Refusal:
        refusal = unoffered(self.trackers(character, command.by), command, NOT_ON_THE_SHEET)
        result = refusal or _tracked(self.hero(character), command)
        if isinstance(result, Refusal):
            return result
        changes, words = result
        return announced(with_play(character, **changes), words)

    def finish_rest(self, character: Character, rest: Rest) -> Character:
        dead = self.hero(character).play.dead
        return character if dead else with_play(character, wounds=0, mp_spent=0)

    def revived(self, character: Character) -> Character:
        most = sheet(self.hero(character)).gauges[0].most or 1
        return with_play(character, dead=False, wounds=most - 1)

    def remedies(self, character: Character) -> tuple[Remedy, ...]:
        return remedies.remedies(self.hero(character))

    def treated(self, patient: Character, giver: Character, key: str, dice: Dice) -> Character:
        return remedies.treated(self.hero(patient), self.hero(giver), key)


def _trackers(hero: Hero, viewer: Viewer) -> tuple[Action, ...]:
    if not hero.job:
        return ()
    if hero.play.dead:
        return (Action("raise", "Bring back to life"),) if viewer.gm else ()
    usable = [it for it in hero.distinct_items if it.art and hero.left(it.id)]
    items = tuple(Choice(it.id, it.name, f"{hero.left(it.id)} left") for it in usable)
    none = "" if items else "There is nothing to use up."
    defeated = not sheet(hero).gauges[0].value
    return (
        TAKE_DAMAGE,
        HEAL,
        Action("mp", "Gain or spend mp", fields=(_CHANGE,)),
        Action("gil", "Gain or spend gil", fields=(_CHANGE,)),
        Action(
            "use", "Use up an item", fields=(Field("item", "Item", "pick", items),), closed=none
        ),
        *([Action("die", "Choose death")] if defeated else []),
    )


def _tracked(hero: Hero, command: Command) -> tuple[dict[str, object], str] | Refusal:
    hp, mp, _ = sheet(hero).gauges
    amount, most = command.number("amount"), hp.most or 1
    match command.action:
        case "damage":
            return {"wounds": min(most - hp.value + amount, most)}, takes(amount, hp.value)
        case "heal":
            gained = min(amount, most - hp.value)
            return {"wounds": most - hp.value - gained}, heals(gained)
        case "mp" if mp.value + amount < 0:
            return Refusal(f"That is {-amount:,} mp and {mp.value} are left.")
        case "mp":
            spent = (mp.most or 0) - mp.value
            change = min(amount, spent)
            return {"mp_spent": spent - change}, gains_or_spends(change, "mp")
        case "gil" if not min(hero.gil, 0) <= hero.gil + amount <= MAX_COIN:
            return Refusal(f"The purse holds {hero.gil:,} gil, and can hold 0 to {MAX_COIN:,}.")
        case "gil":
            return {"gil": hero.play.gil + amount}, gains_or_spends(amount, "gil")
        case "die":
            return {"dead": True}, "dies"
        case "use":
            item = next(each for each in hero.items if each.id == command.one("item"))
            return {"used": one_more(hero.play.used, item.id)}, f"uses up one {item.name.lower()}"
    return {"dead": False, "wounds": most - 1}, "is alive again"
