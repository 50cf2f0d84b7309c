"""What the GM does by hand with quests, the cast and key items."""

from collections.abc import Iterator, Sequence

from fftable.campaigns import faces, log
from fftable.campaigns.models import MAX_NAME, Campaign
from fftable.memory import keeping
from fftable.memory.models import MAX_LINE, Fact, Kept, KeyItem, Person, Quest
from fftable.web.codes import new_code
from fftable.web.writes import Refused
from rules.core.actions import Action, Choice, Command, Field, menu

_TRADES = ("villager", "innkeeper", "merchant", "elder", "guard", "noble", "sailor", "traveller")
_ENDS = {"done": "Done", "failed": "Failed"}


def _words(about: str, row: Kept | None = None) -> tuple[Field, Field]:
    return (
        Field("name", "Name", "text", most=MAX_NAME, value=row.name if row else ""),
        Field("about", about, "text", least=0, most=MAX_LINE, value=row.text if row else ""),
    )


def adding() -> dict[str, Action]:
    """By the shelf that each adds to."""
    trade = menu("dress", "Dressed as", {each: each.capitalize() for each in _TRADES})
    met = Field("met", "Met", "pick", (Choice("yes", "The party meets them now"),), least=0)
    person = (*_words("What everyone knows of them"), trade, met)
    return {
        "quests": Action("add-quest", "Give a quest", fields=_words("What is asked")),
        "people": Action("add-person", "Add someone", fields=person, button="Add to the cast"),
        "key_items": Action("add-item", "Give a key item", fields=_words("What it is")),
    }


def quick(row: Kept) -> Iterator[Action]:
    """What one tap does to it."""
    if isinstance(row, Quest):
        states = _ENDS if row.state == Quest.State.OPEN else {"open": "Reopen"}
        yield from (Action(f"quests:{state}", name) for state, name in states.items())
    elif isinstance(row, Person):
        yield from [] if row.met else [Action("people:meet", "Meet")]
    else:
        yield Action("key_items:give-up", "Give up")


def editing(row: Kept) -> Sequence[Action]:
    """A person has a page of their own for the rest."""
    if isinstance(row, Person):
        hide = [Action("people:hide", "Mark as not met")] if row.met else []
        return [*hide, Action("people:delete", "Delete")]
    shelf = "quests" if isinstance(row, Quest) else "key_items"
    edit = Action(f"{shelf}:edit", "Edit", fields=_words("Description", row), button="Save")
    return [edit, Action(f"{shelf}:delete", "Delete")]


def add(campaign: Campaign, command: Command) -> None:
    key, name, text = new_code(), command.one("name"), command.one("about")
    if command.action == "add-quest":
        keeping.set_quest(campaign, key, Quest.State.OPEN, name, text)
    elif command.action == "add-item":
        keeping.gain(campaign, key, name, text)
    else:
        figure = faces.stranger(name, command.one("dress")).figure
        person = keeping.cast(campaign, key, name, figure, text)
        if command.one("met"):
            keeping.introduce(person)


def row_for(campaign: Campaign, command: Command) -> Quest | Person | KeyItem:
    shelf = command.action.partition(":")[0]
    if shelf not in adding():
        raise Refused("That cannot be done here.")
    row: Quest | Person | KeyItem | None = getattr(campaign, shelf).filter(key=command.who).first()
    if not row:
        raise Refused("That has been deleted.")
    return row


def _facts_about(row: Quest | Person | KeyItem) -> list[str]:
    if isinstance(row, Quest):
        return Quest.State.values
    return [Fact.Kind.MET if isinstance(row, Person) else Fact.Kind.GAINED]


def rename(row: Quest | Person | KeyItem, name: str, text: str) -> None:
    """The next recap follows."""
    row.campaign.facts.filter(kind__in=_facts_about(row), words=row.name).update(words=name)
    row.name, row.text = name, text
    row.save()
    wake_for(row)


def wake_for(row: Quest | Person | KeyItem) -> None:
    log.wake(row.campaign, [] if isinstance(row, Person) and not row.met else None)


def perform(row: Quest | Person | KeyItem, command: Command) -> None:
    campaign, verb = row.campaign, command.action.partition(":")[2]
    if verb == "edit":
        rename(row, command.one("name"), command.one("about"))
    elif verb in ("delete", "hide"):
        wake_for(row)
        campaign.facts.filter(kind__in=_facts_about(row), words=row.name).delete()
        if verb == "delete":
            row.delete()
        else:
            campaign.people.filter(pk=row.pk).update(met=False)
    elif isinstance(row, Person):
        keeping.introduce(row)
    elif isinstance(row, Quest):
        keeping.set_quest(campaign, row.key, verb)
    else:
        keeping.give_up(campaign, row.key)
