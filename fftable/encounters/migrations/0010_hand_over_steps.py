"""Gives the tables of battles and their steps to the app `activities`, rows and all."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0009_plain_names"),
        # It reads the stored battles under their old names.
        ("journal", "0003_words_and_old_battles"),
    ]

    operations = [
        migrations.RemoveConstraint("encounter", "one_open_encounter"),
        migrations.RemoveIndex("step", "newest_steps"),
        migrations.RenameField("step", "encounter", "activity"),
        migrations.RenameField("step", "leavers", "memo"),
        migrations.AlterModelTable("encounter", "activities_activity"),
        migrations.AlterModelTable("step", "activities_step"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("Step"), migrations.DeleteModel("Encounter")]
        ),
    ]
