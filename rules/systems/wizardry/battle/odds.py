"""The chances shown beside a target, as far as the viewer may know them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from rules.core.actions import Viewer
from rules.core.stats import percent
from rules.systems.wizardry import rolls
from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.profiles import Knack


def note(state: State, knack: Knack, target: Combatant, viewer: Viewer) -> str:
    if target.secret and not viewer.gm:
        return "wounded" if target.wounded else ""
    if not knack.hostile:
        mana = knack.does == "mana"
        return f"{target.mp}/{target.most_mp} mp" if mana else f"{target.hp}/{target.most_hp} hp"
    return ", ".join(_chances(state, knack, target))


def group_note(state: State, knack: Knack, group: Sequence[Combatant], viewer: Viewer) -> str:
    known = [each for each in group if viewer.gm or not each.secret]
    notes = {each.name: note(state, knack, each, viewer) for each in known}
    if len(known) == len(group) and len(set(notes.values())) == 1:
        return notes[group[0].name]
    return "; ".join(f"{name}: {words}" for name, words in notes.items() if words)


def _chances(state: State, knack: Knack, target: Combatant) -> Iterator[str]:
    art, values = knack.art, target.profile.values
    if art.only not in (None, target.block.family):
        yield "unharmed"
        return
    # Of the twenty faces, those that hit. What rolls no attack always lands.
    faces, tries = 20, knack.count if knack.does == "strike" else 1
    if knack.attacks:
        defense = values["active_defense" if knack.does == "strike" else "magic_defence"]
        faces = rolls.hitting_faces(knack.skill, defense)
        yield _hit_words(faces, tries)
    if art.afflicts:
        effect = state.effects[art.afflicts]
        save = 20 if art.afflicts in target.block.immune else values[effect.save or "mental_save"]
        yield f"{_unsaved(faces, tries, save)} {effect.name.lower()}"
    if art.slays and not target.block.boss:
        yield f"then {_unsaved(20, 1, values['physical_save'])} to slay if wounded"


def _any_hit(faces: int, tries: int) -> Fraction:
    return 1 - Fraction(20 - faces, 20) ** tries


@lru_cache(maxsize=256)
def _hit_words(faces: int, tries: int) -> str:
    each = percent(Fraction(faces, 20))
    if tries == 1:
        return f"{each} to hit"
    return f"{each} each, {percent(_any_hit(faces, tries))} for any hit"


@lru_cache(maxsize=256)
def _unsaved(faces: int, tries: int, save: int) -> str:
    return percent(_any_hit(faces, tries) * (1 - rolls.save_chance(save)))


def running(state: State, it: Combatant, viewer: Viewer) -> str:
    lead, pursuers = aiming.running_lead(state.combatants, it)
    if not viewer.gm and any(each.secret for each in pursuers):
        return ""
    return f"{percent(rolls.winning_chance(lead) if pursuers else Fraction(1))} to get away"
