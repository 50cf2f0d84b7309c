"""`fftable sheet` and `fftable build`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from pydantic import JsonValue

from rules import files, systems
from rules.dice import RandomDice
from rules.errors import Unreadable
from rules.shapes.character import Character, JsonObject
from rules.shapes.sheet import Finding, Sheet
from rules.shapes.stats import Stat
from rules.shapes.words import as_id, listed

BREAKS_RULES = 1


def _read(path: Path) -> Character:
    try:
        with path.open("rb") as file:
            return files.read_character(file.read(files.MAX_BYTES + 1))
    except OSError as error:
        raise Unreadable(f"{path}: {error.strerror}.") from None
    except Unreadable as error:
        raise Unreadable(f"{path}: {error}") from None


def sheet(args: Namespace) -> int:
    characters = [_read(path) for path in args.files]
    sheets = [systems.game(each.system).sheet(each) for each in characters]
    if args.json:
        for pair in zip(characters, sheets, strict=True):
            print(json.dumps(_as_json(*pair)))
    else:
        print("\n\n".join("\n".join(_as_text(each)) for each in sheets))
    return BREAKS_RULES if any(each.problems for each in sheets) else 0


def _stat_json(stat: Stat) -> JsonObject:
    parts: list[JsonValue] = [
        {"label": p.label, "value": p.value} for p in stat.parts if not p.struck
    ]
    return {"value": stat.value, "parts": parts, **({"dice": stat.dice} if stat.dice else {})}


def _findings(found: tuple[Finding, ...]) -> JsonValue:
    return [{"choice": each.choice, "message": each.message} for each in found]


def _as_json(character: Character, sheet: Sheet) -> JsonObject:
    return {
        "name": character.name,
        "system": character.system,
        "level": character.level,
        "stats": {key: _stat_json(stat) for key, stat in sheet.stats.items()},
        "problems": _findings(sheet.problems),
        "todo": _findings(sheet.todo),
        "flags": _findings(sheet.flags),
        "waived": _findings(sheet.waived),
    }


def _stat_text(stat: Stat) -> str:
    parts = (
        f"{p.value:+} {p.label}{f' (not counted: {p.struck})' * bool(p.struck)}" for p in stat.parts
    )
    return f"  {stat.label:<32}{stat.text:>8}   {', '.join(parts)}".rstrip()


def _as_text(sheet: Sheet) -> Iterator[str]:
    yield f"{sheet.name}: {sheet.title}"
    for section in sheet.sections:
        yield f"\n{section.name}"
        yield from map(_stat_text, section.stats)
        for card in section.cards:
            yield from map(_stat_text, card.stats) if card.stats else [f"  {card.name}"]
    for heading, found in (
        ("Problems", sheet.problems),
        ("To do", sheet.todo),
        ("For the GM", sheet.flags),
        ("Waived by the GM", sheet.waived),
    ):
        yield from [f"\n{heading}"] * bool(found)
        yield from (f"  {each.message}" for each in found)


def build(args: Namespace) -> int:
    game = systems.game(args.game)
    if not 1 <= args.level <= game.MAX_LEVEL:
        raise Unreadable(f"{game.NAME} has levels 1 to {game.MAX_LEVEL}, not {args.level}.")
    choices: JsonObject = {}
    for choice, kind, given in (("class", "classes", args.job), ("race", "races", args.race)):
        if given is None:
            continue
        known = [each.entry.id for each in game.content().get(kind, ())]
        if as_id(given) not in known:
            advice = f" Use {listed(known, 'or')}." * bool(known)
            raise Unreadable(f"{game.NAME} has no {choice} “{given}”.{advice}")
        choices[choice] = as_id(given)
    draft = Character(game.KEY, level=args.level, choices=choices)
    built = game.recommend(draft, RandomDice(args.seed))
    print(json.dumps(files.write_character(built)) if args.json else files.as_file(built).rstrip())
    return 0
