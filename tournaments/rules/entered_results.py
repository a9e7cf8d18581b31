"""Validating, checking and summarising the result entered for one game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from games.base import Game, Replay, ScoreError, Setup, Tally, Verdict
from games.messages import SENTENCES, Message, _, joined
from games.scoring import places as places_by
from tournaments.rules.figures import written
from tournaments.rules.points import first_mover
from tournaments.rules.record_names import best_fits
from tournaments.rules.sentences import result_message

T = TypeVar("T")
DRAW = -1  # in place of a winner's seat


@dataclass(frozen=True)
class EnteredResult:
    """One game as reported or stored. Values are in seat order; None if a seat did not play."""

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
    """The game that a result is entered for."""

    game: Game
    setup: Setup
    number: int
    size: int  # seats at the table
    playing: tuple[int, ...]  # the seats that play this game
    short_names: tuple[str, ...] = ()  # in seat order, if the result slips show short names

    @property
    def playable(self) -> bool:
        return len(self.playing) >= min(2, self.size)

    @property
    def rotation(self) -> tuple[int, ...]:
        """The playing seats in the order in which they move."""
        first = first_mover(self.number, len(self.playing) or 1)
        return self.playing[first:] + self.playing[:first]

    def gather(self, values: Sequence[T], key: str) -> tuple[T, ...]:
        """Return the playing seats' values, given one per seat or one per player present."""
        if len(values) == self.size:
            return tuple(values[seat] for seat in self.playing)
        if len(values) == len(self.playing):
            return tuple(values)
        raise ScoreError(result_message("value_count", count=self.size), key)

    def spread(self, values: Iterable[T], seats: Sequence[int] = ()) -> tuple[T | None, ...]:
        by_seat = dict(zip(seats or self.playing, values, strict=True))
        return tuple(by_seat.get(seat) for seat in range(self.size))


class Finding(NamedTuple):
    """What a check found. With no faults, the result is valid."""

    faults: tuple[str, ...] = ()
    action: int | None = None


def plain(score: Decimal | int) -> str:
    return f"{Decimal(score).normalize():f}"


def validate(entered: EnteredResult, context: GameContext, names: Sequence[str]) -> EnteredResult:
    """Return the result as it will be stored, with its places. Raises `ScoreError`.

    A record that breaks a rule is kept, for the check to flag. An unreadable record is refused.
    """
    if not entered.record.strip():
        return _with_winner(entered, context)
    replay = _read(entered.record, context)
    seats = _record_seats(replay.players, context, names)
    result = _from_replay(replay, context, seats)
    if not _confirms(result, entered):
        result = _with_winner(entered, context)
    return replace(result, record=entered.record, record_seats=seats)


def played_on(saved: EnteredResult, record: str, context: GameContext) -> EnteredResult:
    """Return the result of a record that continues the saved one. Raises `ScoreError`.

    The players keep their seats, even if they have been renamed since.
    """
    result = _from_replay(_read(record, context), context, saved.record_seats)
    return replace(result, record=record, record_seats=saved.record_seats)


def examine(result: EnteredResult, context: GameContext) -> Finding:
    """Check a stored result against the game's rules."""
    if not result.record:
        try:
            _with_places(result, context)
        except ScoreError as error:
            return Finding((str(error),))
        return Finding()
    replay = context.game.replay(result.record, context.setup)
    faults = list(replay.departures)
    if replay.fault:
        faults.insert(0, _fault_message(replay))
    elif replay.verdict == Verdict.UNFINISHED:
        faults.insert(0, result_message("unfinished"))
    if result.record_seats != context.rotation:
        faults.append(result_message("other_order", first=context.rotation[0] + 1))
    replayed = _from_replay(replay, context, result.record_seats)
    if replayed.scores and result.scores and replayed.scores != result.scores:
        ends, entered = summary(replayed), summary(result)
        faults.append(result_message("other_scores", replayed=ends, entered=entered))
    elif replayed.places and replayed.places != result.places:
        faults.append(result_message("other_places"))
    return Finding(tuple(faults), replay.fault.action if replay.fault else None)


