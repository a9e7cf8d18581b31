"""Changing an olympiad's description and its logo."""

from base64 import b64encode
from hashlib import sha256

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.about.pictures import plain_png
from tournaments.core.changes import changing, log, renew_event_versions, revise
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right, require
from tournaments.models import Olympiad, User
from tournaments.models.olympiads import MAX_DESCRIPTION, Logo


def change_about(
    actor: User,
    olympiad: Olympiad,
    revision: int | None = None,
    description: str | None = None,
    picture: bytes | None = None,
) -> None:
    """Sets the description, the logo or both. Only the description needs the revision."""
    require(actor, Right.OWN, olympiad)
    values = {} if description is None else {"description": _checked(description)}
    png = None if picture is None else plain_png(picture)  # it can take a second, so not locked
    with changing(actor, Right.OWN, olympiad):
        before, after = revise(olympiad, revision, values)
        if before:
            text = gettext_noop("Changed the description.")
            log(actor, olympiad, text, before=before, after=after)
        if png and _set_hash(olympiad, sha256(png).hexdigest()[:16]):
            stored = {"png": b64encode(png).decode()}
            Logo.objects.update_or_create(olympiad=olympiad, defaults=stored)
            log(actor, olympiad, gettext_noop("Set the logo."))


def remove_logo(actor: User, olympiad: Olympiad) -> None:
    with changing(actor, Right.OWN, olympiad):
        if _set_hash(olympiad, ""):
            Logo.objects.filter(olympiad=olympiad).delete()
            log(actor, olympiad, gettext_noop("Removed the logo."))


def _set_hash(olympiad: Olympiad, logo_hash: str) -> bool:
    if olympiad.logo_hash == logo_hash:
        return False
    olympiad.logo_hash = logo_hash
    olympiad.save(update_fields=["logo_hash"])
    renew_event_versions(olympiad.events.all())  # their cached pages show it
    return True


def _checked(description: str) -> str:
    text = "\n".join(description.strip().splitlines())
    if len(text) > MAX_DESCRIPTION:
        message = _("A description has at most %(most)d characters, and this has %(count)d.")
        raise Refused(message % {"most": MAX_DESCRIPTION, "count": len(text)}, "description")
    return text
