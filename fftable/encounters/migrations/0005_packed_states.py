from django.apps.registry import Apps
from django.db import migrations, models

import fftable.storage.fields


def pack(apps: Apps, _: object) -> None:
    steps = apps.get_model("encounters", "Step").objects  # type: ignore[misc]
    for key in list(steps.values_list("pk", flat=True)):
        step = steps.filter(pk=key)
        step.update(state=step.values_list("plain_state", flat=True).get())


class Migration(migrations.Migration):
    dependencies = [("encounters", "0004_plans")]

    operations = [
        migrations.RenameField("step", "state", "plain_state"),
        migrations.AlterField("step", "plain_state", models.TextField(default="")),
        migrations.AddField(
            "step", "state", fftable.storage.fields.PackedText(default=""), preserve_default=False
        ),
        migrations.RunPython(pack, migrations.RunPython.noop),
    ]
