import datetime

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def wake_open_matches(apps: Apps, schema_editor: object) -> None:
    """The runner looks only at matches that have a due time."""
    matches = apps.get_model("matches", "Match").objects
    matches.filter(status__in=["waiting", "playing"]).update(due_at=django.utils.timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="clock",
            field=models.CharField(
                choices=[("no_rush", "No rush"), ("standard", "Standard"), ("fast", "Fast")],
                default="no_rush",
                max_length=16,
                verbose_name="clock",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="due_at",
            field=models.DateTimeField(blank=True, db_index=True, null=True, verbose_name="due"),
        ),
        migrations.AddField(
            model_name="match",
            name="paired",
            field=models.BooleanField(default=False, verbose_name="paired"),
        ),
        migrations.AddField(
            model_name="match",
            name="ready_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="ready"),
        ),
        migrations.AddField(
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
                ],
                max_length=16,
                verbose_name="called off because",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="rematch_of",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rematches",
                to="matches.match",
                verbose_name="rematch of",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="away_since",
            field=models.DateTimeField(blank=True, null=True, verbose_name="away since"),
        ),
        migrations.AddField(
            model_name="seat",
            name="bank",
            field=models.DurationField(default=datetime.timedelta, verbose_name="time in the bank"),
        ),
        migrations.AddField(
            model_name="seat",
            name="bot",
            field=models.CharField(
                blank=True,
                choices=[("random", "Easy"), ("greedy", "Medium")],
                max_length=16,
                verbose_name="bot",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="connected",
            field=models.BooleanField(default=True, verbose_name="connected"),
        ),
        migrations.AddField(
            model_name="seat",
            name="earlier_wins",
            field=models.PositiveIntegerField(default=0, verbose_name="wins before this rematch"),
        ),
        migrations.AddField(
            model_name="seat",
            name="guest",
            field=models.CharField(blank=True, max_length=20, verbose_name="guest"),
        ),
        migrations.AddField(
            model_name="seat",
            name="invited",
            field=models.BooleanField(default=False, verbose_name="yet to accept"),
        ),
        migrations.AddField(
            model_name="seat",
            name="missed_turns",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="turns missed in a row"),
        ),
        migrations.AddField(
            model_name="seat",
            name="seen_at",
            field=models.DateTimeField(
                auto_now_add=True,
                default=django.utils.timezone.now,
                verbose_name="last at the table",
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="seat",
            name="walked_out_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="walked out"),
        ),
        migrations.AlterField(
            model_name="match",
            name="status",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting for players"),
                    ("playing", "In play"),
                    ("finished", "Finished"),
                    ("cancelled", "Cancelled"),
                    ("aborted", "Aborted"),
                ],
                default="waiting",
                max_length=16,
                verbose_name="status",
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
                ],
                default="player",
                max_length=8,
                verbose_name="acted by",
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="user",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="seats",
                to=settings.AUTH_USER_MODEL,
                verbose_name="player",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("bot", ""), ("guest", ""), ("user__isnull", False)),
                    models.Q(models.Q(("bot", ""), _negated=True), ("guest", ""), ("user", None)),
                    models.Q(models.Q(("guest", ""), _negated=True), ("bot", ""), ("user", None)),
                    _connector="OR",
                ),
                name="seat_has_one_holder",
            ),
        ),
        migrations.RunPython(wake_open_matches, migrations.RunPython.noop),
    ]
