"""FIDE's Tournament Report File, for stages in which two players play one game a round."""

import re
from collections import defaultdict
from fractions import Fraction

from anyascii import anyascii
from django.utils.translation import gettext as _

from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Refused
from tournaments.core.permissions import Access
from tournaments.core.spreadsheets.writing import Download
from tournaments.files.exports import check_sees_all, stage_numbered
from tournaments.models import Event, Stage
from tournaments.rules.countries import fide_code
from tournaments.rules.figures import rounded, with_thousands
from tournaments.rules.formats.registry import format_of
from tournaments.rules.names import tidy
from tournaments.rules.points import bye_points, is_over, match_points
from tournaments.rules.results import ByeKind, GameResult, MatchResult, StageResults
from tournaments.rules.seating import planned_rounds
from tournaments.rules.trf.point_systems import STANDARD
from tournaments.rules.trf.records import DISQUALIFIED, MAX_PLAYERS, TIEBREAK_CODES, WITHDRAWN
from tournaments.standings.queries.standings import ranked_results, standings_of

# The gaps between Chinese or Korean characters, each of which is a syllable.
SYLLABLE_GAP = re.compile("(?<=[\u3400-\u9fff\uac00-\ud7a3])(?=[\u3400-\u9fff\uac00-\ud7a3])")
BYES = {ByeKind.FULL: "F", ByeKind.HALF: "H", ByeKind.ZERO: "Z", ByeKind.REST: "Z"}


def why_unsupported(stage: Stage) -> str:
    """Returns why this stage can never be written as TRF, or "" if it can."""
    if stage.event.elsewhere:
        return _("TRF lists games, and this event has only a final ranking.")
    if stage.table_size != 2 or stage.games_per_match != 1:
        return _("TRF holds only events in which two players play one game a round.")
    if not stage.format_rules.trf_type:
        return _("TRF holds only Swiss and all-play-all events.")
    return ""


def trf_file(event: Event, access: Access, number: int = 1) -> Download:
    check_sees_all(access)
    stage = stage_numbered(event, number)
    if reason := why_unsupported(stage):
        raise Refused(reason)
    results = ranked_results(stage)
    _check(results)
    starts = {entry: start for start, entry in enumerate(results.entrants, 1)}
    entrants = entrants_of(event, short=access.short_names)
    ratings = dict(event.entries.values_list("id", "rating"))
    rows = {row.entry: row for row in standings_of(stage).rows}
    played = _rounds(results, starts)
    lines = _head(event, results)
    for entry, start in starts.items():
        who, rating = entrants[entry], round(ratings[entry] or 0)
        elo = rating if 0 < rating < 10_000 else ""
        # A code that is no country's, such as FID, is kept.
        country = fide_code(who.country) or who.country.upper() * (len(who.country) == 3)
        rounds = (played[entry].get(n, "0000 - Z") for n in range(1, results.rounds_seated + 1))
        lines.append(
            f"001 {start:4}      {_ascii(who.name):33.33} {elo:>4} "
            f"{_ascii(country):3.3}{'':24}{_points(rows[entry].points)} {rows[entry].rank:4}  "
            + "  ".join(rounds)
        )
    lines += [
        f"299    {'':4}  {_points(-penalty.points)}  {penalty.round:3} {starts[penalty.entry]:4}"
        for penalty in results.penalties
        if penalty.entry in starts
    ]
    lines += _leavers(results, starts)
    return Download(f"{event} report", "trf", "".join(f"{line}\r\n" for line in lines).encode())


def _check(results: StageResults) -> None:
    if not results.rounds_seated:
        raise Refused(_("There is no round to report yet."))
    if len(results.entrants) > MAX_PLAYERS:
        raise Refused(
            _("TRF holds %(most)s players at most.") % {"most": with_thousands(MAX_PLAYERS)}
        )
    if format_of(results).annulled(results):
        raise Refused(_("TRF cannot show that the games of someone who left early do not count."))
    for match in results.matches:
        if len(match.seats) != 2:
            raise Refused(_("TRF holds only events in which two players play one game a round."))
        if not is_over(match, results):
            message = _("Round %(round)d still has missing results. Enter them first.")
            raise Refused(message % {"round": match.round})


