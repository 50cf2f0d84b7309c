"""Changes to an adventure's data. Whatever is made gets its id from its name."""

import copy
from collections.abc import Collection

from pydantic import JsonValue

from fftable.web.writes import Refused
from fftable.workshop.adventures.fields import records
from fftable.workshop.adventures.manuscript import Manuscript
from rules.adventures.schema.parts import MAX_NAME
from rules.core.character.stored import JsonObject
from rules.core.content.mapped import written_map
from rules.core.game import Game
from rules.core.words import as_line, name_key
from rules.grid import generating, mazes
from rules.homemade.ids import stem
from rules.homemade.pieces import unused
from rules.homemade.reading import written

_NEWS = {"cast": "joins the cast", "key_items": "is a new key item", "quests": "is a new quest"}


def _starter(game: Game, kind: str, seed: str) -> JsonObject:
    """The least that a step of this kind must have."""
    rules, wares = game.adventuring, game.inventory.wares()
    skill: JsonValue = [{"skill": next(iter(rules.skills))}]
    match kind:
        case "challenge":
            return {"goal": "Get past this.", "skills": skill}
        case "trap":
            defence = next(iter(rules.DEFENCES))
            return {"notice": skill, "disarm": skill, "attack": defence, "damage": "20%"}
        case "shop":
            used_up = [key for key in wares if not rules.is_gear(key)]
            return {"stock": [{"item": "potion" if "potion" in wares else used_up[0]}]}
        case "treasure":
            return {"rolled": True}
        case "dungeon":
            drawn = generating.generated("rooms", "medium", seed)
            return {"map": written(written_map(drawn))}
        case "maze":
            return {"map": written(written_map(mazes.from_seed(1, seed)))}
    return {}


class Revision:
    """A copy of the data to change. `news` tells the GM what was made along the way."""

    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript, self.data = manuscript, copy.deepcopy(manuscript.data)
        self.news: list[str] = []
        self.new_steps: list[str] = []

    def all(self, part: str) -> list[JsonObject]:
        return records(self.data.get(part))

    def one(self, part: str, key: str) -> JsonObject | None:
        return next((each for each in self.all(part) if each["id"] == key), None)

    def put(self, part: str, record: JsonObject) -> int:
        """In place of the one with its id, or else last. Gives its place."""
        found = {each["id"]: each for each in (*self.all(part), record)}
        self.data[part] = [*found.values()]
        return list(found).index(record["id"])

    def new_id(self, part: str, name: str, besides: Collection[str] = ()) -> str:
        shared = ("key_items", "quests") if part in ("key_items", "quests") else ()
        taken = {str(each["id"]) for it in (part, *shared) for each in self.all(it)}
        taken |= {*besides, *(self.manuscript.adventure.flags if shared else ())}
        return unused(stem(name) or stem(part), taken)

    def named(self, part: str, name: str) -> str:
        """The id of the person, key item or quest of this name, which is made if need be."""
        name = as_line(name)[:MAX_NAME]
        for each in self.all(part):
            if name_key(str(each["name"])) == name_key(name):
                return str(each["id"])
        key = self.new_id(part, name)
        self.put(part, {"id": key, "name": name})
        self.news.append(f"{name} {_NEWS[part]}.")
        return key

    def add_step(self, kind: str, title: str) -> str:
        """Two ways that make a step of one kind and title lead to the same one."""
        title = as_line(title)[:MAX_NAME]
        for key in self.new_steps:
            if (made := self.one("steps", key)) and (made["kind"], made["title"]) == (kind, title):
                return key
        title = title or f"A new {kind}"
        key = self.new_id("steps", title)
        starter = _starter(self.manuscript.campaign.game, kind, f"{self.data['id']}/{key}")
        self.put("steps", {"id": key, "kind": kind, "title": title, **starter})
        self.new_steps.append(key)
        return key

    def lead(self, key: str, to: str) -> None:
        self.put("steps", {**(self.one("steps", key) or {}), "next": to})

    def remove(self, part: str, key: str) -> None:
        self.data[part] = [each for each in self.all(part) if each["id"] != key]

    def remove_step(self, key: str) -> None:
        """What led to it leads to its `next`. If it has none, only a bare `next` is dropped."""
        if len(self.all("steps")) == 1:
            raise Refused("An adventure needs a step, so its only one cannot be deleted.")
        onward = (self.one("steps", key) or {}).get("next")
        onward = None if onward == key else onward
        was_first = self.all("steps")[0]["id"] == key
        self.remove("steps", key)
        for step in self.all("steps"):
            step |= {it: onward for it in ("next", "up", "down", "city") if step.get(it) == key}
            for way in (*records(step.get("ways")), *records(step.get("squares"))):
                if way["to"] == key and onward:
                    way["to"] = onward
        if was_first:
            self.start_at(onward)

    def start_at(self, key: JsonValue) -> None:
        self.data["steps"] = [*sorted(self.all("steps"), key=lambda it: it["id"] != key)]


def first_draft(key: str, name: str, level: int) -> JsonObject:
    opening: JsonObject = {"id": "opening", "kind": "scene", "title": "The opening scene"}
    about = "A home-made adventure."
    return {"id": key, "name": name, "text": about, "level": level, "steps": [opening]}
