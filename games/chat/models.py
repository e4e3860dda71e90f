from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.engine.sides import TEAMS
from games.matches.models import Match

MAX_CHARACTERS = 200


class Room(models.TextChoices):
    PLAYERS = "players", _("Players")
    SPECTATORS = "spectators", _("Spectators")
    # A room of its own, so that nothing said in the other two ever gains a reader.
    TABLE = "table", _("Players and spectators")
    RED_YELLOW = "red_yellow", _("Red and yellow, as partners")
    GREEN_BLUE = "green_blue", _("Green and blue, as partners")


TEAM_ROOMS = {team: Room("_".join(team)) for team in TEAMS}


class Phrase(models.TextChoices):
    """Stored by key, so that each reader gets their own language. None is meant to gloat."""

    HELLO = "hello", _("Hello!")
    LUCK = "luck", _("Good luck!")
    NICE = "nice", _("Nice move!")
    OUCH = "ouch", _("Ouch!")
    SORRY = "sorry", _("Sorry!")
    MOMENT = "moment", _("One moment")
    THANKS = "thanks", _("Thanks!")
    GOOD_GAME = "good_game", _("Good game!")


class Reaction(models.TextChoices):
    """Phrases that are shown as a face, and pop from the sender's seat."""

    LAUGH = "laugh", _("Ha ha!")
    SHOCK = "shock", _("Oh no!")
    CRY = "cry", _("So sad!")
    CLAP = "clap", _("Well played!")
    FIRE = "fire", _("On fire!")
    HOPE = "hope", _("Please!")

    @property
    def face(self) -> str:
        return _FACES[self]


_FACES = dict(zip(Reaction, "😂😱😭👏🔥🙏", strict=True))
SAYINGS = [*Phrase.choices, *Reaction.choices]


class Message(models.Model):
    match = models.ForeignKey(Match, models.PROTECT, related_name="+", verbose_name=_("match"))
    room = models.CharField(_("room"), max_length=16, choices=Room)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("author")
    )
    phrase = models.CharField(_("phrase"), max_length=16, choices=SAYINGS, blank=True)
    text = models.CharField(_("text"), max_length=MAX_CHARACTERS, blank=True)
    at = models.DateTimeField(_("time"))
    hidden = models.BooleanField(_("hidden"), default=False)

    class Meta:
        verbose_name = _("message")
        verbose_name_plural = _("messages")
        constraints = [
            models.CheckConstraint(condition=Q(phrase="") ^ Q(text=""), name="a_phrase_or_a_text")
        ]

    def __str__(self) -> str:
        return self.text or self.reaction or self.get_phrase_display()

    @property
    def reaction(self) -> str:
        return Reaction(self.phrase).face if self.phrase in Reaction.values else ""


class TextChoice(models.Model):
    """A user's choice for or against typed messages at one table."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    wanted = models.BooleanField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_text_choice")]

    def __str__(self) -> str:
        return f"Choice of {self.user} at {self.match}"


class Listener(models.Model):
    """A spectator who has been let into a table's shared room, and is named there from then on."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="listeners", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_listener_each")]

    def __str__(self) -> str:
        return f"{self.user} at {self.match}"
