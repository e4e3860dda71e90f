from django.apps import AppConfig
from django.core.checks import register

from ludoproject import checks


class ProjectConfig(AppConfig):
    name = "ludoproject"

    def ready(self) -> None:
        register(checks.data_folder_is_writable)
        register(checks.pace_is_a_small_number)
        register(checks.mailed_links_name_this_site)
