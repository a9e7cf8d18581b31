"""Checks that an archive's rows are consistent with each other."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from games import registry
from games.parts import KitError
from tournaments.files.archive import format
from tournaments.files.archive.unpacking import Rows, damaged
from tournaments.files.archive.values import check_placeholders
from tournaments.models.awards import MAX_GROUPS, MAX_SCORES, MAX_TITLES, Title
from tournaments.models.events import MAX_ENTRANTS
from tournaments.rules.formats.registry import get_format
from tournaments.rules.seating.sizes import LARGEST_TABLE

MAX_EVENTS = 2_000
MAX_STAGES = 20
MAX_ROUNDS = 2_000


class ConsistencyCheck:
    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        # The event that each row belongs to, by table.
        self.events: dict[str, list] = {"events": list(range(1, len(rows["events"]) + 1))}

    def check(self) -> None:
        for table in format.TABLES:
            self._within_one_event(table)
        logos = len(self.rows["logos"])
        self._each("olympiad", _("lacks its logo"), lambda _n, row: bool(row.logo_hash) <= logos)
        self._people()
        self._events()
        self._seats()
        self._games()
        self._each("log", _("has placeholders that cannot be filled"), _has_its_values)

    def _each(self, table: str, cause: str, test: Callable[[int, Any], object]) -> None:
        for number, row in enumerate(self.rows[table], 1):
            if not test(number, row):
                raise damaged(table, number, cause)

    def _row(self, table: str, number: int) -> Any:
        return self.rows[table][number - 1]

    def _grouped(self, table: str, link: str) -> defaultdict[int, list]:
        groups = defaultdict(list)
        for row in self.rows[table]:
            groups[getattr(row, link)].append(row)
        return groups

    def _within_one_event(self, table: format.Table) -> None:
        targets = [format.TABLE_OF.get(field.related_model) for field in table.columns.values()]
        links = [(at, self.events[name]) for at, name in enumerate(targets) if name in self.events]
        if not links:
            return
        found = self.events[table.name] = []
        for number, row in enumerate(self.rows[table.name], 1):
            events = {owners[row[at] - 1] for at, owners in links if row[at]}
            if len(events) > 1:
                raise damaged(table.name, number, _("links rows of different events"))
            found.append(events.pop() if events else None)

    def _people(self) -> None:
        uuids = Counter(person.uuid for person in self.rows["people"])
        here, members = self._grouped("participants", "person"), self._grouped("members", "entry")
        once = _("is not in the olympiad exactly once")
        self._each("people", once, lambda n, row: uuids[row.uuid] == len(here[n]) == 1)
        self._each("entries", _("has no members"), lambda n, _row: members[n])
        limits = {"groups": MAX_GROUPS, "titles": MAX_TITLES + 1, "events": MAX_EVENTS}
        self._each(
            "titles",
            _("has too many scores in a total"),
            lambda _n, row: row.kind == Title.Kind.LEAGUE or 0 < (row.best or 0) <= MAX_SCORES,
        )
        for table, most in limits.items():
            if len(self.rows[table]) > most:
                raise damaged(table, most + 1, _("is one too many"))

    def _events(self) -> None:
        stages, rounds = self._grouped("stages", "event"), self._grouped("rounds", "stage")
        entries = Counter(self.events["entries"])
        self._each("events", _("has too many entries"), lambda n, _row: entries[n] <= MAX_ENTRANTS)
        self._each("events", _("lacks a stage"), lambda n, _row: stages[n])
        self._each("events", _("lacks a stage"), lambda n, _row: _numbered(stages[n], MAX_STAGES))
        self._each("stages", _("lacks a round"), lambda n, _row: _numbered(rounds[n], MAX_ROUNDS))
        self._each(
            "rounds",
            _("is a draft with a round after it"),
            lambda _n, row: row.published or row.number == len(rounds[row.stage]),
        )
        self._each("kits", _("is not valid equipment"), _is_playable)
        self._each(
            "events",
            _("has another game's equipment"),
            lambda _n, row: not row.kit or self._row("kits", row.kit).game == row.game,
        )

    def _seats(self) -> None:
        stage_entries = {(row.stage, row.entry) for row in self.rows["starters"]}

        def belongs(_number: int, seat: Any) -> bool:
            round_ = self._row("rounds", seat.round)
            return (not seat.match or self._row("matches", seat.match).round == seat.round) and (
                not round_.published or (round_.stage, seat.entry) in stage_entries
            )

        self._each("seats", _("does not belong in its round"), belongs)
        seats = self._grouped("seats", "match")
        self.sizes = {match: len(seated) for match, seated in seats.items()}

        def filled(number: int, match: Any) -> bool:
            stage = self._row("stages", self._row("rounds", match.round).stage)
            if get_format(stage.format).moves_players:  # those who go out leave empty seats
                return all(seat.position < LARGEST_TABLE for seat in seats[number])
            return _numbered(seats[number], LARGEST_TABLE, "position", 0)

        cause = _("does not have one to ten consecutive seats")
        self._each("matches", cause, lambda n, row: seats[n] and filled(n, row))

    def _games(self) -> None:
        scores = self._grouped("scores", "game")

        def fits(number: int, game: Any) -> bool:
            engine = registry.get(self._row("events", self.events["games"][number - 1]).game)
            size, own, credited = self.sizes[game.match], scores[number], game.record_seats
            marks = {"", *(mark.key for mark in engine.marks)}
            extras = {extra.key for extra in engine.extras}
            return (
                bool(game.record) == bool(credited) <= engine.takes_records
                and len(set(credited) & set(range(size))) == len(credited)
                and len(credited) in (0, *engine.seats)
                and (not own or (len(own) >= min(2, size) and min(s.place for s in own) == 1))
                and len({score.units is None for score in own}) <= 1
                and all(self._row("seats", score.seat).match == game.match for score in own)
                and all(
                    s.place <= len(own) and s.mark in marks and s.extras.keys() <= extras
                    for s in own
                )
            )

        self._each("games", _("has a result that does not fit its table"), fits)
        self._each(
            "checks",
            _("is of a revision that its game never had"),
            lambda _n, row: row.revision <= self._row("games", row.game).revision,
        )


def _numbered(rows: list, most: int, field: str = "number", start: int = 1) -> bool:
    """Whether there are at most `most` rows, numbered from `start` without gaps or repeats."""
    numbers = sorted(getattr(row, field) for row in rows)
    return len(rows) <= most and numbers == list(range(start, start + len(rows)))


def _has_its_values(_number: int, change: Any) -> bool:
    people = change.entries + change.participants
    try:
        check_placeholders(change.text, len(people), {"all", *change.values})
    except ValueError:
        return False
    return True


def _is_playable(_number: int, equipment: Any) -> bool:
    rules = registry.get(equipment.game).kits
    try:
        return bool(rules and rules.read(equipment.text) and rules.picture(equipment.text))
    except KitError:
        return False
