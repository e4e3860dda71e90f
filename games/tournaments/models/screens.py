"""The secret addresses of big screens."""

from secrets import token_hex

from django.db import models
from django.urls import reverse

from games.clubs.models import Club
from games.matches.models import CODE_LENGTH


def new_screen_key() -> str:
    return token_hex(8)


class Screen(models.Model):
    """A lasting address for a television. It is a club's, or that of a series of tournaments."""

    key = models.CharField(max_length=16, unique=True, default=new_screen_key)
    club = models.OneToOneField(Club, models.CASCADE, null=True, blank=True, related_name="+")
    series = models.CharField(max_length=CODE_LENGTH, unique=True, null=True, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Screen of {self.club or self.series}"

    def get_absolute_url(self) -> str:
        return reverse("screen", args=[self.key])
