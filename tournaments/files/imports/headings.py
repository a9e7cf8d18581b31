"""The columns that an import knows, and the headings by which it recognises them."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from tournaments.files.imports import heading_words as words
from tournaments.files.imports.heading_words import normalised


class Column(NamedTuple):
    """`headings` is comma-separated. If a file has two of them, the earlier one is used."""

    key: str
    label: Any
    headings: str


FULL_NAME = (
    "full name, first and last name, first name and surname, name and surname, "
    "first name last name, last name first name, surname first name, surname name, name surname, "
    "vor und nachname, vorname und nachname, name vorname, vorname name, nachname vorname, "
    "vorname nachname, vollstandiger name, nom complet, nom et prenom, prenom et nom, nom prenom, "
    "prenom nom, nombre completo, nombre y apellidos, nombre y apellido, nombres y apellidos, "
    "apellidos y nombre, apellidos y nombres, apellido y nombre, apellidos nombre, nome completo, "
    "nome e sobrenome, nome e apelido, 姓名, 真实姓名, 中文姓名"
)
NAME = Column(
    "name",
    _("Name"),
    "name, full name, player name, participant name, names, player, players, participant, "
    "participants, entrant, entrants, competitor, competitors, person, people, entry, "
    "attendee, attendees, pupil, pupils, student, students, spieler, "
    "teilnehmer, nom, joueur, nombre, jugador, naam, speler, nome, giocatore, navn, namn, "
    f"{FULL_NAME}, real name, spielername, teilnehmername, teilnehmerin, spielerin, joueurs, "
    "nombres, jugadores, participante, jogador, jogadores, atleta, 名字, 选手, 選手, 棋手, 参赛者",
)
GIVEN = Column(
    "given",
    _("Given name"),
    "given name, given names, first name, first names, forename, forenames, christian name, "
    "given, first, fname, vorname, prenom, voornaam, fornavn, fornamn, imie, vornamen, prenoms, "
    "nombre de pila, primer nombre, primeiro nome, nome proprio, 名",
)
SURNAME = Column(
    "surname",
    _("Surname"),
    "surname, last name, family name, second name, last, family, lname, nachname, familienname, "
    "nom de famille, apellido, apellidos, achternaam, cognome, efternavn, efternamn, nazwisko, "
    "primer apellido, apellido paterno, apellido 1, sobrenome, ultimo nome, 姓, 姓氏",
)
COUNTRY = Column(
    "country",
    _("Country"),
    "country, country code, federation, fed, nation, nationality, nat, land, pays, pais, fede, "
    "co, foderation, nationalitat, nationalite, federacion, nacionalidad, federacao, "
    "nacionalidade, 国家, 國家, 国籍, 國籍, 国家地区",
)
CLUB = Column(
    "club",
    _("Club"),
    "club, club name, club city, school, verein, klub, team, chess club, go club, school name, "
    "name of school, name of club, club or school, school or club, verein ort, vereinsname, "
    "schule, club ville, nom du club, ecole, etablissement, club ciudad, nombre del club, colegio, "
    "escuela, centro educativo, clube, clube cidade, escola, 俱乐部, 俱樂部, 学校, 學校, 单位, "
    "單位, 所在学校, 所在单位, 参赛单位, mannschaft, equipe, equipo, equipa, 队伍, 代表队",
)
BORN = Column(
    "born",
    _("Date of birth"),
    "date of birth, birth date, dob, born, birthday, birth, bday, geburtsdatum, "
    "date de naissance, fecha de nacimiento, geboortedatum, geburtstag, geboren, geb datum, "
    "ne le, nee le, naissance, fecha nacimiento, fecha nac, nacimiento, data de nascimento, "
    "data nascimento, nascimento, 出生日期, 出生年月日, 生日",
)
CONTACT = Column(
    "contact",
    _("Contact details"),
    "contact, contact details, email, email address, mail, contact email, email adresse, "
    "adresse email, adresse mail, courriel, correo electronico, direccion de correo electronico, "
    "correo, endereco de email, 邮箱, 电子邮箱, 电子邮件, 電子郵件, 郵箱, "
    "phone, phone number, telephone, mobile, mobile number, mobile phone, cell phone, "
    "contact number, tel, kontakt, telefon, telefonnummer, handy, numero de telephone, portable, "
    "contacto, telefono, movil, celular, contato, telefone, telemovel, 联系方式, 手机号, 手机号码, "
    "手机, 电话, 联系电话, 手機, 電話",
)
RATING = Column(
    "rating",
    _("Rating"),
    "rating, elo, elo rating, fide rating, rtg, twz, dwz, current rating, standard rating, "
    "fide elo, elo fide, rating fide, rtgi, eloi, irtg, rtgf, national rating, rtgn, elon, nrtg, "
    "nwz, elo nacional, uscf rating, us chess rating, ecf rating, cfc rating, egf rating, "
    "aga rating, naspa rating, wespa rating, chess rating, rtng, gor, rt, wertungszahl, "
    "classement elo, 等级分, 等級分, 国际等级分, ecf grade, grade",
)
TEAM = Column(
    "team",
    _("Team that plays as one"),
    "team name, pair, pair name, name of team, mannschaftsname, nom de l'equipe, nom d'equipe, "
    "nombre del equipo, nome da equipe, nome da equipa, 队名, 隊名, 队伍名称, 战队名称",
)
RANK = Column(
    "rank",
    _("Place"),
    "rank, final rank, place, final place, position, pos, placing, ranking, rk, pl, finish, "
    "platz, rang, puesto, plaats, final position, plc, rg, platzierung, clt, classement, posicion, "
    "clas, clasificacion, posicao, classificacao, colocacao, 名次, 排名",
)
POINTS = Column(
    "points",
    _("Points"),
    "points, pts, total points, match points, score, total score, final score, punkte, pkt, "
    "puntos, ptos, puntuacion, puntaje, pontos, pontuacao, 积分, 積分, 总分, 總分, 得分, "
    "mms, total",
)
STATUS = Column(
    "status",
    _("Status, such as cancelled"),
    "attendee status, registration status, ticket status, booking status, entry status, "
    "player status, status, order status, rsvp, rsvp status, attending, are you attending, "
    "will you attend, will you be attending, can you attend, are you coming, teilnehmerstatus, "
    "anmeldestatus, bestellstatus, teilnahme, statut du participant, statut, "
    "statut de la commande, estado del asistente, estado de la inscripcion, estado del pedido, "
    "estado, status do participante, status da inscricao, situacao, 报名状态, 状态, 狀態, "
    "是否参加, 是否参赛, cancelled, canceled, withdrawn, note, notes, remark, remarks",
)
PERSON = (NAME, GIVEN, SURNAME, COUNTRY, CLUB, BORN, CONTACT)
NAME_PARTS = {NAME.key, GIVEN.key, SURNAME.key}
NAMING = {*NAME_PARTS, "member-2"}

# These three hold the names only if no other column does.
WHOSE_NAME = re.compile(r"[\w']+ names?|names? of [\w ]+")
USERNAME = (
    "username, user, nickname, handle, lichess username, benutzername, pseudo, usuario, "
    "nombre de usuario, 用户名, 昵称"
)
JUST_TEAM = "team, teams, mannschaft, equipe, equipo, equipa, 队伍, 代表队"

# Other languages' words for what `numbered` is given.
TRANSLATED = {
    "player": ["spieler", "joueur", "jugador", "jogador", "选手"],
    "member": ["team member", "mitglied", "membre", "miembro", "integrante", "membro", "队员"],
    "score": ["punkte", "puntos", "pontos", "得分"],
}


def numbered(key: str, label: Any, stems: str, count: int, sides: bool = False) -> list[Column]:
    """Returns columns such as "Score 1", which may also be headed "Score A" or "Player 1 score".

    With `sides`, the first two are also White's and Black's, or the home and away player's.
    """
    given = stems.split(", ")
    every = given + [word for stem in given for word in TRANSLATED.get(stem, ())]
    columns = []
    for number in range(1, count + 1):
        tags = [str(number), "abcd"[number - 1]] if number <= 4 else [str(number)]
        if sides:
            tags += [f"{word} {tag}" for word in ("player", "p", "seat") for tag in tags]
            tags += {1: ["white", "home", "one"], 2: ["black", "away", "two"]}.get(number, [])
        headings = [f"{stem} {tag}, {tag} {stem}" for stem in every for tag in tags]
        headings += [f"{stem} {number} name" for stem in given if stem in ("member", "player")]
        text = format_lazy("{} {}", label, number)
        columns.append(Column(f"{key}-{number}", text, ", ".join(headings)))
    return columns


def holds_names(key: str) -> bool:
    return key in (*NAME_PARTS, TEAM.key, "winner") or key.startswith(("member-", "player-"))


@lru_cache(maxsize=64)
def spellings(headings: str) -> frozenset[str]:
    """Returns comma-separated headings in the form that `normalised` gives."""
    return frozenset(map(normalised, headings.split(",")))


class Fit(IntEnum):
    """How a heading was recognised. Of two headings for one column, the lower is used."""

    EXACT = 0
    PLAYERS_OWN = 1  # "Player's club"
    REWORDED = 2  # "3. Your club (required)"
    PART = 3  # "Club / Verein"
    LAST_RESORT = 4


class Found(NamedTuple):
    key: str = ""
    fit: Fit = Fit.EXACT
    order: int = 0


# Whether the cells of the column at an index can be what a key stands for.
Suits = Callable[[int, str], bool]


@lru_cache(maxsize=32)
def _known(columns: tuple[tuple[str, str], ...]) -> dict[str, Found]:
    known: dict[str, Found] = {}
    for key, headings in columns:
        for order, heading in enumerate(headings.split(",")):
            known.setdefault(normalised(heading), Found(key, Fit.EXACT, order))
    known.pop("", None)
    return known


class Headings:
    """Recognises the columns of one kind of import."""

    def __init__(self, columns: Iterable[Column]) -> None:
        self.known = _known(tuple((column.key, column.headings) for column in columns))
        self.keys = {found.key for found in self.known.values()}

    def keys_of(self, row: Sequence[str], suits: Suits = lambda at, key: True) -> list[str]:
        """Returns each cell's column key, or "". Only equally good headings give a key twice."""
        alone = sum(map(bool, row)) == 1
        found = [self._find(cell, alone) for cell in row]
        found = [one if one.key and suits(at, one.key) else Found() for at, one in enumerate(found)]
        found = _without_the_senders_name(row, found)
        if any(one.key == "member-2" for one in found):
            # "Team" means the team's name if there are member columns, and otherwise the club.
            for at, cell in enumerate(row):
                if found[at].key == CLUB.key and normalised(cell) in spellings(JUST_TEAM):
                    found[at] = Found(TEAM.key, Fit.LAST_RESORT)
        if NAME.key in self.keys and not any(one.key in NAMING for one in found):
            for at in self._other_names(row, found, suits):
                found[at] = Found(NAME.key)
        best = {one.key: one for one in sorted(found, reverse=True)}
        keys = [one.key if one == best[one.key] else "" for one in found]
        if CONTACT.key in keys:  # either of two ways to reach someone will do
            first = keys.index(CONTACT.key)
            keys = ["" if k == CONTACT.key and at > first else k for at, k in enumerate(keys)]
        return self._by_position(row, _resolve_name_columns(row, keys))

    def _exact(self, text: str) -> Found:
        return self.known.get(normalised(text), Found())

    def _find(self, cell: str, alone: bool) -> Found:
        if not cell:
            return Found()
        found, text = self._exact(cell), words.folded(cell)
        if not found.key:
            found = self._reworded(words.without_form_wording(text), alone)
        if found.key in (RATING.key, POINTS.key) and words.DERIVED.search(text):
            return Found()
        if found.key == RATING.key and "grade" in text and "ecf" not in text:
            return found._replace(fit=Fit.LAST_RESORT)
        return found

    def _reworded(self, text: str, alone: bool) -> Found:
        if (found := self._exact(text)).key:
            return found._replace(fit=Fit.REWORDED)
        if words.PARENT.search(text):
            found = self._in_parts(words.without_owner(text, words.PARENT), alone)
            return found._replace(fit=Fit.LAST_RESORT) if found.key == CONTACT.key else Found()
        own = words.without_owner(text, words.REGISTERED, words.PLAYER)
        found = self._in_parts(own, alone) if own != text else Found()
        if found.key in {column.key for column in (*PERSON, RATING)}:
            found = found._replace(fit=Fit.PLAYERS_OWN)
        else:
            found = self._in_parts(text, alone)
        is_personal = found.key in (*NAME_PARTS, BORN.key)
        if is_personal and words.NOT_THE_PLAYER.search(words.LONG_HINT.sub("", text)):
            return Found()
        return found

    def _in_parts(self, text: str, alone: bool) -> Found:
        """Reads "Nom / Name", "Name (in capitals)" and "Name: First name"."""
        if (whole := self._exact(text)).key:
            return whole._replace(fit=Fit.PART)
        parts = [self._exact(part) for part in words.parts_of(text)]
        keys = {part.key for part in parts} - {""}
        before_hint = self._exact(words.BRACKET.split(text)[0])
        if keys >= {GIVEN.key, SURNAME.key}:
            return Found(NAME.key, Fit.PART)
        if len(keys) == 2 and keys < NAME_PARTS:
            return Found(min(keys - {NAME.key}), Fit.PART)
        if before_hint.key:
            return before_hint._replace(fit=Fit.PART)
        # A cell alone on its line, such as "Players: Spring Open", is more likely a title.
        if len(keys) != 1 or not parts[0].key or (alone and not all(part.key for part in parts)):
            return Found()
        return parts[0]._replace(fit=Fit.PART)

    def _other_names(self, row: Sequence[str], found: Sequence[Found], suits: Suits) -> list[int]:
        """Returns the columns that hold the names, in a file without a usual heading for them."""
        free = [(at, cell) for at, cell in enumerate(row) if cell and not found[at].key]
        whose = [at for at, cell in free if _is_a_players_name(cell)]
        users = [at for at, cell in free if normalised(cell) in spellings(USERNAME)]
        teams = [
            at
            for at, (cell, one) in enumerate(zip(row, found, strict=True))
            if TEAM.key in self.keys
            and one.key in ("", CLUB.key, TEAM.key)
            and (one.key == TEAM.key or normalised(cell) in spellings(JUST_TEAM))
        ]
        return whose or [at for at in users[:1] or teams if suits(at, NAME.key)]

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


