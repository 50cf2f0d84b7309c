"""A replacement that a player holds is theirs, though the hero that it replaced was on offer."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def release(apps: Apps, _: object) -> None:
    party = apps.get_model("campaigns.Place")  # type: ignore[misc]
    held = party.objects.filter(
        lent=True, campaign__seats__user=F("hero__owner"), campaign__seats__is_gm=False
    )
    for place in held.select_related("hero"):
        if any(each.startswith("Replaces a fallen hero") for each in place.hero.waivers):
            place.lent = False
            place.save(update_fields=["lent"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_clean_names"), ("characters", "0003_editions")]

    operations = [migrations.RunPython(release, migrations.RunPython.noop)]
