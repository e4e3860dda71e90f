from django.apps import AppConfig
from django.core.checks import register

from ludoproject import checks


class ProjectConfig(AppConfig):
    name = "ludoproject"

    def ready(self) -> None:
        register(checks.check_settings)
