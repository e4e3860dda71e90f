from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.models import F

OFFICIAL = {
    "capture_bonus": True,
    "home_bonus": False,
    "blockades": True,
    "safe_starts": False,
    "shared_stars": False,
    "pawns_out": 0,
    "pawns_to_win": 4,
}
PRESETS: dict[str, dict[str, int]] = {
    "official": {},
    "traditional": {"capture_bonus": False},
    "quick": {"pawns_out": 2, "pawns_to_win": 1},
    "relaxed": {"home_bonus": True, "blockades": False, "safe_starts": True, "shared_stars": True},
}


def name_presets_and_await_settling(apps: Apps, editor: object) -> None:
    matches = apps.get_model("matches", "Match").objects
    for pk, options in list(matches.values_list("pk", "options")):
        for name, preset in PRESETS.items():
            if OFFICIAL | options == OFFICIAL | preset:
                matches.filter(pk=pk).update(preset=name)
    matches.filter(status__in=["finished", "aborted"]).update(due_at=F("ended_at"))


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0002_bots_guests_and_clocks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="match",
            name="match_history",
        ),
        migrations.AddField(
            model_name="match",
            name="preset",
            field=models.CharField(
                choices=[
                    ("official", "Official"),
                    ("relaxed", "Relaxed"),
                    ("quick", "Quick"),
                    ("traditional", "Traditional"),
                    ("custom", "Custom"),
                ],
                default="custom",
                max_length=16,
                verbose_name="rules",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="settled_as",
            field=models.PositiveBigIntegerField(
                blank=True, null=True, unique=True, verbose_name="settled as number"
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="stakes",
            field=models.CharField(
                choices=[
                    ("rated", "Rated"),
                    ("casual", "Casual"),
                    ("capped", "Casual (daily limit)"),
                ],
                default="casual",
                max_length=16,
                verbose_name="stakes",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="voided_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="voided"),
        ),
        migrations.AddField(
            model_name="seat",
            name="captures",
            field=models.PositiveIntegerField(default=0, verbose_name="captures"),
        ),
        migrations.AddField(
            model_name="seat",
            name="pawns_lost",
            field=models.PositiveIntegerField(default=0, verbose_name="pawns lost"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["ended_at", "id", "status", "visibility", "preset", "seat_count"],
                name="match_history",
            ),
        ),
        migrations.RunPython(name_presets_and_await_settling, migrations.RunPython.noop),
    ]
