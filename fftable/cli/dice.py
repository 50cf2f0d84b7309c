"""`fftable roll` and `fftable check`."""

import json
from argparse import Namespace
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction

from rules import dice
from rules.core.checks import Check, Result
from rules.core.house import switched
from rules.core.stats import as_fraction, percent
from rules.core.words import as_id, listed
from rules.errors import Unreadable

_BAR = 40


@contextmanager
def _source(args: Namespace) -> Iterator[dice.Dice]:
    if args.faces is None:
        yield dice.RandomDice()
        return
    faces = dice.Faces(*dice.read_faces(args.faces))
    yield faces
    faces.finish()


def _shown(faces: tuple[dice.Face, ...]) -> str:
    return ", ".join(
        (face.shown or str(face.value)) if face.kept else f"({face.value})" for face in faces
    )


def _print_odds(chances: Mapping[str, Fraction], args: Namespace, **more: Fraction) -> None:
    exact = {key: as_fraction(chance) for key, chance in chances.items()}
    if args.json:
        print(json.dumps({"odds": exact} | {key: as_fraction(it) for key, it in more.items()}))
        return
    width, tallest = max(map(len, chances)), max(chances.values())
    for key, chance in chances.items():
        bar = "#" * round(_BAR * chance / tallest)
        print(f"{key:>{width}} {percent(chance):>10} {bar:<{_BAR}} {exact[key]}")
    for key, value in more.items():
        print(f"{key} {Decimal(value.numerator) / value.denominator:.2f} = {as_fraction(value)}")


def roll(args: Namespace) -> int:
    text = " ".join(args.expression)
    if args.odds:
        from rules.dice.odds import odds

        found = odds(text)
        _print_odds({str(total): it for total, it in found.chances.items()}, args, mean=found.mean)
        return 0
    with _source(args) as source:
        result = dice.roll(text, source)
    label = result.expression.label
    if args.json:
        answer = {"total": result.total, "faces": [face.value for face in result.faces]}
        print(json.dumps(answer | {"label": label} if label else answer))
    else:
        line = f"{result.expression.text} [{_shown(result.faces)}] = {result.total}"
        print(f"{label}: {line}" if label else line)
    return 0


def _sides(kind: Check, result: Result, vs: int) -> str:
    if not kind.two_sided:
        against = f" against {vs}" if kind.needs_vs else ""
        return f"[{_shown(result.faces)}] makes {result.total}{against}"
    at, theirs = len(result.faces) - result.theirs, result.their_total
    ours = result.total + theirs if kind.pool else result.total
    return (
        f"[{_shown(result.faces[:at])}] makes {ours} "
        f"against [{_shown(result.faces[at:])}], which makes {theirs}"
    )


def check(args: Namespace) -> int:
    from rules import systems

    game = systems.game(args.game)
    given = (each.partition("=") for each in args.house or ())
    house = switched(game.SWITCHES, {key: values.split(",") for key, _, values in given})
    if isinstance(house, str):
        raise Unreadable(house)
    checks = game.checks(house)
    kinds = {each.kind: each for each in checks}
    kind = checks[0] if args.kind is None else kinds.get(as_id(args.kind))
    if not kind:
        raise Unreadable(f"{game.NAME} has no kind “{args.kind}”. Use {listed(kinds, 'or')}.")
    if kind.needs_vs and args.vs is None:
        raise Unreadable(f"The kind “{kind.kind}” needs --vs N, the number to beat.")
    if args.odds:
        chances = kind.odds(args.value, args.vs or 0)
        _print_odds({outcome.value: chance for outcome, chance in chances.items()}, args)
        return 0
    with _source(args) as source:
        result = kind.roll(args.value, args.vs or 0, source)
    if args.json:
        faces = [face.value for face in result.faces]
        print(json.dumps({"total": result.total, "outcome": result.outcome, "faces": faces}))
    else:
        print(f"{_sides(kind, result, args.vs)}: {result.outcome.words}")
        if result.note:
            print(result.note)
    return 0
