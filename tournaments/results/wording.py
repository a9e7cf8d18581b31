"""Labels that say "pair" and "pairings" at tables of two, and "seat" and "seatings" otherwise."""

from django.utils.translation import gettext_lazy as _

from tournaments.models import Stage

LABELS = {
    "next_round": (_("Pair round %(number)d"), _("Seat round %(number)d")),
    "again": (_("Pair it again"), _("Seat it again")),
    "by_hand": (_("Pair by hand"), _("Seat by hand")),
    "change": (_("Change the pairings"), _("Change the seating")),
    "list": (_("Pairings"), _("Seatings")),
    "by_name": (_("Pairings by name"), _("Seatings by name")),
    "by_table": (_("Pairings by table"), _("Seatings by table")),
}


def wording(stage: Stage, label: str, **values: object) -> str:
    paired, seated = LABELS[label]
    return str(paired if stage.table_size == 2 else seated) % values
