"""One command for whoever's turn it is: the deed that is worth most, less what it uses up."""

from math import fsum
from typing import TypeAlias

from rules.core.actions import GM, Command
from rules.systems.ffviii.battle import drawing
from rules.systems.ffviii.battle.commands import DRAW, DRAW_CAST, GUARD, Commands
from rules.systems.ffviii.battle.state import Combatant, State
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.policy import worth
from rules.systems.ffviii.policy.prospects import odds
from rules.systems.ffviii.policy.scene import Scene
from rules.systems.ffviii.terms import MAX_STOCK, Menu, draw_difficulty

# What a hero would rather keep: an item or a summons, and a point of a junction for a round.
KEEPSAKE, JUNCTION = 4.0, 1.5
# A monster has no later battle to keep its rare tricks for.
SHOWPIECE = 1.75
# Beyond this many rounds the length of a battle makes no difference.
LONG = 6
BEGIN = Command("begin")

# Its worth, its action, and its target if it takes one.
Plan: TypeAlias = tuple[float, str, str]
NOTHING: Plan = (0.0, "", "")


def suggest(state: State, who: str) -> Command | None:
    if not (state.round or state.ending or who):
        return BEGIN
    it = state.find(state.turn)
    if not it or who not in ("", it.id):
        return None
    scene, commands = Scene(state, it), Commands(state, it, GM)
    # The focus may be beyond all harm, as a flier is for someone who has only earth.
    for focus in (scene.focus, *scene.foes):
        scene.focus = focus
        score, action, target = _best(scene, commands)
        if score > 0:
            return Command(action, it.id, (("target", target),) if target else ())
    return Command(GUARD, it.id)


def _best(scene: Scene, commands: Commands) -> Plan:
    it, best = scene.it, NOTHING
    for deed in it.block.deeds:
        if scene.wanted[deed.purpose] and not commands.why_not(deed):
            score, target = _aimed(scene, deed)
            if it.hero and deed.uses:
                score -= KEEPSAKE
            elif not it.hero and (deed.uses or deed is it.block.limit):
                score *= SHOWPIECE
            if score > best[0]:
                best = score, deed.key, target
    if it.hero and not commands.silenced(Menu.MAGIC):
        sources = commands.sources()
        return _drawn_or(_cast_or(best, scene, sources), scene, sources)
    return best


def _cast_or(best: Plan, scene: Scene, sources: dict[str, Combatant]) -> Plan:
    """A spell comes from the stock, at a cost, or straight from a foe, at a risk."""
    stock, skill = scene.it.stock, scene.it.workings.drawing.value
    for key in stock | sources:
        spell, held = scene.state.spells[key], stock.get(key, 0)
        if not scene.wanted[spell.purpose] or not (held or key in sources):
            continue
        score, target = _aimed(scene, spell)
        if score <= best[0]:
            continue
        if held and (net := score - _holding(scene, key, held - 1, held)) > best[0]:
            best = net, spell.key, target
        if key in sources and (net := score * _draw_odds(skill, spell)[0]) > best[0]:
            best = net, DRAW_CAST + key, target
    return best


def _drawn_or(best: Plan, scene: Scene, sources: dict[str, Combatant]) -> Plan:
    """Stocking up is for feeding a junction, or for a turn with little else in it."""
    idle = best[0] < drawing.MOST * worth.SPELL
    for key in sources if idle else [each.spell for each in scene.it.block.junctions]:
        if key in sources:
            chance, margin = _draw_odds(scene.it.workings.drawing.value, scene.state.spells[key])
            held = scene.it.stock.get(key, 0)
            after = min(held + drawing.yield_of(round(margin) - 1), MAX_STOCK)
            if (score := chance * _holding(scene, key, held, after)) > best[0]:
                best = score, DRAW, f"{sources[key].id}:{key}"
    return best


def _draw_odds(skill: int, spell: Deed) -> tuple[float, float]:
    """A task need only meet its difficulty, which is to beat one less."""
    return odds(skill - (draw_difficulty(spell.tier) - 1))


def _holding(scene: Scene, spell: str, fewer: int, more: int) -> float:
    """What a larger stock is worth over a smaller, with the junction that it feeds."""
    score = (more - fewer) * worth.SPELL
    for link in scene.it.block.junctions:
        if link.spell == spell and (points := link.bonus(more) - link.bonus(fewer)):
            rounds = sum(each.hp for each in scene.foes) / scene.pace
            score += points * JUNCTION * min(rounds, LONG)
    return score


def _aimed(scene: Scene, deed: Deed) -> tuple[float, str]:
    """The most that it can be worth, and the target to name for that."""
    aim, score, target = deed.art.aim, 0.0, ""
    if aim == "foe":
        foe = scene.focus if deed.art.power else _to_hinder(scene, deed)
        score, target = worth.of_attack(scene, deed, foe), foe.id
    elif aim == "foes":
        score = fsum(worth.of_attack(scene, deed, foe) for foe in scene.foes)
    elif aim in ("allies", "self"):
        friends = scene.friends if aim == "allies" else [scene.it]
        score = fsum(worth.of_aid(scene, deed, friend) for friend in friends)
    else:
        for friend in _to_help(scene, deed):
            if (found := worth.of_aid(scene, deed, friend)) > score:
                score, target = found, friend.id
        if not target:
            return 0.0, ""
    for effect in deed.on_self:
        score += worth.gain(scene, deed, effect, scene.it)
    return score, target


def _to_hinder(scene: Scene, deed: Deed) -> Combatant:
    """An ailment alone is for the worst of the rest, while the focus is being cut down."""
    if not (deed.on_target and deed.on_target[0].do == "status"):
        return scene.focus
    others = [each for each in scene.foes if each is not scene.focus and not each.lasting]
    return max(others, key=scene.menace) if others else scene.focus


def _to_help(scene: Scene, deed: Deed) -> list[Combatant]:
    match deed.purpose:
        case "revive":
            return scene.fallen
        case "heal":
            return [scene.patient]
        case "cure":
            return scene.ailing
    return (
        scene.friends if deed.on_target[:1] and worth.spurs(deed.on_target[0]) else [scene.patient]
    )
