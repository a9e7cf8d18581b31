"""The rules of competition, as pure functions without Django."""

from tournaments.rules.formats import built_in  # noqa: F401  (it fills the registry)
