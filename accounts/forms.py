"""The forms of an account. Most are allauth's, in the site's words."""

from collections.abc import Sequence
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.password_validation import validate_password
from django.forms import CharField, Form, HiddenInput, PasswordInput, TextInput, ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import digits, handles, names, passwords
from accounts.context import lacks_link, site_of
from accounts.models import NAME_VALIDATORS, Invitation, SiteSettings, User
from accounts.models.users import HANDLE_TAKEN

PASSWORD_HELP = _("At least 8 characters, and not a common one.")
INVITATION_UNUSABLE = _("That invitation does not work, or is too old. Ask for a new one.")


def _handle_field(help_text: Any, *, required: bool) -> CharField:
    widget = TextInput({"autocapitalize": "none", "spellcheck": "false", "dir": "ltr"})
    return CharField(label=_("Username"), help_text=help_text, widget=widget, required=required)


def _checked_handle(typed: str) -> str:
    handle = digits.plain(typed).removeprefix("@")
    if len(handle) > names.HANDLE_LENGTH:
        too_long = _("A username can have up to %(count)d characters.")
        raise ValidationError(too_long, params={"count": names.HANDLE_LENGTH})
    for validator in NAME_VALIDATORS:
        validator(handle)
    if not handles.is_free(handle):
        raise ValidationError(HANDLE_TAKEN)
    return handle


class LoginForm(allauth.LoginForm):
    faces: Sequence[User] = ()  # to choose from, if the name and the password are of several

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        attrs = {"autocapitalize": "none", "spellcheck": "false", "autocomplete": "username"}
        widget = TextInput({**attrs, "dir": "auto", "autofocus": True})
        self.fields["login"] = CharField(label=_("Name"), widget=widget)

    def clean(self) -> Any:
        try:
            return super().clean()  # type: ignore[no-untyped-call]
        except passwords.SharedPasswordError as shared:
            self.faces = shared.owners
            raise


def usable_invitation(typed: str) -> str | None:
    """Its code, from that or from its link."""
    code = digits.plain(typed.strip().lower().rpartition("invitation=")[2].partition("&")[0])
    return code if code.isalnum() and Invitation.objects.usable().filter(code=code) else None


class InvitedForm(Form):
    """It asks for an invitation if nothing else lets this visitor in."""

    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.site = site_of(request)
        if self.site.sign_up == SiteSettings.SignUp.INVITATION or lacks_link(request):
            self.fields["invitation"] = CharField(
                label=_("Invitation"),
                help_text=_("This site is by invitation. Enter your code, or paste its link."),
                widget=TextInput({"autocapitalize": "none", "spellcheck": "false"}),
            )

    def clean_invitation(self) -> str:
        if not (code := usable_invitation(self.cleaned_data["invitation"])):
            raise ValidationError(INVITATION_UNUSABLE)
        return code


class SignupForm(InvitedForm, allauth.SignupForm):  # type: ignore[misc]
    """`username` takes the name as it is typed, and ends up holding the handle."""

    name: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = names.NameField(
            label=_("Name"), help_text=_("In any language. Other players see it.")
        )
        self.fields["username"].widget.attrs["autofocus"] = True
        self.fields["password1"].help_text = PASSWORD_HELP
        # Or a name that is taken would cost the password too.
        self.fields["password1"].widget.render_value = True
        if "invitation" in self.fields and usable_invitation(self["invitation"].value() or ""):
            self.fields["invitation"].widget = HiddenInput()  # its link has brought it
        self.fields["handle"] = _handle_field(
            _("You can log in with this too. Leave it empty, and one is made for you."),
            required=False,
        )
        if "email" in self.fields:
            self.fields["email"].help_text = _(
                "Once you confirm it, it can reset a forgotten password. It has no other use."
            )

    def clean_username(self) -> str:
        self.name = str(self.cleaned_data["username"])
        return self.name

    def clean_handle(self) -> str:
        if typed := self.cleaned_data["handle"]:
            handle = _checked_handle(typed)
        elif "username" not in self.cleaned_data:
            return ""
        elif (handle := handles.for_name(self.name)) != names.handle_from(self.name) and (
            User.objects.meant_by(self.name).filter(name_only=False).exists()
        ):
            # Not silently, since they may be its owner, on the wrong page.
            self.data = {**dict(self.data.items()), "handle": handle}
            taken = _("Someone has that name. You can use it too, and log in with this username.")
            raise ValidationError(taken)
        self.cleaned_data["username"] = handle
        return handle

    def validate_unique_email(self, value: str) -> str:
        """Anyone can type an address, so it is theirs only once they have confirmed it."""
        if EmailAddress.objects.is_verified(value):
            raise get_adapter().validation_error("email_taken")
        return value


class NewcomerForm(InvitedForm):
    name = names.NameField(label=_("Your name"), error_messages={"required": _("Type your name.")})
    key = CharField(widget=HiddenInput, required=False, max_length=64)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():  # an invitation has them inside the table's own form
            field.widget.attrs["form"] = "newcomer"


class DisplayNameForm(Form):
    name = names.NameField(label=_("Your name"))


class KeepForm(Form):
    password = CharField(
        label=_("Password"),
        help_text=PASSWORD_HELP,
        strip=False,
        validators=[validate_password],
        widget=PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    handle = _handle_field(_("You log in with this. You can change it now."), required=False)

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, initial={"handle": user.username})
        self.user = user
        self.fields["handle"].widget.attrs["autocomplete"] = "username"

    def clean_handle(self) -> str:
        typed: str = self.cleaned_data["handle"]
        if typed.removeprefix("@").lower() in ("", self.user.username.lower()):
            return self.user.username
        return _checked_handle(typed)


class _NewPassword(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].label = _("New password")
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = _("New password, again")
        if "oldpassword" in self.fields:
            self.fields["oldpassword"].label = _("Current password")
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)  # allauth's own words for each label


class ChangePasswordForm(_NewPassword, allauth.ChangePasswordForm):
    pass


class ResetPasswordForm(allauth.ResetPasswordForm):
    def clean_email(self) -> str:
        """allauth would settle for an unconfirmed address, which may be a stranger's."""
        email: str = super().clean_email()
        confirmed = EmailAddress.objects.filter(email__iexact=email, verified=True)
        self.users = list(User.objects.filter(pk__in=confirmed.values("user"), is_active=True))
        return email


class ResetPasswordKeyForm(_NewPassword, allauth.ResetPasswordKeyForm):
    pass


class RecoveryForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = _("New password, again")
        self.fields["new_password2"].help_text = ""

    def save(self, commit: bool = True) -> Any:
        self.user.change_password(self.cleaned_data["new_password1"])
        return self.user


class CloseAccountForm(Form):
    password = CharField(
        label=_("Your password"),
        strip=False,
        widget=PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user
        if user.name_only:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."))
