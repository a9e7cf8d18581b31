from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from tests.support.awards import winter_games
from tests.support.events import appoint, make_event
from tournaments.accounts.queries import revision_of
from tournaments.accounts.services import accounts, invitations, officials
from tournaments.core.choices import own_events
from tournaments.core.errors import Conflict, Refused
from tournaments.models import Change, User
from tournaments.models.invitations import Invitation


@pytest.fixture
def olympiad(owner):
    return winter_games(owner)


@pytest.fixture
def sam(db):
    return User.objects.create_user("sam")


def test_a_link_works_once_and_its_key_is_not_stored(owner, olympiad, sam):
    _invitation, key = invitations.invite(owner, olympiad, "scorer")
    assert invitations.accept(sam, key) == invitations.accept(sam, key) == sam.posts.get()
    with pytest.raises(invitations.InvalidLink):
        invitations.accept_as_newcomer(key, "tim", "sheep-on-the-hill")
    assert not User.objects.filter(username="tim").exists()
    assert key not in str([*Invitation.objects.values(), *Change.objects.values()])
    officials.remove_official(owner, sam.posts.get())
    with pytest.raises(invitations.InvalidLink):
        invitations.accept(sam, key)


def test_expired_and_revoked_links_are_invalid(owner, olympiad, sam):
    old, old_key = invitations.invite(owner, olympiad, "owner", days=2)
    assert timedelta(hours=47) < old.expires_at - timezone.now() <= timedelta(hours=48)
    Invitation.objects.update(expires_at=timezone.now())
    revoked, revoked_key = invitations.invite(owner, olympiad, "owner")
    invitations.revoke(owner, revoked)
    for key in (old_key, revoked_key, "", "\0\ud800"):
        with pytest.raises(invitations.InvalidLink):
            invitations.accept(sam, key)


@pytest.mark.parametrize(
    ("held", "offered", "expected"),
    [
        (("scorer", "a"), ("arbiter", "ab"), ("arbiter", "ab")),
        (("scorer", "a"), ("scorer", "b"), ("scorer", "ab")),
        (("arbiter", "a"), ("arbiter", None), ("arbiter", None)),
        (("arbiter", "a"), ("owner", "a"), ("owner", None)),
        (("owner", None), ("scorer", None), "already"),
        (("arbiter", None), ("arbiter", "a"), "already"),
        (("scorer", None), ("arbiter", "a"), "take some of it away"),
        (("arbiter", "a"), ("scorer", None), "take some of it away"),
    ],
)
def test_accepting_never_takes_anything_away(owner, olympiad, held, offered, expected):
    events = {letter: make_event(owner, 0, olympiad).pk for letter in "ab"}

    def role_and_events(role, letters):
        return role, letters and [events[letter] for letter in letters]

    user = appoint(olympiad, held[0], only=role_and_events(*held)[1])
    _invitation, key = invitations.invite(owner, olympiad, *role_and_events(*offered))
    if isinstance(expected, str):
        with pytest.raises(Refused, match=expected):
            invitations.accept(user, key)
        assert Invitation.objects.get().accepted_by is None
        expected = held
    else:
        invitations.accept(user, key)
    assert (user.posts.get().role, own_events(user.posts.get())) == role_and_events(*expected)


def test_the_last_owner_stays(owner, olympiad):
    official = owner.posts.get()
    olympiad.officials.create(user=accounts.demo_host(), role="owner")
    with pytest.raises(Refused, match="must be an owner"):
        officials.remove_official(owner, official)
    with pytest.raises(Refused, match="must be an owner"):
        officials.change_official(owner, official, revision_of(official), "arbiter", None)
    appoint(olympiad, "owner")
    officials.remove_official(owner, official)
    assert not owner.posts.exists()


def test_an_owner_who_steps_down_cannot_come_back_by_their_own_link(owner, olympiad):
    second = appoint(olympiad, "owner")
    _invitation, key = invitations.invite(second, olympiad, "owner")
    official = second.posts.get()
    officials.change_official(owner, official, revision_of(official), "scorer", None)
    with pytest.raises(invitations.InvalidLink):
        invitations.accept(second, key)
    with pytest.raises(PermissionDenied):
        invitations.invite(second, olympiad, "owner")


def test_a_stale_change_of_role_is_a_conflict(owner, olympiad):
    official = appoint(olympiad, "scorer").posts.get()
    revision = revision_of(official)
    for _click in range(2):
        officials.change_official(owner, official, revision, "arbiter", None)
    with pytest.raises(Conflict, match="role: arbiter"):
        officials.change_official(owner, official, revision, "owner", None)


def test_bad_invitations_are_refused_at_their_field(owner, olympiad):
    foreign = make_event(owner, 0).pk
    for field, value in (("role", "king"), ("events", []), ("events", [foreign]), ("days", 91)):
        with pytest.raises(Refused) as refusal:
            invitations.invite(owner, olympiad, **{"role": "scorer", field: value})
        assert refusal.value.field == field
