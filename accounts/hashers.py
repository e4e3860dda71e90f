from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id in 19 MiB. At Django's 100 MiB, 30 sign-ups at once would need 3 GiB."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
