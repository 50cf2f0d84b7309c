"""Reading the parts of a campaign file that are a game's own, and putting each to use once."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from fftable.archive import shapes
from fftable.archive.references import fault, require, require_distinct, tried
from fftable.archive.states import StateReader
from fftable.characters.history import History
from fftable.spoils.summary import summarise
from rules import systems
from rules.adventures.schema.adventure import KIND as ADVENTURES
from rules.core.actions import GM, Viewer
from rules.core.character.purse import priced
from rules.core.character.stored import Character, JsonObject
from rules.core.combat.battle import MAX_COMBATANTS, Battle, Progress
from rules.core.content.packs import Pack
from rules.core.faults import field_in
from rules.core.house import House
from rules.dice import RandomDice
from rules.errors import Unreadable
from rules.files import characters
from rules.files import packs as pack_files
from rules.homemade import pieces
from rules.homemade.pieces import Piece
from rules.homemade.reading import read_entry

_PLAIN = ("name", "level", "xp")
_TRIAL_STEPS = 40


def content(system: str, given: Sequence[shapes.Creation], place: str) -> tuple[list[Piece], Pack]:
    """Every entry, and the pack of those that are switched on."""
    kinds, found = {each.table: each for each in systems.game(system).KINDS}, []
    for number, each in enumerate(given, 1):
        table = each.table.replace("-", "_") if each.table not in kinds else each.table
        require(f"{place}.{number}.table", table or " ", kinds, "kind of entry")
        data = read_entry(kinds[table], each.entry)
        if isinstance(data, list):
            field = field_in(each.entry, data[0].path)
            raise fault(f"{place}.{number}.entry.{field}", data[0].message)
        found.append(Piece(kinds[table], data, each.on))
    require_distinct(place, "entry.id", (each.key for each in found))
    with tried(place):
        if len(pack_files.write_pack(system, found).encode()) > pack_files.MAX_BYTES:
            raise Unreadable(f"it is over the limit of {pack_files.MAX_BYTES // 1000} kB")
        in_use = [each for each in found if each.on]
        playable = [each for each in in_use if each.kind is ADVENTURES]
        return found, pieces.checked(system, in_use, playable)


def character(system: str, raw: JsonObject, pack: Pack, house: House, place: str) -> Character:
    game = systems.game(system, pack)
    with tried(place):
        text = json.dumps(raw, ensure_ascii=False, separators=(",", ":"))
        found = replace(characters.read_character(text.encode()), house=house)
        if found.system != system:
            raise Unreadable(f"system: the campaign plays {game.NAME}")
        game.sheet(found)
        game.play.trackers(found, GM)
        game.inventory.belongings(found)
        return priced(game.inventory.account(found))


def changes(hero: Character, steps: list[dict[str, object]], pack: Pack, place: str) -> None:
    """Whatever Undo or Redo would put back must read as it stands."""
    for state in History(systems.game(hero.system, pack), hero, steps).states():
        found = character(hero.system, characters.write_character(state), pack, hero.house, place)
        with tried(place):
            if any(repr(getattr(found, it)) != repr(getattr(state, it)) for it in _PLAIN):
                raise Unreadable("a name must be one line, and a level or XP a whole number")


def battle(reader: StateReader, state: str, party: Mapping[str, Character], place: str) -> Battle:
    """Asks of it all that a page would, for the GM, a display and each hero's player."""
    game = reader.game
    with tried(place):
        found = reader.read(state)
        rows = found.view(GM).rows
        if len(rows) > 10 * MAX_COMBATANTS:
            raise Unreadable("it holds too many combatants")
        if not all(re.fullmatch(r"[\w.:+-]+", each.id) for each in rows):
            raise Unreadable("a combatant's id holds more than letters, digits and hyphens")
        if not 0 <= found.minutes < 10**6 or not 0 <= found.xp < 10**9:
            raise Unreadable("its length or its XP is out of range")
        _look_at(found, [each.id for each in rows], party)
        game.combat.bounty(found)
        summarise(game, found, dict.fromkeys(found.heroes, found), party)
        for code in found.heroes & party.keys():
            game.sheet(found.settle(code, party[code]))
    return found


def play_on(battle: Battle, place: str) -> None:
    """Some faults show only once somebody moves."""
    dice = RandomDice(0)
    with tried(place):
        for _ in range(_TRIAL_STEPS):
            command = None if battle.over else battle.suggest()
            progress = battle.apply(command, dice) if command else None
            if not isinstance(progress, Progress):
                return
            battle = progress.battle
            battle.view(GM)


def _look_at(battle: Battle, ids: Sequence[str], party: Mapping[str, Character]) -> None:
    battle.report()
    for viewer in (Viewer(), Viewer(heroes=frozenset(party))):
        battle.view(viewer)
    view = battle.view(GM)
    for who in ("", *ids):
        view.focused(who)
        battle.actions(who, GM)
