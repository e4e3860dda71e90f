from django.apps.registry import Apps
from django.db import migrations, models


def fill(apps: Apps, editor: object) -> None:
    acts = apps.get_model("moderation", "Act").objects
    for act in acts.filter(user__isnull=False, user__closed_at=None).select_related(
        "user", "message"
    ):
        user = act.user
        assert user
        act.user_name = f"{user.display_name} @{user.username}".removeprefix(" @")
        if act.message:
            act.quoted = act.message.text or act.message.get_phrase_display()
        act.save(update_fields=["user_name", "quoted"])


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_display_names"),
        ("moderation", "0008_notices_friends_and_clubs"),
    ]

    operations = [
        migrations.AddField(
            "act", "user_name", models.TextField(blank=True, db_default="", default="")
        ),
        migrations.AddField(
            "act", "quoted", models.TextField(blank=True, db_default="", default="")
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
