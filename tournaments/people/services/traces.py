"""Removing a person's name from free text: game records, reasons, team names and the log."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from django.db import models

from games.record import Record, RecordError, rename_players
from tournaments.core.entrants import entrants_of
from tournaments.models import Change, Entry, Event, Game, Match, Member, Participant, Person, Seat
from tournaments.models.custom_fields import CustomField, CustomValue
from tournaments.models.front_desk import Booking
from tournaments.models.schedule import SignUp
from tournaments.people.queries.free_text import (
    ASK_FIRST,
    EDIT_ONLY,
    column_name,
    olympiad_lookup,
    owner_lookups,
    text_columns,
    with_texts_changed,
)
from tournaments.people.queries.leftovers import Search, text_hash
from tournaments.people.services.preset_traces import replace_in_presets
from tournaments.results.queries.setups import setup_for
from tournaments.rules.mentions import Mentions, words_of
from tournaments.rules.name_parts import is_cjk, parts_of, without_notes, without_school_year
from tournaments.rules.names import fold

LEFT_TO_OWNER = ASK_FIRST | EDIT_ONLY
DATE_FORMATS = ("%Y-%m-%d", "%d/%m/%Y", "%d.%m.%Y")
SHORTEST_DETAIL = 6  # a shorter contact detail could match unrelated text


class Involvement:
    """The entries, events and matches of some participants."""

    def __init__(self, participants: Iterable[int]) -> None:
        self.participants = set(participants)
        members = Member.objects.filter(participant__in=self.participants)
        self.entries = set(members.values_list("entry_id", flat=True))
        self.events = set(members.values_list("event_id", flat=True))
        seats = Seat.objects.filter(entry__in=self.entries).exclude(match=None)
        self.matches = set(seats.values_list("match_id", flat=True))

    def includes(self, row: dict[str, Any]) -> bool:
        return (
            row.get("its_entry") in self.entries
            or row.get("its_match") in self.matches
            or not self.entries.isdisjoint(row.get("entries", ()))
            or not self.participants.isdisjoint(row.get("participants", ()))
        )


class Survey(NamedTuple):
    sought: object
    clean_events: dict[int, str]  # the versions of awarded events that do not mention the person

    def still_true(self) -> "Survey":
        """Call this with the organiser's lock held."""
        now = Event.objects.filter(pk__in=self.clean_events).values_list("pk", "token")
        return self._replace(clean_events=dict(self.clean_events.items() & set(now)))


