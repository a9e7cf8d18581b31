from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Id, Integers, Strings
from tournaments.core.permissions import Access, Right
from tournaments.models import Event, Round
from tournaments.results.api.results import MatchEndpoint, MatchSerializer
from tournaments.results.queries.matches import in_table_order
from tournaments.results.queries.rooms import room_name
from tournaments.results.services import tables
from tournaments.rounds.queries.changes import warnings_after_changes
from tournaments.rounds.queries.drafts import staleness, warnings_of
from tournaments.rounds.queries.room_warnings import room_warnings
from tournaments.rounds.services import changes, drafts, poker, repairs, rounds, undoing
from tournaments.rules.results import ByeKind
from tournaments.standings.api.bracket import BracketEndpoint, BracketSerializer


class ByeSerializer(serializers.Serializer):
    entry = Id()
    kind = serializers.ChoiceField([kind.value for kind in ByeKind])


class NewRoundSerializer(serializers.Serializer):
    tables = serializers.ListField(child=serializers.ListField(child=Id()), required=False)
    byes = ByeSerializer(many=True, required=False)
    publish = serializers.BooleanField(default=True)
    without_waiting = serializers.BooleanField(default=False)
    seen = Id(required=False, help_text="How many rounds you expect to exist; otherwise 409.")


class DraftSeenSerializer(serializers.Serializer):
    revision = Id(required=False, help_text="The round's revision; a stale one answers 409.")


class HandSeatingSerializer(DraftSeenSerializer):
    tables = serializers.ListField(child=serializers.ListField(child=Id()))
    byes = ByeSerializer(
        many=True,
        required=False,
        help_text="Without it, a published round keeps the byes of those who are not seated.",
    )


class SwapSerializer(DraftSeenSerializer):
    first = Id()
    second = Id()


class ResultsLostSerializer(serializers.Serializer):
    results = Id(
        default=0, help_text="How many results will be deleted. If wrong: 409, with the count."
    )
    others = Id(
        required=False,
        help_text="Likewise, how many forfeits, matches ended early and open reports, in all.",
    )


class MoveSerializer(serializers.Serializer):
    table = Id()
    seen = Id(required=False, help_text="The table that you last read, or 0 for none.")


class TableSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    table = serializers.IntegerField(allow_null=True)
    seats = Integers()


class RoundSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    stage = serializers.IntegerField(source="stage.number", help_text="The stage's number.")
    number = serializers.IntegerField()
    published = serializers.BooleanField()
    revision = serializers.IntegerField()
    matches = TableSerializer(many=True)
    byes = Integers()
    room = serializers.CharField(help_text="From the schedule. Empty if it is not known.")
    warnings = Strings()
    stale = Strings(help_text="What has changed since a draft was seated.")


def _with_seating(round_: Round, access: Access, notes: Sequence[str] = ()) -> Extended:
    seats: defaultdict[int | None, list[int]] = defaultdict(list)
    for match, entry in round_.seats.values_list("match_id", "entry_id"):
        seats[match].append(entry)
    warnings = []
    if Right.RUN in access.rights:
        warnings = [*notes, *warnings_of(round_), *warnings_after_changes(round_)]
        warnings += room_warnings(round_.stage.event, round_)
    return Extended(
        round_,
        matches=[
            Extended(match, seats=seats[match.id])
            for match in in_table_order(round_).values_list("id", "table", named=True)
        ],
        byes=seats[None],
        room=room_name(round_, list(round_.stage.event.sessions.all())),
        warnings=warnings,
        stale=staleness(round_),
    )


def _byes(body: dict[str, Any]) -> list[tuple[int, ByeKind]]:
    return [(bye["entry"], ByeKind(bye["kind"])) for bye in body.pop("byes", [])]


