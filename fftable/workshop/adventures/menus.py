"""What an adventure's forms offer to choose from."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import get_args

from fftable.encounters import preparations
from fftable.maps import library
from fftable.pictures import albums, uses
from fftable.spoils import wares
from fftable.workshop.adventures.kinds import ENDINGS, KINDS, kinds_in
from fftable.workshop.adventures.manuscript import Manuscript
from fftable.workshop.adventures.script import Script, flag_words
from rules.adventures.schema.parts import Thing
from rules.art import Figure, Size, looks
from rules.core.actions import Choice
from rules.core.content import drawings
from rules.core.content.mapped import WrittenMap
from rules.core.pictures import is_picture
from rules.grid import generating
from rules.grid.mazes.styles import styles
from rules.homemade.controls import Options
from rules.homemade.forms import grouped
from rules.homemade.wording import plain_name

# What begins the value of an option that is made or copied when the form is saved.
NEW, PREPARED, STORED = "new:", "prepared:", "stored:"
KEEP = "keep"

_FIXED = {
    "difficulties": {"easy": "Easy", "hard": "Hard"},
    "all_difficulties": {"easy": "Easy", "moderate": "Moderate", "hard": "Hard"},
    "hits": {"all": "Every hero"},
    "lodgings": {"inn": "An inn", "shelter": "An hour's shelter", "temple": "A temple"},
    "breathers": {"false": "No rest"},
    "ends": {"good": "Yes, well", "bad": "Yes, badly"},
}


def _options(*groups: tuple[str, Mapping[str, str]]) -> Options:
    return Options(tuple((heading, tuple(it.items())) for heading, it in groups if it))


def _flat(labels: Mapping[str, str]) -> Options:
    return _options(("", labels))


def _plain(names: Iterable[str], prefix: str = "") -> dict[str, str]:
    return {prefix + each: plain_name(each) for each in names}


def _names(things: Iterable[Thing]) -> dict[str, str]:
    return {each.id: each.name for each in things}


def _unusual(choices: Iterable[Choice]) -> Options:
    return _flat({each.value: each.label for each in choices if each.value})


class Menus:
    """`on` is the map of the step that is being edited."""

    def __init__(self, manuscript: Manuscript, on: WrittenMap | None = None) -> None:
        self.campaign, self.adventure, self.on = manuscript.campaign, manuscript.adventure, on
        self.game = self.campaign.game

    def offered(self, menu: str) -> Options:
        return self._all[menu]

    def labels(self, menu: str) -> dict[str, str]:
        return self._labels[menu]

    @cached_property
    def _labels(self) -> dict[str, dict[str, str]]:
        return {menu: options.labels for menu, options in self._all.items()}

    @cached_property
    def wares(self) -> dict[str, str]:
        return wares.labels(self.game)

    @cached_property
    def script(self) -> Script:
        things = _names(self.adventure.thing.values())
        return Script(_names(self.adventure.cast), self._flags | things)

    @cached_property
    def _flags(self) -> dict[str, str]:
        return {each: flag_words(each) for each in self.adventure.flags}

    @cached_property
    def _all(self) -> dict[str, Options]:
        fixed = {name: _flat(labels) for name, labels in _FIXED.items()}
        endings = {
            f"endings:{name}": _flat({each: ENDINGS[each] for each in kind.model.ENDINGS})
            for name, kind in KINDS.items()
        }
        return fixed | endings | self._own() | self._of_the_game() | self._maps() | self._art()

    def _own(self) -> dict[str, Options]:
        it = self.adventure
        steps, keys, quests = {s.id: s.title for s in it.steps}, it.key_items, it.quests
        new = {NEW + kind: f"A new {kind}…" for kind in kinds_in(self.game)}
        marks = (
            self._flags
            | {each.id: f"they hold {each.name}" for each in keys}
            | {each.id: f"they have finished “{each.name}”" for each in quests}
        )
        return {
            "steps": _options(("Make it now", new), ("Steps so far", steps)),
            "old_steps": _flat(steps),
            "cast": _flat(_names(it.cast)),
            "key_items": _flat(_names(keys)),
            "quests": _flat(_names(quests)),
            "flags": _flat(self._flags),
            "marks": _flat(marks),
        }

    def _of_the_game(self) -> dict[str, Options]:
        game, rules = self.game, self.game.adventuring
        prepared = {
            PREPARED + it.code: it.name for it in preparations.saved(self.campaign).defer("map")
        }
        ready = {it.id: f"{it.name} (level {it.level})" for it in game.encounters()}
        return {
            "skills": _flat({key: it.name for key, it in rules.skills.items()}),
            "defences": _flat({key: it.name for key, it in rules.DEFENCES.items()}),
            "monsters": grouped(game.content()["monsters"]),
            "encounters": _options(("Copy one of yours", prepared), ("Ready encounters", ready)),
            "places": _unusual(game.combat.STAGING.places),
            "setups": _unusual(game.combat.STAGING.setups),
        }

    def _maps(self) -> dict[str, Options]:
        stored, floors = dict[str, str](), dict[str, str]()
        for code, name, depth in library.saved(self.campaign).values_list(
            "code", "name", "map__depth"
        ):
            (floors if depth else stored)[STORED + code] = name
        kept = "", {KEEP: self.on.name} if self.on else {}
        depths = {f"{NEW}{it.depth}": it.label for it in styles().floors}
        doors = [each.at for each in self.on.doors] if self.on else []
        return {
            "maps": _options(
                kept,
                ("Copy one of your maps", stored),
                ("Draw one at random", _plain(generating.KINDS, NEW)),
            ),
            "floors": _options(
                kept, ("Copy one of your floors", floors), ("Generate one now", depths)
            ),
            "doors": _flat(
                {",".join(map(str, at)): f"Door {n}" for n, at in enumerate(doors, 1)},
            ),
        }

    def _art(self) -> dict[str, Options]:
        ours, album = drawings.menus(), list(albums.of(self.campaign.code))

        def uploaded(*kinds: uses.Use) -> tuple[str, dict[str, str]]:
            keys = [each.key for each in kinds]
            return "Your pictures", {it.key: "Your picture" for it in album if it.use in keys}

        return {
            "backdrops": _options(uploaded(uses.BACKDROP), ("", _plain(ours["backdrops"]))),
            "handouts": _options(uploaded(uses.BACKDROP, uses.JOURNAL)),
            "figures": _options(
                uploaded(uses.MONSTER),
                ("People", _plain(ours["dresses"], "dress:")),
                ("Creatures", _plain(ours["figures"], "figure:")),
            ),
            "bodies": _flat(_plain(each for each in ours["bodies"] if each != looks.PLAIN_BODY)),
            "tints": _flat(_plain(ours["tints"])),
            "sizes": _flat(_plain(get_args(Size))),
            **{f"look:{part}": _flat(_plain(picks)) for part, picks in looks.options().items()},
        }

    def figure(self, menu: str, value: str) -> Figure:
        """For an option of `figures` or `bodies`."""
        sort, _, name = value.rpartition(":")
        if is_picture(value):
            return Figure(picture=value)
        if menu == "bodies":
            return looks.look_of(value, looks.PLAIN_DRESS).figure
        return Figure(name) if sort == "figure" else looks.look_of(looks.PLAIN_BODY, name).figure