class Traces:
    """Create this before the person is renamed, and call `remove` afterwards.

    The full name is replaced in every text. In texts about them, so is each word of it.
    `leftovers` finds the other texts that have such a word.
    """

    def __init__(self, person: Person, label: str) -> None:
        theirs = dict(person.participations.values_list("id", "olympiad_id"))
        self._olympiads = set(theirs.values())
        self._events = Event.objects.filter(olympiad__in=self._olympiads).in_bulk()
        self._theirs = Involvement(theirs)
        others = Participant.objects.filter(olympiad__in=self._olympiads).exclude(person=person)
        other_names = {pk: without_notes(n) for pk, n in others.values_list("id", "person__name")}
        own = fold(without_notes(person.name))
        self._namesakes = Involvement(pk for pk, name in other_names.items() if fold(name) == own)
        in_use = set(map(fold, other_names.values()))
        typed = [person.name]
        former = [*person.former_names, *(spelling["label"] for spelling in person.spellings)]
        typed += [name for name in former if fold(without_notes(name)) not in in_use]
        # A bracket may hold another name of theirs, as in "Ada King (Byron)".
        names = [form(name) for name in typed for form in (without_notes, without_school_year)]
        short = person.participations.values_list("short_name", flat=True)
        called = [n for n in (*self._names_in_tags(), *short) if fold(n) not in in_use]
        contacts, births = _details(person)
        self._sought = (
            str(person),
            names,
            set(called),
            set(contacts + births),
            self._theirs.entries,
        )
        mentions = partial(Mentions, label, names, other_names=other_names.values())
        self._anywhere = mentions(also=[str(person)], details=contacts)
        self._about_them = mentions(
            also=[str(person), *called], details=contacts + births, single_words=True
        )
        # Without spaces, a surname is no word of its own.
        parts = [parts_of(name, person.surname) for name in typed if is_cjk(name)]
        unspaced = [text for one in parts for text in (one.given, one.surname) if is_cjk(text)]
        self._possibly = mentions(
            also=[str(person), *called], details=contacts + unspaced, single_words=True
        )

    def survey(self) -> Survey:
        """Does most of the search beforehand, and writes nothing."""
        awarded = {pk: event.token for pk, event in self._events.items() if event.awarded_at}
        for _model, row, _name, _new in self._rewrites(awarded, outside_events=False):
            awarded.pop(row["its_event"], None)
        return Survey(self._sought, awarded)

    def remove(self, survey: Survey) -> None:
        """`survey` must hold only events that have not changed since."""
        clean = survey.clean_events if survey.sought == self._sought else {}
        for model, row, name, new in list(self._rewrites(self._events.keys() - clean.keys())):
            model._base_manager.filter(pk=row["pk"]).update(**{name: new})
        replace_in_presets(self._olympiads, partial(_replaced, self._anywhere, None, "name"))
        for game, seats in self._games():
            names = entrants_of(game.match.round.stage.event, seats).names()
            tags = {index: names[seats[seat]] for index, seat in enumerate(game.record_seats)}
            Game.objects.filter(pk=game.pk).update(record=rename_players(game.record, tags))

    def leftovers(self) -> Search:
        """Call this after `remove`. It writes nothing, so it needs no lock."""
        last = Change.objects.aggregate(last=models.Max("id"))["last"]
        search = Search({}, {}, last or 0)
        for model, columns in text_columns():
            rows = search.rows[model._meta.model_name] = {}
            for row in self._rows(model, columns, self._events.keys(), outside=True):
                if self._theirs.includes(row) or not self._namesakes.includes(row):
                    note = partial(self._noted, search, self._events.get(row.get("its_event")))
                    texts = [(field.name, row[field.name]) for field in columns]
                    if found := {k for k, v in texts if with_texts_changed(k, v, note) != v}:
                        rows[row["pk"]] = found
        return search

    def _noted(self, search: Search, event: Event | None, key: str, text: str) -> str:
        if (new := _replaced(self._possibly, event, key, text)) != text:
            search.replacements[text_hash(text)] = new
        return new

    def _games(self) -> Iterator[tuple[Game, list[int]]]:
        """Yields each of their games that has a record, with its entry ids in seat order."""
        games = Game.objects.filter(match__in=self._theirs.matches).exclude(record="")
        games = games.select_related("match__round__stage__event")
        for game in games.prefetch_related("match__seats"):
            yield game, [seat.entry_id for seat in game.match.seats.all()]

    def _names_in_tags(self) -> Iterator[str]:
        """Yields their names in records' player tags, such as nicknames. Skips teams' names."""
        entries = Entry.objects.filter(pk__in=self._theirs.entries, team="")
        sizes = entries.annotate(size=models.Count("members"))
        alone = set(sizes.filter(size=1).values_list("id", flat=True))
        for game, seats in self._games():
            for name, seat in zip(_players(game.record), game.record_seats, strict=False):
                if seats[seat] in alone and not any(map(str.isdigit, words_of(name))):
                    yield name

    def _rewrites(
        self, events: Collection[int], outside_events: bool = True
    ) -> Iterator[tuple[Any, dict[str, Any], str, Any]]:
        """Yields the model, the row, the column and the new value of each text to change."""
        for model, fields in text_columns():
            columns = [field for field in fields if column_name(field) not in LEFT_TO_OWNER]
            for row in self._rows(model, columns, events, outside_events) if columns else ():
                yield from ((model, row, *found) for found in self._rewritten(row, columns))

    def _rows(
        self, model: Any, columns: list[models.Field], events: Collection[int], outside: bool
    ) -> Iterator[dict[str, Any]]:
        lookups, names = owner_lookups(model), [field.name for field in columns]
        owners = {key: models.F(lookup) for key, lookup in lookups.items()}
        rows = model._base_manager.values("pk", *names, **owners)
        anywhere = rows.filter(**{f"{olympiad_lookup(model)}__in": self._olympiads})
        if event := lookups.get("its_event"):
            yield from rows.filter(**{f"{event}__in": events}).iterator()
        if outside:
            yield from (anywhere.filter(**{event: None}) if event else anywhere).iterator()

    def _rewritten(
        self, row: dict[str, Any], columns: list[models.Field]
    ) -> Iterator[tuple[str, Any]]:
        if (mentions := self._mentions_for(row)) is None:
            return
        replace = partial(_replaced, mentions, self._events.get(row.get("its_event")))
        for field in columns:
            if (new := with_texts_changed(field.name, row[field.name], replace)) != row[field.name]:
                yield field.name, new[: field.max_length] if field.max_length else new

    def _mentions_for(self, row: dict[str, Any]) -> Mentions | None:
        """Returns what to replace in this row, or None if the row is about a namesake."""
        if self._theirs.includes(row):
            return self._about_them
        namesakes_event = row.get("its_event") in self._namesakes.events - self._theirs.events
        return None if namesakes_event or self._namesakes.includes(row) else self._anywhere


def _details(person: Person) -> tuple[list[str], list[str]]:
    """Returns their contact details and ids, and their date of birth in each common format."""
    sign_ups = SignUp.objects.filter(entry__members__participant__person=person)
    given = [(person.born, person.contact), *sign_ups.values_list("born", "contact")]
    given += Booking.objects.filter(participant__person=person).values_list("born", "contact")
    contacts = [part.strip() for _born, text in given for part in (text, *text.split(","))]
    ids = CustomValue.objects.filter(participant__person=person, field__kind=CustomField.Kind.ID)
    contacts += ids.values_list("text", flat=True)
    return (
        [contact for contact in contacts if len(contact) >= SHORTEST_DETAIL],
        [born.strftime(spelling) for born, _text in given if born for spelling in DATE_FORMATS],
    )


def _replaced(mentions: Mentions, event: Event | None, key: str, text: str) -> str:
    if key == "record" and event and event.engine.takes_records:
        return mentions.replace_in_record(text, partial(_replay_outcome, event))
    return mentions.replace(text)


def _replay_outcome(event: Event, record: str) -> object:
    """Returns the outcome of replaying a record, which replacing a name must not change."""
    # Any match will do: the log's old records belong to none, and only differences matter.
    match = Match.objects.filter(round__stage__event=event).first()
    setup = setup_for(match, 1, len(_players(record)) or 2) if match else None
    replay = event.engine.replay(record, setup)
    fault = replay.fault and replay.fault.action
    return replay.verdict, replay.tally, replay.places, fault, len(replay.departures)


def _players(record: str) -> tuple[str, ...]:
    with suppress(RecordError):
        return Record.parse(record).players
    return ()
