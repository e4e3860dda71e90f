"""The one settings module. docs/running.md lists the environment variables that feed it."""

from pathlib import Path

from csp.constants import NONE, SELF
from environ import Env

from ludoproject import datadir

env = Env()

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env.str("LUDO_DATA_DIR", "").strip() or BASE_DIR / "data").expanduser().resolve()

try:
    SECRET_KEY = datadir.secret_key(DATA_DIR)
except OSError:
    # Django signs nothing with an empty key, and a system check says what is wrong.
    # Commands that need no data, such as `replay`, still work.
    SECRET_KEY = ""

DEBUG = env.bool("LUDO_DEBUG", False)

# Any name by default, because a home network's addresses are not known in advance.
ALLOWED_HOSTS = env.str("LUDO_ALLOWED_HOSTS", "").replace(",", " ").split() or ["*"]

# Scales how long each roll and move stays up before play goes on. With 0, nothing waits.
try:
    PACE = float(env.str("LUDO_PACE", "").strip().replace(",", ".") or 1)
except ValueError:
    PACE = -1  # a system check says what is wrong

# Where other devices reach this server. `serve` fills it in when it listens on every interface.
NETWORK_URL: str | None = None

INSTALLED_APPS = [
    "daphne",
    "ludoproject",
    "accounts",
    "games",
    "games.matches",
    "games.ratings",
    "games.chat",
    "games.lobby",
    "games.moderation",
    "games.runner",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_htmx",
    "ninja",  # or its docs page would load from a CDN
    "servestatic",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.web.api.gate.gate",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "ludoproject.urls"
ASGI_APPLICATION = "ludoproject.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.site",
            ],
        },
    },
]

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"

# Data

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "ludo.sqlite3",
        # With 0, the sockets' thread would reconnect for every message.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL, so that a move which anyone has seen survives a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # Writers queue at BEGIN. A later upgrade to a write lock would fail without waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        },
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        # The login throttle counts here, and 300 entries would be easy to flush.
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
}

CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

# Static files

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "ludoproject.storage.StaticStorage"},
}
SERVESTATIC_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}
# Browsers ignore this header on plain HTTP, and log an error about it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# Mail

MAIL_CONFIGURED = bool(env.str("LUDO_EMAIL_URL", "").strip())
if MAIL_CONFIGURED:
    vars().update(Env.email_url_config(env.str("LUDO_EMAIL_URL").strip()))
DEFAULT_FROM_EMAIL = env.str("LUDO_EMAIL_FROM", "ludo@localhost")
EMAIL_TIMEOUT = 10

# Accounts

AUTH_USER_MODEL = "accounts.User"
PASSWORD_HASHERS = ["accounts.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60  # of a recovery link, and of a mailed one
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", *(["email"] if MAIL_CONFIGURED else []), "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.models.NAME_VALIDATORS"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_VERIFICATION = "optional" if MAIL_CONFIGURED else "none"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Ludo] "
# A classroom shares one address: room for 30 people to try four times within a minute.
ACCOUNT_RATE_LIMITS = {
    "signup": "120/m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    # Django alone would log errors to nowhere with DEBUG off.
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "INFO" if DEBUG else "ERROR"}},
}
