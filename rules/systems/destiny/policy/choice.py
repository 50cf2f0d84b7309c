"""From the best attack, the best aid and the way to a foe, one command."""

from rules.core.actions import Command
from rules.systems.destiny.battle import board, legality
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.policy import aid, assault, footwork
from rules.systems.destiny.policy.kit import Move, usable
from rules.systems.destiny.policy.scene import Plan, Scene

# A plan worth less than this share of the staple attack gives way to a short walk toward a foe.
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
    scene = Scene(state, it)
    kit, rescue = scene.kit, aid.best_rescue(scene)
    if rescue.move and kit.threat and rescue.score >= URGENT * kit.threat:
        return _use(scene, rescue.move, rescue.target)
    attack = assault.best_attack(scene)
    best = max(attack, rescue, aid.best_aid(scene), key=lambda each: each.score)
    poor = not best.move or best.score < POOR * kit.staple_rate
    if poor and (walk := _walk(scene, attack)):
        return walk
    if best.move:
        return _use(scene, best.move, best.target)
    return Command("guard" if legality.why_not_plain(state, it, "gather") else "gather", it.id)


def _walk(scene: Scene, attack: Plan) -> Command | None:
    kit = scene.kit
    if legality.why_not_plain(scene.state, scene.it, "flip"):
        return None
    most = SHORT_WALK if attack.move else len(board.GRID)
    if kit.staple and (walk := footwork.closing_in(scene, melee=kit.staple.melee, most=most)):
        return walk
    melee = [each.melee for each in usable(kit.attacks, scene.it)]
    if attack.move or not melee:
        return None
    return footwork.closing_in(scene, melee=all(melee), most=most)


def _use(scene: Scene, move: Move, target: str) -> Command:
    """Focus that no move is waiting for buys dice."""
    it, values = scene.it, []
    if move.deed.art.aim != "self":
        values.append(("target", target))
    if move.mod:
        values.append(("mod", move.mod))
    spare = it.focus - scene.kit.saved_focus
    if spare > 0 and move.deed.pool:
        values.append(("focus", str(min(spare, MOST_DICE))))
    return Command(legality.USE + move.deed.id, it.id, tuple(values))
