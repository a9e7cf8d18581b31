"""Saving, correcting and clearing results."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.base import Game as Engine
from games.base import ScoreError
from games.record import rename_players
from games.referee import claimed_ruling
from tournaments.core.changes import changing, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.models import Check, Equipment, Game, Match, Score, Seat, User
from tournaments.models.results import MAX_SCORE, SCORE_DECIMALS, to_units
from tournaments.results.queries.matches import MatchDetail, SavedGame, match_detail
from tournaments.results.queries.record_origins import other_entrants_in
from tournaments.results.queries.reports import ReportedGame, reported_game
from tournaments.results.services import rechecks
from tournaments.results.services.checks import request_check
from tournaments.results.services.tables import hand_out_tables
from tournaments.rules.entered_results import EnteredResult, GameContext, validate
from tournaments.rules.figures import with_thousands
from tournaments.rules.record_names import players_in
from tournaments.rules.result_versions import agree


def save_game(
    actor: User,
    match: Match,
    number: int,
    entered: EnteredResult,
    revision: int | None = None,
    *,
    seen: int | None = None,
    keep_record: bool = False,
) -> tuple[SavedGame | None, SavedGame]:
    """Save a result, or correct the one at `revision`. Returns the game before and after.

    Saving the same result again at its revision settles a dispute about it. `seen` is then the id
    of the latest report that the user was shown. A result that only repeats the saved one keeps
    the saved record if `revision` is out of date or `keep_record` is set.
    """
    with changing(actor, Right.SCORE, match, only=match.round):
        detail = match_detail(match)
        return save_under_lock(actor, detail, number, entered, revision, seen, keep_record)


def save_under_lock(
    actor: User,
    detail: MatchDetail,
    number: int,
    entered: EnteredResult,
    revision: int | None,
    seen: int | None = None,
    keep_record: bool = False,
) -> tuple[SavedGame | None, SavedGame]:
    """`save_game`, for a service that is inside `changing` and has loaded `detail` there."""
    result, old = validated(detail, number, entered), detail.saved.get(number)
    if old and (keep_record or revision != old.game.revision) and _adds_nothing(result, old):
        result = old.result
    case = reported_game(detail, number)
    new = store(actor, detail, number, result, revision)
    if not old or result != old.result:
        _overrule(case, result)
    elif revision == old.game.revision:
        _settle_dispute(actor, case, seen)
    return old, new


@contextmanager
def forfeiting(
    actor: User,
    match: Match,
    number: int,
    entered: EnteredResult,
    absent: Collection[int],
    seen: Collection[int],
) -> Iterator[None]:
    """Change who is absent, in one transaction with the result that the block saves.

    A player who has a score in that result played the game, and forfeits only the later ones.
    """
    with changing(actor, Right.SCORE, match, only=match.round):
        detail = match_detail(match)
        leaving = set(absent) - detail.result.absent
        seats = _seats_in(entered, detail.game_context(number))
        played = {detail.result.seats[seat] for seat in seats}
        before = set(absent) - (leaving & played)
        if len(detail.players) - len(before) < 2:
            before -= leaving  # a game needs two, so the empty score is a mistake
        set_absent(actor, match, before, seen)
        yield
        if set(absent) != before and not match_detail(match).has_games_left:
            message = _(
                "This result completes the match, so nothing is left to forfeit. "
                "Remove the tick, or the absent player's result."
            )
            raise Refused(message, "absent")
        set_absent(actor, match, absent)


def clear_game(actor: User, match: Match, number: int, revision: int | None) -> None:
    with changing(actor, Right.SCORE, match, only=match.round):
        store(actor, match_detail(match), number, EnteredResult(), revision)


def validated(detail: MatchDetail, number: int, entered: EnteredResult) -> EnteredResult:
    """Return the result as it would be stored, or raise `Refused`. Saves nothing."""
    _check_takes_games(detail.match)
    if number not in detail.saved and not 1 <= number <= detail.due:
        message = _("This match has no game %(number)d: it has %(due)d.")
        raise Refused(message % {"number": number, "due": detail.due})
    game_context = detail.game_context(number)
    if not game_context.playable:
        raise Refused(_("This match was forfeited. Undo the forfeit to enter a result."))
    _check_numbers(entered)
    try:
        return validate(entered, game_context, detail.names)
    except ScoreError as error:
        raise Refused(str(error), error.field, error.player) from error


def store(
    actor: User | None,
    detail: MatchDetail,
    number: int,
    result: EnteredResult,
    revision: int | None,
    ruled: bool = False,
) -> SavedGame:
    """Write a validated result and return the game. The caller must hold the event's lock.

    `ruled` says that the site itself wrote the adjudication in its record.
    """
    match, old = detail.match, detail.saved.get(number)
    if result == (old.result if old else EnteredResult()):
        return old or SavedGame(Game(match=match, number=number, revision=0), result, None)
    corrects = old is not None and old.result != EnteredResult()
    if old and revision != old.game.revision and (corrects or revision is not None):
        message = _("Someone else has saved this game in the meantime: it now has %(result)s.")
        current = {**old.result.as_json(), "revision": old.game.revision}
        raise Conflict(message % {"result": old.summary}, current)

    game = old.game if old else Game(match=match, number=number, revision=0)
    event, replaced = match.round.stage.event, game.fingerprint
    _set_record(game, result, event.engine, ruled)
    game.revision += 1
    game.saved_by, game.saved_at, game.same_phone = actor, timezone.now(), False
    game.save()
    if old:
        Score.objects.filter(game=game).delete()
        if old.check is None or old.check.status == Check.Status.PENDING:
            game.checks.filter(status=Check.Status.PENDING).delete()
    Score.objects.bulk_create(scores_of(game, match.seats.all(), result))
    if replaced != game.fingerprint:
        rechecks.recheck_repeats(event.pk, replaced)
    check = request_check(game) if result != EnteredResult() else None
    if old or game.record:
        rechecks.recheck_after(game)
    if may_stop_counting(detail, result):
        rechecks.update_match_checks(match)
        check = Check.objects.current().filter(game=game).first()
    log(
        actor,
        match,
        logged_as(old.result if old else EnteredResult(), result),
        entries=detail.result.seats,
        before=result_for_log(old.result) if old and corrects else None,
        after=result_for_log(result) if result != EnteredResult() else None,
        match=match,
        number=number,
    )
    if event.kit_id:
        Equipment.objects.filter(pk=event.kit_id, frozen=False).update(frozen=True)
    hand_out_tables(match.round.stage)
    return SavedGame(game, result, check, detail.names, actor.username if actor else None)


def set_absent(
    actor: User, match: Match, absent: Collection[int], seen: Collection[int] | None = None
) -> None:
    """Set who forfeits the match's unplayed games. An empty `absent` undoes a forfeit."""
    with changing(actor, Right.SCORE, match, only=match.round):
        _check_published(match)
        detail = match_detail(match)
        absent = frozenset(absent)
        if not absent <= set(detail.result.seats):
            raise Refused(_("Name only players who sit at this table."), "absent")
        if absent == detail.result.absent:
            return
        if seen is not None and frozenset(seen) != detail.result.absent:
            message = _("Someone else has changed who is absent in the meantime.")
            raise Conflict(message, {"absent": sorted(detail.result.absent)})
        if absent - detail.result.absent and detail.due and not detail.has_games_left:
            message = _("Every game of this match has a result. Clear those that were not played.")
            raise Refused(message, "absent")
        match.seats.filter(entry__in=absent).update(absent=True)
        match.seats.exclude(entry__in=absent).update(absent=False)
        text = gettext_noop("{match}: recorded a forfeit by {all}.")
        if not absent:
            text = gettext_noop("{match}: undid the forfeit by {all}.")
        log(actor, match, text, entries=sorted(absent or detail.result.absent), match=match)
        rechecks.update_match_checks(match)
        hand_out_tables(match.round.stage)


