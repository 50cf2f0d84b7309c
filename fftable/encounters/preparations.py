"""Encounters that a GM prepares and keeps."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, replace

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from fftable.campaigns.models import Campaign
from fftable.characters.models import Hero
from fftable.encounters import backdrops, suggestions
from fftable.encounters.models import MAX_NAME, PreparedEncounter
from fftable.web.offers import check_fields
from fftable.web.writes import Refused, accepted
from rules.art import UNKNOWN, Figure
from rules.art.gallery import USUAL_BACKDROP
from rules.core.actions import Choice, Command, Field, Refusal
from rules.core.combat.battle import MAX_COMBATANTS, Foes, why_no_room
from rules.core.combat.deployment import Deployment, MapCombat
from rules.core.content.entries import Encounter, Listing
from rules.core.words import as_prose, copy_name, listed
from rules.grid.files import map_document
from rules.simulation.matches import hero_id
from rules.simulation.runs import Match

MAX_PREPARED = 200
MAX_NOTES = 5000

_NAME = Field("name", "Name", "text", most=MAX_NAME)
_SECRETS = (Choice("hidden", "Hidden"), Choice("known", "Numbers shown"))


def saved(campaign: Campaign) -> QuerySet[PreparedEncounter]:
    return campaign.prepared_encounters.filter(saved=True)


def or_404(campaign: Campaign, code: str) -> PreparedEncounter:
    return get_object_or_404(campaign.prepared_encounters, code=code)


def try_out(
    campaign: Campaign, ready: Encounter | None, benched: Collection[str]
) -> PreparedEncounter:
    """An unsaved one, which is empty or starts from a ready encounter. Asking again reuses it."""
    values: dict[str, object] = {"name": "New encounter", "benched": list(benched), "setup": ""}
    if ready:
        foes = [asdict(each) for each in ready.foes]
        values |= {"name": ready.name[:MAX_NAME], "notes": ready.text, "foes": foes}
        values["map"] = map_document(ready.deployment.map) if ready.deployment else None
    key = ready.id if ready else ""
    return campaign.prepared_encounters.update_or_create(saved=False, ready=key, defaults=values)[0]


def copy(prepared: PreparedEncounter) -> PreparedEncounter:
    kept = {
        name: getattr(prepared, name)
        for name in ("notes", "foes", "ready", "setup", "backdrop", "benched", "map")
    }
    return added(
        PreparedEncounter(
            campaign=prepared.campaign, name=copy_name(prepared.name, MAX_NAME), **kept
        )
    )


def added(prepared: PreparedEncounter) -> PreparedEncounter:
    if saved(prepared.campaign).count() >= MAX_PREPARED:
        raise Refused(f"A campaign keeps {MAX_PREPARED} encounters. Delete one first.")
    prepared.saved = True
    prepared.save()
    return prepared


def absent_monsters(campaign: Campaign, foes: Iterable[Foes]) -> dict[str, str]:
    """What to call each that is switched off or deleted, by its id."""
    present = campaign.game.adventuring.monsters
    absent = [each.monster for each in foes if each.monster not in present]
    switched_off = campaign.creations.filter(table="monster", key__in=absent)
    return dict.fromkeys(absent, "Deleted monster") | {it.key: str(it) for it in switched_off}


def why_not_start(prepared: PreparedEncounter) -> Refusal | None:
    names = dict.fromkeys(absent_monsters(prepared.campaign, prepared.line_up).values())
    reason = f"The line-up has what is switched off or deleted: {listed(names)}."
    return Refusal(reason) if names else None


def backdrop_of(prepared: PreparedEncounter) -> str:
    ready = prepared.campaign.game.encounter(prepared.ready)
    return prepared.backdrop or (ready.backdrop if ready else USUAL_BACKDROP)


def figures_of(monsters: Iterable[Listing], foes: Iterable[Foes]) -> list[Figure]:
    """One for each kind of monster."""
    shown = {each.entry.id: each.entry.shown for each in monsters}
    return [shown.get(kind) or UNKNOWN for kind in dict.fromkeys(it.monster for it in foes)]


def has_maps(campaign: Campaign) -> bool:
    return isinstance(campaign.game.combat, MapCombat)


def require_maps(campaign: Campaign) -> None:
    if not has_maps(campaign):
        raise Refused(f"{campaign.game.NAME} is not played on a map.")


def fighters(prepared: PreparedEncounter, heroes: Sequence[Hero]) -> list[Hero]:
    return [it for it in heroes if it.code not in prepared.benched and not it.sheet.unready]


def match_of(prepared: PreparedEncounter, heroes: Sequence[Hero]) -> Match:
    campaign = prepared.campaign
    party = {
        hero_id(at): replace(each.character, house=campaign.house_rules)
        for at, each in enumerate(fighters(prepared, heroes), 1)
    }
    ready = campaign.game.encounter(prepared.ready)
    deployment = Deployment(on) if (on := prepared.battle_map) else None
    return Match(campaign.game, party, prepared.line_up, ready, prepared.setup, deployment)


def group_fields(prepared: PreparedEncounter, foes: Foes) -> tuple[Field, ...]:
    secrets = tuple(replace(each, ticked=getattr(foes, each.value)) for each in _SECRETS)
    places = _ticked(prepared.campaign.game.combat.STAGING.places, foes.place)
    return (
        Field("count", "How many", "number", most=MAX_COMBATANTS, value=str(foes.count)),
        *(
            [Field("place", "Where", "menu", places, least=0)]
            if places and not prepared.map
            else []
        ),
        Field("secrets", "Secrets", "pick", secrets, least=0, most=len(secrets)),
    )


def party_fields(prepared: PreparedEncounter, heroes: Sequence[Hero]) -> tuple[Field, ...]:
    choices = tuple(
        Choice(it.code, str(it), it.sheet.title, it.sheet.unready, it.code not in prepared.benched)
        for it in heroes
    )
    setups = _ticked(prepared.campaign.game.combat.STAGING.setups, prepared.setup)
    return (
        Field("heroes", "Who fights", "pick", choices, least=0, most=max(len(choices), 2)),
        *([Field("setup", "Set-up", "menu", setups, least=0)] if setups else []),
    )


def _ticked(choices: tuple[Choice, ...], value: str) -> tuple[Choice, ...]:
    return tuple(replace(each, ticked=each.value == value) for each in choices)


def change(
    prepared: PreparedEncounter, heroes: Sequence[Hero], command: Command, notes: str
) -> None:
    match command.action:
        case "describe":
            _describe(prepared, command, as_prose(notes))
        case "party":
            check_fields(party_fields(prepared, heroes), command)
            able = (each.code for each in heroes if not each.sheet.unready)
            prepared.benched = [code for code in able if code not in command.many("heroes")]
            prepared.setup = command.one("setup")
            suggestions.drop(prepared)
        case "backdrop":
            prepared.backdrop = backdrops.checked(prepared.campaign, command.one("backdrop"))
        case "add":
            prepared.line_up = _with_one_more(prepared, command.one("monster"))
        case "group" | "remove":
            prepared.line_up = _regrouped(prepared, command)
        case "take-suggestion":
            prepared.line_up = suggestions.taken(prepared)
        case "keep":
            pass
        case _:
            raise Refused("That cannot be done to an encounter.")
    accepted(why_no_room(0, prepared.line_up))
    if prepared.saved or command.action == "party":
        prepared.save(update_fields=["name", "notes", "benched", "setup", "backdrop", "foes"])
    else:
        added(prepared)


def _describe(prepared: PreparedEncounter, command: Command, notes: str) -> None:
    check_fields((_NAME,), command)
    if len(notes) > MAX_NOTES:
        raise Refused(f"Notes take {MAX_NOTES:,} characters, and these have {len(notes):,}.")
    prepared.name, prepared.notes = command.one("name"), notes


def _with_one_more(prepared: PreparedEncounter, monster: str) -> tuple[Foes, ...]:
    """It joins a plain group of its kind, so a second group can differ in its place or secrets."""
    if monster not in prepared.campaign.game.adventuring.monsters:
        raise Refused(f"There is no monster “{monster[:40]}”.")
    groups = list(prepared.line_up)
    for at, each in enumerate(groups):
        if each == Foes(monster, each.count, at=each.at):
            groups[at] = replace(each, count=each.count + 1)
            return tuple(groups)
    return (*groups, Foes(monster))


def group_key(at: int, foes: Foes) -> str:
    """With the monster in it, so that an old page cannot change the wrong group."""
    return f"{at}:{foes.monster}"


def _regrouped(prepared: PreparedEncounter, command: Command) -> tuple[Foes, ...]:
    groups = {group_key(at, each): each for at, each in enumerate(prepared.line_up)}
    if command.who not in groups:
        raise Refused("That group is no longer in the line-up.")
    if command.action == "remove":
        del groups[command.who]
    else:
        check_fields(group_fields(prepared, groups[command.who]), command)
        secrets = command.many("secrets")
        groups[command.who] = Foes(
            groups[command.who].monster,
            command.number("count"),
            hidden="hidden" in secrets,
            known="known" in secrets,
            place=command.one("place"),
            at=groups[command.who].at[: command.number("count")],
        )
    return tuple(groups.values())
