import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.events import FIVE_THREE, ids, make_event, play, seat, table
from tournaments.models import Game
from tournaments.results.queries.matches import match_detail


@pytest.fixture
def event(owner):
    return make_event(owner, 4, game="battle-sheep", games_per_match=2)


@pytest.fixture
def matches(event):
    return seat(event, ("Ada", "Ben"), ("Cy", "Di"))


def url(match, game=1):
    return f"/matches/{match.pk}/games/{game}/enter/"


def result(match, game=1):
    return match_detail(match).played(game).result


def test_saving_leads_through_the_games_and_tables_to_the_desk(web, event, matches):
    first, second = matches
    at, visited = url(first), []
    while "enter" in at:
        at = web.post(at, {"revision": 0, "scores_0": "16", "scores_1": "9"}).url
        visited.append(at.split("?")[0])
    assert visited == [url(first, 2), url(second), url(second, 2), f"/events/{event.pk}/desk/"]
    assert "16–9" in web.get(at).text


@pytest.mark.parametrize("format", ["round-robin", "knockout"])
def test_saving_skips_finished_tables_and_then_returns_to_earlier_ones(web, owner, format):
    tables = sorted(seat(make_event(owner, 16, format=format)), key=lambda match: match.table)
    for match in tables[2:7]:
        play(match, 1, 0)
    scores = {"scores_0": "1", "scores_1": "0"}
    assert web.post(url(tables[1]), scores).url.startswith(url(tables[7]))
    assert web.post(url(tables[7]), scores).url.startswith(url(tables[0]))


@pytest.mark.parametrize("players", [4, 60])
def test_a_save_takes_few_queries_at_any_size(web, owner, players, django_assert_max_num_queries):
    match = seat(make_event(owner, players))[0]
    with django_assert_max_num_queries(33):  # two of them are PostgreSQL's locks
        assert web.post(url(match), {"scores_0": "1", "scores_1": "0"}).status_code == 302


def test_a_wrong_score_is_shown_at_its_field_with_what_was_typed(web, matches):
    response = web.post(url(matches[0]), {"scores_0": "12", "scores_1": "61"})
    assert list(response.context["form"].errors) == ["scores_1"]
    assert 'value="12"' in response.text and 'value="61"' in response.text
    assert not Game.objects.exists()


def test_a_tie_opens_the_fields_for_herds(web, matches):
    response = web.post(url(matches[0]), {"scores_0": "12", "scores_1": "12"})
    assert list(response.context["form"].errors) == ["herds_0"]
    assert response.context["form"].unfolded()


@pytest.mark.parametrize(
    ("typed", "places"),
    [({"winner": "1"}, (2, 1)), ({"winner": "shared"}, (1, 1)), ({"resigned_0": "on"}, (2, 1))],
)
def test_a_result_without_scores(web, matches, typed, places):
    web.post(url(matches[0]), typed)
    assert result(matches[0]).places == places


@pytest.mark.parametrize(
    ("typed", "score"), [("12,5", 12.5), ("−3", -3), (" 7 ", 7), ("0,125", 0.125)]
)
def test_numbers_are_read_as_people_type_them(web, owner, typed, score):
    match = seat(make_event(owner, 2))[0]
    web.post(url(match), {"scores_0": typed, "scores_1": "0"})
    assert result(match).scores == (score, 0)


def test_an_ambiguous_comma_is_not_guessed(web, owner):
    response = web.post(url(seat(make_event(owner, 2))[0]), {"scores_0": "1,250", "scores_1": "0"})
    assert "thousands" in response.context["form"].errors["scores_0"][0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_can_be_uploaded(web, matches, encoding):
    data = FIVE_THREE.format("Ada", "Ben").replace("\n", "\r\n").encode(encoding)
    web.post(url(matches[0]), {"file": SimpleUploadedFile("game.txt", data)})
    assert result(matches[0]).scores == (5, 3)


def test_a_malformed_record_is_kept_and_its_line_is_named(web, matches):
    record = FIVE_THREE.format("Ada", "Ben").replace("d1-b1:4", "d1>>b1")
    response = web.post(url(matches[0]), {"file": SimpleUploadedFile("g.txt", record.encode())})
    assert "d1>>b1" in response.context["form"].errors["record"][0]
    assert "a1-d1:8" in response.text


def test_a_record_past_the_limit_is_refused(web, matches):
    response = web.post(url(matches[0]), {"file": SimpleUploadedFile("g.txt", b"a1 " * 30_000)})
    assert "64 KiB" in response.context["form"].errors["file"][0]


def test_correcting_a_record_does_not_fill_in_its_old_score(web, matches):
    web.post(url(matches[0]), {"record": FIVE_THREE.format("X", "Y")})
    form = web.get(url(matches[0])).context["form"]
    assert (form["scores_0"].value(), form["revision"].value()) == (None, 1)


def test_a_conflict_shows_both_versions_and_a_second_save_decides(web, matches):
    play(matches[0], 16, 14)
    typed = {"revision": 0, "scores_0": "3", "scores_1": "11"}
    response = web.post(url(matches[0]), typed)
    assert "it now has 16–14" in response.text and 'value="11"' in response.text
    assert result(matches[0]).scores == (16, 14)
    web.post(url(matches[0]), {**typed, "revision": response.context["form"]["revision"].value()})
    assert result(matches[0]).scores == (3, 11)


def test_a_forfeit_leads_on_to_the_next_table(web, event, matches):
    response = web.post(f"/matches/{matches[0].pk}/forfeit/", {"absent": ids(event)["Ada"]})
    assert response.url == url(matches[1])
    assert table(event)[0] == (1, "Ben", 2)


def test_a_table_number_opens_its_next_game(web, event, matches):
    play(matches[1], 9, 8)
    assert web.get(f"/events/{event.pk}/desk/table/?table=2").url == url(matches[1], 2)
    assert (
        "no match at that table"
        in web.get(f"/events/{event.pk}/desk/table/?table=x", follow=True).text
    )


def test_an_anonymous_visitor_is_sent_to_sign_in(client, matches):
    assert client.get(url(matches[0])).url.startswith("/sign-in/?next=")
