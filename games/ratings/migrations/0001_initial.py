import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.ratings.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0003_stakes_and_settling"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Totals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("settled", models.PositiveBigIntegerField(default=0)),
                ("faces", models.JSONField(default=games.ratings.models.no_rolls)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mu", models.FloatField(verbose_name="rating")),
                ("sigma", models.FloatField(verbose_name="uncertainty")),
                ("matches", models.PositiveIntegerField(verbose_name="matches")),
                ("wins", models.PositiveIntegerField(verbose_name="wins")),
                ("played_at", models.DateTimeField(verbose_name="last played")),
                (
                    "pool",
                    models.CharField(
                        choices=[("1v1", "1v1"), ("multi", "3–4 players")],
                        max_length=8,
                        verbose_name="pool",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "rating",
                "verbose_name_plural": "ratings",
                "indexes": [
                    models.Index(fields=["pool", "mu", "id", "played_at", "user"], name="ranking")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "pool"), name="one_rating_per_pool")
                ],
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                ("mu", models.FloatField(verbose_name="rating")),
                ("sigma", models.FloatField(verbose_name="uncertainty")),
                ("matches", models.PositiveIntegerField(verbose_name="matches")),
                ("wins", models.PositiveIntegerField(verbose_name="wins")),
                ("played_at", models.DateTimeField(verbose_name="last played")),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="matches.seat",
                        verbose_name="seat",
                    ),
                ),
                (
                    "pool",
                    models.CharField(
                        choices=[("1v1", "1v1"), ("multi", "3–4 players")],
                        max_length=8,
                        verbose_name="pool",
                    ),
                ),
                ("mu_before", models.FloatField(verbose_name="rating before")),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "rating change",
                "verbose_name_plural": "rating changes",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "pool", "matches"), name="changes_form_a_chain"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="WinCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("period", models.CharField(max_length=8)),
                ("wins", models.PositiveIntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["period", "wins", "id", "user"], name="most_wins")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "period"), name="one_count_per_period")
                ],
            },
        ),
    ]
