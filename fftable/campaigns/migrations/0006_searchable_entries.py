from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from fftable.campaigns.wording import parted
from rules.core.log import read_lines


def word_entries(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    entries, last = apps.get_model("campaigns", "Entry").objects, 0
    while batch := list(entries.filter(pk__gt=last).order_by("pk")[:200]):
        for entry in batch:
            names = f"{entry.speaker} {entry.whispered_to}"
            entry.words, entry.secret_words = parted(read_lines(entry.events), names)
        entries.bulk_update(batch, ["words", "secret_words"])
        last = batch[-1].pk
    # A GM's secret rolls are not theirs to read once they step down.
    entries.filter(confidant__is_gm=True, whispered_to="").update(confidant=None)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_sessions_and_display")]

    operations = [migrations.RunPython(word_entries, migrations.RunPython.noop)]
