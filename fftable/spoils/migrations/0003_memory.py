import django.db.models.deletion
from django.db import migrations, models

import fftable.web.codes


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0016_memory"),
        ("spoils", "0002_purses"),
    ]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(default=fftable.web.codes.new_code, max_length=12)),
                ("label", models.TextField()),
                ("secret", models.BooleanField(default=False)),
                ("record", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