def _head(event: Event, results: StageResults) -> list[str]:
    def worth(*places: int) -> tuple[Fraction, ...]:
        return match_points(MatchResult(0, 1, (1, 2), (GameResult(1, places),)), results)

    (win, loss), draw = worth(1, 2), worth(1, 1)[0]
    has_half_byes = any(bye.kind == ByeKind.HALF for bye in results.byes)
    if has_half_byes and bye_points(ByeKind.HALF, results) != draw:
        raise Refused(_("In TRF a half-point bye is worth a draw, and here it is not."))
    kind, code = format_of(results).trf_type or ("", "")
    worths = {"W": win, "D": draw, "L": loss, "A": Fraction(0), "P": win}
    rounds = max(planned_rounds(results), results.rounds_seated)
    lines = [
        f"012 {_ascii(f'{event.olympiad}: {event}')}",
        f"062 {len(results.entrants)}",
        f"092 Individual: {kind}",
        f"142 {rounds}",
        "162  " + "    ".join(f"{key}{_points(points)}" for key, points in worths.items()),
        f"192 {code}",
        f"XXR {rounds}",  # XXR and XXS repeat 142 and 162, for pairing programs that read TRF(x)
    ]
    standard = (win, draw, loss) == STANDARD
    if not standard:
        extended = {"W": win, "D": draw, "WL": loss, "BL": loss, "PAB": win}
        lines.append("XXS " + " ".join(f"{k}={_points(p).strip()}" for k, p in extended.items()))
    # FIDE weights Sonneborn-Berger by points won, we by their share. These agree at 1, ½ and 0.
    agrees = standard or "sonneborn-berger" not in results.tiebreaks
    if agrees and set(results.tiebreaks) <= TIEBREAK_CODES.keys():
        codes = (TIEBREAK_CODES[key] for key in results.tiebreaks)
        lines.append("212 " + ",".join(["PTS", *codes]))
    return lines


def _leavers(results: StageResults, starts: dict[int, int]) -> list[str]:
    """The first line is written even if it is empty, so that our import need not guess."""
    listed = {WITHDRAWN: results.withdrawn - results.disqualified}
    if results.disqualified:
        listed[DISQUALIFIED] = results.disqualified
    return [
        " ".join([label, *(str(start) for entry, start in starts.items() if entry in entries)])
        for label, entries in listed.items()
    ]


def _rounds(results: StageResults, starts: dict[int, int]) -> dict[int, dict[int, str]]:
    """Each entry's opponent, colour and result, by round. The first seat has white."""
    played: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for bye in results.byes:
        allocated = bye.kind == ByeKind.FULL and not bye.requested
        played[bye.entry][bye.round] = f"0000 - {'U' if allocated else BYES[bye.kind]}"
    for match in results.matches:
        for seat, entry in enumerate(match.seats):
            other = match.seats[1 - seat]
            if match.games:
                places = match.games[0].places
                result = "=" if places[0] == places[1] else "1" if places[seat] == 1 else "0"
            else:
                result = "+" if other in match.absent and entry not in match.absent else "-"
            played[entry][match.round] = f"{starts[other]:4} {'wb'[seat]} {result}"
    return played


def _points(points: Fraction) -> str:
    exact = rounded(points)
    text = exact if "." in exact or len(exact) > 2 else f"{exact}.0"
    if len(text) > 4:
        raise Refused(_("TRF has no room for %(points)s points.") % {"points": exact})
    return f"{text:>4}"


def _ascii(text: str) -> str:
    """TRF columns are counted in bytes, and programs disagree on any encoding but ASCII."""
    return tidy(anyascii(SYLLABLE_GAP.sub(" ", text))) or "?" * len(text)
