"""The file that `fftable simulate` reads: a party, and a line-up or an adventure."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, TypeAlias

from pydantic import BeforeValidator, Field, JsonValue

from rules import systems
from rules.adventures.schema.adventure import Adventure
from rules.adventures.shelf import adventures
from rules.core.actions import Choice, Refusal
from rules.core.character.lenient import LenientModel, Name, Several, Whole, read_file
from rules.core.character.stored import Character, JsonObject
from rules.core.combat.battle import Foes, why_no_room
from rules.core.combat.deployment import Deployment
from rules.core.content.packs import NO_PACK, Pack
from rules.core.faults import FileFault
from rules.core.game import Game
from rules.core.words import counted, listed
from rules.dice import RandomDice
from rules.errors import Unreadable
from rules.files import characters
from rules.files.documents import FORMAT, check_format
from rules.grid.files import map_document, read_map
from rules.simulation.journeys import Journey
from rules.simulation.runs import Match


def _pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("it must be a square, written [x, y]")
    return value


_Squares: TypeAlias = Several[Annotated[tuple[Whole, Whole], BeforeValidator(_pair)]]


class _Foes(LenientModel):
    monster: Name
    count: Annotated[Whole, Field(ge=1)] = 1
    place: Name = ""
    at: _Squares = ()


class _File(LenientModel):
    system: Name
    party: Annotated[Several[JsonObject], Field(min_length=1)]
    foes: Several[_Foes] = ()
    adventure: Name = ""
    setup: Name = ""
    encounter: Name = ""
    map: JsonValue = None
    party_at: _Squares = ()


def hero_id(number: int) -> str:
    return f"hero-{number}"


def _file(raw: JsonObject) -> _File:
    check_format(raw, "a simulation")
    file = read_file(_File, raw)
    if bool(file.foes) == bool(file.adventure):
        raise FileFault("foes: give at least one, or else an `adventure` in their place.")
    return file


def system_of(raw: JsonObject) -> str:
    return systems.game(_file(raw).system).KEY


def read_match(raw: JsonObject, pack: Pack = NO_PACK) -> Match | Journey | Refusal:
    """A Refusal is for a file that can be read but breaks the game's rules."""
    file = _file(raw)
    party = {}
    for at, each in enumerate(file.party, 1):
        hero = _hero(each, at)
        if hero.character.system != systems.game(file.system).KEY:
            return _stranger(hero.character, systems.game(file.system))
        hero = hero.among(pack)
        party[hero_id(at)], pack = hero.character, hero.pack
    game = systems.game(file.system, pack)
    if file.adventure:
        return _journey(game, party, file.adventure)
    foes = tuple(Foes(it.monster, it.count, place=it.place, at=it.at) for it in file.foes)
    if crowded := why_no_room(len(party), foes):
        raise Unreadable(crowded.reason)
    ready = game.encounter(file.encounter)
    if file.encounter and not ready:
        return Refusal(f"There is no encounter “{file.encounter}”.")
    match = Match(game, party, foes, ready, file.setup, _deployment(file))
    return why_not_play(match) or match


def _journey(game: Game, party: Mapping[str, Character], key: str) -> Journey | Refusal:
    if crowded := why_no_room(len(party) + 1, ()):
        raise Unreadable(crowded.reason)
    if key not in adventures(game):
        return Refusal(f"There is no adventure “{key}”.")
    journey = Journey(game, party, adventures(game)[key])
    return why_not_travel(journey) or journey


def why_not_travel(journey: Journey) -> Refusal | None:
    game = journey.game
    anything = (Foes(next(iter(game.adventuring.monsters))),)
    opening = why_not_play(Match(game, journey.party, anything)) or journey.start(RandomDice(0))
    return opening if isinstance(opening, Refusal) else None


def _deployment(file: _File) -> Deployment | None:
    """Without a map the squares are left unused, so that it can be taken out to compare."""
    if file.map is None:
        return None
    given = [("`party_at`", file.party_at, len(file.party))]
    given += ((f"`at` for {each.monster}", each.at, each.count) for each in file.foes)
    for name, squares, count in given:
        if len(squares) > count:
            raise Unreadable(
                f"{name} has {counted(len(squares), 'square')} for {count} to stand on."
            )
    return Deployment(read_map(file.map), file.party_at)


