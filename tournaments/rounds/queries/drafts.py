"""A round as it was seated, and what the arbiter should know before publishing it."""

from collections import defaultdict
from hashlib import sha256

from django.utils.translation import gettext as _

from tournaments.core.cache import UNFILTERED, cached, version_of
from tournaments.core.entrants import render_notes
from tournaments.core.languages import in_english
from tournaments.models import Entry, Round, Stage
from tournaments.results.queries.stage_results import results_of
from tournaments.rounds.queries.next_round import requested_byes, with_current_entrants
from tournaments.rules.results import Bye, ByeKind, Note, StageResults
from tournaments.rules.seating.plan import Feeder, Seating, Table
from tournaments.rules.sentences import seating_message
from tournaments.standings.queries.progress import warnings_before
from tournaments.standings.queries.qualifiers import cut_for


def seating_of(round_: Round) -> Seating:
    seats = defaultdict(list)
    for seat in round_.seats.all():
        seats[seat.match_id].append(seat)
    tables = [
        Table(
            tuple(seat.entry_id for seat in seats[match.pk]),
            tuple(match.reasons),
            frozenset(seat.entry_id for seat in seats[match.pk] if seat.absent),
            match.slot,
            match.bronze,
            tuple(
                Feeder(seat.from_match_id, seat.from_place or 1) if seat.from_match_id else None
                for seat in seats[match.pk]
            ),
            match.bracket,
        )
        for match in round_.matches.order_by("id")
    ]
    byes = [
        Bye(
            round_.number,
            seat.entry_id,
            ByeKind(seat.bye),
            seat.requested,
            seat.position,
            seat.bracket,
        )
        for seat in seats[None]
    ]
    return Seating(tables, byes)


def basis_of(stage: Stage, results: StageResults) -> dict[str, str]:
    """Hashes of everything that the next seating depends on, to detect an outdated draft."""
    event = stage.event
    played = [
        ([game[:2] for game in match.games], sorted(match.absent), match.ended)
        for match in (results.matches if stage.format_rules.seated_by_results else ())
    ]
    fixed = event.entries.exclude(fixed_table=None).order_by("id")
    parts = {
        "players": (list(results.entrants), sorted(results.withdrawn)),
        "results": (played, sorted(results.penalties) if played else []),
        "wishes": (
            requested_byes(stage, results),
            list(event.kept_apart.order_by("id").values_list("first_id", "second_id")),
            list(fixed.values_list("id", "fixed_table")),
        ),
        "settings": (
            (results.scoring, stage.bye, stage.clubs_apart, stage.bronze_match, stage.seed),
            (event.first_table, event.skipped_tables, event.sets),
        ),
    }
    return {key: sha256(repr(part).encode()).hexdigest()[:16] for key, part in parts.items()}


def staleness(round_: Round) -> list[str]:
    """What has changed since a draft was seated."""
    if round_.published:
        return []
    return render_notes(round_.stage.event, _changes(round_))


def staleness_seen(round_: Round) -> str:
    """A hash of `staleness`. The button that publishes sends it back."""
    with in_english():
        return version_of([note.as_json() for note in _changes(round_)])


@cached(UNFILTERED)
def _changes(round_: Round) -> list[Note]:
    stage = round_.stage
    results = with_current_entrants(stage, results_of(stage))
    now = basis_of(stage, results)
    changed = {key for key in now if round_.basis.get(key, now[key]) != now[key]}
    notes = []
    if stage.number > 1 and round_.number == 1 and cut_for(stage).tied:
        notes.append(Note(_("There is now a tie for the last qualifying place.")))
    elif "players" in changed:
        notes += _player_changes(round_, results) or [
            Note(_("The players, or the order of their seeds, have changed."))
        ]
    sentences = {
        "results": _("A result or a penalty has been entered or corrected."),
        "wishes": _("A requested bye, a fixed table or a pair kept apart has changed."),
        "settings": _("The settings have changed."),
    }
    return notes + [Note(text) for key, text in sentences.items() if key in changed]


def _player_changes(round_: Round, results: StageResults) -> list[Note]:
    absent = dict(round_.seats.values_list("entry_id", "absent"))
    here = set(results.entrants) - results.withdrawn
    left = round_.seats.filter(absent=False).exclude(entry__status=Entry.Status.PLAYING)
    leavers = set(left.values_list("entry_id", flat=True))
    notes = []
    for entry, forfeits in absent.items():
        if entry in leavers:
            notes.append(Note(_("{0} has left, but is still in this round."), (entry,)))
        elif entry not in here and not forfeits:
            notes.append(Note(_("{0} is in this round, but is no longer expected."), (entry,)))
        elif entry in here and forfeits:
            notes.append(Note(_("{0} is back, but is still marked as forfeiting."), (entry,)))
    if not round_.stage.format_rules.eliminates or round_.number == 1:
        unseated = sorted(here.difference(absent))
        notes += [Note(_("{0} is ready to play, but has no seat."), (e,)) for e in unseated]
    return notes


def warnings_of(round_: Round) -> list[str]:
    """The stored warnings, plus those that are recomputed because they can stop being true."""
    notes = [*round_.warnings, *_leavers(round_)]
    return warnings_before(round_.stage, round_.number) + render_notes(round_.stage.event, notes)


def _leavers(round_: Round) -> list[Note]:
    left = round_.seats.filter(absent=True).exclude(entry__status=Entry.Status.PLAYING)
    text = seating_message("left")
    return [Note(text, (entry,)) for entry in left.values_list("entry_id", flat=True)]
