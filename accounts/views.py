from allauth.account import views as allauth
from django.db import IntegrityError
from django.http import HttpResponse

from accounts.forms import SignupForm
from accounts.models import NAME_TAKEN


class SignupView(allauth.SignupView):
    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Someone took the name between the form's check and the insert.
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)  # type: ignore[no-any-return]
