"""An owner's pages for the fields that an olympiad adds to its people."""

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms.fields import LinesField, SettingsForm
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, posted, refusals_in, view_of
from tournaments.models import Olympiad
from tournaments.models.custom_fields import CustomField
from tournaments.people.queries.people import owned_by
from tournaments.people.services import custom_fields


class FieldForm(SettingsForm):
    options = LinesField(4, label=_("The list"), required=False, help_text=_("One value per line."))

    class Meta:
        model = CustomField
        fields = ["name", "kind", "public", "asked"]
        help_texts = {
            "name": _("A column with this heading is imported into it."),
            "public": _("On their public page. Otherwise only owners see it."),
        }


@view_of(Olympiad, Right.OWN, "GET", "POST")
def field_list(request: Request, olympiad: Olympiad) -> HttpResponse:
    fields = olympiad.custom_fields.annotate(filled=Count("values")).order_by("id")
    elsewhere = CustomField.objects.filter(olympiad__in=owned_by(request.user, olympiad))
    elsewhere = elsewhere.exclude(name__in=[field.name for field in fields])
    copied = elsewhere.filter(pk=number_in(request.GET, "copy") or 0).first()
    form = FieldForm(posted(request), initial=forms.model_to_dict(copied) if copied else {})
    if form.is_valid():
        with refusals_in(form):
            field = custom_fields.create_field(request.user, olympiad, **form.cleaned_data)
            messages.success(request, _("People now have the field %(name)s.") % {"name": field})
            return redirect("custom-fields", olympiad.pk)
    earlier = {field.name: field for field in elsewhere}.values()
    context = {"form": form, "fields": fields, "earlier": earlier}
    return page(request, "people/fields.html", context, tab="people")


@view_of(CustomField, Right.OWN, "GET", "POST")
def one_field(request: Request, field: CustomField) -> HttpResponse:
    form, name = FieldForm(posted(request), field), field.name
    if form.is_valid():
        with refusals_in(form):
            custom_fields.change_field(request.user, field, **form.cleaned_data)
            messages.success(request, _("The field is saved."))
            return redirect("custom-fields", field.olympiad_id)
    context = {"form": form, "name": name, "custom": field, "filled": field.values.count()}
    return page(request, "people/field.html", context, tab="people")


@view_of(CustomField, Right.OWN, "POST")
def delete(request: Request, field: CustomField) -> HttpResponse:
    custom_fields.delete_field(request.user, field)
    messages.success(request, _("The field is deleted."))
    return redirect("custom-fields", field.olympiad_id)
