"""Reading one field's values from an archive. Each reader raises `ValueError` for a wrong one."""

import datetime
import re
import uuid
from base64 import b64decode
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from functools import lru_cache
from string import Formatter
from typing import Any
from zoneinfo import available_timezones

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from games import registry
from tournaments.about.pictures import is_plain_png
from tournaments.files.archive import accounts, format
from tournaments.models import User
from tournaments.models.awards import MAX_LEAGUE_PLACES
from tournaments.models.custom_fields import MAX_OPTIONS, MAX_VALUE
from tournaments.models.entries import UNPLACED
from tournaments.models.events import MAX_ENTRANTS, MAX_ROUNDS, MAX_TABLE
from tournaments.models.fees import MAX_PRIZES
from tournaments.models.fields import MESSAGES, MessageDictField
from tournaments.models.results import MAX_SCORE, SCORE_DECIMALS
from tournaments.results.queries.rooms import SESSION
from tournaments.rules.money import is_currency
from tournaments.rules.names import MAX_NAME, fold
from tournaments.rules.pentamind import LeftOut
from tournaments.rules.result_buttons import checked_buttons
from tournaments.rules.results import Note
from tournaments.rules.seating.sizes import LARGEST_TABLE

Reader = Callable[[Any], Any]
YEARS = range(200, 9000)  # leaves room for arithmetic with ages and time zones
LONGEST_TEXT = 1_000_000
LONGEST_SENTENCE = 2_000
DEEPEST_MESSAGE = 30  # messages within messages
DECIMAL = re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,6})?")


def need(condition: object) -> None:
    if not condition:
        raise ValueError


def such_that(test: Callable[[Any], object]) -> Reader:
    def read(value: Any) -> Any:
        need(test(value))
        return value

    return read


def whole(least: int, most: int) -> Reader:
    return such_that(lambda value: type(value) is int and least <= value <= most)


def text(most: int, least: int = 0) -> Reader:
    return such_that(lambda value: type(value) is str and least <= len(value) <= most)


def one_of(choices: Collection[str]) -> Reader:
    return such_that(lambda value: type(value) is str and value in choices)


def optional(read: Reader) -> Reader:
    return lambda value: None if value is None else read(value)


def list_of(read: Reader, most: int) -> Reader:
    def read_all(values: Any) -> list:
        need(type(values) is list and len(values) <= most)
        return [read(value) for value in values]

    return read_all


def dict_of(read: Reader) -> Reader:
    def read_all(values: Any) -> dict:
        need(type(values) is dict and len(values) <= 100)
        return {key: read(value) for key, value in values.items()}

    return read_all


@lru_cache(maxsize=4096)
def placeholders_in(sentence: str) -> list[str]:
    """Returns its placeholders. Unsafe ones, like `{0.__class__}` or `{0:>999999999}`, fail."""
    parts = [part for part in Formatter().parse(sentence) if part[1] is not None]
    for _text, name, spec, conversion in parts:
        need(not spec and not conversion and re.fullmatch(r"[0-9]{1,5}|[a-z_]+", str(name)))
    names = [str(part[1]) for part in parts]
    need(all(names.count(name) <= 5 for name in names))
    return names


def check_placeholders(sentence: str, count: int, keys: Collection[str] = ()) -> None:
    for name in placeholders_in(sentence):
        need(int(name) < count if name.isdigit() else name in keys)


def _message(value: Any, depth: int = DEEPEST_MESSAGE) -> Any:
    """Reads a stored message. An unknown key or a missing value is allowed: the text is shown."""
    need(depth and type(value) is dict and value.keys() == {"key", "values"})
    text(100)(value["key"])
    dict_of(lambda inner: type(inner) in (int, str) or _message(inner, depth - 1))(value["values"])
    return value


def _notes(entries: Reader) -> Reader:
    sentence = text(LONGEST_SENTENCE)

    def read(row: Any) -> Note:
        need(type(row) is list and len(row) in (2, 3))
        note = Note.from_json([sentence(row[0]), entries(row[1]), *map(_message, row[2:])])
        need(len(note.text) <= LONGEST_SENTENCE)
        check_placeholders(note.text, len(note.about))
        return note

    return list_of(read, 5 * MAX_ENTRANTS)


