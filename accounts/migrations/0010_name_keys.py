from django.apps.registry import Apps
from django.db import migrations, models

from accounts import names


def fill(apps: Apps, editor: object) -> None:
    users = apps.get_model("accounts", "User").objects
    named = list(users.exclude(display_name="").only("display_name"))
    for user in named:
        user.name_key = names.key(user.display_name)
    users.bulk_update(named, ["name_key"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_language")]

    operations = [
        migrations.RemoveIndex(model_name="user", name="users_by_display_name"),
        migrations.AddField(
            model_name="user",
            name="name_key",
            field=models.TextField(db_default="", default="", editable=False),
        ),
        migrations.AddIndex(
            model_name="user", index=models.Index(fields=["name_key"], name="users_by_name_key")
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
