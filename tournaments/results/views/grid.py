"""The grid on which a whole round's results are entered. `static/js/grid.js` drives it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.paginator import Page
from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.errors import Conflict, Refused
from tournaments.core.live import live_event
from tournaments.core.numbers import for_a_box
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, paged, view_of
from tournaments.models import Match, Round, Stage
from tournaments.results.forms.grid import RowForm, button_in, changed_rows, typed_in
from tournaments.results.queries import grid as queries
from tournaments.results.queries.grid import GridMatch, GridRow
from tournaments.results.queries.matches import match_detail
from tournaments.results.services.grid import save_row
from tournaments.rules.result_buttons import result_buttons

# Letters, since they cannot be part of a score. They lie side by side under the left hand.
SHORTCUTS = "asdfghjk"
MOST_KNOWN = 300  # matches that a poll may name; `grid-sync.js` has the same limit


class Problem(NamedTuple):
    """Why a row was not saved."""

    message: str
    seat: int | None = None  # of the box at fault
    theirs: str = ""  # in a conflict, the result that counts now
    replace: int | None = None  # its revision, if the row may overwrite it


class Unsaved(NamedTuple):
    """A refused row of a form that was sent without JavaScript."""

    problem: Problem
    seating: str
    revision: str
    shown: str
    button: str
    typed: dict[int, str]

    @property
    def yours(self) -> str:
        return self.button or " – ".join(text or "?" for text in self.typed.values())


@view_of(Round, Right.SCORE, "GET", "POST")
def grid(request: Request, round_: Round) -> HttpResponse:
    stage = round_.stage
    if stage.format_rules.moves_players:
        return redirect("desk", stage.event_id)
    if request.method == "GET" and request.headers.get("HX-Request"):
        return _poll(request, round_)
    unsaved = _save_all(request, round_) if request.method == "POST" else {}
    if request.method == "POST" and not unsaved:
        return redirect(request.get_full_path())
    if not round_.published and not unsaved:
        messages.error(request, _("This round is still a draft. Publish it first."))
        return redirect("desk", stage.event_id)
    listed = _listed(request, round_)
    ids = dict.fromkeys([*listed.object_list, *(match for match, _number in unsaved)])
    matches = queries.grid_matches(queries.details_in_grid(round_, ids))
    shown = [_with_forms(match, unsaved) for match in matches]
    context = {
        **_common(stage),
        "round": round_,
        "listed": listed,
        "search": request.GET.get("q", ""),
        "matches": shown,
        "strays": list(unsaved.values()),
        "decided_later": _decides_a_later_round(round_),
    }
    response = page(request, "results/grid.html", context, tab="desk")
    add_never_cache_headers(response)  # Back must not show old results as if they were current
    return response


@view_of(Match, Right.SCORE, "POST")
def save_one_row(request: Request, match: Match, number: int) -> HttpResponse:
    """Answer with the game's new revision or a problem, and with the match as it now is."""
    outcome = _save(request, GridRow(match_detail(match), number))
    answer = {"problem": outcome._asdict()} if isinstance(outcome, Problem) else {"saved": outcome}
    fresh = queries.grid_matches(queries.details_in_grid(match.round, [match.pk]))
    return JsonResponse({**answer, "html": _html(match.round.stage, fresh)})


def _decides_a_later_round(round_: Round) -> bool:
    """Whether a round has been published for players who went through from this one."""
    stage = round_.stage
    later = Round.objects.filter(stage__event=stage.event_id, published=True, pk__gt=round_.pk)
    return (later if stage.format_rules.eliminates else later.exclude(stage=stage)).exists()


def _listed(request: Request, round_: Round) -> Page:
    ids = queries.listed_ids(round_, request.GET.get("q", ""))
    return paged(request, ids, queries.page_size(round_.stage))


def _poll(request: Request, round_: Round) -> HttpResponse:
    """Send what differs from the page's matches, which `X-Matches` lists as "id:stamp ...".

    A match stays on a page for as long as it exists, even if a new page would not list it.
    """
    get_token(request)  # restores a lost CSRF cookie
    pairs = (word.partition(":") for word in request.headers.get("X-Matches", "").split())
    known = {int(pk): stamp for pk, _, stamp in pairs if pk.isdecimal() and len(pk) <= 9}
    known = dict(list(known.items())[:MOST_KNOWN])
    ids = dict.fromkeys([*known, *_listed(request, round_).object_list])
    matches = queries.grid_matches(queries.details_in_grid(round_, ids))
    changed = [match for match in matches if known.get(match.detail.match.pk) != match.stamp]
    answer = {
        "version": live_event(round_.stage.event).version,
        "html": _html(round_.stage, changed),
        "gone": sorted(known.keys() - {match.detail.match.pk for match in matches}),
    }
    response = JsonResponse(answer)
    add_never_cache_headers(response)  # it has the page's own address
    return response


