"""An olympiad's people as a spreadsheet, which the import of people reads back."""

from django.utils.translation import gettext as _

from tournaments.core.permissions import Right, require
from tournaments.core.spreadsheets.writing import Cell, Download, spreadsheet
from tournaments.models import Olympiad, User
from tournaments.people.queries.custom_fields import values_of
from tournaments.people.queries.people import private_details, search


def people_file(actor: User, olympiad: Olympiad, extension: str) -> Download:
    require(actor, Right.OWN, olympiad)
    everyone, fields = olympiad.participants.all(), list(olympiad.custom_fields.all())
    private, values = private_details(actor, everyone), values_of(everyone)
    header = [_("Name"), _("Country"), _("Club"), _("Date of birth"), _("Contact details")]
    table: list[list[Cell]] = [[*header, *(field.name for field in fields)]]
    for one in search(everyone):
        born, contact = private.get(one.pk, (None, ""))
        own = [values[one.pk].get(field, "") for field in fields]
        table.append([str(one), one.country, one.club, str(born or ""), contact, *own])
    return spreadsheet(olympiad, "people", extension, table)
