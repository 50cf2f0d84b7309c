from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_no_rejoined_flag")]

    operations = [
        migrations.AlterModelTable("Receipt", "web_receipt"),
        migrations.AlterModelTable("Count", "web_count"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("Receipt"), migrations.DeleteModel("Count")]
        ),
    ]
