"""Between what an adventure stores and what its GM types, in both directions."""

import json
import re
import secrets
import unicodedata
from dataclasses import dataclass

from pydantic import JsonValue

from fftable.maps import library
from fftable.spoils import wares
from fftable.web.writes import Refused
from fftable.workshop.adventures.fields import Box, Field, Mistyped, records
from fftable.workshop.adventures.kinds import KINDS
from fftable.workshop.adventures.menus import KEEP, NEW, STORED, Menus
from fftable.workshop.adventures.revising import Revision
from fftable.workshop.adventures.script import flag_words
from rules.adventures.schema.parts import Speech
from rules.core.content.mapped import written_map
from rules.grid import generating, mazes
from rules.homemade.ids import stem
from rules.homemade.reading import written

_MAPS = ("maps", "floors")


def spelt(menus: Menus, field: Field, value: JsonValue) -> list[str]:
    many = value if isinstance(value, list) else [value]
    match field.style:
        case "script":
            lines = (Speech.model_validate_json(json.dumps(each)) for each in records(value))
            return [menus.script.written(lines)]
        case "item" | "items":
            return [menus.wares.get(str(each), str(each)) for each in many]
        case "flags":
            return [", ".join(flag_words(str(each)) for each in many)]
        case "square" | "numbers":
            return [_joined(value)]
        case "squares":
            return ["; ".join(map(_joined, many))]
        case _ if field.menu in _MAPS:
            return [KEEP]
    return [str(each).lower() if isinstance(each, bool) else str(each) for each in many]


def _joined(numbers: JsonValue) -> str:
    return ",".join(map(str, numbers)) if isinstance(numbers, list) else ""


def _numbers(typed: str) -> list[JsonValue]:
    plain = unicodedata.normalize("NFKC", typed)
    if re.search(r"[^0-9\s,;()x×]", plain):
        raise Mistyped("Write whole numbers with a comma between them, as in 3,1.")
    return [*re.findall("[0-9]+", plain)]


def _squares(typed: str) -> list[JsonValue]:
    numbers = _numbers(typed)
    if not numbers or len(numbers) % 2:
        raise Mistyped("A square is a column and a row, as in 3,1.")
    return [numbers[at : at + 2] for at in range(0, len(numbers), 2)]


@dataclass(frozen=True)
class Reader:
    """Gives what a box says. Whatever that makes on the spot goes into the `revision`."""

    menus: Menus
    revision: Revision

    def __call__(self, box: Box) -> JsonValue:
        match box.field.style:
            case "script":
                return [*self.menus.script.read(box.value, self._speaker, self._flag)]
            case "item":
                return self._item(box.value)
            case "items":
                return [self._item(each) for each in box.values]
            case "flags":
                words = filter(str.strip, re.split("[,;，]", box.value))
                return [*dict.fromkeys(map(self._flag, words))]
            case "numbers" | "square":
                return _numbers(box.value)
            case "squares":
                return _squares(box.value)
            case "step":
                return self._step(box)
            case "ticks":
                return [*dict.fromkeys((*box.values, *self._made(box)))]
        if box.field.menu in _MAPS:
            return self._map(box.value)
        return next(iter(self._made(box)), box.value)

    def _made(self, box: Box) -> list[str]:
        return [self.revision.named(box.field.menu, box.new)] if box.new else []

    def _speaker(self, name: str) -> str:
        return self.revision.named("cast", name)

    def _flag(self, words: str) -> str:
        """One that the adventure has already keeps its id, however long."""
        known = {flag_words(each): each for each in self.menus.adventure.flags}
        if not (flag := known.get(words.strip()) or stem(words)):
            raise Mistyped(f"“{words.strip()[:80]}” needs some letters from a to z, or digits.")
        return flag

    def _item(self, typed: str) -> str:
        try:
            return wares.find(self.menus.game, typed[: wares.MAX_WORDS], "Item")
        except Refused as refusal:
            raise Mistyped(str(refusal)) from None

    def _step(self, box: Box) -> str | None:
        kind = box.value.removeprefix(NEW)
        if box.value.startswith(NEW) and kind in KINDS:
            return self.revision.add_step(kind, box.new)
        return box.value or None

    def _map(self, value: str) -> JsonValue:
        if value == KEEP and self.menus.on:
            return written(self.menus.on)
        if (kind := value.removeprefix(NEW)) in generating.KINDS:
            return written(written_map(generating.generated(kind, "medium", secrets.token_hex())))
        if value in self.menus.labels("floors") and value.startswith(NEW):
            return written(written_map(mazes.from_seed(int(kind), secrets.token_hex())))
        maps = library.saved(self.menus.campaign)
        if row := maps.filter(code=value.removeprefix(STORED)).first():
            return written(written_map(row.battle_map))
        raise Mistyped("That map is gone. Choose another.")
