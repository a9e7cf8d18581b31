"""What a copy holds."""

import json
import re
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError
from django.urls import reverse

from games import registry
from games.base import Setup
from games.birds import self_play
from tests.publishing.copies import Parsed, files_in, publish, reachable, text_of
from tests.support.events import FIVE_THREE, STOPS_EARLY, ids, make_event, play, seat
from tests.support.playing import one_table, save_record
from tests.support.sample_olympiad import BORN, CONTACT, make_sample_olympiad
from tournaments.core.permissions import Right
from tournaments.events.services import olympiads
from tournaments.models import Check, Entry, Game, Match, Olympiad, Round
from tournaments.publishing import markup
from tournaments.publishing.routes import COPIED, LEFT_OUT, page_at
from tournaments.publishing.visitor import Visitor
from tournaments.urls import URL_MODULES

pytestmark = pytest.mark.sqlite_only


def test_every_public_page_is_copied_or_left_out_on_purpose():
    public = set()
    for route in (route for urls in URL_MODULES for route in urls.pages):
        _model, right, methods = getattr(route.callback, "view_of", (None, Right.VIEW, ["GET"]))
        needs_account = getattr(route.callback, "needs_account", False)
        if right == Right.VIEW and "GET" in methods and not needs_account:
            public.add(route.name)
    listed = [*COPIED, *" ".join(LEFT_OUT.values()).split()]
    assert sorted(listed) == sorted(public), "List each once in tournaments/publishing/routes.py"


def test_a_whole_olympiad_for_children(db, folder):
    olympiad, _values = make_sample_olympiad()
    olympiads.change_olympiad(olympiad.organiser, olympiad, olympiad.revision, short_names=True)
    kept = [Check.objects.flagged().get().game_id, Game.objects.exclude(record="").latest("id").pk]
    Game.objects.exclude(pk__in=kept).update(record="")  # one of each game is enough
    with patch("tournaments.publishing.crawling.page_at", wraps=page_at) as followed:
        publish(olympiad, folder)
    for address in {call.args[0] for call in followed.call_args_list}:
        if page := page_at(address):
            known = {"page", "move", *COPIED[page.name].query.split()}
            assert set(parse_qs(urlsplit(address).query)) <= known, "Add it to the page's Route"
    files = files_in(folder)

    assert set(files) - reachable(files) == {"flockmaster-copy.json"}
    assert all(re.fullmatch(r"[a-z0-9/.-]+", name) for name in files)
    expected = {f"rounds/{pk}.html" for pk in Round.objects.values_list("pk", flat=True)}
    expected |= {f"entries/{entry.pk}.html" for entry in Entry.objects.filter(checked_in=True)}
    assert expected <= set(files)
    for ending in ("schedule", "medals-people", "pentamind", "crosstable", "bracket", "games-1"):
        assert any(name.endswith(f"-{ending}.html") for name in files), ending

    text = text_of(folder)
    private = [CONTACT, BORN.isoformat(), *Match.objects.values_list("secret", flat=True)]
    names = olympiad.participants.values_list("person__name", flat=True)
    private += [name.split()[1] for name in names if " " in name]
    private += [json.dumps(word).strip('"') for word in private]
    assert [word for word in private if re.search(rf"\b{re.escape(word)}\b", text)] == []
    pages = "".join(data.decode() for name, data in files.items() if name.endswith(".html"))
    for of_a_server in ("<form", "csrf", "hx-", "data-seen", "Sign in", 'type="module"', "htmx"):
        assert of_a_server not in pages


@pytest.mark.parametrize("limits", [{}, {"short_names": True, "public_top": 1}])
def test_players_pages_are_the_sites_own(event, owner, client, limits):
    """They are the only pages that do not come from their own view, one request at a time."""
    olympiad = event.olympiad
    others = [
        make_event(owner, 3, olympiad, format=format_) for format_ in ("knockout", "round-robin")
    ]
    for other in others:
        play(seat(other)[0], 2, 1)
    seat(others[1], publish=False)
    olympiad.refresh_from_db()
    olympiads.change_olympiad(owner, olympiad, olympiad.revision, **limits)
    for one in olympiad.events.all():
        visitor = Visitor(olympiad, one)
        for entry in ids(one).values():
            path = reverse("player", args=[entry])
            pages = visitor.get(page_at(path)).decode(), client.get(path).text
            ours, theirs = (re.sub(r"next=\S+|/manual/\S*", "", page) for page in pages)
            assert ours == theirs


