"""Writing an archive."""

import io
import json
import zipfile
from typing import Any

from django.db import transaction

from tournaments.core.permissions import Right, require
from tournaments.core.spreadsheets.writing import Download
from tournaments.files.archive import accounts, drafts, format
from tournaments.files.batches import private_details
from tournaments.models import Olympiad, User
from tournaments.models.people import PRIVATE


def archive_of(actor: User, olympiad: Olympiad) -> Download:
    require(actor, Right.OWN, olympiad)
    found = _read(actor, olympiad)
    ids: dict[str, dict] = {}
    for name, by_id in found.items():
        ids[name] = {pk: number for number, pk in enumerate(by_id, 1)}
    usernames = User.objects.values_list("pk", "username")
    ids["accounts"] = {pk: accounts.name_of(name) for pk, name in usernames}
    tables = {}
    for table in format.TABLES:
        rows = list(found[table.name].values())
        for at, (name, field) in enumerate(table.columns.items()):
            if relink := format.relinker(table.name, name, field, ids):
                for row in rows:
                    row[at] = relink(row[at])
        tables[table.name] = {"fields": list(table.columns), "rows": rows}
    document = {"format": format.NAME, "version": format.VERSION, "tables": tables}
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"), default=_as_text)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(format.PART, text)
    return Download(f"{olympiad} archive", "zip", out.getvalue())


@transaction.atomic
def _read(actor: User, olympiad: Olympiad) -> dict[str, dict[int, list]]:
    """Returns every table's rows by id. Locks out changes, so that the tables are consistent."""
    list(Olympiad.objects.filter(pk=olympiad.pk).select_for_update(no_key=True))
    list(olympiad.events.select_for_update(no_key=True))
    found = {}
    for table in format.TABLES:
        rows = table.model.objects.filter(**{table.within: olympiad.pk}).order_by("pk")
        found[table.name] = {pk: row for pk, *row in rows.values_list("pk", *table.columns)}

    def put(table: str, pk: int, name: str, value: Any) -> None:
        found[table][pk][positions[table].index(name)] = value

    positions = {table.name: list(table.columns) for table in format.TABLES}
    people = dict(olympiad.participants.values_list("pk", "person"))
    for participant, details in private_details(actor, olympiad).items():
        for name in PRIVATE:
            put("people", people[participant], name, getattr(details, name))
    stale = drafts.outdated(olympiad)
    for pk in found["rounds"]:
        put("rounds", pk, "basis", stale.get(pk, {}))
    return found


def _as_text(value: Any) -> str:
    return value.isoformat() if hasattr(value, "isoformat") else str(value)