def _hero(raw: JsonObject, number: int) -> characters.HeroFile:
    try:
        return characters.hero_from(raw)
    except Unreadable as error:
        raise Unreadable(f"Hero {number} of the party: {error}") from None


def _stranger(hero: Character, game: Game) -> Refusal:
    return Refusal(f"{hero.called} is not made for {game.NAME}.")


def warnings(raw: JsonObject) -> Iterator[str]:
    """Of the keys that are ignored, in a file that can be read."""
    file = _file(raw)
    yield from (each.message for each in characters.unknown_keys(file, "a simulation file"))
    if file.map is None and (file.party_at or any(each.at for each in file.foes)):
        yield "There is no `map`, so `party_at` and `at` are ignored."
    if file.adventure and (file.setup or file.encounter or file.map is not None):
        yield "An `adventure` has its own battles, so `setup`, `encounter` and `map` are ignored."
    for foes in file.foes:
        yield from (each.message for each in characters.unknown_keys(foes, "a group of foes"))
    for at, hero in enumerate(file.party, 1):
        yield from (f"Hero {at} of the party: {each.message}" for each in _hero(hero, at).flags)


def why_not_play(match: Match) -> Refusal | None:
    game = match.game
    heroes = list(match.party.values())
    if stranger := next((each for each in heroes if each.system != game.KEY), None):
        return _stranger(stranger, game)
    if len({each.house for each in heroes}) > 1:
        return Refusal("The heroes have different house rules.")
    reasons = [_unknown("set-up", match.setup, game.combat.STAGING.setups)]
    reasons += (_unknown("place", each.place, game.combat.STAGING.places) for each in match.foes)
    if reason := next(filter(None, reasons), ""):
        return Refusal(reason)
    opening = match.start(RandomDice(0))
    return opening if isinstance(opening, Refusal) else None


def _unknown(noun: str, value: str, choices: tuple[Choice, ...]) -> str:
    known = [each.value for each in choices if each.value]
    if not value or value in known:
        return ""
    advice = f" Use {listed(known, 'or')}." if known else ""
    return f"There is no {noun} “{value}”.{advice}"


def write_match(match: Match) -> JsonObject:
    optional: JsonObject = {
        "setup": match.setup,
        "encounter": match.ready.id if match.ready else "",
    }
    if on := match.deployment:
        optional |= {"map": map_document(on.map), "party_at": [list(it) for it in on.party_at]}
    return {
        "format": FORMAT,
        "system": match.game.KEY,
        "party": [characters.write_character(each) for each in match.party.values()],
        "foes": [_foes(each, mapped=bool(on)) for each in match.foes],
        **{key: value for key, value in optional.items() if value},
    }


# Saves building a party again for each encounter of its level, which is most of listing a game.
@lru_cache(maxsize=32)
def _sample_party(game: Game, level: int) -> Mapping[str, Character]:
    return {hero_id(at): each for at, each in enumerate(game.sample_party(level), 1)}


def adventure_file(game: Game, adventure: Adventure) -> JsonObject:
    """With the sample party of its level."""
    return write_journey(Journey(game, _sample_party(game, adventure.level), adventure))


def write_journey(journey: Journey) -> JsonObject:
    return {
        "format": FORMAT,
        "system": journey.game.KEY,
        "party": [characters.write_character(each) for each in journey.party.values()],
        "adventure": journey.adventure.id,
    }


def _foes(foes: Foes, *, mapped: bool) -> JsonObject:
    found: JsonObject = {"monster": foes.monster, "count": foes.count}
    if mapped and foes.at:
        found["at"] = [list(each) for each in foes.at[: foes.count]]
    return found | {"place": foes.place} if foes.place else found


def ready_match(game: Game, key: str) -> Match:
    """A ready encounter against the sample party of its level."""
    ready = next(each for each in game.encounters() if each.id == key)
    party = _sample_party(game, ready.level)
    return Match(game, party, ready.foes, ready, deployment=ready.deployment)
