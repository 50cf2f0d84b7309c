"""Ways to arrange fields, and the fields that several forms have."""

from dataclasses import replace

from fftable.workshop.adventures.fields import Field


def panel(label: str, *parts: Field, hint: str = "") -> Field:
    return Field("", label, "panel", hint, parts=parts)


def fold(label: str, *parts: Field) -> Field:
    return Field("", label, "fold", parts=parts)


def group(name: str, label: str, *parts: Field) -> Field:
    return Field(name, label, "group", parts=parts)


def rows(name: str, label: str, one: str, *parts: Field, hint: str = "") -> Field:
    return Field(name, label, "rows", hint, blank=one, parts=parts)


def menu(name: str, label: str, options: str, blank: str, hint: str = "") -> Field:
    return Field(name, label, "menu", hint, options, blank)


def number(name: str, label: str, blank: str = "", hint: str = "") -> Field:
    return Field(name, label, "number", hint, blank=blank)


HP = "5, 1d6+1 or 25%"
CONDITIONS = (
    Field("needs", "Only if", "ticks", menu="marks"),
    Field("unless", "But not if", "ticks", menu="marks"),
)
MONEY, ITEMS = number("money", "Money"), Field("items", "Items", "items")
KEY_ITEMS = Field("key_items", "Key items", "ticks", menu="key_items", makes="A new key item")
_GAIN = (
    MONEY,
    number("xp", "XP each"),
    Field("hp", "Hit points each", blank=HP),
    number("level", "Raise them to level"),
    ITEMS,
    KEY_ITEMS,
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
LOSS = (
    MONEY,
    Field("hp", "Hit points each", blank=HP),
    ITEMS,
    replace(KEY_ITEMS, makes=""),
    Field("quests", "Quests that fail", "ticks", menu="quests"),
    Field("flags", "Forget", "ticks", menu="flags"),
)
CHANGES = (
    fold("The party gets", group("gives", "Gets", *_GAIN)),
    fold("The party loses", group("takes", "Loses", *LOSS)),
)
RECAP = Field("recap", "For the recap", "prose", blank="The party followed the thief upriver.")
TO = Field("to", "Leads to", "step", menu="steps", blank="Choose…", makes="The new step's title")
BACKDROP = Field("backdrop", "Backdrop", "pictures", menu="backdrops")
