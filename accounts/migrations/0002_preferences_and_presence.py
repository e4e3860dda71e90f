from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="auto_roll",
            field=models.BooleanField(default=False, verbose_name="auto-roll"),
        ),
        migrations.AddField(
            model_name="user",
            name="last_choices",
            field=models.JSONField(blank=True, default=dict, verbose_name="last choices, by form"),
        ),
        migrations.AddField(
            model_name="user",
            name="seen_at",
            field=models.DateTimeField(
                blank=True, db_index=True, null=True, verbose_name="last online"
            ),
        ),
    ]
