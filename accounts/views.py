from typing import Any

from allauth.account import views as allauth
from django.contrib.auth.views import PasswordResetConfirmView
from django.db import IntegrityError
from django.db.models import F
from django.http import HttpResponse
from django.urls import reverse_lazy

from accounts.forms import INVITATION_UNUSABLE, RecoveryForm, SignupForm
from accounts.models import NAME_TAKEN, Invitation


class SignupView(allauth.SignupView):
    def get_initial(self) -> dict[str, Any]:
        return {**super().get_initial(), "invitation": self.request.GET.get("invitation")}

    def form_valid(self, form: SignupForm) -> HttpResponse:
        # Someone may take the invitation's last use, or the name, after the form has checked.
        code = form.cleaned_data.get("invitation")
        invitation = Invitation.objects.filter(code=code)
        if code and not invitation.usable().update(uses_left=F("uses_left") - 1):
            form.add_error("invitation", INVITATION_UNUSABLE)
            return self.form_invalid(form)  # type: ignore[no-any-return]
        try:
            return super().form_valid(form)
        except IntegrityError:
            invitation.update(uses_left=F("uses_left") + 1)
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)  # type: ignore[no-any-return]


class RecoveryView(PasswordResetConfirmView):
    """Django's token holds the password's hash and the last login, so its link works once."""

    form_class = RecoveryForm
    template_name = "account/recover.html"
    post_reset_login = True
    success_url = reverse_lazy("home")
