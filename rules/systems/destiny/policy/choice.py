"""From the best attack, the best aid and the way to a foe, one command."""

from rules.core.actions import Command
from rules.systems.destiny.battle import board, orders
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.policy import aid, assault, footwork
from rules.systems.destiny.policy.kit import Move, affordable
from rules.systems.destiny.policy.scene import Plan, Scene
from rules.systems.destiny.terms import Ailment

# A plan worth less than this share of the staple attack gives way to a short walk toward a foe.
POOR, SHORT_WALK = 0.5, 2
# A rescue that is worth this many times the rescuer's threat is made without a second thought.
URGENT = 4
MOST_DICE = 3


def suggest(state: State, who: str) -> Command | None:
    if not state.begun:
        return None if who or state.ending else Command("begin")
    it = state.find(who) if who else state.first_up()
    return _turn(state, it) if it and (not who or state.is_up(it)) else None


def _turn(state: State, it: Combatant) -> Command:
    if it.ailments and Ailment.SLEEP in it.ailments:
        return Command("stir", it.id)
    scene = Scene(state, it)
    kit = scene.kit
    rescue = aid.best_rescue(scene) if kit.rescues else None
    if rescue and rescue.move and kit.threat and rescue.score >= URGENT * kit.threat:
        return _use(scene, rescue.move, rescue.target)
    best = attack = assault.best_attack(scene)
    if rescue and rescue.score > best.score:
        best = rescue
    if kit.aids:
        best = aid.best_aid(scene, best)
    poor = not best.move or best.score < POOR * kit.staple_rate
    if poor and (walk := _walk(scene, attack)):
        return walk
    if best.move:
        return _use(scene, best.move, best.target)
    return Command("guard" if orders.why_not_plain(it, "gather") else "gather", it.id)


def _walk(scene: Scene, attack: Plan) -> Command | None:
    kit = scene.kit
    if orders.why_not_plain(scene.it, "step"):
        return None
    most = SHORT_WALK if attack.move else len(board.GRID)
    if kit.staple and (walk := footwork.closing_in(scene, melee=kit.staple.melee, most=most)):
        return walk
    usable = [each.melee for each in affordable(kit.attacks, scene.it, scene.it.mp)]
    if attack.move or not usable:
        return None
    return footwork.closing_in(scene, melee=all(usable), most=most)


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
    return Command(orders.USE + move.plain.id, it.id, tuple(values))
