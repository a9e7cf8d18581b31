from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Integers, Revision
from tournaments.core.permissions import Right
from tournaments.models import Olympiad
from tournaments.models.events import MAX_TABLE
from tournaments.models.schedule import Room
from tournaments.rules.number_ranges import read_ranges
from tournaments.timetable import services


class TableList(Integers):
    def to_internal_value(self, data: Any) -> list[int]:
        if not isinstance(data, str):
            return super().to_internal_value(data)
        try:
            return read_ranges(data, MAX_TABLE, services.MAX_TABLES)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error


class RoomSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(help_text="A session is in it if it has this room, in any case.")
    tables = TableList(required=False, help_text="You may also send text such as “1-20, 25”.")
    revision = Revision()


class OlympiadRooms(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW, "POST": Right.OWN}

    @documented("List the rooms that have numbered tables", RoomSerializer, many=True)
    def get(self, request: Request, pk: int) -> object:
        return list(self.row.rooms.all())

    @documented("Give a room numbered tables", RoomSerializer, body=RoomSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        return services.add_room(self.actor, self.row, **self.new_values())


class OneRoom(Endpoint):
    model = Room
    rights = {"GET": Right.VIEW, "PATCH": Right.OWN, "DELETE": Right.OWN}

    @documented("Read a room", RoomSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.row

    @documented("Change a room", RoomSerializer, body=RoomSerializer)
    def patch(self, request: Request, pk: int) -> object:
        """Its sessions take a new name too. Published rounds keep their tables."""
        services.change_room(self.actor, self.row, **self.edited_values())
        return self.row

    @documented("Remove a room's numbered tables")
    def delete(self, request: Request, pk: int) -> None:
        services.remove_room(self.actor, self.row)
