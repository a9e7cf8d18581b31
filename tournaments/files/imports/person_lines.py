"""Reading names and personal details from a file's lines."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.files.imports.plan import Plan
from tournaments.files.imports.questions import Naming
from tournaments.files.imports.statuses import Status, Statuses, without_status
from tournaments.files.imports.table import Line
from tournaments.files.imports.values import Birthdays, quoted, text_in
from tournaments.models import Olympiad
from tournaments.people.services.custom_fields import checked_value
from tournaments.people.services.details import FIELDS, Details
from tournaments.people.services.roster import check_length
from tournaments.rules.labels import joined_names, read_label
from tournaments.rules.name_parts import holds_surname, joined
from tournaments.rules.names import MAX_NAME, fold


def lacks_a_name(keys: set[str]) -> str:
    return "" if keys & {"name", "given", "surname"} else _("A column of names is needed.")


class PersonLines:
    """Lines whose status is among `leaving_out` are in `cancelled`, and the others in `lines`."""

    def __init__(
        self, plan: Plan, olympiad: Olympiad, leaving_out: Collection[Status] = tuple(Status)
    ) -> None:
        self.statuses = Statuses(plan.table)
        self.lines: list[Line] = []
        self.cancelled: list[Line] = []
        for line in plan.lines():
            (self.cancelled if self.statuses.of(line) in leaving_out else self.lines).append(line)
        self._fields = [one for one in olympiad.custom_fields.all() if one.key in plan.table.keys]
        born = (line.get("born") for line in self.lines)
        self._birthdays = Birthdays(born, plan.table.choices.dates)
        for line in self.cancelled:
            with plan.at(line):
                cause = _("%(name)s is marked as not taking part.") % {"name": self.name(line)}
                plan.left_out.append((line.number, cause.strip()))

    @staticmethod
    def name(line: Line) -> str:
        if name := text_in(line, "name"):
            return without_status(name)
        return joined(text_in(line, "given"), without_status(text_in(line, "surname")))

    def namings(self, line: Line, names: Sequence[str]) -> list[Naming]:
        if not all(map(fold, names)):
            raise Refused(_("It has no name."))
        for name in (part for text in names for part in joined_names(text)):
            if len(name) > MAX_NAME:
                check_length("name", read_label(name).name, MAX_NAME)
        details, surname = self._details(line), text_in(line, "surname")
        if len(names) > 1:  # nothing says whose date of birth it is
            details = Details(details.country, details.club)
        return [
            Naming(
                line.number, name, surname * bool(surname and holds_surname(name, surname)), details
            )
            for name in names
        ]

    def _details(self, line: Line) -> Details:
        texts = {key: text_in(line, key) for key in ("country", "club", "contact")}
        for key, text in texts.items():
            if len(text) > (FIELDS[key].max_length or 0):
                raise quoted(_("“%(value)s” is too long."), text)
        custom = {one: checked_value(one, text_in(line, one.key)) for one in self._fields}
        return Details(born=self._birthdays.read(line.get("born")), custom=custom, **texts)
