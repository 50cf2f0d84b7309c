"""Note the choices of earlier levels, where a finished hero's Undo still holds them."""

from itertools import pairwise
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

_NO_PART_OF_A_BUILD = ("equipment", "purse", "story", "personality", "appearance", "beliefs")


def recover(apps: Apps, _: object) -> None:
    heroes: Any = apps.get_model("characters", "Hero").objects
    for hero in heroes.exclude(began_at=None).iterator():
        states = [*hero.earlier, [hero.name, hero.level, hero.choices]]
        past = {
            str(level): {
                "build": {k: it for k, it in choices.items() if k not in _NO_PART_OF_A_BUILD}
            }
            for (_, level, choices), (_, then, _) in pairwise(states)
            if hero.began_at <= level < min(then, hero.level)
        }
        if past:
            heroes.filter(pk=hero.pk).update(past=past)


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_consent_and_past_levels")]

    operations = [migrations.RunPython(recover, migrations.RunPython.noop)]
