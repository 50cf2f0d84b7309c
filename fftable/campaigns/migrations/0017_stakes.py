from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0016_memory"),
    ]

    operations = [
        migrations.AddField(
            model_name="call",
            name="group",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="call",
            name="harm",
            field=models.CharField(blank=True, default="", max_length=40),
        ),
        migrations.AddField(
            model_name="call",
            name="others",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="call",
            name="reason",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="call",
            name="results",
            field=models.JSONField(default=dict),
        ),
    ]
