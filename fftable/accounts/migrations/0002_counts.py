from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def spare_the_disk(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Every post is counted. A crash may lose the counts, so no post waits for the disk twice."""
    if editor.connection.vendor == "postgresql":
        editor.execute("ALTER TABLE accounts_count SET UNLOGGED")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Count",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("times", models.PositiveIntegerField()),
                ("ends", models.BigIntegerField()),
            ],
        ),
        migrations.RunPython(spare_the_disk, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="receipt",
            name="created",
            field=models.DateTimeField(auto_now_add=True, db_index=True),
        ),
    ]
