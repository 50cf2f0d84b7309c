"""A hero's healing items and spells, used on the party between battles."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.core.actions import Action, Choice, Command, Field, Refusal
from rules.core.character.belongings import Remedy
from rules.core.character.sheet import Sheet
from rules.core.character.stored import Character
from rules.core.game import Game
from rules.core.words import counted, listed
from rules.dice import Dice, Wanted, under

KEY = "heal"


class Treatment(NamedTuple):
    """The giver and those who were helped, by their ids, and what to tell the table."""

    heroes: dict[str, Character]
    news: str


def health(sheet: Sheet) -> str:
    gauge = sheet.gauges[0]
    return f"{gauge.label} {gauge.value}/{gauge.most} {gauge.note}".strip()


def offers(
    game: Game, giver: Character, party: tuple[Choice, ...], draft: Command | None = None
) -> Iterator[Action]:
    """The labels of `party` are the heroes' names."""
    remedies = () if game.inventory.belongings(giver).fallen else game.play.remedies(giver)
    if choices := tuple(Choice(it.key, it.name, it.note) for it in remedies):
        which = Field("remedy", "With", "pick", choices, unknown="There is none of that left.")
        whom = Field("patients", "On", "pick", party, most=len(party))
        dice = _wanted(remedies, party, draft)
        yield Action(KEY, "Heal a companion", fields=(which, whom), button="Use it", dice=dice)


def _roll_name(remedy: Remedy, patient: str) -> str:
    return f"{remedy.name} for {patient}"


def _wanted(
    remedies: Sequence[Remedy], party: Sequence[Choice], draft: Command | None
) -> tuple[Wanted, ...]:
    """For what is ticked, or for everything until something is."""
    keys, codes = (draft.many(name) if draft else () for name in ("remedy", "patients"))
    return tuple(
        each
        for remedy in remedies
        for patient in party
        if (remedy.key in keys or not keys) and (patient.value in codes or not codes)
        for each in under(_roll_name(remedy, patient.label), remedy.dice)
    )


def treat(
    game: Game, party: Mapping[str, Character], command: Command, dice: Dice
) -> Treatment | Refusal:
    """For a well-filled form of the `offers`. Nothing is spent unless it helps somebody."""
    giver, codes = party[command.who], command.many("patients")
    remedy = next(it for it in game.play.remedies(giver) if it.key == command.one("remedy"))
    if len(codes) > remedy.most:
        return Refusal(f"{remedy.name} is for {counted(remedy.most, 'companion')}.")
    changed, helped = {command.who: remedy.spent}, []
    for code in codes:
        patient = changed.get(code, party[code])
        own = dice.named(_roll_name(remedy, patient.called))
        after = game.play.treated(patient, giver, remedy.key, own)
        if game.tidy(after) == game.tidy(patient):
            own.uncounted()
            continue
        changed[code] = after
        helped.append(f"{after.called} ({health(game.sheet(after))})")
    if not helped:
        return Refusal(f"{remedy.name} would do nothing for them now.")
    return Treatment(changed, f"{giver.called} uses {remedy.name} on {listed(helped)}.")
