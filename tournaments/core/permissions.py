"""Who may do what. Pages, the API and the services all check permissions here."""

from enum import StrEnum
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from tournaments.core.cache import Audience
from tournaments.core.owners import Row, with_owners
from tournaments.models import Event, Official, Olympiad, Role, User
from tournaments.models.base import Owned

Visitor = User | AnonymousUser


class Right(StrEnum):
    VIEW = "view"  # standings, seatings and games
    VIEW_ALL = "view_all"  # full names, full standings and the log
    SCORE = "score"  # enter and correct results
    RUN = "run"  # an event's players, rounds, rulings and settings
    FRONT_DESK = "front_desk"  # registration, check-in, badges, fees and prize money
    OWN = "own"  # the olympiad itself: its events, people, officials and medals


RIGHTS = {
    Role.RECEPTION: frozenset({Right.VIEW, Right.VIEW_ALL, Right.FRONT_DESK}),
    Role.SCORER: frozenset({Right.VIEW, Right.VIEW_ALL, Right.SCORE}),
    Role.ARBITER: frozenset({Right.VIEW, Right.VIEW_ALL, Right.SCORE, Right.RUN}),
    Role.OWNER: frozenset(Right),
}
FOR_EVERY_EVENT = (Role.RECEPTION, Role.OWNER)  # roles that are not given event by event
OUTSIDE_THEIR_EVENTS = frozenset({Right.VIEW, Right.VIEW_ALL})
PUBLIC = frozenset({Right.VIEW})
LARGEST_ID = 2**63 - 1


class SignInNeeded(PermissionDenied):
    pass


class Access(NamedTuple):
    """What one visitor may do in one olympiad, or in one event of it."""

    olympiad: Olympiad
    event: Event | None
    rights: frozenset[Right]

    @property
    def short_names(self) -> bool:
        return self.olympiad.short_names and Right.VIEW_ALL not in self.rights

    @property
    def top(self) -> int | None:
        """How many places of a ranking they may see, or None for all."""
        return None if Right.VIEW_ALL in self.rights else self.olympiad.public_top

    @property
    def audience(self) -> Audience:
        return Audience(self.short_names, self.top)


def access_to(visitor: Visitor, row: Owned) -> Access:
    olympiad, event = row.owners()
    official = None
    if visitor.is_authenticated:
        official = Official.objects.filter(olympiad=olympiad, user=visitor.pk).first()
    if official is None:
        return Access(olympiad, event, PUBLIC if olympiad.public else frozenset())
    assigned = (
        official.role in FOR_EVERY_EVENT
        or official.all_events
        or (event is not None and official.events.filter(pk=event.pk).exists())
    )
    return Access(
        olympiad, event, RIGHTS[Role(official.role)] if assigned else OUTSIDE_THEIR_EVENTS
    )


def require(visitor: Visitor, right: Right, row: Owned) -> Access:
    """Return the visitor's access if it includes the right.

    Otherwise raise `SignInNeeded`, 404 if the olympiad is private, or 403 if the role is too low.
    """
    access = access_to(visitor, row)
    if right in access.rights:
        return access
    if right != Right.VIEW and not visitor.is_authenticated:
        raise SignInNeeded
    if not access.rights:
        raise Http404
    raise PermissionDenied(_("Your role here does not allow that."))


def find(visitor: Visitor, model: type[Row], pk: int, right: Right) -> tuple[Row, Access]:
    """Load a row and `require` the right. A draft round is a 404 to anyone below an arbiter."""
    if right != Right.VIEW and not visitor.is_authenticated:
        raise SignInNeeded
    row = with_owners(model, pk) if pk <= LARGEST_ID else None
    if row is None:
        raise Http404
    access = require(visitor, right, row)
    if Right.RUN not in access.rights and not all(
        getattr(owner, "published", True) for owner in row.chain()
    ):
        raise Http404
    return row, access


def visible_olympiads(visitor: Visitor) -> QuerySet[Olympiad]:
    assigned = Official.objects.filter(user_id=visitor.pk or 0).values("olympiad")
    return Olympiad.objects.filter(Q(public=True) | Q(pk__in=assigned))
