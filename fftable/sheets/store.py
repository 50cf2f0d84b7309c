"""The general store, which is the builder's catalogue. While the GM has it closed, a finished
hero at that table gets nothing there. That is judged from states, so it binds Undo and Redo too.
"""

from collections.abc import Sequence
from dataclasses import replace

from fftable.sheets import consent
from fftable.sheets.access import HeroAccess
from fftable.web.writes import Refused
from rules.core import trading
from rules.core.character.builder import Option, Question
from rules.core.character.stored import Character

STEP = "equipment"


def why_closed(access: HeroAccess) -> str:
    if not access.table or access.table.membership.campaign.general_store:
        return ""
    where = "buys in the shops that the party finds, or here once the GM opens it"
    return f"The general store is closed. {access.hero} {where}." if consent.binds(access) else ""


def _forbids(access: HeroAccess, after: Character) -> bool:
    hero = access.hero
    return bool(why_closed(access)) and trading.buys(hero.game, hero.character, after)


def check(access: HeroAccess, after: Character) -> None:
    if _forbids(access, after):
        raise Refused(why_closed(access))


def without_purchases(access: HeroAccess, after: Character) -> Character:
    """So that “Choose the rest for me” still chooses the rest."""
    if not _forbids(access, after):
        return after
    hero = access.hero
    pack = {"purse", *next(it.choices for it in hero.game.builder.STEPS if it.key == STEP)}
    chosen = {key: value for key, value in after.choices.items() if key not in pack}
    owned = {key: value for key, value in hero.choices.items() if key in pack}
    return replace(after, choices=chosen | owned)


def shuttered(access: HeroAccess, questions: Sequence[Question]) -> Sequence[Question]:
    """Without the catalogue, and without the pack's buttons that would buy."""
    if not why_closed(access):
        return questions
    buying = access.hero.game.builder.BUYING

    def kept(question: Question) -> tuple[Option, ...]:
        return tuple(
            replace(
                each, buttons=tuple(it for it in each.buttons if not it.code.startswith(buying))
            )
            for each in question.options
            if not each.code.startswith(buying)
        )

    return [replace(it, options=kept(it)) for it in questions if kept(it) or not it.options]