def summary(result: EnteredResult, names: Sequence[str] = ()) -> str:
    """A result in one line, such as "16–14" or "9–4, Ada resigned". `names` are in seat order."""
    if result.scores == (Decimal("0.5"),) * 2:
        figures = "½–½"
    elif result.scores:
        figures = "–".join("×" if score is None else written(score, 4) for score in result.scores)
    elif result.places:
        places = ", ".join("×" if place is None else str(place) for place in result.places)
        figures = result_message("places", places=places)
    elif result.winner is None:
        figures = result_message("no_score")
    else:
        won = result_message("won", name=_seat_name(result.winner, names))
        figures = result_message("draw") if result.winner == DRAW else won
    return joined("comma", [figures, *remarks(result, names)])


def remarks(result: EnteredResult, names: Sequence[str] = ()) -> list[str]:
    """Return what the scores do not show: what broke a tie, and who resigned or was out."""
    found: list[str] = []
    if placed := _placed_by_extras(result):
        winners = [_seat_name(seat, names) for seat, place in placed.items() if place == 1]
        if name := joined("ampersand", winners):
            found.append(result_message("won_on", name=name, columns=_extras(result)))
        else:
            found.append(result_message("placed_on", columns=_extras(result)))
    marked = ((_seat_name(seat, names), mark) for seat, mark in enumerate(result.marks) if mark)
    return found + [_marked(name, mark) for name, mark in marked]


def details(result: EnteredResult) -> str:
    """Return what `summary` leaves out: the game's extra columns, if they broke no tie."""
    return "" if _placed_by_extras(result) else _extras(result)


def _seat_name(seat: int, names: Sequence[str]) -> str:
    return names[seat] if names else result_message("seat", seat=seat + 1)


def _marked(name: str, mark: str) -> str:
    """A game may word its own marks and extra columns, in the catalogues "mark" and "extra"."""
    if f"mark.{mark}" in SENTENCES:
        return Message(f"mark.{mark}", name=name)
    return result_message("marked", name=name, mark=mark)


def _extras(result: EnteredResult) -> str:
    return joined("comma", [_extra(key, values) for key, values in sorted(result.extras.items())])


def _extra(key: str, values: Sequence[int | None]) -> str:
    text = "–".join("?" if value is None else str(value) for value in values)
    return Message(f"extra.{key}", values=text) if f"extra.{key}" in SENTENCES else f"{key} {text}"


def _placed_by_extras(result: EnteredResult) -> dict[int, int]:
    """Return the place of each seat whose tie with another was broken by the extra columns."""
    if not (result.scores and result.places and result.extras):
        return {}
    keys = list(zip(result.scores, result.marks or [""] * len(result.scores), strict=True))
    places = {seat: place for seat, place in enumerate(result.places) if place}
    return {
        seat: place
        for seat, place in places.items()
        if any(keys[other] == keys[seat] and places[other] != place for other in places)
    }


def _fault_message(replay: Replay) -> str:
    fault = replay.fault
    assert fault
    if fault.action:
        return result_message("at_move", action=fault.action, message=fault.message)
    if fault.line:
        return result_message("at_line", line=fault.line, message=fault.message)
    return fault.message


def _read(record: str, context: GameContext) -> Replay:
    if not context.game.takes_records:
        raise ScoreError(_("This game takes no records. Enter only the result."), "record")
    if "\0" in record:
        raise ScoreError(_("This is not a text file."), "record")
    replay = context.game.replay(record, context.setup)
    if replay.verdict == Verdict.UNREADABLE:
        raise ScoreError(_fault_message(replay), "record")
    if len(replay.players) != len(context.playing):
        message = _("The record is of a game for {found} players, but {due} play at this table.")
        found, due = len(replay.players), len(context.playing)
        raise ScoreError(message.format(found=found, due=due), "record")
    return replay


