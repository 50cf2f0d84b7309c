"""What release 0.1 stored can be searched, and its battles are in the bestiary."""

import json

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from fftable.activities import store
from fftable.activities.models import Step
from fftable.campaigns import log, search
from fftable.journal.bestiary import beasts
from rules.core.combat.storage import whole
from rules.core.log import LogLine

BEFORE = [("journal", "0001_initial"), ("campaigns", "0010_own_replacements")]


@pytest.mark.django_db(transaction=True)
def test_stored_entries_lines_and_battles_are_found_after_the_upgrade(table):
    table.campaign.notes.create(title="Éowyn", text="Ærø", shared=True)
    log.write(table.campaign, [LogLine("Søren waves.", public=True)])
    table.campaign.entries.update(words="søren waves.")
    table.prepare(seen={"goblin": 2}, hidden={"mandragora": 1})
    table.set("goblin-1", "hp", 0)
    table.end_battle()
    table.prepare(seen={"goblin": 1}, hidden={"bomb": 1, "mandragora": 1})
    table.do(table.gm, "set:reveal", "hidden-1")
    table.do(table.gm, "set:remove", "bomb-1")
    table.do(table.gm, "set:reveal", "hidden-2")
    table.undo()

    # Before the upgrade, each state held its stat blocks itself.
    for step in Step.objects.all():
        Step.objects.filter(pk=step.pk).update(state=json.dumps(whole(store.snapshot(step))))
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    MigrationExecutor(connection).migrate(BEFORE)
    MigrationExecutor(connection).migrate(latest)

    found = [(it.name, it.met, it.beaten) for it in beasts(table.campaign.sightings.all())]
    assert found == [("Goblin", 3, 1), ("Bomb", 1, 0)]
    assert "Éowyn" in table.ann.get(f"{table.url}journal/", q="eowyn aero")
    assert search.found(table.seat_of(table.ann), "soren").count() == 1
