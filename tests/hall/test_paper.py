"""The pages that are made for paper."""

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.events import ids, make_event, play, scores, seat
from tests.support.pages import text
from tournaments.core.addresses import reaches_phones
from tournaments.hall.services import reports
from tournaments.models import Match, Olympiad
from tournaments.results.services import results


@pytest.mark.parametrize(
    ("address", "reaches"),
    [
        ("http://127.0.0.1:8000", False),
        ("http://localhost:8000", False),
        ("http://[::1]:8000", False),
        ("http://0.0.0.0", False),
        ("http://192.168.1.5:8000", True),
        ("https://games.example.org", True),
    ],
)
def test_which_addresses_phones_can_reach(address, reaches):
    assert reaches_phones(address) == reaches


def test_the_slips_warn_of_an_address_that_phones_cannot_reach(web, owner, settings):
    url = reverse("print-slips", args=[seat(make_event(owner))[0].round_id])
    assert "--hall" in web.get(url, headers={"Host": "localhost:8000"}).text
    settings.PUBLIC_URL = "http://192.168.1.5:8000"
    assert "--hall" not in web.get(url, headers={"Host": "localhost:8000"}).text


def test_the_list_by_name_says_who_has_no_opponent(web, owner):
    match, _other = seat(event := make_event(owner), ("Ada", "Ben"), ("Cy", "Di"))
    results.set_absent(owner, match, [ids(event)["Ben"]])
    page = text(web.get(reverse("print-names", args=[match.round_id])))
    assert "Ada No opponent 1 Ben Absent" in page and "Cy 2 1 Di" in page


def test_the_desk_lists_unfinished_matches_by_table(web, owner):
    first, second = seat(event := make_event(owner), ("Ada", "Ben"), ("Cy", "Di"))
    Match.objects.filter(pk=first.pk).update(table=7)
    details = web.get(reverse("desk", args=[event.pk])).context["details"]
    assert [detail.match for detail in details] == [second, first]


def test_a_slip_has_the_games_columns_its_first_movers_and_a_spare_line(web, owner):
    event = make_event(owner, game="battle-sheep", format="knockout", games_per_match=2)
    page = web.get(reverse("print-slips", args=[seat(event)[0].round_id]), {"table": 2})
    ((detail, lines, _code),) = page.context["slips"]
    assert (detail.match.table, lines) == (2, [(1, 1, False), (2, 2, False), (3, 1, True)])
    assert page.context["columns"] == ["Hexes", "Largest herd", "Resigned"]


def test_replacing_a_code_opens_the_new_slip(web, owner):
    match = seat(make_event(owner))[1]
    page = web.post(reverse("replace-code", args=[match.pk]), follow=True)
    assert [detail.match for detail, *_ in page.context["slips"]] == [match]
    assert not Match.objects.filter(secret=match.secret).exists()


def test_slips_are_printed_in_batches_and_standings_all_at_once(web, owner):
    event = make_event(owner, 124, format="swiss")
    page = web.get(reverse("print-slips", args=[seat(event)[0].round_id]), {"page": 2})
    assert [detail.match.table for detail, *_ in page.context["slips"]] == [61, 62]
    assert len(web.get(reverse("print-standings", args=[event.pk])).context["lines"]) == 124


@pytest.mark.parametrize(
    ("format_", "ada", "ben"),
    [("round-robin", ["×", "1", ""], ["0", "×", ""]), ("swiss", ["1 v2"], ["0 v1"])],
)
def test_the_crosstable(web, owner, format_, ada, ben):
    event = make_event(owner, 3, format=format_)
    play(seat(event, ["Ada", "Ben"], byes=[(event.entries.last().pk, "zero")])[0], 5, 2)
    page = web.get(reverse("print-crosstable", args=[event.pk]))
    ((_pool, _columns, lines),) = page.context["strips"]
    assert [(head[1], cells) for head, cells in lines[:2]] == [("Ada", ada), ("Ben", ben)]


def test_printouts_use_short_names_unless_full_ones_are_asked_for(web, owner):
    event = make_event(owner, ["Ada Lovelace", "Ben Okafor"])
    round_ = seat(event)[0].round_id
    Olympiad.objects.update(short_names=True)
    urls = [reverse(f"print-{name}", args=[round_]) for name in ("slips", "names", "tables")]
    urls += [reverse(f"print-{name}", args=[event.pk]) for name in ("standings", "crosstable")]
    for url in urls:
        assert "Ada L." in web.get(url).text
        assert "Lovelace" not in web.get(url).text
        assert "Lovelace" in web.get(url, {"whole": 1}).text


@pytest.mark.parametrize("name", ["print-standings", "print-crosstable"])
def test_printed_results_say_when_they_are_provisional(web, owner, name):
    event = make_event(owner, 2)
    (match,) = seat(event)
    play(match, 1, 0)
    url = reverse(name, args=[event.pk])
    assert "provisional" not in text(web.get(url))
    reports.dispute_game(match.secret, match.seats.first().entry_id, 1, 1)
    assert "round 1 · provisional ·" in text(web.get(url))


@pytest.mark.parametrize(("size", "word"), [(2, "Pairings"), (4, "Seatings")])
def test_the_lists_are_pairings_at_tables_of_two_and_otherwise_seatings(web, owner, size, word):
    event = make_event(owner, format="swiss", table_size=size)
    round_ = seat(event)[0].round_id
    tab = text(web.get(reverse("hall", args=[event.pk])))
    assert f"Screens {word} Standings" in tab
    for name, title in (("print-names", f"{word} by name"), ("print-tables", f"{word} by table")):
        assert title in tab
        assert f"Open: {title}" in text(web.get(reverse(name, args=[round_])))


def test_the_round_links_to_its_equipment(web, owner):
    event = make_event(owner, game="battle-sheep", options={"pasture": "random"})
    diagram = reverse("kit-of-game", args=[seat(event)[0].pk, 1])
    assert diagram in web.get(reverse("hall", args=[event.pk])).text
    assert web.get(diagram).status_code == 200


def test_an_event_with_nobody_in_it_has_its_pages(web, owner):
    event = make_event(owner, 0)
    for name in ("hall", "desk", "print-standings", "print-crosstable", "projector"):
        assert web.get(reverse(name, args=[event.pk])).status_code == 200


def test_no_page_needs_more_queries_for_a_larger_field(web, owner):
    def queries(players):
        event = make_event(owner, players, format="swiss")
        matches = seat(event)
        for match in matches[: players // 4]:
            play(match, 1, 0)
        for match in matches[players // 4 :]:
            reports.report_game(match.secret, match.seats.first().entry_id, 1, scores(1, 0))
        names = ("desk", "hall", "print-standings", "print-crosstable", "projector")
        urls = [reverse(name, args=[event.pk]) for name in names]
        urls += [reverse(f"print-{n}", args=[match.round_id]) for n in ("slips", "names", "tables")]
        urls += [reverse("find-seat", args=[event.olympiad_id]) + "?name=ada"]
        counts = []
        for url in urls:
            cache.clear()
            with CaptureQueriesContext(connection) as asked:
                assert web.get(url, headers={"X-Seen": "nothing"}).status_code == 200
            counts.append(len(asked))
        return counts

    assert queries(16) == queries(4)
