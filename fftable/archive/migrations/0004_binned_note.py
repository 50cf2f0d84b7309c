import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import fftable.web.codes


class Migration(migrations.Migration):
    dependencies = [
        ("archive", "0003_binned_creation"),
        ("campaigns", "0011_plain_letters"),
        ("journal", "0002_revisions_and_sightings"),
    ]

    operations = [
        migrations.CreateModel(
            name="BinnedNote",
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
                ("by_author", models.BooleanField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "note",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="journal.note",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
