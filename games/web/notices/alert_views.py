"""Asking to be told with the page shut, and the service worker that does the telling."""

from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.context import is_outside
from games.notices import subscriptions, vapid
from games.notices.kinds import ALERTS, Kind, Switch
from games.notices.models import Notice, Preferences, Subscription
from games.web.http.access import UserRequest, next_page
from games.web.live import waiting
from runtime import mail


class AlertsForm(forms.Form):
    wanted = forms.MultipleChoiceField(
        choices=Switch, required=False, widget=forms.CheckboxSelectMultiple
    )
    by_mail = forms.BooleanField(
        label=_("Send me one email before a slow clock runs out"), required=False
    )


class SubscriptionForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Subscription
        fields = ["endpoint", "p256dh", "auth"]

    def validate_unique(self) -> None:
        """A browser that is known already only changes hands."""

    def clean(self) -> None:
        given = self.cleaned_data
        if not subscriptions.is_push_service(given.get("endpoint", "")):
            unknown = _("This browser uses a push service that this site does not know.")
            raise forms.ValidationError(unknown)
        if self.errors or not subscriptions.can_encrypt_for(Subscription(**given)):
            raise forms.ValidationError(_("This browser sent keys that cannot be used."))


@never_cache
@login_required
def alerts(request: UserRequest) -> HttpResponse:
    chosen = Preferences.objects.filter(user=request.user).first() or Preferences()
    wanted = [switch for switch in Switch.values if switch not in chosen.switched_off]
    form = AlertsForm(
        request.POST if request.method == "POST" else None,
        initial={"wanted": wanted, "by_mail": chosen.by_mail},
    )
    has_address = EmailAddress.objects.filter(user=request.user, verified=True).exists()
    if form.is_valid():
        off = [switch for switch in Switch.values if switch not in form.cleaned_data["wanted"]]
        _keep(request, switched_off=off, by_mail=has_address and form.cleaned_data["by_mail"])
        messages.success(request, _("Your choices are saved."))
        return redirect("alerts")
    context = {
        "form": form,
        "key": vapid.site_key().for_browsers,
        "browser": Subscription.objects.filter(session_key=request.session.session_key).first(),
        "mail": settings.MAIL_CONFIGURED and not request.user.name_only,
        "has_address": has_address,
    }
    return render(request, "notices/alerts.html", context)


@require_POST
@login_required
def subscribe(request: UserRequest) -> HttpResponse:
    browser = Subscription(user=request.user, session_key=request.session.session_key or "")
    form = SubscriptionForm(request.POST, instance=browser)
    if not form.is_valid():
        messages.error(request, " ".join(map(str, form.non_field_errors())))
        return redirect("alerts")
    subscriptions.save(browser)
    _keep(request)
    messages.success(request, _("Alerts are on for this device."))
    return HttpResponseRedirect(next_page(request))


@require_POST
@login_required
def unsubscribe(request: HttpRequest) -> HttpResponse:
    subscriptions.drop(request.session.session_key)
    messages.success(request, _("Alerts are off for this device."))
    return redirect("alerts")


def _keep(request: UserRequest, **choices: object) -> None:
    known = {"site_url": mail.site_url(request), "language": get_language()}
    Preferences.objects.update_or_create(user=request.user, defaults=known | choices)


@require_safe
@never_cache
def current(request: HttpRequest) -> HttpResponse:
    """Where the alerts that are still true lead. The worker closes any others."""
    paths = set()
    if (user_id := request.user.pk) and not is_outside(request):
        unread = Notice.objects.unread().filter(user=user_id, kind__in=ALERTS)
        paths |= {notice.get_absolute_url() for notice in unread}
        paths |= {Kind.TURN.url(code) for code in waiting.turns([user_id])[user_id]}
    return JsonResponse({"paths": sorted(paths)})


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a worker serves only the addresses below its own."""
    return render(request, "notices/worker.js", content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """The worker keeps it for everyone who uses that browser, so it names nobody."""
    return render(request, "notices/offline.html")
