"""The public About page and logo, and the owner's page that changes them."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.about import services
from tournaments.about.queries import facts_about, logo_of
from tournaments.core.forms.fields import RevisionField
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.core.views.resending import content_of
from tournaments.models import Olympiad

A_YEAR = 365 * 24 * 60 * 60


class AboutForm(forms.Form):
    description = forms.CharField(
        label=_("Description"),
        required=False,
        widget=forms.Textarea({"rows": 10}),
        help_text=_("Plain text, such as where it is and whom to ask. Web addresses become links."),
    )
    file = forms.FileField(
        label=_("Logo"),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text=_("A PNG, JPEG, WebP or GIF. It goes on pages, slips, badges and certificates."),
    )
    revision = RevisionField()


@view_of(Olympiad, Right.VIEW)
def about(request: Request, olympiad: Olympiad) -> HttpResponse:
    return page(request, "about/about.html", {"facts": facts_about(olympiad)})


@view_of(Olympiad, Right.VIEW)
def logo(request: Request, olympiad: Olympiad) -> HttpResponse:
    if (png := logo_of(olympiad)) is None:
        raise Http404
    seconds = A_YEAR if request.GET.get("v") == olympiad.logo_hash else 0
    return HttpResponse(png, "image/png", headers={"Cache-Control": f"private, max-age={seconds}"})


@view_of(Olympiad, Right.OWN, "GET", "POST")
def edit(request: Request, olympiad: Olympiad) -> HttpResponse:
    initial = {"description": olympiad.description, "revision": olympiad.revision}
    form = AboutForm(posted(request), request.FILES or None, initial=initial)
    if form.is_valid():
        with refusals_in(form):
            values = form.cleaned_data
            picture = content_of(values["file"]) if values["file"] else None
            services.change_about(
                request.user, olympiad, values["revision"], values["description"], picture
            )
            messages.success(request, _("The About page is saved."))
            return redirect("about-olympiad", olympiad.pk)
        olympiad.refresh_from_db()
    return page(request, "about/edit.html", {"form": form}, tab="olympiad-settings")


@view_of(Olympiad, Right.OWN, "POST")
def remove_logo(request: Request, olympiad: Olympiad) -> HttpResponse:
    services.remove_logo(request.user, olympiad)
    messages.success(request, _("The logo is removed."))
    return redirect("edit-about", olympiad.pk)
