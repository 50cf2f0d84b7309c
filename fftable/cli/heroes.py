"""`fftable sheet` and `fftable build`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from pydantic import JsonValue

from fftable.cli.reading import BREAKS_RULES, from_file, game_from, pack_from
from rules import systems
from rules.core.character.sheet import Card, Finding, Sheet
from rules.core.character.stored import Character, JsonObject
from rules.core.stats import Part, Stat
from rules.core.words import as_id, listed
from rules.dice import RandomDice
from rules.errors import Unreadable
from rules.files import characters as files


def sheet(args: Namespace) -> int:
    packs = cache(partial(pack_from, args.pack))
    read = [from_file(path, files.MAX_WITH_ENTRIES, files.read_hero) for path in args.files]
    heroes = [each.among(packs(each.character.system)) for each in read]
    characters, sheets = [each.character for each in heroes], list(map(_sheet, heroes))
    if args.json:
        for pair in zip(characters, sheets, strict=True):
            print(json.dumps(_as_json(*pair)))
    else:
        print("\n\n".join("\n".join(_as_text(each)) for each in sheets))
    return BREAKS_RULES if any(each.problems for each in sheets) else 0


def _sheet(hero: files.HeroFile) -> Sheet:
    found = systems.game(hero.character.system, hero.pack).sheet(hero.character)
    return replace(found, flags=(*found.flags, *hero.flags))


def _stat_json(stat: Stat) -> JsonObject:
    parts: list[JsonValue] = [
        {"label": p.label, "value": p.value} for p in stat.parts if not p.struck
    ]
    found: JsonObject = {"value": stat.value, "parts": parts}
    if stat.dice:
        found["dice"] = stat.bare_dice
    return found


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


def _part_text(part: Part) -> str:
    text = f"{part.value:+} {part.label}"
    return f"{text} (not counted: {part.struck})" if part.struck else text


def _stat_text(stat: Stat) -> str:
    parts = ", ".join(map(_part_text, stat.parts))
    return f"  {stat.label:<32}{stat.text:>8}   {parts}".rstrip()


def _card_text(card: Card) -> Iterator[str]:
    if card.stats:
        yield from map(_stat_text, card.stats)
    else:
        yield f"  {card.name}"
    yield from (f"    {line}" for line in card.lines)


def _as_text(sheet: Sheet) -> Iterator[str]:
    yield f"{sheet.name}: {sheet.title}"
    for section in sheet.sections:
        yield f"\n{section.name}"
        yield from map(_stat_text, section.stats)
        for card in section.cards:
            yield from _card_text(card)
    for heading, found in (
        ("Problems", sheet.problems),
        ("To do", sheet.todo),
        ("For the GM", sheet.flags),
        ("Waived by the GM", sheet.waived),
    ):
        if found:
            yield f"\n{heading}"
        yield from (f"  {each.message}" for each in found)


def build(args: Namespace) -> int:
    game = game_from(args.game, args.pack)
    if not 1 <= args.level <= game.MAX_LEVEL:
        raise Unreadable(f"{game.NAME} has levels 1 to {game.MAX_LEVEL}, not {args.level}.")
    choices: JsonObject = {}
    for choice, kind, given in (("class", "classes", args.job), ("race", "races", args.race)):
        if given is None:
            continue
        known = [each.entry.id for each in game.content().get(kind, ())]
        if as_id(given) not in known:
            advice = f" Use {listed(known, 'or')}." if known else ""
            raise Unreadable(f"{game.NAME} has no {choice} “{given}”.{advice}")
        choices[choice] = as_id(given)
    draft = Character(game.KEY, level=args.level, choices=choices)
    built = game.builder.recommend(draft, RandomDice(args.seed))
    print(json.dumps(files.write_character(built)) if args.json else files.as_file(built).rstrip())
    return 0
