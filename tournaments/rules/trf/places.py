"""Keeping the order that a TRF's rank column gives to players who are level on points."""

from dataclasses import replace
from itertools import groupby

from games.messages import _
from tournaments.rules.points import is_over
from tournaments.rules.results import StageResults
from tournaments.rules.seating import planned_rounds
from tournaments.rules.standings import standings
from tournaments.rules.trf.header import Header
from tournaments.rules.trf.players import Player, is_ranked, places_of


def with_file_order(
    stage: StageResults, header: Header, players: list[Player]
) -> tuple[StageResults, list[str]]:
    """The file's places stand, since its program may have had tie-breaks that we lack.

    Also returns notes for the organiser.
    """
    in_play = not all(is_over(match, stage) for match in stage.matches)
    if in_play or not stage.rounds_seated or not is_ranked(players):
        return stage, []
    places, finished = places_of(players), stage.rounds_seated >= planned_rounds(stage)
    if not finished and not header.ours and _is_pairing_order(players, places):
        return stage, []
    ruled = _with_rulings(stage, places)
    if ruled is None:
        return stage, [_("The file's places do not follow the points, so they are not used.")]
    if finished and header.tiebreaks is None and not _has_places(ruled, places):
        # A ruling cannot make players share a place that a tie-break has split.
        ruled = _with_rulings(replace(stage, tiebreaks=[]), places) or ruled
    notes = []
    if ruled.rulings:
        notes.append(_("Where the file orders a tie differently, its order is kept as a ruling."))
    if not _has_places(ruled, places):
        notes.append(_("Some who share a place in the file are separated by the tie-breaks."))
    return ruled, notes


def _is_pairing_order(players: list[Player], places: dict[int, int]) -> bool:
    """Between rounds, pairing programs rank by points and start number, with no tie-breaks."""
    order = sorted(players, key=lambda player: (-(player.points or 0), player.start))
    return all(places[player.start] == place for place, player in enumerate(order, 1))


def _with_rulings(stage: StageResults, places: dict[int, int]) -> StageResults | None:
    """Adds a ruling to each tie that our tie-breaks order differently.

    Returns None if the places do not follow the points, which no ruling can change.
    """
    rulings: dict[int, int] = {}
    groups: dict[int, int] = {}
    above = 0
    for _position, level in groupby(standings(stage).rows, lambda row: row.position):
        ours = {row.entry: row.rank for row in level}
        theirs = {entry: places[entry] for entry in ours}
        if not all(above < place <= above + len(ours) for place in theirs.values()):
            return None
        if theirs != ours and len(set(theirs.values())) > 1:
            rulings |= theirs
            groups |= dict.fromkeys(ours, above + 1)
        above += len(ours)
    return replace(stage, rulings=rulings, ruling_groups=groups)


def _has_places(stage: StageResults, places: dict[int, int]) -> bool:
    return all(row.rank == places[row.entry] for row in standings(stage).rows)