def is_a_stand_in_for_names(heading: str) -> bool:
    """Whether it heads usernames or teams, which are the names only if nothing else is."""
    return normalised(heading) in spellings(f"{USERNAME}, {JUST_TEAM}, {TEAM.headings}")


def _is_a_players_name(heading: str) -> bool:
    text = words.folded(heading)
    if not WHOSE_NAME.fullmatch(text):
        return False
    return not (words.PARENT.search(text) or words.NOT_THE_PLAYER.search(text))


def _without_the_senders_name(row: Sequence[str], found: list[Found]) -> list[Found]:
    """Beside "Child's name" or "Attendee name", a plain "Name" is a parent's or a buyer's."""
    registered = {
        at
        for at, one in enumerate(found)
        if one.key in NAME_PARTS
        and one.fit == Fit.PLAYERS_OWN
        and words.REGISTERED.search(words.folded(row[at]))
    }
    keys = {found[at].key for at in registered}
    if not keys:
        return found
    # Beside a child's given name alone, a plain surname is the family's.
    replaced = NAME_PARTS if NAME.key in keys else {NAME.key, *keys}
    return [
        Found() if one.key in replaced and at not in registered else one
        for at, one in enumerate(found)
    ]


def _resolve_name_columns(row: Sequence[str], keys: list[str]) -> list[str]:
    """Reads "Name" as the given name if there is a surname column, and the other way round."""
    parts = {GIVEN.key, SURNAME.key}
    if NAME.key not in keys or not parts & set(keys):
        return keys
    is_full = normalised(row[keys.index(NAME.key)]) in spellings(FULL_NAME)
    if (missing := parts - set(keys)) and not is_full:
        return [min(missing) if key == NAME.key else key for key in keys]
    return ["" if key in parts and keys.count(key) > 1 else key for key in keys]
