import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.events import appoint, ids, make_event, play, seat, table
from tests.support.pages import as_shown, text, url
from tests.support.rounds import byes, draft, entry, first_name_wins, pairs, play_rounds, progress
from tournaments.events.services import stages
from tournaments.models import Round


def test_the_desk_finds_and_checks_in_a_player(web, owner):
    event = make_event(owner, ["Zoë Brandt", "Ben Okoro"])
    web.post(url("check-in", event), {"out": "all"})
    found = web.get(url("players", event), {"q": "brandt zoe"})
    assert [entrant.name for _entry, entrant in found.context["rows"]] == ["Zoë Brandt"]
    done = web.post(url("check-in", event), {"in": ids(event)["Zoë Brandt"]}, follow=True)
    assert "Zoë Brandt is checked in." in text(done)
    assert "1 player has not checked in" in text(done)


def test_the_entry_page_saves_each_of_its_forms_and_keeps_a_mistake(web, owner):
    event = make_event(owner, ["Ada", "Ben Okoro", "Ben Price", "Di"], format="swiss")
    page = url("manage-entry", entry(event, "Ada"))
    seat(event)
    for name, values in {
        "details": {"rating": "1650,5", "fixed_table": 3, "revision": 1},
        "bye": {"round": 2, "kind": "half"},
        "apart": {"other": "price"},
        "penalty": {"points": "0.5", "reason": "Phone rang"},
    }.items():
        sent = {f"{name}-{key}": value for key, value in values.items()}
        assert web.post(page, {"form": name, **sent}).status_code == 302
    shown = web.get(page)
    for expected in ("Round 2: Half the points", "Ben Price Let them meet", "0.50: Phone rang"):
        assert expected in text(shown)
    assert (entry(event, "Ada").rating, entry(event, "Ada").fixed_table) == (1650.5, 3)
    unclear = web.post(page, {"form": "apart", "apart-other": "Ben"})
    assert "could be Ben Okoro, Ben Price" in text(unclear)
    assert b'value="Ben"' in unclear.content
    web.post(url("withdraw-entry", entry(event, "Ada")), {"asked": 1, "forfeit": "on"})
    assert entry(event, "Ada").seats.get().absent


def test_seating_by_hand_names_the_line_at_fault_and_keeps_the_text(web, owner):
    event = make_event(owner, 5, format="swiss")
    page = url("seat-by-hand", event)
    sent = as_shown(web.get(page).context["form"])
    wrong = web.post(page, sent | {"tables": "Ada\r\nBen\r\n\r\nCy\r\nZed"})
    assert "Line 5: Nobody in this event is called “Zed”." in text(wrong)
    assert "Ada Ben Cy Zed" in text(wrong)
    sent |= {"tables": "ada\nben\n\n\ncy\neve\n", "full": "", "zero": "Di"}
    web.post(page, sent)
    assert "in the meantime" in text(web.post(page, sent))
    round_ = Round.objects.get()
    assert (pairs(round_), byes(round_)) == (["Ada Ben", "Cy Eve"], {"Di": "zero"})


@pytest.mark.parametrize(
    ("size", "verb", "noun"), [(2, "Pair", "pairings"), (4, "Seat", "seating")]
)
def test_the_buttons_say_pair_at_tables_of_two_and_otherwise_seat(web, owner, size, verb, noun):
    event = make_event(owner, format="swiss", table_size=size)
    assert f"{verb} round 1 {verb} by hand" in text(web.get(url("desk", event)))
    shown = text(web.get(url("round", draft(event))))
    assert f"Change the {noun}" in shown
    assert f"{verb} by hand {verb} it again" in shown


@pytest.mark.parametrize(
    ("format_", "offered", "asks"),
    [("swiss", True, True), ("round-robin", True, False), ("knockout", False, False)],
)
def test_the_desk_offers_to_start_early_unless_the_format_must_wait(
    web, owner, format_, offered, asks
):
    event = make_event(owner, 8, format=format_)
    seat(event)
    page = web.get(url("desk", event))
    assert "4 matches are unfinished." in text(page)
    assert ("Start the next round now" in text(page)) is offered
    assert ("Pair by hand" in text(page)) is offered
    assert ('data-confirm="Unfinished games count as draws' in page.text) is asks


def test_a_second_click_takes_back_nothing_more(web, owner):
    event = make_event(owner, 4)
    play_rounds(event, 2)
    page = web.get(url("take-back", event))
    assert "This will be lost: 2 results" in text(page)
    for _click in range(2):
        sent = {"round": page.context["round"].pk, "results": 2, "published": 1}
        web.post(url("take-back", event), sent)
    assert progress(event).rounds_seated == 1


