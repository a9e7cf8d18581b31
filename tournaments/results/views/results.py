"""A match's page, and entering its results."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, back, number_in, page, posted, refusals_in, view_of
from tournaments.models import Game, Match
from tournaments.results.forms.desk import Absences, ResultForm
from tournaments.results.forms.game import check_seating
from tournaments.results.queries import matches
from tournaments.results.queries.matches import MatchDetail, SavedGame, match_detail
from tournaments.results.queries.reports import ReportedGame, reported_game, reported_games_at
from tournaments.results.services import results


@view_of(Match, Right.VIEW)
def one_match(request: Request, match: Match) -> HttpResponse:
    detail = match_detail(match, request.access.short_names)
    cases = {case.number: case for case in reported_games_at(detail)}
    games = [
        (
            number,
            detail.played(number),
            cases.get(number),
            detail.counts(number),
            ReportedGame(detail, number, []),
        )
        for number in sorted({*range(1, detail.due + 1), *detail.saved})
    ]
    context = {
        "detail": detail,
        "games": games,
        "ticked": detail.result.absent,
        "seen_report": _latest_report(cases.values()),
        "reasons": matches.reasons_for(match, request.access),
    }
    return page(request, "results/match.html", context, tab="tables")


@view_of(Match, Right.SCORE, "GET", "POST")
def enter(request: Request, match: Match, number: int) -> HttpResponse:
    if request.method == "GET" and request.headers.get("HX-Request"):
        return page(request, "results/saved.html", {"match": match, "saved": just_saved(request)})
    detail = match_detail(match)
    if number not in detail.saved and not 1 <= number <= detail.due:
        check_seating(request.POST.get("seating"), detail)
        raise Http404
    form = ResultForm(posted(request), request.FILES or None, detail, number)
    if not form.game_context.playable:
        check_seating(request.POST.get("seating"), detail)
        raise Refused(_("This match was forfeited. Undo the forfeit to enter a result."))
    if form.is_valid():
        with refusals_in(form):
            return _save(request, form, detail, number)
        detail = match_detail(match)
    case = reported_game(detail, number)
    _note_reports_shown(form, case)
    context = {
        "detail": detail,
        "number": number,
        "played": case.played,
        "case": case,
        "ticked": form.absences.ticked,
        "sat_out": [
            player.entrant.name
            for seat, player in enumerate(detail.players)
            if case.played and not player.absent and seat not in form.game_context.playing
        ],
        "saved": just_saved(request),
        **(_both_versions(form, case) if getattr(form, "conflict", False) else {}),
        "form": form.focused(),
    }
    return page(request, "results/enter.html", context, tab="desk")


def _save(request: Request, form: ResultForm, detail: MatchDetail, number: int) -> HttpResponse:
    match, absences = detail.match, form.absences
    if form.only_absences():
        _check_reports_seen(request, absences, [reported_game(detail, number)])
        return _forfeit(request, match, absences)
    before = detail.played(number)
    disputed = before is not None and reported_game(detail, number).disputed
    revision, seen = form.cleaned_data["revision"], form.cleaned_data["seen_report"]
    saving = (request.user, match, number, form.entered())
    if absences.changed:
        with results.forfeiting(*saving, absences.absent, absences.seen):
            _old, saved = results.save_game(*saving, revision, seen=seen)
        _forfeit_message(request, absences)
    else:
        _old, saved = results.save_game(*saving, revision, seen=seen)
    if not (before and before.result.places and revision):
        return redirect(f"{_next_url(match)}?saved={saved.game.pk}&revision={saved.game.revision}")
    now = reported_game(match_detail(match), number)
    messages.success(request, _correction_message(before, disputed, now))
    return redirect(match)


def _correction_message(before: SavedGame, disputed: bool, now: ReportedGame) -> str:
    if now.revision == before.game.revision:
        if disputed and not now.disputed:
            return _("The result stands, and the dispute is settled.")
        return _("That result was saved already.")
    if before.result.record and not (now.played and now.played.result.record):
        return _("The correction is saved, without the record. The log keeps the record.")
    return _("The correction is saved.")


def _latest_report(cases: Iterable[ReportedGame]) -> int:
    return max((claim.id for case in cases for claim in case.claims), default=0)


def _check_reports_seen(
    request: Request, absences: Absences, cases: Iterable[ReportedGame]
) -> None:
    """A forfeit would hide a game that was reported while the form was open."""
    seen = number_in(request.POST, "seen_report")
    if absences.absent - absences.seen and seen is not None and seen < _latest_report(cases):
        message = _(
            "A player has reported a result in the meantime, so the forfeit is not saved. "
            "Look at the report, and save the forfeit again if it stands."
        )
        raise Refused(message)


def _note_reports_shown(form: ResultForm, case: ReportedGame) -> None:
    latest = _latest_report([case])
    if form.is_bound:
        form.fill_in(seen_report=latest)
    else:
        form.initial["seen_report"] = latest


def _both_versions(form: ResultForm, case: ReportedGame) -> dict[str, Any]:
    """Context for a conflict. Their record fills an empty field, so saving again keeps it."""
    theirs = case.detail.saved[case.number]
    yours = theirs._replace(result=results.validated(form.detail, case.number, form.entered()))
    borrowed = bool(theirs.result.record) and not yours.result.record
    if borrowed:
        form.fill_in(record=theirs.result.record)
    return {"theirs": theirs, "yours": yours, "borrowed": borrowed}


def _next_url(match: Match) -> str:
    """The form for the next game that needs a result, or else the desk."""
    if game := matches.next_open_game(match):
        return reverse("enter", args=game)
    return reverse("desk", args=[match.round.stage.event_id])


def just_saved(request: Request) -> tuple[MatchDetail, SavedGame] | None:
    """The game that the previous page saved, unless it has changed since."""
    pk = number_in(request.GET, "saved")
    games = Game.objects.filter(pk=pk or 0, match__round__stage__event=request.access.event)
    game = games.select_related("match__round__stage__event").first() if pk else None
    if game is None or number_in(request.GET, "revision") not in (None, game.revision):
        return None
    detail = match_detail(game.match)
    played = detail.played(game.number)
    return (detail, played) if played else None


@view_of(Match, Right.SCORE, "POST")
def clear(request: Request, match: Match, number: int) -> HttpResponse:
    check_seating(request.POST.get("seating"), match_detail(match))
    results.clear_game(request.user, match, number, number_in(request.POST, "revision"))
    messages.success(request, _("The result is cleared. The log keeps what it was."))
    return redirect(match)


@view_of(Match, Right.SCORE, "POST")
def forfeit(request: Request, match: Match) -> HttpResponse:
    detail = match_detail(match)
    absences = Absences(request.POST, detail)
    _check_reports_seen(request, absences, reported_games_at(detail))
    if not absences.absent and not absences.seen:
        raise Refused(_("Tick whoever is absent."))
    return _forfeit(request, match, absences)


def _forfeit(request: Request, match: Match, absences: Absences) -> HttpResponse:
    results.set_absent(request.user, match, absences.absent, absences.seen)
    _forfeit_message(request, absences)
    return redirect(_next_url(match) if absences.absent else match)


def _forfeit_message(request: Request, absences: Absences) -> None:
    done = _("The forfeit is saved.") if absences.absent else _("The forfeit is undone.")
    messages.success(request, done)


@view_of(Match, Right.RUN, "POST")
def end(request: Request, match: Match) -> HttpResponse:
    check_seating(request.POST.get("seating"), match_detail(match))
    ended = "reopen" not in request.POST
    results.end_match(request.user, match, ended)
    messages.success(request, _("The match is ended.") if ended else _("The match is reopened."))
    return back(request, match)
