"""The fields of each form, in the words of someone who has never seen the schema."""

from dataclasses import replace
from typing import NamedTuple

from fftable.workshop.adventures.fields import Field
from rules.adventures.schema import steps
from rules.adventures.schema.parts import Ending
from rules.art.looks import PERSONAL
from rules.core.game import Game
from rules.homemade.wording import plain_name


class StepKind(NamedTuple):
    model: type[steps.BaseStep]
    icon: str
    about: str


KINDS = {
    "scene": StepKind(steps.Scene, "chat", "Dialogue, and perhaps a choice to vote on"),
    "challenge": StepKind(steps.Challenge, "dice", "Skill rolls with something at stake"),
    "battle": StepKind(steps.Combat, "sword", "A fight"),
    "trap": StepKind(steps.Trap, "lightning", "Notice it, disarm it or suffer it"),
    "treasure": StepKind(steps.Treasure, "chest", "A chest to open"),
    "shop": StepKind(steps.Shop, "coin", "Buying and selling"),
    "rest": StepKind(steps.Lodging, "rest", "An inn, a camp or a temple"),
    "dungeon": StepKind(steps.Dungeon, "map", "A map whose squares start other steps"),
    "maze": StepKind(steps.Maze, "door", "Floors that are walked in the first person"),
}
ENDINGS: dict[Ending, str] = {
    "success": "If they succeed",
    "failure": "If they fail",
    "disarmed": "If it is disarmed",
    "sprung": "If it springs",
    "rested": "If they rest",
    "skipped": "If they press on",
    "disturbed": "If they are disturbed",
    "won": "If they win",
    "lost": "If they lose",
    "fled": "If they flee",
}
_HP = "5, 1d6+1 or 25%"


def kinds_in(game: Game) -> dict[str, StepKind]:
    """Those that can be added to one of its adventures."""
    return {name: it for name, it in KINDS.items() if name != "maze" or game.adventuring.delving}


def _panel(label: str, *parts: Field, hint: str = "") -> Field:
    return Field("", label, "panel", hint, parts=parts)


def _fold(label: str, *parts: Field) -> Field:
    return Field("", label, "fold", parts=parts)


def _group(name: str, label: str, *parts: Field) -> Field:
    return Field(name, label, "group", parts=parts)


def _rows(name: str, label: str, one: str, *parts: Field, hint: str = "") -> Field:
    return Field(name, label, "rows", hint, blank=one, parts=parts)


def _menu(name: str, label: str, menu: str, blank: str, hint: str = "") -> Field:
    return Field(name, label, "menu", hint, menu, blank)


def _number(name: str, label: str, blank: str = "", hint: str = "") -> Field:
    return Field(name, label, "number", hint, blank=blank)


_CONDITIONS = (
    Field("needs", "Only if", "ticks", menu="marks"),
    Field("unless", "But not if", "ticks", menu="marks"),
)
_MONEY, _ITEMS = _number("money", "Money"), Field("items", "Items", "items")
_KEY_ITEMS = Field("key_items", "Key items", "ticks", menu="key_items", makes="A new key item")
_GAIN = (
    _MONEY,
    _number("xp", "XP each"),
    Field("hp", "Hit points each", blank=_HP),
    _number("level", "Raise them to level"),
    _ITEMS,
    _KEY_ITEMS,
    Field("quests", "Quests that begin", "ticks", menu="quests", makes="A new quest"),
    Field("done", "Quests that are finished", "ticks", menu="quests"),
    Field(
        "flags",
        "Remember for later",
        "flags",
        "A few words, which a later line or way can depend on. Separate several by commas.",
        blank="spared the thief",
    ),
)
_LOSS = (
    _MONEY,
    Field("hp", "Hit points each", blank=_HP),
    _ITEMS,
    replace(_KEY_ITEMS, makes=""),
    Field("quests", "Quests that fail", "ticks", menu="quests"),
    Field("flags", "Forget", "ticks", menu="flags"),
)
_CHANGES = (
    _fold("The party gets", _group("gives", "Gets", *_GAIN)),
    _fold("The party loses", _group("takes", "Loses", *_LOSS)),
)
_RECAP = Field("recap", "For the recap", "prose", blank="The party followed the thief upriver.")
_TO = Field("to", "Leads to", "step", menu="steps", blank="Choose…", makes="The new step's title")
_HOARD = (
    _MONEY,
    Field("rolled", "Also a roll to suit their level", "flag"),
    _ITEMS,
    _KEY_ITEMS,
)
_DIFFICULTY = _menu("difficulty", "Difficulty", "difficulties", "Moderate")
_TESTING = (
    _number("number", "An exact number to beat", "As suggested"),
    Field("secret", "Hide the number and the odds", "flag"),
)
_KEEPER = Field("keeper", "Keeper", "menu", menu="cast", blank="Nobody", makes="Or someone new")
_MAP_HINT = "The step keeps a copy, so choose it again after you redraw it."