def _log_values(values: Any) -> dict:
    need(type(values) is dict)
    dict_of(_message)(values.get(MESSAGES, {}))
    dict_of(text(LONGEST_TEXT))({key: values[key] for key in values.keys() - {MESSAGES}})
    return MessageDictField().to_python(values)


def _shallow(value: Any, depth: int = 4) -> Any:
    if isinstance(value, dict | list):
        need(depth)
        for inner in value.values() if isinstance(value, dict) else value:
            _shallow(inner, depth - 1)
    return value


_small = optional(whole(-MAX_SCORE, MAX_SCORE))
_decimal = such_that(lambda value: type(value) is str and DECIMAL.fullmatch(value))
_amount = such_that(lambda value: re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,2})?", text(12)(value)))
_RESULT = {
    "scores": optional(list_of(optional(_decimal), LARGEST_TABLE)),
    "places": optional(list_of(_small, LARGEST_TABLE)),
    "extras": dict_of(list_of(_small, LARGEST_TABLE)),
    "marks": list_of(text(20), LARGEST_TABLE),
    "record": text(LONGEST_TEXT),
    "record_seats": list_of(whole(0, LARGEST_TABLE - 1), LARGEST_TABLE),
}


def _logged(value: Any) -> Any:
    """Reads a log line's `before` or `after`: settings, or a result if it has "places"."""
    need(type(value) is dict)
    if "places" in value:
        for key, read in _RESULT.items():
            read(value.get(key, ...))
    return _shallow(value)


def _basis(value: Any) -> dict:
    need(type(value) is dict)
    text(36)(value.get(SESSION, ""))
    marks = {key: mark for key, mark in value.items() if key != SESSION}
    dict_of(such_that(lambda mark: type(mark) is bool or mark == ""))(marks)
    return value


def _spelling(value: Any) -> dict:
    need(type(value) is dict and value.keys() == {"label", "born", "club", "ids"})
    text(2 * MAX_NAME, 1)(value["label"])
    optional(_date)(value["born"])
    text(MAX_NAME)(value["club"])
    dict_of(text(MAX_VALUE, 1))(value["ids"])
    return value


def _special(counts: Mapping[str, int]) -> dict[str, Reader]:
    """Returns readers, by "table.field", for fields that need more checks than the model has."""
    game = one_of([game.key for game in registry.all_games()])
    entries, participants = (
        list_of(whole(0, counts[name]), 5 * MAX_ENTRANTS) for name in ("entries", "participants")
    )
    points = list_of(_decimal, LARGEST_TABLE)
    options = list_of(text(MAX_VALUE, 1), MAX_OPTIONS)
    table_numbers = list_of(whole(1, MAX_TABLE), MAX_TABLE)
    most_units = MAX_SCORE * 10**SCORE_DECIMALS
    return {
        "olympiad.time_zone": one_of(available_timezones()),
        "olympiad.public_top": optional(whole(1, 2**15 - 1)),
        "olympiad.currency": such_that(lambda code: text(3)(code) == "" or is_currency(code)),
        "olympiad.logo_hash": such_that(lambda value: re.fullmatch("[0-9a-f]*", text(16)(value))),
        "logos.png": such_that(lambda png: is_plain_png(b64decode(text(LONGEST_TEXT)(png)))),
        "people.name": such_that(lambda name: fold(text(MAX_NAME)(name))),
        "people.former_names": list_of(text(2 * MAX_NAME, 1), 1000),
        "people.spellings": list_of(_spelling, 1000),
        "custom_fields.options": options,
        "groups.field_values": options,
        "titles.place_points": list_of(_amount, MAX_LEAGUE_PLACES),
        "kits.game": game,
        "events.game": game,
        "events.options": dict_of(such_that(lambda value: type(value) in (bool, int, str))),
        "events.skipped_tables": table_numbers,
        "events.result_buttons": checked_buttons,
        "stages.match_points": such_that(lambda value: len(points(value)) == 3),
        "stages.place_points": such_that(lambda value: len(points(value)) >= 4),
        "stages.tiebreaks": list_of(text(40), 40),
        "entries.imported_rank": optional(whole(UNPLACED, MAX_ENTRANTS)),
        "bye_requests.round_number": whole(1, 10 * MAX_ROUNDS),
        "penalties.round_number": whole(0, 10 * MAX_ROUNDS),
        "rounds.warnings": _notes(entries),
        "rounds.basis": _basis,
        "matches.slot": whole(0, 5 * MAX_ENTRANTS),
        "matches.reasons": _notes(entries),
        "seats.position": whole(0, 2 * MAX_ENTRANTS),
        "seats.from_place": optional(whole(0, LARGEST_TABLE)),
        "seat_moves.from_seat": optional(whole(0, LARGEST_TABLE - 1)),
        "seat_moves.to_seat": optional(whole(0, LARGEST_TABLE - 1)),
        "games.number": whole(1, 999),
        "games.record_seats": _RESULT["record_seats"],
        "scores.place": whole(1, LARGEST_TABLE),
        "scores.units": optional(whole(-most_units, most_units)),
        "scores.extras": dict_of(whole(-MAX_SCORE, MAX_SCORE)),
        "checks.message_json": optional(_message),
        "rooms.tables": such_that(lambda value: table_numbers(value) == sorted(set(value))),
        "bookings.custom": dict_of(text(MAX_VALUE)),
        "prize_lists.amounts": list_of(_amount, MAX_PRIZES),
        "title_places.rank": whole(1, 2**30),
        "title_scores.left_out": one_of({"", *LeftOut}),
        "log.text": text(LONGEST_SENTENCE, 1),
        "log.values": _log_values,
        "log.entries": entries,
        "log.participants": participants,
        "log.before": optional(_logged),
        "log.after": optional(_logged),
    }


