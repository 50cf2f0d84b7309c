"""A wounded hero whose most hit points change.

Play state keeps `wounds`, so a lower maximum would by itself knock a hero out, or far below zero.
"""

from dataclasses import replace

from rules.core.character.sheet import Gauge, Sheet
from rules.core.character.stored import Character

# In play state: the wounds that were too many for the maximum, and those left in their place.
_CUT = "wounds_cut"


def wounds(character: Character) -> int:
    found = character.play.get("wounds")
    return found if isinstance(found, int) else 0


def _hit_points(sheet: Sheet) -> Gauge | None:
    return next((each for each in sheet.gauges if each.key == "hp" and each.most), None)


def _uncut(character: Character) -> int:
    match character.play.get(_CUT):
        case {"from": int(were), "to": left} if left == wounds(character):
            return max(were, wounds(character))
    return wounds(character)


def without_note(character: Character) -> Character:
    """Once a hero is hurt or healed again, the wounds that were cut are forgotten."""
    return replace(character, play={k: it for k, it in character.play.items() if k != _CUT})


def fitted(character: Character, before: Sheet, after: Sheet) -> Character:
    """A new maximum neither fells a hero nor gets one up, and going back to the old heals nothing.

    The sheets are from before and after the change, with the same wounds.
    """
    old, new = _hit_points(before), _hit_points(after)
    if not (new and new.most) or (old and old.most == new.most):
        return character
    play = without_note(character).play
    if old and old.value <= 0:
        # Short of half the maximum below zero, where a game that counts so far has death.
        below = min(-old.value, max(new.most // 2 - 1, 0))
        return replace(character, play=play | {"wounds": new.most + below})
    were = _uncut(character)
    play["wounds"] = left = min(were, new.most - 1)
    if left < were:
        play[_CUT] = {"from": were, "to": left}
    return replace(character, play=play)
