"""Whose password this is, and how many wrong ones may be tried.

A wrong one counts against where it came from, so that it does not lock the account's owner out.
"""

from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import browsers, names
from accounts.models import Sanction, User

# Wrong passwords for one account. A browser that it has logged in on has only the first limit.
FROM_A_BROWSER, FROM_AN_ADDRESS, FROM_ANYWHERE = 5, 15, 45
REMEMBERED_SECONDS = 5 * 60
MOST_NAMESAKES = 8  # each takes a hash to check


class SharedPasswordError(ValidationError):
    def __init__(self, owners: list[User]) -> None:
        super().__init__(_("Which one are you?"))
        self.owners = owners


def owner(request: HttpRequest, name: str, password: str) -> User | None:
    """Of those whom the name could mean. With an @ before it, it is a handle and nothing else."""
    meant = _by_handle(name.removeprefix("@"))
    namesakes = [] if name.startswith("@") else _by_any_name(name)
    if not (is_crowded := len(namesakes) > MOST_NAMESAKES):
        meant |= set(namesakes)
    tries = {user: counts for user in meant if (counts := _count_a_try(request, user))}
    owners = [user for user in tries if user.check_password(password)]
    if not owners:
        if len(tries) < len(meant):
            raise ValidationError(_("Too many wrong passwords. Please try again in five minutes."))
        if is_crowded:
            raise ValidationError(_("Several players have that name. Type your username instead."))
        return None
    for user, counts in tries.items():
        # Each new password is a guess at a namesake's, though it opens the guesser's own account.
        guess = _key(f"{user.pk} {owners[0].password}")
        is_a_guess = user not in owners and cache.add(guess, True, REMEMBERED_SECONDS)
        cache.delete_many(counts[:1] if is_a_guess else counts)
    if len(owners) > 1:
        raise SharedPasswordError(sorted(owners, key=lambda user: user.pk))
    return owners[0]


def _by_handle(handle: str) -> set[User]:
    """Or by the one that they had before a moderator's rename."""
    if len(handle) > names.HANDLE_LENGTH:
        return set()
    renames = Sanction.objects.took_name(handle).select_related("user")
    return {*User.objects.named(handle), *(sanction.user for sanction in renames)}


def _by_any_name(name: str) -> list[User]:
    return list(User.objects.meant_by(name).filter(name_only=False)[: MOST_NAMESAKES + 1])


def _count_a_try(request: HttpRequest, user: User) -> list[str]:
    """Before the check, so that tries sent together count too. Nothing, if it is one too many."""
    if browser := browsers.known_as(request, user):
        limits = {FROM_A_BROWSER: f"known {browser}"}
    else:
        get_token(request)  # which makes the cookie's value, if there was none
        limits = {
            FROM_A_BROWSER: request.META["CSRF_COOKIE"],
            FROM_AN_ADDRESS: browsers.address(request),
            FROM_ANYWHERE: "",
        }
    counts: list[str] = []
    for limit, source in limits.items():
        # With the password's hash in the key, a new password ends a lock, whoever sets it.
        key = _key(f"{user.pk} {user.password} {source}")
        slots = (f"{key}:{number}" for number in range(limit))
        if not (slot := next((s for s in slots if cache.add(s, True, REMEMBERED_SECONDS)), None)):
            cache.delete_many(counts)
            return []
        counts.append(slot)
    return counts


def _key(facts: str) -> str:
    return f"wrong:{salted_hmac(__name__, facts).hexdigest()}"
