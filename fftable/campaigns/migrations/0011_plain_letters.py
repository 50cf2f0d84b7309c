"""Lets a search for “soren” find the stored lines that have “Søren”."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Value
from django.db.models.functions import Replace

from rules.core.searching import PLAIN_LETTERS


def fold_letters(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("campaigns", "Entry").objects
    for field in ("words", "secret_words"):
        for letter, plain in PLAIN_LETTERS.items():
            folded = Replace(field, Value(letter), Value(plain))
            entries.filter(**{f"{field}__contains": letter}).update(**{field: folded})


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0010_own_replacements")]

    operations = [migrations.RunPython(fold_letters, migrations.RunPython.noop)]
