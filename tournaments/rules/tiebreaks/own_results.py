"""Tie-breaks by an entrant's own results."""

from collections.abc import Iterator
from itertools import accumulate

from games.messages import _, gettext_noop
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.figures import Figure, exact, written
from tournaments.rules.results import EntryId, Note
from tournaments.rules.tiebreaks.base import Tie, TieBreak


class HeadToHead(TieBreak):
    key = "head-to-head"
    name = gettext_noop("Head to head")
    heading = gettext_noop("H2H")
    description = gettext_noop(
        "1 for beating each of the others in the tie, −1 for losing to each, and otherwise 0."
    )

    def figure(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Figure:
        most_met = len(crosstable.cells[entry]) * (crosstable.largest_table - 1)
        if not 0 < len(tie) - 1 <= most_met:
            return 0
        records = self._games(crosstable, entry, tie).values()
        if len(records) < len(tie) - 1:
            return 0
        return all(won > lost for won, lost in records) - all(won < lost for won, lost in records)

    def explain(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Iterator[Note]:
        if len(tie) == 1:
            yield Note(_("Nobody else is in the tie."))
            return
        records = self._games(crosstable, entry, tie)
        for other, (won, lost) in records.items():
            text = _("Games against {0}: ahead in %(won)s, behind in %(lost)s.")
            yield Note(text % {"won": won, "lost": lost}, (other,))
        if unmet := len(tie) - 1 - len(records):
            yield Note(_("Others in the tie who were never played: %s.") % unmet)
        if not self.figure(crosstable, entry, tie):
            yield Note(_("Only beating, or losing to, each of the others in the tie counts."))

    def _games(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> dict[EntryId, list[int]]:
        """Return, for each tied opponent met, the numbers of games finished ahead and behind."""
        records: dict[EntryId, list[int]] = {}
        for _number, result, match, seat in crosstable.cells[entry]:
            for other in result.met:
                if match.seats[other] in tie and result.outcome:
                    record = records.setdefault(match.seats[other], [0, 0])
                    for game in result.outcome.games.values():
                        if (own := game[seat]) and (theirs := game[other]) and own != theirs:
                            record[own > theirs] += 1
        return records


class Wins(TieBreak):
    key = "wins"
    name = gettext_noop("Wins")
    heading = gettext_noop("Wins")
    description = gettext_noop("Games won outright at the table; byes and forfeits do not count.")

    def figure(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Figure:
        return sum([cell[1].wins for cell in crosstable.cells[entry]])

    def explain(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Iterator[Note]:
        for number, result, _match, _seat in crosstable.cells[entry]:
            if result.met:
                facts = {"round": number, "wins": result.wins, "games": len(result.finishes)}
                yield Note(_("Round %(round)s: won %(wins)s of %(games)s.") % facts)


class Progressive(TieBreak):
    key = "progressive"
    name = gettext_noop("Progressive score")
    heading = gettext_noop("Prog.")
    description = gettext_noop("The running totals after each round, added up.")

    def figure(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Figure:
        after = crosstable.rounds + 1
        total = sum([cell[1].points * (after - cell[0]) for cell in crosstable.cells[entry]])
        return crosstable.exact(-total if crosstable.lowest_wins else total)

    def explain(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Iterator[Note]:
        earned = {cell[0]: cell[1].points for cell in crosstable.cells[entry]}
        totals = accumulate(earned.get(number, 0) for number in range(1, crosstable.rounds + 1))
        if listed := " + ".join(written(crosstable.exact(total)) for total in totals):
            yield Note(_("The totals after each round: %s.") % listed)
        if crosstable.lowest_wins:
            yield Note(_("The lowest score wins, so the sum is made negative."))


class Placings(TieBreak):
    """One number holds every count: 2 firsts, 1 second and 3 thirds are 2.001003."""

    key = "placings"
    name = gettext_noop("Placings")
    heading = gettext_noop("Placings")
    description = gettext_noop("The most first places in games, then the most seconds, and so on.")
    BASE = 1000

    def figure(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Figure:
        packed, counts = 0, self._counts(crosstable, entry)
        for count in counts:
            packed = packed * self.BASE + count
        return exact(packed * self.BASE, self.BASE ** len(counts))

    def explain(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Iterator[Note]:
        for place, count in enumerate(self._counts(crosstable, entry), 1):
            facts = {"place": place, "count": count}
            yield Note(_("Games finished in place %(place)s: %(count)s.") % facts)

    def shown(self, figure: Figure, places: int = 1) -> str:
        """The counts down to the last that is not 0, and for at least this many `places`."""
        count, rest = divmod(figure or 0, 1)
        if rest or places > 1:
            return f"{count}-{self.shown(rest * self.BASE, places - 1)}"
        return str(count)

    def _counts(self, crosstable: Crosstable, entry: EntryId) -> list[int]:
        places = [place for cell in crosstable.cells[entry] for place in cell[1].finishes]
        return [places.count(place) for place in range(1, max(places, default=0) + 1)]
