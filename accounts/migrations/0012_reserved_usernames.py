import django.core.validators
from django.db import migrations, models

import accounts.models.users


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_taken_names"),
    ]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "That name is taken. Please choose another."},
                help_text="Up to 20 letters, digits, _ or -. Other players see it.",
                max_length=20,
                unique=True,
                validators=[
                    django.core.validators.RegexValidator(
                        "\\A[A-Za-z0-9_-]+\\Z",
                        "A username can have only the letters A to Z, digits, _ and -.",
                    ),
                    django.core.validators.RegexValidator(
                        "(?i)\\Aclosed-\\d+\\Z",
                        "Usernames like that are for closed accounts.",
                        inverse_match=True,
                    ),
                    accounts.models.users.validate_unreserved,
                ],
                verbose_name="username",
            ),
        ),
    ]
