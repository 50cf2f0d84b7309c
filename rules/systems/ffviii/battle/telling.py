"""The log's lines for a roll. Nothing here changes the battle, and an untold one skips it all."""

from rules.core.checks import Outcome, Result
from rules.core.log import Rolled
from rules.core.stats import Part
from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle import effects
from rules.systems.ffviii.battle.blows import Steps
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import Combatant
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.terms import Menu

_TONES = {
    Outcome.CRITICAL_SUCCESS: "critical",
    Outcome.FAILURE: "miss",
    Outcome.CRITICAL_FAILURE: "miss",
}
_VERBS = {Menu.MAGIC: "casts", Menu.GF: "summons", Menu.LIMIT: "unleashes"}


def report(
    fight: Fight,
    who: str,
    words: str,
    result: Result,
    *shown: Rolled,
    won: str = "hit",
    aside: str = "",
) -> None:
    """A roll's outcome, with the reason for a critical in the line itself."""
    text = f"{fight[who].name} {words}. {result.note}".rstrip()
    fight.announce(text, _TONES.get(result.outcome, won), *shown, aside=aside)


def use(fight: Fight, who: str, deed: Deed, targets: list[str]) -> None:
    """A rolled deed names its targets in the lines for its strikes, and a plain attack itself."""
    rolled = deed.art.roll != "none"
    if deed.menu != Menu.ATTACK or not rolled:
        single = len(targets) == 1 and targets[0] != who and not rolled
        whom = f" on {fight[targets[0]].name}" if single else ""
        fight.say(who, f"{_VERBS.get(deed.menu, 'uses')} {deed.name}{whom}", "act")


def strike(
    fight: Fight, who: str, deed: Deed, target: Combatant, result: Result, dealt: int, steps: Steps
) -> None:
    user, defence = fight[who], target.workings.defence_against(deed)
    shown = [
        rolls.shown(user.workings.action_value(deed), result, deed.name, secret=user.secret),
        Rolled(defence.label, defence.value, (), defence.parts, target.secret),
    ]
    words = f"{'hits' if result.outcome.succeeded else 'misses'} {target.name} with {deed.name}"
    lost, aside = effects.loss_to(target, dealt)
    if dealt:
        parts = (*deed.force(user.numbers), *(Part(*each) for each in steps))
        shown.append(Rolled("Damage", dealt, (), parts, user.secret or target.secret))
        element = deed.art.element
        words += f" for {lost} {element} damage" if element else f" for {lost} damage"
    report(fight, who, words, result, *shown, aside=aside)


def draw(fight: Fight, who: str, source: Combatant, result: Result, gained: str) -> None:
    """A failure names no spell, since what the monster holds may still be a secret."""
    won = result.outcome.succeeded
    words = f"draws {gained} from {source.name}" if won else f"fails to draw from {source.name}"
    shown = rolls.shown(fight[who].workings.drawing, result, "Draw")
    report(fight, who, words, result, shown, won="good")
