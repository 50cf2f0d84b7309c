import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_searchable_entries"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="created",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
    ]
