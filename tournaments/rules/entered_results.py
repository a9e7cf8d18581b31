"""From what a table hands in to the result that is stored, and the verdict on that result."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from games.base import Game, Replay, ScoreError, Setup, Tally, Verdict
from games.messages import _, joined
from games.scoring import places as places_by
from tournaments.rules.points import first_mover
from tournaments.rules.record_names import best_fits
from tournaments.rules.sentences import result_message

T = TypeVar("T")
DRAW = -1  # in place of a winner's seat


@dataclass(frozen=True)
class EnteredResult:
    """One game as reported or stored. Values are in seat order, None for a seat that sat it out."""

    scores: tuple[Decimal | None, ...] | None = None
    places: tuple[int | None, ...] | None = None
    extras: Mapping[str, tuple[int | None, ...]] = field(default_factory=dict)
    marks: tuple[str, ...] = ()
    record: str = ""
    record_seats: tuple[int, ...] = ()  # the seat of the record's Player1, Player2, ...
    winner: int | None = None  # the seat said to have won, or DRAW. Only its places are stored

    def as_json(self) -> dict[str, Any]:
        return {
            "scores": self.scores and [None if s is None else plain(s) for s in self.scores],
            "places": self.places and list(self.places),
            "extras": {key: list(values) for key, values in self.extras.items()},
            "marks": list(self.marks),
            "record": self.record,
            "record_seats": list(self.record_seats),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "EnteredResult":
        scores, places = data["scores"], data["places"]
        return cls(
            scores=tuple(None if s is None else Decimal(s) for s in scores) if scores else None,
            places=tuple(places) if places else None,
            extras={key: tuple(values) for key, values in data["extras"].items()},
            marks=tuple(data["marks"]),
            record=data["record"],
            record_seats=tuple(data["record_seats"]),
        )


@dataclass(frozen=True)
class GameContext:
    """The game that a slip is for."""

    game: Game
    setup: Setup
    number: int
    size: int  # seats at the table
    playing: tuple[int, ...]  # the seats that play this game
    short_names: tuple[str, ...] = ()  # in seat order, where the slips show those

    @property
    def playable(self) -> bool:
        return len(self.playing) >= min(2, self.size)

    @property
    def rotation(self) -> tuple[int, ...]:
        """The playing seats in the order in which they move."""
        first = first_mover(self.number, len(self.playing) or 1)
        return self.playing[first:] + self.playing[:first]

    def gather(self, values: Sequence[T], key: str) -> tuple[T, ...]:
        """The playing seats' values, out of one per seat or one per player present."""
        if len(values) == self.size:
            return tuple(values[seat] for seat in self.playing)
        if len(values) == len(self.playing):
            return tuple(values)
        raise ScoreError(result_message("value_count", count=self.size), key)

    def spread(self, values: Iterable[T], seats: Sequence[int] = ()) -> tuple[T | None, ...]:
        by_seat = dict(zip(seats or self.playing, values, strict=True))
        return tuple(by_seat.get(seat) for seat in range(self.size))


class Finding(NamedTuple):
    """What a check found. No faults means that the result stands."""

    faults: tuple[str, ...] = ()
    action: int | None = None


def plain(score: Decimal | int) -> str:
    return f"{Decimal(score).normalize():f}"


def validate(slip: EnteredResult, game_context: GameContext, names: Sequence[str]) -> EnteredResult:
    """The slip as it is stored, with its places worked out. Raises `ScoreError`.

    A record that breaks a rule is kept, for the check to flag; one that cannot be read is refused.
    """
    if not slip.record.strip():
        return _with_winner(slip, game_context)
    replay = _read(slip.record, game_context)
    seats = _credit(replay.players, game_context, names)
    result = _replayed(replay, game_context, seats)
    if not _bears_out(result, slip):
        result = _with_winner(slip, game_context)
    return replace(result, record=slip.record, record_seats=seats)


def examine(result: EnteredResult, game_context: GameContext) -> Finding:
    """Check a stored result against the game's rules."""
    if not result.record:
        try:
            _entered(result, game_context)
        except ScoreError as error:
            return Finding((str(error),))
        return Finding()
    replay = game_context.game.replay(result.record, game_context.setup)
    faults = list(replay.departures)
    if replay.fault:
        faults.insert(0, _located(replay))
    elif replay.verdict == Verdict.UNFINISHED:
        faults.insert(0, result_message("unfinished"))
    if result.record_seats != game_context.rotation:
        faults.append(result_message("other_order", first=game_context.rotation[0] + 1))
    replayed = _replayed(replay, game_context, result.record_seats)
    if replayed.scores and result.scores and replayed.scores != result.scores:
        ends, entered = summary(replayed), summary(result)
        faults.append(result_message("other_scores", replayed=ends, entered=entered))
    elif replayed.places and replayed.places != result.places:
        faults.append(result_message("other_places"))
    return Finding(tuple(faults), replay.fault.action if replay.fault else None)


