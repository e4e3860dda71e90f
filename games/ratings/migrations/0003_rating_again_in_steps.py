from django.apps.registry import Apps
from django.db import migrations, models


def number_the_changes(apps: Apps, schema_editor: object) -> None:
    seat = apps.get_model("matches", "Seat").objects.filter(pk=models.OuterRef("seat"))
    number = models.Subquery(seat.values("match__settled_as"))
    apps.get_model("ratings", "RatingChange").objects.update(settled_as=number)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_stakes_and_settling"),
        ("ratings", "0002_teams_and_house_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="totals",
            name="stale_from",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="totals",
            name="revision",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="settled_as",
            field=models.PositiveBigIntegerField(default=0, verbose_name="settled as number"),
            preserve_default=False,
        ),
        migrations.RunPython(number_the_changes, migrations.RunPython.noop),
        migrations.RemoveConstraint(model_name="ratingchange", name="changes_form_a_chain"),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(
                fields=("user", "pool", "settled_as"), name="changes_in_order"
            ),
        ),
    ]
