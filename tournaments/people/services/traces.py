"""Removing a person's name from free text: game records, reasons, team names and the log."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from django.apps import apps
from django.db import models

from games.messages import with_values_changed
from games.record import Record, RecordError, rename_players
from tournaments.core.entrants import entrants_of
from tournaments.models import Change, Entry, Event, Game, Match, Member, Participant, Person, Seat
from tournaments.models.base import Owned
from tournaments.models.schedule import SignUp
from tournaments.results.queries.setups import setup_for
from tournaments.rules.mentions import Mentions, words_of
from tournaments.rules.name_parts import without_notes, without_school_year
from tournaments.rules.names import fold

# All other tables are searched, including any added later. These hold titles, settings and
# moves, which would be damaged if the person's name is also a common word.
NOT_SEARCHED = {"olympiad", "event", "stage", "kit", "participant", "round", "match", "analysis"}
# Keys in the log whose values the site words itself. Never log what a user typed under one.
WITHOUT_NAMES = {"match", "round", "fields", "marks", "scores", "status", "kind", "options"}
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
        typed += [name for name in person.former_names if fold(without_notes(name)) not in in_use]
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
        for game, seats in self._games():
            names = entrants_of(game.match.round.stage.event, seats).names()
            tags = {index: names[seats[seat]] for index, seat in enumerate(game.record_seats)}
            Game.objects.filter(pk=game.pk).update(record=rename_players(game.record, tags))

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
        for model in apps.get_app_config("tournaments").get_models():
            if not issubclass(model, Owned | Change) or model._meta.model_name in NOT_SEARCHED:
                continue
            columns = [field for field in model._meta.concrete_fields if _is_free_text(field)]
            owners = {key: models.F(lookup) for key, lookup in _owner_lookups(model).items()}
            for rows in self._rows(model, events, outside_events) if columns else ():
                names = [field.name for field in columns]
                for row in rows.values("pk", *names, **owners).iterator():
                    yield from ((model, row, *found) for found in self._rewritten(row, columns))

    def _rows(
        self, model: Any, events: Collection[int], outside: bool
    ) -> Iterator[models.QuerySet]:
        to_olympiad = "olympiad" if model is Change else "__".join(model.path)
        anywhere = model._base_manager.filter(**{f"{to_olympiad}__in": self._olympiads})
        if event := _owner_lookups(model).get("its_event"):
            yield model._base_manager.filter(**{f"{event}__in": events})
        if outside:
            yield anywhere.filter(**{event: None}) if event else anywhere

    def _rewritten(
        self, row: dict[str, Any], columns: list[models.Field]
    ) -> Iterator[tuple[str, Any]]:
        if (mentions := self._mentions_for(row)) is None:
            return
        event = self._events.get(row.get("its_event"))
        for field in columns:
            if (new := _cleaned(field.name, row[field.name], mentions, event)) != row[field.name]:
                yield field.name, new[: field.max_length] if field.max_length else new

    def _mentions_for(self, row: dict[str, Any]) -> Mentions | None:
        """Returns what to replace in this row, or None if the row is about a namesake."""
        if self._theirs.includes(row):
            return self._about_them
        namesakes_event = row.get("its_event") in self._namesakes.events - self._theirs.events
        return None if namesakes_event or self._namesakes.includes(row) else self._anywhere


def _details(person: Person) -> tuple[list[str], list[str]]:
    """Returns their contact details, and their date of birth in each common format."""
    sign_ups = SignUp.objects.filter(entry__members__participant__person=person)
    given = [(person.born, person.contact), *sign_ups.values_list("born", "contact")]
    contacts = [part.strip() for _born, text in given for part in (text, *text.split(","))]
    return (
        [contact for contact in contacts if len(contact) >= SHORTEST_DETAIL],
        [born.strftime(spelling) for born, _text in given if born for spelling in DATE_FORMATS],
    )


def _is_free_text(field: models.Field) -> bool:
    textual = isinstance(field, models.CharField | models.TextField | models.JSONField)
    log_sentence = field.model is Change and field.name == "text"  # a constant with placeholders
    return textual and not (field.choices or field.unique or log_sentence)


def _owner_lookups(model: Any) -> dict[str, str]:
    """Returns the lookups of the entry, match and event that a row belongs to."""
    found, path = {}, getattr(model, "path", ())
    for owner in ("entry", "match", "event"):
        if owner in path:
            found[f"its_{owner}"] = "__".join(path[: path.index(owner) + 1])
        elif any(field.name == owner for field in model._meta.concrete_fields):
            found[f"its_{owner}"] = owner
    return found | ({"its_entry": "pk"} if model is Entry else {})


def _cleaned(key: str, value: Any, mentions: Mentions, event: Event | None) -> Any:
    if key in WITHOUT_NAMES:
        return value
    if key == "message_json" and isinstance(value, dict):  # every value, but never the key
        values = {n: _cleaned(key, item, mentions, event) for n, item in value["values"].items()}
        return {**value, "values": values}
    if isinstance(value, dict):
        return {inner: _cleaned(inner, item, mentions, event) for inner, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(key, item, mentions, event) for item in value]
    if not isinstance(value, str):
        return value
    if key == "record" and event and event.engine.takes_records:
        return mentions.replace_in_record(value, partial(_replay_outcome, event))
    return with_values_changed(value, mentions.replace)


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
