from django.db import migrations, models


class Migration(migrations.Migration):
    """Apart from the one before, since PostgreSQL alters no table with row checks pending."""

    dependencies = [("encounters", "0005_packed_states")]

    operations = [
        migrations.RemoveField("step", "plain_state"),
        migrations.AlterField(
            "step",
            "encounter",
            models.ForeignKey(
                "encounters.encounter", models.CASCADE, related_name="steps", db_index=False
            ),
        ),
        migrations.AddIndex("step", models.Index(fields=["encounter", "-id"], name="newest_steps")),
    ]
