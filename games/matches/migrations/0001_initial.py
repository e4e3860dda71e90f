import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.matches.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.matches.models.new_code,
                        max_length=10,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                ("options", models.JSONField(verbose_name="options")),
                ("seat_count", models.PositiveSmallIntegerField(verbose_name="seats")),
                (
                    "visibility",
                    models.CharField(
                        choices=[("private", "Private"), ("public", "Public")],
                        max_length=16,
                        verbose_name="visibility",
                    ),
                ),
                ("commitment", models.CharField(max_length=64, verbose_name="dice commitment")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for players"),
                            ("playing", "In play"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0, verbose_name="revision")),
                ("seq", models.PositiveIntegerField(default=0, verbose_name="log entries")),
                (
                    "turn",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("red", "Red"),
                            ("green", "Green"),
                            ("yellow", "Yellow"),
                            ("blue", "Blue"),
                        ],
                        max_length=8,
                        verbose_name="turn",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                ("started_at", models.DateTimeField(blank=True, null=True, verbose_name="started")),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="host",
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="DiceSecret",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="matches.match",
                    ),
                ),
                ("seed", models.CharField(max_length=64)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "color",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("red", "Red"),
                            ("green", "Green"),
                            ("yellow", "Yellow"),
                            ("blue", "Blue"),
                        ],
                        max_length=8,
                        verbose_name="color",
                    ),
                ),
                (
                    "place",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="place"),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
            },
        ),
        migrations.CreateModel(
            name="MatchEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField(verbose_name="number")),
                (
                    "kind",
                    models.CharField(
                        choices=[("roll", "Roll"), ("move", "Move"), ("resign", "Resignation")],
                        max_length=8,
                        verbose_name="kind",
                    ),
                ),
                (
                    "die",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="die"),
                ),
                (
                    "pawn",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="pawn (0 to 3)"
                    ),
                ),
                (
                    "player_seed",
                    models.CharField(blank=True, max_length=32, verbose_name="player seed"),
                ),
                (
                    "actor",
                    models.CharField(
                        choices=[("player", "Player")],
                        default="player",
                        max_length=8,
                        verbose_name="acted by",
                    ),
                ),
                ("at", models.DateTimeField(verbose_name="time")),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="matches.match",
                        verbose_name="match",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.seat",
                        verbose_name="seat",
                    ),
                ),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "log entries",
            },
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "-ended_at"], name="match_history"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "user"), name="one_seat_per_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("color", ""), _negated=True),
                fields=("match", "color"),
                name="one_seat_per_color",
            ),
        ),
        migrations.AddConstraint(
            model_name="matchevent",
            constraint=models.UniqueConstraint(fields=("match", "seq"), name="one_entry_per_seq"),
        ),
        migrations.AddConstraint(
            model_name="matchevent",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("die__isnull", False), ("kind", "roll"), ("pawn", None)),
                    models.Q(("die", None), ("kind", "move"), ("pawn__isnull", False)),
                    models.Q(("die", None), ("kind", "resign"), ("pawn", None)),
                    _connector="OR",
                ),
                name="entry_fits_its_kind",
            ),
        ),
    ]
