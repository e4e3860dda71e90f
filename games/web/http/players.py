"""Picking a player by a name. Where several have it, their faces are shown: nothing is guessed."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.friends import circles
from games.matches.errors import RefusedError
from games.people import sight

FACES_SHOWN = 12
_USERNAME = re.compile(r"(?:/players/|@)([\w-]+)", re.IGNORECASE)


class NamesakesError(RefusedError):
    def __init__(self, question: str, namesakes: Sequence[User]) -> None:
        super().__init__(question)
        self.namesakes = namesakes


class PlayerField(forms.CharField):
    """A user whom the viewer may see, by either name in any letter case.

    A username after an @, or a link to a profile, means that one alone. Buttons send the first.
    """

    widget = forms.TextInput({"autocapitalize": "none", "spellcheck": "false"})
    default_error_messages = {
        "required": _("Type the name of a player."),
        "unknown": _("No player is called “%(name)s”. Check the spelling, or send a link."),
    }
    viewer: sight.Viewer = AnonymousUser()
    namesakes: Sequence[User] = ()  # to choose from, once it has been cleaned

    def clean(self, value: Any) -> User | None:
        typed = super().clean(value)
        if not (name := bare_name(typed)):
            self.validate(name)
            return None
        look_up = User.objects.named if _USERNAME.search(typed) else User.objects.meant_by
        found = sight.seen_by(self.viewer, filter(self.admits, look_up(name).order_by("pk")))
        if len(found) == 1:
            return found[0]
        shown = {"name": names.isolate(Truncator(name).chars(40))}
        if not found:
            raise forms.ValidationError(self.error_messages["unknown"], params=shown)
        self.namesakes = self.likeliest(found)[:FACES_SHOWN]
        several = gettext("Several players are called “%(name)s”. Which one do you mean?")
        if len(found) > FACES_SHOWN:
            several += " " + gettext("If they are not here, type @ and their username.")
        raise forms.ValidationError(several, params=shown)

    def admits(self, user: User) -> bool:
        return user.is_active

    def likeliest(self, found: list[User]) -> list[User]:
        """Friends and opponents first, and without the viewer."""
        if (viewer_id := self.viewer.pk) is None:
            return found
        circle = circles.of([viewer_id])[viewer_id]
        near = {*circle.friends, *circle.opponents}
        return sorted((one for one in found if one.pk != viewer_id), key=lambda u: u not in near)


def bare_name(text: str) -> str:
    """The handle in a link to a profile, or in a name that was copied with it."""
    found = _USERNAME.search(text)
    return found[1] if found else text.removeprefix("@")


def picked(request: HttpRequest) -> User:
    """The player that a posted `name` means. If several, `access.refuse` shows their faces."""
    field = PlayerField()
    field.viewer = request.user
    try:
        player = field.clean(request.POST.get("name"))
    except forms.ValidationError as error:
        why = error.messages[0]
        raise (
            NamesakesError(why, field.namesakes) if field.namesakes else RefusedError(why)
        ) from None
    assert player  # since the field is required
    return player
