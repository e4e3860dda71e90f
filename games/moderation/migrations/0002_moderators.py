from django.apps.registry import Apps
from django.db import migrations

# By app and model. Permissions to view are all that the group has, besides `moderate`.
VIEWED = {
    "accounts": ["user"],
    "chat": ["message"],
    "matches": ["match", "matchevent", "seat"],
    "moderation": ["act", "report"],
    "ratings": ["ratingchange"],
}


def create_group(apps: Apps, editor: object) -> None:
    """Django makes permissions only after migrating, and will keep those that are made here."""
    group, _ = apps.get_model("auth", "Group").objects.get_or_create(name="Moderators")
    wanted = [(app, one, f"view_{one}", f"Can view {one}") for app in VIEWED for one in VIEWED[app]]
    wanted.append(("moderation", "report", "moderate", "Can judge reports and sanction players"))
    for app, model, codename, name in wanted:
        kinds = apps.get_model("contenttypes", "ContentType").objects
        kind, _ = kinds.get_or_create(app_label=app, model=model)
        permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
            content_type=kind, codename=codename, defaults={"name": name}
        )
        group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("moderation", "0001_initial"),
    ]

    operations = [migrations.RunPython(create_group, migrations.RunPython.noop)]
