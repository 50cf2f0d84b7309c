"""What the policy works out once about each move of a stat block."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import fsum, inf

from rules.systems.ffd20.battle import worth
from rules.systems.ffd20.battle.worth import USUAL_CHANCE, Worth
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.schema.effects import MOST_FOCUS, Effect, Lingering, Rider, recipient
from rules.systems.ffd20.schema.powers import Technique
from rules.systems.ffd20.terms import Condition, Cost, Element, Until, Usage

# What a power must be worth to be spent, in usual hits.
_PRICES = {Usage.AT_WILL: 0.0, Usage.DAILY: 0.15, Usage.CONSUMABLE: 0.6}
_LEAST_PRICE = 0.05
_GOOD_CHANCE, _WEAKNESS = 0.8, 5
_FOCUS_PRICE = 0.08
# A shot is preferred to a blow that is a little better.
_FROM_SAFETY = 1.1
_NOTHING = Worth()
_REMEDIES = ("heal", "cleanse", "save")
_DISARMING = (Condition.MARKED, Condition.WEAKENED)
_CIRCUMSTANCES = {Condition.AIRBORNE: "airborne", Condition.UNSEEN: "advantage"}


@dataclass(frozen=True, slots=True)
class Gain:
    """What an attack gains against one target `when` a circumstance holds.

    `harm` is the worth of the effects that a hit leaves on the target.
    """

    when: str
    attack: int
    damage: float
    harm: Worth = _NOTHING
    per_focus: bool = False


@dataclass(frozen=True, slots=True)
class ValuedEffect:
    effect: Effect
    to: str
    worth: Worth


@dataclass(frozen=True, slots=True)
class Tactic:
    """How the policy sees one move. An attack has `gains`, and a worth `besides` to its own side.
    Any other move has effects: those `aimed` at its targets, and `others`.

    It `catches` so many targets, and is seldom worth more than its `promise`. A `remedy` is of
    use only to someone who is ailing, and a `reserved` one is kept for a fight that needs it.
    `lasting` is the worth that is lost when another power of its stance ends it. A `fleeting` one
    lasts only for this turn, and one that `disarms` makes a foe's attacks worse.
    """

    move: Move
    reserved: bool
    promise: float
    lasting: float
    price: float
    catches: int
    gains: tuple[Gain, ...]
    besides: float
    grazes: bool
    aimed: tuple[ValuedEffect, ...]
    others: tuple[ValuedEffect, ...]
    remedy: bool
    heals: bool
    hurts: bool
    fleeting: bool
    disarms: bool

    @property
    def circumstances(self) -> list[str]:
        return [each.when for each in self.gains]


@dataclass(frozen=True, slots=True)
class Repertoire:
    """With the damage that its owner deals in a `usual_hit` and in a `usual_turn`.

    Its `mainstay` is the best attack that it can make in every turn. If that shoots, its owner
    `keeps_back`.
    """

    usual_hit: float
    usual_turn: float
    standard: tuple[Tactic, ...]
    lesser: tuple[Tactic, ...]
    by_id: dict[str, Tactic]
    mainstay: Move | None
    keeps_back: bool


def repertoire(moves: Sequence[Move], edges: Sequence[Edge]) -> Repertoire:
    usual = [each for each in moves if each.how.usage is Usage.AT_WILL and not each.closed]
    usual_hit = max([1.0, *map(_damage, usual)])
    in_turn = [each for each in usual if not (each.how.on or each.how.focus)]
    main = [_output(each) for each in in_turn if each.how.action is Cost.STANDARD]
    others = [_output(each) for each in in_turn if each.how.action is not Cost.STANDARD]
    usual_turn = (max([usual_hit, *main]) + fsum(others)) * USUAL_CHANCE
    tactics = [_tactic(each, edges, usual_hit) for each in moves if not each.closed]
    own_turn = sorted((it for it in tactics if not it.move.how.on), key=lambda it: -it.promise)
    attacks = (it for it in in_turn if it.attack and it.how.action is Cost.STANDARD)
    mainstay = max(attacks, key=lambda it: _dependability(it, edges), default=None)
    return Repertoire(
        usual_hit,
        usual_turn,
        tuple(each for each in own_turn if each.move.how.action is Cost.STANDARD),
        tuple(each for each in own_turn if each.move.how.action is not Cost.STANDARD),
        {each.move.id: each for each in tactics},
        mainstay,
        bool(mainstay and mainstay.how.shoots),
    )


def _dependability(move: Move, edges: Sequence[Edge]) -> float:
    """Its aim counts as well as its damage. Only a melee attack can count on a flank."""
    riders = (each.rider for each in (*move.edges, *edges) if move.how.suits(each.rider))
    flanking = fsum(worth.extra_damage(each) for each in riders if each.when == "advantage")
    plain = _damage(move) * move.how.strikes + (move.attack.value if move.attack else 0)
    plain += len(move.how.effects)
    return plain * _FROM_SAFETY if move.how.shoots else plain + flanking


def _damage(move: Move) -> float:
    rolled = move.damage.value + worth.mean(move.damage.dice) if move.damage else 0.0
    plain = (it for it in move.how.effects if it.to == "target" and it.when == "always")
    return rolled + sum(each.amount for each in plain if each.do == "damage")


def _output(move: Move) -> float:
    return _damage(move) * move.how.strikes * _catches(move.how)


def _catches(how: Technique) -> int:
    if how.side != "foe" or how.reach == "ranged":
        return how.targets
    return min(how.targets, max(how.burst + 1, 2))


def _tactic(move: Move, edges: Sequence[Edge], usual_hit: float) -> Tactic:
    how = move.how
    riders = [each.rider for each in (*move.edges, *edges)]
    gains = list(_gains(move, riders)) if move.attack else []
    always = [each for each in gains if each.when == "always" and not each.per_focus]
    besides = _besides(how).to(usual_hit * USUAL_CHANCE)
    remedy = not move.attack and any(each.do in _REMEDIES for each in how.effect[:1])
    valued = [ValuedEffect(it, recipient(it), _worth(it, riders)) for it in how.effect]
    return Tactic(
        move,
        reserved=how.usage is Usage.DAILY and not remedy,
        promise=_promise(how, gains, usual_hit) + besides if move.attack else inf,
        lasting=_lasting(how).to(usual_hit * USUAL_CHANCE),
        price=(_PRICES.get(how.usage, _LEAST_PRICE) + how.focus * _FOCUS_PRICE) * usual_hit,
        catches=_catches(how),
        gains=(_usual(move, always), *(each for each in gains if each not in always)),
        besides=besides,
        grazes=bool(how.damage and how.damage.half_on_miss),
        aimed=tuple(each for each in valued if each.to == "target"),
        others=tuple(each for each in valued if each.to != "target"),
        remedy=remedy,
        heals=any(each.do == "heal" for each in how.effects),
        hurts=any(each.do == "damage" for each in how.effects),
        fleeting=not move.attack
        and all(isinstance(it, Lingering) and it.until is Until.TURN for it in how.effect),
        disarms=any(each.do == "condition" and each.condition in _DISARMING for each in how.effect),
    )


def _usual(move: Move, always: Sequence[Gain]) -> Gain:
    attack = (move.attack.value if move.attack else 0) + sum(each.attack for each in always)
    harm = worth.total(each.harm for each in always)
    return Gain("always", attack, fsum(each.damage for each in always), harm)


def _promise(how: Technique, gains: Sequence[Gain], usual_hit: float) -> float:
    """With good odds, every gain, and a weakness to its element."""
    weakness = _WEAKNESS if how.damage and how.damage.element is not Element.PHYSICAL else 0
    most = fsum(
        it.damage * (MOST_FOCUS if it.per_focus else 1) + it.harm.to(usual_hit) for it in gains
    )
    return max(most + weakness, usual_hit) * _GOOD_CHANCE * how.strikes * _catches(how)


def _worth(effect: Effect, riders: Iterable[Rider]) -> Worth:
    """A condition is worth more to one whose riders thrive on it."""
    when = effect.do == "condition" and effect.to == "self" and _CIRCUMSTANCES.get(effect.condition)
    more = fsum(worth.extra_damage(each) for each in riders if each.when == when)
    return worth.total((worth.of(effect), Worth(more * USUAL_CHANCE)))


def _gains(move: Move, riders: Iterable[Rider]) -> Iterator[Gain]:
    how = move.how
    if move.damage:
        yield Gain("always", 0, move.damage.value + worth.mean(move.damage.dice))
    for each in riders:
        if how.suits(each) and each.when != "critical":
            shared = how.strikes * _catches(how) if each.once_per_turn else 1
            damage = worth.extra_damage(each) / shared if move.damage else 0.0
            yield Gain(each.when, each.attack, damage, per_focus=each.per_focus)
    for effects, weight in ((how.hit, 1.0), (how.miss, 0.6), (how.effect, 1 / USUAL_CHANCE)):
        for effect in effects:
            if recipient(effect) == "target" and effect.when != "critical":
                yield Gain(effect.when, 0, 0.0, worth.of(effect).times(-weight / how.strikes))


def _lasting(how: Technique) -> Worth:
    effects = (each for each in how.effect if isinstance(each, Lingering))
    return worth.total(worth.to_own_side(each, hostile=how.side == "foe") for each in effects)


def _besides(how: Technique) -> Worth:
    return worth.total(
        worth.to_own_side(each, hostile=True).times(weight if each.when == "always" else weight / 3)
        for effects, weight in ((how.hit, USUAL_CHANCE), (how.effect, 1.0))
        for each in effects
        if recipient(each) != "target"
    )
