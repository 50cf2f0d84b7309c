"""Finishing a draft, and the way back."""

from dataclasses import replace

from fftable.characters.models import Consent
from fftable.sheets import building, consent
from fftable.sheets.access import HeroAccess
from fftable.web.writes import Notice, Refused
from rules.core import levels
from rules.core.character.stored import Character
from rules.core.log import LogLine


def needs_confirming(access: HeroAccess) -> bool:
    hero = access.hero
    return hero.began_at is None and bool(hero.sheet.todo) and not hero.sheet.unready


def finish(access: HeroAccess) -> None:
    hero, character = access.hero, access.hero.character
    if reason := hero.sheet.unready:
        raise Refused(f"{hero} cannot be finished yet. {reason}")
    if hero.began_at is None:
        building.check_level(access, hero.level)
        hero.earlier = []
        news = LogLine(f"{hero} is ready to play.", public=True)
        access.save(replace(character, began_at=hero.level), [news])


def _as_draft(character: Character) -> Character:
    return replace(character, began_at=None, xp=0, past={})


def why_not_reopen(access: HeroAccess) -> str:
    """A draft's money follows its level, and it gets full refunds. So only a hero who has earned
    and traded nothing can be one again, and then has no more than a new hero could.
    """
    hero, game, character = access.hero, access.hero.game, access.hero.character
    if hero.began_at is None:
        return f"{hero} is a draft already."
    if hero.level != hero.began_at:
        return f"{hero} was finished at level {hero.began_at}, and is level {hero.level}."
    if not access.viewer.gm and levels.has_been_higher(character):
        return f"{hero} has been above level {hero.level} since being finished."
    if game.XP and hero.xp > game.XP[hero.level - 1]:
        return f"{hero} has earned XP since being finished."
    has, unplayed = (
        game.inventory.belongings(it) for it in (character, replace(character, play={}))
    )
    if (has.coin, has.items) != (unplayed.coin, unplayed.items):
        return f"{hero} has gained, spent or used things up in play."
    if game.inventory.belongings(_as_draft(character)).coin > has.coin:
        return f"As a draft, {hero} would have more {game.COIN}."
    return ""


def reopen(access: HeroAccess) -> Notice:
    """Wounds and spent powers stay as they are."""
    hero = access.hero
    if reason := why_not_reopen(access):
        raise Refused(f"{reason} There is no way back to a draft.")
    consent.require(access, "going back to a draft")
    hero.consent, hero.wish, hero.settled, hero.earlier = Consent.NONE, "", None, []
    consent.note_unseen(access)
    text = f"{hero} is a draft again."
    access.save(_as_draft(hero.character), [LogLine(text, public=True)])
    return Notice(text)
