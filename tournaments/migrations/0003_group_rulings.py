from typing import Any

from django.db import migrations

from tournaments.models.format_1 import ruling_groups


def group_rulings(apps: Any, schema_editor: Any) -> None:
    stages = apps.get_model("tournaments", "Stage").objects
    for stage in stages.filter(starters__ruling__isnull=False).distinct():
        log = stage.event.changes.order_by("id").values_list("text", "values", "entries")
        for entry, group in ruling_groups(log, stage.number).items():
            stage.starters.filter(entry=entry, ruling__isnull=False).update(ruling_group=group)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_format_2")]
    operations = [migrations.RunPython(group_rulings, migrations.RunPython.noop)]
