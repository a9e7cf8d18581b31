from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Revision, Strings
from tournaments.core.permissions import Right
from tournaments.models import Olympiad
from tournaments.models.custom_fields import CustomField
from tournaments.people.services import custom_fields


class CustomFieldSerializer(serializers.ModelSerializer):
    options = Strings(required=False, help_text="The values that a choice can take.")
    revision = Revision()

    class Meta:
        model = CustomField
        fields = ["id", "revision", *custom_fields.SETTINGS]


class Fields(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW, "POST": Right.OWN}

    @documented("List the custom fields of people", CustomFieldSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        """Only owners see a field that is neither public nor asked for at registration."""
        fields = self.row.custom_fields.all()
        is_owner = Right.OWN in self.access.rights
        return self.paged(fields if is_owner else fields.exclude(public=False, asked=False))

    @documented("Add a custom field", CustomFieldSerializer, body=CustomFieldSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        return custom_fields.create_field(self.actor, self.row, **self.new_values())


class OneField(Endpoint):
    model = CustomField
    rights = {"GET": Right.OWN, "PATCH": Right.OWN, "DELETE": Right.OWN}

    @documented("Read a custom field", CustomFieldSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.row

    @documented("Change a custom field", CustomFieldSerializer, body=CustomFieldSerializer)
    def patch(self, request: Request, pk: int) -> object:
        custom_fields.change_field(self.actor, self.row, **self.edited_values())
        return self.row

    @documented("Delete a custom field and its values")
    def delete(self, request: Request, pk: int) -> None:
        custom_fields.delete_field(self.actor, self.row)