def test_a_draft_and_the_lower_places_are_not_there(event, owner, folder):
    play(event.matches[1], 5, 4)
    seat(event, publish=False)
    olympiad = event.olympiad
    olympiads.change_olympiad(owner, olympiad, olympiad.revision, public_top=1)
    publish(olympiad, folder)
    assert len(list(folder.glob("rounds/*"))) == 1
    assert "Round 2" not in text_of(folder)
    standings = (folder / f"events/{event.pk}.html").read_text()
    assert "Ada Lovelace" in standings
    assert "Ben Okri" not in standings


def test_every_page_of_long_standings_is_there(owner, folder):
    event = make_event(owner, 101, format="swiss")
    with patch.object(Visitor, "_player_pages", side_effect=PermissionDenied):  # to save time
        publish(event.olympiad, folder)
    first, second = (folder / f"events/{event.pk}{end}.html" for end in ("", "-page-2"))
    assert f"../events/{event.pk}-page-2.html" in Parsed(first.read_text()).addresses
    assert "101–101 of 101" in second.read_text()
    assert f"../events/{event.pk}.html" in Parsed(second.read_text()).addresses
    assert not list(folder.rglob("*page-1*"))


def test_what_users_type_stays_text(owner, folder):
    typed = ['<form> href="/sign-in/" </a>', "<p data-site-only> </body> hx-get='x'"]
    event = make_event(owner, typed, name='<script src="/static/js/grid.js">')
    seat(event)
    publish(event.olympiad, folder)
    reachable(files_in(folder))
    words = " ".join(Parsed((folder / f"events/{event.pk}-tables.html").read_text()).words)
    assert all(text in words for text in [*typed, event.name])


@pytest.mark.parametrize("record", [FIVE_THREE, STOPS_EARLY])
def test_each_move_of_a_replay_is_what_the_site_shows(owner, client, folder, record):
    event, match = one_table(owner)
    save_record(match, record.format("Ada", "Ben"))
    publish(event.olympiad, folder)
    [script] = folder.glob("matches/*.js")
    frames = json.loads(script.read_text().partition("=")[2].rstrip(";\n"))
    assert len(frames["moves"]) == len(record.partition("\n\n")[2].split()) + 1
    Olympiad.objects.update(game_reviews="officials")  # a copy has no link to try a move
    for move, lines in enumerate(frames["moves"]):
        page = client.get(reverse("replay", args=[match.pk, 1]), {"move": move}).text
        assert " ".join(frames["lines"][line] for line in lines) in " ".join(page.split())


def test_frames_of_a_card_game_are_those_of_single_moves():
    text, game = self_play(players=3, seed=1).record(["A", "B", "C"]), registry.get("angry-birds")
    setup = Setup(3)
    frames = list(game.viewer.frames(text, setup))
    assert len(frames) > 20
    assert frames == [game.viewer.frame(text, setup, move) for move in range(len(frames))]


def test_a_link_to_nowhere_becomes_text_and_a_button_goes():
    html = (
        '<nav><a href="/a/">Tab</a></nav><a class="name" href="/a/">Ada</a>'
        '<a class="button" href="/a/"><img src="/b.png">Go</a><a href="https://example.org/">Club</a>'
        "<div data-site-only><div>Only</div> here</div><form><input></form>."
    )
    pieces = markup.split_at_links(markup.without_server(html))
    assert markup.joined(pieces, lambda link: None) == (
        '<nav></nav><a class="name" >Ada</a><a href="https://example.org/">Club</a>.'
    )


def test_text_in_an_attribute_is_not_taken_for_one():
    html = '<a title="Go data-site-only href=" href="/a/">Go</a>'
    pieces = markup.split_at_links(markup.without_server(html))
    assert markup.joined(pieces, lambda link: "a.html") == html.replace("/a/", "a.html")


def test_a_faulty_page_is_reported_and_the_rest_go_out(event, folder, caplog):
    with patch("tournaments.standings.views.standings.meetings_of", side_effect=KeyError):
        for _twice in range(2):
            with pytest.raises(CommandError, match="Some pages are missing") as failure:
                publish(event.olympiad, folder)
    assert (failure.value.returncode, len(caplog.records)) == (2, 1)
    crosstable = f"events/{event.pk}-crosstable.html"
    assert crosstable not in reachable(files_in(folder))
    publish(event.olympiad, folder)
    assert crosstable in reachable(files_in(folder))
