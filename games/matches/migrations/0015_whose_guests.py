from django.apps.registry import Apps
from django.db import migrations
from django.db.models import OuterRef, Subquery


def give_guests_to_hosts(apps: Apps, editor: object) -> None:
    """Until now, only a host could have a guest."""
    hosts = apps.get_model("matches", "Match").objects.filter(pk=OuterRef("match")).values("host")
    apps.get_model("matches", "Seat").objects.exclude(guest="").update(guest_of=Subquery(hosts))


class Migration(migrations.Migration):
    dependencies = [("matches", "0014_among_friends")]

    operations = [migrations.RunPython(give_guests_to_hosts, migrations.RunPython.noop)]
