from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_counts"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="user",
            name="rejoined",
        ),
    ]
