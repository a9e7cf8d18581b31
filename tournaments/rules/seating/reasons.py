"""Why the players at a Swiss table were put together."""

from collections.abc import Iterator, Sequence

from games.messages import _
from tournaments.rules.figures import written
from tournaments.rules.results import EntryId, Note
from tournaments.rules.seating.field import Field


class Reasons:
    def __init__(self, field: Field) -> None:
        self._field = field
        self._groups: dict[int, Note] = {}

    def for_pair(self, one: EntryId, other: EntryId, *, looked_ahead: bool) -> tuple[Note, ...]:
        """`one` is the better placed."""
        if self._field.score[one] == self._field.score[other]:
            notes = [self._score_group(one)]
        else:
            text = _("{0} (on %(more)s) floats down to meet {1} (on %(fewer)s).")
            notes = [Note(text % self._range(one, other), (one, other))]
        notes += self._avoided((one, other))
        if looked_ahead:
            notes.append(Note(_("Paired this way so that later rounds need no rematch.")))
        return tuple(notes)

    def for_table(self, players: Sequence[EntryId], *, smaller: bool) -> tuple[Note, ...]:
        """`players` are best placed first."""
        if not self._field.hall.busy.isdisjoint(players):
            text = _("Those who were still playing sit together, so that the others could start.")
            return (Note(text),)
        if self._field.score[players[0]] == self._field.score[players[-1]]:
            notes = [self._score_group(players[0])]
        else:
            text = _("Nearby scores, from %(more)s down to %(fewer)s.")
            notes = [Note(text % self._range(players[0], players[-1]))]
        notes += self._avoided(players)
        if smaller:
            text = _(
                "A smaller table: it goes to those who have had it least, lowest placed first."
            )
            notes.append(Note(text))
        return tuple(notes)

    def _score_group(self, player: EntryId) -> Note:
        score = self._field.score[player]
        if score not in self._groups:
            text = _("The same score group: each is on %(points)s.")
            self._groups[score] = Note(text % {"points": self._points(player)})
        return self._groups[score]

    def _avoided(self, players: Sequence[EntryId]) -> Iterator[Note]:
        """Name someone whom the table's best player might have been given, but must not meet."""
        field, top = self._field, players[0]
        score = field.score
        if field.apart:
            for player in players:
                for other in sorted(field.apart.get(player, ())):
                    if score.get(other) == score[player] and other not in players:
                        yield Note(_("{0} is kept apart from {1}."), (player, other))
                        break
        highest, lowest = score[top], score[players[-1]]
        for other in field.history.met[top]:
            if other in score and lowest <= score[other] <= highest and other not in players:
                yield Note(_("Rematch avoided: {0} has already met {1}."), (top, other))
                break

    def _range(self, best: EntryId, worst: EntryId) -> dict[str, str]:
        return {"more": self._points(best), "fewer": self._points(worst)}

    def _points(self, player: EntryId) -> str:
        return written(self._field.hall.points.get(player, 0))
