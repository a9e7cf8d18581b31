"""Finding a badge by what a scanner typed, and the badges to print."""

import re

from django.db.models import Exists, OuterRef, QuerySet

from tournaments.core.permissions import Visitor
from tournaments.models import Official, Olympiad, Participant, Role
from tournaments.models.front_desk import CODE_LENGTH, CODE_LETTERS, Badge

LONGEST_SCAN = 500
CHECKING_IN = (Role.OWNER, Role.RECEPTION, Role.ARBITER)


def codes_in(text: str) -> list[str]:
    """Ignores Caps Lock, and whatever another keyboard layout has made of the rest of the URL.

    >>> codes_in("HTTPÖ--HALL-B-BCDEFGHJKNRTUVBCDEFGHJKN-")
    ['bcdefghjknrtuvbcdefghjkn']
    """
    pattern = f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}(?![{CODE_LETTERS}])"
    return re.findall(pattern, text[:LONGEST_SCAN].lower())


def holder_of(olympiad: Olympiad, codes: list[str]) -> Participant | None:
    holders = olympiad.participants.filter(badges__code__in=codes, person__anonymised=False)
    return holders.select_related("person").first()


def badges_for_official(visitor: Visitor, code: str) -> list[Badge]:
    """An archive takes its codes with it, so one may be in several olympiads."""
    posts = Official.objects.filter(user=visitor.pk or 0, role__in=CHECKING_IN)
    badges = Badge.objects.filter(
        code=code, olympiad__in=posts.values("olympiad"), participant__person__anonymised=False
    )
    return list(
        badges.select_related("participant__olympiad", "participant__person").order_by("pk")
    )


def without_badge(olympiad: Olympiad) -> QuerySet[Participant]:
    return olympiad.participants.filter(badges=None, person__anonymised=False)


def badges_to_print(olympiad: Olympiad) -> QuerySet[Badge]:
    """Returns each person's latest badge, in name order."""
    later = Badge.objects.filter(participant=OuterRef("participant"), pk__gt=OuterRef("pk"))
    badges = olympiad.badges.filter(participant__person__anonymised=False).exclude(Exists(later))
    return badges.select_related("participant__person").order_by("participant__person__key", "pk")
