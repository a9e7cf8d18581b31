"""Sentences in the database are shown in the reader's language, and hold no names."""

import json
import re
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.db import connection
from django.utils import translation

from games.messages import Message, from_json, to_json
from games.sheep.studies import Adjudication
from tests.files.archives import document_of, put
from tests.support.events import FIVE_THREE, STOPS_EARLY, make_event, scores, seat
from tournaments.core.changes import log
from tournaments.core.errors import Refused
from tournaments.core.log import log_lines
from tournaments.files.archive.importing import import_archive
from tournaments.models import Check, Match, Participant, Round, Stage
from tournaments.models.analyses import Analysis
from tournaments.people.services import anonymising
from tournaments.playing.services import analyses
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult

GERMAN = {
    "Set by the arbiter.": "Vom Schiedsrichter gesetzt.",
    "{0} has neither a seat nor a bye.": "Kein Platz für {0}.",
    "Move %(action)s: %(message)s": "Zug %(action)s: %(message)s",
    "Player %(player)d cannot play %(move)s: %(reason)s": "%(move)s geht nicht: %(reason)s",
    "sheep slide as far as they can, so these go on to %(stop)s.": "weiter bis %(stop)s.",
    "Round %(number)d": "Runde %(number)d",
    "%(round)s, table %(table)d": "%(round)s, Tisch %(table)d",
    "The game was already over, so this is its final count.": "Endstand.",
}
IN_GERMAN = [
    "Vom Schiedsrichter gesetzt.",
    "Kein Platz für Cy.",
    "Zug 4: d2-b2:8 geht nicht: weiter bis a2.",
    "Runde 1, Tisch 1",
]
IN_ENGLISH = [
    "Set by the arbiter.",
    "Cy has neither a seat nor a bye.",
    "Move 4: Player 2 cannot play d2-b2:8: sheep slide as far as they can, so these go on to a2.",
    "Round 1, table 1",
]


@contextmanager
def in_german():
    with translation.override("de"), patch("games.messages._translate", lambda s: GERMAN.get(s, s)):
        yield


@pytest.fixture
def flagged(owner, checked):
    def play():
        event = make_event(owner, 3, game="battle-sheep")
        (match,) = seat(event, ["Ada", "Ben"])
        entered = EnteredResult(record=STOPS_EARLY.format("Ada", "Ben"))
        with checked():
            results.save_game(owner, match, 1, entered)
        return event.olympiad

    return play


@pytest.fixture
def shown(api):
    """The match's reason, the round's warning, the verdict, and the match's name in the log."""

    def read(olympiad):
        match = Match.objects.get(round__stage__event__olympiad=olympiad)
        [reason] = api.get(f"/api/v1/matches/{match.pk}/").json()["reasons"]
        [warning] = api.get(f"/api/v1/rounds/{match.round_id}/").json()["warnings"]
        verdict = api.get(f"/api/v1/matches/{match.pk}/games/1/").json()["check"]["message"]
        lines = log_lines(olympiad.changes.all())
        [name] = [m[1] for line in lines if (m := re.match("(.*), (game|Partie) 1", line.text))]
        return [reason, warning, verdict, name]

    return read


def imported(owner, document):
    return import_archive(owner, json.dumps(document).encode(), again=True)


def test_what_was_written_in_one_language_is_read_in_another(flagged, shown):
    with in_german():
        olympiad = flagged()
    assert Check.objects.values_list("message", flat=True).get() == IN_GERMAN[2]
    assert shown(olympiad) == IN_ENGLISH
    with in_german():
        assert shown(olympiad) == IN_GERMAN


def test_an_archive_keeps_the_keys(owner, flagged, shown):
    copy = imported(owner, document_of(flagged()))
    with in_german():
        assert shown(copy) == IN_GERMAN


def test_rows_without_keys_show_as_written(flagged, shown):
    olympiad = flagged()
    cy = olympiad.events.get().entries.order_by("id").last()
    with connection.cursor() as cursor:
        cursor.execute("UPDATE tournaments_match SET reasons = %s", ['[["Old reason.", []]]'])
        cursor.execute("UPDATE tournaments_round SET warnings = %s", [f'[["{{0}}!", [{cy.pk}]]]'])
    Check.objects.update(message="Old verdict.", message_json=None)
    with in_german():
        assert shown(olympiad)[:3] == ["Old reason.", "Cy!", "Old verdict."]


def test_assigning_plain_text_replaces_the_key(flagged):
    flagged()
    check = Check.objects.get()
    check.save()
    with in_german():
        assert Check.objects.get().message == IN_GERMAN[2]
    check.message = "My own words."
    check.save()
    assert Check.objects.get().message == "My own words."


