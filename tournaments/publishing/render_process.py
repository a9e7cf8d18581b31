"""A process of `processes.py`. For each key that it reads, it prints that section as JSON."""

import json
import sys
from pathlib import Path

import django

from tournaments.jobs.priority import lower_priority


def main(number: int, folder: Path) -> None:
    lower_priority(10)
    django.setup()
    from tournaments.models import Olympiad
    from tournaments.publishing.building import Build
    from tournaments.publishing.inventory import Inventory

    build = Build(Olympiad.objects.get(pk=number), Inventory(folder))
    for key in map(str.strip, sys.stdin):
        build.render(key)
        print(json.dumps(vars(build.sections[key])), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
