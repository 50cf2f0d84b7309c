"""One command for whoever's turn it is: the move that is worth most, less what it uses up."""

from math import fsum
from typing import TypeAlias

from rules.core.actions import GM, Command
from rules.systems.ffviii.battle import drawing
from rules.systems.ffviii.battle.commands import DRAW, DRAW_CAST, GUARD, Commands
from rules.systems.ffviii.battle.state import Combatant, State
from rules.systems.ffviii.moves import Move
from rules.systems.ffviii.policy import worth
from rules.systems.ffviii.policy.forecast import odds
from rules.systems.ffviii.policy.situation import Situation
from rules.systems.ffviii.terms import MAX_STOCK, Menu, draw_difficulty

# The cost to a hero of using up an item or a summons, and a point of a junction for a round.
SPENDING, JUNCTION = 4.0, 1.5
# A monster has no later battle to keep its rare tricks for.
RARE_TRICK = 1.75
# Beyond this many rounds the length of a battle makes no difference.
LONG = 6
BEGIN = Command("begin")

# Its worth, its action, and its target if it takes one.
ScoredCommand: TypeAlias = tuple[float, str, str]
NOTHING: ScoredCommand = (0.0, "", "")


def suggest(state: State, who: str) -> Command | None:
    if not (state.round or state.ending or who):
        return BEGIN
    it = state.find(state.turn)
    if not it or who not in ("", it.id):
        return None
    situation, commands = Situation(state, it), Commands(state, it, GM)
    # The focus may be beyond all harm, as a flier is for someone who has only earth.
    for focus in (situation.focus, *situation.foes):
        situation.focus = focus
        score, action, target = _best(situation, commands)
        if score > 0:
            return Command(action, it.id, (("target", target),) if target else ())
    return Command(GUARD, it.id)


def _best(situation: Situation, commands: Commands) -> ScoredCommand:
    it, best = situation.it, NOTHING
    for move in it.block.moves:
        if situation.wanted[move.purpose] and not commands.why_not(move):
            score, target = _aimed(situation, move)
            if it.hero and move.menu in (Menu.ITEM, Menu.GF):
                score -= SPENDING
            elif not it.hero and (move.uses or move is it.block.limit):
                score *= RARE_TRICK
            if score > best[0]:
                best = score, move.key, target
    if it.hero and not commands.silenced(Menu.MAGIC):
        sources = commands.sources()
        return _drawn_or(_cast_or(best, situation, sources), situation, sources)
    return best


def _cast_or(
    best: ScoredCommand, situation: Situation, sources: dict[str, Combatant]
) -> ScoredCommand:
    """A spell comes from the stock, at a cost, or straight from a foe, at a risk."""
    stock, skill = situation.it.stock, situation.it.stats.drawing.value
    for key in stock | sources:
        spell, held = situation.state.spells[key], stock.get(key, 0)
        if not situation.wanted[spell.purpose] or not (held or key in sources):
            continue
        score, target = _aimed(situation, spell)
        if score <= best[0]:
            continue
        if held and (net := score - _holding(situation, key, held - 1, held)) > best[0]:
            best = net, spell.key, target
        if key in sources and (net := score * _draw_odds(skill, spell)[0]) > best[0]:
            best = net, DRAW_CAST + key, target
    return best


def _drawn_or(
    best: ScoredCommand, situation: Situation, sources: dict[str, Combatant]
) -> ScoredCommand:
    """Stocking up is for feeding a junction, or for a turn with little else in it."""
    idle = best[0] < drawing.MOST * worth.SPELL
    for key in sources if idle else [each.spell for each in situation.it.block.junctions]:
        if key in sources:
            chance, margin = _draw_odds(
                situation.it.stats.drawing.value, situation.state.spells[key]
            )
            held = situation.it.stock.get(key, 0)
            after = min(held + drawing.yield_of(round(margin) - 1), MAX_STOCK)
            if (score := chance * _holding(situation, key, held, after)) > best[0]:
                best = score, DRAW, f"{sources[key].id}:{key}"
    return best


def _draw_odds(skill: int, spell: Move) -> tuple[float, float]:
    """A task need only meet its difficulty, which is to beat one less."""
    return odds(skill - (draw_difficulty(spell.tier) - 1))


def _holding(situation: Situation, spell: str, fewer: int, more: int) -> float:
    """What a larger stock is worth over a smaller, with the junction that it feeds."""
    score = (more - fewer) * worth.SPELL
    for link in situation.it.block.junctions:
        if link.spell == spell and (points := link.bonus(more) - link.bonus(fewer)):
            rounds = sum(each.hp for each in situation.foes) / situation.pace
            score += points * JUNCTION * min(rounds, LONG)
    return score


def _aimed(situation: Situation, move: Move) -> tuple[float, str]:
    """The most that it can be worth, and the target to name for that."""
    aim, score, target = move.art.aim, 0.0, ""
    if aim == "foe":
        foe = situation.focus if move.art.power else _to_hinder(situation, move)
        score, target = worth.of_attack(situation, move, foe), foe.id
    elif aim == "foes":
        score = fsum(worth.of_attack(situation, move, foe) for foe in situation.foes)
    elif aim in ("allies", "self"):
        friends = situation.friends if aim == "allies" else [situation.it]
        score = fsum(worth.of_aid(situation, move, friend) for friend in friends)
    else:
        for friend in _to_help(situation, move):
            if (found := worth.of_aid(situation, move, friend)) > score:
                score, target = found, friend.id
        if not target:
            return 0.0, ""
    for effect in move.on_self:
        score += worth.gain(situation, move, effect, situation.it)
    return score, target


def _to_hinder(situation: Situation, move: Move) -> Combatant:
    """An ailment alone is for the worst of the rest, while the focus is being cut down."""
    if not (move.on_target and move.on_target[0].do == "status"):
        return situation.focus
    others = [each for each in situation.foes if each is not situation.focus and not each.effects]
    return max(others, key=situation.threat) if others else situation.focus


def _to_help(situation: Situation, move: Move) -> list[Combatant]:
    match move.purpose:
        case "revive":
            return situation.fallen
        case "heal":
            return [situation.patient]
        case "cure":
            return situation.ailing
    return (
        situation.friends
        if move.on_target[:1] and worth.suits_the_strong(move.on_target[0])
        else [situation.patient]
    )