def summary(result: EnteredResult, names: Sequence[str] = ()) -> str:
    """A result in one line, such as "16–14" or "9–4, Ada resigned". `names` are in seat order."""
    if result.scores:
        figures = "–".join("×" if score is None else plain(score) for score in result.scores)
    elif result.places:
        places = ", ".join("×" if place is None else str(place) for place in result.places)
        figures = result_message("places", places=places)
    elif result.winner is None:
        figures = result_message("no_score")
    else:
        won = result_message("won", name=_who(result.winner, names))
        figures = result_message("draw") if result.winner == DRAW else won
    return joined("comma", [figures, *remarks(result, names)])


def remarks(result: EnteredResult, names: Sequence[str] = ()) -> list[str]:
    """Where the scores alone would mislead: what parted level ones, and who left the game."""
    found: list[str] = []
    if parted := _parted(result):
        winners = [_who(seat, names) for seat, place in parted.items() if place == 1]
        if name := joined("ampersand", winners):
            found.append(result_message("won_on", name=name, columns=_extras(result)))
        else:
            found.append(result_message("placed_on", columns=_extras(result)))
    marked = ((_who(seat, names), mark) for seat, mark in enumerate(result.marks) if mark)
    return found + [result_message("marked", name=name, mark=mark) for name, mark in marked]


def details(result: EnteredResult) -> str:
    """What `summary` leaves out: the game's further columns, where they decided nothing."""
    return "" if _parted(result) else _extras(result)


def _who(seat: int, names: Sequence[str]) -> str:
    return names[seat] if names else result_message("seat", seat=seat + 1)


def _extras(result: EnteredResult) -> str:
    return ", ".join(
        f"{key} {'–'.join('?' if value is None else str(value) for value in values)}"
        for key, values in sorted(result.extras.items())
    )


def _parted(result: EnteredResult) -> dict[int, int]:
    """The place of each seat that only the further columns put above or below another."""
    if not (result.scores and result.places and result.extras):
        return {}
    merits = list(zip(result.scores, result.marks or [""] * len(result.scores), strict=True))
    places = {seat: place for seat, place in enumerate(result.places) if place}
    return {
        seat: place
        for seat, place in places.items()
        if any(merits[other] == merits[seat] and places[other] != place for other in places)
    }


def _located(replay: Replay) -> str:
    fault = replay.fault
    assert fault
    if fault.action:
        return result_message("at_move", action=fault.action, message=fault.message)
    if fault.line:
        return result_message("at_line", line=fault.line, message=fault.message)
    return fault.message


def _read(record: str, game_context: GameContext) -> Replay:
    if not game_context.game.takes_records:
        raise ScoreError(_("This game is known by its score alone, and has no records."), "record")
    if "\0" in record:
        raise ScoreError(_("This is not a text file."), "record")
    replay = game_context.game.replay(record, game_context.setup)
    if replay.verdict == Verdict.UNREADABLE:
        raise ScoreError(_located(replay), "record")
    if len(replay.players) != len(game_context.playing):
        message = _("The record is of a game for {found} players, but {due} play at this table.")
        found, due = len(replay.players), len(game_context.playing)
        raise ScoreError(message.format(found=found, due=due), "record")
    return replay


def _credit(
    players: Sequence[str], game_context: GameContext, names: Sequence[str]
) -> tuple[int, ...]:
    """The seat of each of a record's players: by name where it is known, else by who moves when."""
    known: dict[int, int] = {}
    called = [
        (s, each[s])
        for each in (names, game_context.short_names)
        if each
        for s in game_context.playing
    ]
    for index, player in enumerate(players):
        fits = best_fits(player, called)
        if len(fits) == 1:
            known[index] = fits.pop()
    if len(set(known.values())) < len(known):
        return game_context.rotation
    others = (seat for seat in game_context.rotation if seat not in known.values())
    return tuple(known[i] if i in known else next(others) for i in range(len(players)))


