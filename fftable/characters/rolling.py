"""Rolling a stat from the sheet."""

from dataclasses import replace

from fftable.characters.models import Hero
from fftable.web.boxes import laid_out
from fftable.web.offers import Offer, offered
from fftable.web.writes import Refused
from rules.core.actions import Action, Command, menu
from rules.core.log import LogLine
from rules.core.stats import Stat
from rules.core.words import listed
from rules.dice import TableDice

KEY = "roll"


def why_not_roll(hero: Hero, key: str) -> str:
    fallen = hero.game.inventory.belongings(hero.character).fallen
    stat = hero.sheet.stats.get(key) if fallen == "down" else None
    return (
        f"{hero} is {fallen}, and cannot roll." if fallen and not (stat and stat.when_down) else ""
    )


def _rollable(hero: Hero) -> dict[str, Stat]:
    return {key: stat for key, stat in hero.sheet.stats.items() if stat.rollable}


def offers(hero: Hero, draft: Command | None) -> list[Offer]:
    """The form for real dice, whose boxes are those of the stat that is chosen in it."""
    fallen = hero.game.inventory.belongings(hero.character).fallen
    stats = {k: it for k, it in _rollable(hero).items() if not (fallen and why_not_roll(hero, k))}
    if not stats:
        return []
    chosen = draft.one("stat") if draft and draft.one("stat") in stats else next(iter(stats))
    field = menu("stat", "What to roll", {key: it.label for key, it in stats.items()})
    dice = hero.game.play.dice_for(hero.character, chosen)
    action = Action(KEY, "Roll with real dice", fields=(field,), button="Roll", dice=dice)
    (offer,) = offered([action], "", draft)
    return [replace(offer, boxes=offer.boxes or laid_out(dice, Command(KEY)))]


def roll(hero: Hero, key: str, dice: TableDice) -> LogLine:
    if key not in _rollable(hero):
        raise Refused("That is not something on this sheet that can be rolled.")
    if reason := why_not_roll(hero, key):
        raise Refused(reason)
    dice.confine(hero.game.play.dice_for(hero.character, key))
    rolls = hero.game.play.roll(hero.character, key, dice)
    results = listed(each.words for each in rolls)
    text = " ".join((f"{hero} rolls {results}.", *(each.note for each in rolls if each.note)))
    return LogLine(text, public=True, tone="roll", rolls=rolls)
