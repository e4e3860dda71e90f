"""Django imports this package, and each module registers its own pages."""

from games.admin import matches

__all__ = ["matches"]
