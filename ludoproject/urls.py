from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from games.admin import front

admin.site.index_title = _("Overview")
admin.site.site_header = admin.site.site_title = _("Ludo admin")
admin.site.enable_nav_sidebar = False  # the lists need the width

urlpatterns = [
    path("", include("games.web.urls")),
    path("favicon.ico", lambda request: redirect(static("icon.svg"))),
    path("accounts/", include("accounts.urls")),
    # Admin's own form is not throttled, so visitors are sent to the site's.
    path("admin/login/", secure_admin_login(admin.site.login)),
    path("admin/", admin.site.admin_view(front.index)),
    path("admin/", admin.site.urls),
]
