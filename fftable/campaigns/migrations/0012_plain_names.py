from django.db import migrations


class Migration(migrations.Migration):
    # After every migration that knows these models by their old names.
    dependencies = [
        ("archive", "0005_deleted_creations"),
        ("campaigns", "0011_plain_letters"),
        ("encounters", "0008_unsaved_plans"),
        ("journal", "0003_words_and_old_battles"),
        ("spoils", "0002_purses"),
        ("workshop", "0001_initial"),
    ]

    operations = [
        migrations.RenameModel("Seat", "Membership"),
        migrations.RenameModel("Place", "PartyMember"),
    ]
