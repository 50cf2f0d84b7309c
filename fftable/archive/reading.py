"""Checking the whole of a campaign file, and giving its heroes new codes, before any is stored."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, starmap
from typing import NamedTuple

from fftable.archive import maps, memory, packing, pictures, runs, shapes, trials
from fftable.archive.bin import values_of
from fftable.archive.references import Known, M, fault, require, require_distinct, tried, validated
from fftable.archive.spool import Spool
from fftable.archive.states import StateReader
from fftable.campaigns.models import Entry
from fftable.characters import portraits
from fftable.journal.models import MAX_LINES, MAX_NOTES
from fftable.pictures.preparing import Prepared
from fftable.web.codes import new_code
from rules import systems
from rules.core.character.stored import Character, JsonObject
from rules.core.clock import Clock
from rules.core.combat.battle import MAX_COMBATANTS
from rules.core.content.packs import NO_PACK, Pack
from rules.core.house import House
from rules.core.log import LogLine, Rolled
from rules.core.stats import Part
from rules.files import characters, documents, kinds, packs
from rules.homemade.pieces import pack_of

# A number to beat that is rolled for, as a pool is, costs time by its size.
_MOST_OPPOSED = 200
_MOST_LETTERS = 2_000_000


class Line(NamedTuple):
    """The fields of an `Entry`, and the keys of the seats that it is tied to."""

    fields: dict[str, object]
    by: str
    to: str


class StoredStep(NamedTuple):
    """A step as this release stores it, with those of its blocks that no earlier one has."""

    step: shapes.Step
    blocks: dict[str, str]


class Rules(NamedTuple):
    house: House
    pack: Pack = NO_PACK


def read(data: bytes) -> "Parcel":
    return Parcel(_file(data))


def _file(data: bytes) -> shapes.File:
    with kinds.expecting(kinds.CAMPAIGN, data):
        raw = packing.unpack(data)
        documents.check_format(raw, "a campaign")
        return validated(shapes.File, raw)


def _each(model: type[M], items: Spool[object], name: str) -> Iterator[tuple[str, M]]:
    """Each item, after its place in the file."""
    for at, raw in enumerate(items, 1):
        yield f"{name}.{at}", validated(model, raw, f"{name}.{at}")


class Parcel:
    """A file that has passed every check. `codes` gives each hero's new code by its key."""

    def __init__(self, file: shapes.File) -> None:
        self.file = file
        with tried("system"):
            self.system = systems.game(file.system).KEY
        self.pieces, pack = trials.content(self.system, file.content, "content")
        self.switched_off = pack_of(each for each in self.pieces if not each.on)
        self.game = systems.game(self.system, pack)
        self.rules = self.battle_rules = Rules(self._house(file.house_rules, "house_rules"), pack)
        self.seats = {each.key for each in file.seats}
        self.codes = {each.key: new_code() for each in file.heroes}
        self.earlier: dict[str, list[Character]] = {}
        self._check_seats()
        self.fighting = self._read_fighters(file.battle) if file.battle else frozenset()
        self.characters = {it.key: self._character(at, it) for at, it in enumerate(file.heroes, 1)}
        self.brought = {it.key: self._brought(at, it) for at, it in enumerate(file.heroes, 1)}
        self.steps = Spool(self._steps(file.battle) if file.battle else ())
        party = {self.codes[key]: each for key, each in self.characters.items()}
        self.runs = list(runs.read(file, pack, party, self.recoded))
        self.clock = self._clock(file.clock)
        self._check_the_rest()
        self.notes = Spool(self._notes())
        self.lines = Spool(self._lines())
        self.portraits = {it.key: _portrait(at, it) for at, it in enumerate(file.heroes, 1)}
        self.maps = Spool(maps.read(file))
        self.pictures = Spool(pictures.read(file.pictures))

    def _house(self, given: JsonObject, place: str) -> House:
        with tried(place):
            return characters.house_from(self.game, given)

    def _seat(self, place: str, key: str) -> None:
        require(place, key, self.seats, "seat")

    def _check_seats(self) -> None:
        require_distinct("seats", "key", (each.key for each in self.file.seats))
        require_distinct("heroes", "key", (each.key for each in self.file.heroes))
        if "" in self.seats:
            raise fault("seats", "a key is empty")
        self._seat("gm", self.file.gm or " ")
        for at, hero in enumerate(self.file.heroes, 1):
            self._seat(f"heroes.{at}.seat", hero.seat)
            self._seat(f"heroes.{at}.borrower", hero.borrower)
            if hero.ally and (hero.on_offer or hero.seat):
                raise fault(f"heroes.{at}.ally", "an ally has no seat and is not on offer")

    def _read_fighters(self, battle: shapes.Battle) -> frozenset[str]:
        """Takes the battle's rules. A hero who has left the table gets a new code as well."""
        _, pack = trials.content(self.system, battle.content, "battle.content")
        self.battle_rules = Rules(self._house(battle.house_rules, "battle.house_rules"), pack)
        if not battle.steps:
            raise fault("battle.steps", "it needs at least 1 item")
        place = f"battle.steps.{len(battle.steps)}"
        last = validated(shapes.Step, battle.steps[-1], place)
        present = trials.battle(self._reader(battle), last.state, {}, f"{place}.state")
        trials.play_on(present, f"{place}.state")
        self.codes = {each: new_code() for each in present.heroes} | self.codes
        return present.heroes - last.leavers.keys()

    def recoded(self, text: str) -> str:
        return re.sub(shapes.CODE, lambda found: self.codes.get(found[0], found[0]), text)

    def rules_of(self, key: str) -> Rules:
        return self.battle_rules if key in self.fighting else self.rules

    def _character(self, at: int, hero: shapes.Hero) -> Character:
        house, pack = self.rules_of(hero.key)
        raw = json.loads(self.recoded(json.dumps(hero.character)))
        found = trials.character(self.system, raw, pack, house, f"heroes.{at}.character")
        self.earlier[hero.key] = []
        for number, each in enumerate(hero.earlier, 1):
            raw = characters.write_character(replace(found, **each.model_dump()))
            before = trials.character(
                self.system, raw, pack, house, f"heroes.{at}.earlier.{number}"
            )
            self.earlier[hero.key].append(before)
        changes = [each.model_dump() for each in hero.changes]
        trials.changes(found, changes, pack, f"heroes.{at}.changes")
        return found

    def _brought(self, at: int, hero: shapes.Hero) -> str:
        with tried(f"heroes.{at}.brought"):
            pack = packs.read_carried(self.characters[hero.key], hero.brought)
        return "" if pack == NO_PACK else pack.text

    def _reader(self, battle: shapes.Battle, recode: Callable[[str], str] = str) -> StateReader:
        blocks = _each(shapes.Block, battle.blocks, "battle.blocks")
        game = systems.game(self.system, self.battle_rules.pack)
        return StateReader(game, ((at, it.but(text=recode(it.text))) for at, it in blocks))

    def _steps(self, battle: shapes.Battle) -> Iterator[StoredStep]:
        opening = [("battle.opening", battle.opening)] if battle.opening else []
        steps = chain(opening, _each(shapes.Step, battle.steps, "battle.steps"))
        return starmap(partial(self._step, self._reader(battle, self.recoded), set()), steps)

    def _step(
        self, reader: StateReader, stored: set[str], place: str, step: shapes.Step
    ) -> StoredStep:
        party = {self.codes[key]: each for key, each in self.characters.items()}
        state = self.recoded(step.state)
        snapshot = trials.battle(reader, state, party, f"{place}.state").stored()
        leavers = {self.recoded(code): digest for code, digest in step.leavers.items()}
        blocks = {key: text for key, text in snapshot.blocks.items() if key not in stored}
        stored.update(blocks)
        return StoredStep(step.but(state=snapshot.state, leavers=leavers), blocks)

    def _clock(self, clock: shapes.Clock) -> Clock:
        rests = {each.key: each for each in self.game.RESTS}
        require("clock.resting", clock.resting, rests, "rest")
        for at, each in enumerate(clock.last_ended, 1):
            require(f"clock.last_ended.{at}.rest", each.rest, rests, "rest")
        ended = tuple((each.rest, each.at) for each in clock.last_ended)
        return Clock(clock.now, rests.get(clock.resting), clock.rest_ends, ended)

    def _check_the_rest(self) -> None:
        file, known = self.file, Known(self.game)
        for at, prepared in enumerate(file.encounters, 1):
            self._check_prepared(f"encounters.{at}", prepared, known)
        for at, check in enumerate(file.checks, 1):
            self._check_call(f"checks.{at}", check)
        require_distinct("stash.lots", "ware", (each.ware for each in file.stash.lots))
        for at, lot in enumerate(file.stash.lots, 1):
            if lot.ware not in known.wares:
                require(f"stash.lots.{at}.ware", lot.ware, file.retired, "item")
        memory.check(file.memory, self.game)
        require_distinct("sessions", "number", (each.number for each in file.sessions))
        require("session", file.session, {each.number for each in file.sessions}, "session")
        for at, each in enumerate(file.bestiary, 1):
            if each.step > len(file.battle.steps if file.battle else ()):
                raise fault(f"bestiary.{at}.step", "the battle has no such step")

    def _notes(self) -> Iterator[shapes.Note]:
        counts = Counter[bool]()
        for place, note in _each(shapes.Note, self.file.journal, "journal"):
            self._seat(f"{place}.author", note.author)
            earlier = ((f"{place}.revisions.{at}", it) for at, it in enumerate(note.revisions, 1))
            for where, version in ((place, note), *earlier):
                if version.text.count("\n") >= MAX_LINES:
                    raise fault(f"{where}.text", f"it can have {MAX_LINES:,} lines")
            counts[note.shared] += 1
            if counts[note.shared] > MAX_NOTES:
                raise fault("journal", f"it holds {MAX_NOTES:,} shared and as many GM-only entries")
            yield note

    def _check_prepared(self, place: str, prepared: shapes.Encounter, known: Known) -> None:
        staging, retired = self.game.combat.STAGING, set(self.file.retired)
        require(f"{place}.ready", prepared.ready, known.encounters | retired, "ready encounter")
        require(f"{place}.setup", prepared.setup, [it.value for it in staging.setups], "set-up")
        for code in prepared.benched:
            require(f"{place}.benched", code, self.characters, "hero")
        for at, foes in enumerate(prepared.foes, 1):
            group, monsters = f"{place}.foes.{at}", known.monsters | retired
            require(f"{group}.monster", foes.monster or " ", monsters, "monster")
            require(f"{group}.place", foes.place, [it.value for it in staging.places], "place")
        if sum(each.count for each in prepared.foes) > MAX_COMBATANTS:
            raise fault(f"{place}.foes", f"a battle holds {MAX_COMBATANTS} combatants at most")

    def _check_call(self, place: str, call: shapes.Check) -> None:
        checks = self.game.checks(self.rules.house)
        if len(call.kind) > 20:
            raise fault(f"{place}.kind", "it can be 20 characters long")
        check = next((each for each in checks if each.kind == call.kind), checks[0])
        if call.number is None and not call.rival:
            raise fault(f"{place}.number", "it is missing")
        if check.two_sided and abs(call.number or 0) > max(check.span[1], _MOST_OPPOSED):
            raise fault(f"{place}.number", "it is out of range")
        for code in call.results:
            require(f"{place}.results", code, self.characters, "hero")
        rollers = [("waiting", "stat", each, call.stat) for each in call.waiting]
        rollers += [("rival", "rival_stat", call.rival, call.rival_stat)] if call.rival else []
        for field, stat_field, code, stat in rollers:
            require(f"{place}.{field}", code, self.characters, "hero")
            sheet = systems.game(self.system, self.rules_of(code).pack).sheet(self.characters[code])
            if stat not in sheet.stats:
                require(f"{place}.{stat_field}", stat or " ", self.file.retired, "stat")

    def _lines(self) -> Iterator[Line]:
        sessions = {each.number for each in self.file.sessions}
        for place, line in _each(shapes.Line, self.file.log, "log"):
            require(f"{place}.session", line.session, sessions, "session")
            self._seat(f"{place}.by", line.by)
            self._seat(f"{place}.to", line.to)
            if line.whispered_to and any(each.public for each in line.events):
                raise fault(f"{place}.events", "a whisper cannot be public")
            if line.to and not line.whispered_to:
                raise fault(f"{place}.whispered_to", "it is missing")
            if _letters(line) > _MOST_LETTERS:
                raise fault(f"{place}.events", "they hold more text than any one line could")
            entry = Entry(created=line.at, session=line.session, typed=line.typed, face=line.face)
            entry.speaker, entry.whispered_to = line.speaker, line.whispered_to
            entry.holding(tuple(map(_event, line.events)))
            yield Line(values_of(entry), line.by, line.to)


def _portrait(at: int, hero: shapes.Hero) -> Prepared | None:
    with tried(f"heroes.{at}.portrait"):
        return portraits.read(hero.portrait)


def _letters(line: shapes.Line) -> int:
    """As they are stored for searching, where one character can stand for eighteen."""
    texts = [text for each in line.events for text in (each.text, each.aside)]
    texts += (it.label + it.note for each in line.events for it in each.rolls)
    return sum(len(unicodedata.normalize("NFKD", each)) for each in texts)


def _event(given: shapes.Event) -> LogLine:
    rolls = tuple(map(_roll, given.rolls))
    return LogLine(given.text, given.public, given.tone, rolls, given.aside)


def _roll(given: shapes.Rolled) -> Rolled:
    parts = tuple(Part(each.label, each.value, each.type, each.struck) for each in given.parts)
    faces = tuple(given.faces)
    return Rolled(given.label, given.total, faces, parts, given.secret, given.pool, given.note)
