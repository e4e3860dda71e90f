from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from django.contrib import auth, messages
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import PasswordResetConfirmView
from django.db import IntegrityError
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.encoding import force_bytes
from django.utils.http import urlencode, urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import aside, names
from accounts.forms import INVITATION_UNUSABLE, LoginForm, RecoveryForm, SignupForm
from accounts.models import Invitation, User

SIGNED_UP_FROM = "signed_up_from"  # in the session: the page that a new player goes back to


def unless_name_only(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For another account's link. It would log this browser out, which loses a name-only one."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: str) -> HttpResponseBase:
        is_own = parts.get("uidb64") == urlsafe_base64_encode(force_bytes(request.user.pk))
        if getattr(request.user, "name_only", False) and not is_own:
            return render(request, "account/other_account.html")
        return view(request, **parts)

    return guarded


def _admit_to_no_link(request: HttpRequest) -> None:
    """allauth sends an address one link in three minutes, and keeps quiet about the others."""
    if not hasattr(request, "mail_tried"):
        messages.warning(request, _("No new link was sent. Please ask again in three minutes."))


class SignupView(allauth.SignupView):
    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "request": self.request}

    def get_initial(self) -> dict[str, Any]:
        return {**super().get_initial(), "invitation": self.request.GET.get("invitation")}

    def form_valid(self, form: SignupForm) -> HttpResponse:
        code = form.cleaned_data.get("invitation")
        invitation = Invitation.objects.filter(code=code)
        if code and not invitation.use():
            form.add_error(None, INVITATION_UNUSABLE)  # since its field is hidden
            return self.form_invalid(form)  # type: ignore[no-any-return]
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:  # someone took the handle after the form had checked
            invitation.update(uses_left=F("uses_left") + 1)
            form.full_clean()
            return self.form_invalid(form)  # type: ignore[no-any-return]
        self.request.session[SIGNED_UP_FROM] = response.get("Location")
        if (handle := form.cleaned_data["handle"]) != form.name:
            said = _("Welcome! You can log in with your name, or with the username %(handle)s.")
            messages.success(self.request, said % {"handle": handle})
        if form.cleaned_data.get("email"):
            _admit_to_no_link(self.request)
        return response


@require_safe
def propose_handle(request: HttpRequest) -> HttpResponse:
    """For the sign-up form to show as a name is typed. It tells nothing of who has an account."""
    name = request.GET.get("name", "")[: names.NAME_LENGTH].strip()
    return HttpResponse(names.handle_from(name), content_type="text/plain")


class LoginView(allauth.LoginView):
    """allauth sends away whoever is logged in. One who has a name only is set aside instead."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not (isinstance(user := request.user, User) and user.name_only):
            return super().dispatch(request, *args, **kwargs)
        request.user = AnonymousUser()
        response = super().dispatch(request, *args, **kwargs)
        if request.session.get(auth.SESSION_KEY) == str(user.pk):
            request.user = user
        # With the form already, since the answer that ends their login may never arrive.
        aside.add(request, response, user)
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"aside": aside.accounts(self.request)}

    def form_valid(self, form: LoginForm) -> HttpResponse:
        self.request.user = present = auth.get_user(self.request)
        before = [present] if present.is_authenticated else aside.accounts(self.request)
        if before and form.user.is_active:
            auth.logout(self.request)  # which closes their pages, and ends their alerts
        response = super().form_valid(form)
        if not (before and self.request.user == form.user):
            return response
        question = reverse("bring_matches", args=[before[0].pk])
        return redirect(f"{question}?{urlencode({'next': response['Location']})}")


class LogoutView(allauth.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A name-only account is lost unless it is set aside, so its owner must have chosen."""
        user = request.user
        if not (isinstance(user, User) and user.name_only):
            response = super().post(request, *args, **kwargs)
            for earlier in aside.accounts(request)[:1] if user.is_authenticated else ():
                aside.go_back(request, earlier)
            return response
        if not {"lose", "aside"} & set(request.POST):
            return redirect("account_logout")
        response = super().post(request, *args, **kwargs)
        (aside.drop if "lose" in request.POST else aside.add)(request, response, user)
        return response


class EmailView(allauth.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """allauth says nothing when it sends no link, or finds nothing to remove."""
        theirs = dict(
            EmailAddress.objects.filter(user=request.user.pk).values_list("email", "verified")
        )
        is_confirmed = theirs.get(request.POST.get("email", "").strip().lower())
        if "action_send" in request.POST and is_confirmed is not False:
            return self._nothing_to_do(_("That address needs no link now, so none was sent."))
        if "action_remove" in request.POST and is_confirmed is None:
            return self._nothing_to_do(_("That address has been removed."))
        if "action_add" in request.POST and is_confirmed is not None:
            return self._nothing_to_do(_("That address is on your account."))
        response: HttpResponse = super().post(request, *args, **kwargs)
        accepted = response.status_code == 302 and {"action_add", "action_send"} & set(request.POST)
        if accepted:
            _admit_to_no_link(request)
        return response

    def _nothing_to_do(self, why: str) -> HttpResponse:
        messages.info(self.request, why)
        return redirect("account_email")


class RecoveryView(PasswordResetConfirmView):
    """Django's token holds the password's hash and the last login, so its link works once."""

    form_class = RecoveryForm
    template_name = "account/recover.html"
    post_reset_login = True
    success_url = reverse_lazy("home")


class ConfirmEmailView(allauth.ConfirmEmailView):
    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().post(*args, **kwargs)
        except Http404:  # a second tap, or a second tab
            return redirect(self.request.path)
