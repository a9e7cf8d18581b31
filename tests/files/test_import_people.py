import datetime

from tests.files.sheets import causes, upload, xlsx
from tests.support.events import api_as, appoint, make_event
from tournaments.models import Change, Participant, Person


def test_people_are_added_and_their_details_corrected(api, owner):
    path = f"olympiads/{make_event(owner, ['Ada']).olympiad_id}/people"
    rows = [["Name", "Club", "D.O.B.", "E-mail"], ["ada", "Ockham", datetime.date(2011, 3, 25)]]
    file = xlsx([*rows, ["Ben", None, None, "ben@example.org"]])
    assert upload(api, path, file).json() == {
        "created": 1,
        "updated": 1,
        "unchanged": 0,
        "skipped": [],
    }
    assert upload(api, path, file).json()["unchanged"] == 2
    upload(api, path, "Name,Club,Born\nAda,Bletchley,")
    assert list(
        Participant.objects.order_by("id").values_list(
            "person__name", "club", "person__born", "person__contact"
        )
    ) == [
        ("Ada", "Bletchley", datetime.date(2011, 3, 25), ""),
        ("Ben", "", None, "ben@example.org"),
    ]
    assert "2011" not in str(list(Change.objects.values("text", "values", "before", "after")))


def test_an_ambiguous_date_is_asked_about(api, owner):
    path = f"olympiads/{make_event(owner, 0).olympiad_id}/people"
    assert "day or the month first" in causes(upload(api, path, "Name,Born\nAda,1/2/2011"))[0]
    upload(api, path, "Name,Born\nAda,1/2/2011", dates="dmy")
    assert Person.objects.get().born == datetime.date(2011, 2, 1)


def test_a_preview_reveals_no_detail_given_at_another_olympiad(api, owner):
    first, second = (make_event(owner, ["Ada"]).olympiad for _ in (1, 2))
    upload(api, f"olympiads/{first.pk}/people", "Name,Born\nAda,2011-03-25")
    other, path = api_as(appoint(second, "owner")), f"olympiads/{second.pk}/people"
    for guess in ("2011-03-25", "2011-03-26"):
        [change] = upload(other, path, f"Name,Born\nAda,{guess}", preview=True).json()["changes"]
        assert change["before"] == ""
    assert upload(api_as(appoint(second, "arbiter")), path, "Cy").status_code == 403