def _replayed(replay: Replay, game_context: GameContext, seats: Sequence[int]) -> EnteredResult:
    if replay.tally is None or replay.places is None:
        return EnteredResult()
    return _laid_out(replay.tally, replay.places, game_context, seats)


def _laid_out(
    tally: Tally, places: Sequence[int], game_context: GameContext, seats: Sequence[int] = ()
) -> EnteredResult:
    marks = game_context.spread(tally.marks, seats) if any(tally.marks) else ()
    return EnteredResult(
        scores=game_context.spread(tally.scores, seats) if tally.scores else None,
        places=game_context.spread(places, seats),
        extras={
            key: game_context.spread(values, seats)
            for key, values in tally.extras.items()
            if any(value is not None for value in values)
        },
        marks=tuple(mark or "" for mark in marks),
    )


def _bears_out(replayed: EnteredResult, slip: EnteredResult) -> bool:
    """Whether the record gives all that was entered beside it."""
    return (
        (not slip.scores or slip.scores == replayed.scores)
        and (not slip.places or slip.places == replayed.places)
        and (not any(slip.marks) or slip.marks == replayed.marks)
        and has_won(slip.winner, replayed)
    )


def has_won(winner: int | None, result: EnteredResult) -> bool:
    firsts = [seat for seat, place in enumerate(result.places or ()) if place == 1]
    return winner is None or (len(firsts) > 1 if winner == DRAW else firsts == [winner])


def _with_winner(slip: EnteredResult, game_context: GameContext) -> EnteredResult:
    """Naming the winner fills in the places that are missing, and overrules nothing."""
    if slip.winner is not None and not slip.scores:
        seats = game_context.playing
        firsts = seats if slip.winner == DRAW else [slip.winner]
        if slip.places:
            typed = zip(seats, game_context.gather(slip.places, "places"), strict=True)
            places = [1 if at is None and seat == slip.winner else at for seat, at in typed]
        else:
            marks = game_context.gather(slip.marks, "winner") if slip.marks else [""] * len(seats)
            merits = [(not mark, seat in firsts) for seat, mark in zip(seats, marks, strict=True)]
            places = list(places_by(merits))
        slip = replace(slip, places=tuple(places))
    result = _entered(slip, game_context)
    if not has_won(slip.winner, result):
        message = _("The winner chosen does not follow from the rest. Change one or the other.")
        raise ScoreError(message, "winner")
    return result


def _entered(slip: EnteredResult, game_context: GameContext) -> EnteredResult:
    marks = (
        game_context.gather(slip.marks, next(filter(None, slip.marks))) if any(slip.marks) else ()
    )
    given = _filled(slip.places, game_context, "places") if slip.places else None
    if not slip.scores:
        return _laid_out(Tally((), marks=marks), _places_alone(given, marks), game_context)
    extras = {key: game_context.gather(values, key) for key, values in slip.extras.items()}
    tally = Tally(_filled(slip.scores, game_context, "scores"), extras, marks)
    try:
        places = game_context.game.judge(tally, game_context.setup)
    except ScoreError as error:
        seat = None if error.player is None else game_context.playing[error.player]
        raise ScoreError(str(error), error.field, seat) from error
    if given and given != places:
        raise ScoreError(result_message("places_differ"), "places")
    return _laid_out(tally, places, game_context)


def _filled(values: Sequence[T | None], game_context: GameContext, key: str) -> tuple[T, ...]:
    gathered = game_context.gather(values, key)
    for seat, value in zip(game_context.playing, gathered, strict=True):
        if value is None:
            raise ScoreError(result_message("incomplete"), key, seat)
    return tuple(value for value in gathered if value is not None)


def _places_alone(places: tuple[int, ...] | None, marks: Sequence[str]) -> tuple[int, ...]:
    if places is None:
        if len(marks) == 2 and marks.count("") == 1:
            return (2, 1) if marks[0] else (1, 2)
        raise ScoreError(result_message("nothing_entered"))
    if len(places) == 1:
        raise ScoreError(result_message("score_needed"))
    if any(place != 1 + sum(other < place for other in places) for place in places):
        raise ScoreError(result_message("bad_places"), "places")
    marked = [place for place, mark in zip(places, marks, strict=False) if mark]
    unmarked = [place for place, mark in zip(places, marks, strict=False) if not mark]
    if marked and unmarked and min(marked) <= max(unmarked):
        raise ScoreError(result_message("leaver_placed_high"), "places")
    return places