def _skills(name: str, label: str) -> Field:
    return _rows(
        name,
        label,
        "a skill",
        _menu("skill", "Skill", "skills", "Choose…"),
        Field("text", "How it helps", blank="Wade over with a rope"),
        _fold(
            "More",
            _menu("difficulty", "Its own difficulty", "all_difficulties", "The step's"),
            Field("success", "Read on a success", "prose"),
            Field("failure", "Read on a failure", "prose"),
            *_CONDITIONS,
        ),
    )


def _squares(at: Field, *more: Field, hint: str = "") -> Field:
    return _rows(
        "squares",
        "Squares that start steps",
        "a square",
        at,
        _TO,
        Field("label", "Shown as", blank="A surprise"),
        _fold(
            "More",
            *more,
            Field("again", "Every time they walk in", "flag"),
            Field("size", "Width, height", "numbers", blank="1,1"),
            *_CONDITIONS,
            _RECAP,
            *_CHANGES,
        ),
        hint=f"When such a step leads back here, the party carries on where it stood.{hint}",
    )


_FOES = _rows(
    "foes",
    "Foes for four heroes",
    "a monster",
    _menu("monster", "Monster", "monsters", "Choose…"),
    _number("count", "How many", "1"),
    _fold(
        "More",
        _menu("place", "Place", "places", "As usual"),
        Field("hidden", "Hidden at first", "flag"),
        Field("known", "Players see its numbers", "flag"),
        Field("at", "Squares on the map", "squares", blank="7,2; 8,4"),
    ),
    hint="They are scaled to the party. Any here replace the encounter's.",
)
_OWN: dict[str, tuple[Field, ...]] = {
    "scene": (),
    "challenge": (
        Field("goal", "What is at stake", "prose"),
        _DIFFICULTY,
        _number("successes", "Successes needed", "1"),
        Field("group", "Everyone rolls together", "flag"),
        _skills("skills", "Skills to choose from"),
        _fold("A failed roll costs its hero", _group("failed", "A failed roll", *_LOSS)),
        _fold("More", _number("failures", "Failures allowed", "3, or 1 for one roll"), *_TESTING),
    ),
    "trap": (
        _DIFFICULTY,
        _menu("attack", "It attacks", "defences", "Nothing: they roll to escape"),
        _menu("save", "Or they escape with", "skills", "Nothing: it attacks"),
        Field("damage", "Damage", blank=_HP),
        _menu("hits", "It strikes", "hits", "One hero"),
        _skills("notice", "Noticed with"),
        _skills("disarm", "Disarmed with"),
        Field("found", "Read when it is noticed", "prose"),
        Field("sprung", "Read when it springs", "prose"),
        _fold("Those who are struck also lose", _group("failed", "Those struck", *_LOSS)),
        _fold(
            "More",
            _number("tries", "Tries to disarm it", "2"),
            _number("bonus", "Its attack bonus", "By level"),
            Field("half", "Those who escape take half", "flag"),
            *_TESTING,
        ),
    ),
    "shop": (
        _KEEPER,
        Field("market", "A market: it also has the game's wares for the party's level", "flag"),
        _rows(
            "stock",
            "Stock",
            "an item",
            Field("item", "Item", "item"),
            _number("count", "How many", "No end"),
            _number("price", "Price", "As listed"),
            _fold("More", *_CONDITIONS),
        ),
        _fold(
            "More",
            _number("prices", "Prices, as % of the list", "100"),
            _number("purse", "The keeper's purse", "No end"),
            _number("identifies", "Fee to name a maze's find, times its depth", "Cannot be done"),
        ),
    ),
    "rest": (
        _menu("place", "Where", "lodgings", "A camp"),
        _number("price", "Price for each hero", "Free"),
        _number("risk", "% chance of a bad night", "0"),
        _KEEPER,
        _fold(
            "More (a temple's prices are for each of the hero's levels)",
            _number("raising", "Price of raising the dead", "Only in a temple"),
            _number("curing", "A temple's price for a cure", "As usual"),
            _number("uncursing", "A temple's price for lifting a curse", "As usual"),
        ),
    ),
    "battle": (
        _menu("encounter", "An encounter", "encounters", "None: the foes below"),
        _FOES,
        _menu("map", "Map", "maps", "None, or the encounter's", _MAP_HINT),
        _fold("A chest for a victory", _group("treasure", "Chest", *_HOARD)),
        _fold(
            "More",
            _menu("setup", "Set-up", "setups", "As usual"),
            _menu("breather", "Afterwards", "breathers", "A short rest, if the game has one"),
            _rows(
                "line_ups",
                "Foes for other parties",
                "a party's size",
                _number("heroes", "Heroes"),
                replace(_FOES, label="Foes", hint=""),
            ),
        ),
    ),
    "treasure": _HOARD,
    "dungeon": (
        _menu("map", "Map", "maps", "", _MAP_HINT),
        Field("lit", "It is all seen from the start", "flag"),
        _squares(Field("at", "Column, row", "square", blank="3,1")),
        _rows(
            "locks",
            "Locked doors",
            "a lock",
            Field("door", "Door", "numbers", menu="doors", blank="Choose…"),
            Field("text", "Players are told", "prose", blank="The door is locked."),
            replace(_CONDITIONS[0], label="It opens only if"),
            _CONDITIONS[1],
        ),
    ),
    "maze": (
        _menu("map", "Floor", "floors", "A new one for each party", _MAP_HINT),
        _number("depth", "Depth, 1 to 20", "The floor's, or 1"),
        _number("deepest", "New floors go on down to", "No deeper"),
        replace(_TO, name="up", label="The stairs up lead to", blank="Nowhere"),
        replace(_TO, name="down", label="The last stairs down lead to", blank="Nowhere"),
        _squares(
            Field("at", "Column, row", "square", blank="The stairs down"),
            _number("depth", "On floor", "The first"),
            hint=" One with “Every time” and “But not if” bars the way until that is so.",
        ),
        _fold(
            "Escape and wandering monsters",
            replace(_TO, name="city", label="Escape and defeat lead to", blank="The stairs up"),
            Field("wanderers", "Only these wander here", "ticks", menu="monsters"),
        ),
    ),
}
_SCRIPT_HINT = (
    "One line for each window. “Marta: Hello” is speech, and a new name joins the cast. "
    "Anything else is narration. Begin with “[if spared the thief]” or “[unless …]” "
    "for a line that depends on what has happened."
)
_BACKDROP = Field("backdrop", "Backdrop", "pictures", menu="backdrops")


