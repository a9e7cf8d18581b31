"""Saving, correcting and clearing results."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.base import ScoreError
from games.record import rename_players
from tournaments.errors import Conflict, Refused
from tournaments.models import Check, Game, Kit, Match, Score, User
from tournaments.models.results import MAX_SCORE, SCORE_DECIMALS, to_units
from tournaments.queries.matches import MatchCard, card_of, seats_at, waits_for_a_table
from tournaments.queries.rights import Right
from tournaments.rules.slips import Slip, settle, summary
from tournaments.services.changes import changing, log
from tournaments.services.checks import recheck_after, request_check
from tournaments.services.inserting import delete_where, insert
from tournaments.services.tables import pass_table_on


def save_game(
    actor: User, match: Match, number: int, slip: Slip, revision: int | None = None
) -> bool:
    """Save a result, or correct the one seen at `revision`. Answers whether it was the first."""
    with changing(actor, Right.SCORE, match, only=match.round):
        card = card_of(match)
        store(actor, card, number, settled(card, number, slip), revision)
    return number not in card.saved


def clear_game(actor: User, match: Match, number: int, revision: int | None) -> None:
    with changing(actor, Right.SCORE, match, only=match.round):
        store(actor, card_of(match), number, Slip(), revision)


def settled(card: MatchCard, number: int, slip: Slip) -> Slip:
    """The slip as it would be stored. Refuses one that cannot be right; changes nothing."""
    _check_published(card.match)
    if number not in card.saved and not 1 <= number <= card.due:
        message = _("This match has no game %(number)d: it has %(due)d.")
        raise Refused(message % {"number": number, "due": card.due})
    sitting = card.sitting(number)
    if not sitting.playable:
        raise Refused(_("This match was forfeited. Undo the forfeit to enter a result."))
    _check_numbers(slip)
    try:
        return settle(slip, sitting, card.names)
    except ScoreError as error:
        raise Refused(str(error), error.field, error.player) from error


def store(
    actor: User | None, card: MatchCard, number: int, result: Slip, revision: int | None
) -> None:
    """Write a settled result inside the caller's transaction, which holds the event's lock."""
    match, old = card.match, card.saved.get(number)
    if result == (old.result if old else Slip()):
        return
    corrects = old is not None and old.result != Slip()
    if old and revision != old.game.revision and (corrects or revision is not None):
        message = _("Someone else has saved this game in the meantime: it now has %(result)s.")
        current = {**old.result.as_json(), "revision": old.game.revision}
        raise Conflict(message % {"result": summary(old.result)}, current)

    game = old.game if old else Game(match=match, number=number, revision=0)
    game.revision += 1
    game.record, game.record_seats = result.record, list(result.record_seats)
    if old:
        game.save()
        delete_where(Score, "game_id", game.pk)
        if old.check is None or old.check.status == Check.Status.PENDING:
            game.checks.filter(status=Check.Status.PENDING).delete()
    else:
        insert(game)
    _write_scores(match, game, result)
    if result == Slip():
        recheck_after(game)
        text = gettext_noop("{match}, game {number} ({all}): cleared the result.")
    else:
        request_check(game)
        text = gettext_noop("{match}, game {number} ({all}): entered the result.")
        if corrects:
            text = gettext_noop("{match}, game {number} ({all}): corrected the result.")
    log(
        actor,
        match,
        text,
        entries=card.result.seats,
        before=for_the_log(old.result) if old and corrects else None,
        after=for_the_log(result) if result != Slip() else None,
        match=match,
        number=number,
    )
    if kit := match.round.stage.event.kit_id:
        Kit.objects.filter(pk=kit, frozen=False).update(frozen=True)
    if waits_for_a_table(match.round.stage):
        pass_table_on(match)


def set_absent(
    actor: User, match: Match, absent: Collection[int], seen: Collection[int] | None = None
) -> None:
    """Say who forfeits the match's unplayed games. Naming nobody undoes a forfeit."""
    with changing(actor, Right.SCORE, match, only=match.round):
        _check_published(match)
        card = card_of(match)
        absent = frozenset(absent)
        if not absent <= set(card.result.seats):
            raise Refused(_("Name only players who sit at this table."), "absent")
        if absent == card.result.absent:
            return
        if seen is not None and frozenset(seen) != card.result.absent:
            raise Conflict(
                _("Someone else has changed who is absent in the meantime."),
                {"absent": sorted(card.result.absent)},
            )
        if absent - card.result.absent and len(card.result.games) >= card.due:
            message = _("Every game of this match has a result. Clear those that were not played.")
            raise Refused(message, "absent")
        match.seats.filter(entry__in=absent).update(absent=True)
        match.seats.exclude(entry__in=absent).update(absent=False)
        text = gettext_noop("{match}: recorded a forfeit by {all}.")
        if not absent:
            text = gettext_noop("{match}: undid the forfeit by {all}.")
        log(actor, match, text, entries=sorted(absent or card.result.absent), match=match)
        pass_table_on(match)


def end_match(actor: User, match: Match, ended: bool = True) -> None:
    """End a match as it stands, or let it go on after all."""
    with changing(actor, Right.RUN, match, only=match.round):
        _check_published(match)
        if match.ended == ended:
            return
        match.ended = ended
        match.save(update_fields=["ended"])
        text = gettext_noop("{match} ({all}): ended the match as it stood.")
        if not ended:
            text = gettext_noop("{match} ({all}): reopened the match.")
        log(actor, match, text, entries=match.seats.values_list("entry_id", flat=True), match=match)
        pass_table_on(match)


def for_the_log(result: Slip) -> dict[str, Any]:
    """The result with no names in its record."""
    seats = {index: f"Seat {seat + 1}" for index, seat in enumerate(result.record_seats)}
    return replace(result, record=rename_players(result.record, seats)).as_json()


def _check_published(match: Match) -> None:
    if not match.round.published:
        raise Refused(_("This round is still a draft. Publish it first."))


def _check_numbers(slip: Slip) -> None:
    for seat, score in enumerate(slip.scores or ()):
        if score is None:
            continue
        if (
            not score.is_finite()
            or score.copy_abs() > MAX_SCORE
            or score != round(score, SCORE_DECIMALS)
        ):
            message = _("A score is a number up to %(most)s, with at most %(decimals)d decimals.")
            values = {"most": f"{MAX_SCORE:,}", "decimals": SCORE_DECIMALS}
            raise Refused(message % values, "scores", seat)


def _write_scores(match: Match, game: Game, result: Slip) -> None:
    for seat in seats_at(match.pk) if result.places else ():
        at = seat.position
        if result.places and (place := result.places[at]):
            value = result.scores[at] if result.scores else None
            extras = {key: v[at] for key, v in result.extras.items() if v[at] is not None}
            score = Score(game=game, seat=seat, place=place, extras=extras)
            score.units = None if value is None else to_units(value)
            score.mark = result.marks[at] if result.marks else ""
            insert(score)