def test_stage_settings_are_saved_with_the_tiebreaks_in_the_order_chosen(web, owner):
    stage = make_event(owner, 4, format="swiss").stages.get()
    sent = as_shown(web.get(url("stage-settings", stage)).context["form"])
    sent |= {"tiebreak_0": "wins", "tiebreak_1": "", "tiebreak_4": "buchholz"}
    sent |= {"point_system": "match", "match_points": "3 1,5 0"}
    twice = web.post(url("stage-settings", stage), sent | {"tiebreak_1": "wins"})
    assert "Name each tie-break only once." in text(twice)
    assert web.post(url("stage-settings", stage), sent).status_code == 302
    stage.refresh_from_db()
    assert stage.tiebreaks == ["wins", "sonneborn-berger", "buchholz"]
    assert (stage.point_system, stage.match_points) == ("match", ["3", "1.5", "0"])


def test_a_refusal_redirects_to_the_page_that_fixes_its_cause(web, owner):
    long = make_event(owner, 4, format="swiss", rounds_planned=5)
    assert web.post(url("seat", long)).url == url("stage-settings", long.stages.get())
    event = make_event(owner, 4, format="swiss", rounds_planned=1)
    stages.add_stage(owner, event, qualifiers=3)
    play_rounds(event, 1)
    assert web.post(url("seat", event)).url == url("ties", event.stages.first())


def test_a_score_list_from_its_settings_to_its_standings(web, owner):
    event = make_event(owner, 2)
    page = url("stage-settings", event.stages.get())
    sent = as_shown(web.get(page).context["form"])
    web.post(page, sent | {"format": "score-list", "rounds_planned": 2})
    for scores in ([10, 12.5], [7, 3]):
        round_ = web.post(url("seat", event), follow=True).context["round"]
        web.post(url("publish", round_))
        for match, score in zip(round_.matches.order_by("id"), scores, strict=True):
            web.post(reverse("enter", args=[match.pk, 1]), {"scores_0": score})
    assert table(event) == [(1, "Ada", 17), (2, "Ben", 15.5)]
    assert "Every round has been played." in text(web.get(url("desk", event)))


def test_the_planner_runs_past_midnight_and_one_click_applies_it(web, owner):
    event = make_event(owner, 4, format="swiss")
    asked = {"players": 4, "table_size": 2, "games_per_match": 1, "game_minutes": 30, "sets": 1}
    asked |= {"break_minutes": 0, "start": "22:00", "finish": "01:30"}
    # Six matches of half an hour on one set.
    shown = text(web.get(url("planner", event), asked))
    assert "All-play-all 3 rounds · 3 h 0 min · finishes at 01:00" in shown
    web.post(url("planner", event), asked | {"format": "round-robin", "rounds": 3})
    event.refresh_from_db()
    assert (event.stages.get().format, event.sets) == ("round-robin", 1)


def test_the_public_bracket_hides_drafts_and_full_names(web, owner):
    event = make_event(owner, ["Ada Byron", "Ben Okoro", "Cy Young"], format="knockout")
    event.olympiad.short_names = True
    event.olympiad.save()
    page, round_ = url("bracket", event.stages.get()), draft(event)
    assert "Ada" not in text(Client().get(page))
    web.post(url("publish", round_))
    (semi,) = round_.matches.all()
    play(semi, 2, 1)
    seat(event)
    play(semi, 1, 2, revision=1)
    shown = text(Client().get(page))
    assert "Ben O. 0 Cy Y. (won) 1 Final Ada B. Ben O. Affected by a correction" in shown
    assert "Byron" not in shown + text(Client().get(url("event-order", event)))
    assert "Repair the stage" not in shown
    for staff_page in (page, url("desk", event), url("round", round_)):
        assert "Repair the stage" in text(web.get(staff_page))
    assert "Ada Byron Ben Okoro" in text(web.get(url("repair-knockout", event.stages.get())))


def test_a_scorer_is_refused_the_arbiters_pages(client, owner):
    event = make_event(owner, 4)
    round_, stage, ada = draft(event), event.stages.get(), entry(event, "Ada")
    client.force_login(
        appoint(event.olympiad, "scorer"), "django.contrib.auth.backends.ModelBackend"
    )
    for row, names in {
        event: "check-in seat-by-hand take-back new-stage planner copy-event",
        stage: "stage-settings remove-stage plan-rounds ties withdraw-rulings repair-knockout",
        ada: "manage-entry withdraw-entry return-entry no-show",
        round_: "swap seat-again",
    }.items():
        assert {client.post(url(name, row)).status_code for name in names.split()} == {403}


@pytest.mark.parametrize("format_", ["swiss", "knockout"])
def test_queries_do_not_grow_with_the_field(web, owner, format_):
    def counts(players):
        event = make_event(owner, players, format=format_)
        first_name_wins(seat(event))
        pages = [url(name, event) for name in ("players", "seat-by-hand", "event-order")]
        pages += [url("round", draft(event)), url("manage-entry", entry(event, "Ada"))]
        pages += [url("bracket", event.stages.get())] * (format_ == "knockout")
        found = []
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert web.get(page).status_code == 200
            found.append(len(queries))
        return found

    assert counts(4) == counts(16)
