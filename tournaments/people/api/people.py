from collections.abc import Sequence

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import EnumName, Extended, Id, Integers, Revision, Strings
from tournaments.core.entrants import person_label
from tournaments.core.permissions import Right
from tournaments.models import Olympiad, Participant, User
from tournaments.people.queries import people as queries
from tournaments.people.queries.custom_fields import values_of
from tournaments.people.queries.leftovers import leftovers_of
from tournaments.people.services import anonymising, merging, people
from tournaments.people.services.leftovers import replace_leftovers
from tournaments.rules.duplicates import Likeness


class PersonDetailsSerializer(serializers.Serializer):
    name = serializers.CharField()
    country = serializers.CharField(required=False, allow_blank=True)
    club = serializers.CharField(required=False, allow_blank=True)
    born = serializers.DateField(required=False, allow_null=True)
    contact = serializers.CharField(required=False, allow_blank=True)
    custom = serializers.DictField(
        child=serializers.CharField(allow_blank=True),
        required=False,
        help_text="The values of custom fields, by the field's name. An empty one removes it.",
    )


class NewPersonSerializer(PersonDetailsSerializer):
    namesake = serializers.BooleanField(
        required=False, help_text="True for a different person whose name is already listed."
    )


class LeftoverSerializer(serializers.Serializer):
    id = serializers.CharField()
    place = serializers.CharField(help_text="What the text belongs to, in words.")
    url = serializers.CharField(help_text="The path of the page that has it.")
    texts = Strings()
    replaceable = serializers.BooleanField(help_text="If false, edit it on its own page.")
    edited = serializers.BooleanField(help_text="True if it has changed since the search.")


class PersonSerializer(PersonDetailsSerializer):
    id = serializers.IntegerField(
        read_only=True, help_text="A person has a different id in each olympiad."
    )
    given_name = serializers.CharField(
        source="person.given_name", read_only=True, help_text="Empty unless it is known."
    )
    surname = serializers.CharField(
        required=False, allow_blank=True, help_text="The part of `name` that is the surname."
    )
    short_name = serializers.CharField(
        read_only=True, help_text="Set it at people/{id}/short-name/."
    )
    suffix = serializers.CharField(
        required=False, allow_blank=True, help_text="Distinguishes people with the same name."
    )
    anonymised = serializers.BooleanField(source="person.anonymised", read_only=True)
    events = Integers(read_only=True)
    spellings = Strings(read_only=True, help_text="Other names that are remembered to mean them.")
    warnings = Strings(
        read_only=True, allow_null=True, help_text="Only from a merge: what is left to do."
    )
    leftovers = LeftoverSerializer(
        many=True,
        read_only=True,
        allow_null=True,
        help_text="Only from anonymising: the texts that may still name the person.",
    )
    revision = Revision()


class PeopleSearchSerializer(serializers.Serializer):
    q = serializers.CharField(
        required=False, allow_blank=True, help_text="Words of a name, a club or a country."
    )


class DuplicateSerializer(serializers.Serializer):
    likeness = EnumName(Likeness)
    people = PersonSerializer(many=True)


class OtherPersonSerializer(serializers.Serializer):
    other = Id()


def _with_details(actor: User, listed: Sequence[Participant]) -> list[Extended]:
    details, entered = queries.details_for(actor, listed), queries.entries_of(listed)
    values = values_of(listed)
    return [
        Extended(
            one,
            custom={field.name: text for field, text in values[one.pk].items()},
            spellings=sorted({spelling["label"] for spelling in one.person.spellings}),
            **queries.editable(one, details[one.pk]),
            short_name=person_label(one.named, short=True),
            events=[member.event_id for member in entered[one.pk]],
        )
        for one in listed
    ]


