"""Takes over the tables of battles and their steps, and adds kinds and blocks."""

from django.db import migrations, models

from fftable.storage.fields import PackedText


def key() -> tuple[str, models.BigAutoField]:
    field = models.BigAutoField
    return "id", field(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


ACTIVITY = migrations.CreateModel(
    "Activity",
    [
        key(),
        ("house", models.JSONField(default=dict)),
        ("open", models.BooleanField(default=True)),
        ("notes", models.TextField(blank=True)),
        ("campaign", models.ForeignKey("campaigns.campaign", models.CASCADE, "activities")),
        ("edition", models.ForeignKey("characters.edition", models.PROTECT, "+", null=True)),
    ],
)
STEP = migrations.CreateModel(
    "Step",
    [
        key(),
        ("state", PackedText()),
        ("summary", models.TextField(blank=True)),
        ("public_summary", models.TextField(blank=True)),
        ("memo", models.JSONField(default=dict)),
        (
            "activity",
            models.ForeignKey("activities.activity", models.CASCADE, "steps", db_index=False),
        ),
        ("back", models.ForeignKey("activities.step", models.CASCADE, "+", null=True)),
    ],
)
BLOCK = migrations.CreateModel(
    "Block",
    [
        key(),
        ("digest", models.CharField(max_length=32)),
        ("text", PackedText()),
        (
            "activity",
            models.ForeignKey("activities.activity", models.CASCADE, "blocks", db_index=False),
        ),
    ],
    {"constraints": [models.UniqueConstraint(fields=("activity", "digest"), name="one_block")]},
)


class Migration(migrations.Migration):
    dependencies = [("encounters", "0010_hand_over_steps")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[ACTIVITY, STEP]),
        migrations.AddField(
            "activity",
            "kind",
            models.CharField(max_length=20, default="battle"),
            preserve_default=False,
        ),
        migrations.AddConstraint(
            "activity",
            models.UniqueConstraint(
                condition=models.Q(open=True),
                fields=("campaign", "kind"),
                name="one_open_of_a_kind",
            ),
        ),
        migrations.AddIndex("step", models.Index(fields=["activity", "-id"], name="newest_steps")),
        BLOCK,
    ]
