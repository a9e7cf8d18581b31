from typing import Any

from django.db import migrations

from tournaments.rules.name_parts import known_parts
from tournaments.rules.short_names import Named, distinct_short_names


def save(model: Any, rows: list, *fields: str) -> None:
    model.objects.bulk_create(
        rows, update_conflicts=True, update_fields=fields, unique_fields=["id"]
    )


def shorten_names(apps: Any, schema_editor: Any) -> None:
    people, participants = (apps.get_model("tournaments", m) for m in ("Person", "Participant"))
    marked = []
    for person in people.objects.all():
        person.given_name, person.surname = known_parts(person.name)
        if person.surname:
            marked.append(person)
    save(people, marked, "given_name", "surname")
    for olympiad in apps.get_model("tournaments", "Olympiad").objects.all():
        listed = list(olympiad.participants.select_related("person").order_by("id"))
        named = [Named(one.person.name, suffix=one.person.suffix) for one in listed]
        for one, name in zip(listed, distinct_short_names(named), strict=True):
            one.short_name = name
        save(participants, listed, "short_name")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_fingerprint_records")]
    operations = [migrations.RunPython(shorten_names, migrations.RunPython.noop)]
