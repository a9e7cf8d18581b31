from datetime import date

import pytest
from django.utils import timezone

from tests.support.events import api_as, appoint, make_event, seat
from tournaments.accounts.services import invitations
from tournaments.awards.services import groups, titles
from tournaments.models import Change, Equipment, Event, Olympiad, Person
from tournaments.models.awards import Title
from tournaments.playing.services import equipment


def test_deleting_removes_its_contents_and_leaves_other_olympiads(owner, web):
    other = make_event(owner, ["Ada", "Ben"])
    seat(other)
    event = make_event(owner, ["Ada", "Cy"], game="battle-sheep")
    olympiad = event.olympiad
    Person.objects.update(born=date(2011, 3, 17))
    pasture = equipment.create_equipment(owner, event, "Strip", "a1 b1 a2 b2, c1 d1 c2 d2")
    equipment.use_equipment(owner, event, pasture, event.revision)
    juniors = groups.create_group(owner, olympiad, name="Juniors", hand_picked=True)
    titles.create_title(owner, olympiad, name="Junior title", group=juniors.pk)
    _invitation, key = invitations.invite(owner, olympiad, "scorer")
    ranked = make_event(owner, ["Ben", "Di"], olympiad)
    Event.objects.filter(pk=ranked.pk).update(elsewhere=True)
    log = list(other.olympiad.changes.all())

    assert "Delete it all" in web.get(f"/olympiads/{olympiad.pk}/settings/").text
    assert (
        "Club night is deleted." in web.post(f"/olympiads/{olympiad.pk}/delete/", follow=True).text
    )
    assert Olympiad.objects.get() == other.olympiad
    assert set(Person.objects.values_list("name", "born")) == {
        ("Ada", date(2011, 3, 17)),
        ("Ben", date(2011, 3, 17)),
    }
    assert (other.entries.count(), other.olympiad.participants.count()) == (2, 2)
    assert list(Change.objects.all()) == log
    assert not Equipment.objects.exists()
    assert web.get(f"/invited/{key}/").status_code == 404


def a_draft(event):
    seat(event, publish=False)


def an_awarded_external_event(event):
    Event.objects.update(elsewhere=True, awarded_at=timezone.now())


def an_awarded_title(event):
    Title.objects.create(olympiad=event.olympiad, name="Cards", awarded_at=timezone.now())


@pytest.mark.parametrize(
    ("obstacle", "reason"),
    [
        (a_draft, "Open has rounds."),
        (an_awarded_external_event, "Open has been awarded."),
        (an_awarded_title, "Cards has been awarded."),
    ],
)
def test_rounds_and_awards_prevent_deletion(owner, web, api, obstacle, reason):
    event = make_event(owner)
    obstacle(event)
    page = web.get(f"/olympiads/{event.olympiad_id}/settings/").text
    assert reason in page
    assert "/delete/" not in page
    refused = api.delete(f"/api/v1/olympiads/{event.olympiad_id}/")
    assert (refused.status_code, reason in refused.json()["detail"]) == (400, True)
    assert event.entries.count() == 4


def test_only_an_owner_deletes_it(owner, api):
    olympiad = make_event(owner).olympiad
    url = f"/api/v1/olympiads/{olympiad.pk}/"
    assert api_as(appoint(olympiad, "arbiter")).delete(url).status_code == 403
    assert [api.delete(url).status_code for _call in range(2)] == [204, 404]
    assert not Person.objects.exists()
