"""The columns that imports know, each with the headings that it may have."""

from string import ascii_lowercase
from typing import Any, NamedTuple

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _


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
        if sides and number > 4:
            # Only in full, since "PJ" and "H pts" usually mean other things.
            headings.append(f"{given[0]} {ascii_lowercase[number - 1]}")
        text = format_lazy("{} {}", label, number)
        columns.append(Column(f"{key}-{number}", text, ", ".join(headings)))
    return columns


def holds_names(key: str) -> bool:
    return key in (*NAME_PARTS, TEAM.key, "winner") or key.startswith(("member-", "player-"))
