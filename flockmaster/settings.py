"""Settings for a laptop by default, and for a server by environment (docs/host/deployment.md)."""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from flockmaster import __version__, addresses, folders, logs, redis_url
from tournaments.rules.languages import ENGLISH
from tournaments.rules.languages import LANGUAGES as OURS

env = environ.Env()

DATA_DIR: Path = folders.data_folder()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
SECRET_KEY = env.str("FLOCKMASTER_SECRET_KEY", "") or folders.secret_key(DATA_DIR)
DEBUG = env.bool("FLOCKMASTER_DEBUG", False)
PROGRAM: str = folders.program()  # such as "./serve", for messages that name a command
LOGGING = logs.configuration(DATA_DIR)

# The address in QR codes, with no trailing slash. If empty, the request's address is used.
PUBLIC_URL: str = addresses.site_address(env.str("FLOCKMASTER_URL", ""))
LOCAL_URL: str = env.str("FLOCKMASTER_LOCAL_URL", "")  # set by `serve`, for its own processes
PHONES_JOIN: bool = env.bool("FLOCKMASTER_PHONES_JOIN", False)  # likewise
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("FLOCKMASTER_HOSTS", default=[])]
if public_host := urlsplit(PUBLIC_URL).hostname:
    ALLOWED_HOSTS.append(public_host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

# Where each olympiad's public copy is kept current, by its number (docs/organiser/public-copy.md).
PUBLIC_COPIES: dict[int, str] = {
    int(found[1]): value
    for name, value in env.ENVIRON.items()
    if value and (found := re.fullmatch(r"FLOCKMASTER_PUBLISH_([0-9]{1,18})", name))
}

INSTALLED_APPS = [
    "flockmaster",
    "tournaments",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
    "rest_framework.authtoken",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tournaments.core.views.languages.choose_language",
    "flockmaster.middleware.limit_uploads",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "tournaments.core.views.resending.ResendMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "flockmaster.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "libraries": {
                feature: f"tournaments.{feature}.templatetags"
                for feature in ("core", "fees", "manual", "playing", "registration", "results")
            },
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [folders.ASSETS / "static"]
MANUAL_DIR: Path = folders.ASSETS / "docs"
WHITENOISE_USE_FINDERS = True  # so that `collectstatic` is not needed

LANGUAGE_CODE = "en-gb"
LANGUAGES = [(LANGUAGE_CODE if code == ENGLISH else code, name) for code, name in OURS.items()]
LOCALE_PATHS = [folders.ASSETS / "locale"]
LANGUAGE_COOKIE_NAME = "language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "UTC"

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASE_FILE = "flockmaster.sqlite3"
LOCK_WAIT_SECONDS = 20
database: dict[str, Any]
if database_url := env.str("DATABASE_URL", ""):
    if not database_url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name")
    database = env.db_url_config(database_url)
else:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / DATABASE_FILE}
if "sqlite" in database["ENGINE"]:
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_WAIT_SECONDS,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
else:
    database["OPTIONS"] = {
        "connect_timeout": 3,
        # A machine that vanishes in the middle of a change must not keep its lock for ever.
        "options": f"-c lock_timeout={LOCK_WAIT_SECONDS}s "
        "-c idle_in_transaction_session_timeout=5min",
        **database.get("OPTIONS", {}),
    }
DATABASES = {"default": {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, **database}}

# Broker and cache

REDIS_URL: str = env.str("REDIS_URL", "")
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "flockmaster.cache.ForgivingCache",
        "LOCATION": REDIS_URL or str(DATA_DIR / "cache.sqlite3"),
        "KEY_PREFIX": f"flockmaster-{__version__}",
    }
}
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL, tls = redis_url.read(REDIS_URL, env.str("FLOCKMASTER_REDIS_CA", ""))
    CELERY_BROKER_USE_SSL = CACHES["default"]["OPTIONS"] = tls
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "socket_timeout": 5,
        "socket_connect_timeout": 5,
        # A worker whose acknowledgement fails in an outage would never take another message.
        # The sweep does the job of acknowledgements.
        "ack_emulation": False,
    }
else:
    CELERY_BROKER_TRANSPORT = "flockmaster.embedded.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"path": str(DATA_DIR / "broker.sqlite3")}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_DEFAULT_QUEUE = "checks"
CELERY_TASK_ROUTES = {
    "tournaments.analyse*": {"queue": "analysis"},
    "tournaments.job": {"queue": "jobs"},
    "tournaments.publish": {"queue": "publishing"},
    "tournaments.rank": {"queue": "standings"},
}
CELERY_DB_REUSE_MAX = 1000  # reconnecting for each task would cost more than a check
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

# Accounts

AUTH_USER_MODEL = "tournaments.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25  # hours
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # a whole hall shares one address
AXES_CLIENT_IP_CALLABLE = "flockmaster.addresses.client_address"
AXES_LOCKOUT_CALLABLE = "tournaments.core.views.resending.locked_out"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True

# Security

CSRF_FAILURE_VIEW = "tournaments.core.views.resending.csrf_failure"
BEHIND_PROXY = addresses.is_secure(PUBLIC_URL)
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Over plain HTTP in a hall, browsers ignore this header and complain of it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
# The only inline script, without its comment lines. The policy allows it by its hash.
_script = (folders.ASSETS / "static/js/typed-ahead.js").read_text("utf-8")
TYPED_AHEAD_SCRIPT = re.sub(r"(?m)^ *//.*\n", "", _script)
_script_hash = b64encode(sha256(TYPED_AHEAD_SCRIPT.encode()).digest()).decode()
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF, f"'sha256-{_script_hash}'"],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
UPLOAD_LIMIT = 10 * 1024 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = UPLOAD_LIMIT + 64 * 1024  # room for the form around the file
FILE_UPLOAD_MAX_MEMORY_SIZE = DATA_UPLOAD_MAX_MEMORY_SIZE
DATA_UPLOAD_MAX_NUMBER_FIELDS = 50_000

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.TokenAuthentication"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tournaments.core.api.errors.handle",
    "COERCE_DECIMAL_TO_STRING": False,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Flockmaster",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "AnalysisStatus": "tournaments.models.analyses.Analysis.Status",
        "CheckStatus": "tournaments.models.Check.Status",
        "CustomFieldKind": "tournaments.models.custom_fields.CustomField.Kind",
        "EntryStatus": "tournaments.models.Entry.Status",
        "KindEnum": ["full", "half", "zero", "rest"],  # a bye's, under its released name
    },
}
