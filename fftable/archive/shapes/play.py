"""What is under way: the clock, checks, a battle and an adventure."""

from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
)

from fftable.archive.shapes.content import Content
from fftable.archive.shapes.fields import Code, Id, Long, Many, Shape, Short, Words, spelt
from fftable.campaigns.models import MAX_HARM, MAX_PARTY, MAX_REASON, Call
from fftable.campaigns.stakes import MAX_SKILLS
from rules.art.gallery import USUAL_BACKDROP
from rules.core.character.lenient import Count, Name, Several, Whole
from rules.core.character.stored import JsonObject
from rules.core.checks import Outcome
from rules.core.combat.battle import MAX_COMBATANTS
from rules.core.words import as_line

MAX_RUN_BLOCKS = 2000
MAX_UNDO_STEPS = 50


class Ended(Shape):
    rest: Name
    at: Count


class Clock(Shape):
    now: Count
    resting: Name = ""
    rest_ends: Count = 0
    last_ended: Several[Ended] = ()


class Check(Shape):
    title: Annotated[str, Field(max_length=400)]
    stat: Id
    kind: Name = ""
    number: Annotated[Whole, Field(ge=-9999, le=9999)] | None = None
    shown: Annotated[Call.Secrecy, BeforeValidator(spelt)]
    waiting: Several[Code]
    rival: Code | None = None
    rival_stat: Id = ""
    reason: Annotated[str, Field(max_length=MAX_REASON), AfterValidator(as_line)] = ""
    others: Annotated[Many[Id], Field(max_length=MAX_SKILLS)] = []
    group: bool = False
    harm: Annotated[str, Field(max_length=MAX_HARM), AfterValidator(as_line)] = ""
    results: Annotated[dict[Code, Outcome], Field(max_length=MAX_PARTY)] = {}


class Step(Shape):
    """`state` is the text that the game stores, which has a version of its own."""

    state: str
    summary: Words = ""
    public_summary: Words = ""
    leavers: Annotated[dict[Code, Short], Field(max_length=MAX_COMBATANTS)] = {}


class Block(Shape):
    """JSON text that states share, such as a stat block. They refer to it by its `digest`."""

    digest: Short
    text: str


class Battle(Shape):
    """Each of `steps` is a `Step`. The last is the present, and undo goes back through the rest.

    `opening` is the battle's first state, if that is not among them. Each of `blocks` is a `Block`.
    """

    notes: Words = ""
    backdrop: Name = USUAL_BACKDROP
    house_rules: JsonObject = {}
    content: Content = []
    autoplay: Literal["off", "on", "paused"] = "off"
    opening: Step | None = None
    steps: Long
    blocks: Long


class RunStep(Shape):
    """`memo` has what the step changed in the party, for Undo."""

    state: str
    summary: Words = ""
    public_summary: Words = ""
    memo: JsonObject = {}


class Run(Shape):
    """An adventure under way, or an improvised step. `adventure` is its own copy, as JSON text.

    It has `content` if it began with other home-made entries than the campaign has, and
    `blocks` for a maze's floors, charts and notes.
    """

    kind: Literal["adventure", "step"]
    adventure: str
    blocks: Annotated[Many[Block], Field(max_length=MAX_RUN_BLOCKS)] = []
    content: Content = []
    steps: Annotated[Many[RunStep], Field(min_length=1, max_length=MAX_UNDO_STEPS + 1)]
