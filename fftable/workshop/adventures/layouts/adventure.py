"""The forms of the adventure itself, and of one of its cast."""

from dataclasses import replace

from fftable.workshop.adventures.fields import Field
from fftable.workshop.adventures.layouts.common import (
    BACKDROP,
    fold,
    group,
    menu,
    number,
    panel,
    rows,
)
from rules.art.looks import PERSONAL
from rules.homemade.wording import plain_name

_THING = (Field("id", "", "hidden"), Field("name", "Name"), Field("text", "Players read", "prose"))
ADVENTURE = (
    panel(
        "The adventure",
        Field("name", "Name"),
        number("level", "For heroes of level"),
        menu("start", "It starts at", "old_steps", ""),
        Field("text", "What it is about", "prose", "Players may read this, so give nothing away."),
        fold("Its first backdrop", replace(BACKDROP, blank="The usual")),
    ),
    panel(
        "What the party keeps",
        rows("key_items", "Key items", "a key item", *_THING),
        rows("quests", "Quests", "a quest", *_THING),
        hint="A step hands these out, under “The party gets”.",
    ),
)
PERSON = (
    panel(
        "Who they are",
        Field("name", "Name"),
        Field("text", "What players know of them", "prose"),
        Field("offstage", "They are only heard, and never stand on the stage", "flag"),
        Field("shown", "Figure", "pictures", menu="figures"),
        fold("A person's race", Field("body", "Race", "pictures", menu="bodies", blank="Human")),
        fold(
            "A person's face, hair and colours",
            group(
                "look",
                "Look",
                *(
                    menu(part, plain_name(part), f"look:{part}", "Whatever suits")
                    for part in (*PERSONAL, "weapon", "shield")
                ),
            ),
        ),
        fold(
            "A creature's colour and size",
            menu("tint", "Colour", "tints", "As drawn"),
            menu("shown_size", "Size", "sizes", "As usual"),
        ),
    ),
)