class Rounds(Endpoint):
    model = Event
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    @documented("List an event's rounds", RoundSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        listed = Round.objects.filter(stage__event=self.row).select_related("stage__event")
        if Right.RUN not in self.access.rights:
            listed = listed.filter(published=True)
        return self.paged(listed, lambda rows: [_with_seating(row, self.access) for row in rows])

    @documented(
        "Seat and publish the next round", RoundSerializer, body=NewRoundSerializer, status=201
    )
    def post(self, request: Request, pk: int) -> object:
        """An all-play-all does not wait for results, so send `seen` if a repeated request must not
        seat another round. A Swiss or score list with no planned length and no later stage can go
        on past the usual number of rounds, where the pages would stop.
        """
        body = self.body()
        byes = _byes(body)
        round_ = rounds.seat_next(self.actor, self.row, byes=byes, play_on=True, **body)
        return _with_seating(round_, self.access)


class RoundEndpoint(Endpoint):
    model = Round
    rights = {"GET": Right.VIEW} | dict.fromkeys(["POST", "PUT", "DELETE"], Right.RUN)


class OneRound(RoundEndpoint):
    @documented("Read a round", RoundSerializer)
    def get(self, request: Request, pk: int) -> object:
        return _with_seating(self.row, self.access)

    @documented(
        "Seat a draft by hand, or change a published round",
        RoundSerializer,
        body=HandSeatingSerializer,
    )
    def put(self, request: Request, pk: int) -> object:
        """`tables` is the whole round. In a published round, a table with the same players in the
        same order keeps its match, its results and its slip. Any other gets a new match, which is
        refused if the old one has a result, a record or an open report.
        """
        body = self.body()
        byes = _byes(body) if "byes" in body else None
        if self.row.published:
            outcome = changes.change_round(self.actor, self.row, byes=byes, **body)
            return _with_seating(self.row, self.access, outcome.notes)
        drafts.seat_by_hand(self.actor, self.row, byes=byes or (), **body)
        return _with_seating(self.row, self.access)

    @documented("Take back the last round, or discard a draft", query=ResultsLostSerializer)
    def delete(self, request: Request, pk: int) -> None:
        undoing.take_back(self.actor, self.row, **self.query())


class Publish(RoundEndpoint):
    @documented("Publish a draft", RoundSerializer, body=DraftSeenSerializer)
    def post(self, request: Request, pk: int) -> object:
        rounds.publish_round(self.actor, self.row, **self.body())
        return _with_seating(self.row, self.access)


class SeatAgain(RoundEndpoint):
    @documented(
        "Reseat a draft from the current results", RoundSerializer, body=DraftSeenSerializer
    )
    def post(self, request: Request, pk: int) -> object:
        drafts.seat_again(self.actor, self.row, **self.body())
        return _with_seating(self.row, self.access)


class Swap(RoundEndpoint):
    @documented("Swap two players in a round", RoundSerializer, body=SwapSerializer)
    def post(self, request: Request, pk: int) -> object:
        """Someone who has neither a seat nor a bye takes the other's place. Send `revision` if a
        repeated request must not swap them back.
        """
        if self.row.published and self.row.stage.format_rules.moves_players:
            poker.swap(self.actor, self.row, **self.body())
            return _with_seating(self.row, self.access)
        if self.row.published:
            outcome = changes.swap(self.actor, self.row, **self.body())
            return _with_seating(self.row, self.access, outcome.notes)
        drafts.swap(self.actor, self.row, **self.body())
        return _with_seating(self.row, self.access)


class Move(MatchEndpoint):
    rights = {"POST": Right.RUN}

    @documented("Move a match to another table", MatchSerializer, body=MoveSerializer)
    def post(self, request: Request, pk: int) -> object:
        tables.move_match(self.actor, self.row, **self.body())
        return self.match()


class RepairKnockout(BracketEndpoint):
    @documented(
        "Reseat the matches that a corrected result affects, in any format",
        BracketSerializer,
        body=ResultsLostSerializer,
    )
    def post(self, request: Request, pk: int) -> object:
        repairs.repair_stage(self.actor, self.row, **self.body())
        return self.bracket()