def _record_seats(
    players: Sequence[str], context: GameContext, names: Sequence[str]
) -> tuple[int, ...]:
    """Return the seat of each player in a record: by name if possible, else by move order."""
    known: dict[int, int] = {}
    called = [
        (s, each[s]) for each in (names, context.short_names) if each for s in context.playing
    ]
    for index, player in enumerate(players):
        fits = best_fits(player, called)
        if len(fits) == 1:
            known[index] = fits.pop()
    if len(set(known.values())) < len(known):
        return context.rotation
    others = (seat for seat in context.rotation if seat not in known.values())
    return tuple(known[i] if i in known else next(others) for i in range(len(players)))


def _from_replay(replay: Replay, context: GameContext, seats: Sequence[int]) -> EnteredResult:
    if replay.tally is None or replay.places is None:
        return EnteredResult()
    return _in_seat_order(replay.tally, replay.places, context, seats)


def _in_seat_order(
    tally: Tally, places: Sequence[int], context: GameContext, seats: Sequence[int] = ()
) -> EnteredResult:
    marks = context.spread(tally.marks, seats) if any(tally.marks) else ()
    return EnteredResult(
        scores=context.spread(tally.scores, seats) if tally.scores else None,
        places=context.spread(places, seats),
        extras={
            key: context.spread(values, seats)
            for key, values in tally.extras.items()
            if any(value is not None for value in values)
        },
        marks=tuple(mark or "" for mark in marks),
    )


def _confirms(replayed: EnteredResult, entered: EnteredResult) -> bool:
    """Return whether the replayed record agrees with everything else that was entered."""
    return (
        (not entered.scores or entered.scores == replayed.scores)
        and (not entered.places or entered.places == replayed.places)
        and (not any(entered.marks) or entered.marks == replayed.marks)
        and has_won(entered.winner, replayed)
    )


def has_won(winner: int | None, result: EnteredResult) -> bool:
    firsts = [seat for seat, place in enumerate(result.places or ()) if place == 1]
    return winner is None or (len(firsts) > 1 if winner == DRAW else firsts == [winner])


def _with_winner(entered: EnteredResult, context: GameContext) -> EnteredResult:
    """A named winner fills in missing places. It must agree with the rest of the result."""
    if entered.winner is not None and not entered.scores:
        seats = context.playing
        firsts = seats if entered.winner == DRAW else [entered.winner]
        if entered.places:
            typed = zip(seats, context.gather(entered.places, "places"), strict=True)
            places = [1 if at is None and seat == entered.winner else at for seat, at in typed]
        else:
            marks = context.gather(entered.marks, "winner") if entered.marks else [""] * len(seats)
            keys = [(not mark, seat in firsts) for seat, mark in zip(seats, marks, strict=True)]
            places = list(places_by(keys))
        entered = replace(entered, places=tuple(places))
    result = _with_places(entered, context)
    if not has_won(entered.winner, result):
        message = _("The chosen winner does not match the rest of the result. Change one of them.")
        raise ScoreError(message, "winner")
    return result


def _with_places(entered: EnteredResult, context: GameContext) -> EnteredResult:
    first_mark = next(filter(None, entered.marks), "")
    marks = context.gather(entered.marks, first_mark) if first_mark else ()
    given = _required(entered.places, context, "places") if entered.places else None
    if not entered.scores:
        return _in_seat_order(Tally((), marks=marks), _places_alone(given, marks), context)
    extras = {key: context.gather(values, key) for key, values in entered.extras.items()}
    tally = Tally(_required(entered.scores, context, "scores"), extras, marks)
    try:
        places = context.game.judge(tally, context.setup)
    except ScoreError as error:
        seat = None if error.player is None else context.playing[error.player]
        raise ScoreError(str(error), error.field, seat) from error
    if given and given != places:
        raise ScoreError(result_message("places_differ"), "places")
    return _in_seat_order(tally, places, context)


def _required(values: Sequence[T | None], context: GameContext, key: str) -> tuple[T, ...]:
    gathered = context.gather(values, key)
    for seat, value in zip(context.playing, gathered, strict=True):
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
