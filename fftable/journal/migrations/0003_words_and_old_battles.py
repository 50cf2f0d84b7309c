"""Makes stored entries searchable, and fills the bestiary from the battles that are stored."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from fftable.journal.bestiary import news
from fftable.journal.models import words_of
from rules import systems
from rules.core.actions import Viewer
from rules.core.activity import Snapshot
from rules.core.content.packs import NO_PACK, Pack
from rules.errors import Unreadable


def word_notes(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    notes = apps.get_model("journal", "Note").objects
    for key in list(notes.values_list("pk", flat=True)):
        note = notes.filter(pk=key)
        note.update(words=words_of(*note.values_list("title", "text").get()))


def steps_of(encounter: Any) -> Iterator[Any]:
    """Oldest first, less those that were undone. A finished battle has its first and last."""
    backs = dict(encounter.steps.order_by("pk").values_list("pk", "back"))
    keys = list(backs)
    if encounter.open:
        keys = keys[-1:]
        while keys and backs[keys[-1]]:
            keys.append(backs[keys[-1]])
    return (encounter.steps.get(pk=key) for key in sorted(keys))


def fill_bestiaries(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    sightings = apps.get_model("journal", "Sighting").objects
    encounters = apps.get_model("encounters", "Encounter").objects  # type: ignore[misc]
    for key in list(encounters.order_by("pk").values_list("pk", flat=True)):
        encounter = encounters.select_related("campaign", "edition").get(pk=key)
        pack = Pack(encounter.edition.text) if encounter.edition else NO_PACK
        battle, known = {"campaign": encounter.campaign, "battle": key, "seen": None}, list[Any]()
        # One battle that cannot be read must not keep the whole server from starting.
        with suppress(Unreadable):
            game = systems.game(encounter.campaign.system, pack)
            for step in steps_of(encounter):
                view = game.combat.read_battle(Snapshot(step.state)).view(Viewer())
                for each in list(news(view, known)):
                    known.append(sightings.create(after=step.back_id or 0, **battle, **each))


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0002_revisions_and_sightings"),
        ("encounters", "0007_leavers"),
    ]

    operations = [
        migrations.RunPython(word_notes, migrations.RunPython.noop),
        migrations.RunPython(fill_bestiaries, migrations.RunPython.noop),
    ]
