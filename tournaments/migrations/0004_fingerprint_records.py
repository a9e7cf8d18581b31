from typing import Any

from django.db import migrations

from games import registry


def fingerprint_records(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("tournaments", "Game").objects
    for engine in registry.all_games():
        recorded = games.filter(match__round__stage__event__game=engine.key).exclude(record="")
        found = [
            (pk, engine.fingerprint(record))
            for pk, record in recorded.values_list("id", "record").iterator()
        ]
        for pk, fingerprint in found:
            games.filter(pk=pk).update(fingerprint=fingerprint)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_group_rulings")]
    operations = [migrations.RunPython(fingerprint_records, migrations.RunPython.noop)]