def end_match(actor: User, match: Match, ended: bool = True) -> None:
    """End a match with the games played so far, or reopen it."""
    with changing(actor, Right.RUN, match, only=match.round):
        _check_takes_games(match)
        if match.ended == ended:
            return
        match.ended = ended
        match.save(update_fields=["ended"])
        text = gettext_noop("{match} ({all}): ended the match as it stood.")
        if not ended:
            text = gettext_noop("{match} ({all}): reopened the match.")
        log(actor, match, text, entries=match.seats.values_list("entry_id", flat=True), match=match)
        rechecks.update_match_checks(match)
        hand_out_tables(match.round.stage)


def result_for_log(result: EnteredResult) -> dict[str, Any]:
    """The result with no names in its record."""
    return replace(result, record=rename_players(result.record, _by_seat(result))).as_json()


def result_as_report(detail: MatchDetail, result: EnteredResult) -> dict[str, Any]:
    """As `result_for_log`, but another entrant's name stays, for the check to find."""
    playing = [detail.result.seats[seat] for seat in result.record_seats]
    others = other_entrants_in(result.record, detail.match.round.stage.event, playing)
    seats = {index: seat for index, seat in _by_seat(result).items() if index not in others}
    return replace(result, record=rename_players(result.record, seats)).as_json()


def result_from_report(detail: MatchDetail, result: EnteredResult) -> EnteredResult:
    """Put back the names that `result_as_report` removed."""
    seats = _by_seat(result)
    names = {
        index: detail.names[result.record_seats[index]]
        for index, player in enumerate(players_in(result.record))
        if player == seats.get(index)
    }
    return replace(result, record=rename_players(result.record, names))


def _by_seat(result: EnteredResult) -> dict[int, str]:
    return {index: f"Seat {seat + 1}" for index, seat in enumerate(result.record_seats)}


