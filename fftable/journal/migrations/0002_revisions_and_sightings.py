import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import fftable.web.codes


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0011_plain_letters"),
        ("journal", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="note",
            name="binned",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="note",
            name="words",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=fftable.web.codes.new_code, max_length=12, unique=True
                    ),
                ),
                ("title", models.CharField(max_length=120)),
                ("text", models.TextField(blank=True)),
                ("shared", models.BooleanField()),
                ("editor", models.CharField(max_length=80)),
                ("edited", models.DateTimeField()),
                ("replaced", models.DateTimeField()),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="journal.note",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("met", models.PositiveIntegerField(default=0)),
                ("beaten", models.PositiveIntegerField(default=0)),
                ("numbers", models.JSONField(null=True)),
                ("seen", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("battle", models.BigIntegerField(default=0)),
                ("after", models.BigIntegerField(default=0)),
                ("who", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sightings",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [models.Index(fields=["campaign", "battle"], name="battle_sightings")],
            },
        ),
    ]
