"""The analyses that nobody asks for. The sweep finds them, so saves and checks do no more work."""

from contextlib import suppress

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from games import registry
from games.cores import idle_cores
from tournaments.core.cache import TemporaryValues
from tournaments.core.errors import Conflict
from tournaments.models import Check, Game, Olympiad
from tournaments.models.analyses import Analysis
from tournaments.models.olympiads import GameReviews
from tournaments.playing.services.analyses import analyse_automatically

EVENT = "match__round__stage__event"
RULINGS_AT_ONCE = 20
LATEST_CHECKS = 1000  # each sweep looks at these, and only one a minute looks at them all
LEAST_IDLE_CORES = 0.75

_searched_all = TemporaryValues("reviews-searched", 60)
_reviewed_lately = TemporaryValues("reviewed-lately", 30)  # on a busy computer, one this often

Status, Requester = Analysis.Status, Analysis.Requester


def sweep() -> None:
    _adjudicate_stopped_games()
    if not Analysis.objects.filter(status__in=(Status.PENDING, Status.RUNNING)).exists():
        _review_one_game()


def _adjudicate_stopped_games() -> None:
    asked = Analysis.objects.filter(
        game=OuterRef("pk"), revision=OuterRef("revision"), requester=Requester.DESK
    )
    stopped = _games().filter(~Exists(asked), awaits_ruling=True, **{f"{EVENT}__awarded_at": None})
    for game in stopped.order_by("id")[:RULINGS_AT_ONCE]:
        if adjudicator := game.match.round.stage.event.engine.adjudicator:
            with suppress(Conflict):
                analyse_automatically(game, adjudicator, Requester.DESK)


def _review_one_game() -> None:
    if _reviewed_lately.get() and idle_cores() < LEAST_IDLE_CORES:
        return
    if game := _latest_without_review():
        _reviewed_lately.set()
        reviewer = game.match.round.stage.event.engine.reviewer
        assert reviewer
        with suppress(Conflict):
            analyse_automatically(game, reviewer, Requester.AUTOMATIC)


def _latest_without_review() -> Game | None:
    verified = Check.objects.current().filter(status=Check.Status.VERIFIED)
    if not (everywhere := _searched_all.claim()):
        latest = Check.objects.aggregate(latest=Max("id", default=0))["latest"]
        verified = verified.filter(pk__gt=latest - LATEST_CHECKS)
    wanted = Q(pk__in=[])
    for engine in registry.all_games():
        if engine.reviewer:
            reviews = Analysis.objects.filter(
                game=OuterRef("game"), revision=OuterRef("revision"), kind=engine.reviewer.key
            )
            wanted |= Q(~Exists(reviews), **{f"game__{EVENT}__game": engine.key})
    olympiads = Olympiad.objects.filter(hidden_by=None, game_reviews=GameReviews.AUTOMATIC)
    due = verified.filter(wanted, **{f"game__{EVENT}__olympiad__in": olympiads})
    if not (found := due.order_by("-id").values_list("game", "revision").first()):
        return None
    if everywhere:
        _searched_all.delete()  # there may be more
    return _games().filter(pk=found[0], revision=found[1]).first()


def _games() -> QuerySet[Game]:
    """Without those of an olympiad that is being imported or deleted."""
    games = Game.objects.filter(**{f"{EVENT}__olympiad__hidden_by": None})
    return games.select_related(f"{EVENT}__olympiad")
