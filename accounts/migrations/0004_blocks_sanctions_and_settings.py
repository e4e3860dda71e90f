import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.models.site


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_inactive_users"),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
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
                        default=accounts.models.site.new_invitation_code,
                        editable=False,
                        max_length=12,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                (
                    "note",
                    models.CharField(blank=True, max_length=100, verbose_name="who it is for"),
                ),
                (
                    "uses_left",
                    models.PositiveSmallIntegerField(default=1, verbose_name="sign-ups left"),
                ),
                (
                    "expires_at",
                    models.DateTimeField(
                        default=accounts.models.site.in_a_week, verbose_name="expires"
                    ),
                ),
            ],
            options={
                "verbose_name": "invitation",
                "verbose_name_plural": "invitations",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "notice",
                    models.CharField(
                        blank=True,
                        help_text="Shown on every page, and at once on those that are open. Clear it to end it.",
                        max_length=200,
                        verbose_name="notice",
                    ),
                ),
                (
                    "sign_up",
                    models.CharField(
                        choices=[
                            ("open", "Open to anyone"),
                            ("invitation", "By invitation"),
                            ("closed", "Closed"),
                        ],
                        default="open",
                        max_length=16,
                        verbose_name="sign-up",
                    ),
                ),
            ],
            options={
                "verbose_name": "notice and sign-up",
                "verbose_name_plural": "notice and sign-up",
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="user",
            name="closed_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="closed"),
        ),
        migrations.AddField(
            model_name="user",
            name="news",
            field=models.CharField(
                blank=True,
                choices=[
                    ("warn", "A moderator has warned you"),
                    ("mute", "A moderator has muted you"),
                    ("suspend", "A moderator has suspended you"),
                    ("ban", "A moderator has banned you"),
                    ("rename", "A moderator has changed your name"),
                    ("lifted", "A moderator has lifted a sanction"),
                    ("upheld", "Your appeal has an answer"),
                    ("report", "Your report has been dealt with"),
                ],
                db_default="",
                max_length=8,
                verbose_name="unread news",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "That name is taken. Please choose another."},
                help_text="Up to 20 letters, digits, _ or -. Other players see it.",
                max_length=20,
                unique=True,
                validators=[
                    django.core.validators.RegexValidator(
                        "\\A[A-Za-z0-9_-]+\\Z",
                        "A name can have only the letters A to Z, digits, _ and -.",
                    ),
                    django.core.validators.RegexValidator(
                        "(?i)\\Aclosed-\\d+\\Z",
                        "Names like that are for closed accounts.",
                        inverse_match=True,
                    ),
                ],
                verbose_name="name",
            ),
        ),
        migrations.CreateModel(
            name="Sanction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("warn", "Warning"),
                            ("mute", "Mute"),
                            ("suspend", "Suspension"),
                            ("ban", "Ban"),
                            ("rename", "Change of name"),
                        ],
                        db_index=True,
                        max_length=8,
                    ),
                ),
                ("reason", models.TextField()),
                ("imposed_at", models.DateTimeField()),
                ("until", models.DateTimeField(blank=True, null=True)),
                ("old_name", models.CharField(blank=True, max_length=20)),
                ("appeal", models.TextField(blank=True)),
                ("appealed_at", models.DateTimeField(blank=True, null=True)),
                ("answer", models.TextField(blank=True)),
                ("lifted_at", models.DateTimeField(blank=True, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sanctions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "blocker",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("blocker", "blocked"), name="one_block_per_pair"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("blocker", models.F("blocked")), _negated=True),
                        name="no_block_of_oneself",
                    ),
                ],
            },
        ),
    ]
