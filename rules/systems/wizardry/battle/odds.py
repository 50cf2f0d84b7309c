"""The chances shown beside a target, as far as the viewer may know them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from rules.shapes.actions import Viewer
from rules.shapes.stats import percent
from rules.systems.wizardry import figures, rolls
from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.figures import Deed

_percent = lru_cache(maxsize=256)(percent)


def note(state: State, it: Combatant, deed: Deed, target: Combatant, viewer: Viewer) -> str:
    if target.secret and not viewer.gm:
        return "wounded" if target.wounded else ""
    if not deed.art.hostile:
        mana = deed.art.does == "mana"
        return f"{target.mp}/{target.most_mp} mp" if mana else f"{target.hp}/{target.most_hp} hp"
    return ", ".join(_chances(state, it, deed, target))


def group_note(
    state: State, it: Combatant, deed: Deed, group: Sequence[Combatant], viewer: Viewer
) -> str:
    known = [each for each in group if viewer.gm or not each.secret]
    notes = {each.name: note(state, it, deed, each, viewer) for each in known}
    if len(known) == len(group) and len(set(notes.values())) == 1:
        return notes[group[0].name]
    return "; ".join(f"{name}: {words}" for name, words in notes.items() if words)


def _chances(state: State, it: Combatant, deed: Deed, target: Combatant) -> Iterator[str]:
    art, lands = deed.art, Fraction(1)
    if art.only not in (None, target.block.family):
        yield "unharmed"
        return
    if art.attacks:
        strike = art.does == "strike"
        defense = figures.value(target, "active_defense" if strike else "magic_defence")
        lands = rolls.hit_chance(figures.to_hit(it, deed).value, defense)
        tries = figures.count(it, deed) if strike else 1
        yield _hit_words(lands, tries)
        lands = 1 - (1 - lands) ** tries if art.afflicts else lands
    if art.afflicts:
        effect = state.effects[art.afflicts]
        saves = rolls.save_chance(figures.value(target, effect.save or "mental_save"))
        chance = 0 if art.afflicts in target.block.immune else 1 - saves
        yield f"{_percent(lands * chance)} {effect.name.lower()}"
    if art.slays and not target.block.boss:
        saves = rolls.save_chance(figures.value(target, "physical_save"))
        yield f"then {_percent(1 - saves)} to slay if wounded"


@lru_cache(maxsize=256)
def _hit_words(chance: Fraction, tries: int) -> str:
    if tries == 1:
        return f"{percent(chance)} to hit"
    return f"{percent(chance)} each, {percent(1 - (1 - chance) ** tries)} for any hit"


def running(state: State, it: Combatant, viewer: Viewer) -> str:
    lead, pursuers = aiming.running_lead(state.combatants, it)
    if not viewer.gm and any(each.secret for each in pursuers):
        return ""
    return f"{percent(rolls.winning_chance(lead) if pursuers else Fraction(1))} to get away"
