"""Making an entry's tree of controls from its outline, and reading the entry from them again.

A control is named by its path, such as `powers.2.damage.dice`. The numbers in a name stay with
their items when another is removed, so that a page can be redrawn around whatever is being typed.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import JsonValue

from rules.art import Figure
from rules.core.character.lenient import spelling
from rules.core.character.stored import JsonObject
from rules.core.content.entries import Listing
from rules.core.content.kinds import Kind
from rules.core.pictures import is_picture
from rules.core.words import is_unseen
from rules.homemade import outline as shapes
from rules.homemade.controls import Control, Options, Style
from rules.homemade.outline import Menu, Record, Shape, Slot, Variants, outline
from rules.homemade.pieces import Piece, part_id, part_ids
from rules.homemade.reading import read_entry
from rules.homemade.wording import Word, plain_name


def read_form(kind: Kind, form: Control) -> Piece | None:
    """The entry that the form says, or else its faults are put beside their controls."""
    found = read_entry(kind, form.raw)
    for each in found if isinstance(found, list) else ():
        form.blame(each)
    return None if isinstance(found, list) or form.faulty else Piece(kind, found)


def nested(posted: Mapping[str, str]) -> JsonObject:
    """What a browser sent, as a tree in which a list is a table with numbers for keys."""
    tree: JsonObject = {}
    for name, value in posted.items():
        *steps, last = name.split(".")[:30]
        node = tree
        for step in steps:
            inner = node.get(step)
            inner = node[step] = inner if isinstance(inner, dict) else {}
            node = inner
        node[last] = "" if is_unseen(value) else value
    return tree


def grouped(listings: Iterable[Listing], prefix: str = "", heading: str = "") -> Options:
    groups: dict[str, list[tuple[str, str]]] = {}
    for each in listings:
        name = f"{each.entry.name} (home-made)" if each.entry.home_made else each.entry.name
        groups.setdefault(heading or each.group, []).append((prefix + each.entry.id, name))
    return Options(tuple((name, tuple(options)) for name, options in groups.items()))


def _numbered(given: JsonValue) -> dict[int, JsonValue]:
    if isinstance(given, dict):
        keys = sorted((key for key in given if re.fullmatch("[0-9]{1,4}", key)), key=int)
        return {int(key): given[key] for key in keys}
    return dict(enumerate(given)) if isinstance(given, list) else {}


def _typed(given: JsonValue) -> str:
    return str(given) if isinstance(given, str | int) else ""


def _beneath(name: str, step: str | int) -> str:
    return f"{name}.{step}" if name else str(step)


def _listed(style: Style, name: str, word: Word, children: list[Control]) -> Control:
    said = [each for each in children if each.raw is not None or style == "row"]
    for at, each in enumerate(said):
        each.step = at
    return Control(style, name, word.label, [each.raw for each in said], children=children)


@dataclass
class Drawing:
    """`add` and `remove` name the control whose button was pressed, if any."""

    kind: Kind
    content: Mapping[str, Sequence[Listing]]
    entry_id: str
    add: str = ""
    remove: str = ""
    _ids: set[str] = field(default_factory=set)
    _drawn: dict[str, Control] = field(default_factory=dict)

    def form(self, given: JsonObject) -> Control:
        """`given` is an entry, or what `nested` makes of a form."""
        self._ids = set(part_ids(given))
        return self._group(outline(self.kind), "", Word(), given | {"id": self.entry_id})

    def _control(self, shape: Shape, name: str, word: Word, given: JsonValue) -> Control:
        match shape:
            case shapes.Record() | shapes.Variants():
                return self._group(shape, name, word, given)
            case shapes.Many(item=Record() | Variants()):
                return self._parts(shape, name, word, _numbered(given))
            case shapes.Many():
                return self._values(shape, name, word, given)
            case shapes.Row():
                return self._row(shape, name, word, given)
            case shapes.Table(key=Menu() as keys, whole=True):
                return self._scores(keys, shape.value, name, word, given)
            case shapes.Table():
                return self._pairs(shape, name, word, given)
        return self._single(shape, name, word, _typed(given))

    def _single(self, shape: Shape, name: str, word: Word, value: str, blank: str = "") -> Control:
        found = Control("flag", name, word.label, value or None, value=value)
        match shape:
            case shapes.Number(least, most):
                found.style, found.least, found.most = "number", least, most
            case shapes.Text(most, style):
                found.style, found.most = style, most
            case shapes.Menu():
                found.style, found.options = "menu", self._options(shape, value, blank)
            case _:
                found.value = "true" if value.lower() == "true" else ""
                found.raw = bool(found.value)
        return found

    def _options(self, shape: Menu, value: str, blank: str) -> Options:
        own = tuple((str(key), label) for key, label in shape.options.items())
        groups = [("", (("", blank), *own) if blank else own)]
        for source in shape.sources:
            prefix, _, kind = source.partition("@")
            if kind:
                heading = kind.capitalize() if prefix else ""
                groups += grouped(self.content.get(kind, ()), prefix, heading).groups
            else:
                groups.append(("", tuple(self._held(source.removeprefix(".")))))
        if value not in Options(tuple(groups)).labels:
            groups.insert(0, ("", ((value, plain_name(value[:40]) or "Choose…"),)))
        return Options(tuple(groups), value)

    def _held(self, name: str) -> Iterator[tuple[str, str]]:
        for each in self._drawn[name].children:
            if isinstance(each.raw, dict):
                yield str(each.raw.get("id", "")), each.title
            elif each.value:
                yield each.value, each.said

    def _group(self, shape: Record | Variants, name: str, word: Word, given: JsonValue) -> Control:
        fields = given if isinstance(given, dict) else {}
        children: dict[str, Control] = {}
        if isinstance(shape, Variants):
            tag, which = shape.tag, _typed(fields.get(shape.tag))
            which = which if which in shape.records else str(next(iter(shape.menu.options)))
            children[tag] = self._single(shape.menu, f"{name}.{tag}", Word(label="Kind"), which)
            shape = shape.records[which]
        for key, slot in shape.slots.items():
            if key not in children:
                children[key] = self._slot(slot, _beneath(name, key), fields.get(key))
        for key, each in children.items():
            each.step = key
            only = shape.slots[key].word.only.items()
            each.idle = not all(self._holds(children.get(other), it) for other, it in only)
        raw: JsonObject = {
            k: it.raw for k, it in children.items() if not (it.raw is None or it.idle)
        }
        return Control("group", name, word.label, raw, children=list(children.values()))

    @staticmethod
    def _holds(other: Control | None, values: tuple[str, ...]) -> bool:
        return other is None or (other.value in values if values else bool(other.raw))

    def _slot(self, slot: Slot, name: str, given: JsonValue) -> Control:
        shape, word = slot.shape, slot.word
        may_lack = not (slot.required or word.must) and slot.default is None
        if given is None and not may_lack:
            given = self._at_first(slot)
        if word.uploaded:
            found = self._picture(name, _typed(given))
        elif may_lack and isinstance(shape, Record):
            found = self._optional(shape, name, word, given)
        elif may_lack and isinstance(shape, Menu):
            found = self._single(shape, name, word, _typed(given), word.blank)
        else:
            found = self._control(shape, name, word, given)
        found.label = word.label or plain_name(slot.name)
        found.hint = word.hint
        found.figures = {it: self._figure(word, it) for it in found.options.labels if word.drawn}
        found.rare = word.rare if isinstance(word.rare, bool) else self.kind.table in word.rare
        usual = self._control(shape, "usual", word, slot.default).raw if slot.default else None
        found.changed = found.raw not in (usual, None, False, "0", [], {})
        self._drawn[name] = found
        return found

    def _picture(self, name: str, key: str) -> Control:
        key = key if is_picture(key) and self.remove != name else ""
        return Control("picture", name, "", key or None, value=key)

    def _figure(self, word: Word, value: str) -> Figure:
        if word.drawn == "tint":
            return Figure(self._drawn["figure"].value, tint=value)
        return Figure(value)

    def _at_first(self, slot: Slot) -> JsonValue:
        shape = slot.shape
        if not slot.required and slot.default is not None:
            return slot.default
        if slot.name == "id":
            self._ids.add(key := part_id(self.entry_id, self._ids))
            return key
        if slot.word.start is not None:
            return [slot.word.start] if isinstance(shape, shapes.Many) else slot.word.start
        if isinstance(shape, shapes.Number):
            return max(shape.least, min(1, shape.most))
        return next(iter(shape.options), None) if isinstance(shape, Menu) else None

    def _optional(self, shape: Record, name: str, word: Word, given: JsonValue) -> Control:
        """A list of one part or none, whose part goes by the list's own name."""
        adding = self.add == name and not given
        if self.remove == name or not (given or adding):
            return Control("list", name, word.label, lone=True, adds=word.noun)
        part = self._group(shape, name, word, word.start if adding else given)
        part.fresh = adding
        return Control("list", name, word.label, part.raw, children=[part], lone=True)

    def _parts(
        self, shape: shapes.Many, name: str, word: Word, held: dict[int, JsonValue]
    ) -> Control:
        new = max(held, default=-1) + 1
        if self.add == name:
            held[new] = word.start
        own = Word(label=word.noun.partition(" ")[2].capitalize())
        children = []
        for at, given in held.items():
            if self.remove != f"{name}.{at}":
                children.append(part := self._control(shape.item, f"{name}.{at}", own, given))
                part.fresh = at == new
        found = _listed("list", name, word, children)
        found.adds = word.noun if len(children) < shape.most else ""
        return found

    def _values(self, shape: shapes.Many, name: str, word: Word, given: JsonValue) -> Control:
        """Menus, of which the last is empty and adds one more."""
        held = {at: _typed(it) for at, it in _numbered(given).items() if _typed(it)}
        held[max(held, default=-1) + 1] = ""
        children = [
            self._single(shape.item, f"{name}.{at}", word, it, "(remove)" if it else "Add…")
            for at, it in held.items()
        ]
        return _listed("values", name, word, children)

    def _row(self, shape: shapes.Row, name: str, word: Word, given: JsonValue) -> Control:
        held = _numbered(given)
        children = [
            self._control(item, f"{name}.{at}", Word(label=label), held.get(at))
            for at, (item, label) in enumerate(zip(shape.items, word.parts, strict=True))
        ]
        return _listed("row", name, word, children)

    def _scores(self, keys: Menu, item: Shape, name: str, word: Word, given: JsonValue) -> Control:
        held = given if isinstance(given, dict) else {}
        children = []
        for key, label in keys.options.items():
            score = self._control(item, f"{name}.{key}", Word(label=label), held.get(str(key)))
            score.step = str(key)
            children.append(score)
        raw = {str(each.step): each.raw for each in children}
        return Control("row", name, word.label, raw, children=children)

    def _pairs(self, shape: shapes.Table, name: str, word: Word, given: JsonValue) -> Control:
        """A menu and a number in each row. The last row is empty, and adds one more."""
        rows = {at: it for at, it in _numbered(given).items() if isinstance(it, dict)}
        if isinstance(given, dict) and not rows:
            rows = {at: {"key": key, "value": it} for at, (key, it) in enumerate(given.items())}
        rows = {at: it for at, it in rows.items() if _typed(it.get("key"))}
        rows[max(rows, default=-1) + 1] = {}
        found = Control("values", name, word.label)
        raw: JsonObject = {}
        for at, row in rows.items():
            pair = self._pair(shape, f"{name}.{at}", word, row)
            key, number = pair.children
            if key.value in raw:
                pair.fault = f"{key.said} is in the list already."
            elif key.value:
                pair.step, raw[key.value] = spelling(key.value), number.raw
            found.children.append(pair)
        found.raw = raw
        return found

    def _pair(self, shape: shapes.Table, name: str, word: Word, row: JsonObject) -> Control:
        chosen = _typed(row.get("key"))
        key = self._single(shape.key, f"{name}.key", word, chosen, "(remove)" if chosen else "Add…")
        amount = Word(label=f"{key.said if chosen else word.label}: how much")
        number = self._single(shape.value, f"{name}.value", amount, _typed(row.get("value", 1)))
        number.idle = not chosen
        return Control("pair", name, key.said, children=[key, number])
