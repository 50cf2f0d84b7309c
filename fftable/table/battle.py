"""The battle's part of the session page. Templates get the viewer's view, never the state."""

from dataclasses import dataclass

from fftable.campaigns import allies
from fftable.campaigns.access import TableAccess
from fftable.encounters import aftermath, fighters, running
from fftable.web.offers import Offer, offered
from rules.core.actions import ANY_TIME, ONWARD, Action, Choice, Command, Field
from rules.core.combat.battle import Battle, Row


@dataclass(frozen=True, slots=True)
class Turn:
    """What a combatant can do now, for whoever controls it."""

    row: Row
    groups: list[tuple[str, list[Offer]]]
    onward: list[Offer]


def scene(access: TableAccess, opened: str, draft: Command | None) -> dict[str, object] | None:
    step = running.on_table(access)
    if not step:
        return None
    battle, viewer = step.battle(access.campaign), access.viewer
    view = step.view(access.campaign, viewer)

    def offers(who: str) -> list[Offer]:
        return offered(battle.actions(who, viewer, draft), who, draft)

    turns = [_turn(row, offers(row.id)) for row in view.choosing(opened)]
    whole = offers("")
    return {
        "view": allies.marked(view.focused(opened), access.places),
        "seen": running.revision(access, step),
        # The battle cannot end while a hidden monster waits, so it is not left under a long turn.
        "turns": sorted(turns, key=lambda each: (not each.row.hidden, not each.row.acting)),
        "yours": not viewer.gm and bool(view.able),
        "contested": len({row.hero for row in view.rows if not row.down}) > 1,
        "opened": opened,
        "tools": [it for it in offers(opened) if it.action.group == ANY_TIME] if opened else [],
        "onward": [each for each in whole if each.action.group == ONWARD],
        "direction": [each for each in whole if each.action.group != ONWARD],
        "latecomers": offered(latecomers(access, battle), "", draft)
        if viewer.gm and not view.over
        else [],
        "undo": (step.summary or "The last step.") if viewer.gm and step.back_id else "",
        "no_undo": fighters.why_not_return(access, step, step.leavers) if viewer.gm else "",
        "notes": step.encounter.notes if viewer.gm else "",
        **(aftermath.shown(access, step, draft) if view.over else {}),
    }


def _turn(row: Row, offers: list[Offer]) -> Turn:
    groups: dict[str, list[Offer]] = {}
    for each in offers:
        groups.setdefault(each.action.group, []).append(each)
    groups.pop(ANY_TIME, None)
    onward = groups.pop(ONWARD, [])
    return Turn(row, list(groups.items()), onward)


def latecomers(access: TableAccess, battle: Battle) -> list[Action]:
    waiting = (each.hero for each in access.places if each.hero.code not in battle.heroes)
    choices = tuple(Choice(hero.code, str(hero), closed=hero.sheet.unready) for hero in waiting)
    field = Field("heroes", "Who", "pick", choices, most=len(choices))
    return (
        [Action("bring-in", "Bring in a hero", fields=(field,), button="Bring in")]
        if choices
        else []
    )
