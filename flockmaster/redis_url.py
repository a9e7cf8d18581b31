"""Reads REDIS_URL once, for the cache and the broker, whose libraries would read it differently."""

import re
import ssl
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

EXAMPLES = "redis://host:6379/0, rediss://host:6379/0 or unix:///path/redis.sock?db=0"


class RedisSettings(NamedTuple):
    broker_url: str
    tls: dict[str, Any]  # options for redis-py, through which both connect; empty without TLS


def read(url: str, authority: str = "") -> RedisSettings:
    """`authority` names a PEM file of certificates to trust, besides the system's."""
    options = _options(url)
    tls: dict[str, Any] = {}
    if url.startswith("rediss://"):
        # Without these, Kombu accepts any certificate.
        tls = {"ssl_cert_reqs": "required", "ssl_check_hostname": True}
        tls |= {name: value for name, value in options.items() if name.startswith("ssl_")}
    if authority:
        if not tls:
            raise ImproperlyConfigured(
                "FLOCKMASTER_REDIS_CA is set, but REDIS_URL does not start with rediss://"
            )
        if "ssl_ca_certs" in tls:
            raise ImproperlyConfigured(
                "FLOCKMASTER_REDIS_CA is set, so take ssl_ca_certs out of REDIS_URL"
            )
        _check_authority(authority)
        tls["ssl_ca_certs"] = authority
    return RedisSettings(_broker_url(urlsplit(url).scheme, options), tls)


def _options(url: str) -> dict[str, Any]:
    """What redis-py makes of the URL. No message repeats the URL, which may hold a password."""
    from redis import ConnectionPool, RedisError  # slow to load, and a laptop never needs it

    misshapen = ImproperlyConfigured(f"REDIS_URL must look like {EXAMPLES}")
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018  (raises unless it is a number)
    except ValueError:
        raise misshapen from None
    if url.startswith("unix://"):
        well_formed = not parts.hostname and len(parts.path) > 1
    else:  # redis-py would take a misspelt database for number 0
        numbered = bool(re.fullmatch(r"/?\d*/?", unquote(parts.path)))
        well_formed = url.startswith(("redis://", "rediss://")) and numbered
    if not well_formed:
        raise misshapen
    try:
        pool = ConnectionPool.from_url(url)
        pool.make_connection()  # checks the options, and does not connect
    except (TypeError, ValueError, RedisError) as error:
        raise ImproperlyConfigured(f"REDIS_URL has an option that is wrong: {error}") from error
    return pool.connection_kwargs


def _check_authority(name: str) -> None:
    if not Path(name).is_absolute():  # child processes have another working directory
        raise ImproperlyConfigured(f"FLOCKMASTER_REDIS_CA must be a full path, not {name}")
    try:
        ssl.create_default_context(cafile=name)
    except OSError as error:
        why = "It holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise ImproperlyConfigured(f"FLOCKMASTER_REDIS_CA names {name}: {why}") from error


def _broker_url(scheme: str, options: dict[str, Any]) -> str:
    """Kombu misreads `db` and `password` in a query string. Its virtual host is the database."""
    user, password = (quote(options.get(part) or "", safe="") for part in ("username", "password"))
    account = f"{user}:{password}@" if user or password else ""
    database = options.get("db", 0)
    if scheme == "unix":
        return f"redis+socket://{account}{quote(options['path'])}?virtual_host={database}"
    host = options.get("host", "localhost")
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{account}{host}:{options.get('port', 6379)}/{database}"
