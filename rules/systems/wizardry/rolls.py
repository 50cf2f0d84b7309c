"""The d20 rolls with their exact odds, and damage as X(dY+Z)."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from rules.core.checks import Check, Contest, Outcome, Result, compared
from rules.core.stats import signed
from rules.dice import Dice, Face, Wanted

D20 = range(1, 21)
SURE_MISS, SURE_HIT, SURE_RESIST = 2, 19, 2
_AMOUNTS = {"strike": "Damage", "damage": "Damage", "mana": "Magic points"}


def ability_dice(does: str, count: int, die: int, target: str = "") -> tuple[Wanted, Wanted]:
    """The roll to hit and the roll for the amount, either of which may have no dice."""
    count, amount = count if die else 0, _AMOUNTS.get(does, "Healing")
    return (
        Wanted(f"To hit {target}".strip(), 20, {"strike": count, "damage": 1}.get(does, 0)),
        Wanted(f"{amount} to {target}" if target else amount, die, count),
    )


def hits(face: int, bonus: int, defense: int) -> bool:
    return face >= SURE_HIT or (face > SURE_MISS and face + bonus > defense + 10)


def resists(face: int, value: int) -> bool:
    return face <= value or face <= SURE_RESIST


def attack_note(faces: Sequence[int]) -> str:
    hit = "A 19 or 20 always hits." if max(faces) >= SURE_HIT else ""
    return f"{hit} A 1 or 2 always misses.".lstrip() if min(faces) <= SURE_MISS else hit


def resist_note(faces: Sequence[int]) -> str:
    return "A 1 or 2 always resists." if min(faces) <= SURE_RESIST else ""


def plus(sides: int, face: int, bonus: int, kept: bool = True) -> Face:
    """A die as the log shows it: `5+2`."""
    return Face(sides, face, kept, f"{face}{signed(bonus)}" if bonus else "")


def resisted(sides: int, face: int, bonus: int) -> Face:
    return Face(sides, face, shown=f"{plus(sides, face, bonus).shown or face} ½", tone="halved")


def worth(face: int, bonus: int) -> int:
    """One die of X(dY+Z)."""
    return face + bonus if face + bonus > 0 else 1


def halved(amount: int) -> int:
    return amount // 2 if amount > 1 else 1


def hitting_faces(bonus: int, defense: int) -> int:
    return sum(hits(face, bonus, defense) for face in D20)


def save_chance(value: int) -> Fraction:
    return Fraction(min(max(value, 0), 20), 20)


def _outcome(success: bool) -> Outcome:
    return Outcome.SUCCESS if success else Outcome.FAILURE


def _shares(outcomes: Iterable[Outcome]) -> dict[Outcome, Fraction]:
    counts = Counter(outcomes)
    return {each: Fraction(counts[each], counts.total()) for each in Outcome if counts[each]}


def _one_die(
    succeeds: Callable[[int, int, int], bool],
) -> Callable[[int, int], dict[Outcome, Fraction]]:
    return lambda value, vs: _shares(_outcome(succeeds(face, value, vs)) for face in D20)


def _under(value: int, _: int, dice: Dice) -> Result:
    face = dice.roll(20)
    return Result(face, _outcome(face <= value), (Face(20, face),))


def _resist(value: int, _: int, dice: Dice) -> Result:
    face = dice.roll(20)
    return Result(face, _outcome(resists(face, value)), (Face(20, face),), note=resist_note([face]))


def _attack(bonus: int, defense: int, dice: Dice) -> Result:
    face = dice.roll(20)
    outcome = _outcome(hits(face, bonus, defense))
    return Result(face + bonus, outcome, (Face(20, face),), note=attack_note([face]))


def _reply(bonus: int, total: int, dice: Dice) -> Result:
    face = dice.roll(20)
    return Result(face + bonus, compared(face + bonus, total), (Face(20, face),))


def _reply_odds(bonus: int, total: int) -> dict[Outcome, Fraction]:
    return _shares(compared(face + bonus, total) for face in D20)


def _contest(ours: int, theirs: int, dice: Dice) -> Result:
    first, second = dice.roll(20), dice.aside.roll(20)
    outcome = compared(first + ours, second + theirs)
    return Result(first + ours, outcome, (Face(20, first), Face(20, second)), 1, second + theirs)


def _contest_odds(ours: int, theirs: int) -> dict[Outcome, Fraction]:
    return _shares(compared(first + ours, second + theirs) for first in D20 for second in D20)


def winning_chance(lead: int) -> Fraction:
    """Of a contest whose ties are rolled again."""
    odds = _contest_odds(lead, 0)
    return odds.get(Outcome.SUCCESS, Fraction()) / (1 - odds.get(Outcome.TIE, Fraction()))


_REPLY = Check("reply", _reply, _reply_odds, against="to beat {}", span=(-20, 40))
UNDER = Check(
    "under",
    _under,
    _one_die(lambda face, value, _: face <= value),
    needs_vs=False,
    contest=Contest(_REPLY, _REPLY, "contest"),
)
RESIST = Check(
    "resist", _resist, _one_die(lambda face, value, _: resists(face, value)), needs_vs=False
)
CONTEST = Check(
    "contest",
    _contest,
    _contest_odds,
    two_sided=True,
    against="against a bonus of {}",
    usual_vs=0,
    span=(-20, 40),
)
ATTACK = Check("attack", _attack, _one_die(hits), against="against Active Defense {}", usual_vs=6)
