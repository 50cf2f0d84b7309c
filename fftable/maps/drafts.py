"""Saving what the editor does, and undoing it. Call these with the campaign locked."""

import json
from dataclasses import asdict, replace
from typing import Any, TypeAlias

from django.db.models import QuerySet
from django.http import Http404

from fftable.campaigns import log
from fftable.campaigns.models import Campaign
from fftable.encounters import preparations
from fftable.encounters.models import PreparedEncounter, read_foes
from fftable.encounters.placing import Draft
from fftable.maps import library
from fftable.maps.models import Edit, StoredMap
from fftable.storage.trimming import keep_newest
from fftable.web.writes import Notice, Refused
from rules.core.words import listed
from rules.grid.files import map_document, read_map
from rules.grid.maps import Map

Subject: TypeAlias = StoredMap | PreparedEncounter

# In a whole campaign.
MAX_EDITS = 200


def subject_or_404(campaign: Campaign, code: str) -> Subject:
    mapped = campaign.prepared_encounters.filter(map__isnull=False)
    if (
        found := library.saved(campaign).filter(code=code).first()
        or mapped.filter(code=code).first()
    ):
        return found
    raise Http404


def draft_of(subject: Subject) -> Draft:
    if isinstance(subject, StoredMap):
        return Draft(subject.battle_map, (), {})
    return Draft(read_map(subject.map), subject.line_up, subject.campaign.game.adventuring.monsters)


def edits(subject: Subject) -> QuerySet[Edit]:
    return subject.campaign.map_edits.filter(subject=subject.code)


def _parts(draft: Draft) -> dict[str, Any]:
    foes = json.loads(json.dumps([asdict(each) for each in draft.foes]))
    return {"picture": None} | map_document(draft.map) | {"foes": foes}


def _store(subject: Subject, draft: Draft) -> None:
    """It is read again, so that nothing is stored that a file could not hold."""
    subject.battle_map = read_map(map_document(draft.map))
    if isinstance(subject, PreparedEncounter):
        subject.line_up = draft.foes
        if not subject.saved:
            preparations.added(subject)
    subject.save()
    log.wake(subject.campaign, players=[])


def change(subject: Subject, old: Draft, new: Draft) -> Notice | None:
    new, lifted = new.settled()
    before, after = _parts(old), _parts(new)
    if not (changed := [name for name in after if after[name] != before[name]]):
        return None
    _store(subject, new)
    edits(subject).filter(undone=True).delete()
    steps = subject.campaign.map_edits
    steps.create(
        subject=subject.code,
        before={name: before[name] for name in changed},
        after={name: after[name] for name in changed},
    )
    keep_newest(steps.all(), MAX_EDITS)
    names = listed(dict.fromkeys(each.monster.name for each in lifted))
    return Notice(f"No room is left for {names}. Place it again, or undo.") if lifted else None


def undo(subject: Subject, *, again: bool) -> None:
    """With `again` it is Redo. A line-up that has since been changed elsewhere is left alone."""
    steps = edits(subject).filter(undone=again)
    if not (step := steps.first() if again else steps.last()):
        raise Refused(f"There is nothing to {'redo' if again else 'undo'}.")
    draft = draft_of(subject)
    now = _parts(draft)
    left, reached = (step.before, step.after) if again else (step.after, step.before)
    parts = now | {name: it for name, it in reached.items() if left[name] == now[name]}
    _store(subject, replace(draft, map=read_map(parts), foes=read_foes(parts["foes"])).settled()[0])
    step.undone = not again
    step.save(update_fields=["undone"])


def put_under(prepared: PreparedEncounter, new: Map) -> None:
    """The encounter takes a copy of the map. Undo brings back one that it had before."""
    new.require_ground()
    foes = tuple(replace(each, at=(), place="") for each in prepared.line_up)
    draft = Draft(new, foes, prepared.campaign.game.adventuring.monsters)
    if prepared.map:
        change(prepared, draft_of(prepared), draft)
    else:
        edits(prepared).delete()
        _store(prepared, draft)


def take_away(prepared: PreparedEncounter, old: Map) -> Notice | None:
    """What was drawn is kept among the campaign's maps."""
    prepared.battle_map = None
    prepared.line_up = tuple(replace(each, at=()) for each in prepared.line_up)
    prepared.save()
    log.wake(prepared.campaign, players=[])
    if not library.not_held(prepared.campaign, [old]):
        return None
    return Notice(f"It is kept among your maps, as {library.add(prepared.campaign, old)}.")
