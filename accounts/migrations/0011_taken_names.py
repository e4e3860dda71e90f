from django.apps.registry import Apps
from django.db import migrations, models


def fill(apps: Apps, editor: object) -> None:
    for sanction in apps.get_model("accounts", "Sanction").objects.exclude(old_name=""):
        sanction.taken_names = list(filter(None, [sanction.old_display_name, sanction.old_name]))
        sanction.save(update_fields=["taken_names"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_name_keys")]

    operations = [
        migrations.AddField(
            "sanction", "taken_names", models.JSONField(blank=True, db_default=[], default=list)
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
