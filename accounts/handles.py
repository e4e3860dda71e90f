"""Finding a handle that nobody has."""

from string import digits

from django.core.exceptions import ValidationError
from django.utils.crypto import get_random_string

from accounts import names
from accounts.models import NAME_VALIDATORS, User


def is_free(handle: str) -> bool:
    try:
        for validator in NAME_VALIDATORS:
            validator(handle)
    except ValidationError:
        return False
    return not User.objects.named(handle).exists()


def for_name(name: str) -> str:
    return handle if is_free(handle := names.handle_from(name)) else numbered(name)


def numbered(name: str) -> str:
    """A free one such as Asha27. Or a number alone, which the keyboard of any script can type."""
    spelling = names.handle_from(name)
    length = 2 if spelling else 4
    while True:
        stem = spelling[: names.HANDLE_LENGTH - length]
        if is_free(handle := stem + get_random_string(length, digits[1:])):
            return handle
        length += 1
