"""The columns of a programme. A key is the name of the field that the column sets, if any."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.files.imports.columns import Column
from tournaments.files.imports.heading_words import normalised
from tournaments.files.imports.headings import spellings
from tournaments.files.imports.table import Shape

DAY_WORDS = "day, tag, jour, dia, dag, giorno"
TIME_WORDS = (
    "time, times, hours, time slot, slot, when, zeit, uhrzeit, heure, heures, horaire, horaires, "
    "hora, horas, horario, 时间, 時間"
)
EVENT = Column(
    "event",
    _("Event"),
    "event, event name, name of event, event title, events, tournament, tournament name, "
    "competition, contest, name, title, subject, activity, what, turnier, turniername, wettbewerb, "
    "veranstaltung, titel, epreuve, tournoi, evenement, nom, titre, evento, torneo, prueba, "
    "competicion, nombre, torneio, prova, competicao, nome, toernooi, "
    "项目, 項目, 比赛, 比賽, 赛事, 比赛项目, 名称",
)
DAY = Column(
    "day",
    _("Date"),
    "date, start date, event date, dates, day and date, date and time, date time, datum, termin, "
    f"fecha, data, 日期, {DAY_WORDS}",
)
WEEKDAY = Column(
    "weekday",
    _("Weekday"),
    "weekday, day of week, day of the week, wochentag, jour de la semaine, dia de la semana, "
    "dia da semana, 星期",
)
START = Column(
    "start",
    _("Start"),
    "start, start time, starts, starts at, starting time, time start, begin, begins, from, "
    "time from, start end, from to, beginn, startzeit, anfang, von, debut, heure de debut, inicio, "
    f"hora de inicio, hora inicio, comienzo, desde, 开始, 开始时间, 開始, 開始時間, {TIME_WORDS}",
)
END = Column(
    "end",
    _("End"),
    "end, end time, ends, ends at, ending time, time end, finish, finish time, finishes, to, "
    "time to, until, till, stop, ende, endzeit, bis, fin, heure de fin, hora de fin, hora fin, "
    "hasta, fim, termino, hora de termino, hora de fim, 结束, 结束时间, 結束, 結束時間",
)
END_DAY = Column(
    "end_day",
    _("End date"),
    "end date, finish date, enddatum, date de fin, fecha de fin, data de termino, 结束日期",
)
DURATION = Column(
    "duration",
    _("Duration"),
    "duration, length, minutes, mins, dauer, duree, duracion, duracao, 时长, 時長",
)
ROOM = Column(
    "room",
    _("Room"),
    "room, room name, rooms, hall, location, venue, where, place, area, raum, saal, ort, salle, "
    "lieu, sala, lugar, local, 房间, 场地, 場地, 地点, 地點",
)
TITLE = Column(
    "title",
    _("What is played"),
    "what is played, session title, session name, session, round, part, abschnitt, runde, seance, "
    "ronde, sesion, ronda, sessao, rodada, 场次, 轮次",
)
GAME = Column(
    "game",
    _("Game"),
    "game, game name, preset, spiel, jeu, juego, jogo, 游戏, 遊戲",
)
DISCIPLINE = Column(
    "discipline",
    _("Discipline"),
    "discipline, sport, disziplin, disciplina, modalidad, modalidade, 棋种, 大项",
)
CATEGORY = Column(
    "category",
    _("Category"),
    "category, category of discipline, pentamind category, kategorie, categorie, categoria, "
    "类别, 類別",
)
LONG = Column(
    "long", _("Long event"), "long event, long, long or short, lang, longue, largo, longo"
)
FACTOR = Column(
    "factor",
    _("Pentamind factor"),
    "pentamind factor, factor, weight, weighting, multiplier, faktor, facteur, coefficient, fator, "
    "系数",
)
FORMAT = Column(
    "format",
    _("Format"),
    "format, tournament format, event format, system, pairing system, modus, turniermodus, "
    "spielsystem, systeme, formule, formato, sistema, 赛制, 賽制",
)
TABLE_SIZE = Column(
    "table_size",
    _("Players per table"),
    "players per table, table size, per table, players table, players per game, "
    "players at a table, seats per table, spieler pro tisch, tischgrosse, joueurs par table, "
    "jugadores por mesa, jogadores por mesa, 每桌人数, 每桌人數",
)
GAMES = Column(
    "games_per_match",
    _("Games per match"),
    "games per match, partien pro match, parties par match, partidas por encuentro, "
    "partidas por confronto, 每场局数",
)
ROUNDS = Column(
    "rounds_planned",
    _("Rounds"),
    "rounds, number of rounds, no of rounds, runden, rondes, rondas, rodadas, 轮数, 輪數",
)
FEE = Column(
    "fee",
    _("Fee"),
    "fee, entry fee, full fee, adult fee, standard fee, fees, price, full price, adult price, "
    "entry price, cost, entry, adult, startgeld, startgebuhr, gebuhr, preis, kosten, tarif, "
    "plein tarif, prix, frais, frais d'inscription, precio, cuota, inscripcion, tarifa, preco, "
    "taxa, inscricao, valor, 报名费, 報名費, 费用, 費用",
)
CONCESSION_FEE = Column(
    "concession_fee",
    _("Concession fee"),
    "concession fee, fee with a concession, concession, concessions, concession price, conc, "
    "fee concession, price concession, reduced fee, reduced price, reduced, junior fee, "
    "fee junior, junior price, child fee, child price, student fee, ermassigt, "
    "startgeld ermassigt, tarif reduit, precio reducido, cuota reducida, tarifa reducida, "
    "preco reduzido, taxa reduzida, 优惠价, 優惠價",
)
CURRENCY = Column("currency", _("Currency"), "currency, wahrung, devise, moneda, moeda, 货币, 币种")
CAP = Column(
    "cap",
    _("Places"),
    "places, capacity, max players, maximum players, max entries, maximum entries, max entrants, "
    "entry limit, player limit, limit, cap, spaces, platze, max teilnehmer, nombre de places, "
    "plazas, cupo, vagas, 名额, 名額",
)
OPEN = Column(
    "open",
    _("Registration open"),
    "registration open, open for registration, entries open, anmeldung offen, "
    "inscriptions ouvertes, inscripcion abierta, inscricoes abertas, 开放报名",
)
COLUMNS = (
    *(EVENT, DAY, START, END, ROOM, DISCIPLINE, FORMAT, TABLE_SIZE, FEE, CONCESSION_FEE, CURRENCY),
    *(TITLE, GAME, CATEGORY, LONG, FACTOR, GAMES, ROUNDS, CAP, OPEN, DURATION, WEEKDAY, END_DAY),
)
LABELS = {column.key: column.label for column in COLUMNS}
CURRENCY_CODE = re.compile(r"(?i)[ _](?:in )?[a-z]{3}$")


def _lacks(keys: set[str]) -> str:
    if not keys & {EVENT.key, GAME.key}:
        return gettext("No column holds the events' names.")
    if not keys & {START.key, DAY.key}:
        return gettext("No column holds the dates or the times.")
    return ""


def _revised(headings: Sequence[str], keys: list[str]) -> list[str]:
    """Gives a column to headings that lost theirs to a better one, or that name a currency."""
    for at, heading in enumerate(headings):
        text, bare = normalised(heading), normalised(CURRENCY_CODE.sub("", heading))
        second_choices = {
            WEEKDAY.key: text in spellings(DAY_WORDS),
            DAY.key: text == "when",
            DURATION.key: text == "hours",
            TITLE.key: text == "title",
            FEE.key: bare in spellings(FEE.headings),
            CONCESSION_FEE.key: bare in spellings(CONCESSION_FEE.headings),
        }
        fitting = (key for key, fits in second_choices.items() if fits and key not in keys)
        keys[at] = keys[at] or next(fitting, "")
    # Without a column of events, the games or the sessions are the events.
    for stand_in in (GAME.key, TITLE.key):
        if EVENT.key not in keys:
            keys = [EVENT.key if key == stand_in else key for key in keys]
    return keys


SHAPE = Shape(COLUMNS, _lacks, revise=_revised)
