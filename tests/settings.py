"""The product's settings, cut loose from the developer's data and made quick."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("FLOCKMASTER_")]:
    del os.environ[name]
os.environ["FLOCKMASTER_DATA"] = tempfile.mkdtemp(prefix="flockmaster-test-")
# The port is filled in once the run has started its own server.
POSTGRES = "postgres://postgres@127.0.0.1:1/flockmaster"
os.environ["DATABASE_URL"] = POSTGRES if os.environ.get("TEST_ON_POSTGRES") else ""
os.environ["REDIS_URL"] = ""
atexit.register(shutil.rmtree, os.environ["FLOCKMASTER_DATA"], ignore_errors=True)

from flockmaster.settings import *  # noqa: E402, F403

if not os.environ["DATABASE_URL"]:
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4096  # noqa: F405
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
CELERY_TASK_ALWAYS_EAGER = CELERY_TASK_EAGER_PROPAGATES = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would scan the static folders
LOGGING = {"version": 1, "disable_existing_loggers": False}  # pytest captures the log
