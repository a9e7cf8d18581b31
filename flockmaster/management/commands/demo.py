from typing import Any

from flockmaster.demo import make_demo
from flockmaster.management import base
from flockmaster.storage import schema


class Command(base.Command):
    help = "Add a made-up olympiad to explore, unless it is there already."

    def handle(self, **options: Any) -> None:
        schema.bring_up_to_date()
        self.stdout.write(f"The demo is the olympiad “{make_demo()}”.")