def readers(counts: Mapping[str, int]) -> dict[str, dict[str, Reader]]:
    """Returns readers by table and field. `counts`, each table's row count, bounds the links."""
    special = _special(counts)
    return {
        table.name: {
            name: special.get(f"{table.name}.{name}")
            or (optional(_by_kind(field, counts)) if field.null else _by_kind(field, counts))
            for name, field in table.columns.items()
        }
        for table in format.TABLES
    }


def _by_kind(field: Any, counts: Mapping[str, int]) -> Reader:
    if field.related_model is User:
        return text(accounts.LONGEST, 1)
    if field.is_relation:
        return whole(1, counts[format.TABLE_OF[field.related_model]])
    if field.choices:
        return one_of({*dict(field.choices), *[""] * field.blank})
    if isinstance(field, models.CharField | models.TextField):
        return text(field.max_length or LONGEST_TEXT, 0 if field.blank else 1)
    if isinstance(field, models.IntegerField | models.FloatField | models.DecimalField):
        return _number(field)
    return {
        "BooleanField": such_that(lambda value: type(value) is bool),
        "DateField": _date,
        "DateTimeField": _moment,
        "UUIDField": lambda value: uuid.UUID(text(36)(value)),
    }[field.get_internal_type()]


def _number(field: Any) -> Reader:
    # These limits fit both databases, and leave room for a revision to keep increasing.
    least, most = 0, 2**15 - 1 if isinstance(field, models.SmallIntegerField) else 2**30
    if isinstance(field, models.FloatField):
        least = -most
    if isinstance(field, models.DecimalField):
        step = Decimal(1).scaleb(-field.decimal_places)
        most = 10 ** (field.max_digits - field.decimal_places) - step
        least = -most
    # Not `field.validators`, which adds the limits of whichever database is in use.
    for validator in field.deconstruct()[3].get("validators", ()):
        least = validator.limit_value if isinstance(validator, MinValueValidator) else least
        most = validator.limit_value if isinstance(validator, MaxValueValidator) else most
    if isinstance(field, models.IntegerField):
        return whole(least, most)
    if isinstance(field, models.FloatField):
        return such_that(lambda value: type(value) in (int, float) and least <= value <= most)

    def read(value: Any) -> Decimal:
        number = Decimal(_decimal(value))
        need(least <= number <= most and number == round(number, field.decimal_places))
        return number

    return read


def _date(value: Any) -> datetime.date:
    date = datetime.date.fromisoformat(text(10)(value))
    need(date.year in YEARS)
    return date


def _moment(value: Any) -> datetime.datetime:
    moment = datetime.datetime.fromisoformat(text(40)(value))
    need(moment.tzinfo and moment.year in YEARS)
    return moment.astimezone(datetime.UTC)
