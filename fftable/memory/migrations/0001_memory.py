import django.db.models.deletion
from django.db import migrations, models

import fftable.web.codes


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0016_memory"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("scene", "Scene"),
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("quit", "Quit"),
                            ("down", "Down"),
                            ("dead", "Dead"),
                            ("met", "Met"),
                            ("open", "Open"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("gained", "Gained"),
                            ("given", "Given"),
                            ("item", "Item"),
                            ("coin", "Coin"),
                            ("level", "Level"),
                        ],
                        max_length=10,
                    ),
                ),
                ("words", models.TextField()),
                ("number", models.BigIntegerField(default=0)),
                ("change", models.CharField(blank=True, default="", max_length=12)),
                ("edited", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="facts",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Recap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("edited", models.TextField(blank=True, default="")),
                ("last", models.TextField(blank=True, default="")),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KeyItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=fftable.web.codes.new_code, max_length=120)),
                ("name", models.TextField()),
                ("text", models.TextField(blank=True, default="")),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="key_items",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="one_keyitem")
                ],
            },
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=fftable.web.codes.new_code, max_length=120)),
                ("name", models.TextField()),
                ("text", models.TextField(blank=True, default="")),
                ("face", models.CharField(max_length=200)),
                ("notes", models.TextField(blank=True, default="")),
                ("met", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="people",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="one_person")
                ],
            },
        ),
        migrations.CreateModel(
            name="Quest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=fftable.web.codes.new_code, max_length=120)),
                ("name", models.TextField()),
                ("text", models.TextField(blank=True, default="")),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("done", "Done"), ("failed", "Failed")],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quests",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="one_quest")
                ],
            },
        ),
    ]
