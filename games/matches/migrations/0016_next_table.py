from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0015_whose_guests"),
    ]

    operations = [
        # The score is now counted from the matches themselves.
        migrations.RemoveField(model_name="seat", name="earlier_wins"),
        migrations.AddField(
            model_name="match",
            name="amendments",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="held",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
