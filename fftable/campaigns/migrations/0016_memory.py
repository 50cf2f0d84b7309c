from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0015_organiser"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="general_store",
            field=models.BooleanField(default=True),
        ),
        # It is open in the campaigns that exist, and closed in new ones.
        migrations.AlterField(
            model_name="campaign", name="general_store", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="campaign",
            name="previously",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="entry",
            name="face",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
    ]
