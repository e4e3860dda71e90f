from django.apps import AppConfig


class RunnerConfig(AppConfig):
    name = "games.runner"
    label = "runner"
