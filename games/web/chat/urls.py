from django.urls import path

from games.web.chat import views

urlpatterns = [
    path("matches/<slug:code>/chat/", views.box, name="chat_box"),
    path("matches/<slug:code>/say/", views.say, name="say"),
    path("matches/<slug:code>/typing/", views.choose_text, name="choose_text"),
]