def _seats_in(entered: EnteredResult, game_context: GameContext) -> set[int]:
    """The seats that the result covers. A record covers all, unless it has fewer players."""
    if len(players_in(entered.record)) >= len(game_context.playing):
        return set(game_context.playing)
    columns = (entered.scores or (), entered.places or (), entered.marks)
    given = {seat for row in columns for seat, value in enumerate(row) if value not in (None, "")}
    return given | {seat for seat in game_context.playing if seat == entered.winner}


def _adds_nothing(result: EnteredResult, old: SavedGame) -> bool:
    """Whether the result equals the saved one, apart from the record and what came from it."""
    if result.record or not old.result.record or old.flagged:
        return False
    saved = old.result
    same = (result.scores, result.places, result.marks) == (saved.scores, saved.places, saved.marks)
    return same and result.extras.items() <= saved.extras.items()


def _overrule(case: ReportedGame, result: EnteredResult) -> None:
    """Dismiss the reports that contradict a new result, even those with a record."""
    if lost := [c.id for c in case.objections if not (c.result and agree(c.result, result))]:
        case.detail.match.reports.filter(pk__in=lost).update(set_aside=True)


def _settle_dispute(actor: User, case: ReportedGame, seen: int | None) -> None:
    if not case.disputed:
        return
    match, claims = case.detail.match, case.objections  # a record that agrees stays open
    if seen is not None and seen < claims[-1].id:
        message = _("A player has disputed this result in the meantime. Save it again to keep it.")
        raise Conflict(message, {"seen": claims[-1].id})
    match.reports.filter(pk__in=[claim.id for claim in claims]).update(set_aside=True)
    text = gettext_noop("{match}, game {number}: kept the result that was disputed by {all}.")
    log(actor, match, text, entries=[c.entry for c in claims], match=match, number=case.number)


def _set_record(game: Game, result: EnteredResult, engine: Engine, ruled: bool) -> None:
    """Set the record. An adjudication stays the site's own unless it or the moves change."""
    fingerprint = engine.fingerprint(result.record) if result.record else ""
    claim = claimed_ruling(result.record) if result.record else None
    if ruled or claim is None:
        game.typed_ruling = False
    elif (claim, fingerprint) != (claimed_ruling(game.record), game.fingerprint):
        game.typed_ruling = True
    if result.record != game.record:
        game.awaits_ruling = bool(
            engine.adjudicator and engine.adjudicator.is_stopped(result.record)
        )
    game.record, game.record_seats = result.record, list(result.record_seats)
    game.fingerprint = fingerprint


def may_stop_counting(detail: MatchDetail, result: EnteredResult) -> bool:
    """Whether any game may start or stop counting. Saves reloading the match in the usual case."""
    preset = detail.match.round.stage.games_per_match
    unscored = not result.places or any(not played.result.places for played in detail.games)
    return unscored or any(number > preset for number in detail.saved)


def logged_as(old: EnteredResult, new: EnteredResult) -> str:
    if new == EnteredResult():
        return gettext_noop("{match}, game {number} ({all}): cleared the result.")
    if old == EnteredResult():
        return gettext_noop("{match}, game {number} ({all}): entered the result.")
    if old.record and not new.record:
        return gettext_noop(
            "{match}, game {number} ({all}): corrected the result, and removed its record."
        )
    return gettext_noop("{match}, game {number} ({all}): corrected the result.")


def _check_published(match: Match) -> None:
    if not match.round.published:
        raise Refused(_("This round is still a draft. Publish it first."))


def _check_takes_games(match: Match) -> None:
    _check_published(match)
    if match.round.stage.format_rules.moves_players:
        raise Refused(_("This table has no games to enter. At the desk, say who goes out."))


def _check_numbers(entered: EnteredResult) -> None:
    for seat, score in enumerate(entered.scores or ()):
        if score is None:
            continue
        in_range = score.is_finite() and score.copy_abs() <= MAX_SCORE
        if not in_range or score != round(score, SCORE_DECIMALS):
            message = _("A score is a number up to %(most)s, with at most %(decimals)d decimals.")
            values = {"most": with_thousands(MAX_SCORE), "decimals": SCORE_DECIMALS}
            raise Refused(message % values, "scores", seat)


def scores_of(game: Game, seats: Iterable[Seat], result: EnteredResult) -> list[Score]:
    """The unsaved rows of a result."""
    scores = []
    for seat in seats if result.places else ():
        at = seat.position
        if result.places and (place := result.places[at]):
            value = result.scores[at] if result.scores else None
            extras = {key: v[at] for key, v in result.extras.items() if v[at] is not None}
            score = Score(game=game, seat=seat, place=place, extras=extras)
            score.units = None if value is None else to_units(value)
            score.mark = result.marks[at] if result.marks else ""
            scores.append(score)
    return scores
