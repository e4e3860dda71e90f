from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_stakes_and_settling"),
    ]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("withdrawn", "Called off by a player"),
                    ("declined", "Declined"),
                    ("expired", "Never filled"),
                    ("no_show", "A player did not turn up"),
                    ("abandoned", "Everyone stayed away"),
                    ("moderated", "Stopped by a moderator"),
                ],
                max_length=16,
                verbose_name="called off because",
            ),
        ),
        migrations.AlterField(
            model_name="matchevent",
            name="actor",
            field=models.CharField(
                choices=[
                    ("player", "Player"),
                    ("auto", "Forced move or auto-roll"),
                    ("bot", "Bot or stand-in"),
                    ("clock", "Clock"),
                    ("staff", "Moderator"),
                ],
                default="player",
                max_length=8,
                verbose_name="acted by",
            ),
        ),
    ]
