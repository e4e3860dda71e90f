"""What is the same for everyone."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import SiteSettings
from games.engine import PRESETS, Rules
from games.matches.choices import Preset
from games.matches.options import DESCRIPTIONS, in_words
from games.ratings.models import Totals
from games.web.board import diagrams, dice, rulebook


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    presets = [key for key in Preset if key in PRESETS]
    context = {
        "starting_position": diagrams.starting_position(Rules()),
        "star": diagrams.starting_position(Rules(six_arms=True)),
        "diagrams": {key: diagrams.draw(example) for key, example in diagrams.EXAMPLES.items()},
        "presets": [(key.label, rulebook.PRESET_SUMMARIES[key]) for key in presets],
        "options": [
            (option.label, values)
            for name, option in DESCRIPTIONS.items()
            if len(set(values := [getattr(PRESETS[key], name) for key in presets])) > 1
        ],
        "house_rules": [
            (name, *in_words(example.rules), DESCRIPTIONS[name].details, diagrams.draw(example))
            for name, example in diagrams.OPTION_EXAMPLES.items()
        ],
    }
    return render(request, "site/rules/page.html", context)


@require_safe
def fair_dice(request: HttpRequest) -> HttpResponse:
    totals = Totals.read()
    context = {"matches": totals.settled, "dice": dice.of_site(totals.faces)}
    return render(request, "site/dice.html", context)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": SiteSettings.read().name,
        "description": _("Ludo with exact rules, fair dice and no ads."),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#41204f",
        "theme_color": "#41204f",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