def _save(request: Request, row: GridRow) -> int | Problem:
    """Return the game's revision, or why it was not saved."""
    form = RowForm(request.POST, row)
    try:
        return save_row(request.user, row, form.entered(), form.seen_revision())
    except Conflict as conflict:
        return _conflict(row, conflict)
    except Refused as refusal:
        return Problem(refusal.message, refusal.seat if refusal.field == "scores" else None)


def _conflict(row: GridRow, conflict: Conflict) -> Problem:
    details = queries.details_in_grid(row.detail.match.round, [row.detail.match.pk])
    saved = details[0].saved.get(row.number) if details else None
    if saved is None:
        return Problem(conflict.message)
    now = GridRow(details[0], row.number)
    theirs = now.pressed or saved.summary
    if not now.editable:
        return Problem(conflict.message, theirs=theirs)
    if saved.saved_by:
        message = _("%(name)s has saved another result.") % {"name": saved.saved_by}
    else:
        message = _("The players have saved another result.")
    if not now.played:
        message = _("Someone has cleared this result in the meantime.")
    return Problem(message, theirs=theirs, replace=now.revision)


def _save_all(request: Request, round_: Round) -> dict[tuple[int, int], Unsaved]:
    """Save each changed row by itself, and return those that were refused."""
    data, unsaved = request.POST, {}
    changed = changed_rows(data)
    found = queries.details_in_grid(round_, {match for match, _number in changed})
    details = {detail.match.pk: detail for detail in found}
    for match, number in changed:
        gone = _("The arbiter has changed who plays here, or taken the round back.")
        outcome: int | Problem = Problem(gone)
        if match in details:
            outcome = _save(request, GridRow(details[match], number))
        if isinstance(outcome, Problem):
            key = f"{match}-{number}"
            hidden = (data.get(f"{key}-{name}", "") for name in ("seating", "revision", "shown"))
            seating, revision, shown = hidden
            button, typed = button_in(data, key), typed_in(data, key)
            unsaved[match, number] = Unsaved(outcome, seating, revision, shown, button, typed)
    if count := len(changed) - len(unsaved):
        done = ngettext("%(count)d row is saved.", "%(count)d rows are saved.", count)
        messages.success(request, done % {"count": count})
    if count := len(unsaved):
        left = ngettext("%(count)d row is not saved.", "%(count)d rows are not saved.", count)
        messages.error(request, left % {"count": count})
    return unsaved


def _with_forms(match: GridMatch, unsaved: dict[tuple[int, int], Unsaved]) -> Mapping[str, Any]:
    """Pair each row with its refused values, taking them out of `unsaved`.

    Values that were typed for other players, or have no boxes now, stay behind.
    """
    rows = []
    for row in match.rows:
        key = (match.detail.match.pk, row.number)
        mine = unsaved.get(key)
        fits = mine and mine.seating == match.detail.seating and list(mine.typed) == row.playing
        mine = unsaved.pop(key) if fits and row.editable else None
        boxes = [(box, mine.typed.get(box.seat, "") if mine else box.score) for box in row.boxes]
        rows.append((row, boxes, mine))
    return {"detail": match.detail, "stamp": match.stamp, "rows": rows}


def _common(stage: Stage) -> dict[str, Any]:
    buttons = [
        {
            "label": label,
            "key": key,
            "scores": " ".join(
                for_a_box(score) for score in result.scores or () if score is not None
            ),
            "places": " ".join(map(str, result.places or ())),
        }
        for key, (label, result) in zip(
            SHORTCUTS, result_buttons(stage.event.result_buttons), strict=False
        )
    ]
    return {
        "stage": stage,
        "alone": stage.table_size == 1,
        "all_rounds": stage.format_rules.seats_the_free,
        "lowest_wins": stage.event.engine.lowest_wins(stage.event.options),
        "buttons": buttons if stage.table_size > 1 else [],
    }


def _html(stage: Stage, matches: list[GridMatch]) -> str:
    context = {**_common(stage), "matches": [_with_forms(match, {}) for match in matches]}
    return render_to_string("results/grid_matches.html", context)
