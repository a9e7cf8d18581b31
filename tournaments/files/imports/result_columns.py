"""The columns of a file of results, or of another program's pairing page."""

from bisect import bisect
from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.base import Game
from tournaments.files.imports.columns import Column, numbered
from tournaments.files.imports.heading_words import normalised
from tournaments.files.imports.headings import spellings
from tournaments.files.imports.notes import round_in
from tournaments.files.imports.table import Line, Shape, Table

WHITE = "white, weiss, blancs, blanc, blancas, brancas, 白方"
BLACK = "black, schwarz, noirs, noir, negras, pretas, 黑方"
POINTS = "points, punkte, puntos, pontos, white points, black points"
POINTS_SO_FAR = "white pts, black pts, pts white, pts black"


def shape_for(game: Game) -> Shape:
    return Shape(columns_for(game), lacks_results, revise=without_points_so_far)


def seat_numbers(game: Game) -> range:
    """The seats that have columns. Four at least, so that a player too many is not overlooked."""
    return range(1, max(4, game.seats[-1]) + 1)


def columns_for(game: Game) -> list[Column]:
    seats = len(seat_numbers(game))
    names = numbered("player", _("Player"), "player, name, seat, p", seats, sides=True)
    scores = f"score, {game.score.label}, scores, points, pts, result"
    columns = [
        Column("stage", _("Stage"), "stage, phase"),
        Column(
            "round",
            _("Round"),
            "round, round number, round no, rd, rnd, runde, ronde, ronda, rodada, 轮次, 輪次",
        ),
        Column(
            "table",
            _("Table"),
            "table, table number, table no, board, bd, bo, tisch, brett, board number, board no, "
            "br, echiquier, ech, mesa, tablero, tabuleiro, tab, 台号, 台次, 桌号",
        ),
        Column("game", _("Game number"), "game, game number, game no"),
        _also(
            names[0],
            f"{WHITE}, home, player, name, spieler, teilnehmer, joueur, nom, jugador, nombre, "
            "jogador, nome, 红方, 先手, 姓名, 选手",
        ),
        _also(
            names[1],
            f"{BLACK}, away, opponent, gegner, adversaire, rival, oponente, adversario, 后手, "
            "对手, loser, verlierer, perdant, perdedor, 负方",
        ),
        *names[2:],
        Column(
            "result",
            _("Result, such as 16-14"),
            "result, results, res, outcome, ergebnis, erg, resultat, resultado, 结果, 結果, 比分, "
            "赛果, 成绩",
        ),
        Column(
            "winner",
            _("Winner"),
            "winner, won by, sieger, vainqueur, ganador, vencedor, 胜方, 胜者",
        ),
        Column("winner-score", _("Winner's score"), "winner's score, winner score, winning score"),
        Column("loser-score", _("Loser's score"), "loser's score, loser score, losing score"),
    ]
    for key, label, stems in (
        ("score", _("Score"), scores),
        ("place", _("Place"), "place, position, rank"),
        *((extra.key, _(extra.label), f"{extra.key}, {extra.label}") for extra in game.extras),
        ("note", _("Note"), "note"),
    ):
        first, second, *rest = numbered(key, label, stems, seats, sides=True)
        if key != "note":
            # "Pts" alone means the points before the round, so it is ignored.
            first = _also(first, stems.replace("pts", ""))
        if key == "score":
            first = _also(first, "player score, player's score, punkte, puntos, pontos, 得分")
            second = _also(second, "opponent's score, opponent score, opp score, 对手得分")
        columns += [first, second, *rest]
    return columns


def _also(column: Column, headings: str) -> Column:
    return column._replace(headings=f"{column.headings}, {headings}")


def without_points_so_far(header: Sequence[str], keys: list[str]) -> list[str]:
    """On a pairing page, points are those before the round. Elsewhere they may be scores."""
    if "result" not in keys:
        return keys
    cells, result = [normalised(cell) for cell in header], keys.index("result")
    points = [at for at, cell in enumerate(cells) if cell in spellings(POINTS)]
    has_colours = any(cell.startswith(tuple(spellings(WHITE))) for cell in cells)
    between_players = "player-1" in keys[:result] and "player-2" in keys[result:]
    if not (has_colours and between_players) and points != [result - 1, result + 1]:
        points = []
    points += [at for at, cell in enumerate(cells) if cell in spellings(POINTS_SO_FAR)]
    return ["" if at in points else key for at, key in enumerate(keys)]


def lacks_results(keys: set[str]) -> str:
    if not keys & {"player-1", "table"} and not {"winner", "player-2"} <= keys:
        return _("Columns with the players' names, or with the table's number, are needed.")
    if not keys & {"score-1", "place-1", "result", "winner"}:
        return _("Columns with the scores, or with the result, are needed.")
    return ""


def with_rounds(lines: Sequence[Line], table: Table) -> list[Line]:
    """Without a Round column, gives each line the round of the nearest such title above it."""
    titles = [(number, round_in(" ".join(row))) for number, row in table.skipped]
    starts = [number for number, round_ in titles if round_]
    if "round" in table.keys or not starts:
        return list(lines)
    rounds = ["", *(str(round_) for _number, round_ in titles if round_)]
    return [
        line._replace(cells=line.cells | {"round": rounds[bisect(starts, line.number)]})
        for line in lines
    ]
