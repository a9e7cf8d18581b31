"""Signs that a legal record belongs to a different game."""

from collections.abc import Collection, Iterator

from django.db.models import Q

from tournaments.core.entrants import entrants_of
from tournaments.models import Check, Event, Game, Member
from tournaments.rules.record_names import best_fits, players_in, words_in
from tournaments.rules.sentences import result_message


def doubts_about(check: Check) -> Iterator[str]:
    """Yield a message for each sign. Messages are public, so they name nobody."""
    game = check.game
    if not game.record:
        return
    playing = [s.entry_id for s in game.match.seats.all() if s.position in game.record_seats]
    if other_entrants_in(game.record, game.match.round.stage.event, playing):
        yield result_message("other_entrant")
    if original := _repeated_game(check):
        yield result_message("repeated_moves", match=original.match, number=original.number)
    if game.typed_ruling:
        yield result_message("typed_ruling")


def other_entrants_in(record: str, event: Event, playing: Collection[int]) -> list[int]:
    """The indexes of the record's players whose names match an entry that is not `playing`."""
    players = players_in(record)
    here = _names(event, playing) if players else []
    if all(player in (name for _entry, name in here) for player in players):
        return []
    known = here + _names(event, _likely_entries(event, players))
    fits = (best_fits(player, known) for player in players)
    return [index for index, found in enumerate(fits) if found and found.isdisjoint(playing)]


def _likely_entries(event: Event, players: Collection[str]) -> list[int]:
    """Every team, and whoever shares a word with one of these names."""
    alike = ~Q(entry__team="") | Q(participant__short_name__in=players)
    for words in filter(None, map(words_in, players)):
        alike |= Q(participant__person__key__contains=max(words, key=len))
    return list(Member.objects.filter(alike, event=event).values_list("entry_id", flat=True))


def _names(event: Event, entries: Collection[int]) -> list[tuple[int, str]]:
    """Every name for each entry: full, short (as on the result slip), and its members'."""
    short = event.olympiad.short_names
    return [
        (entry, name)
        for entry, entrant in entrants_of(event, entries).items()
        for name in {
            entrant.name,
            entrant.short_name if short else entrant.name,
            *(member for _participant, member in entrant.members),
        }
    ]


def _repeated_game(check: Check) -> Game | None:
    """The event's first game with the same moves, if it was sent for checking before this one.

    Checks are created under a lock, so the answer does not depend on which one runs first.
    """
    game = check.game
    if not game.fingerprint:
        return None
    earlier = Check.objects.current().filter(
        pk__lt=check.pk,
        game__fingerprint=game.fingerprint,
        game__match__round__stage__event=game.match.round.stage.event_id,
    )
    first = earlier.select_related("game__match__round__stage").order_by("id").first()
    return first.game if first else None
