"""Personal links, and what their holders can do with them."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.announcements.api import AnnouncementSerializer
from tournaments.core.addresses import site_address
from tournaments.core.api.base import PrivateEndpoint, SecretEndpoint, documented
from tournaments.core.api.fields import Id
from tournaments.core.permissions import LARGEST_ID, Right
from tournaments.hall.api.screens import FoundSeatSerializer
from tournaments.models import Entry, Participant
from tournaments.models.people import PersonalLink
from tournaments.my_page.queries.links import link_for, name_on, own_entries
from tournaments.my_page.queries.now import situations
from tournaments.my_page.services import entries, links


class PersonalLinkSerializer(serializers.Serializer):
    url = serializers.SerializerMethodField(help_text="Whoever has it can act as this person.")

    def get_url(self, link: PersonalLink) -> str:
        return site_address(self.context["request"]) + link.get_absolute_url()


class OwnEntrySerializer(serializers.Serializer):
    id = Id()
    event = Id()
    event_name = serializers.CharField()
    status = serializers.CharField()
    checked_in = serializers.BooleanField()


class MyPageSerializer(serializers.Serializer):
    participant = Id()
    name = serializers.CharField()
    entries = OwnEntrySerializer(many=True, help_text="Events that are awarded may be left out.")
    seats = FoundSeatSerializer(many=True)
    announcements = AnnouncementSerializer(many=True)


class OwnByeSerializer(serializers.Serializer):
    round = serializers.IntegerField(source="round_number")
    earns = serializers.CharField(source="kind", help_text="full, half or zero.")


class PersonLink(PrivateEndpoint):
    model = Participant
    rights = {"GET": Right.OWN, "POST": Right.OWN}

    @documented("Read the address of a person's own page", PersonalLinkSerializer)
    def get(self, request: Request, pk: int) -> object:
        return links.link_of(self.actor, self.row)

    @documented("Replace a person's link. The old one stops working", PersonalLinkSerializer)
    def post(self, request: Request, pk: int) -> object:
        return links.replace_link(self.actor, self.row)


class LinkEndpoint(SecretEndpoint):
    def row_for(self, route: dict[str, Any]) -> PersonalLink:
        return link_for(route["personal"])

    def entry(self, pk: int) -> Entry:
        return get_object_or_404(own_entries(self.row), pk=min(pk, LARGEST_ID))

    def page(self) -> object:
        person = self.row.participant
        now = situations(person.olympiad, [person.pk])[person.pk]
        return {
            "participant": person.pk,
            "name": name_on(self.row),
            "entries": [{"event": event, **one._asdict()} for event, one in now.entries.items()],
            "seats": now.events,
            "announcements": now.announcements,
        }


class MyPage(LinkEndpoint):
    @documented("Read a person's entries, seats and announcements", MyPageSerializer)
    def get(self, request: Request, personal: str) -> object:
        return self.page()


class OwnCheckIn(LinkEndpoint):
    @documented("Check oneself in", MyPageSerializer)
    def post(self, request: Request, personal: str, own: int) -> object:
        entries.check_in(self.row, self.entry(own))
        return self.page()


class OwnWithdrawal(LinkEndpoint):
    @documented("Withdraw oneself, between matches", MyPageSerializer)
    def post(self, request: Request, personal: str, own: int) -> object:
        entries.withdraw(self.row, self.entry(own))
        return self.page()


class OwnBye(LinkEndpoint):
    @documented("Ask for a bye in a round", OwnByeSerializer)
    def put(self, request: Request, personal: str, own: int, number: int) -> object:
        return entries.ask_for_bye(self.row, self.entry(own), number)

    @documented("Take back a request for a bye")
    def delete(self, request: Request, personal: str, own: int, number: int) -> None:
        entries.cancel_bye(self.row, self.entry(own), number)
