"""Writing an archive, a batch of rows at a time."""

import io
import json
import tempfile
import time
import zipfile
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from typing import IO, Any

from django.db.models import QuerySet
from django.http import FileResponse, HttpResponseBase

from tournaments.core.long_work import Progress, batches, consistent_reads, unwatched
from tournaments.core.permissions import Right, require
from tournaments.core.spreadsheets.writing import Download, file_name, large_file_headers
from tournaments.files.archive import accounts, drafts, format
from tournaments.files.batches import BATCH
from tournaments.models import Entry, Olympiad, Seat, User
from tournaments.models.people import PRIVATE
from tournaments.people.queries.people import details_for
from tournaments.results.queries.rooms import SESSION

FEW = 5_000  # people, entries, seats and lines of the log, which take under a second


class RowNumbers:
    """Finds a row's number in its table from its id. It takes 8 bytes a row, unlike a dict."""

    def __init__(self) -> None:
        self.ids = array("q")  # in rising order

    def get(self, pk: int | None, default: int | None = None) -> int | None:
        at = len(self.ids) if pk is None else bisect_left(self.ids, pk)
        return at + 1 if at < len(self.ids) and self.ids[at] == pk else default


def is_small(olympiad: Olympiad) -> bool:
    tables = (
        olympiad.participants.all(),
        olympiad.changes.all(),
        Entry.objects.filter(event__olympiad=olympiad),
        Seat.objects.filter(round__stage__event__olympiad=olympiad),
    )
    return sum(rows[:FEW].count() for rows in tables) < FEW


def archive_name(olympiad: Olympiad) -> str:
    return file_name(_title(olympiad), "zip")


def archive_of(actor: User, olympiad: Olympiad) -> Download:
    """Returns the archive in memory."""
    write_archive(actor, olympiad, out := io.BytesIO())
    return Download(_title(olympiad), "zip", out.getvalue())


def archive_response(actor: User, olympiad: Olympiad) -> HttpResponseBase:
    """A large archive goes through a file, so that a slow download keeps no transaction open."""
    if is_small(olympiad):
        return archive_of(actor, olympiad).response()
    out = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_archive(actor, olympiad, out)
    headers = large_file_headers(archive_name(olympiad), out.tell())
    out.seek(0)
    response = FileResponse(out)
    response.block_size = 2**18
    for name, value in headers.items():
        response[name] = value
    return response


def write_archive(
    actor: User, olympiad: Olympiad, out: IO[bytes], progress: Progress = unwatched
) -> None:
    """Writes the olympiad as it was at one moment. Changes can be saved meanwhile."""
    member = zipfile.ZipInfo(format.PART, time.localtime()[:6])
    member.compress_type = zipfile.ZIP_DEFLATED
    with consistent_reads():
        require(actor, Right.OWN, olympiad)
        with zipfile.ZipFile(out, "w") as packed, packed.open(member, "w") as part:
            for text in _document(actor, olympiad, progress):
                part.write(text.encode())


def _title(olympiad: Olympiad) -> str:
    return f"{olympiad} archive"


def _document(actor: User, olympiad: Olympiad, progress: Progress) -> Iterator[str]:
    """Yields the JSON in pieces."""
    usernames = User.objects.values_list("pk", "username")
    ids: dict[str, Any] = {table.name: RowNumbers() for table in format.TABLES}
    ids["accounts"] = {pk: accounts.name_of(name) for pk, name in usernames}
    done, total = 0, sum(_stored(table, olympiad).count() for table in format.TABLES)
    yield f'{{"format":{_json(format.NAME)},"version":{format.VERSION},"tables":{{'
    for position, table in enumerate(format.TABLES):
        yield "," if position else ""
        yield f'{_json(table.name)}:{{"fields":{_json(list(table.columns))},"rows":['
        for number, rows in enumerate(_batches(actor, olympiad, table, ids)):
            yield ("," if number else "") + _json(rows)[1:-1]
            progress((done := done + len(rows)) / total)
        yield "]}"
    yield "}}"


def _stored(table: format.Table, olympiad: Olympiad) -> QuerySet:
    return table.model.objects.filter(**{table.within: olympiad.pk}).order_by("pk")


def _batches(
    actor: User, olympiad: Olympiad, table: format.Table, ids: dict[str, Any]
) -> Iterator[list[list]]:
    at = {name: position for position, name in enumerate(table.columns)}
    links = format.relinkers(table, ids)
    stale = drafts.outdated(olympiad) if table.name == "rounds" else {}
    stored = _stored(table, olympiad).values_list("pk", *table.columns)
    for batch in batches(stored.iterator(BATCH), BATCH):
        rows = {pk: row for pk, *row in batch}
        ids[table.name].ids.extend(rows)
        if table.name == "people":
            people = list(olympiad.participants.filter(person__in=rows).select_related("person"))
            details = details_for(actor, people)
            for one in people:
                for name in PRIVATE:
                    rows[one.person_id][at[name]] = getattr(details[one.pk], name)
                whole = actor.pk == olympiad.organiser_id
                spellings = [_spelling(each, whole) for each in one.person.spellings]
                rows[one.person_id][at["spellings"]] = spellings
        for pk, row in rows.items():
            if table.name == "rounds":
                session = {key: uuid for key, uuid in row[at["basis"]].items() if key == SESSION}
                row[at["basis"]] = session | stale.get(pk, {})
            for position, relink in links:
                row[position] = relink(row[position])
        yield list(rows.values())


def _spelling(stored: dict[str, Any], whole: bool) -> dict[str, Any]:
    """Its details may be from olympiads that a co-owner does not own."""
    empty: dict[str, Any] = {"born": None, "club": "", "ids": {}}
    return {
        "label": stored["label"],
        **{key: stored[key] if whole else empty[key] for key in empty},
    }


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_as_text)


def _as_text(value: Any) -> str:
    return value.isoformat() if hasattr(value, "isoformat") else str(value)
