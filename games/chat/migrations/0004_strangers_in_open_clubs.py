from django.apps.registry import Apps
from django.db import migrations


def mark(apps: Apps, schema_editor: object) -> None:
    """Being a tournament's no longer makes a club's match one among strangers."""
    open_clubs = apps.get_model("clubs", "Club").objects.filter(is_open=True)
    matches = apps.get_model("matches", "Match").objects.exclude(tournament_code="")
    matches.filter(club_id__in=open_clubs.values("pk")).update(by_name=True)


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0003_avatars_and_reactions"),
        ("clubs", "0001_initial"),
        ("matches", "0012_plainer_labels"),
    ]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
