from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("notices", "0003_looks")]

    operations = [migrations.RenameModel("Push", "Alert")]
