"""From the best attack, the best aid and the way to a foe, one command."""

from rules.core.actions import Command
from rules.systems.destiny.battle import board, legality
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.policy import aid, attacking, movement
from rules.systems.destiny.policy.profile import Move, usable
from rules.systems.destiny.policy.situation import ScoredMove, Situation

# A move worth less than this share of the staple attack gives way to a short walk toward a foe.
POOR, SHORT_WALK = 0.5, 2
# A rescue that is worth this many times the rescuer's threat is made without a second thought.
URGENT = 4
MOST_DICE = 3


def suggest(state: State, who: str) -> Command | None:
    if not state.begun:
        return None if who or state.ending else Command("begin")
    it = next((each for each in state.up if who in ("", each.id)), None)
    return _turn(state, it) if it else None


def _turn(state: State, it: Combatant) -> Command:
    if not legality.why_not_act(state, it, "stir"):
        return Command("stir", it.id)
    situation = Situation(state, it)
    profile, rescue = situation.profile, aid.best_rescue(situation)
    if rescue.move and profile.threat and rescue.score >= URGENT * profile.threat:
        return _use(situation, rescue.move, rescue.target)
    attack = attacking.best_attack(situation)
    best = max(attack, rescue, aid.best_aid(situation), key=lambda each: each.score)
    poor = not best.move or best.score < POOR * profile.staple_rate
    if poor and (walk := _walk(situation, attack)):
        return walk
    if best.move:
        return _use(situation, best.move, best.target)
    return Command("guard" if legality.why_not_plain(state, it, "gather") else "gather", it.id)


def _walk(situation: Situation, attack: ScoredMove) -> Command | None:
    profile = situation.profile
    if legality.why_not_plain(situation.state, situation.it, "flip"):
        return None
    most = SHORT_WALK if attack.move else len(board.GRID)
    if profile.staple and (
        walk := movement.closing_in(situation, melee=profile.staple.melee, most=most)
    ):
        return walk
    melee = [each.melee for each in usable(profile.attacks, situation.it)]
    if attack.move or not melee:
        return None
    return movement.closing_in(situation, melee=all(melee), most=most)


def _use(situation: Situation, move: Move, target: str) -> Command:
    """Focus that no move is waiting for buys dice."""
    it, values = situation.it, []
    if move.ability.art.aim != "self":
        values.append(("target", target))
    if move.mod:
        values.append(("mod", move.mod))
    spare = it.focus - situation.profile.saved_focus
    if spare > 0 and move.ability.pool:
        values.append(("focus", str(min(spare, MOST_DICE))))
    return Command(legality.USE + move.ability.id, it.id, tuple(values))
