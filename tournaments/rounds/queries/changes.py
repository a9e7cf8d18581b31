"""What can be changed in a published round, and what a change leaves to do."""

from collections import defaultdict
from collections.abc import Collection, Container
from typing import NamedTuple

from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.entrants import render_notes
from tournaments.core.errors import Conflict
from tournaments.models import Game, Match, Round, Seat
from tournaments.results.queries.matches import BY_TABLE
from tournaments.results.queries.open_matches import published_matches, unfinished_matches
from tournaments.results.queries.reports import open_reports
from tournaments.rules.results import Note
from tournaments.standings.queries.progress import later_stage_seated

SLIPS_AT_ONCE = 60


class SlipsToPrint(NamedTuple):
    round: int  # its id
    matches: list[int]

    @property
    def url(self) -> str:
        """It names the matches, so that the page still has them when it is reloaded."""
        chosen = "&".join(f"match={match}" for match in self.matches[:SLIPS_AT_ONCE])
        return f"{reverse('print-slips', args=[self.round])}?{chosen}"


def why_unchangeable(round_: Round) -> str:
    """Why none of this published round can be changed, or an empty string."""
    stage, format_ = round_.stage, round_.stage.format_rules
    if format_.moves_players:
        return _("In this format the site moves the players. You can swap two at the desk.")
    if later_stage_seated(stage):
        return _("A later stage has been seated. Take its rounds back first.")
    later = stage.rounds.filter(published=True, number__gt=round_.number)
    if format_.eliminates and later.exists():
        return _("A later round follows from this one's results. Take it back first.")
    return ""


def check_revision(round_: Round, revision: int | None) -> None:
    if revision not in (None, round_.revision):
        message = _("This draft has been changed in the meantime. Review it again.")
        if round_.published:
            message = _("This round has been changed in the meantime. Look at it again.")
        raise Conflict(message, {"revision": round_.revision})


def unchangeable_matches(round_: Round) -> dict[int, str]:
    """By match id, what a change would lose. Each message has a placeholder for the `table`."""
    reported = _("%(table)s has a report from a phone. Accept or dismiss it at the desk first.")
    ended = _("%(table)s was ended as it stood. Reopen it first.")
    recorded = _("%(table)s has a game's record. If it is wrong, clear it first.")
    scored = _("%(table)s has a result, so it cannot be changed. If it is wrong, clear it first.")
    matches = (case.detail.match for case in open_reports(round_.stage.event))
    games = Game.objects.filter(match__round=round_).values_list("match_id", flat=True)
    return {
        **dict.fromkeys((match.pk for match in matches if match.round_id == round_.pk), reported),
        **dict.fromkeys(round_.matches.filter(ended=True).values_list("id", flat=True), ended),
        **dict.fromkeys(games.exclude(record=""), recorded),
        **dict.fromkeys(games.filter(scores__isnull=False), scored),
    }


def playing_elsewhere(round_: Round) -> dict[int, int]:
    """By entry, their unfinished match in another round, if that keeps them out of this one."""
    stage = round_.stage
    if not stage.format_rules.seats_the_free:
        return {}
    out = unfinished_matches(stage, published_matches(stage).exclude(round=round_))
    return {entry: match.id for match in out for entry in match.seats if entry not in match.absent}


def slips_to_print(rounds: Collection[Round], unfinished: Container[int]) -> list[SlipsToPrint]:
    """The changed tables of each round that have no slip yet. A finished match needs none."""
    due = Match.objects.filter(round__in=rounds, needs_slip=True).order_by(BY_TABLE, "id")
    matches = defaultdict(list)
    for round_id, match in due.values_list("round_id", "id"):
        if match in unfinished:
            matches[round_id].append(match)
    return [SlipsToPrint(*found) for found in matches.items()]


def warnings_after_changes(round_: Round) -> list[str]:
    """These are not stored, because moving a match or entering its result ends them."""
    elsewhere = Seat.objects.filter(
        ~Q(match__table=F("entry__fixed_table")),
        round=round_,
        changed=True,
        absent=False,
        match__table__isnull=False,
        entry__fixed_table__isnull=False,
        scores=None,
    )
    text = _("{0} is not at their fixed table. You can move the match from its page.")
    notes = [Note(text, (entry,)) for entry in elsewhere.values_list("entry_id", flat=True)]
    return render_notes(round_.stage.event, notes)
