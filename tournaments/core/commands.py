"""Commands as this install's users must type them, for pages and messages."""

from django.conf import settings


def command_line(command: str) -> str:
    """For "serve --hall", return "./serve --hall" in a checkout, or "flockmaster serve --hall"."""
    return f"{settings.PROGRAM} {command}".replace("serve serve", "serve", 1)