def _ways(kind: str) -> Field:
    on = (_menu("on", "When", f"endings:{kind}", "However it ends"),)
    return _rows(
        "ways",
        "Choices and branches",
        "a choice or a branch",
        Field("label", "A choice to vote on", blank="None: it is simply taken"),
        *(on if KINDS[kind].model.ENDINGS else ()),
        _TO,
        _fold("Conditions, gains and costs", *_CONDITIONS, _RECAP, *_CHANGES),
        hint="These come before Next, which is taken however the step ends.",
    )


def of_step(kind: str, *, maps: bool) -> tuple[Field, ...]:
    """The lines for an ending are in `lines_won` and the like."""
    endings = KINDS[kind].model.ENDINGS
    after = [Field(f"lines_{each}", ENDINGS[each], "script") for each in endings]
    handout = (
        Field("title", "Its title"),
        Field("text", "Its words", "prose"),
        Field("picture", "Its picture", "pictures", menu="handouts", blank="None"),
    )
    opening = _panel(
        "What they see and hear",
        Field("title", "Title"),
        Field("lines", "Dialogue and narration", "script", _SCRIPT_HINT),
        _fold(
            "Backdrop", replace(_BACKDROP, blank="As before"), Field("night", "It is dark", "flag")
        ),
        _fold("A handout", _group("handout", "Handout", *handout)),
        _fold("On stage from the start", Field("cast", "Figures", "ticks", menu="cast")),
    )
    onward = _panel(
        "Where it leads",
        replace(_TO, name="next", label="Next", blank="Nowhere"),
        _menu("ending", "Or the adventure ends here", "ends", "No"),
        _ways(kind),
    )
    afterwards = _panel(
        "Afterwards",
        *([_fold("Lines for how it ends", *after)] if after else ()),
        *_CHANGES,
        _RECAP,
        Field("notes", "Your private notes", "prose"),
    )
    own = [each for each in _OWN[kind] if maps or each.name != "map"]
    return (opening, *([_panel(f"The {kind}", *own)] if own else ()), onward, afterwards)


_THING = (Field("id", "", "hidden"), Field("name", "Name"), Field("text", "Players read", "prose"))
ADVENTURE = (
    _panel(
        "The adventure",
        Field("name", "Name"),
        _number("level", "For heroes of level"),
        _menu("start", "It starts at", "old_steps", ""),
        Field("text", "What it is about", "prose", "Players may read this, so give nothing away."),
        _fold("Its first backdrop", replace(_BACKDROP, blank="The usual")),
    ),
    _panel(
        "What the party keeps",
        _rows("key_items", "Key items", "a key item", *_THING),
        _rows("quests", "Quests", "a quest", *_THING),
        hint="A step hands these out, under “The party gets”.",
    ),
)
PERSON = (
    _panel(
        "Who they are",
        Field("name", "Name"),
        Field("text", "What players know of them", "prose"),
        Field("offstage", "They are only heard, and never stand on the stage", "flag"),
        Field("shown", "Figure", "pictures", menu="figures"),
        _fold("A person's race", Field("body", "Race", "pictures", menu="bodies", blank="Human")),
        _fold(
            "A person's face, hair and colours",
            _group(
                "look",
                "Look",
                *(
                    _menu(part, plain_name(part), f"look:{part}", "Whatever suits")
                    for part in (*PERSONAL, "weapon", "shield")
                ),
            ),
        ),
        _fold(
            "A creature's colour and size",
            _menu("tint", "Colour", "tints", "As drawn"),
            _menu("shown_size", "Size", "sizes", "As usual"),
        ),
    ),
)
