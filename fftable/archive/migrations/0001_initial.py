import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import fftable.web.codes


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0007_entry_time"),
        ("characters", "0003_editions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="BinnedCampaign",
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
                ("name", models.CharField(max_length=80)),
                ("deleted", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("values", models.JSONField(default=dict)),
                ("places", models.JSONField(default=list)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="BinnedHero",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("house", models.JSONField(default=dict)),
                (
                    "code",
                    models.CharField(
                        default=fftable.web.codes.new_code, max_length=12, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("deleted", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("values", models.JSONField(default=dict)),
                ("lent", models.BooleanField(default=False)),
                ("ally", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="characters.edition",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="BinnedPlan",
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
                ("name", models.CharField(max_length=80)),
                ("deleted", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("values", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="FormerSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_gm", models.BooleanField()),
                ("is_second", models.BooleanField()),
                ("rejoin", models.CharField(blank=True, max_length=32)),
                ("rejoin_until", models.DateTimeField(null=True)),
                ("ties", models.JSONField(default=dict)),
                (
                    "binned",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="archive.binnedcampaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Vacancy",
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
                ("name", models.CharField(max_length=80)),
                ("heroes", models.JSONField(default=dict)),
                ("ties", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vacancies",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "claimant",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="claim",
                        to="campaigns.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
