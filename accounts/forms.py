"""allauth's forms, in the site's words."""

from typing import Any

from allauth.account import forms as allauth
from django.forms import Field, Form
from django.utils.translation import gettext_lazy as _

from accounts.models import User

PASSWORD_HELP = _("At least 8 characters, and not a common one.")


def _as_name(field: Field) -> None:
    field.label = _("Name")
    field.widget.attrs.update(autocapitalize="none", spellcheck="false", autofocus=True)
    # A browser would cut a longer name short without a word.
    field.widget.attrs.pop("maxlength", None)


class LoginForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _as_name(self.fields["login"])


class SignupForm(allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _as_name(self.fields["username"])
        self.fields["username"].help_text = User._meta.get_field("username").help_text
        self.fields["password1"].help_text = PASSWORD_HELP
        if "email" in self.fields:
            self.fields["email"].help_text = _("Used only to reset a forgotten password.")


class _NewPassword(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].label = _("New password")
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = _("New password, again")
        if "oldpassword" in self.fields:
            self.fields["oldpassword"].label = _("Current password")


class ChangePasswordForm(_NewPassword, allauth.ChangePasswordForm):
    pass


class ResetPasswordKeyForm(_NewPassword, allauth.ResetPasswordKeyForm):
    pass
