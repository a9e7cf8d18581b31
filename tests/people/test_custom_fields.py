import pytest

from tests.files.sheets import causes, upload
from tests.support.events import api_as, appoint, ids, make_event, table
from tournaments.awards.queries.groups import members_of
from tournaments.awards.services import groups
from tournaments.core.errors import Refused
from tournaments.models.custom_fields import CustomValue
from tournaments.people.services import custom_fields, people
from tournaments.registration import services as registration


@pytest.fixture
def fields(owner, olympiad):
    return [
        custom_fields.create_field(owner, olympiad, **settings)
        for settings in (
            {"name": "Grade", "public": True},
            {"name": "T-shirt", "kind": "choice", "options": ["S", "M"]},
            {"name": "FIDE id", "kind": "id", "asked": False},
        )
    ]


def values():
    return sorted(
        CustomValue.objects.values_list("participant__person__name", "field__name", "text")
    )


FILE = "Name,Grade,t shirt,FideID\nAda King,5,m,400123\nBen Ox,=6,,0"
IMPORTED = [
    ("Ada King", "FIDE id", "400123"),
    ("Ada King", "Grade", "5"),
    ("Ada King", "T-shirt", "M"),
    ("Ben Ox", "Grade", "=6"),
]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_values_are_imported_and_the_download_imports_as_it_was(api, olympiad, fields, kind):
    path = f"olympiads/{olympiad.pk}/people"
    upload(api, path, FILE)
    assert values() == IMPORTED
    file = api.get(f"/api/v1/{path}/export/?type={kind}").content
    assert upload(api, path, file).json()["unchanged"] == 2
    CustomValue.objects.all().delete()
    upload(api, path, file)
    assert values() == IMPORTED
    assert (
        "“XL” is not in the list for T-shirt" in causes(upload(api, path, "Name,T-shirt\nCy,XL"))[0]
    )


def test_an_id_tells_namesakes_apart_across_olympiads(api, owner, olympiad, secret, fields):
    upload(api, f"olympiads/{olympiad.pk}/people", "Name,FIDE id\nAda King,1\nAda King,2")
    custom_fields.create_field(owner, secret, name="Fide-ID", kind="id")
    event = make_event(owner, 0, secret)
    upload(api, f"events/{event.pk}/entries", "Name,FIDE id\nAda King,2")
    assert list(ids(event)) == ["Ada King (2)"]


def test_only_an_owner_reads_or_imports_a_private_value(api, visitor, owner, olympiad, fields, who):
    event, arbiter = make_event(owner, 0, olympiad), api_as(appoint(olympiad, "arbiter"))
    upload(arbiter, f"events/{event.pk}/entries", FILE)
    assert {field for _name, field, _text in values()} == {"Grade"}
    upload(api, f"events/{event.pk}/entries", FILE)
    for path in (f"/people/{who('Ada King').pk}/", f"/events/{event.pk}/people/suggestions/?q=ada"):
        page = visitor.get(path).text
        assert "Grade" in page and "400123" not in page and "T-shirt" not in page
    assert arbiter.get(f"/api/v1/olympiads/{olympiad.pk}/people/export/").status_code == 403
    listed = arbiter.get(f"/api/v1/olympiads/{olympiad.pk}/people/fields/").json()["results"]
    assert [field["name"] for field in listed] == ["Grade", "T-shirt"]


def test_registration_asks_for_them(visitor, api, owner, olympiad, fields):
    grade, shirt, fide = (field.key for field in fields)
    event = make_event(owner, 0, olympiad)
    registration.set_registration(owner, event, None, open=True)
    people.add_person(owner, olympiad, "Ben Ox")
    path = f"/events/{event.pk}/register/"
    refused = visitor.post(path, {"name": "Ada King", grade: "5", shirt: "XL"})
    assert list(refused.context["form"].errors) == [shirt] and fide not in refused.text
    visitor.post(path, {"name": "Ada King", grade: "5", shirt: "M", fide: "1"})
    visitor.post(path, {"name": "Ben Ox", grade: "6"})
    assert values() == IMPORTED[1:3]
    api.post(f"/api/v1/entries/{ids(event)['Ben Ox']}/review/", {"answer": "accept"})
    assert values()[-1] == ("Ben Ox", "Grade", "6")


def test_an_edit_moves_a_person_between_groups(web, api, owner, olympiad, fields):
    grade = fields[0]
    group = groups.create_group(owner, olympiad, name="Fifth", field=grade, field_values=["5"])
    ada = people.add_person(owner, olympiad, "Ada King", custom={"grade": "5", "T-shirt": "S"})
    assert list(members_of(group)) == [ada]
    form = {"name": "Ada King", grade.key: "6", "revision": ada.revision}
    assert web.post(f"/people/{ada.pk}/edit/", form).status_code == 302
    assert not members_of(group).exists()
    assert "Grade: 6" in web.post(f"/people/{ada.pk}/edit/", form | {grade.key: "7"}).text  # stale
    change = {"custom": {"Grade": ""}, "revision": ada.revision + 1}
    saved = api.patch(f"/api/v1/people/{ada.pk}/", change, format="json").json()
    assert saved["custom"] == {"T-shirt": "S"}
    with pytest.raises(Refused, match="defines the group Fifth"):
        custom_fields.delete_field(owner, grade)


def test_a_list_cannot_lose_a_value_that_someone_has(web, owner, olympiad, fields):
    shirt = fields[1]
    people.add_person(owner, olympiad, "Ada King", custom={"T-shirt": "M"})
    form = {"name": "T-shirt", "kind": "choice", "revision": 1}
    assert "Ada King has “M”" in web.post(f"/fields/{shirt.pk}/", form | {"options": "S\nL"}).text
    web.post(f"/fields/{shirt.pk}/", form | {"options": "s\n\nm\nl"})
    assert values() == [("Ada King", "T-shirt", "m")]


@pytest.mark.parametrize("name", ["club", "GRADE", ""])
def test_a_field_needs_a_name_of_its_own(owner, olympiad, fields, name):
    with pytest.raises(Refused) as refusal:
        custom_fields.create_field(owner, olympiad, name=name)
    assert refusal.value.field == "name"


def test_a_field_never_takes_the_places_from_a_ranking(api, owner, olympiad):
    custom_fields.create_field(owner, olympiad, name="Rank")
    event = make_event(owner, 0, olympiad)
    upload(api, f"events/{event.pk}/ranking", "Rank,Name\n2,Ada\n1,Ben")
    assert (table(event), values()) == ([(1, "Ben", 0), (2, "Ada", 0)], [])
