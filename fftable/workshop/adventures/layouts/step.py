"""The form of a step, around the fields of its kind."""

from dataclasses import replace

from fftable.workshop.adventures.fields import Field
from fftable.workshop.adventures.kinds import ENDINGS, KINDS
from fftable.workshop.adventures.layouts.by_kind import OWN
from fftable.workshop.adventures.layouts.common import (
    BACKDROP,
    CHANGES,
    CONDITIONS,
    RECAP,
    TO,
    fold,
    group,
    menu,
    panel,
    rows,
)

_SCRIPT_HINT = (
    "One line for each window. “Marta: Hello” is speech, and a new name joins the cast. "
    "Anything else is narration. Begin with “[if spared the thief]” or “[unless …]” "
    "for a line that depends on what has happened."
)


def _ways(kind: str) -> Field:
    on = (menu("on", "When", f"endings:{kind}", "However it ends"),)
    return rows(
        "ways",
        "Choices and branches",
        "a choice or a branch",
        Field("label", "A choice to vote on", blank="None: it is simply taken"),
        *(on if KINDS[kind].model.ENDINGS else ()),
        TO,
        fold("Conditions, gains and costs", *CONDITIONS, RECAP, *CHANGES),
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
    opening = panel(
        "What they see and hear",
        Field("title", "Title"),
        Field("lines", "Dialogue and narration", "script", _SCRIPT_HINT),
        fold(
            "Backdrop", replace(BACKDROP, blank="As before"), Field("night", "It is dark", "flag")
        ),
        fold("A handout", group("handout", "Handout", *handout)),
        fold("On stage from the start", Field("cast", "Figures", "ticks", menu="cast")),
    )
    onward = panel(
        "Where it leads",
        replace(TO, name="next", label="Next", blank="Nowhere"),
        menu("ending", "Or the adventure ends here", "ends", "No"),
        _ways(kind),
    )
    afterwards = panel(
        "Afterwards",
        *([fold("Lines for how it ends", *after)] if after else ()),
        *CHANGES,
        RECAP,
        Field("notes", "Your private notes", "prose"),
    )
    own = [each for each in OWN[kind] if maps or each.name != "map"]
    return (opening, *([panel(f"The {kind}", *own)] if own else ()), onward, afterwards)
