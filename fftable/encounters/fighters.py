"""Heroes passing between their sheets and a battle, which never both own them."""

import hashlib
import json
import re
from collections.abc import Collection
from copy import copy
from dataclasses import replace

from fftable.activities.loaded import LoadedStep
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.campaigns.party import locked_heroes
from fftable.characters.models import Hero
from rules.core.combat.battle import Battle
from rules.core.house import USUAL
from rules.files.characters import write_character


def settle(campaign: Campaign, step: LoadedStep[Battle], arriving: Collection[str]) -> None:
    """The sheets follow every step, undo included, so they are never behind the battle.

    It takes over those who are `arriving`, and lets go of those who have left.
    """
    battle = step.state
    fighting, changed = battle.heroes - step.row.memo.keys(), []
    for hero in locked_heroes(campaign).defer("earlier", "record"):
        before = (hero.play, hero.in_battle)
        held = hero.code in fighting and (hero.in_battle or hero.code in arriving)
        if hero.in_battle != held:
            hero.in_battle = held
            hero.follow(step.row.activity if held else campaign)
            hero.settle_build()
        after = battle.settle(hero.code, hero.character) if held else hero.character
        if (after.play, held) != before:
            # Raises Unreadable for a number that has outgrown what a character can hold.
            hero.play = hero.game.tidy(after).play
            changed.append(hero)
    fields = ("play", "in_battle", "house", "edition", "settled", "consent", "wish")
    Hero.unguarded.bulk_update(changed, fields)
    if arriving:
        _close_deals(campaign, arriving)


def _close_deals(campaign: Campaign, codes: Collection[str]) -> None:
    """Gear that has been to battle is used, so the builder's Undo must not refund it."""
    heroes = [each for each in locked_heroes(campaign).filter(code__in=codes) if each.earlier]
    for hero in heroes:
        hero.earlier = hero.history.since_last_deal
    Hero.unguarded.bulk_update(heroes, ["earlier"])


def release(campaign: Campaign) -> None:
    """Give the heroes back to their sheets. One who has fought is in play, and not a draft."""
    heroes = list(locked_heroes(campaign).filter(in_battle=True).defer("earlier", "record"))
    for hero in heroes:
        hero.in_battle = False
        hero.become(replace(hero.character, began_at=hero.starting_level)).follow(campaign)
    fields = ("in_battle", "began_at", "choices", "play", "house", "edition")
    Hero.unguarded.bulk_update(heroes, fields)


def named(access: TableAccess, step: LoadedStep[Battle]) -> LoadedStep[Battle]:
    """With the heroes called what their sheets call them. What is stored stays as it is."""
    old, party = step.state.names, access.heroes
    new = {it.code: str(it) for it in party if old.get(it.code, str(it)) != str(it)}
    if not new:
        return step
    row, names = copy(step.row), {name: new.get(code, name) for code, name in old.items()}
    row.summary = _reworded(row.summary, names)
    row.public_summary = _reworded(row.public_summary, names)
    return LoadedStep(row, step.state.renamed(new))


def dressed(access: TableAccess, step: LoadedStep[Battle]) -> LoadedStep[Battle]:
    """With the heroes looking as they do on their sheets."""
    old, party = step.state.figures, access.heroes
    new = dict(old) | {it.code: it.outline.figure for it in party if it.code in old}
    return step if new == old else LoadedStep(step.row, step.state.dressed(new))


def _reworded(text: str, names: dict[str, str]) -> str:
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{either})(?!\w)", lambda found: names[found[0]], text)


def digest(hero: Hero) -> str:
    """House rules are left out, since a hero who leaves a battle follows the campaign's."""
    written = write_character(replace(hero.at_stake, house=USUAL))
    return hashlib.sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:32]


def digests(campaign: Campaign, codes: Collection[str]) -> dict[str, str]:
    """Of heroes who are about to leave the battle. One whom it does not own can never return."""
    if not codes:
        return {}
    held = locked_heroes(campaign).filter(code__in=codes, in_battle=True)
    return dict.fromkeys(codes, "") | {hero.code: digest(hero) for hero in held}


def why_not_return(access: TableAccess, step: LoadedStep[Battle], codes: Collection[str]) -> str:
    """Undoing a step brings back the battle's copy of a hero, which must still be the true one."""
    party = {each.hero.code: each.hero for each in access.party_members}
    for code in sorted(codes):
        if not (hero := party.get(code)):
            return "This cannot be undone, since it would bring back a hero who has left the party."
        if step.row.memo.get(code) != digest(hero):
            has = "has" if code in step.row.memo else "may have"
            return (
                f"This cannot be undone, since {hero} {has} changed after leaving the battle. "
                "To have them back as they are now, use “Bring in a hero”."
            )
    return ""
