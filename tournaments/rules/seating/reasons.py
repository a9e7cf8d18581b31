"""Why the players at a Swiss table were put together."""

from collections.abc import Iterator, Sequence

from tournaments.rules.figures import written
from tournaments.rules.results import EntryId, Note
from tournaments.rules.seating.field import Field
from tournaments.rules.sentences import seating_message


class Reasons:
    def __init__(self, field: Field) -> None:
        self._field = field
        self._groups: dict[int, Note] = {}

    def for_pair(self, one: EntryId, other: EntryId, *, looked_ahead: bool) -> tuple[Note, ...]:
        """`one` is the better placed."""
        if self._field.score[one] == self._field.score[other]:
            notes = [self._score_group(one)]
        else:
            text = seating_message("floats_down", more=self._points(one), fewer=self._points(other))
            notes = [Note(text, (one, other))]
        notes += self._avoided((one, other))
        if looked_ahead:
            notes.append(Note(seating_message("looked_ahead")))
        return tuple(notes)

    def for_table(self, players: Sequence[EntryId], *, smaller: bool) -> tuple[Note, ...]:
        """`players` are best placed first."""
        if not self._field.lineup.busy.isdisjoint(players):
            return (Note(seating_message("still_playing")),)
        if self._field.score[players[0]] == self._field.score[players[-1]]:
            notes = [self._score_group(players[0])]
        else:
            more, fewer = self._points(players[0]), self._points(players[-1])
            notes = [Note(seating_message("nearby_scores", more=more, fewer=fewer))]
        notes += self._avoided(players)
        if smaller:
            notes.append(Note(seating_message("smaller_table")))
        return tuple(notes)

    def _score_group(self, player: EntryId) -> Note:
        score = self._field.score[player]
        if score not in self._groups:
            self._groups[score] = Note(seating_message("same_score", points=self._points(player)))
        return self._groups[score]

    def _avoided(self, players: Sequence[EntryId]) -> Iterator[Note]:
        """Name players with similar points who were avoided: kept apart, or already met."""
        field, top = self._field, players[0]
        score = field.score
        if field.apart:
            for player in players:
                for other in sorted(field.apart.get(player, ())):
                    if score.get(other) == score[player] and other not in players:
                        yield Note(seating_message("kept_apart"), (player, other))
                        break
        highest, lowest = score[top], score[players[-1]]
        for other in field.history.met[top]:
            if other in score and lowest <= score[other] <= highest and other not in players:
                yield Note(seating_message("rematch_avoided"), (top, other))
                break

    def _points(self, player: EntryId) -> str:
        return written(self._field.lineup.points.get(player, 0))