def test_a_score_mismatch_is_stored_as_nested_messages(owner, checked):
    (match,) = seat(make_event(owner, 2, game="battle-sheep"), ["Ada", "Ben"])
    entered = scores(5, 2, marks=("", "resigned"), record=FIVE_THREE.format("Ada", "Ben"))
    with checked():
        results.save_game(owner, match, 1, entered)
    with patch.dict(GERMAN, {"seat %(seat)s": "Platz %(seat)s"}), in_german():
        assert Check.objects.get().message == (
            "The record ends 5–3, but 5–2, Platz 2 resigned was entered."
        )


def test_a_later_stages_round_name_is_stored_as_nested_messages():
    stored = to_json(str(Round(stage=Stage(number=2, format="knockout"), number=3)))
    with patch.dict(GERMAN, {"Knockout": "K.-o.-System"}), in_german():
        assert from_json(stored, "") == "K.-o.-System, round 3"


def test_an_adjudications_note_is_translated(owner, checked):
    (match,) = seat(make_event(owner, 2, game="battle-sheep"), ["Ada", "Ben"])
    record = FIVE_THREE.format("Ada", "Ben").replace("d1-c1:1", "time")
    results.save_game(owner, match, 1, EnteredResult(record=record))
    found = {"note": Message("sheep.already_over"), "proven": True}
    with patch.object(Adjudication, "run", return_value=found), checked():
        analyses.analyse_game(owner, match.games.get(), "adjudication", 5)
    with in_german():
        assert Analysis.objects.get().found == {"note": "Endstand.", "proven": True}


def test_anonymising_changes_the_values_but_not_the_keys(owner, checked):
    event = make_event(owner, ["Zoe Sheep", "Ben"], game="battle-sheep")
    (match,) = seat(event, ["Zoe Sheep", "Ben"])
    with checked():
        results.save_game(owner, match, 1, scores(5, 3))
    typed = Message("sheep.not_a_hex", text="“Zoe”")
    verdict = Message("result.at_line", line=7, message=typed)
    Check.objects.update(message=verdict, message_json=to_json(verdict))
    log(owner, event, "{0}: {reason}", entries=[match.seats.first().entry_id], reason=typed)

    anonymising.anonymise(owner, Participant.objects.get(person__name="Zoe Sheep"))

    assert "Zoe" not in json.dumps(document_of(event.olympiad))
    inner = {"key": "sheep.not_a_hex", "values": {"text": "“Anonymous (1)”"}}
    assert Check.objects.get().message_json["values"] == {"line": 7, "message": inner}
    assert to_json(event.changes.get(text="{0}: {reason}").values["reason"]) == inner


def nested(depth):
    inner = nested(depth - 1) if depth else "x"
    return {"key": "join.space", "values": {"first": inner, "second": "y"}}


def test_an_archive_with_a_malformed_message_is_refused(owner, flagged):
    document = json.dumps(document_of(flagged()))
    malformed = [
        [],
        {"key": "seating.by_hand"},
        {"key": 1, "values": {}},
        {"key": "seating.won", "values": {"round": [1]}},
        nested(40),
    ]
    cases = [("checks", "message_json", message) for message in malformed]
    cases += [("matches", "reasons", [["Text.", [], message]]) for message in malformed]
    cases += [("log", "values", {"a": "b", "_messages": {"a": message}}) for message in malformed]
    cases.append(("log", "values", {"_messages": "b"}))
    for points in ("{0.__class__}", "{3}", "9" * 3000):
        message = {"key": "seating.same_score", "values": {"points": points}}
        cases.append(("rounds", "warnings", [["Text.", [1], message]]))
    for table, field, value in cases:
        with pytest.raises(Refused, match=f"as its {field}"):
            imported(owner, put(json.loads(document), table, field, value))


def test_an_archives_unknown_or_unfilled_message_shows_as_written(owner, web, flagged, shown):
    document = document_of(flagged())
    unknown = {"key": "chess.castling", "values": {}}
    unfilled = {"key": "seating.won", "values": {}}
    put(document, "matches", "reasons", [["About {0}.", [1], unknown]])
    put(document, "rounds", "warnings", [["About {0}.", [2], unfilled]])
    put(document, "checks", "message_json", unknown)
    copy = imported(owner, document)
    assert shown(copy) == ["About Ada.", "About Ben.", *IN_ENGLISH[2:]]
    page = web.get(Match.objects.order_by("id").last().get_absolute_url()).text
    assert "About Ada." in page and IN_ENGLISH[2] in page
