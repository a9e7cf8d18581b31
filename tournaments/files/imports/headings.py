"""The columns that an import knows, and the headings by which it recognises them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from tournaments.rules.names import fold


class Column(NamedTuple):
    """`headings` is comma-separated. If a file has two of them, the earlier one is used."""

    key: str
    label: Any
    headings: str


NAME = Column(
    "name",
    _("Name"),
    "name, full name, player name, participant name, names, player, players, participant, "
    "participants, entrant, entrants, competitor, competitors, person, people, entry, "
    "attendee, attendees, pupil, pupils, student, students, spieler, "
    "teilnehmer, nom, joueur, nombre, jugador, naam, speler, nome, giocatore, navn, namn",
)
GIVEN = Column(
    "given",
    _("Given name"),
    "given name, given names, first name, first names, forename, forenames, christian name, "
    "given, first, fname, vorname, prenom, voornaam, fornavn, fornamn, imie",
)
SURNAME = Column(
    "surname",
    _("Surname"),
    "surname, last name, family name, second name, last, family, lname, nachname, familienname, "
    "nom de famille, apellido, apellidos, achternaam, cognome, efternavn, efternamn, nazwisko",
)
COUNTRY = Column(
    "country",
    _("Country"),
    "country, country code, federation, fed, nation, nationality, nat, land, pays, pais",
)
CLUB = Column("club", _("Club"), "club, club name, club city, school, verein, klub, team")
BORN = Column(
    "born",
    _("Date of birth"),
    "date of birth, birth date, dob, born, birthday, birth, bday, geburtsdatum, "
    "date de naissance, fecha de nacimiento, geboortedatum",
)
CONTACT = Column(
    "contact",
    _("Contact details"),
    "contact, contact details, email, email address, mail, phone, phone number, telephone, mobile",
)
RATING = Column("rating", _("Rating"), "rating, elo, elo rating, fide rating, rtg, grade, dwz")
TEAM = Column("team", _("Team that plays as one"), "team name, pair, pair name")
RANK = Column(
    "rank",
    _("Place"),
    "rank, final rank, place, final place, position, pos, placing, ranking, rk, pl, finish, "
    "platz, rang, puesto, plaats",
)
POINTS = Column("points", _("Points"), "points, pts, score, total")
STATUS = Column("status", _("Status, such as cancelled"), "status, attendee status")
PERSON = (NAME, GIVEN, SURNAME, COUNTRY, CLUB, BORN, CONTACT)
NAMING = {NAME.key, GIVEN.key, SURNAME.key, "member-2"}
# Such as "Pupil's name", which is taken only if no other column holds names.
WHOSE_NAME = re.compile(r"(?i)(?!event|tournament|game|file)[\w'’]+[ _]names?|names? of [\w ]+")


def numbered(key: str, label: Any, stems: str, count: int, sides: bool = False) -> list[Column]:
    """Returns columns such as "Score 1", which may also be headed "Score A" or "Player 1 score".

    With `sides`, the first two are also White's and Black's, or the home and away player's.
    """
    columns = []
    for number in range(1, count + 1):
        tags = [str(number), "abcd"[number - 1]] if number <= 4 else [str(number)]
        if sides:
            tags += [f"{word} {tag}" for word in ("player", "p", "seat") for tag in tags]
            tags += {1: ["white", "home", "one"], 2: ["black", "away", "two"]}.get(number, [])
        headings = [f"{stem} {tag}, {tag} {stem}" for stem in stems.split(", ") for tag in tags]
        text = format_lazy("{} {}", label, number)
        columns.append(Column(f"{key}-{number}", text, ", ".join(headings)))
    return columns


@lru_cache(maxsize=4096)
def normalised(heading: str) -> str:
    return re.sub(r"[^\w#]|_", "", fold(heading[:100]))


class Headings:
    """Recognises the columns of one kind of import."""

    def __init__(self, columns: Iterable[Column]) -> None:
        self.known: dict[str, tuple[str, int]] = {}
        for column in columns:
            for order, heading in enumerate(column.headings.split(",")):
                self.known.setdefault(normalised(heading), (column.key, order))
        self.known.pop("", None)
        self.keys = {key for key, _order in self.known.values()}

    def keys_of(self, row: Sequence[str]) -> list[str]:
        """Returns each cell's column key, or "". Only equally good headings give a key twice."""
        found = [self._find(cell) for cell in row]
        if any(key == "member-2" for key, _order in found):
            # "Team" means the team's name if there are member columns, and otherwise the club.
            for at, cell in enumerate(row):
                if normalised(cell) == "team":
                    found[at] = (TEAM.key, 9)
        if NAME.key in self.keys and not any(key in NAMING for key, _order in found):
            for at, cell in enumerate(row):
                if WHOSE_NAME.fullmatch(cell) and not found[at][0]:
                    found[at] = (NAME.key, 0)
        best = dict(sorted(found, reverse=True))
        keys = [key if order == best[key] else "" for key, order in found]
        return self._by_position(row, _resolve_name_columns(keys))

    def _find(self, cell: str) -> tuple[str, int]:
        if exact := self.known.get(normalised(cell)):
            return exact
        key, order = self.known.get(normalised(re.split(r"[(\[（]", cell)[0]), ("", 0))
        return key, order + 1000

    def _by_position(self, row: Sequence[str], keys: list[str]) -> list[str]:
        """Gives a repeated heading, as in Player, Score, Player, Score, to the next seat."""
        for index, key in enumerate(keys):
            if key.endswith("-1") and "1" not in row[index]:
                stem = key.removesuffix("-1")
                later = [at for at in range(index + 1, len(keys)) if keys[at] == key]
                for number, at in enumerate(later, 2):
                    if f"{stem}-{number}" in self.keys:
                        keys[at] = f"{stem}-{number}"
        return keys


def _resolve_name_columns(keys: list[str]) -> list[str]:
    """Reads "Name" as the given name if there is a surname column, and the other way round."""
    parts = {GIVEN.key, SURNAME.key}
    if NAME.key not in keys or not parts & set(keys):
        return keys
    if missing := parts - set(keys):
        return [min(missing) if key == NAME.key else key for key in keys]
    return ["" if key in parts and keys.count(key) > 1 else key for key in keys]
