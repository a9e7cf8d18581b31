"""A file that is downloaded in any language is read back like the English one."""

import csv
from io import StringIO

import pytest

from tests.support.events import make_event
from tests.support.pages import url
from tournaments.files.imports import columns
from tournaments.files.imports.headings import Headings
from tournaments.programme.export import EXPORTED
from tournaments.programme.reading.cells import READERS
from tournaments.programme.reading.columns import COLUMNS
from tournaments.programme.reading.defaults import game_named
from tournaments.rules.formats.registry import FORMATS
from tournaments.rules.languages import LANGUAGES

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


def rows_of(web, path, language):
    text = web.get(path, {"language": language}).content.decode("utf-8-sig")
    return list(csv.reader(StringIO(text)))


def test_a_programme(web, owner, language):
    olympiad = make_event(owner, 0, game="angry-birds", format="swiss").olympiad
    for key in FORMATS:
        make_event(
            owner,
            0,
            olympiad,
            name=key,
            format=key,
            table_size=1 if FORMATS[key].adds_scores else 2,
        )
    header, *rows = rows_of(web, url("programme-csv", olympiad), language)
    keys = Headings(COLUMNS).keys_of(header)
    assert keys == [column.key for column in EXPORTED]
    lines = [dict(zip(keys, row, strict=True)) for row in rows]
    assert [READERS["format"](line["format"]) for line in lines] == ["swiss", *FORMATS]
    assert [game_named(line["game"]).key for line in lines[:2]] == ["angry-birds", "generic"]


def test_the_people_and_the_standings(web, owner, language):
    event = make_event(owner, 2)
    headings = Headings([*columns.PERSON, columns.RANK, columns.POINTS])
    for path in (url("people-csv", event.olympiad), url("standings-csv", event)):
        english, asked = (rows_of(web, path, one)[0][:5] for one in ("en", language))
        assert headings.keys_of(asked) == headings.keys_of(english)
        assert all(headings.keys_of(english))
