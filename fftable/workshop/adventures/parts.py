"""The parts of an adventure that have a form each: a step, a person, and the rest."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property, partial

from pydantic import JsonValue

from fftable.encounters import preparations
from fftable.web.writes import Refused
from fftable.workshop.adventures import manuscript
from fftable.workshop.adventures.fields import Box, Field, Typed, form_of, records, typed_of
from fftable.workshop.adventures.kinds import KINDS
from fftable.workshop.adventures.layouts.adventure import ADVENTURE, PERSON
from fftable.workshop.adventures.layouts.step import of_step
from fftable.workshop.adventures.manuscript import Manuscript, Mistakes
from fftable.workshop.adventures.menus import PREPARED, Menus
from fftable.workshop.adventures.revising import Revision
from fftable.workshop.adventures.spelling import Reader, spelt
from rules.adventures.faults import Fault
from rules.adventures.schema.steps import AnyStep, Combat, Dungeon, Maze
from rules.art.looks import PLAIN_DRESS
from rules.core.character.stored import JsonObject
from rules.core.content.mapped import WrittenMap, written_map
from rules.core.pictures import is_picture
from rules.homemade import reading


@dataclass(frozen=True)
class Part(ABC):
    """`key` is its id. It need not exist: it may be new, or deleted since its form was drawn."""

    manuscript: Manuscript
    key: str = ""

    @property
    @abstractmethod
    def fields(self) -> tuple[Field, ...]: ...

    @property
    @abstractmethod
    def stored(self) -> JsonObject:
        """As its form has it."""

    @abstractmethod
    def put(self, revision: Revision, given: JsonObject) -> reading.Path:
        """The reverse of `stored`. Gives its place in the adventure."""

    @cached_property
    def menus(self) -> Menus:
        return Menus(self.manuscript)

    @property
    def typed(self) -> Typed:
        return self.typed_with(self.menus)

    def typed_with(self, menus: Menus) -> Typed:
        return typed_of(self.fields, self.stored, partial(spelt, menus))

    def _record(self, part: str) -> JsonObject:
        found = (it for it in records(self.manuscript.data.get(part)) if it["id"] == self.key)
        return next(found, {})

    def revised(self, form: Box) -> tuple[Manuscript, Revision]:
        """The adventure as the form would leave it. Mistakes are put beside their boxes."""
        revision = Revision(self.manuscript)
        given = form.record(Reader(self.menus, revision))
        if form.faulty:
            raise Mistakes
        place = self.put(revision, given)

        def blame(fault: reading.Fault) -> None:
            if fault.path[: len(place)] == place:
                form.blame(fault.path[len(place) :], fault.message)
            else:
                form.blame((), f"{fault.field}: {fault.message}")

        return manuscript.read(self.manuscript.campaign, revision.data, blame), revision


class Whole(Part):
    fields = ADVENTURE

    @property
    def stored(self) -> JsonObject:
        data = self.manuscript.data
        own = {name: data.get(name) for name in form_of(self.fields, {}).own}
        return own | {"start": self.manuscript.adventure.steps[0].id}

    def put(self, revision: Revision, given: JsonObject) -> reading.Path:
        revision.start_at(given.pop("start"))
        made: list[str] = []
        for part in ("key_items", "quests"):
            for each in (it for it in records(given[part]) if "id" not in it):
                made.append(revision.new_id(part, str(each.get("name", "")), made))
                each["id"] = made[-1]
        revision.data |= given
        return ()

    def revised(self, form: Box) -> tuple[Manuscript, Revision]:
        after, revision = super().revised(form)
        require_unused(self.manuscript, after)
        return after, revision


def require_unused(before: Manuscript, after: Manuscript) -> None:
    """Refuses to take away a person, key item or quest that a step still names."""
    old, new = before.adventure, after.adventure
    gone = [it for it in (*old.cast, *old.thing.values()) if it.id not in new.person | new.thing]
    for fault in (each for each in after.faults if each.step and each not in before.faults):
        if thing := next((it for it in gone if f"“{it.id}”" in fault.message), None):
            title = new.step[fault.step].title
            raise Refused(f"{thing.name} is still in the step “{title}”. Take that out first.")


class PersonPart(Part):
    """The form has one choice, `shown`, for a picture, a creature or a dress."""

    fields = PERSON

    @property
    def stored(self) -> JsonObject:
        it = self._record("cast")
        sort = "figure" if "figure" in it else "dress"
        return it | {"shown": it.get("picture") or f"{sort}:{it.get(sort, PLAIN_DRESS)}"}

    def put(self, revision: Revision, given: JsonObject) -> reading.Path:
        shown = str(given.pop("shown") or "")
        sort, _, name = shown.rpartition(":")
        chosen = "picture" if is_picture(shown) else "figure" if sort == "figure" else "dress"
        key = self.key or revision.new_id("cast", str(given["name"] or ""))
        return "cast", revision.put("cast", given | {"id": key, chosen: name})


@dataclass(frozen=True)
class StepPart(Part):
    kind: str = "scene"

    @property
    def fields(self) -> tuple[Field, ...]:
        maps = self.kind != "battle" or preparations.has_maps(self.manuscript.campaign)
        return of_step(self.kind, maps=maps)

    @property
    def map(self) -> WrittenMap | None:
        step = self.manuscript.adventure.step.get(self.key)
        return step.map if isinstance(step, Combat | Dungeon | Maze) else None

    @property
    def before(self) -> list[AnyStep]:
        it = self.manuscript.adventure
        return [each for each in it.steps if self.key in it.leads[each.id]]

    @property
    def after(self) -> list[AnyStep]:
        it = self.manuscript.adventure
        return [it.step[each] for each in it.leads.get(self.key, ()) if each in it.step]

    @cached_property
    def menus(self) -> Menus:
        return Menus(self.manuscript, self.map)

    @property
    def stored(self) -> JsonObject:
        step, endings = self._record("steps"), KINDS[self.kind].model.ENDINGS
        lines: dict[str, list[JsonValue]] = {}
        for each in records(step.get("lines")):
            name = f"lines_{each['on']}" if each.get("on") in endings else "lines"
            lines.setdefault(name, []).append(each)
        return {**step, "lines": None, **lines}

    def put(self, revision: Revision, given: JsonObject) -> reading.Path:
        lines = records(given["lines"])
        for ending in KINDS[self.kind].model.ENDINGS:
            lines += (each | {"on": ending} for each in records(given.pop(f"lines_{ending}")))
        if str(given.get("encounter")).startswith(PREPARED):
            copied = self._prepared(str(given["encounter"]).removeprefix(PREPARED))
            given |= {"encounter": None} | {k: it for k, it in copied.items() if it}
        for made in (it["to"] for it in records(given.get("squares")) if "to" in it):
            if made in revision.new_steps:
                revision.lead(str(made), self.key)
        own: JsonObject = {"id": self.key, "kind": self.kind, "lines": [*lines]}
        step = self._record("steps") | given | own
        return "steps", revision.put("steps", {k: it for k, it in step.items() if it is not None})

    def _prepared(self, code: str) -> JsonObject:
        """It is copied in, so that the adventure can travel without it."""
        if not (plan := preparations.saved(self.manuscript.campaign).filter(code=code).first()):
            raise Refused("That encounter has been deleted. Choose another.")
        return {
            "encounter": plan.ready,
            "foes": plan.foes,
            "setup": plan.setup,
            "backdrop": plan.backdrop,
            "map": reading.written(written_map(on)) if (on := plan.battle_map) else None,
        }


def step_part(of: Manuscript, key: str) -> StepPart:
    return StepPart(of, key, of.adventure.step[key].kind)


def path_of(fault: Fault) -> reading.Path:
    return tuple(int(each) - 1 if each.isdigit() else each for each in fault.field.split("."))
