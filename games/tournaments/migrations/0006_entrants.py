from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_single_weeks_and_replays"),
        ("moderation", "0005_earlier_tournament_cases"),  # it reads the old names
    ]

    operations = [
        migrations.RemoveConstraint("entry", "one_entry_per_player"),
        migrations.RemoveConstraint("slot", "one_slot_per_player"),
        migrations.RenameModel("Entry", "Entrant"),
        migrations.RenameField("slot", "entry", "entrant"),
        migrations.AlterField(
            "entrant",
            "tournament",
            models.ForeignKey("tournaments.tournament", models.CASCADE, related_name="entrants"),
        ),
        migrations.AddConstraint(
            "entrant",
            models.UniqueConstraint(fields=["tournament", "user"], name="one_entrant_per_player"),
        ),
        migrations.AddConstraint(
            "slot",
            models.UniqueConstraint(fields=["fixture", "entrant"], name="one_slot_per_player"),
        ),
    ]
