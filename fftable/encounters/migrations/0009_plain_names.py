from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0012_plain_names"), ("encounters", "0008_unsaved_plans")]

    operations = [migrations.RenameModel("Plan", "PreparedEncounter")]
