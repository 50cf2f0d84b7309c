from django.db import migrations, models


class Migration(migrations.Migration):
    """Takes over two tables from accounts."""

    dependencies = [("accounts", "0004_receipts_to_web")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    "Receipt",
                    [
                        ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                        ("created", models.DateTimeField(auto_now_add=True, db_index=True)),
                    ],
                ),
                migrations.CreateModel(
                    "Count",
                    [
                        ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                        ("times", models.PositiveIntegerField()),
                        ("ends", models.BigIntegerField()),
                    ],
                ),
            ]
        )
    ]
