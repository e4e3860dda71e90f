from typing import Any

from django.db import migrations

OPTIONS = "capture_bonus home_bonus blockades safe_starts shared_stars pawns_out pawns_to_win"
PRESETS = {
    "official": (True, False, True, False, False, 0, 4),
    "traditional": (False, False, True, False, False, 0, 4),
    "quick": (True, False, True, False, False, 2, 1),
    "relaxed": (True, True, False, True, True, 0, 4),
}


def spell_out(apps: Any, schema_editor: Any) -> None:
    """The options that were stored with no `base` counted only if the preset was "custom"."""
    users = apps.get_model("accounts", "User").objects
    for pk, choices in list(users.exclude(last_choices={}).values_list("pk", "last_choices")):
        table = choices.get("table", {})
        if "base" not in table and table.get("preset") in PRESETS:
            table.update(zip(OPTIONS.split(), PRESETS[table["preset"]], strict=True))
            users.filter(pk=pk).update(last_choices=choices)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0013_words_taken_from_clubs")]

    operations = [migrations.RunPython(spell_out, migrations.RunPython.noop)]
