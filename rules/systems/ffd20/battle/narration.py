"""The words and the rolls that the log gives for a power. Nothing here changes the battle."""

from rules.core import amounts
from rules.core.checks import Outcome
from rules.core.log import Rolled
from rules.core.stats import Part, Stat, signed, stacked
from rules.core.words import listed
from rules.dice import Face
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import damage, modifiers
from rules.systems.ffd20.battle.circumstances import Scene
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.moves import Move

_RESULTS = {
    Outcome.CRITICAL_SUCCESS: ("lands a critical hit on", "critical"),
    Outcome.SUCCESS: ("hits", "hit"),
    Outcome.FAILURE: ("misses", "miss"),
}


def _is_lone_attack(move: Move, aimed: tuple[str, ...]) -> bool:
    """That is told in one sentence, with the power's name in it."""
    return bool(move.attack) and len(aimed) == move.strikes == 1


def use(fight: Fight, who: str, move: Move, aimed: tuple[str, ...], ticks: tuple[str, ...]) -> None:
    if not _is_lone_attack(move, aimed):
        words = f"{'charges with' if 'charge' in ticks else 'uses'} {move.name}"
        names = [fight.all[each].name for each in aimed if each != who]
        fight.say(who, f"{words} on {listed(names)}" if names else words, "act")


def attack(
    fight: Fight,
    scene: Scene,
    outcome: Outcome,
    face: int,
    total: int,
    parts: tuple[Part, ...],
    blow: damage.Blow | None,
) -> None:
    user, target, move = scene.user, scene.target, scene.move
    assert move, "only a move is rolled"
    assert move.attack, "only a move with an attack is rolled"
    assert move.against, "an attack is against a defence"
    defense = modifiers.defense(target, move.against)
    note = _effects_on_defense(target, defense, modifiers.own_defense(target, move.against))
    rolls = [
        Rolled(move.attack.label, total, (Face(20, face),), stacked(parts), user.secret, note=note)
    ]
    verb, tone = _RESULTS[outcome]
    words = f"{verb} {target.name}"
    if _is_lone_attack(move, scene.aimed):
        words += f" with {'bare hands' if move.id == 'unarmed' else move.name}"
        words = f"charges and {words}" if "charge" in scene.ticks else words
    aside = f"{defense.label} {defense.value}"
    if blow and move.damage:
        faces, terms = damage.faces(blow.thrown), stacked(tuple(blow.parts))
        rolls.append(Rolled(move.damage.label, blow.total, faces, terms, user.secret))
        link = "for" if outcome.succeeded else "but still deals"
        left = fight.all[target.id].vitals.most_lost_to(blow.total)
        loss = amounts.loss(blow.total, left, secret=target.secret)
        words += f" {link} {loss.figure} {describe.typed_damage(move.element)}"
        aside += f", {loss.aside}" if loss.aside else ""
    fight.say(user.id, words, tone, *rolls, aside=aside)


def _effects_on_defense(it: Combatant, defense: Stat, own: Stat) -> str:
    """Everyone can see a combatant's effects, even while the defence itself is secret."""
    added = defense.parts[len(own.parts) :]
    changes = [f"{signed(each.value)} from {each.label}" for each in added if not each.struck]
    return f"{it.name}'s {defense.label} had {listed(changes)}." if changes else ""
