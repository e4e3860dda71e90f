from django.urls import path

from games.web.notices import alert_views, views

urlpatterns = [
    path("next/", views.next_match, name="next_match"),
    path("accounts/notices/", views.notices, name="notices"),
    path("accounts/notices/later/", views.put_off, name="put_off"),
    path("accounts/alerts/", alert_views.alerts, name="alerts"),
    path("accounts/alerts/on/", alert_views.subscribe, name="subscribe"),
    path("accounts/alerts/off/", alert_views.unsubscribe, name="unsubscribe"),
    path("accounts/alerts/current/", alert_views.current, name="current_alerts"),
    path("sw.js", alert_views.worker, name="worker"),
    path("offline/", alert_views.offline, name="offline"),
]
