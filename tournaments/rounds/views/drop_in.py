from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, view_of
from tournaments.models import Stage
from tournaments.rounds.services.drop_in import close_stage


@view_of(Stage, Right.RUN, "POST")
def close(request: Request, stage: Stage) -> HttpResponse:
    closed = "reopen" not in request.POST
    close_stage(request.user, stage, closed)
    messages.success(request, _("The drop-in has ended.") if closed else _("The drop-in is open."))
    return redirect("desk", stage.event_id)
