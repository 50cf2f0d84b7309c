"""Every stored name shows something, and no two members of a table have the same."""

from django.apps.registry import Apps
from django.db import migrations

from rules.core.words import UNNAMED, as_line, distinct_name, name_key


def clean(apps: Apps, _: object) -> None:
    for label in ("accounts.User", "characters.Hero", "campaigns.Campaign"):
        rows = apps.get_model(label).objects
        for key, name in list(rows.exclude(name="").values_list("pk", "name")):
            if (plain := as_line(name) or UNNAMED) != name:
                rows.filter(pk=key).update(name=plain)


def number(apps: Apps, _: object) -> None:
    """Whoever came to the server first keeps the name."""
    users = apps.get_model("accounts.User").objects
    for key, name in list(users.order_by("pk").values_list("pk", "name")):
        mates = users.filter(seats__campaign__seats__user=key).exclude(pk=key)  # type: ignore[misc]
        names = dict(mates.values_list("pk", "name"))
        if any(other < key and name_key(it) == name_key(name) for other, it in names.items()):
            users.filter(pk=key).update(name=distinct_name(name, names.values(), 40))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0008_seat_requests")]

    operations = [
        migrations.RunPython(clean, migrations.RunPython.noop),
        migrations.RunPython(number, migrations.RunPython.noop),
    ]
