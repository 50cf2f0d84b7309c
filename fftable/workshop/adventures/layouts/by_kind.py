"""The fields that only one kind of step has."""

from dataclasses import replace

from fftable.workshop.adventures.fields import Field
from fftable.workshop.adventures.layouts.common import (
    CHANGES,
    CONDITIONS,
    HP,
    ITEMS,
    KEY_ITEMS,
    LOSS,
    MONEY,
    RECAP,
    TO,
    fold,
    group,
    menu,
    number,
    rows,
)

_HOARD = (
    MONEY,
    Field("rolled", "Also a roll to suit their level", "flag"),
    ITEMS,
    KEY_ITEMS,
)
_DIFFICULTY = menu("difficulty", "Difficulty", "difficulties", "Moderate")
_TESTING = (
    number("number", "An exact number to beat", "As suggested"),
    Field("secret", "Hide the number and the odds", "flag"),
)
_KEEPER = Field("keeper", "Keeper", "menu", menu="cast", blank="Nobody", makes="Or someone new")
_MAP_HINT = "The step keeps a copy, so choose it again after you redraw it."


def _skills(name: str, label: str) -> Field:
    return rows(
        name,
        label,
        "a skill",
        menu("skill", "Skill", "skills", "Choose…"),
        Field("text", "How it helps", blank="Wade over with a rope"),
        fold(
            "More",
            menu("difficulty", "Its own difficulty", "all_difficulties", "The step's"),
            Field("success", "Read on a success", "prose"),
            Field("failure", "Read on a failure", "prose"),
            *CONDITIONS,
        ),
    )


def _squares(at: Field, *more: Field, hint: str = "") -> Field:
    return rows(
        "squares",
        "Squares that start steps",
        "a square",
        at,
        TO,
        Field("label", "Shown as", blank="A surprise"),
        fold(
            "More",
            *more,
            Field("again", "Every time they walk in", "flag"),
            Field("size", "Width, height", "numbers", blank="1,1"),
            *CONDITIONS,
            RECAP,
            *CHANGES,
        ),
        hint=f"When such a step leads back here, the party carries on where it stood.{hint}",
    )


_FOES = rows(
    "foes",
    "Foes for four heroes",
    "a monster",
    menu("monster", "Monster", "monsters", "Choose…"),
    number("count", "How many", "1"),
    fold(
        "More",
        menu("place", "Place", "places", "As usual"),
        Field("hidden", "Hidden at first", "flag"),
        Field("known", "Players see its numbers", "flag"),
        Field("at", "Squares on the map", "squares", blank="7,2; 8,4"),
    ),
    hint="They are scaled to the party. Any here replace the encounter's.",
)
OWN: dict[str, tuple[Field, ...]] = {
    "scene": (),
    "challenge": (
        Field("goal", "What is at stake", "prose"),
        _DIFFICULTY,
        number("successes", "Successes needed", "1"),
        Field("group", "Everyone rolls together", "flag"),
        _skills("skills", "Skills to choose from"),
        fold("A failed roll costs its hero", group("failed", "A failed roll", *LOSS)),
        fold("More", number("failures", "Failures allowed", "3, or 1 for one roll"), *_TESTING),
    ),
    "trap": (
        _DIFFICULTY,
        menu("attack", "It attacks", "defences", "Nothing: they roll to escape"),
        menu("save", "Or they escape with", "skills", "Nothing: it attacks"),
        Field("damage", "Damage", blank=HP),
        menu("hits", "It strikes", "hits", "One hero"),
        _skills("notice", "Noticed with"),
        _skills("disarm", "Disarmed with"),
        Field("found", "Read when it is noticed", "prose"),
        Field("sprung", "Read when it springs", "prose"),
        fold("Those who are struck also lose", group("failed", "Those struck", *LOSS)),
        fold(
            "More",
            number("tries", "Tries to disarm it", "2"),
            number("bonus", "Its attack bonus", "By level"),
            Field("half", "Those who escape take half", "flag"),
            *_TESTING,
        ),
    ),
    "shop": (
        _KEEPER,
        Field("market", "A market: it also has the game's wares for the party's level", "flag"),
        rows(
            "stock",
            "Stock",
            "an item",
            Field("item", "Item", "item"),
            number("count", "How many", "No end"),
            number("price", "Price", "As listed"),
            fold("More", *CONDITIONS),
        ),
        fold(
            "More",
            number("prices", "Prices, as % of the list", "100"),
            number("purse", "The keeper's purse", "No end"),
            number("identifies", "Naming a find, per floor", "Cannot be done"),
        ),
    ),
    "rest": (
        menu("place", "Where", "lodgings", "A camp"),
        number("price", "Price for each hero", "Free"),
        number("risk", "% chance of a bad night", "0"),
        _KEEPER,
        fold(
            "More (a temple's prices are for each of the hero's levels)",
            number("raising", "Price of raising the dead", "Only in a temple"),
            number("curing", "Price of a cure", "As usual"),
            number("uncursing", "Price of lifting a curse", "As usual"),
        ),
    ),
    "battle": (
        menu("encounter", "An encounter", "encounters", "None: the foes below"),
        _FOES,
        menu("map", "Map", "maps", "None, or the encounter's", _MAP_HINT),
        fold("A chest for a victory", group("treasure", "Chest", *_HOARD)),
        fold(
            "More",
            menu("setup", "Set-up", "setups", "As usual"),
            menu("breather", "Afterwards", "breathers", "A short rest, if the game has one"),
            rows(
                "line_ups",
                "Foes for other parties",
                "a party's size",
                number("heroes", "Heroes"),
                replace(_FOES, label="Foes", hint=""),
            ),
        ),
    ),
    "treasure": _HOARD,
    "dungeon": (
        menu("map", "Map", "maps", "", _MAP_HINT),
        Field("lit", "It is all seen from the start", "flag"),
        _squares(Field("at", "Column, row", "square", blank="3,1")),
        rows(
            "locks",
            "Locked doors",
            "a lock",
            Field("door", "Door", "numbers", menu="doors", blank="Choose…"),
            Field("text", "Players are told", "prose", blank="The door is locked."),
            replace(CONDITIONS[0], label="It opens only if"),
            CONDITIONS[1],
        ),
    ),
    "maze": (
        menu("map", "Floor", "floors", "A new one for each party", _MAP_HINT),
        number("depth", "Depth, 1 to 20", "The floor's, or 1"),
        number("deepest", "New floors go on down to", "No deeper"),
        replace(TO, name="up", label="The stairs up lead to", blank="Nowhere"),
        replace(TO, name="down", label="The last stairs down lead to", blank="Nowhere"),
        _squares(
            Field("at", "Column, row", "square", blank="The stairs down"),
            number("depth", "On floor", "The first"),
            hint=" One with “Every time” and “But not if” bars the way until that is so.",
        ),
        fold(
            "Escape and wandering monsters",
            replace(TO, name="city", label="Escape and defeat lead to", blank="The stairs up"),
            Field("wanderers", "Only these wander here", "ticks", menu="monsters"),
        ),
    ),
}