class People(Endpoint):
    model = Olympiad
    rights = {"GET": Right.OWN, "POST": Right.OWN}

    @documented(
        "List or search the people", PersonSerializer, query=PeopleSearchSerializer, pages=True
    )
    def get(self, request: Request, pk: int) -> object:
        found = queries.search(self.row.participants.all(), self.query().get("q", ""))
        return self.paged(found, lambda rows: _with_details(self.actor, rows))

    @documented("Add a person to the list", PersonSerializer, body=NewPersonSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        added = people.add_person(self.actor, self.row, **self.body())
        return _with_details(self.actor, [added])[0]


class Duplicates(Endpoint):
    model = Olympiad
    rights = {"GET": Right.OWN}

    @documented("List likely duplicates, the most likely first", DuplicateSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(queries.duplicates_in(self.actor, self.row), self._pairs)

    def _pairs(self, pairs: list[queries.Duplicate]) -> list[Extended]:
        listed = Participant.objects.filter(pk__in={pk for _why, *two in pairs for pk in two})
        found = {one.pk: one for one in _with_details(self.actor, list(queries.search(listed)))}
        return [Extended(pair, people=[found[pair.first], found[pair.second]]) for pair in pairs]


class PersonEndpoint(Endpoint):
    model = Participant

    def person(self) -> object:
        return _with_details(self.actor, [self.row])[0]

    def other(self) -> Participant:
        return merging.other_person(self.actor, self.row, self.body()["other"])


class OnePerson(PersonEndpoint):
    rights = {"GET": Right.OWN, "PATCH": Right.OWN, "DELETE": Right.OWN}

    @documented("Read a person, with their private details", PersonSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.person()

    @documented("Change a person's name or details", PersonSerializer, body=PersonSerializer)
    def patch(self, request: Request, pk: int) -> object:
        people.change_person(self.actor, self.row, **self.edited_values())
        return self.person()

    @documented("Remove a person who has no entries")
    def delete(self, request: Request, pk: int) -> None:
        people.remove_person(self.actor, self.row)


class MergePeople(PersonEndpoint):
    rights = {"POST": Right.OWN}

    @documented("Merge another person into this one", PersonSerializer, body=OtherPersonSerializer)
    def post(self, request: Request, pk: int) -> object:
        warnings = merging.merge_people(self.actor, self.row, self.other())
        return Extended(self.person(), warnings=warnings)


class TellApart(PersonEndpoint):
    rights = {"POST": Right.OWN}

    @documented("Mark two people as not duplicates", body=OtherPersonSerializer)
    def post(self, request: Request, pk: int) -> None:
        merging.tell_apart(self.actor, self.row, self.other())


class SpellingSerializer(serializers.Serializer):
    spelling = serializers.CharField()


class ForgetSpelling(PersonEndpoint):
    rights = {"POST": Right.OWN}

    @documented(
        "Forget that a spelling means this person", PersonSerializer, body=SpellingSerializer
    )
    def post(self, request: Request, pk: int) -> object:
        people.forget_spelling(self.actor, self.row, self.body()["spelling"])
        return self.person()


class Anonymise(PersonEndpoint):
    rights = {"POST": Right.OWN}

    @documented("Anonymise a person permanently, in every olympiad", PersonSerializer)
    def post(self, request: Request, pk: int) -> object:
        anonymising.anonymise(self.actor, self.row)
        return Extended(self.person(), leftovers=leftovers_of(self.actor, self.row).listed)


class ReplaceLeftoversSerializer(serializers.Serializer):
    replace = Strings(help_text="The ids of the texts in which to replace the name.")


class Leftovers(PersonEndpoint):
    rights = {"GET": Right.OWN, "POST": Right.OWN}

    @documented(
        "List texts that may still name an anonymised person", LeftoverSerializer, pages=True
    )
    def get(self, request: Request, pk: int) -> object:
        return self.paged(leftovers_of(self.actor, self.row).listed)

    @documented("Replace the name in some of those texts", body=ReplaceLeftoversSerializer)
    def post(self, request: Request, pk: int) -> None:
        replace_leftovers(self.actor, self.row, self.body()["replace"])
